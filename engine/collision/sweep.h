#pragma once

#include "convex.h"

#include <optional>

namespace topple::detail {

/// A piece that moves and turns steadily as time runs from 0 to 1.
struct Path {
    Placed start;
    Vec2 center; ///< The world point that it turns about, at the start.
    Vec2 travel;
    double turn = 0;

    Placed at(double time) const;
};

/// The first time at which the gap is within `tolerance` of `target`, or under it. It is never late: if
/// `iterations` do not settle the matter, it is the time up to which the pieces are known to be clear.
std::optional<double> firstTouch(const Path& a, const Path& b, double target, double tolerance, int iterations);

/// The stretch of a line that lies in a piece.
struct Crossing {
    double enter = 0; ///< Pixels along the line; negative behind its origin.
    double leave = 0;
    Vec2 enterNormal; ///< Outward, in the world.
    Vec2 leaveNormal;
};

/// `direction` is a unit vector.
std::optional<Crossing> crossLine(const Placed& piece, Vec2 origin, Vec2 direction);

} // namespace topple::detail
