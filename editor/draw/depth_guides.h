#pragma once

#include "draw_list.h"
#include "projection.h"

#include <topple/scene.h>

namespace topple {

/// The depths that the XZ view rules a line at, in a view of that height.
std::vector<double> ruledDepths(const DepthAxis& axis, double height);

/// What lies under the bars of the XZ view: ruled depths, a lane for each layer, and the field of view of an eye
/// over the camera's centre that sees `fieldWidth` pixels of the level at depth 0.
void drawDepthGuides(DrawList& list, const Scene& scene, const Camera& camera, const DepthAxis& axis, double fieldWidth,
                     const Palette& palette, double pixelRatio);

} // namespace topple
