#include "manifold.h"

#include "tolerances.h"

namespace topple::detail {
namespace {

/// B's face must beat A's by this many pixels, so that rounding does not flip a resting contact's reference face.
constexpr double preferenceForA = 0.01;

struct FaceHeight {
    Index face = 0;
    double height = -infinity;
};

/// `lowestAlong(normal)` is the least dot product of a normal, in the other piece's axes, with its vertices.
template <class Lowest>
FaceHeight highestFace(const Convex& own, const Frame& map, Lowest lowestAlong) {
    const Vec2 otherOrigin = map.localPoint({});
    FaceHeight best;
    for (Index i = 0; i < own.count; ++i) {
        const Vertex& face = own.vertices[i];
        const double above = lowestAlong(map.vector(face.normal)) + dot(face.normal, otherOrigin - face.point);
        best.face += (i - best.face) * static_cast<Index>(above > best.height);
        best.height = std::max(best.height, above);
    }
    return best;
}

/// The face of `own` that all of `other` stands highest above. `map` takes own's coordinates to other's.
FaceHeight highestFace(const Convex& own, const Convex& other, const Frame& map) {
    // A small piece repeats its last vertex, so that the loop over them has a fixed length and unrolls.
    const auto height = [&](Vec2 normal, Index j) {
        return dot(normal, other.vertices[std::min(j, other.count - 1)].point);
    };
    const auto lowestOfFour = [&](Vec2 n, Index j) {
        return std::min(std::min(height(n, j), height(n, j + 1)), std::min(height(n, j + 2), height(n, j + 3)));
    };
    if (other.count <= 4) return highestFace(own, map, [&](Vec2 n) { return lowestOfFour(n, 0); });
    if (other.count <= 8)
        return highestFace(own, map, [&](Vec2 n) { return std::min(lowestOfFour(n, 0), lowestOfFour(n, 4)); });

    Index deepest = 0;
    const Vec2 first = map.vector(own.vertices[0].normal);
    for (Index j = 1; j < other.count; ++j) deepest = height(first, j) < height(first, deepest) ? j : deepest;
    return highestFace(own, map, [&, last = first](Vec2 normal) mutable {
        // The normal only turns clockwise, so the deepest vertex only moves on. After a turn as sharp as a half,
        // its next edge may seem to rise, so the turn is taken in two.
        const Vec2 between = dot(last, normal) < 0 ? perp(last) : normal;
        last = normal;
        for (const Vec2 n : {between, normal})
            for (Index moves = 0; moves < other.count && height(n, other.after(deepest)) <= height(n, deepest); ++moves)
                deepest = other.after(deepest);
        return height(normal, deepest);
    });
}

/// The gap between the vertex of `other` that is nearest to `own`, and `own`, which is on `side`.
Gap nearestVertex(const Placed& own, const Placed& other, Side side) {
    Nearest best{.distance = infinity};
    Vec2 vertex;
    for (Index i = 0; i < other.convex.count; ++i) {
        const Vec2 point = other.vertex(i);
        const Nearest nearest = nearestOnCore(own.convex, own.frame.localPoint(point));
        if (nearest.distance < best.distance) {
            best = nearest;
            vertex = point;
        }
    }
    const Vec2 outward = own.frame.vector(best.normal);
    const double distance = best.distance - own.convex.radius - other.convex.radius;
    return {distance, side == Side::A ? outward : -outward, best.face == none ? Face{} : Face{side, best.face},
            vertex - outward * (other.convex.radius + distance / 2)};
}

/// For cores that do not overlap, whose closest points always include a vertex.
Gap nearestVertexOfEither(const Placed& a, const Placed& b) {
    const Gap ofB = nearestVertex(a, b, Side::A);
    const Gap ofA = nearestVertex(b, a, Side::B);
    return ofA.distance < ofB.distance ? ofA : ofB;
}

Gap gapBetweenFaces(const Placed& a, const Placed& b, double preference, double enough) {
    const double radii = a.convex.radius + b.convex.radius;
    const FaceHeight onA = highestFace(a.convex, b.convex, a.frame.within(b.frame));
    const FaceHeight onB =
        onA.height - radii > enough ? FaceHeight{} : highestFace(b.convex, a.convex, b.frame.within(a.frame));
    if (onB.height > onA.height + preference) return {onB.height - radii, -b.normal(onB.face), {Side::B, onB.face}};
    return {onA.height - radii, a.normal(onA.face), {Side::A, onA.face}};
}

/// Midway between a face and the other piece's deepest point.
Vec2 deepestPoint(const Placed& a, const Placed& b, const Gap& gap) {
    const Placed& other = gap.face.side == Side::A ? b : a;
    const Vec2 inward = gap.face.side == Side::A ? -gap.normal : gap.normal;
    Index deepest = 0;
    for (Index i = 1; i < other.convex.count; ++i)
        if (dot(inward, other.vertex(i) - other.vertex(deepest)) > 0) deepest = i;
    return other.vertex(deepest) + inward * (other.convex.radius + gap.distance / 2);
}

Index mostOpposedFace(const Convex& convex, Vec2 normal) {
    Index face = 0;
    double least = infinity;
    for (Index i = 0; i < convex.count; ++i) {
        const double agreement = dot(normal, convex.vertices[i].normal);
        face += (i - face) * static_cast<Index>(agreement < least);
        least = std::min(least, agreement);
    }
    return face;
}

} // namespace

Gap findGap(const Placed& a, const Placed& b, double enough) {
    if (b.convex.count == 1) return nearestVertex(a, b, Side::A);
    if (a.convex.count == 1) return nearestVertex(b, a, Side::B);
    Gap gap = gapBetweenFaces(a, b, preferenceForA, enough);
    const double radii = a.convex.radius + b.convex.radius;
    // Round ends, and segments that lie in line, can be much further apart than any face shows.
    const bool facesMayMislead = radii > 0 || a.convex.count + b.convex.count == 4;
    if (!facesMayMislead || gap.distance > enough) return gap;
    if (gap.distance + radii >= -preferenceForA) {
        const Gap nearest = nearestVertexOfEither(a, b);
        if (nearest.distance > gap.distance + 2 * preferenceForA && gap.distance + radii > -1e-9) return nearest;
        gap.point = nearest.point;
    } else {
        gap.point = deepestPoint(a, b, gap);
    }
    return gap;
}

Gap gapAlong(const Placed& a, const Placed& b, Face face) {
    const Placed& own = face.side == Side::A ? a : b;
    const Placed& other = face.side == Side::A ? b : a;
    const Vec2 outward = own.normal(face.index);
    const double distance = -other.extent(-outward, own.vertex(face.index)) - own.convex.radius;
    return {distance, face.side == Side::A ? outward : -outward, face};
}

Manifold clipToFace(const Placed& a, const Placed& b, Face face) {
    const bool onA = face.side == Side::A;
    const Placed& own = onA ? a : b;
    const Placed& other = onA ? b : a;
    const Index faceEnd = own.convex.after(face.index);
    const Vec2 start = own.vertex(face.index);
    const Vec2 normal = own.normal(face.index);
    const Vec2 tangent = perp(normal);
    const double width = dot(tangent, own.vertex(faceEnd) - start);

    // In the face's own axes: x along it, y above it. The facing edge runs the other way, from high x to low.
    const Index highVertex = mostOpposedFace(other.convex, other.frame.localVector(normal));
    const Index lowVertex = other.convex.after(highVertex);
    const Vec2 high = unturned(other.vertex(highVertex) - start, normal);
    const Vec2 low = unturned(other.vertex(lowVertex) - start, normal);
    const Vec2 ends[2] = {{low.y, low.x}, {high.y, high.x}};

    Manifold manifold{onA ? normal : -normal, face};
    // A corner that overlaps the face's end by a hair slips past, as a crate does into a slot of its own width.
    const double hair = other.convex.radius > 0 ? 0 : std::min(seamWidth, width / 4);
    if (ends[1].x < hair || ends[0].x > width - hair) return manifold;

    const double run = ends[1].x - ends[0].x;
    const double slope = run > 1e-9 ? (ends[1].y - ends[0].y) / run : 0;
    const auto pointAt = [&](Vec2 end, Index ownVertex, Index otherVertex) {
        const double x = std::clamp(end.x, 0.0, width);
        const double separation = end.y + slope * (x - end.x) - own.convex.radius - other.convex.radius;
        const Index features =
            onA ? ownVertex << 16U | (otherVertex & 0xffffU) : otherVertex << 16U | (ownVertex & 0xffffU);
        return ManifoldPoint{start + tangent * x + normal * (own.convex.radius + separation / 2), separation, features};
    };
    auto& [deep, shallow] = manifold.points;
    deep = pointAt(ends[0], face.index, lowVertex);
    shallow = pointAt(ends[1], faceEnd, highVertex);
    if (shallow.separation < deep.separation) std::swap(deep, shallow);

    // The second point catches a corner as it swings down, unless the edge stands too steeply for that to be soon.
    const bool steep = shallow.separation > contactMargin && (std::abs(slope) > 0.5 || run <= 1e-9);
    manifold.count = other.convex.count == 1 || steep ? 1 : 2;
    return manifold;
}

Manifold manifoldAcross(const Placed& a, const Placed& b, const Gap& gap) {
    const auto onePoint = [&](Vec2 position) {
        return Manifold{gap.normal, gap.face, 1, {ManifoldPoint{position, gap.distance}}};
    };
    if (gap.face.side == Side::Neither || a.convex.count == 1 || b.convex.count == 1) return onePoint(gap.point);
    const Manifold clipped = clipToFace(a, b, gap.face);
    if (clipped.count > 0) return clipped;
    if (a.convex.radius + b.convex.radius > 0) return onePoint(gap.point);
    return gap.distance < -2 * seamWidth ? onePoint(deepestPoint(a, b, gap)) : clipped;
}

Gap closestPoints(const Placed& a, const Placed& b) {
    if (a.convex.count == 1 || b.convex.count == 1) return findGap(a, b);
    Gap gap = gapBetweenFaces(a, b, 0, infinity);
    if (gap.distance + a.convex.radius + b.convex.radius > -1e-9) return nearestVertexOfEither(a, b);
    // Where two faces are parallel, the deepest vertex of one may lie far beyond the end of the other.
    const Placed& own = gap.face.side == Side::A ? a : b;
    const Vec2 start = own.vertex(gap.face.index);
    const Vec2 run = own.vertex(own.convex.after(gap.face.index)) - start;
    gap.point = deepestPoint(a, b, gap);
    const double share = dot(gap.point - start, run) / dot(run, run);
    gap.point += run * (std::clamp(share, 0.0, 1.0) - share);
    return gap;
}

} // namespace topple::detail
