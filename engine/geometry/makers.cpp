#include "predicates.h"
#include "rings.h"

#include <topple/error.h>
#include <topple/geometry.h>

#include <fmt/core.h>

#include <algorithm>

namespace topple {

Ring rect(double x, double y, double width, double height) {
    requirePositive(width, "A rectangle's width");
    requirePositive(height, "A rectangle's height");
    if (!std::isfinite(x + y)) throw Error(fmt::format("A rectangle's corner is ({}, {}): it must be finite", x, y));
    return {{x, y}, {x + width, y}, {x + width, y + height}, {x, y + height}};
}

Ring box(double width, double height) {
    return rect(-width / 2, -height / 2, width, height);
}

Ring regular(double xRadius, double yRadius, int sides, double angle) {
    constexpr int mostSides = 1'000'000;
    requirePositive(xRadius, "A regular polygon's x radius");
    requirePositive(yRadius, "A regular polygon's y radius");
    if (sides < 3 || sides > mostSides)
        throw Error(fmt::format("A regular polygon has {} sides: it must have from 3 to {}", sides, mostSides));
    if (!std::isfinite(angle)) throw Error(fmt::format("A regular polygon's angle is {}: it must be finite", angle));
    Ring ring;
    ring.reserve(static_cast<std::size_t>(sides));
    for (int i = 0; i < sides; ++i) {
        // Whole quarter turns are exact, so a square has its corners on the axes.
        Vec2 spoke = direction(angle + (pi / 2) * (4 * i % sides) / sides);
        for (int quarter = 0; quarter < 4 * i / sides; ++quarter) spoke = perp(spoke);
        ring.push_back({xRadius * spoke.x + 0.0, yRadius * spoke.y + 0.0}); // Adding 0 turns -0 into 0.
    }
    return ring;
}

Ring convexHull(std::span<const Vec2> points) {
    requireInRange(points);
    if (points.size() < 3) return {};
    Ring sorted(points.begin(), points.end());
    for (Vec2& p : sorted) p += Vec2{}; // Turns -0 into 0, so that equal points have equal bits.
    std::ranges::sort(sorted, above);
    // Andrew's monotone chain: down the right side, then up the left.
    Ring hull;
    for (int side = 0; side < 2; ++side) {
        const std::size_t fixed = hull.size();
        for (const Vec2 p : sorted) {
            while (hull.size() >= fixed + 2 && turn(hull[hull.size() - 2], hull.back(), p) <= 0) hull.pop_back();
            hull.push_back(p);
        }
        hull.pop_back();
        std::ranges::reverse(sorted);
    }
    return hull.size() >= 3 ? hull : Ring{};
}

} // namespace topple
