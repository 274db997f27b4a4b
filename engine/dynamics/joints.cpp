#include "access.h"
#include "operations.h"

namespace topple::detail {
namespace {

/// Everything about a joint that can be refused.
CompiledJoint prepare(const World& world, const Constraint& constraint, const JointSettings& settings,
                      Subject subject) {
    requireIdle(world, subject);
    requirePositive(subject, "frequency", settings.frequency);
    requireNonNegative(subject, "damping", settings.damping);
    requireBound(subject, "maxForce", settings.maxForce);
    requireBound(subject, "maxError", settings.maxError);
    optionalIndexOf(&world, settings.compound);
    world.listeners.check(subject, settings.cbTypes);
    CompiledJoint compiled = compile(constraint, subject);
    for (const BodyId body : compiled.bodies)
        if (optionalIndexOf(&world, body) == none && settings.active)
            refuse(subject, "it is active but one of its bodies is null; name the body, or make the joint inactive");
    return compiled;
}

ColourSet* coloursOf(World& world, Index body) {
    return world.motions[body].dynamic() ? &world.bodies[body].jointColours : nullptr;
}

void wakeBodies(World& world, Index joint) {
    world.forEachBodyOfJoint(joint, [&](Index body) {
        if (world.motions[body].dynamic()) wake(world, body);
    });
}

/// The bodies that the joint keeps from interacting.
std::vector<Index> ignoredBodies(const World& world, Index joint) {
    std::vector<Index> bodies;
    if (world.links[joint].ignore) world.forEachBodyOfJoint(joint, [&](Index body) { bodies.push_back(body); });
    return bodies;
}

void refilterAmong(World& world, const std::vector<Index>& bodies) {
    for (std::size_t i = 0; i < bodies.size(); ++i)
        for (std::size_t j = 0; j < i; ++j) refilterBetween(world, bodies[i], bodies[j]);
}

void connect(World& world, Index joint, const std::vector<BodyId>& bodies) {
    Link& link = world.links[joint];
    for (std::size_t i = bodies.size(); i-- > 0;) {
        const Index body = bodies[i] ? bodies[i].index : none;
        const Index end = link.firstEnd = world.jointEnds.add({joint, body, link.firstEnd});
        if (i < 2) link.body[i] = body;
        if (body == none) continue;
        BodyRecord& record = world.bodies[body];
        world.jointEnds[end].nextOfBody = std::exchange(record.firstEnd, end);
        if (world.jointEnds[end].nextOfBody != none)
            world.jointEnds[world.jointEnds[end].nextOfBody].previousOfBody = end;
        ++record.endCount;
    }
    refilterAmong(world, ignoredBodies(world, joint));
}

void disconnect(World& world, Index joint) {
    setJointActive(world, joint, false);
    const std::vector<Index> ignored = ignoredBodies(world, joint);
    for (Index& first = world.links[joint].firstEnd; first != none;) {
        const JointEnd end = world.jointEnds[first];
        if (end.body != none) {
            BodyRecord& record = world.bodies[end.body];
            (end.previousOfBody == none ? record.firstEnd : world.jointEnds[end.previousOfBody].nextOfBody) =
                end.nextOfBody;
            if (end.nextOfBody != none) world.jointEnds[end.nextOfBody].previousOfBody = end.previousOfBody;
            --record.endCount;
        }
        world.jointEnds.remove(std::exchange(first, end.nextOfJoint));
    }
    world.links[joint].body[0] = world.links[joint].body[1] = none;
    refilterAmong(world, ignored);
}

bool joinsSameBodies(const World& world, Index joint, const std::vector<BodyId>& bodies) {
    Index end = world.links[joint].firstEnd;
    for (const BodyId body : bodies) {
        if (end == none || world.bodyId(world.jointEnds[end].body) != body) return false;
        end = world.jointEnds[end].nextOfJoint;
    }
    return end == none;
}

/// A limit that jumps by more than a winch or a servo would in a step is taken as a new place to be.
double slideOf(const JointModel& from, const JointModel& to, double seconds) {
    const double most = (to.kind == JointKind::Angle ? 30 : 1200) * seconds;
    const double slide = from.slide + (to.upper != from.upper   ? to.upper - from.upper
                                       : to.lower != from.lower ? to.lower - from.lower
                                                                : 0);
    return std::abs(slide) <= most ? slide : 0;
}

void adopt(World& world, Index joint, CompiledJoint compiled, Constraint constraint, JointSettings settings) {
    JointRecord& record = world.joints[joint];
    Link& link = world.links[joint];
    record.tags = world.listeners.tagSet(std::exchange(settings.cbTypes, {}), anyConstraint);
    if (record.settings.compound != settings.compound) {
        if (record.settings.compound) leave(world.compounds[record.settings.compound.index].joints, joint);
        if (settings.compound) world.compounds[settings.compound.index].joints.push_back(joint);
    }
    // A joint that is only tuned, as a dragged one is in every step, keeps its place and its impulse.
    const JointModel& model = compiled.model;
    const bool rewired = model.kind != link.model.kind || model.rowCount != link.model.rowCount ||
                         settings.ignore != link.ignore || settings.stiff != record.settings.stiff ||
                         !joinsSameBodies(world, joint, compiled.bodies);
    if (rewired) disconnect(world, joint);
    if (link.active) compiled.model.slide = slideOf(link.model, model, world.stepSeconds);
    link.plain = settings.stiff && !model.velocityOnly && !settings.breakUnderForce && !settings.breakUnderError;
    link.ignore = settings.ignore;
    link.model = std::move(compiled.model);
    if (rewired) connect(world, joint, compiled.bodies);
    record.constraint = std::move(constraint);
    record.settings = std::move(settings);
    setJointActive(world, joint, record.settings.active);
    if (link.active) wakeBodies(world, joint);
}

} // namespace

Index createJoint(World& world, const Constraint& constraint, const JointSettings& settings) {
    CompiledJoint compiled = prepare(world, constraint, settings, {"a new joint"});
    // `constraint` may be another joint's, which adding a record would move.
    Constraint kept = constraint;
    const Index joint = world.joints.add({.generation = world.nextGeneration()});
    resizeTightly(world.links, world.joints.extent());
    resizeTightly(world.jointStates, world.joints.extent());
    adopt(world, joint, std::move(compiled), std::move(kept), settings);
    return joint;
}

void changeJoint(World& world, Index joint, const Constraint& constraint, const JointSettings& settings) {
    adopt(world, joint, prepare(world, constraint, settings, {"joint", joint}), constraint, settings);
}

void destroyJoint(World& world, Index joint) {
    disconnect(world, joint);
    if (const CompoundId compound = world.joints[joint].settings.compound)
        leave(world.compounds[compound.index].joints, joint);
    world.uncheckedJoints.erase(joint);
    world.links[joint] = {};
    world.jointStates[joint] = {};
    world.joints.remove(joint);
}

void setJointActive(World& world, Index joint, bool active) {
    Link& link = world.links[joint];
    if (link.active == active) return;
    wakeBodies(world, joint);
    link.active = active;
    link.assembly = none;
    link.model.slide = 0;
    link.solvedDirectly = false;
    world.jointStates[joint] = {};
    world.assembliesStale = true;
    const bool coloured = hasKernel(link.model.kind);
    if (active) {
        if (coloured) link.colour = claimColour(coloursOf(world, link.body[0]), coloursOf(world, link.body[1]));
        world.awakeJoints.insert(joint);
        world.uncheckedJoints.insert(joint);
    } else {
        if (coloured) releaseColour(link.colour, coloursOf(world, link.body[0]), coloursOf(world, link.body[1]));
        world.awakeJoints.erase(joint);
    }
}

JointSettings settingsOf(const World& world, Index joint) {
    JointSettings settings = world.joints[joint].settings;
    settings.active = world.links[joint].active;
    settings.cbTypes = world.listeners.cbTypes(world.joints[joint].tags);
    return settings;
}

double jointError(const World& world, Index joint) {
    const JointModel& model = world.links[joint].model;
    std::array<Stance, maxJointBodies> stances;
    std::size_t count = 0;
    world.forEachBodyOfJoint(joint, [&](Index body) { stances[count++] = world.motions[body].stance; });
    if (count < model.bodyCount) return 0;

    std::array<Equation, maxJointRows> equations;
    std::array<Gradient, 6> few;
    std::vector<Gradient> many(model.kind == JointKind::User ? count * model.rowCount : 0);
    model.evaluate(stances.data(), equations.data(), many.empty() ? few.data() : many.data());
    double square = 0;
    for (const Equation& equation : std::span(equations).first(model.rowCount))
        square += equation.violation() * equation.violation();
    return std::sqrt(square);
}

double jointImpulse(const World& world, Index joint) {
    if (world.links[joint].solvedDirectly) return world.joints[joint].directImpulse;
    double square = 0;
    for (const double part : world.jointStates[joint].impulse) square += part * part;
    return std::sqrt(square);
}

Impulse jointImpulseOn(const World& world, Index joint, Index body) {
    const Link& link = world.links[joint];
    const JointState& state = world.jointStates[joint];
    if (!link.solvedDirectly)
        return body == link.body[0] ? Impulse{-vectorOf(state.linearOnB), state.angularOnA}
                                    : Impulse{vectorOf(state.linearOnB), state.angularOnB};
    Impulse sum;
    for (Index end = link.firstEnd; end != none; end = world.jointEnds[end].nextOfJoint) {
        if (world.jointEnds[end].body != body) continue;
        sum.linear += world.jointEnds[end].received.linear;
        sum.angular += world.jointEnds[end].received.angular;
    }
    return sum;
}

void breakJoints(World& world, bool underForce) {
    std::vector<JointId>& broken = world.brokenJoints;
    const std::size_t earlier = broken.size();
    world.awakeJoints.forEach([&](Index joint) {
        if (world.links[joint].plain) return;
        const JointSettings& settings = world.joints[joint].settings;
        try {
            if (underForce
                    ? settings.breakUnderForce && jointImpulse(world, joint) > settings.maxForce * world.stepSeconds
                    : settings.breakUnderError && jointError(world, joint) > settings.maxError)
                broken.push_back(world.jointId(joint));
        } catch (...) {
            if (!world.failure) world.failure = std::current_exception();
        }
    });
    for (const JointId id : std::span(broken).subspan(earlier)) {
        const Index joint = id.index;
        // A handler may want to know what load broke it.
        const JointState last = world.jointStates[joint];
        const bool solvedDirectly = world.links[joint].solvedDirectly;
        setJointActive(world, joint, false);
        world.jointStates[joint] = last;
        world.links[joint].solvedDirectly = solvedDirectly;
        notice(world, CbEvent::Break, keyOf(id), world.joints[joint].tags);
    }
}

} // namespace topple::detail
