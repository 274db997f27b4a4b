#pragma once

#include "command.h"

#include <topple/geometry.h>

#include <functional>

// What `decompose` and `trace` have in common.
namespace topple::cli {

/// Declares `--simplify`.
void declareTolerance(Parameters& parameters, double& tolerance);

/// Simplifies the outline if `tolerance` is above 0, cuts it up, and prints the pieces and the time that all this took.
void reportPieces(const std::function<Region()>& outline, double tolerance, Decomposition kind, bool json);

} // namespace topple::cli
