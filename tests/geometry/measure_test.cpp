#include "outline_oracle.h"
#include "testing.h"

#include <topple/error.h>

using namespace topple;
using namespace topple::oracle;

namespace {

Ring pentagram() {
    const Ring tips = regular(100, 100, 5);
    return {tips[0], tips[2], tips[4], tips[1], tips[3]};
}

} // namespace

TEST_CASE("area and winding follow the closed forms, however far out") {
    Ring ring = rect(1e9 - 3, -1e9, 1.5, 0.25);
    CHECK(signedArea(ring) == 0.375);
    CHECK(winding(ring) == Winding::Clockwise);
    std::ranges::reverse(ring);
    CHECK(winding(ring) == Winding::Anticlockwise);
    CHECK(winding(Ring{{0, 0}, {1, 1}, {2, 2}}) == Winding::None);
    CHECK(signedArea(regular(3, 2, 6)) == Approx(9 * std::sqrt(3.0)));
    CHECK(area({box(10, 10), box(4, 4), rect(0, 4, 2, 2)}) == 84);
}

TEST_CASE("containment agrees with a winding count, and takes in the edges") {
    for (std::uint32_t seed = 0; seed < 120; ++seed) {
        const Region region = awkwardRegion(seed);
        REQUIRE(
            std::ranges::all_of(probes(region, 20), [&](Vec2 p) { return contains(region, p) == fills(region, p); }));
    }
    const Ring diamond = regular(2, 2, 4);
    for (const Vec2 p : {Vec2{0, 0}, {2, 0}, {1, 1}, {0, -2}}) CHECK(contains(diamond, p));
    for (const Vec2 p : {Vec2{-3, 0}, {3, 0}, {-1, 2}, {1, std::nextafter(1.0, 2.0)}})
        CHECK_FALSE(contains(diamond, p));
    CHECK_FALSE(contains(diamond, {std::nan(""), 0}));
}

TEST_CASE("a point one rounding error off a long line is on the right side of it") {
    const Ring below{{-12, -12}, {24, 24}, {-12, 24}};
    for (int x = 0; x < 16; ++x)
        for (int y = 0; y < 16; ++y) REQUIRE(contains(below, {0.5 + x * 0x1p-53, 0.5 + y * 0x1p-53}) == (y >= x));
}

TEST_CASE("convex, monotone and simple rings are told apart") {
    const Ring padded{{0, 0}, {5, 0}, {10, 0}, {10, 0}, {10, 10}, {0, 10}, {0, 0}};
    const Ring arrow{{0, 0}, {10, 5}, {0, 10}, {4, 5}};
    const Ring cup{{0, 0}, {5, 4}, {10, 0}, {5, 10}};
    const Ring spiked{{0, 0}, {15, 0}, {10, 0}, {10, 10}};
    const Ring flat{{0, 0}, {1, 1}, {2, 2}};
    CHECK((isConvex(padded) && isMonotone(padded) && isSimple(padded)));
    CHECK((!isConvex(arrow) && isMonotone(arrow) && isSimple(arrow)));
    CHECK((!isConvex(cup) && !isMonotone(cup) && isSimple(cup)));
    for (const Ring& ring : {spiked, flat, pentagram(), Ring{}, Ring{{0, 0}, {1, 1}}})
        CHECK((!isConvex(ring) && !isSimple(ring)));
}

TEST_CASE("the test for a simple ring agrees with trying every pair of edges") {
    int simple = 0;
    for (std::uint32_t seed = 0; seed < 1000; ++seed) {
        CAPTURE(seed);
        Chance chance(seed);
        Ring ring;
        for (int count = 3 + chance.below(5); std::ssize(ring) < count;)
            if (const Vec2 p{1.0 * chance.below(5), 1.0 * chance.below(5)}; std::ranges::count(ring, p) == 0)
                ring.push_back(p);
        REQUIRE(isSimple(ring) == !edgesMeetOffTheirEnds({ring}));
        simple += isSimple(ring) ? 1 : 0;
    }
    CHECK(simple > 200);
    CHECK_FALSE(isSimple(Ring{{0, 0}, {2, 2}, {4, 0}, {4, 4}, {2, 2}, {0, 4}}));
}

TEST_CASE("crossings are where a ring passes through, and not where it only touches") {
    CHECK(crossings({{{0, 0}, {100, 100}, {100, 0}, {0, 100}}}) == Ring{{50, 50}});
    CHECK(crossings({{{0, 0}, {50, 50}, {100, 100}, {100, 0}, {0, 100}}}) == Ring{{50, 50}});
    CHECK(crossings({{{0, 0}, {2, 2}, {4, 4}, {4, 0}, {2, 2}, {0, 4}}}) == Ring{{2, 2}});
    CHECK(crossings({{{0, 0}, {2, 2}, {4, 0}, {4, 4}, {2, 2}, {0, 4}}}).empty());
    CHECK(crossings({rect(0, 0, 10, 10), {{5, 0}, {7, 5}, {3, 5}}}).empty());
    CHECK(crossings({rect(0, 0, 10, 10), rect(10, 2, 10, 10)}).empty());
    CHECK(crossings({rect(0, 0, 10, 10), rect(5, 5, 10, 10)}) == Ring{{10, 5}, {5, 10}});
    CHECK(crossings({pentagram()}).size() == 5);
}

TEST_CASE("a scribble has as many crossings as it has pairs of edges that cross") {
    Chance chance(5);
    Region scribble{Ring(60)};
    for (Vec2& p : scribble[0]) p = chance.in({{0, 0}, {500, 500}});
    std::size_t twice = 0;
    forEachEdge(scribble, [&](Vec2 a, Vec2 b) {
        forEachEdge(scribble, [&](Vec2 c, Vec2 d) {
            if (cross(b - a, c - a) * cross(b - a, d - a) < 0 && cross(d - c, a - c) * cross(d - c, b - c) < 0) ++twice;
        });
    });
    CHECK(crossings(scribble).size() == twice / 2);
}

TEST_CASE("the hull is convex, is made of the points, and holds them all") {
    for (std::uint32_t seed = 0; seed < 120; ++seed) {
        const Ring points = awkwardRegion(seed)[0];
        const Ring hull = convexHull(points);
        if (hull.empty()) continue;
        REQUIRE(isConvex(hull));
        REQUIRE(std::ranges::all_of(points, [&](Vec2 p) { return contains(hull, p); }));
        REQUIRE(std::ranges::all_of(hull, [&](Vec2 p) { return std::ranges::count(points, p) > 0; }));
    }
    CHECK(convexHull(Ring{{0, 2}, {1, 1}, {1, 0}, {2, 2}, {0, 0}, {2, 0}, {0, 0}}) == rect(0, 0, 2, 2));
    CHECK(convexHull(Ring{{0, 0}, {1, 1}, {2, 2}}).empty());
}

TEST_CASE("the ring makers are exact where they can be, and refuse sizes that make no ring") {
    CHECK(box(4, 2) == Ring{{-2, -1}, {2, -1}, {2, 1}, {-2, 1}});
    CHECK(regular(3, 2, 4) == Ring{{3, 0}, {0, 2}, {-3, 0}, {0, -2}});
    CHECK(regular(1, 1, 3, pi / 2)[0].y == Approx(1));
    CHECK_THROWS_WITH(box(-1, 1), mentions("width is -1"));
    CHECK_THROWS_AS(regular(1, 1, 2), Error);
    CHECK_THROWS_AS(regular(1, 1, 3, infinity), Error);
    CHECK_THROWS_AS(rect(infinity, 0, 1, 1), Error);
    CHECK_THROWS_AS(regular(1, infinity, 3), Error);
}
