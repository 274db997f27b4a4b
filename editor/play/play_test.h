#pragma once

#include "scripts.h"

#include <stop_token>

// Running a level's play-tests, on whichever thread calls. docs/play-tests.md says how they are judged.
namespace topple {

/// What came of one check.
struct Finding {
    Key check{}; ///< None if it concerns the run itself, as a script's error does.
    bool held = false;
    std::uint64_t step = 0; ///< At which that was settled.
    std::string text;       ///< What happened and when, worded to follow a colon.

    friend bool operator==(const Finding&, const Finding&) = default;
};

struct TestRun {
    /// One for each check, in their order; or, if the test could not be run to its end, only the reasons why.
    std::vector<Finding> findings;
    std::uint64_t steps = 0; ///< Taken.

    /// The earliest, or null if the test passed.
    const Finding* failure() const;
};

/// The checks that judge a test: its own, and those of every test.
std::vector<scene::Check> checksOf(const Scene& scene, Key test);

/// It throws nothing for a fault of the level's: that fails the test. So does a request to stop.
TestRun runTest(const Scene& scene, const scene::Test& test, const ScriptLoader& scripts,
                const std::stop_token& stop = {});

struct Jitter {
    double pixels = 0;
    int runs = 20; ///< Their seeds count from 1.
};

/// A run that failed once the level had been shifted.
struct Slip {
    std::uint32_t seed = 0;
    Finding failure;
};

/// Runs the test on `jittered` levels. After each run it calls `ran`, unless that is empty.
std::vector<Slip> runJittered(const Scene& scene, const scene::Test& test, Jitter jitter, const ScriptLoader& scripts,
                              const std::stop_token& stop = {}, const std::function<void()>& ran = {});

} // namespace topple
