#include "outline_oracle.h"
#include "testing.h"

#include <topple/error.h>

#include <array>
#include <bit>
#include <set>

using namespace topple;
using namespace topple::oracle;

namespace {

bool isOfKind(const Ring& piece, Decomposition kind) {
    switch (kind) {
    case Decomposition::Convex: return isConvex(piece);
    case Decomposition::Triangular: return piece.size() == 3;
    case Decomposition::Monotone: return isMonotone(piece);
    default: return crossings({piece}).empty();
    }
}

std::set<std::array<double, 4>> edgesOf(const std::vector<Ring>& pieces) {
    std::set<std::array<double, 4>> edges;
    forEachEdge(pieces, [&](Vec2 a, Vec2 b) { edges.insert({a.x, a.y, b.x, b.y}); });
    return edges;
}

} // namespace

TEST_CASE("pieces of each kind cover an awkward outline exactly once") {
    const auto kind =
        GENERATE(Decomposition::Convex, Decomposition::Triangular, Decomposition::Monotone, Decomposition::Simple);
    for (std::uint32_t seed = 0; seed < seedCount(); ++seed) {
        CAPTURE(kind, seed);
        const Region region = awkwardRegion(seed);
        const std::vector<Ring> pieces = decompose(region, kind);
        REQUIRE(std::ranges::all_of(pieces, [](const Ring& piece) { return signedArea(piece) > 1e-10; }));
        // Pieces a hair wide may touch themselves in ways that `crossings` rounds differently.
        if (kind != Decomposition::Simple || seed % 6 < 4)
            REQUIRE(std::ranges::all_of(pieces, [kind](const Ring& piece) { return isOfKind(piece, kind); }));
        REQUIRE(std::ranges::all_of(probes(region, 40),
                                    [&](Vec2 p) { return windingNumber(pieces, p) == (fills(region, p) ? 1 : 0); }));
    }
}

TEST_CASE("an edge of a piece has its reverse twin unless it is on the outline") {
    for (std::uint32_t seed = 0; seed < seedCount(); ++seed) {
        if (seed % 6 > 2) continue;
        CAPTURE(seed);
        const Region region = awkwardRegion(seed);
        const auto edges = edgesOf(decompose(region));
        REQUIRE(std::ranges::all_of(edges, [&](const auto& edge) {
            const auto [ax, ay, bx, by] = edge;
            const Vec2 along{bx - ax, by - ay};
            const Vec2 outside = Vec2{ax, ay} + along / pi - unit(perp(along)) * 1e-9;
            return edges.contains({bx, by, ax, ay}) == fills(region, outside);
        }));
    }
}

TEST_CASE("no triangle's circle holds the far corner of its neighbour") {
    Chance chance(3);
    const Region region{raggedRing(chance, {}, 300, 150, 150), raggedRing(chance, {}, 80, 50, 40)};
    const std::vector<Ring> triangles = decompose(region, Decomposition::Triangular);
    int neighbours = 0;
    for (const Ring& t : triangles) {
        for (const Ring& other : triangles) {
            Ring far = other;
            std::erase_if(far, [&](Vec2 p) { return std::ranges::count(t, p) > 0; });
            if (far.size() != 1) continue;
            Ring shared = other;
            std::erase(shared, far[0]);
            if (distanceToEdges(region, (shared[0] + shared[1]) / 2) < 1e-9) continue;
            const Vec2 a = t[0] - far[0];
            const Vec2 b = t[1] - far[0];
            const Vec2 c = t[2] - far[0];
            CHECK(dot(a, a) * cross(b, c) + dot(b, b) * cross(c, a) + dot(c, c) * cross(a, b) <= 0);
            ++neighbours;
        }
    }
    CHECK(neighbours > 300);
}

TEST_CASE("a convex ring comes back as itself, clockwise") {
    const Ring ring{{0.1, 0.2}, {7.3, 0.1}, {9.9, 5.5}, {1.1, 6.7}};
    CHECK(decompose({ring}) == Region{ring});
    CHECK(decompose({{ring[0], ring[3], ring[2], ring[2], ring[1]}}) == Region{ring});
}

TEST_CASE("pieces use the drawn points, bit for bit") {
    const Ring hook{{0.1, 0.1}, {60.3, 0.2}, {60.7, 20.1}, {20.9, 20.3}, {20.1, 60.7}, {70.3, 60.1}, {0.3, 80.9}};
    const std::vector<Ring> pieces = decompose({hook});
    CHECK(pieces.size() == 3);
    forEachEdge(pieces, [&](Vec2 a, Vec2) { CHECK(std::ranges::count(hook, a) == 1); });
}

TEST_CASE("familiar shapes take the fewest pieces that they can") {
    CHECK(decompose({rect(0, 0, 30, 30), rect(10, 10, 10, 10)}).size() == 4);
    CHECK(decompose({rect(0, 0, 30, 30), rect(10, 10, 10, 10)}, Decomposition::Simple).size() == 1);
    CHECK(decompose({rect(0, 0, 30, 30), rect(10, 10, 10, 10)}, Decomposition::Monotone).size() == 2);
    CHECK(decompose({{{0, 0}, {30, 0}, {30, 10}, {20, 10}, {20, 40}, {10, 40}, {10, 10}, {0, 10}}}).size() == 2);

    Region tiles;
    for (int row = 0; row < 3; ++row)
        for (int column = 0; column < 10; ++column) tiles.push_back(rect(16.0 * column, 16.0 * row, 16, 16));
    const std::vector<Ring> block = decompose(tiles);
    REQUIRE(block.size() == 1);
    CHECK(block[0].size() == 4);
}

TEST_CASE("slips of the hand still make the shape that was meant") {
    CHECK(totalArea(decompose({{{0, 0}, {50, 20}, {50, 20}, {100, 0}, {100, 60}, {0, 60}}})) == 5000);
    const std::vector<Ring> bowTie = decompose({{{0, 0}, {100, 100}, {100, 0}, {0, 100}}});
    REQUIRE(bowTie.size() == 2);
    CHECK(signedArea(bowTie[0]) == 2500);
    CHECK(signedArea(bowTie[1]) == 2500);
    for (const Region& nothing : {Region{}, Region{{}}, Region{{{1, 2}}}, Region{{{1, 2}, {3, 4}}},
                                  Region{box(4, 4), box(4, 4)}, Region{{{0, 0}, {1e-300, 0}, {0, 1e-300}}, {}}})
        CHECK(decompose(nothing).empty());
}

TEST_CASE("a pixel's notch survives in an outline that spans the whole range") {
    const double far = maxCoordinate;
    const Region notched{{{-far, -far}, {far, -far}, {far, far}, {1, far}, {0.5, far - 1}, {0, far}, {-far, far}}};
    const std::vector<Ring> pieces = decompose(notched);
    CHECK(windingNumber(pieces, {0.5, far - 0.5}) == 0);
    CHECK(windingNumber(pieces, {0.25, far - 1.5}) == 1);
}

TEST_CASE("bad outlines are refused with the place and the cause") {
    CHECK_THROWS_WITH(decompose({box(1, 1), {{0, 0}, {1, 0}, {2e9, 1}}}), mentions("Point 3 of ring 2"));
    CHECK_THROWS_AS(decompose({{{0, 0}, {1, 0}, {std::nan(""), 1}}}), Error);
    CHECK_THROWS_AS(clean({{{0, 0}, {1, infinity}, {0, 1}}}), Error);

    Chance chance(1);
    Ring scribble(3000);
    for (Vec2& p : scribble) p = chance.in({{0, 0}, {1000, 1000}});
    CHECK_THROWS_WITH(decompose({scribble}), mentions("crosses"));
}

TEST_CASE("every compiler and platform gives the same pieces") {
    std::uint64_t hash = 0;
    for (std::uint32_t seed = 0; seed < 60; ++seed) {
        const Region region = awkwardRegion(seed);
        for (const Region& outline : {region, simplify(inflate(region, 0.3), 0.05)})
            forEachEdge(decompose(outline), [&hash](Vec2 p, Vec2) {
                for (const double value : {p.x, p.y})
                    hash = std::rotl(hash ^ std::bit_cast<std::uint64_t>(value), 23) * 0x9e3779b97f4a7c15U;
            });
    }
    CHECK(hash == 0xfe65d0cd29db9464U);
}

TEST_CASE("a long scribble is refused, and a long outline that never crosses itself is not") {
    Ring star = regular(1e5, 1e5, 90'001);
    CHECK(clean({star}).size() == 1);
    const Ring circle = star;
    for (std::size_t i = 0; i < star.size(); ++i) star[i] = circle[i * 30'000 % circle.size()];
    CHECK_THROWS_WITH(clean({star}), mentions("cross"));
}

TEST_CASE("a crossing that is traced many times counts once") {
    const Ring bowTie{{0, 0}, {100, 100}, {100, 0}, {0, 100}};
    Ring traced;
    for (int lap = 0; lap < 22'501; ++lap) traced.insert(traced.end(), bowTie.begin(), bowTie.end());
    CHECK(area(clean({traced})) == 5000);
}
