#pragma once

#include <topple/geometry.h>

#include <string_view>

// Small steps that the outline algorithms share.
namespace topple {

/// Throws Error, naming the point, for a coordinate that is not finite or lies beyond `maxCoordinate`.
void requireInRange(std::span<const Vec2> points);
void requireInRange(const Region& region);

/// Throws Error unless `value` is finite and above 0. `what` starts the message, as in "A box's width".
void requirePositive(double value, std::string_view what);

/// The ring with each run of equal points reduced to one.
Ring withoutRepeats(std::span<const Vec2> ring);

/// The points at which the ring turns: no repeats, straight runs or spikes of no width. It fills the same area.
Ring cornersOf(std::span<const Vec2> ring);

/// The ring less the points inside runs that are straight but for rounding.
/// The first point stays, and so does each that is marked in `pinned`, if that is not empty.
Ring straightened(std::span<const Vec2> ring, const std::vector<bool>& pinned = {});

/// The largest size of any coordinate in a box that is not empty. Rounding errors grow in step with it.
double magnitude(const Aabb& box);

/// The distance in pixels under which things in the box count as meeting: a millionth of a pixel or a thousand rounding
/// errors, whichever is more. That is 1/4096 px at the far limit.
double hairFor(const Aabb& box);

} // namespace topple
