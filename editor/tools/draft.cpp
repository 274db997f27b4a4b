#include "draft.h"

#include "edits.h"
#include "glyphs.h"

namespace topple {

Draft::Draft(std::string_view stem, Vec2 position, scene::Shape shape)
    : stem_(stem), position_(position), shape_(std::move(shape)), figure_(Figure::of(shape_)) {}

Draft Draft::polygon(const Ring& outline, double simplify) {
    if (outline.size() < 3) return {};
    auto [shape, origin] = polygonAround(outline, simplify);
    Draft draft("polygon", origin, std::move(shape));
    if (!draft.empty()) draft.crossings_ = crossings({outline});
    return draft;
}

Draft Draft::area(std::string_view stem, Region region, double simplify) {
    if (region.empty()) return {};
    const Vec2 origin = roundTo(bounds(region).center(), 1);
    for (Ring& ring : region)
        for (Vec2& point : ring) point = roundTo(point - origin, 0.01);
    scene::Shape shape;
    setOutline(shape, std::move(region));
    shape.simplify = simplify;
    return {stem, origin, std::move(shape)};
}

Draft Draft::polyline(const Ring& points, bool closed) {
    if (points.size() < 2) return {};
    const auto [local, origin] = polygonAround(points, 0);
    return {"polyline", origin, {.type = scene::ShapeType::Polyline, .points = local.outline, .closed = closed}};
}

void Draft::draw(Painter& painter, const Palette& palette) const {
    if (empty()) return;
    const Transform view = painter.map();
    painter.setMap(view * Transform::translation(position_));
    drawFigure(painter, figure_, {palette.accent.faded(0.18), palette.accent});
    drawCuts(painter, figure_, palette.accent.faded(0.4));
    painter.setMap(view);
    for (const Vec2 point : crossings_) painter.at(point).circle({}, 5, palette.danger.faded(0.3), palette.danger, 1.5);
}

void Draft::place(Document& document, Phrase label) const {
    if (empty()) return;
    document.edit(label, [&](Scene& scene, Selection& selection) {
        const Ref added = addBody(scene, stem_, position_, shape_);
        if (shape_.type == scene::ShapeType::Polyline)
            scene.bodies.update(added.key, [](scene::Body& body) { body.type = BodyType::Static; });
        selection = {added};
    });
}

} // namespace topple
