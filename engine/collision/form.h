#pragma once

#include "convex.h"

#include <topple/shape.h>

#include <memory>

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
    explicit Form(const Geometry& geometry);
    Form(const Form&) = delete;
    Form& operator=(const Form&) = delete;

    Geometry geometry() const;
    bool isOf(const Geometry& geometry) const;
    std::span<const Convex> pieces() const { return details_ ? std::span(details_->pieces) : std::span(&only_, 1); }
    const AreaMoments& moments() const { return moments_; }
    std::size_t bytes() const;

    /// Visits the edges of the core's true outline, which leave out the cuts between pieces. The solid is towards
    /// perp(to - from), so a segment comes once each way, and a circle has none.
    template <class Visit>
    void forEachEdge(Visit&& visit) const {
        if (details_ && !details_->outline.empty()) return void(std::ranges::for_each(details_->outline, visit));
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
    /// Whether the first piece is all that there is to the geometry.
    bool isPlainly(const Geometry& geometry) const;
    void addPiece(std::span<const Vec2> points, double radius);

    /// What a circle or a plain convex polygon does without, since its one piece says it all.
    struct Details {
        Geometry geometry;
        std::vector<Convex> pieces;
        std::vector<Edge> outline; ///< Empty unless there are cuts.
    };

    std::vector<Vertex> vertices_;
    Convex only_;
    std::unique_ptr<Details> details_;
    AreaMoments moments_;
};

} // namespace topple::detail
