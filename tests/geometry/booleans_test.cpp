#include "outline_oracle.h"
#include "testing.h"

#include <topple/error.h>

using namespace topple;
using namespace topple::oracle;

TEST_CASE("clean rings are simple, and wind once around just the filled area") {
    for (std::uint32_t seed = 0; seed < seedCount(); ++seed) {
        CAPTURE(seed);
        const Region region = awkwardRegion(seed);
        const Region rings = clean(region);
        REQUIRE(std::ranges::all_of(probes(region, 40),
                                    [&](Vec2 p) { return windingNumber(rings, p) == (fills(region, p) ? 1 : 0); }));
        if (seed % 6 > 3) continue; // Shaken outlines have features of about a hair, which may go either way.
        REQUIRE(std::ranges::all_of(rings, isSimple));
        REQUIRE(crossings(rings).empty());
        REQUIRE(clean(rings) == rings);
    }
}

TEST_CASE("an island is one outer ring and then its holes") {
    for (std::uint32_t seed = 0; seed < seedCount(); seed += 3) {
        CAPTURE(seed);
        for (const Region& island : islands(awkwardRegion(seed))) {
            REQUIRE(signedArea(island[0]) > 0);
            REQUIRE(std::ranges::count(island, Winding::Clockwise, winding) == 1);
        }
    }
    const auto nested = islands({box(10, 10), box(30, 30), box(50, 50), rect(25, 25, 5, 5)});
    REQUIRE(nested.size() == 3);
    CHECK(totalArea(nested[0]) == 1600);
    CHECK(nested[1] == Region{box(10, 10)});
    CHECK(nested[2] == Region{rect(25, 25, 5, 5)});
}

TEST_CASE("a hole that touches its outer ring shares a vertex with it") {
    const Region rings = clean({rect(0, 0, 10, 10), {{5, 0}, {7, 5}, {3, 5}}});
    CHECK(rings == Region{{{0, 0}, {5, 0}, {10, 0}, {10, 10}, {0, 10}}, {{5, 0}, {3, 5}, {7, 5}}});
}

TEST_CASE("points typed along a line are dropped, and those of a fine curve are not") {
    CHECK(clean({{{0.1, 0.2}, {0.2, 0.5}, {0.3, 0.8}, {0.4, 1.1}, {0.7, 2.0}, {0, 3}}})[0].size() == 3);
    Ring far = regular(10, 10, 10'000);
    for (Vec2& p : far) p += Vec2{9e8, 9e8};
    CHECK(area({far}) == within(1e-3, 100 * pi));
}

TEST_CASE("union, difference and intersection agree with logic at every point") {
    for (std::uint32_t seed = 0; seed < seedCount(); ++seed) {
        CAPTURE(seed);
        const Region a = awkwardRegion(seed);
        const Region b = awkwardRegion(seed + 6);
        const Region either = unite(a, b);
        const Region only = subtract(a, b);
        const Region both = intersect(a, b);
        Region all = a;
        all.insert(all.end(), b.begin(), b.end());
        REQUIRE(std::ranges::all_of(probes(all, 20), [&](Vec2 p) {
            const bool inA = fills(a, p);
            const bool inB = fills(b, p);
            return fills(either, p) == (inA || inB) && fills(only, p) == (inA && !inB) &&
                   fills(both, p) == (inA && inB);
        }));
    }
    CHECK(unite({rect(0, 0.1, 2, 1)}, {rect(1, 0.1, 2, 1)}) == Region{rect(0, 0.1, 3, 1)});
}

TEST_CASE("a cut keeps all the area, and sorts the parts by side") {
    for (std::uint32_t seed = 0; seed < seedCount(); seed += 2) {
        CAPTURE(seed);
        const Region region = awkwardRegion(seed);
        const Vec2 a = region[0][0];
        const Vec2 b = a + (seed % 4 == 0 ? Vec2{1, 2} : direction(seed) * 1e-3);
        const std::vector<Region> parts = cut(region, a, b);
        const auto side = [&](const Region& part) {
            const auto offset = [&](Vec2 p) { return cross(unit(b - a), p - a); };
            const auto [least, most] = std::ranges::minmax(part[0], {}, offset);
            REQUIRE((offset(least) > -1e-4 || offset(most) < 1e-4));
            return offset(least) + offset(most);
        };
        double sum = 0;
        bool behind = false;
        for (const Region& part : parts) {
            sum += totalArea(part);
            behind = behind || side(part) < -1e-4;
            REQUIRE_FALSE((behind && side(part) > 1e-4));
        }
        REQUIRE(sum == within(1e-4, area(region)));
    }
    CHECK(cut({box(10, 10)}, {-900, 0.1}, {-899, 0.1})[1] == Region{{{-5, -5}, {5, -5}, {5, 0.1}, {-5, 0.1}}});
    CHECK(cut({box(10, 10)}, {0, 1e8}, {1, 1e8 + 1}) == std::vector<Region>{Region{box(10, 10)}});
    CHECK_THROWS_AS(cut({box(10, 10)}, {1, 1}, {1, 1}), Error);
}

TEST_CASE("inflating takes in just the points within the distance") {
    for (std::uint32_t seed = 0; seed < seedCount(); seed += 5) {
        const double distance = seed % 2 == 0 ? 0.6 : -0.2;
        CAPTURE(seed);
        const Region region = clean(awkwardRegion(seed));
        if (region.empty()) continue;
        const Region grown = inflate(region, distance);
        REQUIRE(std::ranges::all_of(probes(region, 60, 1), [&](Vec2 p) {
            const double outside = distanceToEdges(region, p) * (fills(region, p) ? -1 : 1);
            return std::abs(outside / distance - 1) < 0.01 || fills(grown, p) == (outside < distance);
        }));
    }
    CHECK(inflate({box(10, 10)}, 2.5, Corner::Sharp) == Region{box(15, 15)});
    CHECK(inflate({box(10, 10)}, -1e300).empty());
    CHECK_THROWS_AS(inflate({box(10, 10)}, 1e9), Error);
    CHECK_THROWS_AS(inflate({box(10, 10)}, infinity), Error);
}

TEST_CASE("a thick figure of eight is one island with two holes") {
    Ring path;
    for (int i = 0; i <= 100; ++i) path.push_back({200 * direction(pi * i / 50).y, 100 * direction(pi * i / 25).y});
    const auto parts = islands(stroke(path, 20));
    REQUIRE(parts.size() == 1);
    CHECK(parts[0].size() == 3);
    CHECK(area(stroke(Ring{{0, 0}, {100, 0}}, 20)) == within(3, 2000 + 100 * pi));
    CHECK(area(stroke(Ring{{5, 5}}, 20)) == within(3, 100 * pi));
    CHECK_THROWS_AS(stroke(path, 0), Error);
}

TEST_CASE("a stroke covers just the points within half its width of the path") {
    for (std::uint32_t seed = 0; seed < seedCount(); seed += 5) {
        CAPTURE(seed);
        const Ring path = awkwardRegion(seed)[0];
        Ring thereAndBack = path;
        thereAndBack.insert(thereAndBack.end(), path.rbegin(), path.rend());
        const Region painted = stroke(path, 1);
        REQUIRE(std::ranges::all_of(probes({path}, 60, 1), [&](Vec2 p) {
            const double distance = distanceToEdges({thereAndBack}, p);
            return std::abs(distance - 0.5) < 0.005 || fills(painted, p) == (distance < 0.5);
        }));
    }
}

TEST_CASE("inflating a shaky outline leaves no pinholes") {
    for (std::uint32_t seed = 0; seed < seedCount() / 30; ++seed) {
        CAPTURE(seed);
        Chance chance(seed);
        Ring shaky = regular(100, 100, 300);
        for (Vec2& p : shaky) p *= 1 + chance.between(0, std::ldexp(0.01, -chance.below(20)));
        const Corner corner = seed % 2 == 0 ? Corner::Round : Corner::Sharp;
        REQUIRE(inflate({shaky}, chance.between(1, 30), corner).size() == 1);
        REQUIRE(inflate({shaky}, -chance.between(1, 30), corner).size() == 1);
        REQUIRE(stroke(shaky, chance.between(5, 30)).size() == 2);
    }
}

TEST_CASE("a sharp corner is cut off at twice the distance") {
    const Region grown = inflate({{{0, -1}, {100, 0}, {0, 1}}}, 3, Corner::Sharp);
    CHECK(bounds(grown).max.x == Approx(106));
    CHECK(grown[0].size() == 4);
}
