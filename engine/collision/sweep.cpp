#include "sweep.h"

#include "manifold.h"

namespace topple::detail {
namespace {

/// Narrows a stretch of the line to the half-plane dot(normal, p) <= limit, where p is taken from the line's origin.
bool clipToHalfPlane(Crossing& crossing, Vec2 direction, Vec2 normal, double limit) {
    const double rate = dot(normal, direction);
    // Rounding must not let a line that runs along a cut slip between the two pieces.
    if (std::abs(rate) < 1e-12) return limit >= -1e-9;
    const double at = limit / rate;
    if (rate < 0 && at > crossing.enter) {
        crossing.enter = at;
        crossing.enterNormal = normal;
    } else if (rate > 0 && at < crossing.leave) {
        crossing.leave = at;
        crossing.leaveNormal = normal;
    }
    return true;
}

/// The core's faces, each moved out by the radius. A segment is closed off at its ends.
std::optional<Crossing> crossFaces(const Convex& convex, Vec2 origin, Vec2 direction) {
    Crossing crossing{-infinity, infinity};
    for (const Vertex& vertex : convex.all()) {
        const Vec2 offset = vertex.point - origin;
        if (!clipToHalfPlane(crossing, direction, vertex.normal, dot(vertex.normal, offset) + convex.radius)) return {};
        const Vec2 end = -perp(vertex.normal);
        if (convex.count == 2 && !clipToHalfPlane(crossing, direction, end, dot(end, offset))) return {};
    }
    // A bare segment is entered and left at once, and rounding may put the two in either order.
    if (crossing.enter > crossing.leave + 1e-9) return {};
    crossing.leave = std::max(crossing.leave, crossing.enter);
    return crossing;
}

std::optional<Crossing> crossDisc(Vec2 center, double radius, Vec2 origin, Vec2 direction) {
    const double along = dot(center - origin, direction);
    const double aside = cross(center - origin, direction);
    if (std::abs(aside) > radius) return {};
    const double half = std::sqrt(radius * radius - aside * aside);
    const Vec2 across = perp(direction) * aside;
    return Crossing{along - half, along + half, (across - direction * half) / radius,
                    (across + direction * half) / radius};
}

void unite(std::optional<Crossing>& whole, const std::optional<Crossing>& part) {
    if (!whole || !part) {
        whole = whole ? whole : part;
        return;
    }
    if (part->enter < whole->enter) {
        whole->enter = part->enter;
        whole->enterNormal = part->enterNormal;
    }
    if (part->leave > whole->leave) {
        whole->leave = part->leave;
        whole->leaveNormal = part->leaveNormal;
    }
}

double spinBound(const Path& path) {
    if (path.turn == 0) return 0;
    return std::abs(path.turn) * path.start.convex.reachFrom(path.start.frame.localPoint(path.center));
}

} // namespace

Placed Path::at(double time) const {
    if (turn == 0 || time == 0) return {start.convex, {start.frame.origin + travel * time, start.frame.turn}};
    const Vec2 by = turnOf(turn * time);
    return {start.convex,
            {center + travel * time + turned(start.frame.origin - center, by), turned(start.frame.turn, by)}};
}

// Conservative advancement (Mirtich): along the separating axis no point closes faster than the centres do plus
// both spins, so the pieces can safely skip ahead by the gap over that speed.
std::optional<double> firstTouch(const Path& a, const Path& b, double target, double tolerance, int iterations) {
    const double spin = spinBound(a) + spinBound(b);
    double time = 0;
    for (int i = 0; i < iterations; ++i) {
        const Gap gap = findGap(a.at(time), b.at(time));
        const double room = gap.distance - target;
        if (room <= tolerance) break;
        const double closing = dot(gap.normal, a.travel - b.travel) + spin;
        if (closing * (1 - time) < room) return {};
        time += room / closing;
    }
    return time;
}

std::optional<Crossing> crossLine(const Placed& piece, Vec2 origin, Vec2 direction) {
    const Convex& convex = piece.convex;
    const Vec2 from = piece.frame.localPoint(origin);
    const Vec2 along = piece.frame.localVector(direction);
    std::optional<Crossing> crossing;
    if (convex.count > 1) crossing = crossFaces(convex, from, along);
    if (convex.radius > 0)
        for (const Vertex& vertex : convex.all()) unite(crossing, crossDisc(vertex.point, convex.radius, from, along));
    if (crossing) {
        crossing->enterNormal = piece.frame.vector(crossing->enterNormal);
        crossing->leaveNormal = piece.frame.vector(crossing->leaveNormal);
    }
    return crossing;
}

} // namespace topple::detail
