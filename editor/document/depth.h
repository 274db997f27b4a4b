#pragma once

#include "selection.h"

// Depth is pixels away from the viewer. It orders drawing and picking, and has no bearing on the simulation.
namespace topple {

/// 0 for the base layer.
double depthOfLayer(const Scene& scene, Key layer);
/// Its own z, with its layer's, and its body's if it is art. A shape has its body's depth; other records have 0.
double depthOf(const Scene& scene, Ref ref);

/// Adds to the depth of the layers, bodies and images, and only once to one that lies in or on another of them.
void shiftDepth(Scene& scene, const Selection& records, double shift);

} // namespace topple
