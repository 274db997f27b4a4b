#include "playground.h"

using namespace topple;

namespace {

constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();

/// A scene in motion, with one of everything to misuse.
class Scene {
public:
    Scene() { run(space, 3); }

    /// The call must throw a message with all these words and a cure, and leave the Space as it was.
    void refuses(const std::function<void()>& misuse, const std::vector<std::string>& words) {
        Space before = space;
        std::string message = "nothing was thrown";
        try {
            misuse();
        } catch (const Error& error) {
            message = error.what();
        }
        for (const std::string& word : words) CHECK_THAT(message, mentions(word));
        CHECK_THAT(message, mentions("; "));
        CAPTURE(message);
        Space after = space;
        CHECK(futureOf(after) == futureOf(before));
    }

    Space space{vacuum};
    Body floor = space[addFloor(space)];
    Compound outer = space[space.addCompound()];
    Compound inner = space[space.addCompound({outer.id()})];
    Body ball = space[add(space, {Circle{10}}, {.position = {0, -10}, .velocity = {50, 0}, .compound = inner.id()})];
    Body lift = space[add(space, {Box{{9, 9}}}, {.type = BodyType::Kinematic, .position = {0, -90}})];
    Shape shape = space[shapeOf(space, ball.id())];
    Joint rope = space[space.addJoint(DistanceJoint{lift.id(), ball.id(), {}, {}, 0, 81})];
    Group group = space[space.addGroup()];

private:
    static std::vector<double> futureOf(Space& copy) {
        run(copy, 30);
        std::vector<double> facts{copy.elapsed(), static_cast<double>(copy.joints().size()),
                                  static_cast<double>(copy.compounds().size())};
        for (const BodyId id : copy.bodies()) {
            const Body body = copy[id];
            facts.insert(facts.end(), {body.position().x, body.position().y, body.rotation(), body.mass(),
                                       static_cast<double>(body.shapes().size())});
        }
        return facts;
    }
};

} // namespace

TEST_CASE_METHOD(Scene, "a value out of range is refused") {
    refuses([&] { ball.setPosition({notANumber, 0}); }, {"body 2", "position", "nan"});
    refuses([&] { ball.setVelocity({0, infinity}); }, {"body 2", "velocity", "inf"});
    refuses([&] { ball.setMass(0); }, {"body 2", "mass is 0", "above 0"});
    refuses([&] { ball.setInertia(infinity); }, {"body 2", "inertia is inf"});
    refuses([&] { ball.applyImpulse({1, 1}, Vec2{notANumber, 0}); }, {"body 2", "point", "nan"});
    refuses([&] { ball.setVelocityFromTarget({}, 0, 0); }, {"body 2", "time is 0"});
    refuses([&] { ball.setCbTypes({CbType{77}}); }, {"body 2", "77", "addCbType"});
    refuses([&] { shape.setMaterial({.staticFriction = -1}); }, {"shape 1", "staticFriction is -1", "0 or more"});
    refuses([&] { shape.setMaterial({.elasticity = notANumber}); }, {"shape 1", "elasticity is nan"});
    refuses([&] { shape.setMaterial({.density = -2}); }, {"shape 1", "density is -2"});
    refuses([&] { shape.setFluid(Fluid{1, -3}); }, {"shape 1", "viscosity is -3"});
    refuses([&] { rope.setSettings({.frequency = 0}); }, {"joint 0", "frequency is 0"});
    refuses([&] { rope.setSettings({.maxForce = -1}); }, {"joint 0", "maxForce is -1"});
    refuses([&] { space.setGravity({notANumber, 0}); }, {"space", "gravity", "nan"});
    refuses([&] { space.set({.substeps = 0}); }, {"space", "substeps is 0", "1 to 256"});
    refuses([&] { space.step(-1); }, {"space", "-1"});
    refuses([&] { space.step(notANumber); }, {"space", "nan"});
}

TEST_CASE_METHOD(Scene, "bad geometry is refused, with all that came with it") {
    refuses([&] { shape.setGeometry(Circle{0}); }, {"shape 1", "circle", "radius is 0"});
    refuses([&] { ball.addShape({Box{{5, -1}}}); }, {"body 2", "box", "height is -1"});
    refuses([&] { ball.addShape({Polygon{{{0, 0}, {1, 1}, {2, 2}}}}); }, {"body 2", "polygon", "no area"});
    refuses([&] { ball.addShape({Polygon{{{0, 0}, {9, notANumber}, {0, 9}}}}); }, {"body 2", "nan"});
    refuses([&] { ball.addShape({Polyline{{{1, 1}, {1, 1}}}}); }, {"body 2", "polyline", "no length"});
    refuses([&] { space.addBody({.shapes = {{Circle{1}}, {Capsule{}}}}); }, {"new body", "capsule", "radius is 0"});
    refuses([&] { ball.transformShapes(Transform::scaling(0, 1)); }, {"body 2", "flattens"});
    ball.addShape({Box{{5, 5}}});
    refuses([&] { ball.transformShapes(Transform::scaling(2, 1)); }, {"body 2", "circle", "unevenly"});
}

TEST_CASE_METHOD(Scene, "static bodies and the world body keep still") {
    refuses([&] { floor.setVelocity({1, 0}); }, {"body 1", "static", "kinematic"});
    refuses([&] { floor.setPosition({1, 0}); }, {"body 1", "static", "kinematic"});
    refuses([&] { floor.setRotation(1); }, {"body 1", "static"});
    refuses([&] { floor.addShape({Circle{1}}); }, {"body 1", "static"});
    refuses([&] { space.remove(shapeOf(space, floor.id())); }, {"body 1", "static"});
    refuses([&] { space.addBody({.type = BodyType::Static, .angularVel = 1}); }, {"new body", "static"});
    refuses([&] { lift.setForce({1, 0}); }, {"body 3", "dynamic"});
    refuses([&] { lift.setTorque(1); }, {"body 3", "dynamic"});
    refuses([&] { space[space.world()].setType(BodyType::Dynamic); }, {"world body"});
    refuses([&] { space[space.world()].setUserData(1); }, {"world body"});
    refuses([&] { space.remove(space.world()); }, {"world body"});
    floor.setCompound(inner.id());
    refuses([&] { outer.translate({5, 0}); }, {"body 1", "static"});
}

TEST_CASE_METHOD(Scene, "a joint that cannot work is refused") {
    const BodyId a = lift.id();
    const BodyId b = ball.id();
    refuses([&] { rope.set(PivotJoint{b, b}); }, {"joint 0", "itself"});
    refuses([&] { rope.set(PivotJoint{b, {}}); }, {"joint 0", "null"});
    refuses([&] { rope.set(DistanceJoint{a, b, {}, {}, -4, 5}); }, {"joint 0", "min is -4"});
    refuses([&] { space.addJoint(AngleJoint{a, b, 3, 2}); }, {"new joint", "min is 3", "max"});
    refuses([&] { space.addJoint(LineJoint{a, b, {}, {}, {}}); }, {"new joint", "direction is (0, 0)"});
    refuses([&] { space.addJoint(PulleyJoint{a, b, b, b}); }, {"new joint", "itself"});
    refuses([&] { space.addJoint(UserJoint{{a, b}}); }, {"new joint", "null"});
    refuses([&] { rope.impulseOn(floor.id()); }, {"joint 0", "is 1"});
}

TEST_CASE_METHOD(Scene, "null and stale handles are refused, even once their index is reused") {
    const BodyId gone = addBall(space, {500, -50});
    const Body view = space[gone];
    space.remove(gone);
    REQUIRE(addBall(space, {500, -50}).index == gone.index);
    refuses([&] { space[BodyId{}]; }, {"body", "null"});
    refuses([&] { space.remove(gone); }, {"body 4", "removed"});
    refuses([&] { view.position(); }, {"body 4", "removed"});
    refuses([&] { space.addJoint(PivotJoint{ball.id(), gone}); }, {"body 4", "removed"});
    refuses([&] { ball.setGroup({90, 1}); }, {"group 90"});
    refuses([&] { space.remove(JointId{1000000, 3}); }, {"joint 1000000"});
}

TEST_CASE_METHOD(Scene, "cycles, unsuitable events and measures of nothing are refused") {
    refuses([&] { outer.setParent(inner.id()); }, {"compound 0", "parent is 1"});
    refuses([&] { group.setParent(group.id()); }, {"group 0", "parent is 0"});
    refuses([&] { space.addListener(BodyListener{CbEvent::Break}); }, {"listener", "Wake or Sleep"});
    refuses([&] { space.addListener(JointListener{CbEvent::Begin}); }, {"listener", "Break"});
    refuses([&] { space.addListener(InteractionListener{CbEvent::Wake}); }, {"listener", "Begin"});
    refuses([&] { oneWay({}); }, {"one-way", "direction"});
    refuses([&] { space[space.world()].bounds(); }, {"body 0", "no shapes"});
    const CompoundId empty = space.addCompound();
    refuses([&] { space[empty].center(); }, {"compound 2", "no mass"});
}

TEST_CASE_METHOD(Scene, "an arbiter is refused outside its time and its kind") {
    Arbiter arbiter = ball.arbiters().at(0);
    refuses([&] { arbiter.setNormal({1, 0}); }, {"arbiter", "pre-listener"});
    refuses([&] { arbiter.setMaterial({}); }, {"arbiter", "pre-listener"});
    refuses([&] { arbiter.overlap(); }, {"arbiter", "fluid"});
    refuses([&] { arbiter.impulseOn(lift.id()); }, {"arbiter", "is 3"});
    refuses([&] { Arbiter().type(); }, {"arbiter", "expired"});
    SECTION("after a step") {
        space.step(tick);
    }
    SECTION("after a removal") {
        space.remove(floor.id());
    }
    SECTION("after the Space is cleared") {
        space.clear();
    }
    refuses([&] { arbiter.normal(); }, {"arbiter", "expired"});
}

TEST_CASE_METHOD(Scene, "a step refuses what is only half made, before anything moves") {
    const auto stepSays = [&](const std::string& words) {
        const Vec2 before = ball.position();
        CHECK_THROWS_WITH(space.step(tick), mentions(words) && mentions("; "));
        CHECK(ball.position() == before);
    };
    Body ghost = space[space.addBody()];
    stepSays("body 4: it is dynamic but has no mass");
    ghost.setMass(1);
    stepSays("body 4: it is dynamic but has no inertia");
    ghost.setAllowRotation(false);
    run(space, 1);
    ghost.setAllowRotation(true);
    stepSays("body 4: it is dynamic but has no inertia");
    space.remove(ghost.id());
    shape.setMaterial({.density = 0});
    stepSays("body 2: it is dynamic but has no mass");
    ball.setType(BodyType::Kinematic);
    stepSays("joint 0: none of its bodies is dynamic");
    rope.setActive(false);
    CHECK_NOTHROW(space.step(tick));
}

TEST_CASE_METHOD(Scene, "nothing but an arbiter can be changed inside a pre-listener") {
    const std::vector<std::function<void()>> changes{[&] { space.step(tick); },
                                                     [&] { space.clear(); },
                                                     [&] { space = Space(); },
                                                     [&] { space.setGravity({}); },
                                                     [&] { space.addBody(); },
                                                     [&] { space.addCompound(); },
                                                     [&] { space.addGroup(); },
                                                     [&] { space.addListener(BodyListener{}); },
                                                     [&] { space.remove(ball.id()); },
                                                     [&] { space.remove(outer.id()); },
                                                     [&] { space.remove(group.id()); },
                                                     [&] { ball.setVelocity({}); },
                                                     [&] { ball.applyImpulse({1, 0}); },
                                                     [&] { ball.applyForce({1, 0}); },
                                                     [&] { ball.setCbTypes({}); },
                                                     [&] { ball.align(); },
                                                     [&] { shape.setSensor(true); },
                                                     [&] { rope.setActive(false); },
                                                     [&] { outer.copy(); },
                                                     [&] { outer.translate({1, 0}); },
                                                     [&] { inner.breakApart(); },
                                                     [&] { group.setIgnore(true); }};
    Space undisturbed = space;
    int asked = 0;
    space.addListener(PreListener{InteractionType::Collision, anyBody, anyBody, [&](const PreCallback& pre) {
                                      ++asked;
                                      for (const auto& change : changes)
                                          CHECK_THROWS_WITH(change(), mentions("during a step; "));
                                      CHECK_THROWS_WITH(space.remove(pre.listener), mentions("during a step; "));
                                      return PreFlag::Accept;
                                  }});
    run(space, 10);
    run(undisturbed, 10);
    CHECK(asked == 1);
    CHECK(ball.position() == undisturbed[ball.id()].position());
}

TEST_CASE_METHOD(Scene, "a view from a const Space cannot change it, even once it is copied") {
    const Space& frozen = space;
    Body body = frozen[ball.id()];
    Joint joint = frozen[rope.id()];
    CHECK(body.position() == ball.position());
    refuses([&] { body.setVelocity({}); }, {"const Space"});
    refuses([&] { body.applyImpulse({1, 0}); }, {"const Space"});
    refuses([&] { joint.setActive(false); }, {"const Space"});
    refuses([&] { Shape(frozen[shape.id()]).setSensor(true); }, {"const Space"});
    refuses([&] { Compound(frozen[inner.id()]).translate({1, 0}); }, {"const Space"});
    refuses([&] { Group(frozen[group.id()]).setIgnore(true); }, {"const Space"});
}
