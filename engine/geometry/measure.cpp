#include "arrangement.h"
#include "predicates.h"
#include "rings.h"

#include <topple/geometry.h>

#include <algorithm>

namespace topple {
namespace {

/// How often the ring changes between going down and going up, by the given sense of "higher".
template <typename Higher>
int reversals(std::span<const Vec2> ring, Higher higher) {
    int count = 0;
    int first = 0;
    int last = 0;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2 a = ring[i];
        const Vec2 b = ring[(i + 1) % ring.size()];
        const int way = static_cast<int>(higher(a, b)) - static_cast<int>(higher(b, a));
        if (way == 0) continue;
        if (first == 0) first = way;
        if (way == -last) ++count;
        last = way;
    }
    return count + (first != last ? 1 : 0);
}

enum class Place : std::uint8_t { Outside, Inside, OnRing };

Place place(std::span<const Vec2> ring, Vec2 point) {
    bool inside = false;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const auto [top, bottom] = std::minmax(ring[i], ring[i + 1 < ring.size() ? i + 1 : 0], above);
        if (above(point, top) || above(bottom, point)) continue;
        const int side = turn(top, bottom, point);
        if (side == 0) return Place::OnRing;
        if (side > 0) inside = !inside;
    }
    return inside ? Place::Inside : Place::Outside;
}

bool isFinite(Vec2 p) {
    return std::isfinite(p.x) && std::isfinite(p.y);
}

} // namespace

double signedArea(std::span<const Vec2> ring) {
    // Measuring from the first point keeps the digits of a small ring that lies far out.
    double doubled = 0;
    for (std::size_t i = 2; i < ring.size(); ++i) doubled += cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
    return doubled / 2;
}

double area(const Region& region) {
    double sum = 0;
    for (const Ring& ring : clean(region)) sum += signedArea(ring);
    return sum;
}

Winding winding(std::span<const Vec2> ring) {
    const double size = signedArea(ring);
    if (size > 0) return Winding::Clockwise;
    return size < 0 ? Winding::Anticlockwise : Winding::None;
}

Aabb bounds(std::span<const Vec2> points) {
    Aabb box;
    for (const Vec2 p : points) box.include(p);
    return box;
}

Aabb bounds(const Region& region) {
    Aabb box;
    for (const Ring& ring : region) box.include(bounds(ring));
    return box;
}

bool contains(std::span<const Vec2> ring, Vec2 point) {
    return isFinite(point) && place(ring, point) != Place::Outside;
}

bool contains(const Region& region, Vec2 point) {
    if (!isFinite(point)) return false;
    bool inside = false;
    for (const Ring& ring : region) {
        const Place found = place(ring, point);
        if (found == Place::OnRing) return true;
        if (found == Place::Inside) inside = !inside;
    }
    return inside;
}

bool isConvex(std::span<const Vec2> ring) {
    // Going down once and up once rules out a star, whose turns also all agree.
    if (!std::ranges::all_of(ring, isFinite) || reversals(ring, above) != 2) return false;
    const Ring points = withoutRepeats(ring);
    int way = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec2 a = points[i];
        const Vec2 b = points[(i + 1) % points.size()];
        const Vec2 c = points[(i + 2) % points.size()];
        const int here = turn(a, b, c);
        if (here == 0 ? above(a, b) != above(b, c) : here == -way) return false;
        if (here != 0) way = here;
    }
    return way != 0;
}

bool isMonotone(std::span<const Vec2> ring) {
    return reversals(ring, [](Vec2 a, Vec2 b) { return a.y < b.y; }) == 2;
}

bool isSimple(std::span<const Vec2> ring) {
    requireInRange(ring);
    const Arrangement arrangement({Ring(ring.begin(), ring.end())}, {}, Arrangement::Goal::FirstContact);
    return !arrangement.hasContact() && arrangement.mesh().vertexCount() >= Triangulation::frameCorners + 3;
}

} // namespace topple
