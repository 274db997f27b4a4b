#include "testing.h"

#include <topple/error.h>
#include <topple/math.h>

using namespace topple;

TEST_CASE("direction agrees with the C library to the last digits") {
    for (int i = -1000; i <= 1000; ++i) {
        for (const double angle : {i * 0.0071, i * 977.3}) {
            CAPTURE(angle);
            REQUIRE(length(direction(angle) - Vec2{std::cos(angle), std::sin(angle)}) < 4e-16);
        }
    }
    CHECK(direction(0) == Vec2{1, 0});
    CHECK(length(direction(1e300)) == Approx(1));
    CHECK(std::isnan(direction(infinity).x));
}

TEST_CASE("angleOf agrees with the C library in every quadrant") {
    for (int x = -20; x <= 20; ++x)
        for (int y = -20; y <= 20; ++y)
            REQUIRE(angleOf({x * 0.37, y * 1.1}) == within(1e-15, std::atan2(y * 1.1, x * 0.37)));
    CHECK(angleOf({1e-300, 1e300}) == pi / 2);
}

TEST_CASE("a positive angle turns clockwise on screen") {
    CHECK(length(rotate({2, 0}, pi / 2) - Vec2{0, 2}) < 1e-15);
    CHECK(length(Transform::pose({10, 20}, pi / 2).point({1, 0}) - Vec2{10, 21}) < 1e-15);
}

TEST_CASE("transforms compose from the right, and their inverses undo them") {
    const Transform stretch = Transform::scaling(2, -3);
    CHECK((Transform::translation({1, 1}) * stretch).point({1, 1}) == Vec2{3, -2});
    CHECK((stretch * Transform::translation({1, 1})).point({1, 1}) == Vec2{4, -6});

    const Transform map = Transform::pose({5, -7}, 0.6) * stretch;
    CHECK(map.determinant() == Approx(-6));
    CHECK(length(map.inverse().point(map.point({11, 13})) - Vec2{11, 13}) < 1e-14);
    CHECK_THROWS_AS(Transform::scaling(1, 0).inverse(), Error);
}
