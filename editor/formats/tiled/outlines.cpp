#include "outlines.h"

#include "edits.h"

namespace topple::tiled {
namespace {

using scene::Shape;
using scene::ShapeType;

bool areSquare(Vec2 a, Vec2 b) {
    return std::abs(dot(unit(a), unit(b))) < 1e-9;
}

/// Whether the two radii are those of a circle.
bool areRound(Vec2 a, Vec2 b) {
    return areSquare(a, b) && std::abs(length(a) - length(b)) < 1e-6;
}

std::optional<Shape> polygon(Ring outline) {
    if (convexHull(outline).empty()) return {};
    return Shape{.type = ShapeType::Polygon, .outline = std::move(outline)};
}

std::optional<Shape> polyline(Ring points) {
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (points.size() < 2) return {};
    const bool closed = points.size() > 3 && points.front() == points.back();
    if (closed) points.pop_back();
    return Shape{.type = ShapeType::Polyline, .points = std::move(points), .closed = closed};
}

/// `map` starts from the centre, as in the next.
std::optional<Shape> rectangle(Vec2 size, const Transform& map) {
    if (!areSquare(map.xAxis, map.yAxis)) return polygon(tidilyMapped(map, box(size.x, size.y)));
    const Vec2 side = tidy(map.xAxis).y == 0 ? Vec2{1, 0} : map.xAxis;
    return Shape{.type = ShapeType::Box,
                 .center = tidy(map.origin),
                 .size = tidy(Vec2{size.x * length(map.xAxis), size.y * length(map.yAxis)}),
                 .rotation = angleOf(side)};
}

/// A rectangle whose corners are quarters of an ellipse.
std::optional<Shape> rounded(Vec2 size, Vec2 radii, const Transform& map, double tolerance) {
    const Vec2 core = size / 2 - radii;
    const Vec2 across = map.xAxis * radii.x;
    const Vec2 down = map.yAxis * radii.y;
    if (areRound(across, down)) {
        const double radius = tidy(length(across));
        const Ring ends = tidilyMapped(map, {-core, core});
        if (ends[0] == ends[1]) return Shape{.type = ShapeType::Circle, .radius = radius, .center = ends[0]};
        return Shape{.type = ShapeType::Capsule, .radius = radius, .from = ends[0], .to = ends[1]};
    }
    // A chord over an angle a strays r a² / 8 from its arc.
    const double widest = std::sqrt(8 * tolerance / std::max(length(across), length(down)));
    const int steps = static_cast<int>(std::clamp(std::ceil(pi / 2 / widest), 3.0, 256.0));
    Ring outline;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const Vec2 middle{quarter % 3 == 0 ? core.x : -core.x, quarter < 2 ? core.y : -core.y};
        for (int step = 0; step <= steps; ++step) {
            const Vec2 out = direction((quarter + 1.0 * step / steps) * pi / 2);
            const Vec2 point = tidy(map.point(middle + Vec2{out.x * radii.x, out.y * radii.y}));
            if (outline.empty() || (point != outline.back() && point != outline.front())) outline.push_back(point);
        }
    }
    return polygon(std::move(outline));
}

} // namespace

std::optional<Shape> shapeOf(const Object& object, const Transform& map, double tolerance) {
    if (object.form == Form::Point || object.form == Form::Text) return {};
    if (object.form == Form::Polygon) return polygon(tidilyMapped(map, object.points));
    if (object.form == Form::Polyline) return polyline(tidilyMapped(map, object.points));

    const Vec2 size{std::abs(object.size.x), std::abs(object.size.y)};
    const double narrowest = std::min(size.x, size.y);
    if (narrowest < 1e-4) return polyline(tidilyMapped(map, {{}, object.size}));
    const Transform centered = map * Transform::translation(object.size / 2);
    if (object.form == Form::Ellipse) return rounded(size, size / 2, centered, tolerance);
    if (object.form == Form::Capsule) return rounded(size, Vec2{narrowest, narrowest} / 2, centered, tolerance);
    return rectangle(size, centered);
}

Region regionOf(const Shape& shape) {
    if (shape.type == ShapeType::Box)
        return {tidilyMapped(Transform::pose(shape.center, shape.rotation), box(shape.size.x, shape.size.y))};
    if (shape.type != ShapeType::Polygon) return {};
    Region region = *shape.holes;
    region.push_back(*shape.outline);
    return region;
}

std::size_t cornersOf(const Shape& shape) {
    return std::max<std::size_t>(4, shape.outline->size() + shape.points->size());
}

} // namespace topple::tiled
