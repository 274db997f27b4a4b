#include "playground.h"

using namespace topple;

TEST_CASE("mass, centre and inertia match the closed forms") {
    Space space;
    const auto check = [&](const Geometry& geometry, double area, Vec2 center, double gyration) {
        const Body body = space[add(space, {geometry, {.density = 3}})];
        CHECK(body.mass() == Approx(area * 0.003));
        CHECK(body.center() == Around{1e-9, center});
        CHECK(body.inertia() == Approx(area * 0.003 * gyration));
    };
    check(Circle{7, {3, -4}}, pi * 49, {3, -4}, 49.0 / 2);
    check(Box{{30, 8}, {5, 1}, 0.7}, 240, {5, 1}, (900.0 + 64) / 12);
    check(Polygon{{{0, 0}, {0, 12}, {9, 0}}}, 54, {3, 4}, (81.0 + 144 + 225) / 36);
    check(Polygon{box(40, 40), {box(20, 20)}}, 1200, {}, (1600.0 * 3200 - 400 * 800) / 12 / 1200);

    // A 40 by 10 box and two half discs, whose centroids are 4r / 3pi beyond its ends.
    const double disc = pi * 25;
    const double capsuleMoment = 400.0 * 1700 / 12 + disc * (12.5 + 400 + 40 * 20 / (3 * pi));
    check(Capsule{{-20, 2}, {20, 2}, 5}, 400 + disc, {0, 2}, capsuleMoment / (400 + disc));
}

TEST_CASE("shapes add up by the parallel axis theorem, sensors among them") {
    Space space;
    Body body = space[space.addBody({.shapes = {{Box{{10, 10}}}, {Box{{10, 10}, {40, 0}}, {.density = 3}, {}, true}}})];
    CHECK(body.mass() == Approx(0.4));
    CHECK(body.center() == Around{1e-9, {30, 0}});
    const double inertia = 0.4 * 200 / 12 + 0.1 * 900 + 0.3 * 100;
    CHECK(body.inertia() == Approx(inertia));

    SECTION("a given mass leaves the inertia alone") {
        body.setMass(9);
        CHECK(body.mass() == 9);
        CHECK(body.inertia() == Approx(inertia));
        body.setMass({});
        CHECK(body.mass() == Approx(0.4));
    }
    SECTION("removing a shape weighs it again") {
        space.remove(body.shapes().back());
        CHECK(body.mass() == Approx(0.1));
        CHECK(body.center() == Around{1e-9, {}});
    }
    SECTION("doubling its size makes it 4 times as heavy and 16 times as hard to turn") {
        body.transformShapes(Transform::scaling(2, 2));
        CHECK(body.mass() == Approx(1.6));
        CHECK(body.inertia() == Approx(16 * inertia));
    }
    SECTION("align moves the origin and nothing else") {
        body.setRotation(pi / 2);
        const Aabb before = body.bounds();
        const JointId pin = space.addJoint(PivotJoint{space.world(), body.id(), {0, 40}, {40, 0}});
        body.align();
        CHECK(body.position() == Around{1e-9, {0, 30}});
        CHECK(body.bounds().min == Around{1e-9, before.min});
        CHECK(body.bounds().max == Around{1e-9, before.max});
        CHECK(space[pin].error() < 1e-9);
    }
}

TEST_CASE("a thrown body follows a parabola") {
    Space space(vacuum);
    const double scale = GENERATE(1.0, 0.0, -0.5);
    const Body ball = space[add(space, {Circle{5}}, {.velocity = {70, -200}, .gravityScale = scale})];
    run(space, 120);
    CHECK(ball.velocity() == Around{0.01, {70, -200 + 2 * g * scale}});
    // Integration may run up to half a step ahead of the exact fall.
    CHECK(ball.position() == Around{g * tick + 0.01, {140, -400 + 2 * g * scale}});
    CHECK(space.elapsed() == Approx(2));
    CHECK(space.stepCount() == 120);
}

TEST_CASE("drag takes velocity and spin away exponentially") {
    Space space({.gravity = {}, .linearDrag = 0.5, .angularDrag = 0.25});
    const Body ball = space[add(space, {Circle{5}}, {.velocity = {100, 0}, .angularVel = 8})];
    run(space, 120);
    CHECK(ball.velocity().x == Approx(100 * std::exp(-1)).epsilon(0.005));
    CHECK(ball.angularVel() == Approx(8 * std::exp(-0.5)).epsilon(0.005));
    CHECK(ball.rotation() == Approx(32 * (1 - std::exp(-0.5))).epsilon(0.005));
}

TEST_CASE("forces and impulses obey Newton's second law") {
    Space space(weightless);
    Body body = space[space.addBody({.mass = 2, .inertia = 50})];
    SECTION("an impulse off centre") {
        body.applyImpulse({0, 10}, Vec2{5, 0});
        CHECK(body.velocity() == Around{1e-6, {0, 5}});
        CHECK(body.angularVel() == Approx(1));
        CHECK(body.velocityAt({5, 0}) == Around{1e-6, {0, 10}});
    }
    SECTION("force and torque last") {
        body.setForce({6, 0});
        body.setTorque(100);
        run(space, 60);
        CHECK(body.velocity() == Around{1e-3, {3, 0}});
        CHECK(body.angularVel() == within(1e-3, 2));
    }
    SECTION("applyForce lasts one step") {
        body.applyForce({0, 600}, Vec2{5, 0});
        run(space, 10);
        CHECK(body.velocity() == Around{1e-4, {0, 5}});
        CHECK(body.angularVel() == within(1e-4, 1));
    }
}

TEST_CASE("a body turns about its centre of mass") {
    Space space(weightless);
    const Body body = space[add(space, {Circle{5, {30, 0}}}, {.angularVel = pi})];
    run(space, 60);
    CHECK(body.center() == Around{1e-6, {30, 0}});
    CHECK(body.position() == Around{1e-3, {60, 0}});
}

TEST_CASE("velocity from a target brings a body to that pose") {
    Space space(weightless);
    const BodyType type = GENERATE(BodyType::Kinematic, BodyType::Dynamic);
    Body body = space[add(space, {Circle{5, {30, 0}}}, {.type = type, .position = {4, 4}})];
    body.setVelocityFromTarget({100, -20}, 1.5, 0.5);
    run(space, 30);
    CHECK(body.position() == Around{1e-3, {100, -20}});
    CHECK(body.rotation() == within(1e-5, 1.5));
}

TEST_CASE("a kinematic body feels nothing, and pushes what is in its way") {
    Space space({.gravity = {0, g}});
    const Body lift = space[add(space, {Box{{100, 20}}}, {.type = BodyType::Kinematic, .velocity = {0, -30}})];
    const Body crate = space[addCrate(space, {0, -20})];
    run(space, 180);
    CHECK(lift.position() == Around{1e-9, {0, -90}});
    CHECK(crate.position() == Around{0.3, {0, -110}});
}

TEST_CASE("locked movement and rotation survive a blow") {
    Space space(weightless);
    const Body wheel = space[add(space, {Box{{10, 80}}}, {.allowMovement = false})];
    const Body slider = space[add(space, {Box{{10, 80}}}, {.position = {0, 300}, .allowRotation = false})];
    addBall(space, {-40, -30}, {200, 0});
    addBall(space, {-40, 270}, {200, 0});
    run(space, 20);
    CHECK(wheel.position() == Vec2{});
    CHECK(wheel.angularVel() > 1);
    CHECK(slider.rotation() == 0);
    CHECK(slider.velocity().x == Approx(200 * pi / (pi + 8)).epsilon(0.001));
}

TEST_CASE("pieces that came with a polygon do not outlast a change to its outline") {
    Polygon ell{{{0, 0}, {20, 0}, {20, 10}, {10, 10}, {10, 20}, {0, 20}}};
    ell.pieces = convexPieces(ell);
    Space space;
    Shape shape = space[shapeOf(space, space.addBody({.shapes = {{ell}}}))];
    auto taller = std::get<Polygon>(shape.geometry());
    taller.outline[4].y = taller.outline[5].y = 30;
    shape.setGeometry(taller);
    CHECK(shape.area() == Approx(400));
}
