#include "separation.h"

#include <algorithm>

namespace topple {
namespace {

using Source = SeparatingAxis::Source;

/// Below this, in pixels or as a sine, a difference is only rounding.
constexpr double rounding = 1e-9;
/// The cosine within which an edge counts as facing along a contact's normal: about 3 degrees.
constexpr double flat = 0.9986;

SeparatingAxis measure(const ConvexPiece& first, const ConvexPiece& second, Vec2 line, Source source) {
    const SeparatingAxis forward{source, line, project(first, line), project(second, line)};
    const SeparatingAxis backward{source, -line, project(first, -line), project(second, -line)};
    return backward.gap() > forward.gap() ? backward : forward;
}

/// Any direction will do for vertices that coincide.
Vec2 betweenNearestVertices(const ConvexPiece& first, const ConvexPiece& second) {
    Vec2 shortest = second.core[0] - first.core[0];
    for (const Vec2 from : first.core)
        for (const Vec2 to : second.core)
            if (dot(to - from, to - from) < dot(shortest, shortest)) shortest = to - from;
    return shortest == Vec2{} ? Vec2{1, 0} : unit(shortest);
}

bool hasEdgeFacing(const ConvexPiece& piece, Vec2 outward) {
    for (std::size_t edge = 0; edge < piece.edgeCount(); ++edge)
        if (dot(piece.normal(edge), outward) > flat) return true;
    return false;
}

/// An axis that both pieces have is credited to one whose edge faces the other.
void creditFacingEdge(SeparatingAxis& axis, const ConvexPiece& first, const ConvexPiece& second) {
    if (axis.source == Source::FirstEdge && !hasEdgeFacing(first, axis.direction) &&
        hasEdgeFacing(second, -axis.direction))
        axis.source = Source::SecondEdge;
}

std::size_t nearestVertex(const ConvexPiece& piece, Vec2 point) {
    const auto nearest = std::ranges::min_element(piece.core, {}, [&](Vec2 vertex) { return length(vertex - point); });
    return static_cast<std::size_t>(nearest - piece.core.begin());
}

Feature vertexFeature(const ConvexPiece& piece, Vec2 vertex, Vec2 outward) {
    if (piece.core.size() == 1) return {Feature::Form::Curve, outward};
    const std::size_t at = nearestVertex(piece, vertex);
    const std::size_t count = piece.core.size();
    const Vec2 here = piece.core[at];
    const Vec2 bisector = unit(here - piece.core[(at + 1) % count]) + unit(here - piece.core[(at + count - 1) % count]);
    return {piece.radius > 0 ? Feature::Form::Curve : Feature::Form::Corner,
            length(bisector) > rounding ? unit(bisector) : outward};
}

} // namespace

Vec2 ConvexPiece::support(Vec2 along) const {
    return *std::ranges::max_element(core, {}, [along](Vec2 vertex) { return dot(vertex, along); });
}

std::vector<ConvexPiece> piecesOf(const Figure& figure, const Transform& pose) {
    std::vector<ConvexPiece> pieces;
    const auto add = [&](Ring core) {
        for (Vec2& point : core) point = pose.point(point);
        core.erase(std::unique(core.begin(), core.end()), core.end());
        if (core.size() > 1 || figure.radius > 0) pieces.push_back({std::move(core), figure.radius});
    };
    for (const Ring& ring : figure.pieces) add(ring);
    if (!figure.pieces.empty()) return pieces;
    for (const Ring& path : figure.boundary) {
        for (std::size_t i = 1; i < path.size(); ++i) add({path[i - 1], path[i]});
        if (figure.closed && path.size() > 2) add({path.back(), path.front()});
    }
    return pieces;
}

AxisSpan project(const ConvexPiece& piece, Vec2 axis) {
    return {dot(piece.support(-axis), axis) - piece.radius, dot(piece.support(axis), axis) + piece.radius};
}

Separation separate(const ConvexPiece& first, const ConvexPiece& second) {
    Separation found{{first, second}};
    const auto isNew = [&](Vec2 line) {
        return std::ranges::none_of(found.axes, [line](const SeparatingAxis& axis) {
            return std::abs(cross(axis.direction, line)) < rounding;
        });
    };
    const auto add = [&](SeparatingAxis axis) {
        creditFacingEdge(axis, first, second);
        found.axes.push_back(axis);
        if (axis.gap() > found.distance()) found.deciding = found.axes.size() - 1;
    };
    for (const Source source : {Source::FirstEdge, Source::SecondEdge}) {
        const ConvexPiece& piece = source == Source::FirstEdge ? first : second;
        for (std::size_t edge = 0; edge < piece.edgeCount(); ++edge)
            if (const Vec2 line = piece.normal(edge); isNew(line)) add(measure(first, second, line, source));
    }
    const SeparatingAxis last = measure(first, second, betweenNearestVertices(first, second), Source::NearestVertices);
    const bool round = first.radius + second.radius > 0;
    if (isNew(last.direction) && (round || last.gap() > found.distance() + rounding)) add(last);
    return found;
}

std::optional<Separation> separateNearest(std::span<const ConvexPiece> first, std::span<const ConvexPiece> second) {
    std::vector<Aabb> boxes;
    for (const ConvexPiece& piece : second) boxes.push_back(piece.bounds());
    std::optional<Separation> best;
    for (const ConvexPiece& piece : first) {
        const Aabb box = piece.bounds();
        for (std::size_t i = 0; i < second.size(); ++i) {
            if (best && !box.inflated(std::max(best->distance(), 0.0)).overlaps(boxes[i])) continue;
            Separation tried = separate(piece, second[i]);
            if (!best || tried.distance() < best->distance()) best = std::move(tried);
        }
    }
    return best;
}

std::array<Feature, 2> featuresAt(const ConvexPiece& first, const ConvexPiece& second, Vec2 point, Vec2 normal) {
    const std::array pieces{&first, &second};
    const std::array outward{normal, -normal};
    std::array<Feature, 2> features;
    for (const std::size_t side : {0U, 1U}) {
        const ConvexPiece& piece = *pieces[side];
        features[side] = hasEdgeFacing(piece, outward[side])
                             ? Feature{Feature::Form::Edge, outward[side]}
                             : vertexFeature(piece, piece.support(outward[side]), outward[side]);
    }
    if (features[0].form != Feature::Form::Edge || features[1].form != Feature::Form::Edge) return features;
    const auto toEnd = [&](std::size_t side) {
        return std::abs(cross(pieces[side]->core[nearestVertex(*pieces[side], point)] - point, normal));
    };
    const std::size_t ending = toEnd(0) < toEnd(1) ? 0 : 1;
    features[ending] = vertexFeature(*pieces[ending], point, outward[ending]);
    return features;
}

} // namespace topple
