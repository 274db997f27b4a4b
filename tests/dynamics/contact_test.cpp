#include "playground.h"

using namespace topple;

namespace {

std::vector<BodyId> addStack(Space& space, int height, Vec2 base = {}) {
    std::vector<BodyId> stack;
    stack.reserve(height);
    for (int i = 0; i < height; ++i) stack.push_back(addCrate(space, base + Vec2{0, -10.0 - 20 * i}));
    return stack;
}

/// Tilting gravity makes a slope of a level floor.
Space slope(double angle) {
    return Space({.gravity = {g * std::sin(angle), g * std::cos(angle)}, .linearDrag = 0, .angularDrag = 0});
}

} // namespace

TEST_CASE("a crate holds on a slope up to its static friction, then slides by its dynamic friction") {
    const double angle = GENERATE(0.1, 0.35, 0.44, 0.49, 0.7);
    CAPTURE(angle);
    Space space(vacuum);
    // The geometric means are 0.2 and 0.5.
    add(space, {Box{{4000, 40}, {0, 20}}, {0, 0.1, 0.25}}, {.type = BodyType::Static, .rotation = angle});
    const Vec2 start = rotate({0, -5}, angle);
    const Body crate = space[add(space, {Box{{30, 10}}, {0, 0.4, 1}}, {.position = start, .rotation = angle})];
    run(space, 60);
    const Vec2 early = crate.velocity();
    run(space, 60);
    if (std::tan(angle) < 0.5)
        CHECK(crate.position() == Around{0.3, start});
    else
        CHECK(crate.velocity() - early ==
              Around{0.5, direction(angle) * g * (std::sin(angle) - 0.2 * std::cos(angle))});
}

TEST_CASE("a sliding crate stops after v^2 / 2 mu g") {
    Space space(vacuum);
    addFloor(space, surface(0.3));
    Body crate = space[addCrate(space, {0, -10}, surface(0.3))];
    crate.setVelocity({240, 0});
    run(space, 150);
    CHECK(crate.position() == Around{1.5, {192, -10}});
}

TEST_CASE("a disc rolls as the textbook says") {
    SECTION("down a slope at two thirds of a slider's rate") {
        Space space = slope(0.3);
        addFloor(space, surface(1));
        const Body disc = space[addBall(space, {0, -10}, {}, surface(1))];
        run(space, 60);
        CHECK(disc.velocity().x == Approx(g * std::sin(0.3) * 2 / 3).epsilon(0.01));
        CHECK(disc.angularVel() * 10 == Approx(disc.velocity().x).epsilon(0.01));
    }
    SECTION("from a skid at two thirds of its speed") {
        Space space(vacuum);
        addFloor(space, surface(0.4));
        const Body disc = space[addBall(space, {0, -10}, {300, 0}, surface(0.4))];
        run(space, 60);
        CHECK(disc.velocity().x == Approx(200).epsilon(0.005));
    }
    SECTION("slowing by its rolling friction") {
        Space space(vacuum);
        addFloor(space, {.rollingFriction = 0.6});
        Body disc = space[addBall(space, {0, -10}, {100, 0}, {.rollingFriction = 0.6})];
        disc.setAngularVel(10);
        run(space, 120);
        CHECK(disc.velocity().x == within(1, 100 - 2 * 0.6 * g / 15));
    }
}

TEST_CASE("a ball rebounds by the mean elasticity, clamped") {
    const auto [floor, ball, mixed] = GENERATE(table<double, double, double>(
        {{0, 0, 0}, {0.2, 0.8, 0.5}, {1, 1, 1}, {0, infinity, 1}, {-infinity, infinity, 0}, {-1, 0.6, 0}}));
    const double speed = GENERATE(90.0, 700.0, 9000.0);
    CAPTURE(floor, ball, speed);
    Space space(weightless);
    addFloor(space, surface(0, floor));
    const Body body = space[addBall(space, {0, -33}, {40, speed}, surface(0, ball))];
    run(space, 30);
    CHECK(body.velocity() == Around{speed * 0.002, {40, -speed * mixed}});
}

TEST_CASE("a dropped ball rises to e^2 of its height, and a slow one does not bounce") {
    Space space(vacuum);
    addFloor(space, surface(0, 0.7));
    const Body ball = space[addBall(space, {0, -210}, {}, surface(0, 0.7))];
    run(space, 60);
    double height = 0;
    for (int i = 0; i < 60; ++i) {
        space.step(tick);
        height = std::max(height, -10 - ball.position().y);
    }
    CHECK(height == within(3, 98));
    run(space, 400);
    CHECK(ball.sleeping());
}

TEST_CASE("a collision keeps momentum, and an elastic one energy") {
    Space space(weightless);
    const Body a = space[add(space, {Circle{10}, surface(0, 1)}, {.velocity = {150, 0}, .mass = 1})];
    const Body b = space[add(space, {Circle{10}, surface(0, 1)}, {.position = {60, 9}, .mass = 3})];
    run(space, 60);
    CHECK(b.velocity().x > 10);
    CHECK(a.velocity() + b.velocity() * 3 == Around{0.01, {150, 0}});
    CHECK(dot(a.velocity(), a.velocity()) + 3 * dot(b.velocity(), b.velocity()) == Approx(22500).epsilon(0.005));
}

TEST_CASE("surface and kinematic velocities carry a crate without moving the belt") {
    Space space(vacuum);
    Body belt = space[add(space, {Box{{2000, 20}}}, {.type = BodyType::Kinematic})];
    const Body crate = space[addCrate(space, {0, -20})];
    GENERATE(true, false) ? belt.setSurfaceVel({60, 0}) : belt.setKinematicVel({60, 0});
    run(space, 120);
    CHECK(crate.velocity() == Around{0.1, {60, 0}});
    CHECK(belt.position() == Vec2{});
}

TEST_CASE("a stack stands, sleeps, and wakes as a whole") {
    Space space(vacuum);
    const BodyId floor = addFloor(space);
    const std::vector<BodyId> stack = addStack(space, 10);
    const BodyId bystander = addCrate(space, {300, -10});
    run(space, 55);
    CHECK(space.awakeBodies().size() == 11);
    run(space, 185);
    REQUIRE(space.awakeBodies().empty());
    CHECK(space[stack.back()].position() == Around{2, {0, -190}});
    CHECK(space[stack.back()].velocity() == Vec2{});

    bool allWake = false;
    SECTION("by an impulse") {
        space[stack[4]].applyImpulse({1, 0});
    }
    SECTION("by a change of material") {
        space[shapeOf(space, stack[0])].setMaterial(Material::ice());
    }
    SECTION("by a blow") {
        addBall(space, {-22, -150}, {300, 0});
    }
    SECTION("by a change of gravity") {
        space.setGravity({0, 400});
        allWake = true;
    }
    SECTION("by losing its floor") {
        space.remove(floor);
        allWake = true;
    }
    run(space, 2);
    for (const BodyId crate : stack) CHECK_FALSE(space[crate].sleeping());
    CHECK(space[bystander].sleeping() == !allWake);
}

TEST_CASE("a sleeper is left alone by a sensor, by a quiet impulse, and by a setter that changes nothing") {
    Space space(vacuum);
    addFloor(space);
    Body crate = space[addCrate(space, {0, -10})];
    run(space, 120);
    add(space, {.geometry = Circle{8}, .sensor = true},
        {.type = BodyType::Kinematic, .position = {-30, -10}, .velocity = {120, 0}});
    crate.applyImpulse({50, 0}, {}, false);
    space.setGravity(space.gravity());
    run(space, 30);
    CHECK(crate.sleeping());
}

TEST_CASE("nothing sleeps where sleep is off") {
    Space space({.sleep = false});
    addFloor(space);
    addStack(space, 3);
    run(space, 200);
    CHECK(space.awakeBodies().size() == 3);
}

TEST_CASE("contacts keep their features and their loads from step to step") {
    Space space(vacuum);
    const BodyId floor = addFloor(space, slick);
    // The weight on its right end puts three quarters of the load on that corner.
    const Body sled = space[space.addBody({.position = {0, -5},
                                           .velocity = {90, 0},
                                           .shapes = {{Box{{80, 10}}, slick}, {Box{{40, 20}, {40, -15}}, slick}}})];
    run(space, 30);
    const std::vector<Contact> first = space.arbiters(floor, sled.id()).at(0).contacts();
    REQUIRE(first.size() == 2);
    CHECK(first[0].features != first[1].features);
    for (int i = 0; i < 60; ++i) {
        const double middle = sled.position().x;
        space.step(tick);
        for (const Contact& contact : space.arbiters(floor, sled.id()).at(0).contacts()) {
            const bool right = contact.position.x > middle;
            REQUIRE(contact.features == first[(first[0].position.x > first[1].position.x) == right ? 0 : 1].features);
            REQUIRE(contact.normalImpulse == Approx(1.6 * g * tick * (right ? 0.75 : 0.25)).epsilon(0.01));
        }
    }
}

TEST_CASE("shapes collide only if each one's group is in the other's mask") {
    const std::uint32_t group = GENERATE(1U, 2U, 0x80000000U);
    const std::uint32_t mask = GENERATE(0U, 4U, ~4U);
    Space space(vacuum);
    addStatic(space, {Box{{200, 20}}, {}, {.collisionGroup = 4, .collisionMask = 0x80000001}});
    const Body ball = space[add(space, {Circle{10}, {}, {group, mask}}, {.position = {0, -30}})];
    run(space, 150);
    const bool collides = group != 2 && mask == 4;
    CHECK((ball.position().y < 0) == collides);

    space[shapeOf(space, ball.id())].setFilter({.collisionMask = 0});
    run(space, 60);
    CHECK(ball.position().y > 100);
}

TEST_CASE("a stack a million pixels out behaves as it does at the origin") {
    const auto topple = [](Vec2 base) {
        Space space(vacuum);
        addFloor(space, {}, base);
        const std::vector<BodyId> stack = addStack(space, 8, base);
        run(space, 200);
        CHECK(space.awakeBodies().empty());
        addBall(space, base + Vec2{-50, -135}, {400, 0});
        run(space, 30);
        std::vector<Vec2> places;
        places.reserve(stack.size());
        for (const BodyId crate : stack) places.push_back(space[crate].position() - base);
        return places;
    };
    const std::vector<Vec2> home = topple({});
    const std::vector<Vec2> away = topple({1e6, -1e6});
    CHECK(home.back().x > 10);
    for (std::size_t i = 0; i < home.size(); ++i) CHECK(away[i] == Around{0.05, home[i]});
}

TEST_CASE("a sleeper wakes when the ground under it starts to move") {
    Space space(vacuum);
    Body belt = space[add(space, {Box{{2000, 20}}}, {.type = BodyType::Kinematic})];
    const Body crate = space[addCrate(space, {0, -20})];
    run(space, 100);
    REQUIRE(crate.sleeping());
    const auto [way, speed] = GENERATE(table<int, double>({{0, 0.1}, {0, 60}, {1, 60}, {2, 60}}));
    CAPTURE(speed, way);
    way == 0   ? belt.setVelocity({speed, 0})
    : way == 1 ? belt.setSurfaceVel({speed, 0})
               : belt.setKinematicVel({speed, 0});
    run(space, 300);
    CHECK(crate.velocity() == Around{speed / 100, {speed, 0}});
}
