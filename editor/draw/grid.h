#pragma once

#include "camera.h"
#include "draw_list.h"

namespace topple {

/// Lines one device pixel wide at each `Camera::gridCell`, stronger at every fifth and along the axes.
void drawGrid(DrawList& list, const Camera& camera, const Palette& palette, double pixelRatio);

} // namespace topple
