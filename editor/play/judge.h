#pragma once

#include "play_test.h"

namespace topple {

/// Watches one run for what its checks ask, and leaves its bits as they would have been.
class Judge {
public:
    /// The checks must be whole, as `findBrokenTests` has it. The run will be `length` steps long.
    Judge(Scene scene, const std::vector<scene::Check>& checks, std::uint64_t length);
    Judge(const Judge&) = delete;
    Judge& operator=(const Judge&) = delete;

    /// To be called before the first step and after each. It adds listeners, so it must outlive the game's last step.
    void observe(Game& game);
    /// After the last step.
    std::vector<Finding> findings(const Game& game) const;

private:
    struct Watch {
        scene::Check check;
        std::uint64_t deadline = 0;
        std::optional<std::uint64_t> seenAt; ///< When the thing that it looks for first happened, wanted or not.
        std::string culprit;                 ///< The joint that broke then, or the body that left.
        Vec2 place;                          ///< Where that body was.
        double calls = 0;
        double shortfall = infinity; ///< The least by the deadline: px of gap, or what a count lacked.
        std::uint64_t nearestAt = 0;
    };

    void listen(Space& space);
    /// How far it is from happening in this step: 0 or less if it does, and infinite if there is no measure.
    double shortfallOf(Watch& watch, const Game& game) const;
    double gapOf(const scene::Check& check, const Game& game) const;
    bool findBreak(Watch& watch, const Game& game) const;
    static bool findStray(Watch& watch, const Game& game);

    Finding judgeEvent(const Watch& watch, const Game& game) const;
    Finding judgeRest(const scene::Check& check, const Game& game) const;
    /// That the thing happened, or that it did not.
    std::string eventText(const Watch& watch, bool happened) const;
    std::string nearMiss(const Watch& watch, const Game& game) const;
    std::string named(Key key) const;

    Scene scene_;
    std::uint64_t length_;
    std::vector<Watch> watches_;
    std::optional<std::uint64_t> restarts_; ///< Of the game when its Space was given the listeners.
    // What those heard in the last step. A body may touch another and be gone, or far away, by the end of it.
    std::vector<std::pair<BodyId, BodyId>> touches_;
    std::vector<JointId> breaks_;
};

/// The nearest whole number of the scene's steps, and at least one.
std::uint64_t stepsIn(const Scene& scene, double seconds);

/// "step 90 (1.5 s)".
std::string moment(const Scene& scene, std::uint64_t step);

} // namespace topple
