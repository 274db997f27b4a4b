#pragma once

#include "draw_list.h"
#include "frame.h"
#include "projection.h"
#include "scene_index.h"

// How the XZ view shows a body or an image: as a bar at its depth, as wide as it is.
namespace topple {

/// The bar on screen. It is empty if there is no such record, or it has left the frame.
Aabb barOf(const SceneIndex& index, const Frame* frame, Ref ref, const Camera& camera, const DepthAxis& axis);

/// The painter's unit must be a screen pixel.
void drawBar(Painter& painter, const Aabb& bar, const Scene& scene, Ref ref, const Palette& palette);

} // namespace topple
