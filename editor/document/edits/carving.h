#pragma once

#include "scene_index.h"

// Edits of the area that bodies fill. A shape that they change becomes a polygon for each of its islands, and keeps
// its material and the like. Polylines have no area, and are left alone.
namespace topple {

enum class Combination : std::uint8_t { Union, Subtract, Intersect };

/// The selected bodies that have an area, from the bottom up.
std::vector<Key> solidsIn(const Scene& scene, const Selection& selection);
/// Whether there are at least so many of them. It stops counting there.
bool hasSolids(const Scene& scene, const Selection& selection, int fewest);

/// Combines the other bodies into the first, and deletes them. Throws Error if nothing would be left.
void combine(Scene& scene, std::span<const Key> bodies, Combination how);

/// Moves each outline outwards by `distance` pixels, or inwards if that is negative. Round shapes stay round.
/// Throws Error if nothing would be left of a body.
void inflateBodies(Scene& scene, std::span<const Key> bodies, double distance);

/// Splits each body that the segment touches along the segment's whole line, and returns the parts.
/// A joint goes with the part nearest to its anchor. `index` is of the scene as it comes in.
Selection slice(Scene& scene, const SceneIndex& index, Vec2 from, Vec2 to);

} // namespace topple
