#pragma once

#include <topple/level.h>

#include <map>

namespace topple {

/// A level being played by its rules: a Space, the Level in it, and the keys, counters and messages.
///
///     Game game(loadScene("cave.topplebin"));
///     game.setKey("Right", true);
///     while (game.outcome() == Game::Outcome::Playing) game.step();
///
/// It is a value: a copy goes on to give the same bits as its original, given the same keys.
/// One that has been moved from may only be assigned to or destroyed.
class Game {
public:
    enum class Outcome : std::uint8_t { Playing, Won, Lost };

    /// One call of one of the scene's listeners. Its objects may since have been removed; the Level still names them.
    struct Event {
        scene::Key listener{};
        Interactor first;
        Interactor second; ///< Null unless it is about a pair.
        JointId joint;     ///< Null unless it is about a joint.
    };

    using Counters = std::map<std::string, double, std::less<>>;

    /// Throws Error as Level does.
    explicit Game(const Scene& scene);
    Game(const Game& other);
    Game(Game&& other) noexcept;
    /// Both keep the threads of this one's Space. From a handler they end the step, whose rules are then not run.
    Game& operator=(const Game& other);
    Game& operator=(Game&& other) noexcept(false);
    ~Game();

    /// Yours to change, and to add listeners to. The handlers of the scene's own listeners belong to the Game.
    /// A restart drops all that you added, and handles must then be looked up again: watch `restarts`.
    Space& space();
    const Space& space() const;
    const Level& level() const;

    /// Runs the rules for keys, steps the Space by the scene's step, and runs the rules for what was heard.
    /// If a restart is due it does that instead: the Space is built afresh, and keys stay as they are.
    /// If a handler throws, the rules are run before that is rethrown.
    void step();
    /// The steps taken, through all restarts.
    std::uint64_t steps() const;
    std::uint64_t restarts() const;
    /// Those of the last step, in the order made.
    const std::vector<Event>& events() const;

    /// Names are those that the rules use, in any letter case, such as "Left", "Space" and "A".
    void setKey(std::string_view name, bool down);
    bool keyDown(std::string_view name) const;
    /// Whether it has gone down since the last step, even if it has come up again.
    bool keyPressed(std::string_view name) const;

    /// Every counter that a rule adds to is there from the start, at 0.
    const Counters& counters() const;
    /// What to show the player now, or "".
    const std::string& message() const;
    /// The first win or loss stands until a restart, and the level plays on meanwhile.
    Outcome outcome() const;
    /// Does what the rule does, now, if its conditions hold. Its trigger is not read.
    void perform(const scene::Rule& rule);

    /// Changes the level while it runs, as Level::update does. A restart takes the change back.
    void update(const Scene& before, const Scene& after);
    /// Adds a copy of a compound or body, as the level's scene has it, with its frame at this pose. Its art and joints
    /// go along, and each id gains "#" and a number. Returns the copy's key. Throws Error for any other key.
    scene::Key spawn(scene::Key prefab, Vec2 position, double rotation = 0);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace topple
