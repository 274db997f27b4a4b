#include "rings.h"

#include <topple/error.h>
#include <topple/geometry.h>

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace topple {
namespace {

constexpr double mostSamples = 0x1p29;
/// Noise has a contour in every cell. This many is far more than any picture of things has, and takes 200 MB.
constexpr std::size_t mostSteps = 4'000'000;

/// The contour's way across one cell, from one grid edge to another.
struct Step {
    std::uint64_t entry = 0;
    std::uint64_t exit = 0;
    Vec2 point; ///< On the entry edge.
};

struct Node {
    std::size_t column = 0;
    std::size_t row = 0;
    double value = 0;
};

/// Joins steps into rings.
Region chain(std::vector<Step>& steps) {
    std::ranges::sort(steps, {}, &Step::entry);
    Region rings;
    std::vector<bool> used(steps.size());
    for (std::size_t first = 0; first < steps.size(); ++first) {
        Ring ring;
        for (std::size_t i = first; !used[i];) {
            used[i] = true;
            ring.push_back(steps[i].point);
            i = static_cast<std::size_t>(std::ranges::lower_bound(steps, steps[i].exit, {}, &Step::entry) -
                                         steps.begin());
        }
        if (!ring.empty()) rings.push_back(cornersOf(ring));
    }
    return rings;
}

/// Adds the one or two steps of a cell whose corners, given clockwise, are not all on one side.
template <typename Locate>
void crossCell(const std::array<Node, 4>& corners, std::size_t stride, Locate& locate, std::vector<Step>& steps) {
    const auto inside = [&](std::size_t i) { return corners[i % 4].value <= 0; };
    // The sum of an edge's ends is its middle on a grid twice as fine.
    const auto edge = [&](std::size_t i) {
        const Node& a = corners[i % 4];
        const Node& b = corners[(i + 1) % 4];
        return std::uint64_t{a.row + b.row} * 2 * stride + a.column + b.column;
    };
    // At a saddle, a solid middle joins the two solid corners.
    const bool joined = corners[0].value + corners[1].value + corners[2].value + corners[3].value <= 0;
    const std::size_t way = joined ? 1 : 3;
    for (std::size_t side = 0; side < 4; ++side) {
        if (!inside(side) || inside(side + 1)) continue;
        std::size_t exit = side + way;
        while (inside(exit) || !inside(exit + 1)) exit += way;
        steps.push_back({edge(side), edge(exit), locate(corners[side], corners[(side + 1) % 4])});
    }
    if (steps.size() > mostSteps)
        throw Error(fmt::format("The contour passes through more than {} cells: trace fewer pixels or larger cells, or "
                                "smooth away the noise",
                                mostSteps));
}

/// The contours of a grid whose nodes are numbered from 1, within a border of nodes that are outside.
/// `sample(column, row)` is 0 or less inside, and `locate(inner, outer)` places the contour between two nodes.
template <typename Sample, typename Locate>
Region march(std::size_t columns, std::size_t rows, Sample sample, Locate locate) {
    std::vector<Step> steps;
    std::vector<double> upper(columns + 2, 1);
    std::vector<double> lower = upper;
    for (std::size_t y = 0; y <= rows; ++y) {
        upper.swap(lower);
        for (std::size_t x = 1; x <= columns; ++x) lower[x] = y < rows ? sample(x, y + 1) : 1;
        for (std::size_t x = 0; x <= columns; ++x) {
            const bool inside = upper[x] <= 0;
            if (inside == (upper[x + 1] <= 0) && inside == (lower[x] <= 0) && inside == (lower[x + 1] <= 0)) continue;
            crossCell(
                {{{x, y, upper[x]}, {x + 1, y, upper[x + 1]}, {x + 1, y + 1, lower[x + 1]}, {x, y + 1, lower[x]}}},
                columns + 2, locate, steps);
        }
    }
    return chain(steps);
}

/// Puts back the corner that the march cuts off between a level run of pixels and an upright one.
void squareCorners(Ring& ring) {
    const Ring cut = ring;
    const auto at = [&cut](std::size_t i) { return cut[i % cut.size()]; };
    for (std::size_t i = 0; i < cut.size(); ++i) {
        const Vec2 before = at(i + 1) - at(i);
        const Vec2 bevel = at(i + 2) - at(i + 1);
        const Vec2 after = at(i + 3) - at(i + 2);
        if (dot(bevel, bevel) != 0.5 || before.x * before.y != 0 || dot(before, after) != 0) continue;
        ring[(i + 1) % cut.size()] += before.x == 0 ? Vec2{0, bevel.y} : Vec2{bevel.x, 0};
    }
}

} // namespace

Region marchingSquares(const std::function<double(Vec2)>& field, const Aabb& within, double cellSize) {
    requirePositive(cellSize, "The cell size");
    requirePositive(within.size().x, "The width of the box to trace");
    requirePositive(within.size().y, "The height of the box to trace");
    requireInRange(Ring{within.min, within.max});
    if (!field) throw Error("Marching squares needs a function to sample");
    const Vec2 cells{std::max(1.0, std::ceil(within.size().x / cellSize)),
                     std::max(1.0, std::ceil(within.size().y / cellSize))};
    if ((cells.x + 1) * (cells.y + 1) > mostSamples || std::max(cells.x, cells.y) > mostSteps)
        throw Error(fmt::format("A grid of {} by {} cells is too fine: make the cells larger", cells.x, cells.y));

    // The border nodes fall on the box's sides, and so does a contour that reaches them.
    const auto position = [&](std::size_t column, std::size_t row) {
        const auto along = [](double low, double high, double count, std::size_t index) {
            const double steps = std::max(static_cast<double>(index) - 1, 0.0);
            return steps >= count ? high : low + (high - low) * steps / count;
        };
        return Vec2{along(within.min.x, within.max.x, cells.x, column),
                    along(within.min.y, within.max.y, cells.y, row)};
    };
    const auto sample = [&](std::size_t column, std::size_t row) {
        const Vec2 p = position(column, row);
        const double value = field(p);
        if (std::isnan(value)) throw Error(fmt::format("The field is not a number at ({}, {})", p.x, p.y));
        return std::clamp(value, -1e300, 1e300);
    };
    const auto locate = [&](const Node& inner, const Node& outer) {
        const Vec2 from = position(inner.column, inner.row);
        return from + (position(outer.column, outer.row) - from) * (inner.value / (inner.value - outer.value));
    };
    return clean(march(static_cast<std::size_t>(cells.x) + 1, static_cast<std::size_t>(cells.y) + 1, sample, locate));
}

Region marchingSquares(std::span<const std::uint8_t> alpha, std::size_t width, std::uint8_t threshold) {
    if (alpha.empty()) return {};
    if (width == 0 || alpha.size() % width != 0)
        throw Error(fmt::format("{} bytes of alpha are not a whole number of rows of {}", alpha.size(), width));
    const auto sample = [&](std::size_t column, std::size_t row) {
        return alpha[(row - 1) * width + column - 1] >= threshold ? -1.0 : 1.0;
    };
    // Node n is the centre of pixel n - 1, and the contour runs half way between centres.
    const auto locate = [](const Node& a, const Node& b) {
        return Vec2{static_cast<double>(a.column + b.column - 1), static_cast<double>(a.row + b.row - 1)} / 2;
    };
    Region rings = march(width, alpha.size() / width, sample, locate);
    for (Ring& ring : rings) squareCorners(ring);
    return clean(rings);
}

} // namespace topple
