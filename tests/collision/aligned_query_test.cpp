#include "outline.h"
#include "testing.h"

// Levels are drawn on grids, where faces are parallel and rays pass through corners. Random worlds have neither.
using namespace topple;

namespace {

BodyId place(Space& space, const Geometry& geometry, Vec2 position = {}, double rotation = 0) {
    return space.addBody(
        {.type = BodyType::Static, .position = position, .rotation = rotation, .shapes = {{geometry}}});
}

const Polygon castle{{{0, 0}, {20, 0}, {20, 20}, {40, 20}, {40, 0}, {60, 0}, {60, 70}, {30, 90}, {0, 70}},
                     {rect(20, 40, 20, 20)}};

} // namespace

TEST_CASE("closest points of parallel faces lie on both shapes") {
    const double gap = GENERATE(5.0, 0.005, 0.0, -0.005, -3.0);
    const double turn = GENERATE(0.0, 0.7);
    const Geometry small = GENERATE(Geometry(Box{{20, 20}}), Geometry(Capsule{{-5, 0}, {5, 0}, 10}),
                                    Geometry(Polyline{{{-5, 10}, {5, 10}}}));
    CAPTURE(gap, turn, small.index());
    Space space;
    const BodyId floor = place(space, Box{{1000, 40}}, {}, turn);
    const BodyId crate = place(space, small, rotate({100, -30 - gap}, turn), turn);
    for (const auto& [first, second] : {std::pair(floor, crate), std::pair(crate, floor)}) {
        const Distance result = space.distance(first, second);
        CHECK(result.distance == within(1e-9, gap));
        for (const auto& [body, point] : {std::pair(first, result.point1), std::pair(second, result.point2)})
            CHECK(Outline(space[space[body].shapes()[0]].geometry(), space[body].transform()).distanceTo(point) ==
                  within(1e-9, 0));
    }
    CHECK(space.shapesTouching(floor).size() == (gap > 0 ? 0 : 1));
}

TEST_CASE("a corner that clears a face by a hair does not touch it") {
    Space space;
    const BodyId crate = place(space, Box{{20, 20}}, {0, -30.004}, 0.0003);
    const BodyId floor = place(space, Box{{60, 40}});
    CHECK(space.distance(crate, floor).distance == within(1e-6, 0.001));
    CHECK(space.shapesTouching(crate).empty());
}

TEST_CASE("segments in line are as far apart as their ends") {
    const double gap = GENERATE(0.01, 30.0);
    Space space;
    const BodyId left = place(space, Polyline{{{-50, 0}, {0, 0}}});
    CHECK(space.distance(left, place(space, Polyline{{{gap, 0}, {90, 0}}})).distance == Approx(gap));
}

TEST_CASE("a wide probe lands on a narrow post, not beside it") {
    Space space;
    place(space, Box{{10, 100}}, {0, 150});
    const auto hit = space.shapeCast({{Box{{200, 20}}}, {0, 180}});
    REQUIRE(hit);
    CHECK(hit->time == Approx(0.5));
    CHECK(hit->normal == Vec2{0, -1});
    CHECK(hit->point.y == Approx(100));
    CHECK(std::abs(hit->point.x) <= 5);
}

TEST_CASE("a probe that spins fast beside a wall does not hit it") {
    Space space;
    place(space, Box{{20, 400}}, {60.5, 0});
    CHECK_FALSE(space.shapeCast({.probe = {Polygon{regular(50, 50, 24)}}, .angularVel = 100}));
}

TEST_CASE("a ray through two corners is inside a concave shape just where the shape is") {
    Polygon polygon = castle;
    polygon.decomposition = GENERATE(Decomposition::Convex, Decomposition::Triangular);
    const double turn = GENERATE(0.0, pi / 2, 0.3, 2.0);
    Space space;
    const Outline outline(polygon, space[place(space, polygon, {300, 170}, turn)].transform());
    for (const auto& first : outline.edges)
        for (const auto& second : outline.edges) {
            if (first.from == second.from) continue;
            const Vec2 heading = unit(second.from - first.from);
            const Vec2 origin = first.from - heading * 120;
            CAPTURE(turn, first.from.x, first.from.y, second.from.x, second.from.y);
            const std::vector<RayHit> hits = space.rayCastAll({.origin = origin, .direction = heading, .inner = true});
            REQUIRE(hits.size() % 2 == 0);
            for (std::size_t i = 0; i < hits.size(); ++i) {
                REQUIRE(hits[i].inner == (i % 2 == 1));
                REQUIRE(outline.distanceTo(hits[i].point) == within(1e-6, 0));
            }
            for (int step = 0; step < 40; ++step) {
                const double along = 6.0 * step;
                const double height = outline.distanceTo(origin + heading * along);
                const auto passed =
                    std::ranges::count_if(hits, [&](const RayHit& hit) { return hit.distance < along; });
                if (std::abs(height) > 1e-3) REQUIRE((passed % 2 == 1) == (height < 0));
            }
        }
}

TEST_CASE("a ray through a joint of a polyline hits it once") {
    Space space;
    const Polyline zigzag{{{0, 0}, {30, 10}, {60, -10}, {90, 0}}};
    for (int i = 0; i < 40; ++i) {
        space.clear();
        const Transform pose = space[place(space, zigzag, {70, 30}, i * 0.37)].transform();
        place(space, zigzag, {70, 30}, i * 0.37);
        CAPTURE(i);
        CHECK(space.rayCastAll({pose.point({31, -40}), pose.vector({-1, 50})}).size() == 2);
    }
}

TEST_CASE("a probe contains what lies along its outline, but not what leaves by a corner") {
    const auto contained = [](const Geometry& geometry) {
        Space space;
        place(space, geometry, {10, 5}, 0.4);
        return !space.shapesIn({castle, {10, 5}, 0.4}, Overlap::Contained).empty();
    };
    CHECK(contained(castle));
    CHECK(contained(Polyline{castle.outline, true}));
    CHECK(contained(Polygon{rect(0, 20, 60, 20)}));
    CHECK(contained(Circle{10, {10, 50}}));
    CHECK_FALSE(contained(Polygon{rect(20, 40, 20, 20)}));
    CHECK_FALSE(contained(Polyline{{{-5, -5}, {19, 19}}}));
    CHECK_FALSE(contained(Polyline{{{1, 21}, {21, 41}}}));
    CHECK_FALSE(contained(Polyline{{{0, 0}, {20, 0}, {41, 0}}}));
}

TEST_CASE("a query refuses what is out of range") {
    const Space space;
    CHECK_THROWS_WITH(space.shapesAt({infinity, 0}), mentions("the point"));
    CHECK_THROWS_WITH(space.shapesIn({Circle{-1}}), mentions("radius"));
    CHECK_THROWS_WITH(space.rayCast({}), mentions("direction"));
    CHECK_THROWS_WITH(space.rayCast({{}, {1, 0}, -1}), mentions("maxDistance"));
    CHECK_THROWS_WITH(space.shapeCast({.probe = {Circle{1}}, .seconds = -1}), mentions("seconds"));
}
