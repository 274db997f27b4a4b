#include "safe_shapes.h"

#include <algorithm>

namespace topple::rube {
namespace {

/// Box2D's 5 mm, and a margin.
constexpr double linearSlop = 0.0055;
constexpr double floatEpsilon = std::numeric_limits<float>::epsilon();

/// The hull after rounding, less the corners so flat that Box2D's own hull could go either way round them.
Ring asLoaded(Ring ring) {
    for (Vec2& point : ring) point = {static_cast<float>(point.x), static_cast<float>(point.y)};
    ring = convexHull(ring);
    for (std::size_t i = ring.size(); i-- > 0 && ring.size() >= 3;) {
        const Vec2 before = ring[(i + ring.size() - 1) % ring.size()], after = ring[(i + 1) % ring.size()];
        const double bulge = cross(ring[i] - before, unit(after - before));
        if (bulge < 4 * floatEpsilon * length(after - before))
            ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(i));
    }
    return ring;
}

/// As Box2D 2.3 sums it: about the body's origin, from the rightmost vertex, in single precision.
float looseArea(Ring ring) {
    std::ranges::rotate(ring, std::ranges::max_element(ring, {}, [](Vec2 p) { return std::pair(p.x, -p.y); }));
    float sum = 0;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2 a = ring[i], b = ring[(i + 1) % ring.size()];
        sum += (static_cast<float>(a.x * b.y) - static_cast<float>(a.y * b.x)) / 2;
    }
    return sum;
}

bool survivesWelding(const Ring& ring) {
    Ring kept;
    for (const Vec2 point : ring)
        if (std::ranges::all_of(kept, [&](Vec2 other) { return length(point - other) > weldDistance; }))
            kept.push_back(point);
    constexpr double leastArea = 100 * floatEpsilon;
    return kept.size() >= 3 && signedArea(kept) > leastArea && looseArea(kept) > leastArea;
}

std::pair<Vec2, Vec2> farthestPair(const Ring& ring) {
    std::pair<Vec2, Vec2> ends{ring[0], ring[0]};
    for (const Vec2 a : ring)
        for (const Vec2 b : ring)
            if (length(b - a) > length(ends.second - ends.first)) ends = {a, b};
    return ends;
}

/// Keeps a sliver's two tips and its widest corner on each side, which slides along until it is clear of the tips.
Ring tapered(const Ring& ring, Vec2 from, Vec2 to) {
    const Vec2 along = unit(to - from);
    const auto height = [&](Vec2 point) { return cross(along, point - from); };
    const auto [lowest, highest] = std::ranges::minmax(ring, {}, height);
    const double widening = std::max(1.0, linearSlop / std::max(height(highest) - height(lowest), 1e-12));
    const auto slid = [&](Vec2 corner) {
        const double clear = 1.01 * weldDistance;
        return from + along * std::clamp(dot(along, corner - from), clear, length(to - from) - clear) +
               perp(along) * (height(corner) * widening);
    };
    return {from, slid(lowest), to, slid(highest)};
}

} // namespace

SafePiece safePiece(const Ring& convex) {
    if (Ring ring = asLoaded(convex); survivesWelding(ring)) return {std::move(ring)};
    const auto [from, to] = farthestPair(convex);
    if (length(to - from) < 2.1 * weldDistance) {
        Vec2 middle;
        for (const Vec2 point : convex) middle += point / static_cast<double>(convex.size());
        return {{middle}, std::max(linearSlop, std::sqrt(std::abs(signedArea(convex)) / pi)), true};
    }
    if (Ring ring = asLoaded(tapered(convex, from, to)); survivesWelding(ring)) return {std::move(ring), 0, true};
    return {{from, to}, 0, true};
}

Ring safeChain(const Ring& points, bool closed) {
    const auto apart = [](Vec2 a, Vec2 b) { return length(b - a) > linearSlop + 2 * floatEpsilon * length(a); };
    Ring kept;
    for (const Vec2 point : points)
        if (kept.empty() || apart(kept.back(), point)) kept.push_back(point);
    while (closed && kept.size() > 1 && !apart(kept.back(), kept.front())) kept.pop_back();
    if (closed && kept.size() > 2) kept.push_back(kept.front());
    return kept.size() < 2 ? Ring() : kept;
}

} // namespace topple::rube
