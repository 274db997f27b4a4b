#pragma once

#include "import_shapes.h"
#include "map.h"

namespace topple::tiled {

/// The geometry of an object, whose own frame is mapped by `map`. A round one that is stretched becomes a polygon
/// within `tolerance` pixels. A tile is its rectangle; a point, a text and a shape of no extent have none.
std::optional<scene::Shape> shapeOf(const Object& object, const Transform& map, double tolerance);

/// The area of a box or polygon; nothing for another shape.
Region regionOf(const scene::Shape& shape);

std::size_t cornersOf(const scene::Shape& shape);

} // namespace topple::tiled
