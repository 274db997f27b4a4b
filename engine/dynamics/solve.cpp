#include "operations.h"

// Hands bodies, contacts and joints to the solver, and takes back its results.
namespace topple::detail {
namespace {

/// A stiff joint in the wide solver is a spring that turns this many radians in a sub-step: 60 Hz on the defaults.
constexpr double jointPhase = pi / 2;
constexpr double jointDamping = 2;

float bounded(double value) {
    return static_cast<float>(std::clamp<double>(value, -unbounded, unbounded));
}

/// Some of the awake bodies, with the contacts and joints that act on them.
class Batch {
public:
    Batch(World& world, const IslandSpans& island) : world_(world), solver_(world.scratch.solver), island_(island) {}

    void solve(int refinement) {
        solver_.begin(world_.stepSeconds, world_.def.substeps, refinement, island_.bodies.size());
        loadBodies();
        loadContacts();
        loadJoints();
        solver_.run(world_.contacts.data(), world_.jointStates.data(), world_.def.velocityIterations,
                    world_.def.positionIterations, world_.workers);
        unloadAssemblies();
        unloadBodies();
    }

private:
    template <class Visit>
    void forEachBody(Visit visit) {
        world_.workers.run(island_.bodies.size(), 512, [&](std::size_t first, std::size_t last, std::size_t) {
            for (std::size_t i = first; i < last; ++i) visit(island_.bodies[i], static_cast<Index>(i + 1));
        });
    }

    Quad phantomOf(Index body) const {
        return quadOf(world_.driveOf(body).kinematicVel, world_.driveOf(body).kinAngVel);
    }

    /// The velocity that constraints feel.
    Quad velocityOf(Index body) const {
        const Motion& motion = world_.motions[body];
        if (!motion.driven) return quadOf(motion.velocity, motion.angularVel);
        const Drive& drive = world_.driveOf(body);
        return quadOf(motion.velocity + drive.kinematicVel, motion.angularVel + drive.kinAngVel);
    }

    void loadBodies() {
        const bool inFluids = !world_.scratch.fluidGains.empty();
        forEachBody([&](Index body, Index slot) {
            const Motion& motion = world_.motions[body];
            Impulse acceleration = accelerationOf(world_, body);
            if (inFluids) {
                const Impulse gain = std::exchange(world_.scratch.fluidGains[body], {});
                acceleration.linear += gain.linear / world_.stepSeconds;
                acceleration.angular += gain.angular / world_.stepSeconds;
            }
            world_.strides[body].slot = slot;
            solver_.setBody(slot, velocityOf(body), quadOf(acceleration.linear, acceleration.angular),
                            {motion.invMass, motion.invInertia});
        });
        for (std::size_t i = 0; i < island_.bodies.size() && world_.drives.count() > 0; ++i)
            if (world_.motions[island_.bodies[i]].driven)
                solver_.addPhantom(static_cast<Index>(i + 1), phantomOf(island_.bodies[i]));
    }

    Index slotOf(Index body) {
        if (world_.motions[body].dynamic()) return world_.strides[body].slot;
        const Index slot = solver_.addImmovable(velocityOf(body));
        if (world_.motions[body].driven) solver_.addPhantom(slot, phantomOf(body));
        return slot;
    }

    Index anchorOf(Index body) {
        return world_.motions[body].type == BodyType::Static && !world_.motions[body].driven ? Solver::ground
                                                                                             : slotOf(body);
    }

    void loadContacts() {
        std::vector<Binding>& bindings = solver_.contacts();
        resizeTightly(bindings, island_.pairs.size());
        Binding* next = bindings.data();
        for (const Index index : island_.pairs) {
            const Pair& pair = world_.pairs[index];
            if (!pair.collides()) continue;
            ContactState& contact = world_.contacts[pair.record];
            // Between parts of one rigid whole, a contact could only fight the welds.
            if (world_.welded(pair.body[0], pair.body[1])) {
                contact.force = contact.impulse = {};
                continue;
            }
            const bool dynamicA = world_.hasDynamicA(pair);
            const int sort = (contact.hasTwoPoints() ? Binding::twoPoints : 0) |
                             (contact.hasExtras() ? Binding::extras : 0) | (dynamicA ? Binding::dynamicA : 0);
            *next++ = {pair.record, dynamicA ? world_.strides[pair.body[0]].slot : anchorOf(pair.body[0]),
                       world_.strides[pair.body[1]].slot, pair.colour, static_cast<std::uint8_t>(sort)};
        }
        bindings.resize(static_cast<std::size_t>(next - bindings.data()));
    }

    void setBehaviour(Index joint) {
        const Link& link = world_.links[joint];
        JointState& state = world_.jointStates[joint];
        const double h = solver_.substep();
        state.softness = stiff_;
        state.yielding = 0;
        state.maxImpulse = state.maxBias = unbounded;
        if (link.plain) return;

        const JointSettings& settings = world_.joints[joint].settings;
        if (link.model.velocityOnly || !settings.stiff) {
            state.yielding = 1;
            state.softness =
                link.model.velocityOnly ? Softness{} : Softness::of(2 * pi * settings.frequency, settings.damping, h);
            state.maxImpulse = bounded(settings.maxForce * h);
            if (!settings.breakUnderError) state.maxBias = bounded(settings.maxError);
        }
        // One sub-step may take the whole step's allowance, as a blow does, but a joint cannot stop what breaks it.
        if (settings.breakUnderForce) state.maxImpulse = bounded(1.01 * settings.maxForce * world_.stepSeconds + 1e-9);
    }

    void setLinkage(Index joint) {
        const Link& link = world_.links[joint];
        const JointModel& model = link.model;
        const Linkage<double> linkage =
            model.linkage(world_.motions[link.body[0]].stance, world_.motions[link.body[1]].stance);
        const auto floats = [](const Vector<double>& v) { return floatsOf({v.x, v.y}); };
        // An angle of many turns would leave a float no digits for its error.
        const double base = model.kind == JointKind::Angle ? linkage.angle : 0;
        JointState& state = world_.jointStates[joint];
        state.armA = floats(linkage.armA);
        state.armB = floats(linkage.armB);
        state.gap = floats(linkage.gap);
        state.axis = floats(linkage.axis);
        state.angle = static_cast<float>(linkage.angle - base);
        state.ratio = static_cast<float>(model.ratio);
        state.lower = bounded(model.lower - base);
        state.upper = bounded(model.upper - base);
        state.rate = static_cast<float>(model.rate);
    }

    std::span<const Index> jointsOfAssembly(Index assembly) const {
        const Index first = world_.assemblyStarts[assembly];
        return std::span(world_.assemblyJoints).subspan(first, world_.assemblyStarts[assembly + 1] - first);
    }

    /// An assembly is met once, at its first joint.
    bool leadsAssembly(Index joint) const {
        const Index assembly = world_.links[joint].assembly;
        return assembly != none && jointsOfAssembly(assembly).front() == joint;
    }

    void loadJoints() {
        stiff_ = Softness::of(jointPhase / solver_.substep(), jointDamping, solver_.substep());
        world_.workers.run(island_.joints.size(), 256, [&](std::size_t first, std::size_t last, std::size_t) {
            for (const Index joint : island_.joints.subspan(first, last - first)) {
                setBehaviour(joint);
                world_.links[joint].solvedDirectly = world_.links[joint].assembly != none;
                if (world_.links[joint].solvedDirectly) continue;
                world_.links[joint].model.slide = 0;
                setLinkage(joint);
            }
        });
        for (const Index joint : island_.joints) {
            const Link& link = world_.links[joint];
            if (link.assembly == none)
                append(solver_.joints(), {joint, slotOf(link.body[0]), slotOf(link.body[1]), link.colour,
                                          static_cast<std::uint8_t>(link.model.kind)});
            else if (leadsAssembly(joint))
                loadAssembly(jointsOfAssembly(link.assembly));
        }
    }

    void loadAssembly(std::span<const Index> joints) {
        Assembly& assembly = solver_.direct().add();
        const std::uint32_t mark = newMark(world_);
        std::vector<Index>& memberOfSlot = world_.scratch.found;
        if (memberOfSlot.size() <= island_.bodies.size()) memberOfSlot.resize(island_.bodies.size() + 1);
        const auto memberOf = [&](Index body) {
            const Motion& motion = world_.motions[body];
            if (!motion.dynamic()) return assembly.addBody(slotOf(body), motion.stance, 0, 0);
            const Index slot = world_.strides[body].slot;
            if (std::exchange(world_.scratch.marks[body], mark) != mark)
                memberOfSlot[slot] = assembly.addBody(slot, motion.stance, motion.invMass, motion.invInertia);
            return memberOfSlot[slot];
        };
        for (const Index joint : joints) {
            std::array<Index, maxJointBodies> members{};
            std::size_t count = 0;
            world_.forEachBodyOfJoint(joint, [&](Index body) { members[count++] = memberOf(body); });
            assembly.addJoint(world_.links[joint].model, world_.jointStates[joint], std::span(members).first(count));
        }
    }

    void unloadAssemblies() {
        const std::span assemblies = solver_.direct().assemblies();
        auto assembly = assemblies.begin();
        for (auto leader = island_.joints.begin(); assembly != assemblies.end(); ++leader) {
            if (!leadsAssembly(*leader)) continue;
            Index place = 0;
            for (const Index joint : jointsOfAssembly(world_.links[*leader].assembly)) {
                world_.joints[joint].directImpulse = assembly->impulse(place);
                world_.links[joint].model.slide = 0;
                Index side = 0;
                for (Index end = world_.links[joint].firstEnd; end != none; end = world_.jointEnds[end].nextOfJoint)
                    world_.jointEnds[end].received = assembly->impulseOn(place, side++);
                ++place;
            }
            if (!world_.failure) world_.failure = assembly->failure();
            ++assembly;
        }
    }

    void unloadBodies() {
        forEachBody([&](Index body, Index slot) {
            Motion& motion = world_.motions[body];
            const Quad before = velocityOf(body);
            const Quad& after = solver_.velocity(slot);
            // Taken as a change, so that a velocity that nothing touched keeps all its digits.
            motion.velocity += vectorOf(after) - vectorOf(before);
            motion.angularVel += static_cast<double>(after.z) - before.z;
            world_.strides[body].moved = solver_.delta(slot);
            if (motion.driven) world_.drives[world_.bodies[body].drive].once = {};
        });
    }

    World& world_;
    Solver& solver_;
    const IslandSpans& island_;
    Softness stiff_;
};

} // namespace

Impulse accelerationOf(const World& world, Index body) {
    const Motion& motion = world.motions[body];
    const Drive& drive = world.driveOf(body);
    // Drag may stop a body within a step, but not reverse it.
    const double mostDrag = 1 / world.stepSeconds;
    Impulse acceleration;
    if (motion.invMass > 0)
        acceleration.linear = world.def.gravity * motion.gravityScale +
                              (drive.force + drive.once.linear) * motion.invMass -
                              motion.velocity * std::min(world.def.linearDrag, mostDrag);
    if (motion.invInertia > 0)
        acceleration.angular = (drive.torque + drive.once.angular) * motion.invInertia -
                               motion.angularVel * std::min(world.def.angularDrag, mostDrag);
    return acceleration;
}

void solveConstraints(World& world) {
    planAssemblies(world);
    sortIntoLevels(world);
    int refinement = 1;
    for (Islands& level : world.scratch.levels) {
        for (const IslandSpans& batch : splitIntoBatches(world, level)) Batch(world, batch).solve(refinement);
        refinement *= 2;
    }
}

} // namespace topple::detail
