#include "shape_merging.h"

#include "figure.h"
#include "import_shapes.h"
#include "transform.h"

namespace topple {
namespace {

/// The share of two boxes that they have in common.
double likeness(const Aabb& a, const Aabb& b) {
    const auto areaOf = [](Vec2 size) { return std::max(0.0, size.x) * std::max(0.0, size.y); };
    const double shared = areaOf({std::min(a.max.x, b.max.x) - std::max(a.min.x, b.min.x),
                                  std::min(a.max.y, b.max.y) - std::max(a.min.y, b.min.y)});
    return shared / (areaOf(a.size()) + areaOf(b.size()) - shared);
}

/// With a margin, so that a straight line has an area.
Aabb boxOf(const scene::Shape& shape, const Transform& map) {
    return Figure::of(shape).bounds(map).inflated(1);
}

struct Outgoing {
    scene::Shape shape;
    Aabb box;
};

/// The shape, with the settings of the outgoing one that it most overlaps. The first such takes its key and id too.
/// Where one shape has simply replaced another, they need not overlap.
scene::Shape successor(const scene::Shape& shape, std::vector<Outgoing>& outgoing, bool oneForOne) {
    const Aabb box = boxOf(shape, {});
    const auto best =
        std::ranges::max_element(outgoing, {}, [&](const Outgoing& old) { return likeness(old.box, box); });
    if (best == outgoing.end() || (!oneForOne && likeness(best->box, box) == 0)) return shape;
    scene::Shape heir = withGeometry(best->shape, shape);
    best->shape.key = Key::None;
    best->shape.id.clear();
    return heir;
}

} // namespace

MergedShapes mergeShapes(const std::vector<scene::Shape>& designers, const std::vector<scene::Shape>& files,
                         const std::vector<Checksum>& before, const Transform& back) {
    const std::set<Checksum> had(before.begin(), before.end());
    std::set<Checksum> has;
    for (const scene::Shape& shape : files) has.insert(geometryChecksum(shape));

    MergedShapes merged;
    std::vector<Outgoing> outgoing;
    std::vector<scene::Shape> own;
    std::set<Checksum> unseen = had;
    for (const scene::Shape& shape : designers) {
        const Checksum sum = geometryChecksum(shape);
        unseen.erase(sum);
        if (!had.contains(sum)) {
            own.push_back(shape);
            if (back != Transform()) bake(own.back(), back);
        } else if (has.contains(sum)) {
            merged.shapes.push_back(shape);
        } else {
            outgoing.push_back({shape, boxOf(shape, back)});
        }
    }
    std::vector<scene::Shape> incoming = files;
    std::erase_if(incoming, [&](const scene::Shape& shape) { return had.contains(geometryChecksum(shape)); });
    for (const scene::Shape& shape : incoming)
        merged.shapes.push_back(successor(shape, outgoing, incoming.size() == 1 && outgoing.size() == 1));
    merged.shapes.insert(merged.shapes.end(), own.begin(), own.end());
    merged.conflict = !own.empty() && !std::ranges::includes(has, unseen);
    return merged;
}

} // namespace topple
