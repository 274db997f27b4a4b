#include "outline_oracle.h"
#include "testing.h"

#include <topple/error.h>

using namespace topple;
using namespace topple::oracle;

namespace {

/// How far the ends and middles of one region's edges stray from the other's edges.
double stray(const Region& from, const Region& to) {
    double most = 0;
    forEachEdge(from, [&](Vec2 a, Vec2 b) {
        most = std::max({most, distanceToEdges(to, a), distanceToEdges(to, (a + b) / 2)});
    });
    return most;
}

} // namespace

TEST_CASE("simplifying stays within the tolerance, and keeps close rings apart") {
    for (std::uint32_t seed = 0; seed < seedCount() / 10; ++seed) {
        CAPTURE(seed);
        Chance chance(seed);
        Region region;
        for (int ring = 0; ring < 4; ++ring) region.push_back(raggedRing(chance, {}, 200 - 12 * ring, 4, 60));
        const double tolerance = chance.between(5, 120);
        const Region simple = simplify(region, tolerance);

        REQUIRE(simple.size() == 4);
        CHECK(simple[0].size() < 45);
        CHECK(stray(region, simple) <= tolerance);
        CHECK(stray(simple, region) <= tolerance);
        CHECK_FALSE(edgesMeetOffTheirEnds(simple));
        CHECK(islands(simple).size() == 2);
    }
}

TEST_CASE("simplifying a tangle keeps its rings and makes no new point") {
    for (std::uint32_t seed = 0; seed < seedCount(); seed += 6) {
        CAPTURE(seed);
        Region region = clean(awkwardRegion(seed));
        std::erase_if(region, [](const Ring& ring) { return length(bounds(ring).size()) <= 1.5; });
        region = clean(region);
        const Region simple = simplify(region, 1.5);
        REQUIRE(simple.size() == region.size());
        REQUIRE(stray(region, simple) <= 1.5);
        forEachEdge(simple, [&](Vec2 p, Vec2) {
            REQUIRE(std::ranges::any_of(region, [p](const Ring& ring) { return std::ranges::count(ring, p) > 0; }));
        });
    }
}

TEST_CASE("a shortcut does not jump over a hole") {
    const Ring hole{{45, -6}, {55, -6}, {50, -2}};
    const Region simple = simplify({{{0, 0}, {50, -8}, {100, 0}, {100, 100}, {0, 100}}, hole}, 9);
    CHECK(area(simple) == 10'000 + 400 - 20);
}

TEST_CASE("a thin wall stays whole, and a speck goes unless it is all there is") {
    CHECK(simplify({rect(0, 0, 100, 0.05)}, 2) == Region{rect(0, 0, 100, 0.05)});
    CHECK(simplify({box(100, 100), box(1, 1), rect(200, 0, 1, 1)}, 2) == Region{box(100, 100)});
    CHECK(simplify({box(1, 1)}, 2).size() == 1);
}

TEST_CASE("a circle keeps about as many points as its tolerance needs") {
    // A chord that spans the angle a falls short by r (1 - cos(a / 2)): 0.48 px for a 32nd of this circle.
    CHECK(simplify({regular(100, 100, 1024)}, 0.5)[0].size() == 32);
    CHECK(simplify({regular(100, 100, 1024)}, 0)[0].size() == 1024);
    CHECK_THROWS_AS(simplify({box(1, 1)}, -1), Error);
    CHECK_THROWS_AS(simplify({box(1, 1)}, std::nan("")), Error);
}
