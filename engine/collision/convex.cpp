#include "convex.h"

namespace topple::detail {
namespace {

Nearest nearestAtVertex(Vec2 vertex, Vec2 point) {
    const Vec2 offset = point - vertex;
    const double distance = length(offset);
    // Shapes on one spot must part somehow, and up is where there is usually room.
    return {distance, distance > 0 ? offset * (1 / distance) : Vec2{0, -1}, none};
}

} // namespace

Vec2 Convex::middle() const {
    Vec2 sum;
    for (const Vertex& vertex : all()) sum += vertex.point;
    return sum / count;
}

double Convex::reachFrom(Vec2 point) const {
    double squared = 0;
    for (const Vertex& vertex : all()) squared = std::max(squared, dot(vertex.point - point, vertex.point - point));
    return std::sqrt(squared);
}

Aabb Placed::bounds() const {
    Aabb box;
    for (const Vertex& vertex : convex.all()) box.include(frame.vector(vertex.point));
    return Aabb{box.min + frame.origin, box.max + frame.origin}.inflated(convex.radius);
}

double Placed::extent(Vec2 direction, Vec2 from) const {
    const Vec2 local = frame.localVector(direction);
    double furthest = -infinity;
    for (const Vertex& vertex : convex.all()) furthest = std::max(furthest, dot(local, vertex.point));
    return furthest + dot(direction, frame.origin - from) + convex.radius;
}

double Placed::distanceTo(Vec2 point) const {
    return nearestOnCore(convex, frame.localPoint(point)).distance - convex.radius;
}

Nearest nearestOnCore(const Convex& convex, Vec2 point) {
    if (convex.count == 1) return nearestAtVertex(convex.vertices[0].point, point);

    Index face = 0;
    double height = -infinity;
    for (Index i = 0; i < convex.count; ++i) {
        const double above = dot(convex.vertices[i].normal, point - convex.vertices[i].point);
        face += (i - face) * static_cast<Index>(above > height);
        height = std::max(height, above);
    }
    // Outside, the nearest point lies on the face that the point is highest above. A segment has no inside.
    if (height > 0 || convex.count == 2) {
        const Vec2 from = convex.vertices[face].point;
        const Vec2 to = convex.vertices[convex.after(face)].point;
        if (dot(point - from, to - from) < 0) return nearestAtVertex(from, point);
        if (dot(point - to, to - from) > 0) return nearestAtVertex(to, point);
    }
    return {height, convex.vertices[face].normal, face};
}

} // namespace topple::detail
