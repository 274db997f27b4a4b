#include "predicates.h"
#include "rings.h"

#include <topple/error.h>
#include <topple/geometry.h>

#include <fmt/core.h>

#include <algorithm>

// A point near a ring is nearest either to the inside of an edge or to a corner that bulges towards it. So the band
// along a ring is the union of a strip for each edge and a wedge for each such corner. Uniting neighbours first
// removes their overlaps while they are few, where one offset curve would cross itself at every wrinkle.
namespace topple {
namespace {

/// A chord of this many to the circle falls short by 0.4% of the radius.
constexpr int circleSides = 36;

/// Adds the points that lie between the ends of the two normals, at a corner that turns clockwise from `in` to `out`.
void addWedge(Ring& patch, Vec2 at, Vec2 in, Vec2 out, double width, Corner corner) {
    const double cosine = dot(in, out);
    const double sine = std::abs(cross(in, out));
    const Vec2 normal = -perp(in) * width;
    if (corner == Corner::Round) {
        const double angle = angleOf({cosine, sine});
        const int chords = static_cast<int>(std::ceil(angle / (2 * pi) * circleSides - 1e-9));
        for (int i = 1; i < chords; ++i) patch.push_back(at + rotate(normal, angle * i / chords));
    } else if (cosine >= -0.5) {
        patch.push_back(at + normal + in * (width * sine / (1 + cosine)));
    } else {
        // With h as half the turn, each side runs on by s, where width cos h + s sin h = 2 width.
        const double onward = width * (2 - std::sqrt(std::max(1 + cosine, 0.0) / 2)) / std::sqrt((1 - cosine) / 2);
        patch.push_back(at + normal + in * onward);
        patch.push_back(at - perp(out) * width - out * onward);
    }
}

/// Adds a patch for each edge: its strip on the side away from perp(b - a), and the wedge at its end.
void addPatches(std::vector<Region>& patches, const Ring& ring, double width, Corner corner) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2 a = ring[i];
        const Vec2 b = ring[(i + 1) % ring.size()];
        const Vec2 c = ring[(i + 2) % ring.size()];
        const Vec2 in = unit(b - a);
        const Vec2 out = unit(c - b);
        Ring patch{b, a, a - perp(in) * width, b - perp(in) * width};
        if (const int way = turn(a, b, c); way > 0 || (way == 0 && dot(in, out) < 0)) {
            addWedge(patch, b, in, out, width, corner);
            patch.push_back(b - perp(out) * width);
        }
        patches.emplace_back().push_back(std::move(patch));
    }
}

void requireRoom(const Aabb& box, double reach) {
    if (!box.empty() && magnitude(box) + reach > maxCoordinate)
        throw Error(
            fmt::format("An offset of {} pixels reaches beyond {:.0f}: use a smaller one", reach, maxCoordinate));
}

} // namespace

Region inflate(const Region& region, double distance, Corner corner) {
    if (!std::isfinite(distance)) throw Error(fmt::format("The distance is {}: it must be a finite number", distance));
    Region rings = clean(region);
    if (distance == 0 || rings.empty()) return rings;
    const Aabb box = bounds(rings);
    if (-2 * distance >= std::min(box.size().x, box.size().y)) return {};
    requireRoom(box, std::abs(distance) * (corner == Corner::Sharp ? 2.5 : 1));

    std::vector<Region> patches;
    for (Ring ring : rings) {
        if (distance < 0) std::ranges::reverse(ring);
        addPatches(patches, ring, std::abs(distance), corner);
    }
    return distance > 0 ? unite(rings, uniteAll(patches)) : subtract(rings, uniteAll(patches));
}

Region stroke(std::span<const Vec2> path, double width) {
    requirePositive(width, "A stroke's width");
    requireInRange(path);
    requireRoom(bounds(path), width / 2);
    if (path.empty()) return {};

    Ring thereAndBack;
    for (const Vec2 p : path)
        if (thereAndBack.empty() || length(p - thereAndBack.back()) > 0) thereAndBack.push_back(p);
    if (thereAndBack.size() == 1) {
        Ring dab = regular(width / 2, width / 2, circleSides);
        for (Vec2& p : dab) p += path.front();
        return clean({dab});
    }
    for (std::size_t i = thereAndBack.size() - 1; --i > 0;) thereAndBack.push_back(thereAndBack[i]);
    std::vector<Region> patches;
    addPatches(patches, thereAndBack, width / 2, Corner::Round);
    return uniteAll(patches);
}

} // namespace topple
