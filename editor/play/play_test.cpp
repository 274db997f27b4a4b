#include "play_test.h"

#include "jitter.h"
#include "judge.h"
#include "problems.h"
#include "recording.h"
#include "simulation.h"

namespace topple {
namespace {

/// What is wrong with the test or its checks as they are written.
std::vector<Finding> faultsOf(const Scene& scene, Key test, const std::vector<scene::Check>& checks) {
    std::vector<Finding> faults;
    for (const scene::Problem& problem : scene::findBrokenTests(scene)) {
        if (problem.key == test) faults.push_back({.text = problem.cause});
        if (std::ranges::count(checks, problem.key, &scene::Check::key) > 0)
            faults.push_back({.check = problem.key, .text = problem.cause});
    }
    return faults;
}

} // namespace

const Finding* TestRun::failure() const {
    const Finding* earliest = nullptr;
    for (const Finding& finding : findings)
        if (!finding.held && (!earliest || finding.step < earliest->step)) earliest = &finding;
    return earliest;
}

std::vector<scene::Check> checksOf(const Scene& scene, Key test) {
    std::vector<scene::Check> checks;
    for (const scene::Check& check : scene.checks)
        if (check.test == test || check.test == Key::None) checks.push_back(check);
    return checks;
}

TestRun runTest(const Scene& scene, const scene::Test& test, const ScriptLoader& scripts, const std::stop_token& stop) {
    const std::vector<scene::Check> checks = checksOf(scene, test.key);
    TestRun run{.findings = faultsOf(scene, test.key, checks)};
    if (!run.findings.empty()) return run;

    const std::uint64_t length = stepsIn(scene, test.seconds);
    try {
        const std::vector<Stamped> inputs = inputsOf(test);
        auto next = inputs.begin();
        Judge judge(scene, checks, length);
        Simulation simulation(scene, scripts);
        judge.observe(simulation.game());
        while (run.steps < length) {
            if (stop.stop_requested()) throw Error("it was cancelled");
            for (; next != inputs.end() && next->step == run.steps; ++next) simulation.apply(next->input);
            ++run.steps;
            simulation.step();
            judge.observe(simulation.game());
        }
        run.findings = judge.findings(simulation.game());
    } catch (const Error& error) {
        const std::string what =
            run.steps == 0 ? "the level cannot be played" : "the run stopped at " + moment(scene, run.steps);
        run.findings = {{.step = run.steps, .text = what + ": " + error.what()}};
    }
    return run;
}

std::vector<Slip> runJittered(const Scene& scene, const scene::Test& test, Jitter jitter, const ScriptLoader& scripts,
                              const std::stop_token& stop, const std::function<void()>& ran) {
    std::vector<Slip> slips;
    for (std::uint32_t seed = 1; std::cmp_less_equal(seed, jitter.runs) && !stop.stop_requested(); ++seed) {
        const TestRun run = runTest(jittered(scene, jitter.pixels, seed), test, scripts, stop);
        if (const Finding* failure = run.failure()) slips.push_back({seed, *failure});
        if (ran) ran();
    }
    return slips;
}

} // namespace topple
