#include "playground.h"

using namespace topple;

namespace {

/// Asks the Space what two overlapping bodies would do, and checks that a step agrees.
InteractionRule ruleBetween(Space& space, BodyId a, BodyId b, std::optional<InteractionType> type) {
    const Interaction said = space.interaction(shapeOf(space, a), shapeOf(space, b));
    CHECK(said.type == type);
    space.step(1e-4);
    const std::vector<Arbiter> done = space.arbiters(a, b);
    CHECK((done.empty() ? std::nullopt : std::optional(done.front().type())) == type);
    return said.rule;
}

/// Two wheels in a compound of their own, on a chassis that is tied to the world.
struct Cart {
    explicit Cart(Space& space)
        : whole(space.addCompound()),
          wheels(space.addCompound({whole})),
          chassis(add(space, {Box{{60, 10}}}, {.mass = 2, .compound = whole, .userData = 42})) {
        for (const double x : {-20, 20}) {
            const BodyId wheel = add(space, {Circle{8}}, {.position = {x, 20}, .mass = 1, .compound = wheels});
            space.addJoint(PivotJoint{chassis, wheel, {x, 20}}, {.compound = whole});
        }
        space.addJoint(DistanceJoint{space.world(), chassis, {}, {}, 0, 5000}, {.compound = whole});
    }

    CompoundId whole, wheels;
    BodyId chassis;
};

} // namespace

TEST_CASE("the Space names the rule that decides an interaction, and a step obeys it") {
    using enum InteractionRule;
    Space space(weightless);
    const BodyId a = addBall(space, {});
    const BodyId b = addBall(space, {19.9, 0});
    Shape shape = space[shapeOf(space, a)];
    CHECK(space.interaction(shape.id(), space[a].addShape({Circle{1}})).rule == SameBody);
    CHECK(ruleBetween(space, a, b, InteractionType::Collision) == Collision);
    shape.setFluid(topple::Fluid{});
    CHECK(ruleBetween(space, a, b, InteractionType::Fluid) == Fluid);
    shape.setSensor(true);
    CHECK(ruleBetween(space, a, b, InteractionType::Sensor) == Sensor);

    SECTION("each mask hands the pair down to the next kind") {
        shape.setFilter({.sensorMask = 0});
        CHECK(ruleBetween(space, a, b, InteractionType::Fluid) == Fluid);
        shape.setFilter({.sensorMask = 0, .fluidGroup = 0});
        CHECK(ruleBetween(space, a, b, InteractionType::Collision) == Collision);
        shape.setFilter({.collisionMask = 2, .sensorMask = 0, .fluidGroup = 0});
        CHECK(ruleBetween(space, a, b, {}) == FiltersDisagree);
    }
    SECTION("only sensors work without a dynamic body") {
        space[a].setType(BodyType::Static);
        space[b].setType(BodyType::Kinematic);
        CHECK(ruleBetween(space, a, b, InteractionType::Sensor) == Sensor);
        space[b].setType(BodyType::Static);
        CHECK(ruleBetween(space, a, b, {}) == BothStatic);
        space[b].setType(BodyType::Kinematic);
        shape.setSensor(false);
        CHECK(ruleBetween(space, a, b, {}) == NeitherDynamic);
    }
    SECTION("a joint ignores even while it is inactive") {
        const JointId joint = space.addJoint(PulleyJoint{space.world(), a, space.world(), b},
                                             {.active = GENERATE(true, false), .ignore = true});
        CHECK(ruleBetween(space, a, b, {}) == JointIgnores);
        CHECK(space.interaction(shape.id(), shapeOf(space, b)).joint == joint);
        space.remove(joint);
        CHECK(ruleBetween(space, a, b, InteractionType::Sensor) == Sensor);
    }
}

TEST_CASE("the nearest common group decides, from a shape, a body or a compound") {
    Space space(weightless);
    const GroupId all = space.addGroup({.ignore = true});
    const GroupId left = space.addGroup({false, all});
    const GroupId right = space.addGroup({false, all});
    const CompoundId outer = space.addCompound({.group = left});
    const BodyId a = add(space, {Circle{10}}, {.compound = space.addCompound({outer})});
    const BodyId b = add(space, {Circle{10}}, {.position = {19.9, 0}, .group = right});
    run(space, GENERATE(0, 100));
    CHECK(ruleBetween(space, a, b, {}) == InteractionRule::GroupIgnores);
    CHECK(space.interaction(shapeOf(space, a), shapeOf(space, b)).group == all);

    const std::vector<std::function<void()>> cures{[&] { space[shapeOf(space, b)].setGroup(left); },
                                                   [&] { space[outer].setGroup(right); },
                                                   [&] { space[right].setParent(left); },
                                                   [&] { space[all].setIgnore(false); },
                                                   [&] { space.remove(all); },
                                                   [&] { space[outer].breakApart(); },
                                                   [&] { space[space[a].compound()].setParent({}); }};
    const int cure = GENERATE(range(0, 7));
    CAPTURE(cure);
    cures[cure]();
    CHECK(ruleBetween(space, a, b, InteractionType::Collision) == InteractionRule::Collision);
}

TEST_CASE("a compound is moved, copied, broken apart and removed as one") {
    Space space(weightless);
    const Cart cart(space);
    Compound whole = space[cart.whole];
    CHECK(whole.bodies().size() == 3);
    CHECK(whole.bodies(false) == std::vector{cart.chassis});
    CHECK(whole.center() == Around{1e-9, {0, 10}});

    SECTION("moved") {
        whole.translate({100, 0});
        whole.rotateAbout({}, pi / 2);
        run(space, 5);
        CHECK(whole.center() == Around{1e-6, {-10, 100}});
        CHECK(space[cart.chassis].rotation() == Approx(pi / 2));
        for (const JointId joint : whole.joints()) CHECK(space[joint].error() < 1e-6);
    }
    SECTION("copied") {
        const Compound copy = space[whole.copy({0, 200})];
        CHECK(copy.center() == Around{1e-9, {0, 210}});
        CHECK(copy.compounds().size() == 1);
        Body chassis = space[copy.bodies(false).at(0)];
        CHECK(chassis.userData() == 42);
        const Joint leash = space[copy.joints().at(2)];
        CHECK_FALSE(leash.active());
        CHECK(leash.bodies() == std::vector{BodyId{}, chassis.id()});
        chassis.applyImpulse({0, 40});
        run(space, 60);
        CHECK(copy.center() == Around{0.01, {0, 220}});
        CHECK(chassis.position() == Around{0.1, {0, 210}});
        CHECK(whole.center() == Around{1e-9, {0, 10}});
    }
    SECTION("broken apart") {
        space[cart.wheels].breakApart();
        CHECK(whole.bodies(false).size() == 3);
        whole.breakApart();
        CHECK(space.compounds().empty());
        CHECK(space.joints().size() == 3);
        CHECK_FALSE(space[cart.chassis].compound());
    }
    SECTION("removed") {
        space.remove(cart.wheels);
        CHECK(whole.joints().size() == 1);
        space.remove(cart.whole);
        CHECK(space.bodies().empty());
        CHECK(space.joints().empty());
    }
}

TEST_CASE("an arbiter tells where and how hard two shapes meet") {
    Space space(vacuum);
    const BodyId floor = addFloor(space, {0.2, 0.1, 0.5});
    Body crate = space[add(space, {Box{{40, 10}}, {0.6, 0.4, 2}}, {.position = {0, -5}, .velocity = {200, 0}})];
    space.step(tick);
    CHECK(crate.arbiters().at(0).fresh());
    run(space, 20);
    const double middle = crate.position().x;
    space.step(tick);

    const Arbiter arbiter = space.arbiters().at(0);
    const double weight = 0.4 * g * tick;
    CHECK_FALSE(arbiter.fresh());
    CHECK(arbiter.body1() == floor);
    CHECK(arbiter.shape2() == shapeOf(space, crate.id()));
    CHECK(arbiter.normal() == Around{1e-3, {0, -1}});
    CHECK(arbiter.material().elasticity == Approx(0.4));
    CHECK(arbiter.material().staticFriction == Approx(1));
    CHECK(arbiter.referenceEdge()->from.y == within(0.1, 0));
    for (const Contact& contact : arbiter.contacts()) {
        CHECK(std::abs(contact.position.x - middle) == within(0.05, 20));
        CHECK(contact.penetration == within(0.1, 0));
        // Friction at the sole tips it forwards: 0.2 * 5 / 40 of the weight moves to the front.
        CHECK(contact.normalImpulse == Approx(weight * (contact.position.x > middle ? 0.525 : 0.475)).epsilon(0.01));
    }
    CHECK(arbiter.impulseOn(crate.id(), ImpulseKind::Tangent).linear == Around{0.01, {-0.2 * weight, 0}});
    CHECK(arbiter.impulseOn(floor).linear == Around{0.01, {0.2 * weight, weight}});
    CHECK(crate.impulse().angular == within(0.05, 0));
    CHECK(crate.interactingBodies() == std::vector{floor});

    run(space, 240);
    CHECK(crate.arbiters().at(0).sleeping());
    CHECK(crate.impulse(ImpulseKind::Normal).linear == Around{0.01, {0, -weight}});
}

TEST_CASE("the impulses that a body reports add up to its change of momentum") {
    Space space(vacuum);
    addFloor(space, {0.5, 0.4, 0.6, 1});
    addStatic(space, {.geometry = Box{{400, 60}}, .fluid = Fluid{0.5, 2}});
    const Geometry geometry = GENERATE(Geometry(Circle{10, {3, 0}}), Geometry(Box{{30, 14}}),
                                       Geometry(Polygon{{{-15, -10}, {0, -2}, {15, -10}, {0, 12}}}));
    const Body body =
        space[add(space, {geometry, {0.5}}, {.position = {-80, -70}, .rotation = 0.4, .velocity = {150, 0}})];
    space.addJoint(DistanceJoint{space.world(), body.id(), {-40, -80}, {5, 0}, 0, 95});
    for (int step = 0; step < 100 && !body.sleeping(); ++step) {
        const Vec2 velocity = body.velocity() + Vec2{0, g * tick};
        const double spin = body.angularVel();
        space.step(tick);
        CAPTURE(geometry.index(), step);
        REQUIRE(body.impulse().linear / body.mass() == Around{0.25, body.velocity() - velocity});
        REQUIRE(body.impulse().angular / body.inertia() == within(0.02, body.angularVel() - spin));
    }
}

TEST_CASE("the crush factor counts only the forces that cancel") {
    Space space(vacuum);
    addFloor(space);
    const Body lower = space[addCrate(space, {0, -10})];
    const Body upper = space[addCrate(space, {0, -30})];
    run(space, 40);
    CHECK(upper.crushFactor() == within(5, 0));
    CHECK(lower.crushFactor() == Approx(2 * g).epsilon(0.02));
}
