#include "props.h"

#include <topple/joint.h>

#include <utility>

namespace release1 {
namespace {

/// Keeps a body at x = 30.
class Rail : public UserConstraint {
public:
    int rowCount() const override { return 1; }
    void evaluate(std::span<const Pose> bodies, std::span<ConstraintRow> rows) const override {
        rows[0].error = bodies[0].position.x;
        rows[0].jacobian[0] = Gradient{{1, 0}, 0};
        rows[0].min = rows[0].max = 30;
    }
};

/// Turns a body at 2 rad/s.
class Spinner : public UserConstraint {
public:
    int rowCount() const override { return 1; }
    bool velocityOnly() const override { return true; }
    void evaluate(std::span<const Pose> bodies, std::span<ConstraintRow> rows) const override {
        rows[0].error = bodies[0].rotation;
        rows[0].jacobian[0] = {.position = {}, .rotation = 1};
        rows[0].rate = -2;
    }
};

} // namespace

TEST_CASE("each kind of joint holds what it says, written by name or in order") {
    const bool named = GENERATE(true, false);
    Space space({.gravity = {0, 600}, .linearDrag = 2, .angularDrag = 2});
    const BodyId world = space.world();
    const BodyId id = addCrate(space, {0, 0});
    const Body crate = space[id];
    const auto settle = [&](const Constraint& byName, const Constraint& inOrder) {
        const JointId joint = space.addJoint(named ? byName : inOrder);
        run(space, 300);
        CHECK(space[joint].error() == within(0.5, 0));
    };
    SECTION("pivot") {
        settle(PivotJoint{.body1 = world, .body2 = id, .anchor1 = {0, -20}, .anchor2 = {0, -30}},
               PivotJoint{world, id, {0, -20}, {0, -30}});
        CHECK(closeTo(crate.position(), {0, 10}, 1));
    }
    SECTION("weld") {
        settle(WeldJoint{.body1 = world, .body2 = id, .anchor1 = {5, 0}, .anchor2 = {}, .phase = 0.5},
               WeldJoint{world, id, {5, 0}, {}, 0.5});
        CHECK(closeTo(crate.position(), {5, 0}, 1));
        CHECK(crate.rotation() == within(0.05, 0.5));
    }
    SECTION("distance") {
        settle(DistanceJoint{.body1 = world, .body2 = id, .anchor1 = {0, -20}, .anchor2 = {}, .min = 10, .max = 70},
               DistanceJoint{world, id, {0, -20}, {}, 10, 70});
        CHECK(closeTo(crate.position(), {0, 50}, 1));
    }
    SECTION("angle") {
        space[id].setTorque(50);
        settle(AngleJoint{.body1 = world, .body2 = id, .min = -1, .max = 1, .ratio = 2},
               AngleJoint{world, id, -1, 1, 2});
        CHECK(crate.rotation() == within(0.05, 0.5));
    }
    SECTION("line") {
        settle(LineJoint{.body1 = world,
                         .body2 = id,
                         .anchor1 = {3, 4},
                         .anchor2 = {},
                         .direction = {3, 4},
                         .min = -9,
                         .max = 45},
               LineJoint{world, id, {3, 4}, {}, {3, 4}, -9, 45});
        CHECK(closeTo(crate.position(), {30, 40}, 1));
    }
    SECTION("motor") {
        settle(MotorJoint{.body1 = world, .body2 = id, .rate = 6, .ratio = 2}, MotorJoint{world, id, 6, 2});
        CHECK(crate.angularVel() == within(0.2, 3));
    }
    SECTION("pulley") {
        settle(PulleyJoint{.body1 = world,
                           .body2 = id,
                           .body3 = world,
                           .body4 = id,
                           .anchor1 = {0, -10},
                           .anchor2 = {},
                           .anchor3 = {0, -20},
                           .anchor4 = {},
                           .min = 0,
                           .max = 110,
                           .ratio = 2},
               PulleyJoint{world, id, world, id, {0, -10}, {}, {0, -20}, {}, 0, 110, 2});
        CHECK(closeTo(crate.position(), {0, 20}, 1));
    }
    SECTION("a game's own") {
        space.addJoint(UserJoint{{id}, std::make_shared<Spinner>()});
        settle(UserJoint{.bodies = {id}, .constraint = std::make_shared<Rail>()},
               UserJoint{{id}, std::make_shared<Rail>()});
        CHECK(crate.position().x == within(1, 30));
        CHECK(crate.angularVel() == within(0.2, 2));
    }
    SECTION("symbolic") {
        const std::string source = "body a\nscalar gap\nvector axis\nconstraint a.position dot axis - gap";
        settle(
            SymbolicJoint{.source = source, .bodies = {{"a", id}}, .parameters = {{"gap", 25.0}, {"axis", Vec2{0, 1}}}},
            SymbolicJoint{source, {{"a", id}}, {{"gap", 25.0}, {"axis", Vec2{0, 1}}}});
        CHECK(crate.position().y == within(1, 25));
    }
}

TEST_CASE("a joint is read, softened and removed") {
    Space space;
    const BodyId crate = addCrate(space, {0, 0});
    Joint joint = space[space.addJoint(PivotJoint{space.world(), crate})];
    run(space, 30);
    CHECK(joint.impulse() == within(0.2, 4));
    CHECK(closeTo(joint.impulseOn(crate).linear, {0, -4}, 0.2));
    CHECK(closeTo(space[crate].impulse(ImpulseKind::Joint).linear, {0, -4}, 0.2));
    CHECK(joint.bodies() == std::vector{space.world(), crate});
    CHECK(space[crate].joints() == space.joints());
    CHECK(space[crate].connectedBodies() == space[crate].connectedBodies(1));
    CHECK(std::holds_alternative<PivotJoint>(joint.constraint()));
    CHECK_THROWS_AS(joint.as<WeldJoint>(), Error);

    PivotJoint pivot = joint.as<PivotJoint>();
    pivot.anchor1 = {0, 10};
    joint.set(pivot);
    CHECK(joint.error() == within(0.5, 10));
    const JointSettings spring{.active = true,
                               .ignore = true,
                               .stiff = false,
                               .frequency = 1,
                               .damping = 1,
                               .maxForce = 1e6,
                               .maxError = infinity,
                               .breakUnderForce = false,
                               .breakUnderError = false,
                               .removeOnBreak = false,
                               .compound = {},
                               .cbTypes = {space.addCbType()},
                               .userData = 5};
    joint.setSettings(spring);
    CHECK(std::as_const(space)[joint.id()].settings().userData == 5);
    run(space, 400);
    CHECK(space[crate].position().y == within(1.5, 10 + 600 / (4 * pi * pi)));
    CHECK(joint.sleeping());
    joint.setActive(false);
    CHECK_FALSE(joint.active());
    space.remove(joint.id());
    CHECK_FALSE(space.contains(joint.id()));
}

TEST_CASE("a joint breaks under a load, and says so") {
    Space space;
    JointId broken;
    space.addListener(JointListener{.event = CbEvent::Break,
                                    .options = anyConstraint,
                                    .handler = [&](const Callback& call) { broken = call.joint; },
                                    .precedence = 1});
    const JointId joint =
        space.addJoint(PivotJoint{space.world(), addCrate(space, {})}, {.maxForce = 100, .breakUnderForce = true});
    run(space, 10);
    CHECK(broken == joint);
    CHECK(space.joints().empty());
}

} // namespace release1
