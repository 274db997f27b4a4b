#include "draft.h"

#include "edits.h"
#include "glyphs.h"
#include "joint_ends.h"
#include "layer_edits.h"
#include "transform.h"

#include <topple/error.h>

#include <array>

namespace topple {
namespace {

/// The one body that is selected, or whose shape is.
const scene::Body& hostIn(const Scene& scene, const Selection& selection) {
    const Ref ref = selection.size() == 1 ? *selection.begin() : Ref();
    if (const scene::Body* body = scene.bodies.find(ref.kind == Kind::Shape ? ref.owner : ref.key)) return *body;
    throw Error("select one body to draw into, or choose Dynamic or Static to make a new one");
}

} // namespace

Draft::Draft(std::string_view stem, Vec2 position, scene::Shape shape)
    : stem_(stem), position_(position), shape_(std::move(shape)), figure_(Figure::of(shape_)) {}

Draft Draft::polygon(const Ring& outline, double simplify) {
    if (outline.size() < 3) return {};
    auto [shape, origin] = polygonAround(outline, simplify);
    return {"polygon", origin, std::move(shape)};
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
    drawFlaws(painter, figure_, palette);
    painter.setMap(view);
}

void Draft::place(Workbench& bench, Phrase label) const {
    if (empty()) return;
    using enum Workbench::Destination;
    const auto destination = bench.options.destination;
    bench.working().edit(label, [&](Scene& scene, Selection& selection) {
        if (destination == SelectedBody) {
            const scene::Body& host = hostIn(scene, selection);
            scene::Shape shape = shape_;
            bake(shape, poseOf(scene, host.key).inverse() * Transform::translation(position_));
            shape.key = scene.newKey();
            if (!host.shapes.empty()) {
                shape.material = host.shapes.back().material;
                shape.filter = host.shapes.back().filter;
            }
            scene.bodies.update(host.key, [&](scene::Body& body) { body.shapes.push_back(shape); });
            return;
        }
        const Ref added = addBody(scene, stem_, position_, shape_);
        if (destination == StaticBody || shape_.type == scene::ShapeType::Polyline)
            scene.bodies.update(added.key, [](scene::Body& body) { body.type = BodyType::Static; });
        selection = {added};
    });
}

void Draft::requireDestination(Workbench& bench) {
    const Document& document = bench.working();
    if (bench.options.destination == Workbench::Destination::SelectedBody)
        hostIn(document.scene(), document.selection());
    else if (const scene::Layer* layer = document.scene().layers.find(document.currentLayer()))
        requireOpen(*layer);
}

ToolField destinationField(Workbench::Options& options) {
    static constexpr std::array choices{Phrase("Dynamic"), Phrase("Static"), Phrase("Into selected")};
    return {.name = "destination",
            .label = Phrase("Draw"),
            .value = static_cast<double>(options.destination),
            .max = choices.size() - 1,
            .set = [&options](
                       double place) { options.destination = static_cast<Workbench::Destination>(std::lround(place)); },
            .choices = choices};
}

} // namespace topple
