#include "rings.h"
#include "solid.h"

#include <topple/error.h>
#include <topple/geometry.h>

#include <algorithm>
#include <iterator>

namespace topple {
namespace {

Region combine(const Region& a, const Region& b, Solid::Rule rule) {
    requireInRange(a);
    requireInRange(b);
    const Arrangement arrangement(a, b);
    return Solid(arrangement, rule).boundary();
}

/// A rectangle with one side on the line, which holds all of the box that lies towards perp(along).
Ring halfPlane(Vec2 origin, Vec2 along, const Aabb& box) {
    // Whole steps of `along`, scaled by a power of two, keep a line through round numbers exact.
    int exponent = 0;
    std::frexp(std::max(std::abs(along.x), std::abs(along.y)), &exponent);
    along = {std::ldexp(along.x, -exponent), std::ldexp(along.y, -exponent)};
    const Vec2 middle = origin + along * std::round(dot(box.center() - origin, along) / dot(along, along));
    const Vec2 reach = along * std::ceil(length(box.size()) + 2 * length(box.center() - middle) + 2);
    return {middle - reach, middle + reach, middle + reach + perp(reach), middle - reach + perp(reach)};
}

} // namespace

Region clean(const Region& region) {
    return combine(region, {}, Solid::Rule::Either);
}

std::vector<Region> islands(const Region& region) {
    requireInRange(region);
    const Arrangement arrangement(region);
    return Solid(arrangement).islands();
}

Region unite(const Region& a, const Region& b) {
    return combine(a, b, Solid::Rule::Either);
}

Region uniteAll(std::span<const Region> regions) {
    if (regions.size() < 2) return regions.empty() ? Region() : clean(regions[0]);
    const auto half = [](std::span<const Region> some) { return some.size() == 1 ? some[0] : uniteAll(some); };
    return unite(half(regions.first(regions.size() / 2)), half(regions.subspan(regions.size() / 2)));
}

Region subtract(const Region& a, const Region& b) {
    return combine(a, b, Solid::Rule::FirstOnly);
}

Region intersect(const Region& a, const Region& b) {
    return combine(a, b, Solid::Rule::Both);
}

std::vector<Region> cut(const Region& region, Vec2 a, Vec2 b) {
    requireInRange(region);
    requireInRange(Ring{a, b});
    if (a == b) throw Error("A cut needs two different points to give its line");
    const Aabb box = bounds(region);
    if (box.empty()) return {};
    // A half plane from a distant line would be so large as to coarsen the hair.
    if (std::abs(cross(unit(b - a), box.center() - a)) > length(box.size())) return islands(region);
    const Arrangement arrangement(region, {halfPlane(a, b - a, box)});
    std::vector<Region> parts = Solid(arrangement, Solid::Rule::Both).islands();
    std::ranges::move(Solid(arrangement, Solid::Rule::FirstOnly).islands(), std::back_inserter(parts));
    return parts;
}

} // namespace topple
