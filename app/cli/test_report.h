#pragma once

#include "play_test.h"

// What `topple test` found, in each of its forms.
namespace topple::cli {

struct TestResult {
    std::string file;
    Scene scene;
    std::string id;
    TestRun run;
    double seconds = 0;           ///< That the run took, without those with jitter.
    std::optional<Jitter> jitter; ///< Unset if it was not run so.
    std::vector<Slip> slips;
};

std::size_t countFailed(std::span<const TestResult> results);

/// A line for the test, and one for each failure.
std::string asText(const TestResult& result);
std::string asJson(std::span<const TestResult> results);
/// A suite for each file, whose results must be next to each other.
std::string asJUnit(std::span<const TestResult> results);

} // namespace topple::cli
