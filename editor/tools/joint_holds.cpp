#include "joint_holds.h"

#include "glyphs.h"
#include "scene_picture.h"

#include <array>

namespace topple {
namespace {

Vec2 centredIfNear(Workbench& bench, const Pointer& at, Vec2 otherwise) {
    const scene::Body* body = bench.working().scene().bodies.find(bodyUnder(bench, at, 0));
    return body && length(body->position - at.position) <= 2 * bench.tolerance() ? body->position : otherwise;
}

} // namespace

Key bodyUnder(Workbench& bench, const Pointer& at, std::size_t depth) {
    const std::vector<Key> bodies = bench.index().bodiesAt(at.position, depth == 0 ? bench.tolerance() : 0);
    return depth < bodies.size() ? bodies[depth] : scene::builtin::world;
}

Hold holdAt(Workbench& bench, const Pointer& at, std::size_t depth) {
    return {bodyUnder(bench, at, depth), centredIfNear(bench, at, bench.snapped(at))};
}

Hold holdFrom(Workbench& bench, std::optional<Hold> from, const Pointer& at) {
    const Vec2 point = centredIfNear(bench, at, from ? bench.snappedFrom(from->point, at) : bench.snapped(at));
    return {bodyUnder(bench, {point}, 0), point};
}

bool canJoin(const Workbench& bench, Hold first, Hold second) {
    const Scene& scene = bench.working().scene();
    return first.body != second.body && (isDynamic(scene, first.body) || isDynamic(scene, second.body));
}

Phrase refusalOr(const Workbench& bench, Hold first, Hold second, Phrase usual) {
    if (first.body == second.body || canJoin(bench, first, second)) return usual;
    return Phrase("Nothing here can move · A joint needs at least one dynamic body");
}

void drawProposal(Painter& painter, const Palette& palette, Workbench& bench, const scene::Joint& joint, Hold first,
                  Hold second) {
    drawHighlight(painter, bench.index(), nullptr, {{Kind::Body, first.body}, {Kind::Body, second.body}},
                  bench.camera.visible(), palette.joint, false, palette);
    drawJoint(painter, joint, std::array{first.point, second.point}, {},
              canJoin(bench, first, second) ? palette.joint : palette.faintText, palette);
}

} // namespace topple
