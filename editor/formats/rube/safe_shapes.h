#pragma once

#include <topple/geometry.h>

// Box2D asserts on shapes that are too fine for it. Lengths here are in metres, and rings have a positive area.
namespace topple::rube {

/// Box2D 2.3, which most loaders use, merges a polygon's vertices that are nearer than 5 cm.
inline constexpr double weldDistance = 0.0505;

/// A convex piece as every Box2D from 2.3 to 2.4 takes it.
struct SafePiece {
    Ring points;       ///< One is a circle's centre, two are an edge, and more are a polygon.
    double radius = 0; ///< Of a circle.
    bool repaired = false;
};

SafePiece safePiece(const Ring& convex);

/// Without the points that are too near the one before. A closed chain ends on its first point.
/// Empty if nothing is left.
Ring safeChain(const Ring& points, bool closed);

} // namespace topple::rube
