#pragma once

#include "triangulation.h"

#include <topple/geometry.h>

#include <array>

namespace topple {

/// One or two regions laid into a triangulation, so that each triangle is wholly in or out of each.
///
/// An edge that meets a vertex is routed through it, and two that cross are both routed through a new one. A route
/// keeps its ends, and edges that coincide cancel in pairs, so however points round, every vertex has an even number
/// of each region's walls and the even-odd fill is well defined. Things less than a hair apart count as meeting,
/// so that rounding in the input leaves no slivers.
class Arrangement {
public:
    using Vertex = Triangulation::Vertex;
    using Half = Triangulation::Half;
    using Owners = Triangulation::Owners;

    static constexpr Owners firstRegion = 1;
    static constexpr Owners secondRegion = 2;

    /// How far to go with edges that meet.
    enum class Goal : std::uint8_t {
        Fill,         ///< Resolve them all. Rings are first reduced to their corners.
        Routes,       ///< Resolve them all, and remember enough for `routes`.
        FirstContact, ///< Stop at the first. Only `hasContact` may be asked.
    };

    /// Coordinates must be finite. Throws Error for more than `maxCrossings` crossings.
    explicit Arrangement(const Region& first, const Region& second = {}, Goal goal = Goal::Fill);

    const Triangulation& mesh() const { return mesh_; }
    /// Whether any edge meets another, but for neighbours at their common end.
    bool hasContact() const { return contact_; }
    /// For each half-edge, the regions that cover its triangle.
    std::vector<Owners> cover() const;
    /// For each ring, all the vertices that it passes through, in order.
    std::vector<std::vector<Vertex>> routes() const;

private:
    struct Segment {
        Vertex from = 0;
        Vertex to = 0;
        Owners owner = 0;
    };
    struct Input {
        std::vector<Vec2> points;
        std::vector<std::size_t> ringEnds;
        std::size_t firstRegionEnd = 0;
        Aabb bounds;
    };
    /// The lower and the higher end of a segment, a serial number, and the vertex that it was routed through.
    using Detour = std::array<std::uint32_t, 4>;

    static Input gather(const Region& first, const Region& second, Goal goal);
    Arrangement(Input input, Goal goal);
    void lay(Segment segment);
    bool cross(Segment segment, Half wall, double reach);
    void reroute(Segment segment, Vertex through);

    Triangulation mesh_;
    Goal goal_;
    double hair_;
    std::vector<Vertex> vertices_; ///< One for each input point.
    std::vector<std::size_t> ringEnds_;
    std::vector<Segment> pending_;
    std::vector<Detour> detours_;
    std::size_t crossingCount_ = 0;
    std::size_t detourCount_ = 0;
    bool contact_ = false;
};

} // namespace topple
