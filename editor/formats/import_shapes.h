#pragma once

#include <topple/scene.h>

// What readers do with the shapes that they find.
namespace topple {

/// A polygon for each island of the region, in the same frame. An upright rectangle becomes a box.
std::vector<scene::Shape> shapesOf(const Region& region);

/// `settings`, with the type, size and place of `geometry`.
scene::Shape withGeometry(scene::Shape settings, const scene::Shape& geometry);

/// Moved on its body, with no rounding but that of the sums.
Ring shifted(Ring ring, Vec2 by);
scene::Shape shifted(scene::Shape shape, Vec2 by);

} // namespace topple
