#include "testing.h"

#include <topple/space.h>

#include <deque>
#include <random>

using namespace topple;

namespace {

constexpr double tick = 1.0 / 60;

bool isSane(const Space& space) {
    return std::ranges::all_of(space.bodies(), [&](BodyId id) {
        const Body body = space[id];
        const Aabb limits{{-maxCoordinate, -maxCoordinate}, {maxCoordinate, maxCoordinate}};
        return limits.contains(body.position()) &&
               std::isfinite(length(body.velocity()) + body.rotation() + body.angularVel());
    });
}

void runSanely(Space& space, int steps, double seconds = tick) {
    for (int step = 0; step < steps; ++step) {
        space.step(seconds);
        if (!isSane(space)) FAIL("a body is out of range after step " << step + 1);
    }
    SUCCEED();
}

Geometry geometryNumber(int number) {
    switch (number % 4) {
    case 0: return Circle{10};
    case 1: return Box{{20, 20}};
    case 2: return Capsule{{-6, 0}, {6, 0}, 6};
    default: return Polygon{regular(12, 12, 5)};
    }
}

BodyId addFloor(Space& space) {
    return space.addBody({.type = BodyType::Static, .position = {0, 110}, .shapes = {{Box{{4000, 200}}}}});
}

} // namespace

TEST_CASE("a thousand bodies on one spot stay finite, and come apart", "[.long]") {
    Space space({.gravity = {}});
    for (int i = 0; i < 1000; ++i) space.addBody({.shapes = {{geometryNumber(i)}}});
    runSanely(space, 3);
    Aabb spread;
    for (const BodyId body : space.bodies()) spread.include(space[body].position());
    CHECK(length(spread.size()) > 1);
    CHECK(length(spread.size()) < 2000);
}

TEST_CASE("a body that kinematic walls crush stays finite, and gets out, but not through the floor") {
    Space space;
    const BodyId victim = space.addBody({.shapes = {{geometryNumber(GENERATE(0, 1, 2, 3))}}});
    addFloor(space);
    for (const double side : {-1, 1}) {
        space.addBody({.type = BodyType::Kinematic,
                       .position = {side * 70, 0},
                       .velocity = {-side * 30, 0},
                       .shapes = {{Box{{100, 400}}}}});
    }
    runSanely(space, 240);
    CHECK(space[victim].position().y < 5);
    CHECK(length(space[victim].velocity()) < 2000);
}

TEST_CASE("any mix of joints that contradict each other stays finite") {
    std::mt19937 dice(GENERATE(range(0, 30)));
    const auto number = [&] { return static_cast<double>(dice() % 401) - 200; };
    Space space;
    std::vector<BodyId> bodies{space.world()};
    for (int i = 0; i < 3; ++i)
        bodies.push_back(space.addBody({.mass = std::pow(1000.0, dice() % 3), .shapes = {{geometryNumber(i)}}}));
    for (int i = 0; i < 8; ++i) {
        const std::size_t first = dice() % 4;
        const BodyId a = bodies[first];
        const BodyId b = bodies[(first + 1 + dice() % 3) % 4];
        const Vec2 here{number(), number()};
        const double size = std::abs(number());
        const std::vector<Constraint> kinds{PivotJoint{a, b, here},
                                            WeldJoint{a, b, here, {}, size},
                                            DistanceJoint{a, b, {}, {}, size, size},
                                            AngleJoint{a, b, size, size, -2},
                                            LineJoint{a, b, here, {}, {1, 0}, size, size},
                                            MotorJoint{a, b, size},
                                            PulleyJoint{a, b, b, a, here, {}, {}, {}, 0, 0}};
        space.addJoint(kinds[dice() % kinds.size()]);
    }
    runSanely(space, 120);
}

TEST_CASE("a mass ratio of a million, stacked or hung, stays finite and in its place") {
    Space space;
    addFloor(space);
    space.addBody({.mass = 1e-3, .shapes = {{Box{{20, 20}}}}});
    const BodyId top = space.addBody({.position = {0, -20}, .mass = 1e3, .inertia = 1e5, .shapes = {{Box{{20, 20}}}}});
    const BodyId link = space.addBody({.position = {550, -500}, .mass = 1e-3, .shapes = {{Circle{2}}}});
    const BodyId ball = space.addBody({.position = {600, -500}, .mass = 1e3, .shapes = {{Circle{10}}}});
    space.addJoint(PivotJoint{space.world(), link, {500, -500}, {-50, 0}});
    space.addJoint(PivotJoint{link, ball, {}, {-50, 0}});
    runSanely(space, 600);
    CHECK(space[top].position().y < 1);
    CHECK(length(space[ball].position() - Vec2{500, -500}) < 105);
}

TEST_CASE("huge speeds, spins and forces stay finite, at any length of step") {
    const double size = GENERATE(1e6, 1e12, 1e30);
    const double seconds = GENERATE(0.0, 1e-9, tick, 10.0);
    Space space({.gravity = {0, GENERATE(600.0, 1e30)}});
    addFloor(space);
    const std::vector<ShapeDef> crate{{Box{{20, 20}}}};
    space.addBody({.position = {0, -50}, .velocity = {size / 3, size}, .bullet = true, .shapes = crate});
    space.addBody({.position = {50, 0}, .angularVel = size, .shapes = crate});
    space.addBody({.position = {100, 0}, .force = {size, 0}, .torque = -size, .shapes = crate});
    space.addBody({.position = {130, 0}, .surfaceVel = {size, 0}, .gravityScale = size, .shapes = crate});
    space.addBody({.type = BodyType::Kinematic, .position = {-50, 0}, .velocity = {size, 0}, .shapes = crate});
    space.addBody({.type = BodyType::Kinematic, .position = {70, 0}, .angularVel = size, .shapes = crate});
    space.addBody({.type = BodyType::Static, .shapes = {{.geometry = Box{{400, 400}}, .fluid = Fluid{size, size}}}});
    const BodyId tied = space.addBody({.position = {-200, 0}, .velocity = {0, -size}, .shapes = crate});
    space.addJoint(DistanceJoint{space.world(), tied, {}, {}, 0, 200});
    runSanely(space, 20, seconds);
}

TEST_CASE("a step of no time changes nothing") {
    Space space;
    const BodyId ball = space.addBody({.velocity = {5, 0}, .shapes = {{Circle{10}}}});
    space.step(0);
    CHECK(space[ball].position() == Vec2{});
    CHECK(space[ball].velocity() == Vec2{5, 0});
}

TEST_CASE("a body that flies to the coordinate limit is parked there, until it is put back") {
    Space space;
    space.addBody({.type = BodyType::Static, .shapes = {{Circle{1}}}});
    const BodyId rocket = space.addBody({.type = GENERATE(BodyType::Dynamic, BodyType::Kinematic),
                                         .position = {0, 500 - maxCoordinate},
                                         .velocity = {0, -6000},
                                         .shapes = {{Circle{10}}}});
    runSanely(space, 4);
    CHECK(space.parkedBodies().empty());
    runSanely(space, 100);
    CHECK(space.parkedBodies() == std::vector{rocket});
    CHECK(space[rocket].position() == Vec2{0, -maxCoordinate});
    CHECK(space.awakeBodies().empty());

    space[rocket].setPosition({100, 0});
    space[rocket].setVelocity({60, 0});
    space.step(tick);
    CHECK_FALSE(space[rocket].parked());
    CHECK(space[rocket].position().x == within(0.01, 101));
}

TEST_CASE("an hour of spawning and removing holds its memory flat", "[.long]") {
    Space space;
    addFloor(space);
    int begun = 0;
    space.addListener(
        InteractionListener{.options1 = anyBody, .options2 = anyBody, .handler = [&](const Callback&) { ++begun; }});
    std::deque<CompoundId> alive;
    std::size_t mostAtFirst = 0;
    constexpr int stepsInMinute = 3600;
    for (int step = 0; step < 60 * stepsInMinute; ++step) {
        if (step % 30 == 0) {
            const CompoundId pair = alive.emplace_back(space.addCompound());
            // No two materials are alike, so that any table of them would grow.
            const ShapeDef shape{geometryNumber(step / 30), {.density = 1 + step * 1e-6}};
            const Vec2 place{step / 30 % 7 * 15.0, -60};
            const BodyId a = space.addBody({.position = place, .compound = pair, .shapes = {shape}});
            const BodyId b = space.addBody({.position = place - Vec2{0, 25}, .compound = pair, .shapes = {shape}});
            space.addJoint(DistanceJoint{a, b, {}, {}, 0, 30}, {.compound = pair});
        }
        if (alive.size() > 3) {
            space.remove(alive.front());
            alive.pop_front();
        }
        space.step(60.0 / stepsInMinute);
        if (step < 5 * stepsInMinute && step % 30 == 0) mostAtFirst = std::max(mostAtFirst, space.bytes());
    }
    CHECK(begun > 7000);
    CHECK(space.bytes() < mostAtFirst * 5 / 4);
}
