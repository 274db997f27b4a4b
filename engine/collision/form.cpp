#include "form.h"

#include "require.h"

#include <array>
#include <tuple>

namespace topple::detail {
namespace {

/// Adds up parts by the parallel axis theorem, about a point near them so that a distant shape keeps its digits.
class MomentSum {
public:
    explicit MomentSum(Vec2 about) : about_(about) {}

    void addTriangle(Vec2 a, Vec2 b, Vec2 c) {
        const Vec2 u = b - a;
        const Vec2 v = c - a;
        const double area = cross(u, v) / 2;
        const Vec2 centroid = (a - about_) + (u + v) / 3;
        area_ += area;
        first_ += centroid * area;
        second_ += area * (dot(centroid, centroid) + (dot(u, u) - dot(u, v) + dot(v, v)) / 18);
    }
    AreaMoments total() const {
        const Vec2 centroid = first_ / area_;
        return {area_, about_ + centroid, second_ / area_ - dot(centroid, centroid)};
    }

private:
    Vec2 about_;
    double area_ = 0;
    Vec2 first_;
    double second_ = 0;
};

/// The ring without the vertices on its straight sides, since a contact must span a whole side.
Ring corners(const Ring& ring) {
    Ring kept;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2 in = unit(ring[i] - ring[(i + ring.size() - 1) % ring.size()]);
        const Vec2 out = unit(ring[(i + 1) % ring.size()] - ring[i]);
        if (cross(in, out) > 1e-12 || dot(in, out) < 0) kept.push_back(ring[i]);
    }
    return kept;
}

/// The edges that no other piece runs back along.
std::vector<Edge> unsharedEdges(const std::vector<Ring>& pieces) {
    const auto key = [](const Edge& e) { return std::tuple(e.from.x, e.from.y, e.to.x, e.to.y); };
    std::vector<Edge> edges;
    for (const Ring& ring : pieces)
        for (std::size_t i = 0; i < ring.size(); ++i) edges.push_back({ring[i], ring[(i + 1) % ring.size()]});
    std::vector<Edge> sorted = edges;
    std::ranges::sort(sorted, {}, key);
    std::erase_if(edges,
                  [&](const Edge& e) { return std::ranges::binary_search(sorted, key({e.to, e.from}), {}, key); });
    edges.shrink_to_fit();
    return edges;
}

std::size_t ringBytes(const std::vector<Ring>& rings) {
    std::size_t bytes = heapBytes(rings);
    for (const Ring& ring : rings) bytes += heapBytes(ring);
    return bytes;
}

Geometry withoutPieces(const Geometry& geometry) {
    const auto* polygon = std::get_if<Polygon>(&geometry);
    return polygon ? Polygon{polygon->outline, polygon->holes, polygon->simplify, polygon->decomposition} : geometry;
}

} // namespace

Form::Form(const Geometry& geometry) : details_(std::make_unique<Details>()) {
    std::visit([this](const auto& shape) { build(shape); }, geometry);
    vertices_.shrink_to_fit();
    const Vertex* next = vertices_.data();
    for (Convex& piece : details_->pieces) {
        piece.vertices = next;
        next += piece.count;
        const double depth = piece.count > 2 ? -nearestOnCore(piece, piece.middle()).distance : 0;
        piece.innerRadius = static_cast<float>(piece.radius + depth);
    }
    only_ = details_->pieces.front();
    details_->pieces.shrink_to_fit();
    if (details_->pieces.size() == 1 && isPlainly(geometry))
        details_.reset();
    else
        details_->geometry = geometry;
}

bool Form::isPlainly(const Geometry& geometry) const {
    if (const auto* circle = std::get_if<Circle>(&geometry))
        return only_.count == 1 && *circle == Circle{only_.radius, vertices_.front().point};
    const auto* polygon = std::get_if<Polygon>(&geometry);
    return polygon != nullptr && only_.count > 2 && polygon->holes.empty() && polygon->simplify == 0 &&
           polygon->decomposition == Decomposition::Convex &&
           std::ranges::equal(polygon->outline, vertices_, {}, {}, &Vertex::point);
}

bool Form::isOf(const Geometry& geometry) const {
    return details_ ? details_->geometry == geometry : isPlainly(geometry);
}

Geometry Form::geometry() const {
    if (details_) return withoutPieces(details_->geometry);
    if (only_.count == 1) return Circle{only_.radius, vertices_.front().point};
    Polygon polygon;
    for (const Vertex& vertex : vertices_) polygon.outline.push_back(vertex.point);
    return polygon;
}

void Form::addPiece(std::span<const Vec2> points, double radius) {
    for (std::size_t i = 0; i < points.size(); ++i)
        vertices_.push_back({points[i], -perp(unit(points[(i + 1) % points.size()] - points[i]))});
    details_->pieces.push_back({.count = static_cast<Index>(points.size()), .radius = radius});
}

void Form::build(const Circle& circle) {
    requirePositive({"circle"}, "radius", circle.radius);
    requireBetween({"circle"}, "radius", circle.radius, 0, maxCoordinate);
    requirePlace({"circle"}, "center", circle.center);
    addPiece(std::array{circle.center}, circle.radius);
    moments_ = {pi * circle.radius * circle.radius, circle.center, circle.radius * circle.radius / 2};
}

void Form::build(const Box& shape) {
    requirePositive({"box"}, "width", shape.size.x);
    requirePositive({"box"}, "height", shape.size.y);
    requirePlace({"box"}, "center", shape.center);
    requireFinite({"box"}, "rotation", shape.rotation);
    const Frame frame{shape.center, direction(shape.rotation)};
    const Vec2 half = shape.size / 2;
    requirePlace({"box"}, "half its size", half);
    const std::array<Vertex, 4> local{
        {{-half, {0, -1}}, {{half.x, -half.y}, {1, 0}}, {half, {0, 1}}, {{-half.x, half.y}, {-1, 0}}}};
    for (const Vertex& vertex : local) vertices_.push_back({frame.point(vertex.point), frame.vector(vertex.normal)});
    details_->pieces.push_back({.count = 4});
    moments_ = {shape.size.x * shape.size.y, shape.center, dot(shape.size, shape.size) / 12};
}

void Form::build(const Capsule& capsule) {
    requirePositive({"capsule"}, "radius", capsule.radius);
    requireBetween({"capsule"}, "radius", capsule.radius, 0, maxCoordinate);
    requirePlace({"capsule"}, "from", capsule.from);
    requirePlace({"capsule"}, "to", capsule.to);
    const double span = length(capsule.to - capsule.from);
    const double r = capsule.radius;
    const std::array ends{capsule.from, capsule.to};
    addPiece(std::span(ends).first(span > 0 ? 2 : 1), r);

    // Each cap's centroid lies 4r / 3pi beyond its end of the segment.
    const double caps = pi * r * r;
    const double middle = 2 * r * span;
    const double second =
        caps * (r * r / 2 + span * span / 4 + span * 4 * r / (3 * pi)) + middle * (span * span + 4 * r * r) / 12;
    moments_ = {caps + middle, (capsule.from + capsule.to) / 2, second / (caps + middle)};
}

void Form::build(const Polyline& polyline) {
    const std::vector<Vec2>& points = polyline.points;
    for (const Vec2 point : points) requirePlace({"polyline"}, "a point", point);
    const bool closes = polyline.closed && points.size() > 2;
    for (std::size_t i = closes ? 0 : 1; i < points.size(); ++i) {
        const std::array ends{points[(i + points.size() - 1) % points.size()], points[i]};
        if (length(ends[1] - ends[0]) > 0) addPiece(ends, 0);
    }
    if (details_->pieces.empty()) refuse({"polyline"}, "it has no length; give it at least two points that differ");
    moments_.centroid = bounds(points).center();
}

void Form::build(const Polygon& polygon) {
    for (const Vec2 point : polygon.outline) requirePlace({"polygon"}, "a point of its outline", point);
    for (const Ring& hole : polygon.holes)
        for (const Vec2 point : hole) requirePlace({"polygon"}, "a point of a hole", point);
    const std::vector<Ring> computed = polygon.pieces.empty() ? convexPieces(polygon) : std::vector<Ring>{};
    const std::vector<Ring>& rings = polygon.pieces.empty() ? computed : polygon.pieces;
    for (const Ring& ring : polygon.pieces) {
        for (const Vec2 point : ring) requirePlace({"polygon"}, "a point of a piece", point);
        if (ring.size() < 3 || signedArea(ring) < 0 || !isConvex(ring))
            refuse({"polygon"}, "a piece is not clockwise and convex; leave `pieces` empty to have them worked out");
    }

    MomentSum sum(rings.empty() ? Vec2{} : rings.front().front());
    for (const Ring& ring : rings) {
        const Ring points = corners(ring);
        if (points.size() < 3) continue;
        addPiece(points, 0);
        for (std::size_t i = 2; i < points.size(); ++i) sum.addTriangle(points[0], points[i - 1], points[i]);
    }
    moments_ = sum.total();
    if (!(moments_.area > 0))
        refuse({"polygon"}, "its outline encloses no area; give it at least three points that are not in line");
    if (rings.size() > 1) details_->outline = unsharedEdges(rings);
}

std::size_t Form::bytes() const {
    std::size_t total = sizeof(Form) + heapBytes(vertices_);
    if (!details_) return total;
    total += sizeof(Details) + heapBytes(details_->pieces, details_->outline);
    if (const auto* polyline = std::get_if<Polyline>(&details_->geometry)) total += heapBytes(polyline->points);
    if (const auto* polygon = std::get_if<Polygon>(&details_->geometry))
        total += heapBytes(polygon->outline) + ringBytes(polygon->holes) + ringBytes(polygon->pieces);
    return total;
}

} // namespace topple::detail
