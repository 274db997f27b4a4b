#include "rule_book.h"

#include <algorithm>
#include <utility>

namespace topple {
namespace {

using scene::Action;
using scene::Rule;
using scene::Target;

/// A shape stands for its body, and a compound for all of its.
std::vector<BodyId> bodiesOf(const Space& space, Interactor object) {
    if (!space.contains(object)) return {};
    if (object.compound) return space[object.compound].bodies();
    return {object.shape ? space[object.shape].body() : object.body};
}

std::vector<CbType> tagsOf(const Body& body) {
    return body.cbTypes();
}

std::vector<CbType> tagsOf(const Joint& joint) {
    return joint.settings().cbTypes;
}

template <class Handle>
std::vector<Handle> tagged(const Space& space, std::vector<Handle> all, const Level& level, scene::Key tag,
                           CbType any) {
    if (tag == scene::Key::None) return {};
    const CbType type = level.cbType(level.scene().idOf(tag));
    if (type != any) std::erase_if(all, [&](Handle id) { return std::ranges::count(tagsOf(space[id]), type) == 0; });
    return all;
}

std::vector<BodyId> targetBodies(const Rule& rule, const Game::Event& cause, const Space& space, const Level& level) {
    switch (rule.target) {
    case Target::First: return bodiesOf(space, cause.first);
    case Target::Second: return bodiesOf(space, cause.second);
    case Target::Tagged: return tagged(space, space.bodies(), level, rule.cbType, anyBody);
    case Target::Named: break;
    }
    return rule.body == scene::builtin::world ? std::vector<BodyId>() : bodiesOf(space, level.body(rule.body));
}

std::vector<JointId> targetJoints(const Rule& rule, const Game::Event& cause, const Space& space, const Level& level) {
    if (rule.target == Target::Tagged) return tagged(space, space.joints(), level, rule.cbType, anyConstraint);
    const JointId joint = rule.target == Target::Named ? level.joint(rule.joint) : cause.joint;
    return space.contains(joint) ? std::vector{joint} : std::vector<JointId>();
}

/// Whether it touches something that slopes by less than 60 degrees beneath it.
bool isGrounded(const Space& space, const Body& body) {
    constexpr double touching = -0.5; // px of penetration
    const Vec2 down = space.gravity() == Vec2{} ? Vec2{0, 1} : unit(space.gravity());
    return std::ranges::any_of(body.arbiters(), [&](const Arbiter& arbiter) {
        if (arbiter.type() != InteractionType::Collision || arbiter.ignored()) return false;
        const Vec2 outward = arbiter.body1() == body.id() ? arbiter.normal() : -arbiter.normal();
        return dot(outward, down) > 0.5 &&
               std::ranges::any_of(arbiter.contacts(), [](const Contact& it) { return it.penetration > touching; });
    });
}

/// A limit that would cross the other takes it along. A setting that the joint lacks changes nothing.
template <class Kind>
void assign(Kind& joint, scene::JointField setting, double value) {
    using enum scene::JointField;
    if constexpr (requires { joint.rate; }) {
        if (setting == Rate) joint.rate = value;
    } else if constexpr (requires { joint.min; }) {
        if (std::is_same_v<Kind, DistanceJoint> || std::is_same_v<Kind, PulleyJoint>) value = std::max(value, 0.0);
        if (setting == Min || setting == Both) joint.max = std::max(joint.max, joint.min = value);
        if (setting == Max || setting == Both) joint.min = std::min(joint.min, joint.max = value);
    }
}

} // namespace

RuleBook::RuleBook(const Scene& scene) {
    for (const Rule& rule : scene.rules) {
        if (rule.type == Action::Count) counters[rule.counter];
    }
}

void RuleBook::perform(const Rule& rule, const Game::Event& cause, Space& space, const Level& level) {
    if (!rule.needs.empty()) {
        const auto counter = counters.find(rule.needs);
        if ((counter == counters.end() ? 0 : counter->second) < rule.atLeast) return;
    }
    switch (rule.type) {
    case Action::Remove:
        for (const BodyId body : targetBodies(rule, cause, space, level)) space.remove(body);
        break;
    case Action::Impulse:
    case Action::Push:
        for (const BodyId body : targetBodies(rule, cause, space, level)) {
            if (!rule.grounded || isGrounded(space, space[body])) actOn(space[body], rule);
        }
        break;
    case Action::Drive:
    case Action::SwitchJoint:
    case Action::SetJoint:
        for (const JointId joint : targetJoints(rule, cause, space, level)) actOn(space[joint], rule);
        break;
    case Action::Count: counters[rule.counter] += rule.amount; break;
    case Action::Message: say(rule.text, rule.seconds); break;
    case Action::Win:
    case Action::Lose:
        if (outcome != Game::Outcome::Playing) break;
        outcome = rule.type == Action::Win ? Game::Outcome::Won : Game::Outcome::Lost;
        say(rule.text, 0);
        break;
    case Action::Restart: restartDue = true; break;
    }
}

void RuleBook::actOn(Body body, const Rule& rule) {
    Vec2 push = rule.local ? body.transform().vector(rule.vector) : rule.vector;
    if (rule.topSpeed && push != Vec2{} && dot(body.velocity(), unit(push)) >= *rule.topSpeed) push = {};
    const bool sudden = rule.type == Action::Impulse;
    if (push != Vec2{}) sudden ? body.applyImpulse(push) : body.applyForce(push);
    if (rule.spin != 0) sudden ? body.applyAngularImpulse(rule.spin) : body.applyTorque(rule.spin);
}

void RuleBook::actOn(Joint joint, const Rule& rule) {
    if (rule.type == Action::Drive) {
        driving_[joint.id()] += rule.rate;
    } else if (rule.type == Action::SwitchJoint) {
        joint.setActive(rule.to == scene::Switch::Toggle ? !joint.active() : rule.to == scene::Switch::On);
    } else if (rule.setting == scene::JointField::MaxForce) {
        JointSettings settings = joint.settings();
        settings.maxForce = std::max(rule.value, 0.0);
        joint.setSettings(settings);
    } else {
        Constraint constraint = joint.constraint();
        std::visit([&](auto& kind) { assign(kind, rule.setting, rule.value); }, constraint);
        joint.set(constraint);
        if (rule.setting == scene::JointField::Rate) driven_.erase(joint.id());
    }
}

void RuleBook::say(const std::string& text, double seconds) {
    message = text;
    messageLeft_ = seconds > 0 ? seconds : infinity;
}

void RuleBook::prepareStep(Space& space, double seconds) {
    if (messageLeft_ -= seconds; messageLeft_ < 0) say("", 0);

    std::map<JointId, double> changes = driving_;
    for (const auto& [joint, rate] : driven_) changes[joint] -= rate;
    for (const auto& [joint, change] : changes) {
        if (change == 0 || !space.contains(joint)) continue;
        if (const auto* motor = std::get_if<MotorJoint>(&space[joint].constraint())) {
            space[joint].set(MotorJoint{motor->body1, motor->body2, motor->rate + change, motor->ratio});
        }
    }
    driven_ = std::exchange(driving_, {});
}

} // namespace topple
