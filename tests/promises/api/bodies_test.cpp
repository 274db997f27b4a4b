#include "props.h"

#include <topple/body.h>
#include <topple/compound.h>
#include <topple/ids.h>

#include <set>
#include <thread>
#include <utility>

namespace release1 {

TEST_CASE("a space is a value that steps") {
    Space space(vacuum);
    const BodyId crate = addCrate(space, {0, 0});
    space.setGravity({0, 100});
    CHECK(space.gravity() == Vec2{0, 100});
    Space copy = space;
    std::vector<std::thread> threads;
    const JobLauncher launcher = [&](std::function<void()> job) { threads.emplace_back(std::move(job)); };
    copy.setThreads(2, launcher);
    run(space, 60);
    run(copy, 60);
    copy.setThreads(1);
    for (std::thread& thread : threads) thread.join();
    CHECK(closeTo(space[crate].position(), {0, 50}, 2));
    CHECK(copy[crate].position() == space[crate].position());
    CHECK(space.stepCount() == 60);
    CHECK(space.elapsed() == Approx(1));
    CHECK(space.bytes() > 0);
    const StepProfile took = space.profile();
    CHECK(took.broadPhase + took.narrowPhase + took.solve + took.move + took.sleep + took.callbacks >= 0);
    CHECK(space.awakeBodies() == space.bodies());
    CHECK(space.parkedBodies().empty());
    CHECK_FALSE(space[crate].parked());
    CHECK_THROWS_AS(space.step(-1), Error);

    space.set(vacuum);
    CHECK(space.def() == vacuum);
    Space moved = std::move(copy);
    copy = space;
    space.clear();
    CHECK(space.bodies().empty());
    CHECK(space[space.world()].type() == BodyType::Static);
    moved = std::move(copy);
    CHECK(std::as_const(moved)[crate].id() == crate);
}

TEST_CASE("handles are null, live or stale") {
    Space space;
    const BodyId body = space.addBody();
    const ShapeId shape = space[body].addShape({Circle{5}});
    const CompoundId compound = space.addCompound();
    CHECK_FALSE(BodyId{});
    CHECK(Id<Body>{.index = body.index, .generation = body.generation} == body);
    CHECK(std::set<BodyId>{body, space.world(), body}.size() == 2);
    CHECK(std::set<Interactor>{body, shape, compound}.size() == 3);
    CHECK(std::set<CbType>{anyBody, anyShape, anyCompound, anyConstraint, space.addCbType()}.size() == 5);
    CHECK(CbType{anyBody.index} == anyBody);
    CHECK_FALSE(Interactor{});
    CHECK(Interactor(shape).shape == shape);
    CHECK(Interactor(body).body == body);
    CHECK(Interactor(compound).compound == compound);
    CHECK(space.contains(Interactor(body)));
    space.remove(shape);
    space.remove(body);
    space.remove(compound);
    CHECK_FALSE((space.contains(shape) || space.contains(body) || space.contains(compound)));
    CHECK_THROWS_AS(space[body], Error);
}

TEST_CASE("a body has what it was made with, or given") {
    Space space;
    const CompoundId compound = space.addCompound();
    const GroupId group = space.addGroup();
    const std::vector tags{space.addCbType()};
    const BodyId made = space.addBody({.type = BodyType::Dynamic,
                                       .position = {1, 2},
                                       .rotation = 7,
                                       .velocity = {3, 4},
                                       .angularVel = 5,
                                       .force = {6, 7},
                                       .torque = 8,
                                       .surfaceVel = {9, 10},
                                       .kinematicVel = {11, 12},
                                       .kinAngVel = 13,
                                       .allowMovement = false,
                                       .allowRotation = false,
                                       .bullet = true,
                                       .disableCCD = true,
                                       .gravityScale = 2,
                                       .mass = 3,
                                       .inertia = 40,
                                       .compound = compound,
                                       .group = group,
                                       .cbTypes = tags,
                                       .shapes = {{Circle{5}}},
                                       .userData = 99});
    Body given = space[space.addBody({BodyType::Kinematic, {50, 50}, 1})];
    CHECK(closeTo(given.position(), {50, 50}));
    CHECK(given.rotation() == Approx(1));
    given.setType(BodyType::Dynamic);
    given.setPosition({1, 2});
    given.setRotation(7);
    given.setVelocity({3, 4});
    given.setAngularVel(5);
    given.setForce({6, 7});
    given.setTorque(8);
    given.setSurfaceVel({9, 10});
    given.setKinematicVel({11, 12});
    given.setKinAngVel(13);
    given.setAllowMovement(false);
    given.setAllowRotation(false);
    given.setBullet(true);
    given.setDisableCCD(true);
    given.setGravityScale(2);
    given.setMass(3);
    given.setInertia(40);
    given.setCompound(compound);
    given.setGroup(group);
    given.setCbTypes(tags);
    given.setUserData(99);
    const BodyDef def = space[made].def();
    for (const BodyId id : {made, given.id(), space.addBody(def)}) {
        const Body body = std::as_const(space)[id];
        CHECK(body.type() == BodyType::Dynamic);
        CHECK((closeTo(body.position(), {1, 2}) && closeTo(body.velocity(), {3, 4}) && closeTo(body.force(), {6, 7})));
        CHECK((closeTo(body.surfaceVel(), {9, 10}) && closeTo(body.kinematicVel(), {11, 12})));
        CHECK(body.rotation() == Approx(7));
        CHECK(body.angularVel() == Approx(5));
        CHECK(body.torque() == Approx(8));
        CHECK(body.kinAngVel() == Approx(13));
        CHECK((!body.allowMovement() && !body.allowRotation() && body.bullet() && body.disableCCD()));
        CHECK(body.gravityScale() == Approx(2));
        CHECK(body.mass() == Approx(3));
        CHECK(body.inertia() == Approx(40));
        CHECK((body.compound() == compound && body.group() == group && body.cbTypes() == tags));
        CHECK(body.userData() == 99);
    }
    space[made].setMass(std::nullopt);
    space[made].setInertia({});
    CHECK(space[made].mass() == Approx(25 * pi / 1000));
    CHECK(space[made].inertia() == Approx(space[made].mass() * 25 / 2));
}

TEST_CASE("a body is placed, measured and pushed") {
    Space space(vacuum);
    Body body = space[space.addBody({.position = {100, 0}, .shapes = {{Box{{20, 20}, {10, 0}}}}})];
    CHECK(closeTo(body.center(), {110, 0}));
    CHECK(closeTo(body.toWorld({1, 2}), {101, 2}));
    CHECK(closeTo(body.toLocal({101, 2}), {1, 2}));
    CHECK(closeTo(body.bounds().max, {120, 10}));
    CHECK(body.contains({119, 9}));
    body.align();
    CHECK(closeTo(body.transform().origin, {110, 0}));
    body.transformShapes(Transform::scaling(2.5, 1));
    CHECK(body.mass() == Approx(1));
    body.rotateAbout({0, 0}, pi / 2);
    CHECK(closeTo(body.position(), {0, 110}));
    body.setVelocityFromTarget({0, 0}, 0, 2);
    body.integrate(2);
    CHECK(closeTo(body.position(), {0, 0}));

    body.setVelocity({});
    body.setAngularVel(0);
    body.applyImpulse({2, 0});
    body.applyImpulse({3, 0}, Vec2{0, -10}, true);
    CHECK(closeTo(body.velocity(), {5, 0}));
    CHECK(body.angularVel() == Approx(30 / body.inertia()));
    body.applyAngularImpulse(-30);
    body.applyAngularImpulse(body.inertia(), false);
    CHECK(closeTo(body.velocityAt({10, 0}), {5, 10}));
    body.applyForce({60, 0});
    body.applyForce({0, 60}, body.center());
    body.applyTorque(60 * body.inertia());
    CHECK(body.angularVel() == Approx(1));
    run(space, 2);
    CHECK(closeTo(body.velocity(), {6, 1}, 0.05));
    CHECK(body.angularVel() == within(0.05, 2));
    CHECK_THROWS_AS(space[addFloor(space)].setPosition({1, 1}), Error);
}

TEST_CASE("a shape has what it was made with, or given") {
    Space space;
    const GroupId group = space.addGroup();
    const std::vector tags{space.addCbType()};
    Body body = space[space.addBody({.position = {100, 0}})];
    const ShapeDef def{.geometry = Circle{10, {5, 0}},
                       .material = Material::wood(),
                       .filter = {2, 4},
                       .sensor = true,
                       .fluid = Fluid{2},
                       .group = group,
                       .cbTypes = tags,
                       .userData = 7};
    body.addShape(def);
    Shape given = space[body.addShape({Capsule{{0, 0}, {10, 0}, 2}, Material::ice(), Filter{}})];
    given.setGeometry(def.geometry);
    given.setMaterial(def.material);
    given.setFilter(def.filter);
    given.setSensor(true);
    given.setFluid(def.fluid);
    given.setGroup(group);
    given.setCbTypes(tags);
    given.setUserData(7);
    body.addShape(given.def());
    CHECK(body.shapes().size() == 3);
    for (const ShapeId id : body.shapes()) {
        const Shape shape = std::as_const(space)[id];
        CHECK((shape.id() == id && shape.body() == body.id() && shape.geometry() == def.geometry));
        CHECK((shape.material() == def.material && shape.filter() == def.filter && shape.fluid() == def.fluid));
        CHECK((shape.sensor() && shape.group() == group && shape.cbTypes() == tags && shape.userData() == 7));
        CHECK(shape.area() == Approx(100 * pi));
        CHECK(shape.unitInertia() == Approx(50));
        CHECK(closeTo(shape.centroid(), {5, 0}));
        CHECK(closeTo(shape.bounds().min, {95, -10}));
        CHECK(shape.contains({114, 0}));
    }
    CHECK_THROWS_AS(body.addShape({}), Error);
}

TEST_CASE("groups and compounds nest") {
    Space space;
    const GroupId root = space.addGroup({true});
    Group group = space[space.addGroup(GroupDef{.ignore = true, .parent = root})];
    CHECK(std::as_const(space)[group.id()].parent() == root);
    group.setIgnore(false);
    group.setParent({});
    CHECK((!group.ignore() && !group.parent()));

    const std::vector tags{space.addCbType()};
    Compound car = space[space.addCompound()];
    Compound axle =
        space[space.addCompound(CompoundDef{.parent = car.id(), .group = root, .cbTypes = tags, .userData = 3})];
    CHECK((axle.parent() == car.id() && axle.group() == root && axle.cbTypes() == tags && axle.userData() == 3));
    car.setGroup(group.id());
    car.setCbTypes(tags);
    car.setUserData(4);
    CHECK((car.group() == group.id() && car.cbTypes() == tags && car.userData() == 4));
    CHECK_THROWS_AS(car.setParent(axle.id()), Error);

    const BodyId front = addCrate(space, {0, 0});
    const BodyId back = addCrate(space, {100, 0});
    space[front].setCompound(car.id());
    space[back].setCompound(axle.id());
    space.addJoint(DistanceJoint{front, back}, {.compound = axle.id()});
    CHECK((car.bodies().size() == 2 && car.joints().size() == 1 && car.compounds().size() == 1));
    CHECK((car.bodies(false).size() == 1 && car.joints(false).empty() && car.compounds(false).size() == 1));
    car.translate({10, 0});
    car.rotateAbout({0, 0}, pi / 2);
    CHECK(closeTo(car.center(), {0, 60}));
    CHECK(closeTo(std::as_const(space)[car.copy({200, 0})].center(), {200, 60}));
    space.remove(car.copy());
    axle.breakApart();
    CHECK(space[back].compound() == car.id());
    CHECK(space.compounds().size() == 3);
    space.remove(root);
    CHECK_FALSE(space.contains(root));
    CHECK(space.groups() == std::vector{group.id()});
}

} // namespace release1
