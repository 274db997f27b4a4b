#pragma once

#include "dice.h"

#include <topple/math.h>

#include <cstdint>
#include <span>
#include <vector>

namespace topple {

/// A constrained Delaunay triangulation of a frame, which takes points and walls one at a time.
///
/// An edge is a pair of half-edges, e and twin(e), which keep their numbers for good. Each triangle is a clockwise
/// cycle of three halves. Every decision that shapes the mesh is exact, so it is valid whatever is put into it.
class Triangulation {
public:
    using Vertex = std::uint32_t;
    using Half = std::uint32_t;
    /// The set of outlines that run along an edge, in the low six bits. An edge with any is a wall, and never flips.
    using Owners = std::uint8_t;

    static constexpr std::uint32_t none = ~0U;
    /// The frame's corners are the first vertices.
    static constexpr Vertex frameCorners = 4;
    /// The frame's sides are the first edges. Their even halves face inwards.
    static constexpr Half frameHalves = 8;

    /// What lies between two vertices: a vertex, a wall, or nothing.
    struct Obstacle {
        Vertex vertex = none;
        Half wall = none;
    };

    /// Makes a frame that stands well clear of `bounds`, with room for about `points` vertices.
    Triangulation(const Aabb& bounds, std::size_t points);

    /// Adds points within the bounds in O(n log n) expected time, and returns the vertex of each.
    /// A vertex that is found within `reach` of a point stands in for it.
    std::vector<Vertex> insert(std::span<const Vec2> points, double reach);

    /// The edge between two vertices if it is there already and no vertex grazes it within `reach`, or else `none`.
    Half clearEdge(Vertex a, Vertex b, double reach) const;
    /// Toggles `owners` on the edge from a to b, making it if need be.
    /// If a wall crosses it or a vertex grazes it within `reach`, reports one such and changes nothing.
    Obstacle connect(Vertex a, Vertex b, Owners owners, double reach);
    /// Adds the owners that the edge lacks and removes those that it has. An edge left with none may flip.
    void toggle(Half e, Owners owners);
    /// Takes a wall's owners away, and inserts a point that lies on it but for rounding.
    Vertex breach(Half wall, Vec2 point, double reach);

    static constexpr Half twin(Half e) { return e ^ 1U; }
    Half next(Half e) const { return halves_[e].next; }
    Half previous(Half e) const { return next(next(e)); }
    /// The next half that leaves from(e), clockwise.
    Half around(Half e) const { return twin(previous(e)); }
    Half leaving(Vertex v) const { return leaving_[v]; }
    Vertex from(Half e) const { return halves_[e].from; }
    Vertex to(Half e) const { return from(twin(e)); }
    Vertex apex(Half e) const { return to(next(e)); }
    Vec2 point(Vertex v) const { return points_[v]; }
    Owners owners(Half e) const { return owners_[e / 2]; }
    Vertex vertexCount() const { return static_cast<Vertex>(points_.size()); }
    Half halfCount() const { return static_cast<Half>(halves_.size()); }

private:
    struct HalfEdge {
        Vertex from = none;
        Half next = none;
    };
    /// Marks an edge that belongs to no outline and yet must not flip.
    static constexpr Owners held = 0x80;

    Half addEdge(Vertex a, Vertex b);
    void setEnds(Half e, Vertex a, Vertex b);
    void link(Half a, Half b, Half c);
    int sideOf(Half e, Vec2 p) const;
    Half locate(Vec2 p, Half start);
    Vertex insertFrom(Half start, Vec2 p, double reach);
    void splitTriangle(Half e, Vertex v);
    void splitEdge(Half e, Vertex v);
    bool wantsFlip(Half e) const;
    void flip(Half e);
    void relax(Half e);
    Half edgeOrSparserEnd(Vertex a, Vertex b, Vertex& sparser) const;
    Vertex grazingApex(Half e, double reach) const;
    Obstacle survey(Vertex a, Vertex b, double reach);
    void fillCavity(std::vector<Half>& rim, Half base, std::size_t& reused);

    std::vector<Vec2> points_;
    std::vector<Half> leaving_;
    std::vector<HalfEdge> halves_;
    std::vector<Owners> owners_;
    Dice dice_;

    // Scratch space, kept for its capacity.
    std::vector<Half> suspects_;
    std::vector<Half> crossed_;
    std::vector<Half> outwardRim_;
    std::vector<Half> homewardRim_;
};

} // namespace topple
