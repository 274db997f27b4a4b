#pragma once

#include "convex.h"

#include <topple/shape.h>

namespace topple::detail {

struct Edge {
    Vec2 from;
    Vec2 to;
};

struct AreaMoments {
    double area = 0;
    Vec2 centroid;
    double inertia = 0; ///< About the centroid, for each unit of mass.
};

/// A shape's geometry with all that follows from it. It never changes, so shapes and copies of a Space share it.
class Form {
public:
    /// Throws Error for geometry out of range.
    explicit Form(Geometry geometry);
    Form(const Form&) = delete;
    Form& operator=(const Form&) = delete;

    const Geometry& geometry() const { return geometry_; }
    std::span<const Convex> pieces() const { return pieces_.empty() ? std::span(&only_, 1) : std::span(pieces_); }
    const AreaMoments& moments() const { return moments_; }
    std::size_t bytes() const;

    /// Visits the edges of the core's true outline, which leave out the cuts between pieces. The solid is towards
    /// perp(to - from), so a segment comes once each way, and a circle has none.
    template <class Visit>
    void forEachEdge(Visit&& visit) const {
        for (const Edge& edge : outline_) visit(edge);
        if (!outline_.empty()) return;
        for (const Convex& piece : pieces())
            for (Index i = 0; i < piece.count && piece.count > 1; ++i)
                visit(Edge{piece.vertices[i].point, piece.vertices[piece.after(i)].point});
    }

private:
    void build(const Circle& circle);
    void build(const Box& shape);
    void build(const Capsule& capsule);
    void build(const Polyline& polyline);
    void build(const Polygon& polygon);
    void addPiece(std::span<const Vec2> points, double radius);

    Geometry geometry_;
    std::vector<Vertex> vertices_;
    Convex only_;                ///< The piece, if there is just one...
    std::vector<Convex> pieces_; ///< ...or else all of them.
    std::vector<Edge> outline_;  ///< Empty unless there are cuts.
    AreaMoments moments_;
};

} // namespace topple::detail
