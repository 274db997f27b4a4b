#pragma once

#include <topple/space.h>

#include <algorithm>

/// Geometry in the world, measured edge by edge with none of the engine's pieces, trees or collision code.
struct Outline {
    using Vec2 = topple::Vec2;

    struct Segment {
        Vec2 from, to;

        double distanceTo(Vec2 point) const {
            const Vec2 run = to - from;
            const double share = run == Vec2{} ? 0 : std::clamp(dot(point - from, run) / dot(run, run), 0.0, 1.0);
            return length(from + run * share - point);
        }
        bool straddles(const Segment& line) const {
            return cross(line.to - line.from, from - line.from) * cross(line.to - line.from, to - line.from) < 0;
        }
        double distanceTo(const Segment& other) const {
            if (straddles(other) && other.straddles(*this)) return 0;
            return std::min(
                {distanceTo(other.from), distanceTo(other.to), other.distanceTo(from), other.distanceTo(to)});
        }
    };

    std::vector<Segment> edges;
    topple::Region solid; ///< Empty for what is only edges and a radius.
    double radius = 0;
    topple::Aabb box; ///< Of the edges.

    Outline(const topple::Geometry& geometry, const topple::Transform& pose) {
        using namespace topple;
        if (const auto* circle = std::get_if<Circle>(&geometry)) {
            radius = circle->radius;
            addChain({circle->center, circle->center}, pose, false);
        } else if (const auto* capsule = std::get_if<Capsule>(&geometry)) {
            radius = capsule->radius;
            addChain({capsule->from, capsule->to}, pose, false);
        } else if (const auto* line = std::get_if<Polyline>(&geometry)) {
            addChain(line->points, pose, line->closed && line->points.size() > 2);
        } else if (const auto* crate = std::get_if<Box>(&geometry)) {
            const Transform placed = pose * Transform::pose(crate->center, crate->rotation);
            solid.push_back(addChain(topple::box(crate->size.x, crate->size.y), placed, true));
        } else {
            const auto& polygon = std::get<Polygon>(geometry);
            solid.push_back(addChain(polygon.outline, pose, true));
            for (const Ring& hole : polygon.holes) solid.push_back(addChain(hole, pose, true));
        }
    }

    /// From its surface; negative inside.
    double distanceTo(Vec2 point) const {
        double least = topple::infinity;
        for (const Segment& edge : edges) least = std::min(least, edge.distanceTo(point));
        return (topple::contains(solid, point) ? -least : least) - radius;
    }

    /// Exact when it is above 0 and below `enough`. It is 0 or less if they overlap.
    double gapTo(const Outline& other, double enough = topple::infinity) const {
        if (!box.inflated(radius + other.radius + enough).overlaps(other.box)) return enough;
        if (holdsCornerOf(other) || other.holdsCornerOf(*this)) return -radius - other.radius;
        return edgeGapTo(other, enough + radius + other.radius) - radius - other.radius;
    }

    /// For outlines that do not merely touch.
    bool encloses(const Outline& other) const {
        for (const Segment& edge : other.edges)
            if (std::max(distanceTo(edge.from), distanceTo(edge.to)) > -other.radius) return false;
        return solid.empty() || (edgeGapTo(other, other.radius + 1) > other.radius && !other.holdsCornerOf(*this));
    }

private:
    topple::Ring addChain(topple::Ring points, const topple::Transform& pose, bool closed) {
        for (Vec2& point : points) box.include(point = pose.point(point));
        for (std::size_t i = 1; i < points.size(); ++i) edges.push_back({points[i - 1], points[i]});
        if (closed) edges.push_back({points.back(), points.front()});
        return points;
    }

    bool holdsCornerOf(const Outline& other) const {
        return std::ranges::any_of(other.edges, [&](const Segment& edge) {
            return box.contains(edge.from) && topple::contains(solid, edge.from);
        });
    }

    double edgeGapTo(const Outline& other, double least) const {
        for (const Segment& edge : edges) {
            topple::Aabb near{edge.from, edge.from};
            near.include(edge.to);
            if (!near.inflated(least).overlaps(other.box)) continue;
            for (const Segment& facing : other.edges) least = std::min(least, edge.distanceTo(facing));
        }
        return least;
    }
};
