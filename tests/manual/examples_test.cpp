#include "testing.h"

#include <topple/level.h>
#include <topple/scene_file.h>

#include <algorithm>
#include <filesystem>

// Each NAME.inc is the example of that name in docs/engine.md. What follows it checks what the page says of it.
using namespace topple;

namespace {

/// What the page's examples start with.
struct FirstSimulation {
    Space space;
    BodyId ground = space.addBody({.type = BodyType::Static, .position = {400, 510}, .shapes = {{Box{{800, 20}}}}});
    BodyId ball = space.addBody({.position = {400, 100}, .shapes = {{Circle{20}, Material::rubber()}}});

    void runFor(double seconds) {
        for (int i = 0; i < seconds * 60; ++i) space.step(1.0 / 60);
    }
    /// The least y that the ball has in that time.
    double peakWithin(double seconds) {
        double peak = infinity;
        for (int i = 0; i < seconds * 60; ++i) {
            space.step(1.0 / 60);
            peak = std::min(peak, space[ball].position().y);
        }
        return peak;
    }
};

} // namespace

TEST_CASE_METHOD(FirstSimulation, "A removed body's handle is refused, and its def brings it back") {
#include "handles.inc"
    CHECK_THAT(complaint, mentions("body 2"));
    CHECK(!space.contains(ball));
    CHECK(space[again].velocity() == Vec2{100, 0});
}

TEST_CASE_METHOD(FirstSimulation, "The mug is pushed, the lift arrives and the belt carries") {
#include "bodies.inc"
    CHECK(space[mug].shapes().size() == 1);
    CHECK(space[mug].mass() == Approx(1.6));
    CHECK(space[mug].velocity().x == Approx(100));
    runFor(2);
    CHECK(space[lift].position().y == Approx(300));
    CHECK(space[mug].velocity().x == within(1, 50));
}

TEST_CASE_METHOD(FirstSimulation, "An elasticity of 2 bounces perfectly on one of 0") {
#include "materials.inc"
    CHECK(space[ball].mass() == Approx(pi * 20 * 20 * 4 / 1000));
    space.set({.linearDrag = 0});
    runFor(1.5);
    CHECK(peakWithin(1.5) == within(5, 100));
}

TEST_CASE_METHOD(FirstSimulation, "The frame loop steps at 60 Hz, and drops a stall") {
#include "stepping.inc"
    for (int frame = 0; frame < 145; ++frame) onFrame(1.0 / 144);
    CHECK(space.stepCount() == 60);
    onFrame(30);
    CHECK(space.elapsed() == within(0.02, 1.25));
}

TEST_CASE_METHOD(FirstSimulation, "A bullet hits a dynamic body") {
#include "bullet.inc"
    CHECK(space[shot].position().x < space[ball].position().x);
    CHECK(space[ball].velocity().x > 100);
}

TEST_CASE_METHOD(FirstSimulation, "Filters part kinds, and groups individuals") {
#include "filters.inc"
    CHECK(!chips.type);
    CHECK(chips.rule == InteractionRule::FiltersDisagree);
    CHECK(!limbs.type);
    CHECK(limbs.rule == InteractionRule::GroupIgnores);
    CHECK(limbs.group == doll);
    CHECK(space.interaction(chip1, arm).type == InteractionType::Collision);
}

TEST_CASE_METHOD(FirstSimulation, "The ball drifts half submerged") {
#include "fluids.inc"
    runFor(10);
    CHECK(space[ball].position().y == within(0.5, 300));
    CHECK(space[ball].velocity().x == within(2, 20));
}

TEST_CASE_METHOD(FirstSimulation, "The rope sags by its frequency, and goes with its body") {
#include "joints.inc"
    runFor(5);
    CHECK(space[ball].position().y == within(0.1, 200 + 600 / (4 * pi * 4 * pi)));
    CHECK(space[ball].angularVel() == within(0.01, 3));
    CHECK(space[rope].impulse() * 60 == Approx(space[ball].mass() * 600).epsilon(0.01));

    space[motor].setActive(false);
    space[motor].set(MotorJoint{space.world(), {}, 3});
    space.remove(ball);
    CHECK(space.joints() == std::vector{motor});
}

TEST_CASE_METHOD(FirstSimulation, "The ball swings along the bowl") {
#include "user_constraint.inc"
    double farthest = 0;
    double worstError = 0;
    for (int i = 0; i < 180; ++i) {
        space.step(1.0 / 60);
        const Vec2 at = space[ball].position();
        farthest = std::max(farthest, at.x);
        worstError = std::max(worstError, std::abs(400 - (at.x - 400) * (at.x - 400) / 500 - at.y));
    }
    CHECK(farthest == within(10, 600));
    CHECK(worstError < 0.1);
}

TEST_CASE_METHOD(FirstSimulation, "The cart's twin outlives it") {
#include "compounds.inc"
    CHECK(!space.contains(deck));
    CHECK(space[twin].bodies().size() == 3);
    CHECK(space[twin].joints() == space.joints());
    CHECK(space.joints().size() == 2);
    runFor(1);
    CHECK(space[twin].center().x == within(0.5, 600));
}

TEST_CASE_METHOD(FirstSimulation, "A coin is taken once, even by two players at a time") {
#include "callbacks.inc"
    space[ball].setGroup(space.addGroup({.ignore = true}));
    const BodyId rival = space.addBody(space[ball].def());
    runFor(2);
    CHECK(score == 1);
    CHECK(space.bodies() == std::vector{ground, ball, rival});
}

TEST_CASE_METHOD(FirstSimulation, "The ball rises through the ledge, lands dead and sleeps") {
#include "pre_listeners.inc"
    CHECK(peakWithin(1.15) < 0);
    CHECK(peakWithin(2) == within(0.3, 25));
    CHECK(space[ball].sleeping());
}

TEST_CASE_METHOD(FirstSimulation, "The ball stands once it has landed, asleep or not") {
#include "arbiters.inc"
    runFor(0.5);
    CHECK(!standing(ball));
    runFor(5);
    CHECK(space[ball].sleeping());
    CHECK(standing(ball));
    CHECK(!standing(ground));
}

TEST_CASE_METHOD(FirstSimulation, "Queries find the ground and the ball") {
#include "queries.inc"
    CHECK(space[below.value().shape].body() == ground);
    CHECK(below.value().distance == Approx(500));
    CHECK(fall.value().time == Approx(0.5));
    CHECK(inTheWay == std::vector{ball});
    CHECK(gap == Approx(380));
}

TEST_CASE_METHOD(FirstSimulation, "Only the ball is drawn, at twice its size") {
#include "debug_draw.inc"
    const Aabb drawn = bounds(lines.ends);
    CHECK(length(drawn.center() - Vec2{800, 200}) < 1);
    CHECK(drawn.size().x == within(1, 80));
}

TEST_CASE("The hero of a loaded scene is burnt") {
    std::filesystem::current_path(TOPPLE_EXAMPLES);
#include "level.inc"
    CHECK(burnt == "hero");
    level.removeFrom(game);
    CHECK(game.bodies().empty());
}

TEST_CASE_METHOD(FirstSimulation, "A copy foresees its original") {
#include "copies.inc"
    CHECK(foreseen.y > 300);
    CHECK(space[ball].position() == foreseen);
}
