#include "outline.h"

#include "import_job.h"
#include "nonzero.h"
#include "syntax.h"

#include <algorithm>

namespace topple::svg {
namespace {

using scene::ShapeType;

/// Editors write matrices to about six digits.
bool nearlyEqual(double a, double b) {
    return std::abs(a - b) <= 1e-5 * std::max(a, b);
}

/// A rectangle with rounded corners, of which circles and ellipses are cases.
struct RoundedBox {
    Vec2 center;
    Vec2 half;
    Vec2 radii;

    static RoundedBox of(const XmlElement& element, Vec2 viewport) {
        const std::optional<double> rx = lengthOf(element, "rx", viewport.x);
        const std::optional<double> ry = lengthOf(element, "ry", viewport.y);
        Vec2 radii{rx.value_or(ry.value_or(0)), ry.value_or(rx.value_or(0))};
        if (tagOf(element) == "circle")
            radii.x = radii.y = lengthOf(element, "r", length(viewport) / std::sqrt(2.0)).value_or(0);
        if (tagOf(element) != "rect") return {pointOf(element, "cx", "cy", viewport), radii, radii};
        const Vec2 half = pointOf(element, "width", "height", viewport) / 2;
        radii = radii.x > 0 && radii.y > 0 ? Vec2{std::min(radii.x, half.x), std::min(radii.y, half.y)} : Vec2{};
        return {pointOf(element, "x", "y", viewport) + half, half, radii};
    }

    std::optional<scene::Shape> primitive(const Transform& map) const {
        const Vec2 scale{length(map.xAxis), length(map.yAxis)};
        if (!(std::abs(dot(map.xAxis, map.yAxis)) < 1e-5 * scale.x * scale.y)) return std::nullopt;
        const Vec2 middle = map.point(center);
        const Vec2 reach{half.x * scale.x, half.y * scale.y};
        if (radii == Vec2{})
            return scene::Shape{
                .type = ShapeType::Box, .center = middle, .size = reach * 2, .rotation = angleOf(map.xAxis)};
        const double radius = std::min(reach.x, reach.y);
        if (!nearlyEqual(radii.x * scale.x, radius) || !nearlyEqual(radii.y * scale.y, radius)) return std::nullopt;
        if (nearlyEqual(reach.x, reach.y)) return scene::Shape{.radius = radius, .center = middle};
        const Vec2 core = map.vector(half - radii);
        return scene::Shape{.type = ShapeType::Capsule, .radius = radius, .from = middle - core, .to = middle + core};
    }

    Path path() const {
        Path path;
        path.moveTo(center + Vec2{half.x - radii.x, -half.y});
        for (const Vec2 side : {Vec2{1, -1}, Vec2{1, 1}, Vec2{-1, 1}, Vec2{-1, -1}}) {
            const Vec2 onLevel = center + Vec2{side.x * (half.x - radii.x), side.y * half.y};
            const Vec2 onUpright = center + Vec2{side.x * half.x, side.y * (half.y - radii.y)};
            path.lineTo(side.x == side.y ? onUpright : onLevel);
            path.arcTo(radii, 0, false, true, side.x == side.y ? onLevel : onUpright);
        }
        path.close();
        return path;
    }
};

Path pathOf(const XmlElement& element, Vec2 viewport) {
    if (tagOf(element) == "path") return Path::parse(element.attribute("d").value_or(""));
    Path path;
    if (tagOf(element) == "line") {
        path.moveTo(pointOf(element, "x1", "y1", viewport));
        path.lineTo(pointOf(element, "x2", "y2", viewport));
    } else if (Scanner points(element.attribute("points").value_or("")); !points.done()) {
        path.moveTo(points.point());
        while (!points.done()) path.lineTo(points.point());
        if (tagOf(element) == "polygon") path.close();
    }
    return path;
}

bool isRoundedBox(std::string_view tag) {
    return tag == "rect" || tag == "circle" || tag == "ellipse";
}

std::size_t verticesIn(const Region& region) {
    std::size_t count = 0;
    for (const Ring& ring : region) count += ring.size();
    return count;
}

} // namespace

bool Outline::suits(std::string_view tag) {
    return isRoundedBox(tag) || tag == "path" || tag == "line" || tag == "polyline" || tag == "polygon";
}

Outline::Outline(const XmlElement& element, const Style& style, Vec2 viewport, const Transform& map, double tolerance,
                 Budget& budget)
    : filled_(style.filled()), stroked_(style.stroked()), evenOdd_(style.evenOdd) {
    if (!isRoundedBox(tagOf(element))) {
        lines_ = pathOf(element, viewport).flattened(map, tolerance, budget);
        return;
    }
    const RoundedBox box = RoundedBox::of(element, viewport);
    if (box.half.x < 0 || box.half.y < 0) throw Error("its size is below 0");
    if (box.half.x == 0 || box.half.y == 0) return;
    if (filled_) primitive_ = box.primitive(map);
    if (!primitive_) lines_ = box.path().flattened(map, tolerance, budget);
}

std::vector<scene::Shape> Outline::shapes(bool asDrawn, Budget& budget) const {
    if (primitive_) return {*primitive_};
    std::vector<scene::Shape> shapes;
    Region rings;
    for (const Line& line : lines_)
        if (filled_ && line.points.size() > 2) rings.push_back(line.points);
    if (!rings.empty()) {
        if (asDrawn && evenOdd_)
            return {{.type = ShapeType::Polygon, .outline = rings[0], .holes = Region(rings.begin() + 1, rings.end())}};
        shapes = shapesOf(evenOdd_ ? rings : filledNonzero(rings, budget));
        // Crossings make vertices too.
        std::size_t made = 0;
        for (const scene::Shape& shape : shapes) made += 4 + shape.outline->size() + verticesIn(*shape.holes);
        budget.spendSteps(40 * (made - std::min(made, verticesIn(rings))));
    }
    if (shapes.empty() && stroked_)
        for (const Line& line : lines_)
            shapes.push_back({.type = ShapeType::Polyline, .points = line.points, .closed = line.closed});
    return shapes;
}

} // namespace topple::svg
