#include "overlap.h"

namespace topple::detail {
namespace {

constexpr int chordsInHalfCircle = 24;

/// An area and its first moment about the origin.
struct Moment {
    double area = 0;
    Vec2 first;

    void addTriangle(Vec2 a, Vec2 b) {
        area += cross(a, b) / 2;
        first += (a + b) * (cross(a, b) / 6);
    }
    /// Of the disc about the origin, between the directions of `a` and `b`.
    void addSector(Vec2 a, Vec2 b, double radius) {
        area += radius * radius * angleOf({dot(a, b), cross(a, b)}) / 2;
        first += perp(unit(a) - unit(b)) * (radius * radius * radius / 3);
    }
};

/// Each edge spans a triangle with the centre, of which the parts outside the disc shrink to sectors.
Moment withinDisc(std::span<const Vec2> ring, double radius) {
    Moment moment;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2 from = ring[i];
        const Vec2 to = ring[(i + 1) % ring.size()];
        const Vec2 along = unit(to - from);
        const double aside = cross(from, along);
        const double half = std::sqrt(std::max(radius * radius - aside * aside, 0.0));
        const auto at = [&](double offset) {
            return from + along * std::clamp(offset - dot(from, along), 0.0, length(to - from));
        };
        moment.addSector(from, at(-half), radius);
        moment.addTriangle(at(-half), at(half));
        moment.addSector(at(half), to, radius);
    }
    return moment;
}

} // namespace

void outlineOf(const Placed& piece, Vec2 origin, std::vector<Vec2>& ring) {
    ring.clear();
    const Convex& convex = piece.convex;
    if (convex.radius == 0) {
        for (Index i = 0; i < convex.count; ++i) ring.push_back(piece.vertex(i) - origin);
        return;
    }
    constexpr double angle = pi / chordsInHalfCircle;
    const Vec2 turn = direction(angle);
    const Vec2 side = convex.count == 1 ? Vec2{1, 0} : -piece.normal(0);
    Vec2 spoke = turned(side, direction(angle / 2)) * (convex.radius * std::sqrt(angle / turn.y));
    for (const Index end : {Index{0}, convex.count - 1})
        for (int chord = 0; chord < chordsInHalfCircle; ++chord, spoke = turned(spoke, turn))
            ring.push_back(piece.vertex(end) - origin + spoke);
}

void clipRing(std::vector<Vec2>& ring, std::span<const Vec2> by, std::vector<Vec2>& spare) {
    for (std::size_t i = 0; i < by.size() && !ring.empty(); ++i) {
        const Vec2 edge = by[(i + 1) % by.size()] - by[i];
        spare.clear();
        Vec2 last = ring.back();
        double lastDepth = cross(edge, last - by[i]);
        for (const Vec2 point : ring) {
            const double depth = cross(edge, point - by[i]);
            if ((depth >= 0) != (lastDepth >= 0))
                spare.push_back(last + (point - last) * (lastDepth / (lastDepth - depth)));
            if (depth >= 0) spare.push_back(point);
            last = point;
            lastDepth = depth;
        }
        ring.swap(spare);
    }
}

SharedArea sharedArea(const Placed& a, const Placed& b, std::span<std::vector<Vec2>, 3> rings) {
    // The larger circle is the one to keep exact.
    const auto discRadius = [](const Placed& piece) { return piece.convex.count == 1 ? piece.convex.radius : 0; };
    const Placed& first = discRadius(a) > discRadius(b) ? a : b;
    const Placed& second = &first == &a ? b : a;
    if (a.convex.innerRadius == 0 || b.convex.innerRadius == 0) return {0, b.vertex(0)};

    const Vec2 origin = first.vertex(0);
    outlineOf(second, origin, rings[0]);
    Moment moment;
    if (first.convex.count == 1) {
        moment = withinDisc(rings[0], first.convex.radius);
    } else {
        outlineOf(first, origin, rings[1]);
        clipRing(rings[1], rings[0], rings[2]);
        for (std::size_t i = 0; i < rings[1].size(); ++i)
            moment.addTriangle(rings[1][i], rings[1][(i + 1) % rings[1].size()]);
    }
    return moment.area > 1e-9 ? SharedArea{moment.area, origin + moment.first / moment.area} : SharedArea{0, origin};
}

} // namespace topple::detail
