#pragma once

#include <topple/geometry.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <random>

// Awkward random outlines, and brute-force answers about them that use none of the engine's geometry.
namespace topple::oracle {

/// How many random outlines a property is tried on. TOPPLE_SEEDS sets it for a long run.
inline std::uint32_t seedCount() {
    const char* wanted = std::getenv("TOPPLE_SEEDS");
    return wanted != nullptr ? static_cast<std::uint32_t>(std::atol(wanted)) : 300;
}

class Chance {
public:
    explicit Chance(std::uint32_t seed) : bits_(seed) {}

    int below(int count) { return static_cast<int>(bits_() % static_cast<std::uint32_t>(count)); }
    double between(double low, double high) { return low + (high - low) * (static_cast<double>(bits_()) / 0x1p32); }
    Vec2 in(const Aabb& box) { return {between(box.min.x, box.max.x), between(box.min.y, box.max.y)}; }

private:
    std::mt19937 bits_;
};

/// A few rings on a small grid, so that they often touch, overlap and run in line.
inline Region gridTangle(Chance& chance) {
    const int size = 3 + chance.below(8);
    Region region(1 + chance.below(4));
    for (Ring& ring : region)
        for (int count = 1 + chance.below(14); count > 0; --count)
            ring.push_back({1.0 * chance.below(size), 1.0 * chance.below(size)});
    return region;
}

/// A grid tangle that is left exact, put into tenths, turned, moved far away, or shaken by anything from a rounding
/// error to a pixel. Seeds take these in turn.
inline Region awkwardRegion(std::uint32_t seed) {
    Chance chance(seed);
    Region region = gridTangle(chance);
    const Vec2 turned = direction(chance.between(0, 7));
    const double shake = std::ldexp(1, -chance.below(52));
    const double hair = std::ldexp(1, -18 - chance.below(5));
    for (Ring& ring : region) {
        for (Vec2& p : ring) {
            const Vec2 noise = chance.in({{-1, -1}, {1, 1}});
            switch (seed % 6) {
            case 1: p = p * 0.1 + Vec2{0.7, 0.3}; break;
            case 2: p = turned * p.x + perp(turned) * p.y; break;
            case 3: p = (turned * p.x + perp(turned) * p.y) * 10 + Vec2{9e8, -7e8}; break;
            case 4: p += noise * shake; break;
            case 5: p += noise * hair; break;
            default: break;
            }
        }
    }
    return region;
}

template <typename Visit>
void forEachEdge(const Region& region, Visit visit) {
    for (const Ring& ring : region)
        for (std::size_t i = 0; i < ring.size(); ++i) visit(ring[i], ring[(i + 1) % ring.size()]);
}

/// How many times the rings wind clockwise around the point.
inline int windingNumber(const Region& region, Vec2 p) {
    int count = 0;
    forEachEdge(region, [&](Vec2 a, Vec2 b) {
        if ((a.y > p.y) != (b.y > p.y) && p.x - a.x < (p.y - a.y) * (b.x - a.x) / (b.y - a.y))
            count += b.y > a.y ? 1 : -1;
    });
    return count;
}

inline bool fills(const Region& region, Vec2 p) {
    return windingNumber(region, p) % 2 != 0;
}

inline double distanceToEdges(const Region& region, Vec2 p) {
    double least = infinity;
    forEachEdge(region, [&](Vec2 a, Vec2 b) {
        const double share = a == b ? 0 : std::clamp(dot(p - a, b - a) / dot(b - a, b - a), 0.0, 1.0);
        least = std::min(least, length(p - a - (b - a) * share));
    });
    return least;
}

/// Random points around the region, none so near an edge that either answer would do.
inline std::vector<Vec2> probes(const Region& region, std::size_t count, double margin = 0.1) {
    Chance chance(7);
    std::vector<Vec2> points;
    const Aabb box = bounds(region).inflated(margin);
    while (points.size() < count)
        if (const Vec2 p = chance.in(box); distanceToEdges(region, p) > 1e-3) points.push_back(p);
    return points;
}

/// Whether a vertex lies inside an edge, or two edges pass through each other. It is exact for whole numbers.
inline bool edgesMeetOffTheirEnds(const Region& region) {
    bool found = false;
    forEachEdge(region, [&](Vec2 a, Vec2 b) {
        forEachEdge(region, [&](Vec2 c, Vec2 d) {
            found |= cross(b - a, c - a) == 0 && dot(a - c, b - c) < 0;
            found |= cross(b - a, c - a) * cross(b - a, d - a) < 0 && cross(d - c, a - c) * cross(d - c, b - c) < 0;
        });
    });
    return found;
}

/// A ring whose radius jumps about at each of its `count` points, which lie on whole pixels.
inline Ring raggedRing(Chance& chance, Vec2 centre, double radius, double roughness, int count) {
    Ring ring;
    for (int i = 0; i < count; ++i) {
        const Vec2 p = centre + direction(2 * pi * i / count) * (radius + chance.between(-roughness, roughness));
        ring.push_back({std::round(p.x), std::round(p.y)});
    }
    return ring;
}

inline double totalArea(const std::vector<Ring>& rings) {
    double sum = 0;
    for (const Ring& ring : rings) sum += signedArea(ring);
    return sum;
}

} // namespace topple::oracle
