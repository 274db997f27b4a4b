#include "snapping.h"

#include "joint_ends.h"

namespace topple {

std::vector<Vec2> cornersOf(const SceneIndex& index, Key body) {
    std::vector<Vec2> corners;
    const SceneIndex::BodyEntry* entry = index.find(body);
    if (!entry) return corners;
    const Transform pose = poseOf(index.scene(), body);
    for (const Figure& figure : entry->figures)
        for (const Ring& ring : figure.boundary)
            for (const Vec2 point : ring) corners.push_back(pose.point(point));
    return corners;
}

std::optional<Vec2> cornerNear(const SceneIndex& index, Vec2 point, double reach, const Selection& passedOver) {
    std::optional<Vec2> nearest;
    for (const Key body : index.bodiesAt(point, reach)) {
        if (passedOver.contains({Kind::Body, body})) continue;
        for (const Vec2 corner : cornersOf(index, body))
            if (length(corner - point) <= (nearest ? length(*nearest - point) : reach)) nearest = corner;
    }
    return nearest;
}

void drawSnapMark(const Painter& painter, Vec2 point, const Palette& palette) {
    painter.at(point, pi / 4).box({{-5, -5}, {5, 5}}, palette.playing.faded(0.25), palette.playing, 1.5);
}

} // namespace topple
