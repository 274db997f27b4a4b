#include "outline_oracle.h"
#include "testing.h"

#include <topple/error.h>

using namespace topple;
using namespace topple::oracle;

TEST_CASE("a traced image holds the centres of just its opaque pixels") {
    for (std::uint32_t seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        Chance chance(seed);
        const std::size_t width = 1 + chance.below(12);
        const std::size_t height = 1 + chance.below(12);
        std::vector<std::uint8_t> alpha(width * height);
        for (std::uint8_t& value : alpha) value = static_cast<std::uint8_t>(chance.below(256));
        const auto threshold = static_cast<std::uint8_t>(chance.below(256));
        const Region region = marchingSquares(alpha, width, threshold);
        for (std::size_t y = 0; y < height; ++y)
            for (std::size_t x = 0; x < width; ++x)
                REQUIRE(windingNumber(region, {x + 0.5, y + 0.5}) == (alpha[y * width + x] >= threshold ? 1 : 0));
    }
}

TEST_CASE("a block of pixels keeps its corners, and a slanting line of them stays in one piece") {
    CHECK(marchingSquares(std::vector<std::uint8_t>(12, 255), 4) == Region{rect(0, 0, 4, 3)});
    CHECK(marchingSquares(std::vector<std::uint8_t>(12, 127), 4).empty());
    CHECK(islands(marchingSquares(std::vector<std::uint8_t>{255, 0, 0, 0, 255, 0, 0, 0, 255}, 3)).size() == 1);
    CHECK_THROWS_WITH(marchingSquares(std::vector<std::uint8_t>(13), 4), mentions("whole number of rows"));
}

TEST_CASE("a field's contour has the area of the shape that it describes") {
    const auto washer = [](Vec2 p) { return std::abs(length(p) - 30) - 10; };
    const Region region = marchingSquares(washer, {{-50, -50}, {50, 50}}, 0.7);
    CHECK(region.size() == 2);
    CHECK(totalArea(region) == within(1, pi * (40 * 40 - 20 * 20)));
}

TEST_CASE("a field is cut off at the sides of its box") {
    const Aabb frame{{0, 0}, {10, 10}};
    CHECK(marchingSquares([](Vec2) { return -infinity; }, frame, 3) == Region{rect(0, 0, 10, 10)});
    CHECK(marchingSquares([](Vec2 p) { return p.x + p.y - 10; }, frame, 1) == Region{{{0, 0}, {10, 0}, {0, 10}}});
    CHECK(marchingSquares([](Vec2) { return 1.0; }, frame, 3).empty());
    CHECK_THROWS_WITH(marchingSquares([](Vec2) { return std::nan(""); }, frame, 3), mentions("(0, 0)"));
    CHECK_THROWS_WITH(marchingSquares([](Vec2) { return 1.0; }, frame, 1e-9), mentions("too fine"));
    CHECK_THROWS_AS(marchingSquares([](Vec2) { return 1.0; }, Aabb{}, 1), Error);
}

TEST_CASE("a saddle joins its solid corners only when its middle is solid") {
    const Aabb cell{{-1, -1}, {1, 1}};
    CHECK(marchingSquares([](Vec2 p) { return p.x * p.y - 0.1; }, cell, 2).size() == 1);
    CHECK(marchingSquares([](Vec2 p) { return p.x * p.y + 0.1; }, cell, 2).size() == 2);
}
