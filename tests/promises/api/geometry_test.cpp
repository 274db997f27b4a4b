#include "props.h"

#include <topple/error.h>
#include <topple/geometry.h>
#include <topple/math.h>
#include <topple/shape.h>

#include <stdexcept>

namespace release1 {

TEST_CASE("vectors, boxes and transforms follow their formulas") {
    constexpr Vec2 a{3, 4};
    constexpr Vec2 b{.x = 1, .y = 2};
    static_assert(a + b == Vec2{4, 6} && a - b == Vec2{2, 2} && -b == Vec2{-1, -2} && a != b);
    static_assert(b * 2 == 2 * b && a / 2 == Vec2{1.5, 2});
    static_assert(dot(a, b) == 11 && cross(a, b) == 2 && perp(b) == Vec2{-2, 1} && infinity > 1e308);
    Vec2 sum;
    sum += a;
    sum -= b;
    sum *= 3;
    const auto [x, y] = sum;
    CHECK(closeTo({x, y}, {6, 6}));
    CHECK(length(a) == Approx(5));
    CHECK(closeTo(unit(a), {0.6, 0.8}));
    CHECK(closeTo(unit({}), {0, 0}));
    CHECK(closeTo(direction(pi / 2), {0, 1}));
    CHECK(angleOf({0, -2}) == Approx(-pi / 2));
    CHECK(closeTo(rotate(a, pi / 2), {-4, 3}));

    Aabb grown;
    CHECK(grown.empty());
    grown.include(Vec2{0, 0});
    grown.include(Aabb{{2, 2}, {4, 6}});
    CHECK(grown == Aabb{.min = {0, 0}, .max = {4, 6}});
    CHECK(closeTo(grown.size(), {4, 6}));
    CHECK(closeTo(grown.center(), {2, 3}));
    CHECK(grown.contains(a));
    CHECK(grown.inflated(1).contains(grown));
    CHECK_FALSE(grown.overlaps({{5, 0}, {6, 1}}));

    const Transform map = Transform::translation({10, 0}) * Transform::scaling(2, 3);
    CHECK(map == Transform{.xAxis = {2, 0}, .yAxis = {0, 3}, .origin = {10, 0}});
    CHECK(Transform{} == Transform{{1, 0}, {0, 1}, {0, 0}});
    CHECK(closeTo(map.point(b), {12, 6}));
    CHECK(closeTo(map.vector(b), {2, 6}));
    CHECK(map.determinant() == Approx(6));
    CHECK(closeTo(map.inverse().point({12, 6}), b));
    CHECK(closeTo(Transform::pose({5, 5}, pi / 2).point({1, 0}), {5, 6}));
    CHECK_THROWS_AS(Transform::scaling(0, 1).inverse(), Error);
    CHECK_THROWS_AS(throw Error("a game's own"), std::runtime_error);
}

TEST_CASE("outlines are measured and made") {
    const Ring square = rect(0, 0, 10, 10);
    const Region frame{square, rect(4, 4, 2, 2)};
    const Ring bowTie{{0, 0}, {10, 10}, {10, 0}, {0, 10}};
    CHECK(signedArea(square) == Approx(100));
    CHECK(area(frame) == Approx(96));
    CHECK(winding(square) == Winding::Clockwise);
    CHECK(winding(Ring(square.rbegin(), square.rend())) == Winding::Anticlockwise);
    CHECK(winding(Ring{{0, 0}, {1, 1}}) == Winding::None);
    CHECK(closeTo(bounds(box(4, 2)).min, {-2, -1}));
    CHECK(closeTo(bounds(frame).max, {10, 10}));
    CHECK(contains(square, {5, 5}));
    CHECK_FALSE(contains(frame, {5, 5}));
    CHECK((isConvex(square) && isMonotone(square) && isSimple(square)));
    CHECK_FALSE(isSimple(bowTie));
    CHECK(closeTo(crossings({bowTie}).at(0), {5, 5}));

    CHECK(signedArea(regular(10, 10, 4)) == Approx(200));
    CHECK(closeTo(regular(10, 10, 6, pi / 2).at(0), {0, 10}));
    CHECK(signedArea(convexHull(bowTie)) == Approx(100));
    CHECK(area(stroke(Ring{{0, 0}, {100, 0}}, 10)) == within(10, 1000 + 25 * pi));
    const auto disc = [](Vec2 point) { return length(point) - 10; };
    CHECK(area(marchingSquares(disc, {{-20, -20}, {20, 20}}, 0.5)) == within(5, 100 * pi));
    const std::vector<std::uint8_t> alpha(400, 150);
    CHECK(area(marchingSquares(alpha, 20)) == within(40, 400));
    CHECK(marchingSquares(alpha, 20, 200).empty());
    CHECK(maxCoordinate >= 1e9);
    CHECK(maxCrossings >= 250'000);
    CHECK_THROWS_AS(box(0, 1), Error);
}

TEST_CASE("outlines are repaired, cut and combined") {
    const Region left{rect(0, 0, 10, 10)};
    const Region right{rect(5, 0, 10, 10)};
    const Region frame{rect(0, 0, 10, 10), rect(4, 4, 2, 2)};
    CHECK(signedArea(clean(frame).at(0)) + signedArea(clean(frame).at(1)) == Approx(96));
    CHECK(islands({rect(0, 0, 1, 1), rect(5, 5, 1, 1)}).size() == 2);
    for (const Ring& piece : decompose(frame)) CHECK(isConvex(piece));
    for (const Decomposition kind :
         {Decomposition::Convex, Decomposition::Triangular, Decomposition::Monotone, Decomposition::Simple}) {
        double covered = 0;
        for (const Ring& piece : decompose(frame, kind)) covered += signedArea(piece);
        CHECK(covered == Approx(96));
    }
    CHECK(simplify({regular(50, 50, 200)}, 1).at(0).size() < 100);
    CHECK(area(unite(left, right)) == Approx(150));
    CHECK(area(uniteAll(std::vector{left, right, left})) == Approx(150));
    CHECK(area(subtract(left, right)) == Approx(50));
    CHECK(area(intersect(left, right)) == Approx(50));
    CHECK(area(cut(left, {0, 3}, {1, 3}).at(0)) == Approx(70));
    CHECK(area(inflate(left, -1)) == within(0.5, 64));
    CHECK(area(inflate(left, 1, Corner::Round)) == within(0.3, 140 + pi));
    CHECK(area(inflate(left, 1, Corner::Sharp)) == within(0.3, 144));
}

TEST_CASE("geometry is written by name or in order") {
    const Ring square = box(10, 10);
    const Ring hole = box(2, 2);
    CHECK(Circle{5, {1, 2}} == Circle{.radius = 5, .center = {1, 2}});
    CHECK(Box{{4, 2}, {1, 2}, 3} == Box{.size = {4, 2}, .center = {1, 2}, .rotation = 3});
    CHECK(Capsule{{0, 1}, {2, 3}, 4} == Capsule{.from = {0, 1}, .to = {2, 3}, .radius = 4});
    CHECK(Polyline{square, true} == Polyline{.points = square, .closed = true});
    Polygon polygon{.outline = square, .holes = {hole}, .simplify = 0.1, .decomposition = Decomposition::Triangular};
    CHECK(polygon == Polygon{square, {hole}, 0.1, Decomposition::Triangular});
    polygon.pieces = convexPieces(polygon);
    CHECK(area(polygon.pieces) == within(0.5, 96));

    const Geometry doubled = transformed(Circle{5}, Transform::scaling(2, 2));
    CHECK(std::get<Circle>(doubled).radius == Approx(10));
    CHECK(std::holds_alternative<Polygon>(transformed(Box{{4, 2}}, {{1, 0}, {1, 1}, {}})));
    CHECK_THROWS_AS(transformed(Circle{5}, Transform::scaling(1, 2)), Error);
}

TEST_CASE("plain values keep their order and their defaults") {
    CHECK(SpaceDef{}.gravity == Vec2{0, 600});
    CHECK(SpaceDef{{1, 2}, 3, 4, false, 5, 6, 7} == SpaceDef{.gravity = {1, 2},
                                                             .linearDrag = 3,
                                                             .angularDrag = 4,
                                                             .sleep = false,
                                                             .substeps = 5,
                                                             .velocityIterations = 6,
                                                             .positionIterations = 7});
    CHECK(Material{} == Material{0, 1, 2, 0.001, 1});
    CHECK(Material{1, 2, 3, 4, 5} ==
          Material{.elasticity = 1, .dynamicFriction = 2, .staticFriction = 3, .rollingFriction = 4, .density = 5});
    static_assert(Material::steel().density > Material::glass().density && Material::wood().density < 1);
    static_assert(Material::ice().dynamicFriction < Material::sand().dynamicFriction);
    static_assert(Material::rubber().elasticity > 0.5);
    CHECK(Fluid{2, 3, Vec2{0, 4}} == Fluid{.density = 2, .viscosity = 3, .gravity = Vec2{0, 4}});
    CHECK(Fluid{} == Fluid{1, 1, std::nullopt});

    constexpr Filter picky{
        .collisionGroup = 1, .collisionMask = 2, .sensorGroup = 3, .sensorMask = 5, .fluidGroup = 4, .fluidMask = 6};
    static_assert(picky == Filter{1, 2, 3, 5, 4, 6} && Filter{} == Filter{1, ~0U, 1, ~0U, 1, ~0U});
    static_assert(!picky.collidesWith({}) && picky.senses({}) && !picky.flowsWith({}));
}

} // namespace release1
