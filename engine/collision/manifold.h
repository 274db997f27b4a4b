#pragma once

#include "convex.h"

#include <array>

namespace topple::detail {

enum class Side : std::uint8_t { Neither, A, B };

/// A face of one of two pieces.
struct Face {
    Side side = Side::Neither;
    Index index = 0;
};

/// The axis along which two pieces are furthest apart, or overlap least.
struct Gap {
    /// Negative for an overlap. Between the corners of two sharp pieces it may be less than the true distance.
    double distance = 0;
    Vec2 normal; ///< From A to B, in the world.
    Face face;   ///< Neither where two vertices are nearest.
    Vec2 point;  ///< Midway between the surfaces, if either piece is round.
};

struct ManifoldPoint {
    Vec2 position; ///< Midway between the surfaces, in the world.
    double separation = 0;
    /// The vertex of A and the vertex of B at this end of the contact, whichever piece gave the reference face.
    std::uint32_t features = 0;
};

struct Manifold {
    Vec2 normal; ///< From A to B, in the world.
    Face face;
    Index count = 0;
    std::array<ManifoldPoint, 2> points; ///< The deeper one first.
};

/// The separating axis test. It may settle for any axis whose gap is above `enough`.
Gap findGap(const Placed& a, const Placed& b, double enough = infinity);

/// The gap along one face's normal.
Gap gapAlong(const Placed& a, const Placed& b, Face face);

/// Clips the other piece's facing edge to a reference face. Empty if that edge lies off to one side.
Manifold clipToFace(const Placed& a, const Placed& b, Face face);

/// The points at which the pieces meet across their gap. It is empty only for sharp corners that would slip past.
Manifold manifoldAcross(const Placed& a, const Placed& b, const Gap& gap);

/// The true distance, normal and midpoint, even between sharp corners.
Gap closestPoints(const Placed& a, const Placed& b);

} // namespace topple::detail
