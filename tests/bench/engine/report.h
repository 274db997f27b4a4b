#pragma once

#include "bench_scenes.h"
#include "engines.h"

namespace topple::bench {

struct Comparison {
    std::vector<Engine> engines; ///< Ratios are the first one's time over each other's.
    std::vector<BenchScene> scenes;
    int threads = 1;
    int rounds = 3;
    double size = 1;
};

/// Runs every scene on every engine, and prints a table as it goes.
void printComparison(const Comparison& comparison);

/// Steps a scene, and prints the keys of `topple run --json` that every engine can fill.
void printRun(const Engine& engine, const Scene& scene, int steps, int threads);

} // namespace topple::bench
