#include "playground.h"

using namespace topple;

namespace {

/// Runs a test twice: with its joints alone, and among so many others that simple ones go to the wide solver.
Space aloneOrCrowded(SpaceDef def) {
    const bool crowded = GENERATE(false, true);
    UNSCOPED_INFO("crowded: " << crowded);
    def.sleep = false;
    Space space(def);
    for (int i = 0; crowded && i < 140; ++i) {
        const Vec2 place{50.0 * i, 1e5};
        space.addJoint(PivotJoint{space.world(), space.addBody({.position = place, .mass = 1, .inertia = 1}), place});
    }
    return space;
}

/// 2 kg and 100 kg px², with no shape to collide.
Body addWeight(Space& space, Vec2 position = {}) {
    return space[space.addBody({.position = position, .mass = 2, .inertia = 100})];
}

} // namespace

TEST_CASE("a pendulum on a pivot keeps its length and its period") {
    Space space = aloneOrCrowded(vacuum);
    Body bob = addWeight(space, rotate({0, 100}, 0.1));
    bob.setRotation(0.1);
    space.addJoint(PivotJoint{space.world(), bob.id(), {}, {0, -100}});
    const double rate = std::sqrt(2 * g * 100 / (100 + 2 * 100 * 100));
    for (int step = 1; step <= 240; ++step) {
        space.step(tick);
        REQUIRE(length(bob.position()) == within(0.1, 100));
        REQUIRE(bob.rotation() == within(0.003, 0.1 * std::cos(rate * step * tick)));
    }
}

TEST_CASE("a weld holds a cantilever, and reports its force and moment") {
    Space space = aloneOrCrowded(vacuum);
    Body beam = addWeight(space, {40, 0});
    beam.setRotation(pi / 2);
    const Joint weld = space[space.addJoint(WeldJoint{space.world(), beam.id(), {}, {0, 40}, pi / 2})];
    run(space, 90);
    CHECK(beam.position() == Around{0.1, {40, 0}});
    CHECK(beam.rotation() == within(0.001, pi / 2));
    const double weight = 2 * g * tick;
    CHECK(weld.impulseOn(beam.id()).linear == Around{0.05, {0, -weight}});
    CHECK(weld.impulseOn(beam.id()).angular == within(1, 0));
    CHECK(weld.impulseOn(space.world()).angular == Approx(40 * weight).epsilon(0.01));
    CHECK(weld.impulse() == Approx(std::hypot(weight, 40 * weight)).epsilon(0.01));
}

TEST_CASE("a distance joint is slack between its limits and firm at each") {
    Space space = aloneOrCrowded(vacuum);
    const Body hung = addWeight(space, {0, 50});
    const Body propped = addWeight(space, {0, -90});
    const Joint rope = space[space.addJoint(DistanceJoint{space.world(), hung.id(), {}, {}, 30, 100})];
    space.addJoint(DistanceJoint{space.world(), propped.id(), {}, {}, 30, 100});
    run(space, 20);
    CHECK(hung.velocity().y == Approx(g / 3).epsilon(1e-4));
    CHECK(rope.impulse() == 0);
    run(space, 40);
    CHECK(hung.position() == Around{0.1, {0, 100}});
    CHECK(propped.position() == Around{0.1, {0, -30}});
    CHECK(rope.impulse() == Approx(2 * g * tick).epsilon(0.01));
}
