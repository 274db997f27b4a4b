#include "joint_model.h"
#include "symbolic.h"

namespace topple::detail {
namespace {

template <class Kind>
auto bodiesOf(Kind& joint) {
    std::vector<decltype(&joint.body1)> bodies{&joint.body1, &joint.body2};
    if constexpr (requires { joint.body3; }) bodies.insert(bodies.end(), {&joint.body3, &joint.body4});
    return bodies;
}

template <class Kind>
auto anchorsOf(Kind& joint) {
    std::vector<std::conditional_t<std::is_const_v<Kind>, const Vec2*, Vec2*>> anchors;
    if constexpr (requires { joint.anchor1; }) anchors = {&joint.anchor1, &joint.anchor2};
    if constexpr (requires { joint.anchor3; }) anchors.insert(anchors.end(), {&joint.anchor3, &joint.anchor4});
    return anchors;
}

/// Takes whichever of the common members the kind has.
template <class Kind>
CompiledJoint compileBuiltIn(const Kind& joint, JointKind kind, std::uint8_t rowCount, Subject subject) {
    CompiledJoint compiled{{kind, rowCount}};
    JointModel& model = compiled.model;
    for (const BodyId* body : bodiesOf(joint)) compiled.bodies.push_back(*body);
    model.bodyCount = static_cast<std::uint8_t>(compiled.bodies.size());
    for (std::size_t i = 0; i < compiled.bodies.size(); i += 2)
        if (compiled.bodies[i] && compiled.bodies[i] == compiled.bodies[i + 1])
            refuse(subject, "it joins a body to itself; name two bodies, such as this one and Space::world()");

    std::size_t next = 0;
    for (const Vec2* anchor : anchorsOf(joint)) {
        requirePlace(subject, "an anchor", *anchor);
        model.anchors[next++] = *anchor;
    }
    if constexpr (requires { joint.ratio; }) {
        requireFinite(subject, "ratio", joint.ratio);
        model.ratio = joint.ratio;
    }
    if constexpr (requires { joint.min; }) {
        if (joint.min != -infinity) requireFinite(subject, "min", joint.min);
        if (joint.max != infinity) requireFinite(subject, "max", joint.max);
        if (kind == JointKind::Distance || kind == JointKind::Pulley) requireBound(subject, "min", joint.min);
        if (joint.min > joint.max) refuse(subject, "min", joint.min, "that is above max, so lower it or raise max");
        model.lower = joint.min;
        // A length cannot fall below 0, so that limit would only get in the way of anchors that pass each other.
        if (kind == JointKind::Distance && joint.min == 0 && joint.max > 0) model.lower = -infinity;
        model.upper = joint.max;
    }
    return compiled;
}

CompiledJoint compileKind(const PivotJoint& joint, Subject subject) {
    return compileBuiltIn(joint, JointKind::Pivot, 2, subject);
}

CompiledJoint compileKind(const WeldJoint& joint, Subject subject) {
    requireFinite(subject, "phase", joint.phase);
    CompiledJoint compiled = compileBuiltIn(joint, JointKind::Weld, 3, subject);
    compiled.model.phase = joint.phase;
    return compiled;
}

CompiledJoint compileKind(const DistanceJoint& joint, Subject subject) {
    // A length of 0 has no direction to hold, whereas a pivot holds both.
    if (joint.min == 0 && joint.max == 0)
        return compileKind(PivotJoint{joint.body1, joint.body2, joint.anchor1, joint.anchor2}, subject);
    return compileBuiltIn(joint, JointKind::Distance, 1, subject);
}

CompiledJoint compileKind(const AngleJoint& joint, Subject subject) {
    return compileBuiltIn(joint, JointKind::Angle, 1, subject);
}

CompiledJoint compileKind(const LineJoint& joint, Subject subject) {
    requireDirection(subject, "direction", joint.direction);
    CompiledJoint compiled = compileBuiltIn(joint, JointKind::Line, 2, subject);
    compiled.model.axis = unit(joint.direction);
    return compiled;
}

CompiledJoint compileKind(const MotorJoint& joint, Subject subject) {
    requireFinite(subject, "rate", joint.rate);
    CompiledJoint compiled = compileBuiltIn(joint, JointKind::Angle, 1, subject);
    compiled.model.velocityOnly = true;
    compiled.model.rate = -joint.rate;
    return compiled;
}

CompiledJoint compileKind(const PulleyJoint& joint, Subject subject) {
    return compileBuiltIn(joint, JointKind::Pulley, 1, subject);
}

CompiledJoint compileKind(const UserJoint& joint, Subject subject) {
    if (!joint.constraint) refuse(subject, "its constraint is null; give it a UserConstraint");
    const int rowCount = joint.constraint->rowCount();
    requireBetween(subject, "the number of rows", rowCount, 1, maxJointRows);
    requireBetween(subject, "the number of bodies", static_cast<double>(joint.bodies.size()), 1, maxJointBodies);
    return {{.kind = JointKind::User,
             .rowCount = static_cast<std::uint8_t>(rowCount),
             .bodyCount = static_cast<std::uint8_t>(joint.bodies.size()),
             .velocityOnly = joint.constraint->velocityOnly(),
             .user = joint.constraint},
            joint.bodies};
}

CompiledJoint compileKind(const SymbolicJoint& joint, Subject subject) {
    return compileKind(compileSymbolic(joint, subject), subject);
}

} // namespace

CompiledJoint compile(const Constraint& constraint, Subject subject) {
    return std::visit([&](const auto& joint) { return compileKind(joint, subject); }, constraint);
}

std::vector<BodyId*> bodySlots(Constraint& constraint) {
    return std::visit(
        []<class Kind>(Kind& joint) {
            std::vector<BodyId*> slots;
            if constexpr (std::is_same_v<Kind, UserJoint>)
                for (BodyId& body : joint.bodies) slots.push_back(&body);
            else if constexpr (std::is_same_v<Kind, SymbolicJoint>)
                for (auto& [name, body] : joint.bodies) slots.push_back(&body);
            else
                slots = bodiesOf(joint);
            return slots;
        },
        constraint);
}

std::vector<Vec2*> anchorSlots(Constraint& constraint) {
    return std::visit([](auto& joint) { return anchorsOf(joint); }, constraint);
}

} // namespace topple::detail
