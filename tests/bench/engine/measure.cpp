#include "measure.h"

#include "allocations.h"
#include "peer_scene.h"

#include <algorithm>
#include <chrono>

namespace topple::bench {
namespace {

/// px: well below every scene, so that only a long free fall gets there.
constexpr double abyss = 3000;

double distanceOrInfinity(Vec2 a, Vec2 b) {
    const double distance = length(a - b);
    return std::isnan(distance) ? infinity : distance;
}

double drift(const Simulation& simulation, const Scene& scene) {
    double furthest = 0;
    for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
        furthest = std::max(furthest, distanceOrInfinity(simulation.pose(i).position, scene.bodies[i].position));
    }
    return furthest;
}

double gap(const Simulation& simulation, const Scene& scene) {
    const auto inWorld = [&](scene::Key body, Vec2 anchor) {
        const Pose pose = simulation.pose(bodyIndex(scene, body));
        return pose.position + anchor * std::cos(pose.rotation) + perp(anchor) * std::sin(pose.rotation);
    };
    double widest = 0;
    for (const scene::Joint& joint : scene.joints) {
        if (joint.type != scene::JointType::Pivot) continue;
        const Vec2 first = inWorld(joint.body1, joint.anchor1), second = inWorld(joint.body2, joint.anchor2);
        widest = std::max(widest, distanceOrInfinity(first, second));
    }
    return widest;
}

double escaped(const Simulation& simulation, const Scene& scene) {
    double count = 0;
    for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
        const double depth = simulation.pose(i).position.y;
        if (std::isnan(depth) || depth > abyss) ++count;
    }
    return count;
}

double errorNow(const Simulation& simulation, const BenchScene& bench, const Scene& scene) {
    if (bench.measure == ErrorMeasure::Escaped) return escaped(simulation, scene);
    if (bench.purpose == Purpose::Quality && escaped(simulation, scene) > 0) return infinity;
    return bench.measure == ErrorMeasure::Drift ? drift(simulation, scene) : gap(simulation, scene);
}

void addShare(StepProfile& mean, const StepProfile& step, int steps) {
    for (const auto phase : {&StepProfile::broadPhase, &StepProfile::narrowPhase, &StepProfile::solve,
                             &StepProfile::move, &StepProfile::sleep, &StepProfile::callbacks}) {
        mean.*phase += step.*phase / steps;
    }
}

} // namespace

double timedStep(Simulation& simulation, const Scene& scene) {
    const auto start = std::chrono::steady_clock::now();
    simulation.step(1 / scene.space.stepRate);
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

Result measure(const Engine& engine, const BenchScene& bench, const Scene& scene, int threads) {
    const std::unique_ptr<Simulation> simulation = engine.start(scene, threads);
    const int steps = bench.purpose == Purpose::Speed ? 300 : 600;
    const std::size_t bob = scene.bodies.size() - 1;
    Result result{.stepMs = 0};
    if (simulation->profile()) result.phases.emplace();
    if (bench.swings) result.swingShortfall = infinity;
    for (int step = 1; step <= steps; ++step) {
        const std::uint64_t allocationsBefore = allocationCount();
        result.stepMs += timedStep(*simulation, scene) / steps;
        if (step > steps / 2) result.warmAllocations += allocationCount() - allocationsBefore;
        if (result.phases) addShare(*result.phases, *simulation->profile(), steps);
        if (bench.purpose == Purpose::Quality || step == steps) {
            result.error = std::max(result.error, errorNow(*simulation, bench, scene));
        }
        if (const Vec2 at = simulation->pose(bob).position; bench.swings && at.x < 0) {
            result.swingShortfall = std::min(*result.swingShortfall, at.y - scene.bodies[bob].position.y);
        }
    }
    result.bytes = simulation->bytes();
    return result;
}

} // namespace topple::bench
