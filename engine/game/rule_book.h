#pragma once

#include <topple/game.h>

namespace topple {

/// What rules do, and all that they have done outside the Space.
class RuleBook {
public:
    explicit RuleBook(const Scene& scene);

    /// Performs the rule if its conditions hold. `cause` is what `first` and `second` stand for.
    void perform(const scene::Rule& rule, const Game::Event& cause, Space& space, const Level& level);
    /// To be called just before each step of the Space.
    void prepareStep(Space& space, double seconds);
    /// For a motor whose rate has been set outright, and so no longer includes what a rule added.
    void forgetDrive(JointId motor) { driven_.erase(motor); }

    Game::Counters counters;
    std::string message;
    Game::Outcome outcome = Game::Outcome::Playing;
    bool restartDue = false;

private:
    static void actOn(Body body, const scene::Rule& rule);
    void actOn(Joint joint, const scene::Rule& rule);
    void say(const std::string& text, double seconds);

    double messageLeft_ = infinity;     ///< Seconds.
    std::map<JointId, double> driving_; ///< rad/s that the coming step adds to each motor's own rate.
    std::map<JointId, double> driven_;  ///< What the last step added.
};

} // namespace topple
