#include "operations.h"

// Islands are not stored. They matter only at the moment of falling asleep or waking, and are found then.
namespace topple::detail {
namespace {

/// An island sleeps once all its bodies have been still for more steps than this.
constexpr int stepsBeforeSleep = 60;
/// Islands that cannot sleep are searched again only this often, in steps.
constexpr int stepsBetweenTries = 8;

void setAwake(World& world, Index body, bool awake) {
    world.awakeBodies.set(body, awake);
    world.forEachPair(body, [&](Index pair, Index otherSide) {
        setPairAwake(world, pair, awake || world.awakeBodies.contains(world.pairs[pair].body[otherSide]));
        // The last small move of a body that falls asleep is never applied to its pairs.
        if (!awake) world.pairs[pair].watch = Pair::Watch::Stale;
    });
    if (!world.motions[body].dynamic()) return;

    const CbEvent event = awake ? CbEvent::Wake : CbEvent::Sleep;
    notice(world, event, keyOf(world.bodyId(body)), world.bodies[body].tags);
    world.forEachPiece(body,
                       [&](Index piece) { world.broadPhase.setLayer(piece, awake ? Layer::Awake : Layer::Asleep); });
    world.forEachJoint(body, [&](Index joint) {
        if (!world.links[joint].active || world.awakeJoints.contains(joint) == awake) return;
        world.awakeJoints.set(joint, awake);
        notice(world, event, keyOf(world.jointId(joint)), world.joints[joint].tags);
    });
}

void putToSleep(World& world, Index body) {
    world.motions[body].velocity = {};
    world.motions[body].angularVel = 0;
    world.strides[body].moved = world.strides[body].rate = {};
    setAwake(world, body, false);
}

/// A box that has just moved has pairs to lose, which only an awake body looks for.
bool isReady(const World& world, Index body) {
    return world.motions[body].stillSteps > stepsBeforeSleep && !world.motions[body].boxMoved;
}

/// Lists the body's island, and gives up at the first sign that it cannot sleep.
/// `firstMark` and later marks are of searches in this step, and those that succeeded left nothing awake.
bool findSleepyIsland(World& world, Index start, std::uint32_t firstMark) {
    const std::uint32_t mark = newMark(world);
    std::vector<std::uint32_t>& marks = world.scratch.marks;
    std::vector<Index>& island = world.scratch.island;
    island.assign(1, start);
    marks[start] = mark;
    bool sleepy = true;
    for (std::size_t next = 0; sleepy && next < island.size(); ++next)
        forEachNeighbour(world, island[next], [&](Index other) {
            if (marks[other] == mark || !world.awakeBodies.contains(other)) return;
            sleepy = sleepy && world.motions[other].dynamic() && marks[other] < firstMark && isReady(world, other);
            if (!sleepy) return;
            marks[other] = mark;
            island.push_back(other);
        });
    return sleepy;
}

} // namespace

std::uint32_t newMark(World& world) {
    Scratch& scratch = world.scratch;
    if (scratch.marks.size() < world.bodies.extent()) resizeTightly(scratch.marks, world.bodies.extent());
    return ++scratch.lastMark;
}

void wake(World& world, Index body) {
    std::vector<Index>& stack = world.scratch.stack;
    const auto rouse = [&](Index other) {
        if (!world.asleep(other)) return;
        world.motions[other].stillSteps = 0;
        setAwake(world, other, true);
        stack.push_back(other);
    };
    world.motions[body].stillSteps = 0;
    if (world.motions[body].dynamic()) {
        rouse(body);
    } else if (!world.awakeBodies.contains(body)) {
        if (world.motions[body].type == BodyType::Kinematic) setAwake(world, body, true);
        stack.push_back(body);
    }
    while (!stack.empty()) {
        const Index next = stack.back();
        stack.pop_back();
        forEachNeighbour(world, next, rouse);
    }
}

void sleepStillIslands(World& world) {
    Scratch& scratch = world.scratch;
    // Marks must not wrap round within a step.
    if (scratch.lastMark > 0x7fffffffU) {
        std::ranges::fill(scratch.marks, 0);
        scratch.lastMark = 0;
    }
    const std::uint32_t firstMark = newMark(world);
    for (Slice& slice : scratch.slices) {
        for (const Index body : slice.stillBodies) {
            const Motion& motion = world.motions[body];
            if (!motion.dynamic()) {
                if (!world.motions[body].boxMoved) putToSleep(world, body);
                continue;
            }
            const bool due = motion.stillSteps == stepsBeforeSleep + 1 || world.stepCount % stepsBetweenTries == 0;
            if (due && isReady(world, body) && scratch.marks[body] < firstMark &&
                findSleepyIsland(world, body, firstMark))
                for (const Index member : scratch.island) putToSleep(world, member);
        }
        slice.stillBodies.clear();
    }
    for (const Index pair : world.idlePairs) {
        const Index* bodies = world.pairs[pair].body;
        if (world.pairs[pair].exists())
            setPairAwake(world, pair, world.awakeBodies.contains(bodies[0]) || world.awakeBodies.contains(bodies[1]));
    }
    world.idlePairs.clear();
}

} // namespace topple::detail
