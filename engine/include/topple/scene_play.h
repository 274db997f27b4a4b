#pragma once

#include <topple/scene_objects.h>

// The records of a Scene that make a game of it, and test that game. See scene.h.
namespace topple::scene {

/// A script and its settings, for bodies and the level to list. The editor runs it; a game gets it as data.
struct Behaviour {
    Key key{};
    std::string id;
    std::string script;               ///< A path, as an Image's is.
    std::vector<Property> parameters; ///< A body's `custom` property of the same name overrides one.

    friend bool operator==(const Behaviour&, const Behaviour&) = default;
};

enum class Action : std::uint8_t {
    Remove,
    Impulse,
    Push,
    Drive,
    SwitchJoint,
    SetJoint,
    Count,
    Message,
    Win,
    Lose,
    Restart
};
enum class Trigger : std::uint8_t { Heard, Held, Pressed, Released, Start, Always };
enum class Target : std::uint8_t { Named, First, Second, Tagged };
enum class Switch : std::uint8_t { Off, On, Toggle };
enum class JointField : std::uint8_t { Rate, Min, Max, Both, MaxForce };

/// When something happens, do one thing; docs/rules.md says what. Members that do not suit its type are neither used
/// nor saved.
struct Rule {
    Key key{};
    std::string id;
    Action type = Action::Message;

    Trigger when = Trigger::Heard;
    Key listener{};    ///< For Heard.
    std::string input; ///< For Held, Pressed and Released: the name of a key of the keyboard.
    std::string needs; ///< If not empty, a counter that must be `atLeast`.
    double atLeast = 1;

    Target target = Target::Named;
    Key body{}; ///< For Named, as is the next.
    Key joint{};
    Key cbType{}; ///< For Tagged.

    Vec2 vector;                    ///< kg px/s for Impulse, and kg px/s² for Push.
    double spin = 0;                ///< kg px²/s, or kg px²/s², likewise.
    bool local = false;             ///< Whether `vector` turns with the body.
    bool grounded = false;          ///< Whether it acts only on a body that stands on something.
    std::optional<double> topSpeed; ///< px/s along `vector`, from which that has no effect.
    double rate = 0;                ///< Drive: rad/s added to a motor's own, for one step.
    Switch to = Switch::Off;
    JointField setting = JointField::Rate;
    double value = 0; ///< SetJoint, in the setting's unit.
    std::string counter;
    double amount = 1;
    std::string text;   ///< Message, Win and Lose.
    double seconds = 4; ///< For how long a message shows; 0 is until the next.

    friend bool operator==(const Rule&, const Rule&) = default;
};

/// One thing that the player of a Test does. Members that do not suit its verb are neither used nor saved.
struct Cue {
    enum class Verb : std::uint8_t { Press, Release, Grab, Pull, Drop, Mouse, Blast };

    std::uint64_t step = 0; ///< How many have been taken before it.
    Verb verb = Verb::Press;
    std::string input; ///< Press and Release: named as for a Rule.
    Key body{};        ///< Grab.
    Vec2 point;        ///< px, in the world.
    bool down = false; ///< Mouse.
    double radius = 0; ///< Blast: px.
    double speed = 0;  ///< Blast: px/s.

    friend bool operator==(const Cue&, const Cue&) = default;
};

/// A play-test: a run of the level, which its Checks judge. It has no bearing on a game.
struct Test {
    Key key{};
    std::string id;
    double seconds = 10;
    std::vector<Cue> input;

    friend bool operator==(const Test&, const Test&) = default;
};

enum class CheckType : std::uint8_t { Reaches, Heard, Counts, Won, Lost, Holds, Inside, Rests };

/// What must hold in a Test; docs/play-tests.md says how each is judged. Members that do not suit its type are neither
/// used nor saved.
struct Check {
    Key key{};
    std::string id;
    CheckType type = CheckType::Won;
    Key test{}; ///< None is every test.

    Key body{};
    Key other{}; ///< The body that `body` reaches.
    Key joint{};
    Key listener{};
    std::string counter;
    double atLeast = 1;           ///< The listener's calls, or the counter's value.
    Vec2 from, to;                ///< px: opposite corners of the bounds.
    std::optional<double> within; ///< Seconds. Unset, the whole test.
    bool never = false;           ///< Whether it must not happen.

    friend bool operator==(const Check&, const Check&) = default;
};

} // namespace topple::scene
