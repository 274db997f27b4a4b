#include "rings.h"

#include "predicates.h"

#include <topple/error.h>

#include <fmt/core.h>

#include <algorithm>

namespace topple {
namespace {

void requireInRange(std::span<const Vec2> points, std::size_t ringNumber) {
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec2 p = points[i];
        if (std::abs(p.x) <= maxCoordinate && std::abs(p.y) <= maxCoordinate) continue;
        throw Error(fmt::format("Point {}{} is ({}, {}): each coordinate must be a number from -{:.0f} to {:.0f}",
                                i + 1, ringNumber > 0 ? fmt::format(" of ring {}", ringNumber) : "", p.x, p.y,
                                maxCoordinate, maxCoordinate));
    }
}

} // namespace

void requireInRange(std::span<const Vec2> points) {
    requireInRange(points, 0);
}

void requireInRange(const Region& region) {
    for (std::size_t i = 0; i < region.size(); ++i) requireInRange(region[i], i + 1);
}

void requirePositive(double value, std::string_view what) {
    if (!(value > 0 && value < infinity))
        throw Error(fmt::format("{} is {}: it must be a finite number above 0", what, value));
}

Ring withoutRepeats(std::span<const Vec2> ring) {
    Ring result(ring.begin(), ring.end());
    result.erase(std::unique(result.begin(), result.end()), result.end());
    if (result.size() > 1 && result.back() == result.front()) result.pop_back();
    return result;
}

Ring cornersOf(std::span<const Vec2> ring) {
    Ring corners;
    corners.reserve(ring.size());
    for (const Vec2 p : ring) {
        while (corners.size() >= 2 && turn(corners[corners.size() - 2], corners.back(), p) == 0) corners.pop_back();
        if (corners.empty() || corners.back() != p) corners.push_back(p);
    }
    for (auto first = corners.begin(); corners.end() - first >= 3;) {
        if (turn(corners[corners.size() - 2], corners.back(), *first) == 0)
            corners.pop_back();
        else if (turn(corners.back(), first[0], first[1]) == 0)
            ++first;
        else {
            corners.erase(corners.begin(), first);
            return corners;
        }
    }
    return {};
}

Ring straightened(std::span<const Vec2> ring, const std::vector<bool>& pinned) {
    const auto point = [ring](std::size_t i) { return ring[i < ring.size() ? i : 0]; };
    const auto isStraight = [&](std::size_t i) {
        return (pinned.empty() || !pinned[i]) && liesOn(point(i - 1), point(i + 1), point(i));
    };
    Ring result;
    for (std::size_t start = 0, end = 1; start < ring.size(); start = end++) {
        while (end < ring.size() && isStraight(end)) ++end;
        // A fine curve is straight at each vertex, and yet not as a whole.
        bool straight = true;
        for (std::size_t i = start + 1; i < end && straight; ++i) straight = liesOn(point(start), point(end), point(i));
        result.push_back(point(start));
        for (std::size_t i = start + 1; i < end && !straight; ++i)
            if (turn(point(i - 1), point(i), point(i + 1)) != 0) result.push_back(point(i));
    }
    return result;
}

double magnitude(const Aabb& box) {
    return std::max({-box.min.x, -box.min.y, box.max.x, box.max.y});
}

double hairFor(const Aabb& box) {
    return std::max(0x1p-20, 0x1p-42 * magnitude(box));
}

} // namespace topple
