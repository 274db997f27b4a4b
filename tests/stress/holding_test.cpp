#include "testing.h"

#include <topple/space.h>

using namespace topple;

namespace {

Space plainSpace() {
    return Space({.linearDrag = 0, .angularDrag = 0, .sleep = false});
}

/// A link weighs 0.1 kg.
BodyId addLink(Space& space, Vec2 from, Vec2 to) {
    return space.addBody({.position = (from + to) / 2,
                          .rotation = angleOf(to - from),
                          .mass = 0.1,
                          .shapes = {{Box{{length(to - from), 5}}}}});
}

BodyId addWeight(Space& space, Vec2 at, double mass) {
    return space.addBody({.position = at, .mass = mass, .inertia = mass * 450, .shapes = {{Box{{50, 50}}}}});
}

JointId pin(Space& space, BodyId a, BodyId b, Vec2 at, JointSettings settings = {}) {
    settings.ignore = true;
    return space.addJoint(PivotJoint{a, b, space[a].toLocal(at), space[b].toLocal(at)}, settings);
}

/// Pins links along the points, starting from `first`, and returns them.
std::vector<BodyId> addChain(Space& space, BodyId first, const std::vector<Vec2>& points) {
    std::vector<BodyId> links;
    for (std::size_t i = 1; i < points.size(); ++i) {
        links.push_back(addLink(space, points[i - 1], points[i]));
        pin(space, i == 1 ? first : links[i - 2], links.back(), points[i - 1]);
    }
    return links;
}

std::vector<Vec2> straight(Vec2 from, Vec2 to, int links) {
    std::vector<Vec2> points;
    for (int i = 0; i <= links; ++i) points.push_back(from + (to - from) * i / links);
    return points;
}

/// The greatest error of any joint after any step.
template <class Watch>
double worstError(Space& space, double seconds, Watch watch) {
    double worst = 0;
    for (int step = 0; step < seconds * 60; ++step) {
        space.step(1.0 / 60);
        for (const JointId joint : space.joints()) worst = std::max(worst, space[joint].error());
        watch();
    }
    return worst;
}

double worstError(Space& space, double seconds) {
    return worstError(space, seconds, [] {});
}

} // namespace

TEST_CASE("a light chain holds a heavy ball, which swings almost as high again and no higher") {
    const double ratio = GENERATE(10, 1e3, 1e5);
    const bool withLimits = GENERATE(false, true);
    CAPTURE(ratio, withLimits);
    Space space = plainSpace();
    const std::vector<BodyId> links = addChain(space, space.world(), straight({0, 0}, {500, 0}, 25));
    for (std::size_t i = 1; withLimits && i < links.size(); ++i)
        space.addJoint(AngleJoint{links[i - 1], links[i], -0.3, 0.3});
    const BodyId ball = addWeight(space, {525, 0}, 0.1 * ratio);
    pin(space, links.back(), ball, {500, 0});

    double highest = infinity;
    CHECK(worstError(space, 5, [&] {
              if (space[ball].position().x < 0) highest = std::min(highest, space[ball].position().y);
          }) < 0.5);
    CHECK(highest < 70);
    CHECK(highest > -25);
}

TEST_CASE("a slack rope of distance joints catches a heavy weight at its full length") {
    Space space = plainSpace();
    BodyId last = space.world();
    for (int i = 1; i <= 20; ++i) {
        const Vec2 at{5.0 * i, 3.0 * (i % 2)};
        const BodyId knot =
            i < 20 ? space.addBody({.position = at, .mass = 0.1, .shapes = {{Circle{2}, {}, {.collisionMask = 0}}}})
                   : addWeight(space, at, 100);
        space.addJoint(DistanceJoint{last, knot, {}, {}, 0, 20});
        last = knot;
    }
    double furthest = 0;
    CHECK(worstError(space, 6, [&] { furthest = std::max(furthest, length(space[last].position())); }) < 0.5);
    CHECK(furthest == within(2, 400));
}

TEST_CASE("a crane's motor lifts a heavy load at its rate, or stalls under the torque that it needs") {
    // The load's 100 kg hang 300 px out, and the boom's 0.1 kg half as far.
    constexpr double needed = 600 * (100.5 * 300 + 0.1 * 150);
    const double strength = GENERATE(0.8, 1.5);
    CAPTURE(strength);
    Space space = plainSpace();
    const BodyId boom = addChain(space, space.world(), {{0, 0}, {300, 0}}).front();
    space.addJoint(MotorJoint{space.world(), boom, -0.2}, {.maxForce = strength * needed});
    pin(space, addChain(space, boom, straight({300, 0}, {300, 100}, 5)).back(), addWeight(space, {300, 125}, 100),
        {300, 100});

    CHECK(worstError(space, 2) < 0.5);
    if (strength > 1)
        CHECK(space[boom].rotation() == within(0.02, -0.4));
    else
        CHECK(space[boom].rotation() > 0.3);
}

TEST_CASE("a bridge, which is a loop through the world, bears a heavy crate") {
    Space space = plainSpace();
    std::vector<Vec2> points;
    for (int i = 0; i <= 30; ++i) points.push_back({25.0 * i, 60 * std::sin(pi * i / 30)});
    pin(space, addChain(space, space.world(), points).back(), space.world(), points.back());
    const BodyId crate = addWeight(space, {375, -40}, 10);

    CHECK(worstError(space, 8) < 0.5);
    CHECK(space[crate].position().y < 100);
    CHECK_FALSE(space[crate].arbiters().empty());
}

TEST_CASE("a braced frame with more joints than it needs stays rigid under a load") {
    Space space = plainSpace();
    std::vector<BodyId> nodes;
    for (int i = 0; i < 16; ++i) {
        const int bay = i / 2;
        nodes.push_back(space.addBody({.type = i < 2 ? BodyType::Static : BodyType::Dynamic,
                                       .position = {40.0 * bay, 40.0 * (i % 2)},
                                       .mass = i == 15 ? 50 : 0.1,
                                       .shapes = {{Circle{3}}}}));
        for (int j = std::max(0, bay * 2 - 2); j < i && i >= 2; ++j) {
            const double span = length(space[nodes[i]].position() - space[nodes[j]].position());
            space.addJoint(DistanceJoint{nodes[j], nodes[i], {}, {}, span, span});
        }
    }
    CHECK(worstError(space, 3) < 0.1);
    CHECK(length(space[nodes.back()].position() - Vec2{280, 40}) < 1);
}

TEST_CASE("a chain breaks at its weak link under just more than that link can bear, and the rest holds") {
    const double strength = GENERATE(0.95, 1.05);
    CAPTURE(strength);
    Space space = plainSpace();
    const BodyId upper = addChain(space, space.world(), straight({0, 0}, {0, 100}, 5)).back();
    const BodyId weight = addWeight(space, {0, 125}, 100);
    const JointId weak =
        pin(space, upper, weight, {0, 100}, {.maxForce = strength * 100 * 600, .breakUnderForce = true});

    CHECK(worstError(space, 1) < 0.5);
    CHECK(space.contains(weak) == (strength > 1));
    CHECK(space[upper].position().y == within(0.5, 90));
}

TEST_CASE("joints that contradict each other stay finite and calm") {
    Space space = plainSpace();
    const std::vector<BodyId> links = addChain(space, space.world(), straight({0, 0}, {200, 0}, 10));
    space.addJoint(PivotJoint{links.back(), space.world(), {10, 0}, {260, 0}});
    CHECK(worstError(space, 5) <= 61);
    for (const BodyId link : links) {
        CHECK(std::abs(space[link].position().y) < 40);
        CHECK(length(space[link].velocity()) < 300);
    }
}

TEST_CASE("light crates bear a heavy one, and a tall column stands") {
    const auto [crates, topMass] = GENERATE(std::pair(5, 500.0), std::pair(25, 1.0));
    CAPTURE(crates);
    Space space = plainSpace();
    space.addBody({.type = BodyType::Static, .position = {0, 20}, .shapes = {{Box{{400, 40}}}}});
    BodyId top;
    for (int i = 0; i < crates; ++i)
        top = addWeight(space, {0.5 * (i % 3), -25.0 - 50 * i}, i == crates - 1 ? topMass : 1);
    const Vec2 start = space[top].position();
    double drift = 0;
    worstError(space, 10, [&] { drift = std::max(drift, length(space[top].position() - start)); });
    CHECK(drift < 4);
}

TEST_CASE("a weak pull on a strong joint gives way, and breaks nothing") {
    const double strength = GENERATE(12.0, 1000.0);
    const bool stiff = GENERATE(true, false);
    CAPTURE(strength, stiff);
    Space space({.gravity = {}});
    const BodyId body = addWeight(space, {}, 1);
    const JointId strong =
        pin(space, space.world(), body, {}, {.stiff = stiff, .maxForce = strength, .breakUnderForce = stiff});
    const JointId limit =
        space.addJoint(AngleJoint{space.world(), body, 0, 0}, {.maxForce = strength, .breakUnderForce = true});
    space.addJoint(PivotJoint{space.world(), body, {200, 0}}, {.stiff = false, .maxForce = 10});
    space.addJoint(MotorJoint{space.world(), body, 5}, {.maxForce = 10});
    worstError(space, 1);
    REQUIRE(space.contains(strong));
    REQUIRE(space.contains(limit));
    CHECK(space[strong].impulse() * 60 == within(0.1, 10));
    CHECK(length(space[body].position()) < 0.1);
}

TEST_CASE("many loaded ropes hang from one swinging beam without stretching") {
    Space space = plainSpace();
    const BodyId beam = addChain(space, space.world(), {{0, 0}, {1400, 0}}).front();
    space.addJoint(DistanceJoint{space.world(), beam, {1400, -300}, {700, 0}, 0, 310});
    for (int rope = 1; rope <= 20; ++rope) {
        const Vec2 end{65.0 * rope, 160};
        pin(space, addChain(space, beam, straight({end.x, 0}, end, 8)).back(), addWeight(space, end + Vec2{0, 25}, 80),
            end);
    }
    CHECK(worstError(space, 2) < 0.5);
}

TEST_CASE("a small ball whirls on a long arm as it does on a rod") {
    const auto speedLeft = [](bool onArm) {
        Space space({.gravity = {}, .linearDrag = 0, .angularDrag = 0});
        const BodyId ball =
            space.addBody({.position = {100, 0}, .velocity = {0, 1000}, .angularVel = 10, .shapes = {{Circle{2}}}});
        space.addJoint(onArm ? Constraint(PivotJoint{space.world(), ball, {}, {-100, 0}})
                             : DistanceJoint{space.world(), ball, {}, {}, 100, 100});
        worstError(space, 2);
        return length(space[ball].velocity());
    };
    CHECK(speedLeft(true) == within(20, speedLeft(false)));
}

TEST_CASE("a stiff joint takes up its error even with no position passes") {
    Space space({.positionIterations = 0});
    const JointId joint = space.addJoint(PivotJoint{space.world(), addWeight(space, {50, 0}, 1)});
    worstError(space, 1);
    CHECK(space[joint].error() < 0.1);
}

TEST_CASE("a loaded stack is firm beside a long row of crates, and firms up again after being part of a longer one") {
    const int row = GENERATE(100, 400);
    CAPTURE(row);
    Space space = plainSpace();
    space.addBody({.type = BodyType::Static, .position = {0, 20}, .shapes = {{Box{{50000, 40}}}}});
    BodyId top;
    for (int i = 0; i < 6; ++i) top = addWeight(space, {0, -25.0 - 50 * i}, i == 5 ? 100 : 1);
    std::vector<BodyId> crates;
    for (int i = 1; i <= row; ++i) crates.push_back(addWeight(space, {50.0 * i, -25}, 1));
    worstError(space, 0.5);
    if (row > 100) space.remove(crates.front());
    worstError(space, 2.5);
    CHECK(space[top].position().y == within(1, -275));
}

TEST_CASE("a winch lifts a pallet at its own speed, with the crate on it") {
    Space space = plainSpace();
    const BodyId pallet = space.addBody({.allowRotation = false, .shapes = {{Box{{80, 10}}}}});
    const BodyId crate = addWeight(space, {0, -30}, 1);
    DistanceJoint rope{space.world(), pallet, {0, -800}, {}, 0, 800};
    const JointId winch = space.addJoint(rope);
    worstError(space, 2, [&] {
        rope.max -= 200.0 / 60;
        space[winch].set(rope);
    });
    CHECK(space[pallet].velocity().y == within(1, -200));
    CHECK(space[crate].position().y - space[pallet].position().y == within(0.3, -30));
}

TEST_CASE("a spinning wall of welded bricks bears only the loads of its spin") {
    Space space({.gravity = {}, .linearDrag = 0, .angularDrag = 0});
    constexpr double spin = 2;
    std::vector<BodyId> bricks;
    for (int i = 0; i < 18; ++i) {
        const int row = i / 3;
        const Vec2 at{30.0 * (i % 3 - 1), 20.0 * row - 50};
        bricks.push_back(space.addBody(
            {.position = at, .velocity = perp(at) * spin, .angularVel = spin, .shapes = {{Box{{30, 20}}}}}));
        if (i % 3 > 0) space.addJoint(WeldJoint{bricks[i - 1], bricks[i], {15, 0}, {-15, 0}});
        if (row > 0) space.addJoint(WeldJoint{bricks[i - 3], bricks[i], {0, 10}, {0, -10}});
    }
    double heaviest = 0;
    worstError(space, 3, [&] {
        for (const JointId weld : space.joints())
            heaviest = std::max(heaviest, length(space[weld].impulseOn(space[weld].bodies()[0]).linear) * 60);
    });
    // Half the wall weighs 5.4 kg and circles at 30 px.
    CHECK(heaviest < 5.4 * 30 * spin * spin);
    CHECK(space[bricks.front()].angularVel() == within(0.1, spin));
}

TEST_CASE("a light plank settles on the water at the depth that bears it") {
    Space space;
    space.addBody({.type = BodyType::Static, .shapes = {{.geometry = Box{{600, 200}, {0, 100}}, .fluid = Fluid{}}}});
    const BodyId plank = space.addBody({.position = {0, -10}, .shapes = {{Box{{100, 20}}, {.density = 0.1}}}});
    worstError(space, 30);
    CHECK(space[plank].sleeping());
    CHECK(space[plank].position().y == within(0.1, -8));
}
