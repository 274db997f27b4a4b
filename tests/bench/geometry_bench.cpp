// Times the outline algorithms on outlines that it makes itself. Usage: geometry_bench [VERTICES [OUTLINE]]

#include <topple/error.h>
#include <topple/geometry.h>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <random>
#include <string_view>

using namespace topple;

namespace {

/// From -1 to 1, the same with every standard library.
double noise(std::mt19937& bits) {
    return static_cast<double>(bits()) / 0x1p31 - 1;
}

/// Rolling ground with a shaky hand's noise, over one long bottom edge.
Region terrain(int count) {
    std::mt19937 bits(1);
    Ring ring;
    for (int i = 0; i < count - 2; ++i)
        ring.push_back({2.0 * i, 120 * direction(i * 0.004).y + 30 * direction(i * 0.031).y + 0.4 * noise(bits)});
    ring.insert(ring.end(), {{ring.back().x, 400}, {0, 400}});
    return {ring};
}

/// A square with a ragged ten-sided hole in each cell of a grid.
Region lakes(int count) {
    std::mt19937 bits(1);
    const int side = static_cast<int>(std::ceil(std::sqrt(count / 10.0)));
    Region region{rect(-50, -50, 100.0 * side, 100.0 * side)};
    for (int lake = 0; lake < count / 10; ++lake) {
        const auto [row, column] = std::div(lake, side);
        region.push_back(regular(30, 30, 10, noise(bits)));
        for (Vec2& p : region.back()) p = p * (1 + 0.6 * noise(bits)) + Vec2{100.0 * column, 100.0 * row};
    }
    return region;
}

/// A band that winds fifty times around its middle.
Region spiral(int count) {
    Ring ring(static_cast<std::size_t>(count / 2 * 2));
    for (std::size_t i = 0; 2 * i < ring.size(); ++i) {
        const double turns = 100.0 * static_cast<double>(i) / count;
        ring[i] = direction(2 * pi * turns) * (120 + 40 * turns);
        ring[ring.size() - 1 - i] = direction(2 * pi * turns) * (100 + 40 * turns);
    }
    return {ring};
}

/// Long spikes of random length, whose edges are far from being Delaunay.
Region urchin(int count) {
    std::mt19937 bits(1);
    Region region{regular(count, count, count)};
    for (Vec2& p : region[0]) p *= 1 + 0.9 * noise(bits);
    return region;
}

/// Random points joined in order, with about `count` crossings.
Region scribble(int count) {
    std::mt19937 bits(1);
    Ring ring(static_cast<std::size_t>(3 * std::sqrt(count)));
    for (Vec2& p : ring) p = Vec2{noise(bits), noise(bits)} * 5000;
    return {ring};
}

/// The least processor time of as many runs as start within a fifth of a second.
template <typename Work>
double bestMs(Work work) {
    double best = infinity;
    for (const std::clock_t first = std::clock(); std::clock() - first < CLOCKS_PER_SEC / 5;) {
        const std::clock_t start = std::clock();
        work();
        best = std::min(best, 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
    return best;
}

void measure(std::string_view name, const Region& region) {
    std::vector<Ring> pieces;
    const double cleanMs = bestMs([&] { clean(region); });
    const double simplifyMs = bestMs([&] { simplify(region, 2); });
    const double trianglesMs = bestMs([&] { pieces = decompose(region, Decomposition::Triangular); });
    const std::size_t triangles = pieces.size();
    const double convexMs = bestMs([&] { pieces = decompose(region); });
    fmt::print("| {} | {:.1f} | {:.1f} | {:.1f} | {:.1f} | {} | {} |\n", name, cleanMs, simplifyMs, trianglesMs,
               convexMs, triangles, pieces.size());
    std::fflush(stdout);
}

} // namespace

int main(int argc, char** argv) {
    struct Outline {
        std::string_view name;
        Region (*make)(int);
    };
    constexpr std::array<Outline, 5> outlines{
        {{"terrain", terrain}, {"lakes", lakes}, {"spiral", spiral}, {"urchin", urchin}, {"scribble", scribble}}};
    const int count = argc > 1 ? std::atoi(argv[1]) : 10'000;
    if (count < 1000 || count > 1'000'000) {
        fmt::print(stderr, "Usage: geometry_bench [VERTICES [OUTLINE]], with 1000 to 1000000 vertices\n");
        return 2;
    }
    fmt::print("| outline | clean, ms | simplify, ms | triangular, ms | convex, ms | triangles | convex pieces |\n");
    for (const auto& [name, make] : outlines) {
        try {
            if (argc <= 2 || name == argv[2]) measure(name, make(count));
        } catch (const Error& error) {
            fmt::print("| {} | {} |\n", name, error.what());
        }
    }
}
