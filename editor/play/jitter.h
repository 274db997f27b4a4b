#pragma once

#include <topple/scene.h>

namespace topple {

/// The level with each dynamic body shifted by up to `pixels` along each axis; a seed gives the same shifts anywhere.
///
/// No joint starts further from its limits than it was: bodies that joints connect shift as one, and take along their
/// anchors on whatever is not dynamic. Those that a symbolic joint holds stay, since its source may speak of places.
Scene jittered(Scene scene, double pixels, std::uint32_t seed);

} // namespace topple
