#pragma once

#include "figure.h"

// The separating axis test, with all its working kept for showing.
namespace topple {

/// All within `radius` of a point, a segment or a clockwise convex ring, in the world.
struct ConvexPiece {
    Ring core;
    double radius = 0;

    /// A point has none, and a segment one each way.
    std::size_t edgeCount() const { return core.size() > 1 ? core.size() : 0; }
    /// The outward unit normal of the edge that starts at that vertex.
    Vec2 normal(std::size_t edge) const { return -perp(unit(core[(edge + 1) % core.size()] - core[edge])); }
    /// The vertex that lies furthest along a direction.
    Vec2 support(Vec2 along) const;
    Aabb bounds() const { return topple::bounds(core).inflated(radius); }
};

/// The pieces that the engine collides: one for each segment of a polyline.
std::vector<ConvexPiece> piecesOf(const Figure& figure, const Transform& pose);

/// What a piece covers of an axis, in pixels from the world's origin.
struct AxisSpan {
    double min = 0;
    double max = 0;
};

AxisSpan project(const ConvexPiece& piece, Vec2 axis);

struct SeparatingAxis {
    enum class Source : std::uint8_t { FirstEdge, SecondEdge, NearestVertices };

    Source source = Source::FirstEdge;
    Vec2 direction; ///< A unit vector, from the first piece towards the second.
    AxisSpan first;
    AxisSpan second;

    /// Pixels between the projections. Below 0, how far they would have to move to part.
    double gap() const { return second.min - first.max; }
};

struct Separation {
    std::array<ConvexPiece, 2> pieces;
    std::vector<SeparatingAxis> axes; ///< At least one, and no two parallel.
    std::size_t deciding = 0;         ///< The axis with the widest gap, or else the least overlap.

    /// As Space::distance gives it.
    double distance() const { return axes[deciding].gap(); }
};

/// Tries the normal of each edge. The line between the nearest vertices is tried too if a piece is round, or if two
/// corners are further apart than any edge shows.
Separation separate(const ConvexPiece& first, const ConvexPiece& second);
/// Of the two pieces that are nearest, or overlap deepest. Unset if either side has none.
std::optional<Separation> separateNearest(std::span<const ConvexPiece> first, std::span<const ConvexPiece> second);

/// The part of a piece that makes a contact.
struct Feature {
    enum class Form : std::uint8_t { Edge, Corner, Curve };

    Form form = Form::Edge;
    Vec2 facing; ///< The unit vector that points out of it, in the world.
};

/// What meets at a point of contact. `normal` is from the first to the second. Where two edges lie flat together, the
/// one that ends there gives its corner.
std::array<Feature, 2> featuresAt(const ConvexPiece& first, const ConvexPiece& second, Vec2 point, Vec2 normal);

} // namespace topple
