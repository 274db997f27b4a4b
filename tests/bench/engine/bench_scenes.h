#pragma once

#include <topple/scene.h>

#include <string_view>
#include <vector>

namespace topple::bench {

enum class Purpose {
    Speed,   ///< Timed for 300 steps, with the error taken at the end.
    Quality, ///< Watched for 600 steps, with the worst error of any step.
};

enum class ErrorMeasure {
    Drift,   ///< px: the furthest that a body is from where it began.
    Gap,     ///< px: the widest that a pivot has come apart.
    Escaped, ///< How many bodies have fallen out of their container.
};

struct BenchScene {
    std::string_view name;
    Purpose purpose;
    ErrorMeasure measure;
    /// `size` multiplies the number of bodies or, where a scene is about a heavy load, the load.
    Scene (*make)(double size);
    /// Whether the last body is a pendulum's bob, whose pivot is at the origin.
    bool swings = false;
};

std::vector<BenchScene> benchScenes();

} // namespace topple::bench
