#pragma once

#include "draw_list.h"
#include "scene_index.h"

namespace topple {

/// A body's corners in the world, and the centres of its round shapes' ends.
std::vector<Vec2> cornersOf(const SceneIndex& index, Key body);

/// The nearest such point within `reach` pixels, on any body but those `passedOver`.
std::optional<Vec2> cornerNear(const SceneIndex& index, Vec2 point, double reach, const Selection& passedOver);

/// What is left of `shift` along the axis on which the pointer has been dragged the farther.
inline Vec2 lockedToAxis(Vec2 shift, Vec2 dragged) {
    return std::abs(dragged.x) < std::abs(dragged.y) ? Vec2{0, shift.y} : Vec2{shift.x, 0};
}

/// Shows that something has snapped to a point.
void drawSnapMark(const Painter& painter, Vec2 point, const Palette& palette);

} // namespace topple
