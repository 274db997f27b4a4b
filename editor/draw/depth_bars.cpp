#include "depth_bars.h"

#include "drawing_order.h"
#include "glyphs.h"
#include "joint_ends.h"

namespace topple {
namespace {

Aabb boundsIn(const SceneIndex& index, const Frame* frame, Ref ref) {
    const scene::Image* image = index.scene().images.find(ref.key);
    const SceneIndex::BodyEntry* entry = index.find(image ? image->body : ref.key);
    if (image && !index.images().shown()) return {};
    if (!frame || !entry) return image ? index.images().bounds(ref.key) : entry ? entry->bounds : Aabb{};
    const Frame::Body* state = frame->find(entry->body->key);
    if (!state) return {};
    const Transform pose = state->pose();
    Aabb box;
    if (image) {
        for (const Vec2 corner : index.images().corners(*image)) box.include(pose.point(corner));
    } else {
        for (const Figure& figure : entry->figures) box.include(figure.bounds(pose));
    }
    return box.empty() ? Aabb{state->position, state->position} : box;
}

} // namespace

Aabb barOf(const SceneIndex& index, const Frame* frame, Ref ref, const Camera& camera, const DepthAxis& axis) {
    const Aabb box = boundsIn(index, frame, ref);
    if (box.empty()) return {};
    const Vec2 middle{camera.toScreen(box.center()).x, std::round(axis.toScreen(depthIn(index.scene(), frame, ref)))};
    const Vec2 half{std::max(box.size().x * camera.zoom / 2, 1.5), ref.kind == Kind::Body ? 3.5 : 2.5};
    return {middle - half, middle + half};
}

void drawBar(Painter& painter, const Aabb& bar, const Scene& scene, Ref ref, const Palette& palette) {
    const scene::Body* body = scene.bodies.find(ref.key);
    const Ink ink = body && !body->shapes.empty() ? inkOf(scene, *body, body->shapes.front(), false, palette)
                                                  : Ink{mix(palette.canvas, palette.faintText, 0.4), palette.faintText};
    const bool narrow = bar.size().x < 5;
    painter.box(bar, narrow ? ink.outline : ink.fill, ink.outline.faded(narrow ? 0 : 1), 1);
}

} // namespace topple
