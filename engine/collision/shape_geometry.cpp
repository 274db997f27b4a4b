#include "require.h"

#include <topple/shape.h>

#include <algorithm>

namespace topple {
namespace {

using detail::refuse;

bool nearlyZero(double value, double scale) {
    return std::abs(value) <= 1e-9 * scale;
}

double evenScale(const Transform& map, std::string_view kind) {
    const double scale = length(map.xAxis);
    if (!nearlyZero(length(map.yAxis) - scale, scale) || !nearlyZero(dot(map.xAxis, map.yAxis), scale * scale))
        refuse({kind}, "the transform stretches it unevenly; scale both axes alike, or use a polygon");
    return scale;
}

std::vector<Vec2> mapped(std::vector<Vec2> points, const Transform& map) {
    for (Vec2& point : points) point = map.point(point);
    return points;
}

Geometry mapped(const Circle& circle, const Transform& map) {
    return Circle{circle.radius * evenScale(map, "circle"), map.point(circle.center)};
}

Geometry mapped(const Capsule& capsule, const Transform& map) {
    return Capsule{map.point(capsule.from), map.point(capsule.to), capsule.radius * evenScale(map, "capsule")};
}

Geometry mapped(const Box& shape, const Transform& map) {
    const Transform whole = map * Transform::pose(shape.center, shape.rotation);
    const Vec2 scale{length(whole.xAxis), length(whole.yAxis)};
    if (!nearlyZero(dot(whole.xAxis, whole.yAxis), scale.x * scale.y))
        return Polygon{mapped(box(shape.size.x, shape.size.y), whole)};
    const bool onlyMoves = map.xAxis == Vec2{1, 0} && map.yAxis == Vec2{0, 1};
    if (onlyMoves) return Box{shape.size, whole.origin, shape.rotation};
    return Box{{shape.size.x * scale.x, shape.size.y * scale.y}, whole.origin, angleOf(whole.xAxis)};
}

Geometry mapped(const Polyline& polyline, const Transform& map) {
    return Polyline{mapped(polyline.points, map), polyline.closed};
}

Geometry mapped(const Polygon& polygon, const Transform& map) {
    Polygon result{mapped(polygon.outline, map),
                   {},
                   polygon.simplify * std::sqrt(std::abs(map.determinant())),
                   polygon.decomposition};
    for (const Ring& hole : polygon.holes) result.holes.push_back(mapped(hole, map));
    return result;
}

} // namespace

std::vector<Ring> convexPieces(const Polygon& polygon) {
    detail::requireNonNegative({"polygon"}, "simplify", polygon.simplify);
    if (polygon.decomposition != Decomposition::Convex && polygon.decomposition != Decomposition::Triangular)
        refuse({"polygon"}, "its decomposition gives pieces that are not convex; use Convex or Triangular");
    Region region{polygon.outline};
    region.insert(region.end(), polygon.holes.begin(), polygon.holes.end());
    if (polygon.simplify > 0) region = simplify(region, polygon.simplify);
    return decompose(region, polygon.decomposition);
}

Geometry transformed(const Geometry& geometry, const Transform& map) {
    for (const Vec2 column : {map.xAxis, map.yAxis, map.origin})
        detail::requireFinite({"transform"}, "a column", column);
    if (map.determinant() == 0) refuse({"transform"}, "it flattens the shape; scale by a number other than 0");
    return std::visit([&](const auto& shape) { return mapped(shape, map); }, geometry);
}

} // namespace topple
