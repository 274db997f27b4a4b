#include "playground.h"

using namespace topple;

namespace {

/// Runs a test twice: with its joints alone, and among so many others that simple ones go to the wide solver.
Space aloneOrCrowded(SpaceDef def) {
    const bool crowded = GENERATE(false, true);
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

/// A weight on each kind of joint in turn, loaded along the one way in which that joint holds it.
struct Rig {
    enum Kind : std::uint8_t { Pivot, Weld, Rod, Rope, Rail, RailEnd, Pulley, Angle, AngleLimit };
    /// The weight, or else a torque.
    static constexpr double load = 2 * g;

    Rig(Space& space, const JointSettings& settings)
        : kind(static_cast<Kind>(GENERATE(range(0, AngleLimit + 1)))), body(addWeight(space)) {
        UNSCOPED_INFO("kind " << +kind << " among " << space.joints().size() << " other joints");
        const BodyId world = space.world();
        const BodyId id = body.id();
        const std::vector<Constraint> kinds{PivotJoint{world, id},
                                            WeldJoint{world, id},
                                            DistanceJoint{world, id, {0, -50}, {}, 50, 50},
                                            DistanceJoint{id, world, {}, {0, -50}, 0, 50},
                                            LineJoint{world, id},
                                            LineJoint{world, id, {}, {}, {0, -3}, 0, 80},
                                            PulleyJoint{world, id, world, id, {0, -50}, {}, {0, -50}, {}, 0, 50, 0},
                                            AngleJoint{world, id, 0, 0},
                                            AngleJoint{id, world, 0, 2}};
        joint = space.addJoint(kinds[kind], settings);
        if (turns()) body.setTorque(load);
    }

    bool turns() const { return kind >= Angle; }
    double acceleration() const { return turns() ? load / body.inertia() : g; }
    double sag() const { return turns() ? body.rotation() : body.position().y; }
    double speed() const { return turns() ? body.angularVel() : body.velocity().y; }
    void displace(double by) { turns() ? body.setRotation(by) : body.setPosition({0, by}); }

    Kind kind;
    Body body;
    JointId joint;
};

class Tether : public UserConstraint {
public:
    explicit Tether(const DistanceJoint& like) : like_(like) {}
    int rowCount() const override { return 1; }
    void evaluate(std::span<const Pose> bodies, std::span<ConstraintRow> rows) const override {
        const Vec2 arm1 = rotate(like_.anchor1, bodies[0].rotation);
        const Vec2 arm2 = rotate(like_.anchor2, bodies[1].rotation);
        const Vec2 gap = bodies[1].position + arm2 - bodies[0].position - arm1;
        rows[0].error = length(gap);
        rows[0].jacobian[0] = {-unit(gap), -cross(arm1, unit(gap))};
        rows[0].jacobian[1] = {unit(gap), cross(arm2, unit(gap))};
        rows[0].min = like_.min;
        rows[0].max = like_.max;
    }

private:
    DistanceJoint like_;
};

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

TEST_CASE("a line joint lets a body slide along it, between its limits") {
    Space space = aloneOrCrowded(vacuum);
    const Body bead = addWeight(space);
    space.addJoint(LineJoint{space.world(), bead.id(), {}, {}, {30, 40}, -10, 150});
    run(space, 30);
    CHECK(bead.velocity() == Around{0.1, Vec2{0.6, 0.8} * (0.8 * g / 2)});
    run(space, 60);
    CHECK(bead.position() == Around{0.1, {90, 120}});
    space.setGravity({0, -g});
    run(space, 90);
    CHECK(bead.position() == Around{0.1, {-6, -8}});
}

TEST_CASE("a line joint on a turning body keeps angular momentum") {
    Space space = aloneOrCrowded(weightless);
    Body rod = space[space.addBody({.angularVel = 2, .allowMovement = false, .inertia = 4000})];
    Body bead = addWeight(space, {20, 0});
    bead.setVelocity({0, 40});
    space.addJoint(LineJoint{rod.id(), bead.id()});
    run(space, 90);
    CHECK(bead.position().x * bead.position().x + bead.position().y * bead.position().y > 50 * 50);
    CHECK(rod.toLocal(bead.position()).y == within(0.1, 0));
    CHECK(4000 * rod.angularVel() + 2 * cross(bead.position(), bead.velocity()) == Approx(9600).epsilon(0.01));
}

TEST_CASE("an angle joint gears two bodies, or stops them at its limits") {
    Space space = aloneOrCrowded(weightless);
    Body a = addWeight(space);
    Body b = addWeight(space);
    a.setTorque(500);
    SECTION("gears") {
        space.addJoint(AngleJoint{a.id(), b.id(), 0, 0, -2});
        run(space, 600);
        // The second wheel adds a quarter of its inertia.
        CHECK(a.angularVel() == Approx(40).epsilon(0.001));
        CHECK(a.rotation() + 2 * b.rotation() == within(0.001, 0));
    }
    SECTION("limits") {
        const Joint stop = space[space.addJoint(AngleJoint{space.world(), a.id(), -0.5, 7})];
        run(space, 150);
        CHECK(a.rotation() == within(0.001, 7));
        CHECK(stop.impulseOn(a.id()).angular == Approx(-500 * tick).epsilon(0.01));
        a.setTorque(-500);
        run(space, 150);
        CHECK(a.rotation() == within(0.001, -0.5));
    }
}

TEST_CASE("a motor reaches its rate as fast as its cap allows") {
    Space space = aloneOrCrowded(weightless);
    const Body wheel = addWeight(space);
    Joint motor = space[space.addJoint(MotorJoint{space.world(), wheel.id(), 12, 2},
                                       {.stiff = GENERATE(true, false), .maxForce = 200})];
    run(space, 60);
    CHECK(wheel.angularVel() == Approx(4).epsilon(0.001));
    CHECK(motor.impulse() == Approx(200 * tick).epsilon(0.001));
    run(space, 60);
    CHECK(wheel.angularVel() == Approx(6).epsilon(0.001));
    motor.setSettings({});
    motor.set(MotorJoint{space.world(), wheel.id(), -50});
    space.step(tick);
    CHECK(wheel.angularVel() == Approx(-50).epsilon(0.001));
}

TEST_CASE("a pulley makes an Atwood machine") {
    Space space = aloneOrCrowded(vacuum);
    const double ratio = GENERATE(1.0, 2.0);
    Body heavy = addWeight(space, {0, 300});
    heavy.setMass(6);
    const Body light = addWeight(space, {80, 300});
    const BodyId world = space.world();
    const Joint rope = space[space.addJoint(
        PulleyJoint{world, heavy.id(), world, light.id(), {}, {}, {80, 0}, {}, 0, 300 + 300 * ratio, ratio})];
    run(space, 30);
    const double tension = g * (1 + ratio) / (1.0 / 6 + ratio * ratio / 2);
    CHECK(heavy.velocity().y == Approx((g - tension / 6) / 2).epsilon(0.005));
    CHECK(light.velocity().y == Approx((g - tension * ratio / 2) / 2).epsilon(0.005));
    CHECK(rope.impulse() == Approx(tension * tick).epsilon(0.005));
    CHECK(rope.impulseOn(world).linear == Around{0.1, {0, tension * (1 + ratio) * tick}});
}

TEST_CASE("every stiff joint holds its load, whatever its cap") {
    Space space = aloneOrCrowded(vacuum);
    const Rig rig(space, {.maxForce = 1});
    run(space, 90);
    CHECK(rig.sag() == within(rig.turns() ? 0.001 : 0.1, 0));
    CHECK(space[rig.joint].error() == within(1e-4, std::abs(rig.sag())));
    CHECK(space[rig.joint].impulse() == Approx(rig.load * tick).epsilon(0.01));
    const Impulse received = rig.body.impulse(ImpulseKind::Joint);
    CHECK((rig.turns() ? received.angular : received.linear.y) == Approx(-rig.load * tick).epsilon(0.01));
}

TEST_CASE("every elastic joint is a damped spring") {
    Space space = aloneOrCrowded(vacuum);
    const Rig rig(space, {.stiff = false, .frequency = 1, .damping = 0.3});
    const double w = 2 * pi;
    const double rest = rig.acceleration() / (w * w);
    const double ringing = w * std::sqrt(1 - 0.09);
    for (int step = 1; step <= 300; ++step) {
        space.step(tick);
        const double t = step * tick;
        const double swing = std::cos(ringing * t) + 0.3 * w / ringing * std::sin(ringing * t);
        REQUIRE(rig.sag() == within(0.03 * rest, rest * (1 - std::exp(-0.3 * w * t) * swing)));
    }
    CHECK(rig.sag() == Approx(rest).epsilon(0.002));
}

TEST_CASE("every elastic joint gives way at its maxForce") {
    Space space = aloneOrCrowded(vacuum);
    const Rig rig(space, {.stiff = false, .maxForce = Rig::load / 4});
    run(space, 30);
    const double early = rig.speed();
    run(space, 60);
    CHECK(rig.speed() - early == Approx(0.75 * rig.acceleration()).epsilon(0.002));
    CHECK(space[rig.joint].impulse() == Approx(Rig::load / 4 * tick).epsilon(0.002));
}

TEST_CASE("every elastic joint returns no faster than its maxError") {
    Space space = aloneOrCrowded(weightless);
    Rig rig(space, {.stiff = false, .maxError = 3});
    rig.body.setTorque(0);
    rig.displace(20);
    run(space, 60);
    CHECK(rig.speed() == Approx(-3).epsilon(0.01));
}

TEST_CASE("every joint breaks under a force, or an error, just past its bound and not just short of it") {
    Space space = aloneOrCrowded(vacuum);
    const bool stiff = GENERATE(true, false);
    const bool byForce = GENERATE(true, false);
    const bool remove = stiff;
    CAPTURE(stiff, byForce);
    JointSettings settings{.stiff = stiff, .frequency = 1, .removeOnBreak = remove};
    Rig rig(space, settings);
    int breaks = 0;
    space.addListener(JointListener{CbEvent::Break, anyConstraint, [&](const Callback& callback) {
                                        breaks += callback.joint == rig.joint && space.contains(rig.joint) ? 1 : 100;
                                    }});
    run(space, 200);
    const auto tryBound = [&](double share) {
        if (stiff && !byForce) rig.displace(1);
        (byForce ? settings.maxForce : settings.maxError) = share * (byForce ? Rig::load : rig.sag());
        (byForce ? settings.breakUnderForce : settings.breakUnderError) = true;
        space[rig.joint].setSettings(settings);
        run(space, 60);
        return breaks;
    };
    REQUIRE(tryBound(1.05) == 0);
    CHECK(tryBound(0.95) == 1);
    CHECK(rig.speed() == Approx(rig.acceleration()).epsilon(0.03));
    CHECK((remove ? !space.contains(rig.joint) : !space[rig.joint].active()));
}

TEST_CASE("a joint that is switched on under its breaking load holds") {
    Space space = aloneOrCrowded(vacuum);
    const Rig rig(space, {.maxForce = 1.3 * Rig::load, .breakUnderForce = true});
    run(space, 60);
    CHECK(space.contains(rig.joint));
}

TEST_CASE("a joint between free bodies keeps their momentum, and takes up its error without throwing them") {
    Space space = aloneOrCrowded(weightless);
    Body a = addWeight(space);
    const Body b = addWeight(space, {45, 10});
    const std::vector<Constraint> kinds{PivotJoint{a.id(), b.id(), {10, 0}, {-10, 0}},
                                        WeldJoint{a.id(), b.id(), {10, 0}, {-10, 0}, 0.5},
                                        DistanceJoint{a.id(), b.id(), {5, 0}, {0, 5}, 20, 20},
                                        LineJoint{a.id(), b.id(), {5, 0}, {0, 5}, {1, 0}, 10, 20}};
    const Joint joint = space[space.addJoint(kinds[GENERATE(0, 1, 2, 3)])];
    CAPTURE(joint.constraint().index(), space.joints().size());
    run(space, 60);
    CHECK(joint.error() < 0.1);
    CHECK(length(a.velocity()) < 1);

    const auto spin = [&] {
        return 100 * (a.angularVel() + b.angularVel()) +
               2 * (cross(a.position(), a.velocity()) + cross(b.position(), b.velocity()));
    };
    a.applyImpulse({0, 80});
    const double before = spin();
    run(space, 120);
    CHECK(joint.error() < 0.1);
    CHECK(a.velocity() + b.velocity() == Around{0.01, {0, 40}});
    CHECK(spin() == within(40, before));
}

TEST_CASE("a chain holds a weight a thousand times its links'") {
    Space space = aloneOrCrowded(vacuum);
    BodyId last = space.world();
    for (int i = 0; i < 20; ++i) {
        const double mass = i == 19 ? 100 : 0.1;
        const BodyId link = space.addBody({.position = {5.0 + 10 * i, 0}, .mass = mass, .inertia = 10 * mass});
        space.addJoint(PivotJoint{last, link, {i == 0 ? 0.0 : 5, 0}, {-5, 0}});
        last = link;
    }
    double longest = 0;
    for (int i = 0; i < 240; ++i) {
        space.step(tick);
        longest = std::max(longest, length(space[last].position()));
    }
    CHECK(longest == within(1, 195));
}

TEST_CASE("a joint sleeps and wakes with its bodies, can change them, and goes when one is removed") {
    Space space(vacuum);
    const Body first = addWeight(space);
    const Body second = addWeight(space, {50, 0});
    Joint hook = space[space.addJoint(PivotJoint{space.world(), first.id()})];
    space.addJoint(WeldJoint{first.id(), second.id(), {50, 0}}, {.active = false});
    const JointId shelf = space.addJoint(PivotJoint{space.world(), second.id(), {50, 0}});
    run(space, 80);
    CHECK(hook.sleeping());
    CHECK(first.connectedBodies(1).size() == 2);

    space.remove(shelf);
    hook.set(PivotJoint{space.world(), second.id(), {50, 0}});
    CHECK_FALSE(hook.sleeping());
    run(space, 30);
    CHECK(first.velocity().y == Approx(g / 2).epsilon(1e-4));
    CHECK(second.position() == Around{0.1, {50, 0}});
    space.remove(second.id());
    CHECK(space.joints().empty());
    CHECK(first.joints().empty());
}

TEST_CASE("a UserConstraint reproduces the distance joint") {
    const JointSettings settings = GENERATE(
        JointSettings{}, JointSettings{.stiff = false, .frequency = 2, .damping = 0.2},
        JointSettings{.stiff = false, .maxForce = 900}, JointSettings{.maxForce = 6000, .breakUnderForce = true});
    const double min = GENERATE(0.0, 60.0);
    CAPTURE(settings.stiff, settings.maxForce, min);
    const auto swing = [&](bool custom) {
        Space space(vacuum);
        const BodyId a = add(space, {Circle{5, {4, 0}}}, {.angularVel = 1, .allowMovement = false, .inertia = 9000});
        const BodyId b = add(space, {Circle{5, {0, 3}}}, {.position = {70, -5}, .mass = 2, .inertia = 400});
        const DistanceJoint tether{a, b, {10, 0}, {0, 5}, min, 60};
        space.addJoint(custom ? Constraint(UserJoint{{a, b}, std::make_shared<Tether>(tether)}) : tether, settings);
        run(space, 90);
        return std::pair(space[b].position(), space.joints().size());
    };
    CHECK(swing(true).first == Around{0.05, swing(false).first});
    CHECK(swing(true).second == swing(false).second);
}

TEST_CASE("a velocity-only UserConstraint is a motor, and one that throws leaves the Space usable") {
    struct Spinner : UserConstraint {
        bool broken = false;
        int rowCount() const override { return 1; }
        bool velocityOnly() const override { return true; }
        void evaluate(std::span<const Pose>, std::span<ConstraintRow> rows) const override {
            if (broken) throw std::logic_error("mine");
            rows[0].jacobian[0].rotation = 1;
            rows[0].rate = -3;
        }
    };
    Space space = aloneOrCrowded(weightless);
    const Body wheel = addWeight(space);
    const auto spinner = std::make_shared<Spinner>();
    space.addJoint(UserJoint{{wheel.id()}, spinner}, {.maxForce = 200});
    run(space, 60);
    CHECK(wheel.angularVel() == Approx(2).epsilon(0.001));
    spinner->broken = true;
    CHECK_THROWS_WITH(space.step(tick), "mine");
    spinner->broken = false;
    run(space, 60);
    CHECK(wheel.angularVel() == Approx(3).epsilon(0.001));
}

TEST_CASE("a joint to a kinematic body wakes its load and carries it") {
    Space space = aloneOrCrowded(vacuum);
    space.set(vacuum);
    Body crane = space[space.addBody({.type = BodyType::Kinematic})];
    const Body load = addWeight(space, {0, 30});
    space.addJoint(WeldJoint{crane.id(), load.id(), {0, 30}});
    run(space, 100);
    CHECK(load.sleeping());
    if (GENERATE(true, false)) {
        crane.setVelocityFromTarget({100, 0}, pi, 1);
    } else {
        crane.setPosition({100, 0});
        crane.setRotation(pi);
    }
    run(space, 60);
    CHECK(load.position() == Around{0.1, {100, -30}});
}
