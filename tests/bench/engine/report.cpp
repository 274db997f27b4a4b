#include "report.h"

#include "measure.h"

#include <fmt/core.h>

#include <cstdio>

namespace topple::bench {
namespace {

/// The engines take turns, so that a busy spell on the machine falls on all of them.
std::vector<Result> bestOfRounds(const Comparison& comparison, const BenchScene& bench, const Scene& scene) {
    std::vector<Result> best(comparison.engines.size());
    for (int round = 0; round < comparison.rounds; ++round) {
        for (std::size_t i = 0; i < best.size(); ++i) {
            const Result result = measure(comparison.engines[i], bench, scene, comparison.threads);
            if (result.stepMs < best[i].stepMs) best[i] = result;
        }
    }
    return best;
}

std::string errorText(ErrorMeasure measure, double error) {
    if (measure == ErrorMeasure::Escaped) return fmt::format("{:.0f} escaped", error);
    if (error > 1e6) return measure == ErrorMeasure::Gap ? "comes apart" : "falls";
    return fmt::format("{} {:.2f} px", measure == ErrorMeasure::Gap ? "gap" : "drift", error);
}

void printRow(const Engine& engine, const BenchScene& bench, const Result& result, double ratio) {
    fmt::print("  {:<9}{:>8.3f} ms  ratio {:<6.2f} {:<18}", engine.name, result.stepMs, ratio,
               errorText(bench.measure, result.error));
    if (result.bytes) fmt::print("{:>7.2f} MB", static_cast<double>(*result.bytes) / 1e6);
    if (result.swingShortfall && std::isfinite(result.error)) {
        fmt::print("  swings back to {:.1f} px below its start", *result.swingShortfall);
    }
    fmt::print("\n");
    if (const auto& phases = result.phases) {
        fmt::print("{:13}broad {:.3f}, narrow {:.3f}, solve {:.3f}, move {:.3f}, sleep {:.3f}, callbacks {:.3f}; "
                   "{} allocations once warm\n",
                   "", phases->broadPhase, phases->narrowPhase, phases->solve, phases->move, phases->sleep,
                   phases->callbacks, result.warmAllocations);
    }
}

std::string jsonString(std::string_view text) {
    std::string quoted = "\"";
    for (const char letter : text) {
        const auto code = static_cast<unsigned char>(letter);
        quoted += code < ' ' || letter == '"' || letter == '\\' ? fmt::format("\\u{:04x}", code) : std::string{letter};
    }
    return quoted + '"';
}

/// JSON has no NaN, so a body that has blown up is put very far away.
double jsonNumber(double value) {
    return std::isfinite(value) ? value : 1e30;
}

} // namespace

void printComparison(const Comparison& comparison) {
    const std::vector<Engine>& engines = comparison.engines;
    fmt::print("Time a step, best of {}, threads {}. A ratio is {}'s time over that engine's.\n", comparison.rounds,
               comparison.threads, engines.front().name);
    std::vector<double> ratioProducts(engines.size(), 1);
    int speedScenes = 0;
    for (const BenchScene& bench : comparison.scenes) {
        const Scene scene = bench.make(comparison.size);
        fmt::print("\n{}: {} bodies, {} joints\n", bench.name, scene.bodies.size(), scene.joints.size());
        const std::vector<Result> results = bestOfRounds(comparison, bench, scene);
        for (std::size_t i = 0; i < engines.size(); ++i) {
            const double ratio = results.front().stepMs / results[i].stepMs;
            printRow(engines[i], bench, results[i], ratio);
            if (bench.purpose == Purpose::Speed) ratioProducts[i] *= ratio;
        }
        if (bench.purpose == Purpose::Speed) ++speedScenes;
        std::fflush(stdout);
    }
    if (speedScenes == 0 || engines.size() == 1) return;
    fmt::print("\nGeometric mean of the ratios on the speed scenes\n");
    for (std::size_t i = 1; i < engines.size(); ++i) {
        fmt::print("  {:<9}{:>8.2f}\n", engines[i].name, std::pow(ratioProducts[i], 1.0 / speedScenes));
    }
}

void printRun(const Engine& engine, const Scene& scene, int steps, int threads) {
    const std::unique_ptr<Simulation> simulation = engine.start(scene, threads);
    double totalMs = 0;
    for (int step = 0; step < steps; ++step) totalMs += timedStep(*simulation, scene);
    const std::optional<std::size_t> bytes = simulation->bytes();
    fmt::print(R"({{"steps": {}, "stepMs": {{"total": {}}}, "bytes": {}, "bodies": {{)", steps, totalMs,
               bytes ? std::to_string(*bytes) : "null");
    for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
        const Pose pose = simulation->pose(i);
        fmt::print(R"({}  {}: {{"position": [{}, {}], "rotation": {}}})", i > 0 ? ",\n" : "\n",
                   jsonString(scene.bodies[i].id), jsonNumber(pose.position.x), jsonNumber(pose.position.y),
                   jsonNumber(pose.rotation));
    }
    fmt::print("\n}}}}\n");
}

} // namespace topple::bench
