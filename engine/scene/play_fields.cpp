#include "field_row.h"

#include <array>

namespace topple::scene {
namespace {

using namespace std::string_view_literals;

constexpr std::array actions{"remove"sv, "impulse"sv, "push"sv, "drive"sv, "switchJoint"sv, "setJoint"sv,
                             "count"sv,  "message"sv, "win"sv,  "lose"sv,  "restart"sv};
constexpr std::array triggers{"heard"sv, "held"sv, "pressed"sv, "released"sv, "start"sv, "always"sv};
constexpr std::array targets{"named"sv, "first"sv, "second"sv, "tagged"sv};
constexpr std::array switches{"off"sv, "on"sv, "toggle"sv};
constexpr std::array jointFields{"rate"sv, "min"sv, "max"sv, "bothLimits"sv, "maxForce"sv};
constexpr std::array checkTypes{"reaches"sv, "heard"sv, "counts"sv, "won"sv,
                                "lost"sv,    "holds"sv, "inside"sv, "rests"sv};

} // namespace

// clang-format off

template <>
std::vector<Field<Behaviour>> table() {
    return {
        row<&Behaviour::script>("script", "Script", "Its JavaScript file, from the folder of the level.")
            .mandatory(),
        row<&Behaviour::parameters>("parameters", "Parameters", "What the script is given; a body's own override them."),
    };
}

template <>
std::vector<Field<Rule>> table() {
    using enum Action;
    return {
        row<&Rule::type>("type", "Action", "What it does.")
            .oneOf(actions).mandatory(),
        row<&Rule::when>("when", "When", "What sets it off: a listener, a key, the start, or every step.")
            .oneOf(triggers),
        row<&Rule::listener>("listener", "Listener", "Each call of it sets the rule off.")
            .naming(Kind::Listener),
        row<&Rule::input>("key", "Key", "Left, Right, Up, Down, Space, Enter, Shift, a letter or a digit."),
        row<&Rule::target>("target", "Target", "One that you name, one that the listener heard of, or all with a tag.")
            .oneOf(targets).only(Remove, Impulse, Push, Drive, SwitchJoint, SetJoint),
        row<&Rule::body>("body", "Body", "The body that it acts on.")
            .naming(Kind::Body).only(Remove, Impulse, Push),
        row<&Rule::joint>("joint", "Joint", "The joint that it acts on.")
            .naming(Kind::Joint).only(Drive, SwitchJoint, SetJoint),
        row<&Rule::cbType>("cbType", "CbType", "It acts on every body, or joint, that has this.")
            .naming(Kind::CbType).only(Remove, Impulse, Push, Drive, SwitchJoint, SetJoint),
        row<&Rule::vector>("vector", "Impulse", "The body's mass times the change in its velocity.")
            .in("kg px/s").only(Impulse),
        row<&Rule::vector>("vector", "Force", "The body's mass times its acceleration, for one step.")
            .in("kg px/s²").only(Push),
        row<&Rule::spin>("spin", "Spin", "The body's inertia times the change in its clockwise spin.")
            .in("kg px²/s").only(Impulse),
        row<&Rule::spin>("spin", "Torque", "A clockwise twist, for one step.")
            .in("kg px²/s²").only(Push),
        row<&Rule::local>("local", "Turns with body", "The direction is local to the body, as a rocket's is.")
            .only(Impulse, Push),
        row<&Rule::grounded>("grounded", "On the ground", "It acts only on a body that stands on something.")
            .only(Impulse, Push),
        row<&Rule::topSpeed>("topSpeed", "Top speed", "A body this fast in that direction is pushed no more.")
            .in("px/s").only(Impulse, Push),
        row<&Rule::rate>("rate", "Rate", "What it adds to the motor's own rate, for one step.")
            .in("rad/s").only(Drive),
        row<&Rule::to>("to", "Switch", "Whether the joint becomes active.")
            .oneOf(switches).only(SwitchJoint),
        row<&Rule::setting>("setting", "Setting", "Which of the joint's values it sets.")
            .oneOf(jointFields).only(SetJoint),
        row<&Rule::value>("value", "Value", "The new value, with angles in radians.")
            .only(SetJoint),
        row<&Rule::counter>("counter", "Counter", "The name under which the player sees it.")
            .only(Count),
        row<&Rule::amount>("amount", "Amount", "What it adds.")
            .only(Count),
        row<&Rule::text>("text", "Text", "What the player is told.")
            .only(Message, Win, Lose),
        row<&Rule::seconds>("seconds", "Shown for", "At 0, it stays until the next message.")
            .in("s", notNegative).only(Message),
        row<&Rule::needs>("needs", "Only if counter", "If a counter is named here, it must have reached a number."),
        row<&Rule::atLeast>("atLeast", "Is at least", "The number that the counter must have reached."),
    };
}

template <>
std::vector<Field<Test>> table() {
    return {
        row<&Test::seconds>("seconds", "Length", "For how long the level is played.")
            .in("s", {0, 86400, true}),
        row<&Test::input>("input", "Input", "What the player does, and after how many steps.")
            .naming(Kind::Body).within(coordinate),
    };
}

template <>
std::vector<Field<Check>> table() {
    using enum CheckType;
    return {
        row<&Check::type>("type", "Type", "What it looks for.")
            .oneOf(checkTypes).mandatory(),
        row<&Check::test>("test", "Test", "The play-test that it judges; with none, it judges them all.")
            .naming(Kind::Test),
        row<&Check::body>("body", "Body", "The body that must touch the other.")
            .naming(Kind::Body).only(Reaches),
        row<&Check::body>("body", "Body", "The body that it watches; with none, all that move.")
            .naming(Kind::Body).only(Inside, Rests),
        row<&Check::other>("other", "Reaches", "The body that it must touch or overlap.")
            .naming(Kind::Body).only(Reaches),
        row<&Check::joint>("joint", "Joint", "The joint that must not break; with none, no joint may.")
            .naming(Kind::Joint).only(Holds),
        row<&Check::listener>("listener", "Listener", "The listener whose calls it counts.")
            .naming(Kind::Listener).only(Heard),
        row<&Check::counter>("counter", "Counter", "The name of a counter that a rule or a script adds to.")
            .only(Counts),
        row<&Check::atLeast>("atLeast", "At least", "How many calls, or the number that the counter must reach.")
            .only(Heard, Counts),
        row<&Check::from>("from", "From", "One corner of the bounds.")
            .in("px", coordinate).only(Inside).mandatory(),
        row<&Check::to>("to", "To", "The opposite corner.")
            .in("px", coordinate).only(Inside).mandatory(),
        row<&Check::within>("within", "Within", "The time that it has; unset, the whole test.")
            .in("s", positive).only(Reaches, Heard, Counts, Won, Lost),
        row<&Check::never>("never", "Never", "It must not happen.")
            .only(Reaches, Heard, Counts, Won, Lost),
    };
}

// clang-format on

template std::span<const Field<Behaviour>> fieldsOf();
template std::span<const Field<Rule>> fieldsOf();
template std::span<const Field<Test>> fieldsOf();
template std::span<const Field<Check>> fieldsOf();

} // namespace topple::scene
