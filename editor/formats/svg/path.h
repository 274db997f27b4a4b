#pragma once

#include "budget.h"

#include <topple/geometry.h>

#include <string_view>

namespace topple::svg {

/// A subpath with its curves flattened.
struct Line {
    Ring points;
    bool closed = false;
};

/// Subpaths made of cubic curves, which keep their form under any transform.
class Path {
public:
    /// Reads a `d` attribute. Throws Error with the cause.
    static Path parse(std::string_view data);

    void moveTo(Vec2 to);
    void lineTo(Vec2 to) { curveTo(pen_, to, to); }
    void curveTo(Vec2 leaving, Vec2 arriving, Vec2 to);
    /// Along an ellipse whose first axis is at `tilt` radians. Radii that are too small to reach are scaled up.
    void arcTo(Vec2 radii, double tilt, bool large, bool clockwise, Vec2 to);
    void close();

    /// Each line is within `tolerance` of its mapped subpath, or within 1/400 of that one's size if this is less.
    /// Throws Error for a point beyond `maxCoordinate`.
    std::vector<Line> flattened(const Transform& map, double tolerance, Budget& budget) const;

private:
    /// The start, and then three control points for each curve.
    std::vector<Line> subpaths_;
    std::size_t curves_ = 0;
    Vec2 pen_;
};

} // namespace topple::svg
