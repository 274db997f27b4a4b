#include "playground.h"

using namespace topple;

namespace {

/// Its surface is y = 0.
BodyId addPond(Space& space, const Fluid& fluid, const Geometry& geometry = Box{{4000, 2000}, {0, 1000}}) {
    return addStatic(space, {.geometry = geometry, .fluid = fluid});
}

/// What is left of a velocity after a second of drag at the rate `w`.
double leftAfterASecond(double w) {
    return std::pow(1 + w * tick, -120);
}

const Polygon notchedPond{{{-900, 0}, {900, 0}, {900, 900}, {0, 500}, {-900, 900}}};

} // namespace

TEST_CASE("a body floats where it displaces its own weight, and sleeps there") {
    Space space(vacuum);
    addPond(space, {4, 6}, GENERATE(Geometry(Box{{1800, 900}, {0, 450}}), Geometry(notchedPond)));
    const Body raft = space[add(space, {Box{{80, 20}}}, {.position = {5, -10}})];
    const Body ball = space[add(space, {Circle{20}, {.density = 2}}, {.position = {200, -10}})];
    const Body log = space[add(space, {Capsule{{-20, 0}, {20, 0}, 8}, {.density = 2}}, {.position = {-200, -10}})];
    run(space, 900);
    CHECK(raft.position() == Around{0.1, {5, -5}});
    CHECK(raft.rotation() == within(0.002, 0));
    CHECK(ball.position().y == within(0.1, 0));
    CHECK(log.position().y == within(0.1, 0));
    CHECK(space.awakeBodies().empty());
    CHECK(raft.impulse(ImpulseKind::Buoyancy).linear == Around{0.1, {0, -1.6 * g * tick}});

    space[shapeOf(space, space.bodies().front())].setFluid(Fluid{2, 6});
    run(space, 600);
    CHECK(raft.position().y == within(0.1, 0));
}

TEST_CASE("a fluid arbiter has the true overlap") {
    Space space(weightless);
    const auto check = [&](const Geometry& pond, const Geometry& geometry, double area, Vec2 center) {
        space.clear();
        addPond(space, {}, pond);
        add(space, {geometry});
        space.step(tick);
        double total = 0;
        Vec2 moment;
        for (const Arbiter& arbiter : space.arbiters()) {
            total += arbiter.overlap();
            moment += arbiter.position() * arbiter.overlap();
        }
        CHECK(total == Approx(area).epsilon(0.001));
        CHECK(moment / total == Around{0.02, center});
    };
    const Box quadrant{{200, 200}, {100, 100}};
    check(quadrant, Circle{30}, pi * 225, Vec2{40, 40} / pi);
    check(quadrant, Box{{20, 20}, {50, 0}, pi / 4}, 200, {50, std::sqrt(200) / 3});
    check(quadrant, Capsule{{60, 50}, {90, 50}, 10}, 600 + pi * 100, {75, 50});
    check(Circle{30}, quadrant, pi * 225, Vec2{40, 40} / pi);
    check(Circle{30}, Circle{30, {30, 0}}, 900 * (2 * pi / 3 - std::sqrt(3) / 2), {15, 0});
    check(Circle{300}, Circle{5, {30, 0}}, pi * 25, {30, 0});
    check(Circle{5, {30, 0}}, Circle{300}, pi * 25, {30, 0});
    check(notchedPond, Circle{30}, pi * 450, {0, 40 / pi});
    check(notchedPond, Polygon{box(40, 40), {box(20, 20)}}, 600, {0, (800.0 * 10 - 200 * 5) / 600});
}

TEST_CASE("drag follows the profile, whatever the mass and however the pond or the body is cut") {
    Space space(weightless);
    const bool cutPond = GENERATE(false, true);
    const double density = GENERATE(1.0, 20.0);
    CAPTURE(cutPond, density);
    addPond(space, {1, 1.5}, cutPond ? Geometry(notchedPond) : Box{{4000, 4000}});
    const auto launch = [&](const Geometry& geometry, Vec2 place, double spin = 0) {
        return space[add(space, {geometry, {.density = density}},
                         {.position = place, .velocity = {0, spin == 0 ? 50.0 : 0}, .angularVel = spin})];
    };
    const Body ball = launch(Circle{10}, {0, 50});
    const Body broadside = launch(Box{{60, 10}}, {0, 150});
    const Body edgeOn = launch(Box{{10, 60}}, {0, 250});
    const Body wheel = launch(Circle{10}, {0, 400}, 10);
    const Body frame = launch(Polygon{box(40, 40), {box(20, 20)}}, {300, 100});
    run(space, 60);
    CHECK(ball.velocity() == Around{0.1, {0, 50 * leftAfterASecond(0.5 * 1.5)}});
    CHECK(broadside.velocity() == Around{0.1, {0, 50 * leftAfterASecond(0.75 * pi * 1.5 * 60 / 140)}});
    CHECK(edgeOn.velocity() == Around{0.1, {0, 50 * leftAfterASecond(0.75 * pi * 1.5 * 10 / 140)}});
    CHECK(wheel.angularVel() == within(0.01, 10 * leftAfterASecond(0.0008 * pi * 1.5 * 5)));
    CHECK(frame.velocity() == Around{0.1, {0, 50 * leftAfterASecond(0.75 * pi * 1.5 * 60 / 240)}});
    CHECK(broadside.angularVel() == within(1e-3, 0));
    CHECK(frame.angularVel() == within(1e-3, 0));
}

TEST_CASE("a current carries a body along") {
    Space space(weightless);
    Body river = space[addPond(space, {1, 8})];
    const Body leaf = space[addBall(space, {0, 300})];
    run(space, GENERATE(0, 100));
    river.setKinematicVel({70, 10});
    run(space, 120);
    CHECK(leaf.velocity() == Around{0.01, {70, 10}});
}

TEST_CASE("buoyancy opposes the fluid's own gravity, and gravityScale leaves it alone") {
    Space space(vacuum);
    addPond(space, {3, 0, Vec2{100, 0}});
    const Body ball = space[add(space, {Circle{10}}, {.position = {0, 300}, .gravityScale = 0.2})];
    run(space, 60);
    CHECK(ball.velocity() == Around{0.01, {-300, 0.2 * g}});
}

TEST_CASE("a dynamic fluid feels the opposite of what it gives") {
    Space space(weightless);
    const Body blob = space[add(space, {.geometry = Circle{200}, .fluid = Fluid{2, 3, Vec2{0, 50}}}, {.mass = 3})];
    const Body crate = space[add(space, {Box{{20, 30}}}, {.position = {20, 0}, .velocity = {90, 0}, .mass = 1})];
    run(space, 30);
    CHECK(blob.velocity().x > 5);
    CHECK(crate.velocity() + blob.velocity() * 3 == Around{0.01, {90, 0}});
}

TEST_CASE("a pre-listener can change a fluid's overlap, or ignore it") {
    Space space(weightless);
    addPond(space, {2, 0, Vec2{0, 100}});
    const Body crate = space[addCrate(space, {0, 300})];
    PreFlag flag = PreFlag::AcceptOnce;
    space.addListener(PreListener{InteractionType::Fluid, anyBody, anyBody, [&](const PreCallback& pre) {
                                      pre.arbiter.setOverlap(pre.arbiter.overlap() / 4);
                                      pre.arbiter.setPosition(pre.arbiter.position() + Vec2{5, 0});
                                      return flag;
                                  }});
    space.step(tick);
    CHECK(crate.velocity() == Around{1e-4, {0, -50 * tick}});
    CHECK(crate.angularVel() == Approx(-20 * tick * 5 / crate.inertia()));
    flag = PreFlag::Ignore;
    run(space, 10);
    CHECK(crate.velocity() == Around{1e-4, {0, -50 * tick}});
}

TEST_CASE("of two fluids the lighter is lifted, by the sum of their densities") {
    Space space(vacuum);
    addPond(space, {3, 0});
    const Body bubble = space[add(space, {.geometry = Circle{10}, .fluid = Fluid{1, 0}}, {.position = {0, 900}})];
    run(space, 30);
    CHECK(bubble.velocity() == Around{0.1, {0, (1 - 4) * g / 2}});
}

TEST_CASE("a pond that appears round a sleeper lifts it, and one that goes drops it") {
    Space space(vacuum);
    addFloor(space, {}, {0, 100});
    const Body crate = space[add(space, {Box{{60, 20}}}, {.position = {0, 90}})];
    run(space, 100);
    const BodyId pond = addPond(space, {2, 6});
    run(space, 700);
    CHECK(crate.position().y == within(0.1, 0));
    CHECK(crate.sleeping());
    space.remove(pond);
    run(space, 100);
    CHECK(crate.position().y == within(0.2, 90));
}

TEST_CASE("a very thick fluid stops a body without throwing it back") {
    Space space(weightless);
    for (int i = 0; i < 4; ++i) addPond(space, {1, 1e5}, Box{{100, 100}, rotate({50, 50}, i * pi / 2)});
    const Body plank = space[add(space, {Box{{60, 10}}}, {.velocity = {200, 90}, .angularVel = 5})];
    run(space, 3);
    CHECK(length(plank.velocity()) < 0.5);
    CHECK(plank.angularVel() == within(0.05, 0));
}
