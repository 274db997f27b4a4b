#pragma once

#include "storage.h"

#include <topple/math.h>

#include <span>

namespace topple::detail {

/// `v` turned by the angle whose cosine and sine are `turn`.
constexpr Vec2 turned(Vec2 v, Vec2 turn) {
    return {turn.x * v.x - turn.y * v.y, turn.y * v.x + turn.x * v.y};
}

constexpr Vec2 unturned(Vec2 v, Vec2 turn) {
    return {turn.x * v.x + turn.y * v.y, turn.x * v.y - turn.y * v.x};
}

/// As `direction`, and quicker for the small turn of one step.
inline Vec2 turnOf(double angle) {
    if (std::abs(angle) > 0.03) return direction(angle);
    const double square = angle * angle;
    return {1 + square * (-1.0 / 2 + square * (1.0 / 24 - square * (1.0 / 720))),
            angle + angle * square * (-1.0 / 6 + square * (1.0 / 120 - square * (1.0 / 5040)))};
}

/// A rigid map from local coordinates to the world's.
struct Frame {
    Vec2 origin;
    Vec2 turn{1, 0};

    constexpr Vec2 point(Vec2 local) const { return origin + turned(local, turn); }
    constexpr Vec2 vector(Vec2 local) const { return turned(local, turn); }
    constexpr Vec2 localPoint(Vec2 world) const { return unturned(world - origin, turn); }
    constexpr Vec2 localVector(Vec2 world) const { return unturned(world, turn); }
    /// The map from this frame's coordinates to `other`'s.
    constexpr Frame within(const Frame& other) const { return {other.localPoint(origin), other.localVector(turn)}; }
};

struct Vertex {
    Vec2 point;
    Vec2 normal; ///< The outward unit normal of the face from this vertex to the next.
};

/// Everything within `radius` of a convex core. One vertex makes a circle, and two a capsule or a bare segment.
/// The vertices run clockwise, and belong to a Form.
struct Convex {
    const Vertex* vertices = nullptr;
    Index count = 0;
    /// The radius of a disc about the middle that fits inside: how far it can sink in and still be pushed back.
    float innerRadius = 0;
    double radius = 0;

    std::span<const Vertex> all() const { return {vertices, count}; }
    Index after(Index i) const { return i + 1 < count ? i + 1 : 0; }
    /// The mean of the vertices.
    Vec2 middle() const;
    /// The furthest that the core reaches from a local point.
    double reachFrom(Vec2 point) const;
};

/// A convex piece in the world.
struct Placed {
    Convex convex;
    Frame frame;

    Vec2 vertex(Index i) const { return frame.point(convex.vertices[i].point); }
    Vec2 normal(Index i) const { return frame.vector(convex.vertices[i].normal); }
    Aabb bounds() const;
    /// The greatest dot(direction, p - from) over its points p, for a unit direction.
    double extent(Vec2 direction, Vec2 from) const;
    /// Pixels from its surface to a world point; negative inside.
    double distanceTo(Vec2 point) const;
    /// Whether a world point is inside or on it, give or take rounding.
    bool holds(Vec2 point) const { return distanceTo(point) <= 1e-9; }
};

/// Where a point lies against a core, in the core's coordinates.
struct Nearest {
    double distance = 0; ///< Negative inside.
    Vec2 normal;         ///< Out of the core, towards the point.
    Index face = none;   ///< None if a vertex is nearest.
};

Nearest nearestOnCore(const Convex& convex, Vec2 point);

} // namespace topple::detail
