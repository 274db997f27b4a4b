#include "rule_problems.h"

#include "listener_matches.h"
#include "rule_makers.h"
#include "text.h"

namespace topple {
namespace {

using scene::Action;
using scene::Rule;
using scene::Target;

struct Fault {
    const char* field = nullptr;
    std::string cause;
};

Fault triggerFault(const Scene& scene, const Rule& rule) {
    if (rule.when == scene::Trigger::Heard && rule.listener == Key::None)
        return {"listener", "it names no listener, so it never runs"};
    if (isKeyed(rule) && !isKeyName(rule.input))
        return {"key",
                inQuotes(rule.input) + " is not Left, Right, Up, Down, Space, Enter, Shift, a letter or a digit"};
    const auto counts = [&](const Rule& other) { return other.type == Action::Count && other.counter == rule.needs; };
    // A script may count too.
    if (!rule.needs.empty() && scene.behaviours.empty() && std::ranges::none_of(scene.rules, counts))
        return {"needs", "no rule adds to the counter " + inQuotes(rule.needs)};
    return {};
}

Fault targetFault(const Scene& scene, const Rule& rule) {
    const bool onJoints = actsOnJoints(rule.type);
    if (!onJoints && !actsOnBodies(rule.type)) return {};
    if (rule.target == Target::Tagged)
        return rule.cbType == Key::None ? Fault{"cbType", "it names no CbType to act on"} : Fault();
    if (rule.target != Target::Named) {
        const scene::Listener* listener =
            rule.when == scene::Trigger::Heard ? scene.listeners.find(rule.listener) : nullptr;
        const bool given = listener && hearsOfJoints(*listener) == onJoints &&
                           (rule.target == Target::First || hearsOfPairs(*listener));
        return given ? Fault() : Fault{"target", "what sets it off gives it no such object to act on"};
    }
    if (!onJoints) return rule.body == Key::None ? Fault{"body", "it names no body to act on"} : Fault();
    if (rule.joint == Key::None) return {"joint", "it names no joint to act on"};
    const scene::Joint* joint = scene.joints.find(rule.joint);
    if (joint && rule.type == Action::Drive && joint->type != scene::JointType::Motor)
        return {"joint", "only a motor can be driven"};
    return {};
}

} // namespace

void findRuleProblems(const Scene& scene, std::vector<LevelProblem>& problems) {
    for (const Rule& rule : scene.rules) {
        Fault fault = triggerFault(scene, rule);
        if (!fault.field) fault = targetFault(scene, rule);
        if (fault.field)
            problems.push_back(
                {Severity::Warning, {Kind::Rule, rule.key}, rule.id, fault.field, std::move(fault.cause)});
    }
}

} // namespace topple
