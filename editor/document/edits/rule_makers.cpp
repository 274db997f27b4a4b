#include "rule_makers.h"

#include "engine_answers.h"
#include "records.h"
#include "text.h"

#include <topple/error.h>

namespace topple {
namespace {

using scene::Action;
using scene::Rule;
using scene::Target;
using scene::Trigger;

constexpr double runningSpeed = 220; ///< px/s, as is the next.
constexpr double jumpingSpeed = 400;
constexpr double runningPull = 1500; ///< px/s², well above what the default friction takes away.

std::vector<Key> keysOf(const Selection& chosen, Kind kind) {
    std::vector<Key> keys;
    for (const Ref ref : chosen)
        if (ref.kind == kind) keys.push_back(ref.key);
    return keys;
}

double massOf(const Scene& scene, Key body) {
    const std::optional<Mass> mass = Scales().weigh(scene, std::array{body});
    return mass ? mass->mass : 0;
}

/// Tags the records with the CbType of that name, which it adds if need be.
template <class Record>
Key tag(Scene& scene, scene::List<Record>& list, const std::vector<Key>& keys, const std::string& name) {
    const Key type = findOrAdd(scene, Kind::CbType, name);
    for (const Key key : keys) {
        list.update(key, [type](Record& record) {
            if (std::ranges::count(record.cbTypes, type) == 0) record.cbTypes.push_back(type);
        });
    }
    return type;
}

/// Adds each rule unless the level has one of its id.
void provide(Scene& scene, std::vector<Rule> rules) {
    for (Rule& rule : rules) {
        if (std::ranges::count(scene.rules, rule.id, &Rule::id) > 0) continue;
        rule.key = scene.newKey();
        scene.rules.set(std::move(rule));
    }
}

Rule restartRule() {
    return {.id = "restart", .type = Action::Restart, .when = Trigger::Pressed, .input = "R"};
}

/// Tags the chosen bodies, and gives the listener that hears when the player meets one.
Key meeting(Scene& scene, const Selection& chosen, const std::string& name, bool intangible) {
    const std::vector<Key> bodies = keysOf(chosen, Kind::Body);
    if (bodies.empty()) throw Error("select one or more bodies first");
    const Key met = tag(scene, scene.bodies, bodies, name);
    for (const Key key : intangible ? bodies : std::vector<Key>()) {
        scene.bodies.update(key, [](scene::Body& body) {
            if (body.type == BodyType::Dynamic) body.type = BodyType::Static;
            for (scene::Shape& shape : body.shapes) shape.sensor = true;
        });
    }
    const Key player = findOrAdd(scene, Kind::CbType, "PLAYER");
    const Key listener = findOrAdd(scene, Kind::Listener, lowerCase(name) + "Touched");
    scene.listeners.update(listener, [&](scene::Listener& record) {
        if (!record.options1.include.empty()) return;
        record.interaction = InteractionType::Any;
        record.options1.include = {player};
        record.options2.include = {met};
    });
    return listener;
}

} // namespace

bool isKeyName(std::string_view name) {
    const std::string lower = lowerCase(name);
    if (lower.size() == 1) return (lower[0] >= 'a' && lower[0] <= 'z') || (lower[0] >= '0' && lower[0] <= '9');
    return std::ranges::count(namedKeys, lower, lowerCase) > 0;
}

bool isKeyed(const Rule& rule) {
    return rule.when == Trigger::Held || rule.when == Trigger::Pressed || rule.when == Trigger::Released;
}

bool actsOnBodies(Action action) {
    return action == Action::Remove || action == Action::Impulse || action == Action::Push;
}

bool actsOnJoints(Action action) {
    return action == Action::Drive || action == Action::SwitchJoint || action == Action::SetJoint;
}

Ref addRule(Scene& scene, const Selection& chosen, Action action) {
    const auto first = [&](Kind kind) {
        const std::vector<Key> keys = keysOf(chosen, kind);
        return keys.empty() ? Key::None : keys.front();
    };
    Rule rule{
        .key = scene.newKey(), .id = IdMaker(scene).next("rule"), .type = action, .listener = first(Kind::Listener)};
    if (rule.listener == Key::None) {
        rule.when = action == Action::Push || action == Action::Drive ? Trigger::Held : Trigger::Pressed;
        rule.input = "Space";
    } else if (actsOnBodies(action)) {
        rule.target = Target::First;
    }
    if (actsOnBodies(action)) rule.body = first(Kind::Body);
    if (actsOnJoints(action)) rule.joint = first(Kind::Joint);
    const double mass = std::max(massOf(scene, rule.body), 1.0);
    if (action == Action::Impulse) rule.vector = {0, -std::round(mass * jumpingSpeed)};
    if (action == Action::Push) rule.vector = {0, -std::round(mass * runningPull)};
    if (action == Action::Drive) rule.rate = 2 * pi;
    if (action == Action::Count) rule.counter = "Score";
    if (action == Action::Message) rule.text = "Hello";
    scene.rules.set(rule);
    return {Kind::Rule, rule.key};
}

void makeRunner(Scene& scene, const Selection& chosen) {
    const std::vector<Key> bodies = keysOf(chosen, Kind::Body);
    const double mass = bodies.size() == 1 ? massOf(scene, bodies[0]) : 0;
    if (mass == 0) throw Error("select one dynamic body first");
    tag(scene, scene.bodies, bodies, "PLAYER");
    scene.bodies.update(bodies[0], [](scene::Body& body) { body.allowRotation = false; });
    const auto keyed = [&](const std::string& name, const char* key) {
        return Rule{.id = std::string(scene.idOf(bodies[0])) + name, .input = key, .body = bodies[0]};
    };
    std::vector<Rule> rules{keyed("Left", "Left"), keyed("Right", "Right"), keyed("Jump", "Space")};
    for (const int side : {0, 1}) {
        rules[side].type = Action::Push;
        rules[side].when = Trigger::Held;
        rules[side].vector = {(2 * side - 1) * std::ceil(mass * runningPull), 0};
        rules[side].topSpeed = runningSpeed;
    }
    rules[2].type = Action::Impulse;
    rules[2].when = Trigger::Pressed;
    rules[2].vector = {0, -std::ceil(mass * jumpingSpeed)};
    rules[2].grounded = true;
    provide(scene, std::move(rules));
}

void makeVehicle(Scene& scene, const Selection& chosen) {
    std::vector<Key> motors;
    double fastest = 0;
    for (const scene::Joint& joint : scene.joints) {
        const auto holds = [&](Key body) { return chosen.contains({Kind::Body, body}); };
        if (joint.type != scene::JointType::Motor) continue;
        if (!chosen.contains({Kind::Joint, joint.key}) && !holds(joint.body1) && !holds(joint.body2)) continue;
        motors.push_back(joint.key);
        fastest = std::max(fastest, std::abs(joint.rate));
    }
    if (motors.empty()) throw Error("select a vehicle that has motors first; the Driven Wheel tool makes them");
    std::vector<Key> bodies = keysOf(chosen, Kind::Body);
    for (const Key motor : motors) {
        scene.joints.update(motor, [&](scene::Joint& joint) {
            joint.rate = 0;
            bodies.insert(bodies.end(), {joint.body1, joint.body2});
        });
    }
    tag(scene, scene.bodies, bodies, "PLAYER");
    const Key driven = tag(scene, scene.joints, motors, "DRIVEN");
    const double rate = fastest > 0 ? fastest : 2 * pi;
    const auto drive = [&](const char* id, const char* key, double sign) {
        return Rule{.id = id,
                    .type = Action::Drive,
                    .when = Trigger::Held,
                    .input = key,
                    .target = Target::Tagged,
                    .cbType = driven,
                    .rate = sign * rate};
    };
    provide(scene, {drive("driveLeft", "Left", -1), drive("driveRight", "Right", 1)});
}

void makeCoin(Scene& scene, const Selection& chosen) {
    const Key touched = meeting(scene, chosen, "COIN", true);
    provide(scene, {{.id = "takeCoin", .type = Action::Remove, .listener = touched, .target = Target::Second},
                    {.id = "countCoin", .type = Action::Count, .listener = touched, .counter = "Coins"}});
}

void makeHazard(Scene& scene, const Selection& chosen) {
    const Key touched = meeting(scene, chosen, "HAZARD", false);
    provide(scene,
            {{.id = "lose", .type = Action::Lose, .listener = touched, .text = "Press R to try again"}, restartRule()});
}

void makeGoal(Scene& scene, const Selection& chosen) {
    const Key touched = meeting(scene, chosen, "GOAL", true);
    provide(scene,
            {{.id = "win", .type = Action::Win, .listener = touched, .text = "Press R to play again"}, restartRule()});
}

} // namespace topple
