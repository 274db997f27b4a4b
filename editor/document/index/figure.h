#pragma once

#include "pieces.h"

namespace topple {

/// A shape's geometry in its body's frame, in the one form that drawing and picking need.
struct Figure {
    /// Closed rings; for a polyline, its one path; for a round shape, the two ends of its core.
    Region boundary;
    std::vector<Ring> pieces;    ///< The convex pieces of a box or polygon.
    double radius = 0;           ///< Above 0 just for a circle or capsule.
    bool closed = true;          ///< Whether each of `boundary` joins its end to its start.
    std::vector<Vec2> crossings; ///< Where a polygon's drawn outline passes through itself.
    std::vector<Vec2> slivers;   ///< Parts too thin to see or to collide well: hair-thin rings, and needle tips.

    /// An outline that cannot be decomposed keeps its drawn boundary and has no pieces.
    static Figure of(const scene::Shape& shape);

    Aabb bounds(const Transform& pose) const;
    /// Pixels from a local point to the shape; 0 inside it.
    double distanceTo(Vec2 point) const;
    /// Whether any of it lies in a box of the world.
    bool touches(const Aabb& area, const Transform& pose) const;
};

double distanceToSegment(Vec2 point, Vec2 from, Vec2 to);

} // namespace topple
