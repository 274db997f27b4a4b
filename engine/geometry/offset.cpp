#include "rings.h"

#include <topple/error.h>
#include <topple/geometry.h>

#include <clipper.hpp>
#include <fmt/core.h>

#include <algorithm>

// The only file that knows of Clipper, which works in whole numbers.
namespace topple {
namespace {

/// The share of the distance by which an arc's chords may fall short.
constexpr double arcError = 0.004;

Region offset(const Region& paths, double distance, ClipperLib::JoinType join, ClipperLib::EndType end) {
    const Aabb box = bounds(paths);
    if (box.empty()) return {};
    if (magnitude(box) + distance > maxCoordinate)
        throw Error(
            fmt::format("Growing the outline by {} pixels would take it beyond {:.0f}", distance, maxCoordinate));
    if (-2 * distance >= std::min(box.size().x, box.size().y)) return {};

    // A power of two, so that whole and half pixels come back as they went in.
    constexpr double scale = 0x1p16;
    ClipperLib::ClipperOffset offsetter(2, arcError * std::abs(distance) * scale);
    for (const Ring& ring : paths) {
        ClipperLib::Path path;
        for (const Vec2 p : ring) path.emplace_back(std::llround(p.x * scale), std::llround(p.y * scale));
        offsetter.AddPath(path, join, end);
    }
    ClipperLib::Paths moved;
    offsetter.Execute(moved, distance * scale);

    Region result;
    for (const ClipperLib::Path& path : moved) {
        Ring& ring = result.emplace_back();
        for (const ClipperLib::IntPoint& p : path)
            ring.push_back(Vec2{static_cast<double>(p.X), static_cast<double>(p.Y)} / scale);
    }
    return clean(result);
}

} // namespace

Region inflate(const Region& region, double distance, Corner corner) {
    if (!std::isfinite(distance)) throw Error(fmt::format("The distance is {}: it must be a finite number", distance));
    if (distance == 0) return clean(region);
    return offset(clean(region), distance, corner == Corner::Round ? ClipperLib::jtRound : ClipperLib::jtMiter,
                  ClipperLib::etClosedPolygon);
}

Region stroke(std::span<const Vec2> path, double width) {
    requirePositive(width, "A stroke's width");
    requireInRange(path);
    return offset({Ring(path.begin(), path.end())}, width / 2, ClipperLib::jtRound, ClipperLib::etOpenRound);
}

} // namespace topple
