#include "playground.h"

#include <map>

using namespace topple;

namespace {

struct Picture : DebugDraw {
    explicit Picture(const Space& space, const DebugOptions& options = {}) { space.draw(*this, options); }

    void line(Vec2 from, Vec2 to, DebugRole role) override {
        ink[role] += length(to - from);
        extent.include(from);
        extent.include(to);
    }
    void point(Vec2 at, DebugRole role) override { points[role].push_back(at); }
    void fill(std::span<const Vec2> ring, DebugRole role) override { paint[role] += std::abs(signedArea(ring)); }

    std::map<DebugRole, double> ink, paint;
    std::map<DebugRole, std::vector<Vec2>> points;
    Aabb extent;
};

const Polygon corner{{{0, 0}, {40, 0}, {40, 10}, {10, 10}, {10, 40}, {0, 40}}};

} // namespace

TEST_CASE("each shape is drawn in its role, with its true outline and area") {
    Space space;
    addStatic(space, {corner});
    add(space, {Box{{10, 20}}}, {.type = BodyType::Kinematic});
    addBall(space, {});
    addStatic(space, {.geometry = Capsule{{}, {30, 0}, 5}, .sensor = true});
    Picture picture(space);
    CHECK(picture.ink[DebugRole::Static] == Approx(160));
    CHECK(picture.paint[DebugRole::Static] == Approx(700));
    CHECK(picture.ink[DebugRole::Kinematic] == Approx(60));
    CHECK(picture.paint[DebugRole::Dynamic] == Approx(100 * pi).epsilon(0.001));
    CHECK(picture.ink[DebugRole::Sensor] == Approx(60 + 10 * pi).epsilon(0.01));
    CHECK(picture.ink[DebugRole::Cut] == 0);
}

TEST_CASE("a polyline is drawn once, and a cut is only what lies between pieces") {
    Space space;
    addStatic(space, {Polyline{{{0, 0}, {30, 40}, {30, 0}}}});
    add(space, {Polygon{box(30, 40), {}, 0, Decomposition::Triangular}});
    Picture picture(space, {.cuts = true});
    CHECK(picture.ink[DebugRole::Static] == Approx(90));
    CHECK(picture.ink[DebugRole::Cut] == Approx(50));
}

TEST_CASE("drawing is transformed, and culled to the view") {
    Space space;
    for (int i = 0; i < 50; ++i) addCrate(space, {100.0 * i, 0});
    const Transform camera = Transform::pose({50, -1950}, pi / 2) * Transform::scaling(2, 2);
    Picture picture(space, {.transform = camera, .view = {{0, 0}, {100, 100}}});
    CHECK(picture.ink[DebugRole::Dynamic] == Approx(160));
    CHECK(picture.extent.min == Around{1e-6, {30, 30}});
    CHECK(picture.extent.max == Around{1e-6, {70, 70}});
    CHECK(Picture(space, {.view = {}}).ink.empty());
}

TEST_CASE("overlays mark joints, contacts, centres and what is submerged") {
    Space space(vacuum);
    addFloor(space);
    addStatic(space, {.geometry = Box{{100, 10}}, .fluid = Fluid{}});
    const BodyId crate = addCrate(space, {0, -10});
    space.addJoint(DistanceJoint{space.world(), crate, {30, -60}, {0, -10}});
    run(space, 100);
    Picture picture(space, {.contacts = true, .submerged = true, .centers = true});
    CHECK(picture.ink[DebugRole::Sleeping] == Approx(80));
    CHECK(picture.ink[DebugRole::Joint] == within(0.1, 50));
    CHECK(picture.paint[DebugRole::Submerged] == within(2, 100));
    CHECK(picture.points[DebugRole::Center].at(0) == Around{0.1, {0, -10}});
    CHECK(picture.points[DebugRole::Contact].size() == 2);
    for (const Vec2 point : picture.points[DebugRole::Contact]) CHECK(std::abs(point.x) == within(0.1, 10));
    CHECK(Picture(space, {.shapes = false, .joints = false}).ink.empty());
}
