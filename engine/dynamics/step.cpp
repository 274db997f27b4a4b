#include "access.h"
#include "operations.h"

#include <chrono>

namespace topple::detail {
namespace {

class Stopwatch {
public:
    /// Milliseconds since the last lap.
    double lap() {
        const Clock::time_point before = std::exchange(last_, Clock::now());
        return std::chrono::duration<double, std::milli>(last_ - before).count();
    }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point last_ = Clock::now();
};

/// Holds the Space locked against changes, and unlocks it even if memory runs out.
class StepLock {
public:
    explicit StepLock(World& world) : world_(world) { world.phase = World::Phase::Stepping; }
    StepLock(const StepLock&) = delete;
    StepLock& operator=(const StepLock&) = delete;
    ~StepLock() {
        world_.workers.rest();
        world_.phase = World::Phase::Idle;
    }

private:
    World& world_;
};

/// These faults are allowed between steps, while a body or a joint is still being put together.
void checkChanges(World& world) {
    world.uncheckedBodies.forEach([&](Index body) {
        const BodyRecord& record = world.bodies[body];
        if (!world.motions[body].dynamic()) return;
        if (record.allowMovement && record.mass == 0)
            refuse({"body", body}, "it is dynamic but has no mass; give it a mass, or a shape with area and density");
        if (record.allowRotation && record.inertia == 0)
            refuse({"body", body}, "it is dynamic but has no inertia; give it an inertia, or a shape with area and "
                                   "density, or turn allowRotation off");
    });
    world.uncheckedJoints.forEach([&](Index joint) {
        bool moves = false;
        world.forEachBodyOfJoint(joint, [&](Index body) { moves = moves || world.motions[body].dynamic(); });
        if (world.links[joint].active && !moves)
            refuse({"joint", joint}, "none of its bodies is dynamic; make one dynamic, or make the joint inactive");
    });
    world.uncheckedBodies.clear();
    world.uncheckedJoints.clear();
}

} // namespace

void step(World& world, Space& space, double seconds) {
    requireIdle(world, {"the space"});
    requireBetween({"the space"}, "the length of a step", seconds, 0, 10);
    deliverCallbacks(world, space);
    checkChanges(world);
    // The solver divides by the step in floats.
    if (seconds < 1e-9) return;

    Stopwatch watch;
    StepProfile profile;
    {
        const StepLock lock(world);
        ++world.stepCount;
        ++world.era;
        world.stepSeconds = seconds;

        findNewPairs(world);
        profile.broadPhase = watch.lap();

        updateContacts(world);
        measureOverlaps(world);
        askPreListeners(world, space);
        wakeTouched(world);
        applyFluids(world);
        profile.narrowPhase = watch.lap();

        breakJoints(world, false);
        solveConstraints(world);
        breakJoints(world, true);
        profile.solve = watch.lap();

        moveBodies(world);
        world.elapsed += seconds;
        profile.move = watch.lap();

        sleepStillIslands(world);
        profile.sleep = watch.lap();

        gatherCallbacks(world);
    }
    world.profile = profile;
    deliverCallbacks(world, space);
    world.profile.callbacks = watch.lap();
}

} // namespace topple::detail
