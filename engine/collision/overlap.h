#pragma once

#include "convex.h"

namespace topple::detail {

struct SharedArea {
    double area = 0;
    Vec2 centroid;
};

/// A ring round the piece, relative to `origin`. Curves become chords that keep the area.
void outlineOf(const Placed& piece, Vec2 origin, std::vector<Vec2>& ring);

/// Cuts a convex ring down to its part inside another. `spare` is scratch.
void clipRing(std::vector<Vec2>& ring, std::span<const Vec2> by, std::vector<Vec2>& spare);

/// The area that two pieces share: exact for polygons and for a circle in a polygon, and otherwise within 0.1%.
/// `rings` is scratch.
SharedArea sharedArea(const Placed& a, const Placed& b, std::span<std::vector<Vec2>, 3> rings);

} // namespace topple::detail
