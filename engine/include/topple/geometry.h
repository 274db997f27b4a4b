#pragma once

#include <topple/math.h>

#include <span>
#include <vector>

namespace topple {

/// A closed chain of points in pixels. The last point joins the first.
using Ring = std::vector<Vec2>;
/// An area bounded by rings and filled even-odd, so holes, self-crossings and either winding are all allowed.
using Region = std::vector<Ring>;

enum class Decomposition { Convex, Triangular, Monotone, Simple };

/// Square pixels; positive when the ring runs clockwise on screen.
double signedArea(std::span<const Vec2> ring);

/// Whether the ring bounds a convex area, in either winding.
bool isConvex(std::span<const Vec2> ring);

/// Cuts the region into clockwise pieces of the given kind, which cover it without overlap.
/// Pieces that share an edge share both its ends, bit for bit.
std::vector<Ring> decompose(const Region& region, Decomposition kind = Decomposition::Convex);

/// Drops vertices while each boundary stays within `tolerance` pixels of the other, and never adds a crossing.
Region simplify(const Region& region, double tolerance);

} // namespace topple
