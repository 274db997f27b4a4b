#include "figure.h"

#include "pieces.h"

#include <topple/error.h>

#include <algorithm>
#include <array>
#include <tuple>

namespace topple {
namespace {

constexpr double sliverWidth = 0.5;            ///< px.
constexpr double needleAngle = 1.5 * pi / 180; ///< Between two edges that fold back on each other.

std::vector<Vec2> sliversOf(const Region& boundary) {
    std::vector<Vec2> slivers;
    for (const Ring& ring : boundary) {
        double twiceArea = 0;
        double perimeter = 0;
        std::vector<Vec2> tips;
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Vec2 back = ring[(i + ring.size() - 1) % ring.size()] - ring[i];
            const Vec2 on = ring[(i + 1) % ring.size()] - ring[i];
            twiceArea += cross(ring[i] - ring[0], on);
            perimeter += length(on);
            if (std::abs(cross(back, on)) < needleAngle * dot(back, on)) tips.push_back(ring[i]);
        }
        // A thin ring's perimeter is twice its length, so this ratio is its mean width.
        if (std::abs(twiceArea) < sliverWidth * perimeter) tips = {bounds(ring).center()};
        slivers.insert(slivers.end(), tips.begin(), tips.end());
    }
    return slivers;
}

Figure solidFigure(Region boundary, std::vector<Ring> pieces) {
    std::vector<Vec2> slivers = sliversOf(boundary);
    return {.boundary = std::move(boundary), .pieces = std::move(pieces), .slivers = std::move(slivers)};
}

Figure polygonFigure(const scene::Shape& shape) {
    Region drawn{*shape.outline};
    drawn.insert(drawn.end(), shape.holes->begin(), shape.holes->end());
    try {
        std::vector<Ring> pieces = scene::piecesOf(shape);
        if (pieces.empty()) return {std::move(drawn)};
        if (pieces.size() == 1) return solidFigure(pieces, pieces);
        Figure figure =
            solidFigure(shape.simplify > 0 ? simplify(drawn, shape.simplify) : clean(drawn), std::move(pieces));
        figure.crossings = crossings(drawn);
        return figure;
    } catch (const Error&) {
        return {std::move(drawn)};
    }
}

template <class Visit>
void forEachEdge(const Figure& figure, Visit&& visit) {
    for (const Ring& ring : figure.boundary) {
        for (std::size_t i = 1; i < ring.size(); ++i) visit(ring[i - 1], ring[i]);
        if (figure.closed && !ring.empty()) visit(ring.back(), ring.front());
    }
}

/// Separating axes: the box's two, then the segment's normal.
bool segmentTouches(const Aabb& box, Vec2 from, Vec2 to) {
    if (!box.overlaps(bounds(std::array{from, to}))) return false;
    const Vec2 normal = perp(to - from);
    const Vec2 half = box.size() / 2;
    return std::abs(dot(normal, box.center() - from)) <= std::abs(normal.x) * half.x + std::abs(normal.y) * half.y;
}

} // namespace

Figure Figure::of(const scene::Shape& shape) {
    switch (shape.type) {
    case scene::ShapeType::Circle:
        return {.boundary = {{shape.center, shape.center}}, .radius = shape.radius, .closed = false};
    case scene::ShapeType::Capsule:
        return {.boundary = {{shape.from, shape.to}}, .radius = shape.radius, .closed = false};
    case scene::ShapeType::Polyline: return {.boundary = {*shape.points}, .closed = shape.closed};
    case scene::ShapeType::Polygon: return polygonFigure(shape);
    case scene::ShapeType::Box: break;
    }
    const Transform pose = Transform::pose(shape.center, shape.rotation);
    const Vec2 half = shape.size / 2;
    const Ring corners{pose.point(-half), pose.point({half.x, -half.y}), pose.point(half),
                       pose.point({-half.x, half.y})};
    return solidFigure({corners}, {corners});
}

Aabb Figure::bounds(const Transform& pose) const {
    Aabb box;
    for (const Ring& ring : boundary)
        for (const Vec2 point : ring) box.include(pose.point(point));
    return box.inflated(radius);
}

double Figure::distanceTo(Vec2 point) const {
    if (!pieces.empty() && contains(boundary, point)) return 0;
    double nearest = infinity;
    forEachEdge(*this, [&](Vec2 from, Vec2 to) { nearest = std::min(nearest, distanceToSegment(point, from, to)); });
    return std::max(nearest - radius, 0.0);
}

bool Figure::touches(const Aabb& area, const Transform& pose) const {
    const Aabb wide{area.min - Vec2{radius, 0}, area.max + Vec2{radius, 0}};
    const Aabb tall{area.min - Vec2{0, radius}, area.max + Vec2{0, radius}};
    bool crosses = false;
    forEachEdge(*this, [&](Vec2 from, Vec2 to) {
        crosses = crosses || segmentTouches(wide, pose.point(from), pose.point(to)) ||
                  segmentTouches(tall, pose.point(from), pose.point(to));
    });
    if (crosses) return true;
    const Transform toLocal = pose.inverse();
    return std::ranges::any_of(
        std::array{area.min, area.max, Vec2{area.min.x, area.max.y}, Vec2{area.max.x, area.min.y}},
        [&](Vec2 corner) { return distanceTo(toLocal.point(corner)) == 0; });
}

double distanceToSegment(Vec2 point, Vec2 from, Vec2 to) {
    const Vec2 along = to - from;
    const double share = from == to ? 0 : std::clamp(dot(point - from, along) / dot(along, along), 0.0, 1.0);
    return length(point - from - along * share);
}

} // namespace topple
