#pragma once

#include "bench_scenes.h"
#include "engines.h"

namespace topple::bench {

/// What one engine made of one scene in one round.
struct Result {
    double stepMs = infinity; ///< The mean of all steps.
    double error = 0;         ///< By the scene's measure; infinite if it blew up or a quality scene lost a body.
    /// px: how far below its starting height a pendulum's bob stays on the far side.
    std::optional<double> swingShortfall;
    std::optional<std::size_t> bytes;  ///< At the end.
    std::optional<StepProfile> phases; ///< The mean of all steps.
    std::uint64_t warmAllocations = 0; ///< Calls of operator new in the second half of the steps.
};

/// Takes one step, and returns its milliseconds.
double timedStep(Simulation& simulation, const Scene& scene);

/// Runs `scene`, which `bench` made, from its start.
Result measure(const Engine& engine, const BenchScene& bench, const Scene& scene, int threads);

} // namespace topple::bench
