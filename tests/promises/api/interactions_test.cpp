#include "props.h"

#include <topple/arbiter.h>
#include <topple/debug_draw.h>
#include <topple/listener.h>
#include <topple/query.h>

#include <map>
#include <set>

namespace release1 {

TEST_CASE("a crate at rest tells of its contact") {
    Space space;
    const BodyId floor = addFloor(space);
    const BodyId crate = addCrate(space, {0, -10});
    run(space, 30);
    const Arbiter arbiter = space.arbiters(crate, floor).at(0);
    CHECK((space.arbiters().size() == 1 && space[crate].arbiters().size() == 1));
    CHECK(arbiter.type() == InteractionType::Collision);
    CHECK(space[arbiter.shape1()].body() == arbiter.body1());
    CHECK(space[arbiter.shape2()].body() == arbiter.body2());
    CHECK_FALSE((arbiter.fresh() || arbiter.sleeping() || arbiter.ignored()));
    CHECK(closeTo(arbiter.normal(), {0, arbiter.body1() == crate ? 1.0 : -1.0}, 0.01));
    CHECK(arbiter.material().staticFriction == Approx(2));
    double carried = 0;
    std::set<std::uint32_t> features;
    for (const Contact& contact : arbiter.contacts()) {
        CHECK(contact.position.y == within(1, 0));
        CHECK(contact.penetration == within(1, 0));
        CHECK(contact.tangentImpulse == within(1, 0));
        carried += contact.normalImpulse;
        features.insert(contact.features);
    }
    CHECK(carried == within(0.2, 4));
    CHECK(features.size() == 2);
    const ReferenceEdge edge = arbiter.referenceEdge().value();
    CHECK(space.contains(edge.shape));
    CHECK(edge.from.y == within(1, edge.to.y));

    const Impulse total = arbiter.impulseOn(crate);
    CHECK(closeTo(total.linear, {0, -4}, 0.2));
    CHECK(total.angular == within(1, 0));
    CHECK(closeTo(space[crate].impulse().linear, {0, -4}, 0.2));
    for (const ImpulseKind kind : {ImpulseKind::Total, ImpulseKind::Normal})
        CHECK(closeTo(arbiter.impulseOn(crate, kind).linear, {0, -4}, 0.2));
    for (const ImpulseKind kind : {ImpulseKind::Tangent, ImpulseKind::Rolling, ImpulseKind::Drag})
        CHECK(closeTo(space[crate].impulse(kind).linear, {0, 0}, 0.2));
    CHECK(space[crate].crushFactor() == within(60, 0));
    CHECK(space[crate].interactingBodies() == std::vector{floor});
    CHECK(space[crate].interactingBodies(InteractionType::Sensor, 2).empty());
    CHECK_THROWS_AS(arbiter.overlap(), Error);
    run(space, 1);
    CHECK_THROWS_AS(arbiter.normal(), Error);
}

TEST_CASE("listeners hear a crate land, sleep, wake and leave") {
    Space space;
    const CbType hero = space.addCbType();
    const BodyId floor = addFloor(space);
    const BodyId crate = addCrate(space, {0, -15});
    space[crate].setCbTypes({hero});
    std::map<CbEvent, int> heard;
    const Handler count = [&](const Callback& call) {
        ++heard[call.event];
        CHECK((call.space.contains(call.listener) && call.first == crate && !call.joint));
        if (call.second) CHECK(call.second.body == floor);
    };
    Options scenery;
    scenery.include = {anyBody};
    scenery.exclude = {hero};
    space.addListener(InteractionListener{CbEvent::Begin, InteractionType::Collision, hero, scenery, count});
    space.addListener(InteractionListener{.event = CbEvent::Ongoing,
                                          .interaction = InteractionType::Any,
                                          .options1 = hero,
                                          .options2 = {{anyBody}, {hero}},
                                          .handler = count,
                                          .precedence = 1,
                                          .allowSleepingCallbacks = true});
    const ListenerId end =
        space.addListener(InteractionListener{.event = CbEvent::End, .options1 = hero, .options2 = anyBody});
    space.setHandler(end, count);
    space.addListener(BodyListener{CbEvent::Sleep, hero, count});
    space.addListener(BodyListener{.event = CbEvent::Wake, .options = hero, .handler = count, .precedence = 2});
    run(space, 240);
    CHECK(space[crate].sleeping());
    CHECK((heard[CbEvent::Begin] == 1 && heard[CbEvent::Sleep] == 1 && heard[CbEvent::Ongoing] > 200));
    space[crate].setVelocity({0, -300});
    run(space, 10);
    CHECK((heard[CbEvent::Wake] == 1 && heard[CbEvent::End] == 1));
    space.remove(end);
    CHECK(space.listeners().size() == 4);
}

TEST_CASE("a pre-listener decides whether a crate falls through") {
    const PreFlag flag = GENERATE(PreFlag::Accept, PreFlag::AcceptOnce, PreFlag::Ignore, PreFlag::IgnoreOnce);
    Space space;
    addFloor(space);
    const BodyId crate = addCrate(space, {0, -15});
    const PreHandler decide = [&](const PreCallback& call) {
        CHECK(call.event == CbEvent::Pre);
        CHECK((call.swapped ? call.arbiter.body2() : call.arbiter.body1()) == call.first.body);
        call.arbiter.setNormal(call.arbiter.normal());
        call.arbiter.setContacts(call.arbiter.contacts());
        call.arbiter.setMaterial({.dynamicFriction = 0.25});
        CHECK(call.arbiter.material().dynamicFriction == Approx(0.25));
        return flag;
    };
    space.addListener(PreListener{.interaction = InteractionType::Collision,
                                  .options1 = anyBody,
                                  .options2 = anyBody,
                                  .handler = decide,
                                  .precedence = 0,
                                  .pure = true});
    run(space, 60);
    CHECK((space[crate].position().y < 0) == (flag == PreFlag::Accept || flag == PreFlag::AcceptOnce));
}

TEST_CASE("a crate jumps up through a one-way floor and lands on it") {
    Space space;
    const CbType hero = space.addCbType();
    addFloor(space);
    const BodyId crate = addCrate(space, {0, 120});
    space[crate].setCbTypes({hero});
    space[crate].setVelocity({0, -500});
    space.setPreHandler(space.addListener(PreListener{InteractionType::Collision, hero, anyBody}), oneWay({0, -1}));
    run(space, 180);
    CHECK(space[crate].position().y == within(1, -10));
}

TEST_CASE("a fluid buoys by the area that a pre-listener leaves it") {
    Space space;
    space.addBody({.type = BodyType::Static, .shapes = {{.geometry = Box{{500, 500}}, .fluid = Fluid{2, 0}}}});
    const BodyId crate = addCrate(space, {0, 0});
    const auto halve = [](const PreCallback& call) -> std::optional<PreFlag> {
        call.arbiter.setOverlap(call.arbiter.overlap() / 2);
        call.arbiter.setPosition(call.arbiter.position());
        return std::nullopt;
    };
    space.addListener(PreListener{InteractionType::Fluid, anyBody, anyBody, halve});
    run(space, 5);
    CHECK(closeTo(space[crate].impulse(ImpulseKind::Buoyancy).linear, {0, -4}, 0.2));
}

TEST_CASE("queries find what is there") {
    Space space;
    const BodyId left = addCrate(space, {0, 0});
    const BodyId right = addCrate(space, {100, 0});
    const std::vector shapes = space[left].shapes();
    const QueryFilter notLeft{
        .filter = Filter{}, .solidOnly = true, .accept = [&](ShapeId id) { return id != shapes[0]; }};
    CHECK((space.shapesAt({1, 1}) == shapes && space.shapesAt({1, 1}, notLeft).empty()));
    CHECK((space.bodiesAt({1, 1}) == std::vector{left} && space.bodiesAt({1, 1}, notLeft).empty()));
    const Probe probe{.geometry = Circle{60}, .position = {40, 0}, .rotation = 1};
    CHECK((space.shapesIn(probe).size() == 2 && space.bodiesIn({Circle{60}, {40, 0}}).size() == 2));
    CHECK(space.shapesIn(probe, Overlap::Contained, {}) == shapes);
    CHECK(space.bodiesIn(probe, Overlap::Touching, notLeft) == std::vector{right});

    const RayHit hit = space.rayCast({{-50, 0}, {2, 0}}).value();
    CHECK((hit.shape == shapes[0] && hit.body == left && !hit.inner));
    CHECK(hit.distance == within(0.1, 40));
    CHECK((closeTo(hit.point, {-10, 0}, 0.1) && closeTo(hit.normal, {-1, 0})));
    const Ray ray{.origin = {-50, 0}, .direction = {1, 0}, .maxDistance = 150, .inner = true};
    CHECK((space.rayCastAll(ray).size() == 3 && space.rayCastAll(ray, notLeft).size() == 1));
    CHECK_FALSE(space.rayCast({{-50, 0}, {1, 0}, 100}, notLeft));

    const Sweep sweep{
        .probe = {Circle{5}, {-65, 0}}, .velocity = {100, 0}, .angularVel = 0, .seconds = 2, .movingTargets = false};
    const SweepHit swept = space.shapeCast(sweep).value();
    CHECK((swept.shape == shapes[0] && swept.body == left));
    CHECK(swept.time == within(0.01, 0.5));
    CHECK((closeTo(swept.point, {-10, 0}, 0.5) && closeTo(swept.normal, {-1, 0}, 0.01)));
    CHECK((space.shapeCastAll(sweep).size() == 2 && space.shapeCastAll(sweep, notLeft).size() == 1));
    CHECK_FALSE(space.shapeCast({sweep.probe, {100, 0}}, notLeft));

    const Distance gap = space.distance(shapes[0], right);
    CHECK(gap.distance == within(0.1, 80));
    CHECK(gap.point2.x - gap.point1.x == within(0.1, 80));
    CHECK_THROWS_AS(space.distance(left, right, notLeft), Error);
    space[right].setPosition({15, 0});
    CHECK((space.shapesTouching(right) == shapes && space.shapesTouching(right, notLeft).empty()));
}

TEST_CASE("a space says which rule settles a pair") {
    Space space;
    Body one = space[addCrate(space, {0, 0})];
    Body other = space[addCrate(space, {100, 0})];
    Shape shape = space[one.shapes()[0]];
    const auto asked = [&]() -> Interaction { return space.interaction(shape.id(), other.shapes()[0]); };
    CHECK((asked().rule == InteractionRule::Collision && asked().type == InteractionType::Collision));
    shape.setFilter({.collisionMask = 0});
    CHECK((asked().rule == InteractionRule::FiltersDisagree && !asked().type));
    shape.setFluid(Fluid{});
    CHECK(asked().rule == InteractionRule::Fluid);
    one.setType(BodyType::Kinematic);
    other.setType(BodyType::Static);
    CHECK(asked().rule == InteractionRule::NeitherDynamic);
    shape.setSensor(true);
    CHECK(asked().rule == InteractionRule::Sensor);
    const GroupId group = space.addGroup({.ignore = true});
    one.setGroup(group);
    other.setGroup(group);
    CHECK((asked().rule == InteractionRule::GroupIgnores && asked().group == group));
    const JointId joint = space.addJoint(PivotJoint{one.id(), other.id()}, {.active = false, .ignore = true});
    CHECK((asked().rule == InteractionRule::JointIgnores && asked().joint == joint));
    one.setType(BodyType::Static);
    CHECK(asked().rule == InteractionRule::BothStatic);
    CHECK(space.interaction(other.shapes()[0], space[addFloor(space)].shapes()[0]).type == std::nullopt);
    Body pair = space[space.addBody({.shapes = {{Circle{1}}, {Circle{2}}}})];
    CHECK(space.interaction(pair.shapes()[0], pair.shapes()[1]).rule == InteractionRule::SameBody);
}

namespace {

struct Plotter : DebugDraw {
    Aabb inked;
    void line(Vec2 from, Vec2 to, DebugRole) override { inked.include(bounds(Ring{from, to})); }
};

struct Painter : DebugDraw {
    std::set<DebugRole> roles;
    void line(Vec2, Vec2, DebugRole role) override { roles.insert(role); }
    void point(Vec2, DebugRole role) override { roles.insert(role); }
    void fill(std::span<const Vec2>, DebugRole role) override { roles.insert(role); }
};

} // namespace

TEST_CASE("debug drawing has a mark for every role") {
    Space space;
    addFloor(space);
    Plotter plotter;
    space.draw(plotter);
    CHECK(closeTo(plotter.inked.size(), {2000, 100}, 1));

    addCrate(space, {0, -10});
    run(space, 240);
    const Polygon ell{{{0, 0}, {40, 0}, {40, 10}, {10, 10}, {10, 40}, {0, 40}}};
    space.addBody({.type = BodyType::Kinematic, .position = {0, -300}, .velocity = {50, 0}, .shapes = {{ell}}});
    space.addBody(
        {.type = BodyType::Static,
         .position = {300, 0},
         .shapes = {{.geometry = Circle{30}, .sensor = true}, {.geometry = Circle{50}, .fluid = Fluid{0.1}}}});
    space.addJoint(DistanceJoint{space.world(), addCrate(space, {300, -10})});
    run(space, 3);
    Painter painter;
    space.draw(painter, DebugOptions{.transform = Transform::scaling(2, 2),
                                     .view = {{-5000, -5000}, {5000, 5000}},
                                     .shapes = true,
                                     .cuts = true,
                                     .joints = true,
                                     .contacts = true,
                                     .impulses = true,
                                     .submerged = true,
                                     .centers = true,
                                     .velocities = true,
                                     .bounds = true});
    for (const DebugRole role :
         {DebugRole::Static, DebugRole::Kinematic, DebugRole::Dynamic, DebugRole::Sleeping, DebugRole::Sensor,
          DebugRole::Fluid, DebugRole::Cut, DebugRole::Joint, DebugRole::Contact, DebugRole::Normal, DebugRole::Impulse,
          DebugRole::Submerged, DebugRole::Center, DebugRole::Velocity, DebugRole::Bounds}) {
        CAPTURE(role);
        CHECK(painter.roles.contains(role));
    }
}

} // namespace release1
