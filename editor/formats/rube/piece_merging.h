#pragma once

#include <topple/geometry.h>

namespace topple::rube {

/// Joins clockwise convex pieces that share a stretch of edge, to within the rounding of single precision.
/// Pieces that overlap stay apart, so the regions' areas add up to the pieces'.
std::vector<Region> mergePieces(std::vector<Ring> pieces);

} // namespace topple::rube
