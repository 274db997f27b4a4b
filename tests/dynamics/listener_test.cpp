#include "playground.h"

using namespace topple;

namespace {

/// Adds listeners that each write a letter when they are called.
class Log {
public:
    explicit Log(Space& space) : space_(space) {}

    Handler write(char letter) {
        return [this, letter](const Callback& callback) {
            text_ += letter;
            first = callback.first;
            second = callback.second;
        };
    }
    void beginAndEnd(const Options& a, const Options& b, InteractionType type = InteractionType::Collision) {
        space_.addListener(InteractionListener{CbEvent::Begin, type, a, b, write('b')});
        space_.addListener(InteractionListener{CbEvent::End, type, a, b, write('e')});
    }
    /// What is written in so many steps.
    std::string over(int steps) {
        run(space_, steps);
        return std::exchange(text_, {});
    }

    Interactor first, second;

private:
    Space& space_;
    std::string text_;
};

} // namespace

TEST_CASE("begin comes in the step of the touch, and end in the step of the parting") {
    Space space(weightless);
    Log log(space);
    const BodyId floor = addFloor(space);
    const BodyId ball = addBall(space, {0, -31}, {0, 120});
    log.beginAndEnd(tag(space, ball), tag(space, floor));
    CHECK(log.over(10).empty());
    CHECK(log.over(1) == "b");
    CHECK(log.first == Interactor(ball));
    CHECK(log.second == Interactor(floor));
    space.setGravity({0, g});
    CHECK(log.over(200).empty());
    REQUIRE(space[ball].sleeping());

    SECTION("by a jump") {
        space[ball].setVelocity({0, -200});
        CHECK(log.over(2) == "e");
    }
    SECTION("by removal") {
        space.remove(ball);
        CHECK(log.over(1) == "e");
        CHECK(log.first == Interactor(ball));
    }
    SECTION("by a filter") {
        space[shapeOf(space, ball)].setFilter({.collisionMask = 0});
        CHECK(log.over(1) == "e");
    }
}

TEST_CASE("a body begins once, however many of its shapes touch") {
    Space space(vacuum);
    Log bodies(space), shapes(space);
    addFloor(space);
    const Body cart =
        space[space.addBody({.position = {0, -20}, .shapes = {{Circle{5, {-20, 0}}}, {Circle{5, {20, 0}}}}})];
    bodies.beginAndEnd(anyBody, anyBody);
    shapes.beginAndEnd(anyShape, anyShape);
    CHECK(bodies.over(60) == "b");
    CHECK(shapes.over(0) == "bb");
    space.remove(cart.shapes().front());
    CHECK(bodies.over(5).empty());
    CHECK(shapes.over(0) == "e");
}

TEST_CASE("ongoing starts with begin, and stops in sleep unless the listener asks") {
    Space space(vacuum);
    Log log(space);
    addFloor(space);
    Body crate = space[addCrate(space, {0, -10})];
    const auto collision = InteractionType::Collision;
    space.addListener(InteractionListener{CbEvent::Ongoing, collision, anyBody, anyBody, log.write('o')});
    space.addListener(InteractionListener{CbEvent::Ongoing, collision, anyBody, anyBody, log.write('O'), 0, true});
    space.addListener(BodyListener{CbEvent::Sleep, anyBody, log.write('s')});
    space.addListener(BodyListener{CbEvent::Wake, anyBody, log.write('w')});
    log.beginAndEnd(anyBody, anyBody);
    CHECK(log.over(2) == "boOoO");
    CHECK(std::ranges::count(log.over(100), 's') == 1);
    CHECK(log.over(2) == "OO");
    crate.applyImpulse({0.1, 0});
    CHECK(log.over(1) == "woO");
}

TEST_CASE("joints are heard to sleep and wake") {
    Space space(vacuum);
    Log log(space);
    const BodyId ball = addBall(space, {});
    space.addJoint(PivotJoint{space.world(), ball});
    space.addListener(JointListener{CbEvent::Sleep, anyConstraint, log.write('s')});
    space.addListener(JointListener{CbEvent::Wake, anyConstraint, log.write('w')});
    CHECK(log.over(100) == "s");
    space[ball].setAngularVel(1);
    CHECK(log.over(5) == "w");
}

TEST_CASE("options include and exclude, and each kind of interaction is heard apart") {
    Space space(weightless);
    Log log(space);
    const CbType red = space.addCbType();
    const CbType big = space.addCbType();
    const BodyId zone = addStatic(space, {.geometry = Circle{500}, .sensor = true});
    const BodyId small = add(space, {Circle{5}}, {.cbTypes = {red}});
    add(space, {Circle{5}}, {.position = {50, 0}, .cbTypes = {red, big}});
    const auto listen = [&](InteractionType type, const Options& options, char letter) {
        space.addListener(InteractionListener{CbEvent::Begin, type, options, anyBody, log.write(letter)});
    };
    listen(InteractionType::Collision, red, 'c');
    listen(InteractionType::Fluid, red, 'f');
    listen(InteractionType::Sensor, {{}, {big}}, 'n');
    listen(InteractionType::Any, red, 'a');
    listen(InteractionType::Sensor, {{red}, {big}}, 's');
    CHECK(log.over(5) == "aas");
    CHECK(log.first == Interactor(small));
    CHECK(log.second == Interactor(zone));

    SECTION("a listener that is added later hears of the pairs that touch already") {
        run(space, GENERATE(0, 100));
        listen(InteractionType::Sensor, big, 'l');
        CHECK(log.over(5) == "l");
    }
    SECTION("a new tag begins only what it newly matches") {
        run(space, GENERATE(0, 100));
        space[zone].setCbTypes({big});
        CHECK(log.over(5).empty());
        space[zone].setCbTypes({red});
        CHECK(log.over(5) == "s");
    }
}

TEST_CASE("a compound meets others as one, and never itself") {
    Space space(weightless);
    Log log(space);
    const CompoundId outer = space.addCompound();
    const CompoundId inner = space.addCompound({outer});
    const BodyId a = add(space, {Circle{10}}, {.compound = inner});
    const BodyId b = add(space, {.geometry = Circle{10}, .sensor = true}, {.position = {5, 0}, .compound = outer});
    log.beginAndEnd(anyCompound, anyCompound, InteractionType::Any);
    CHECK(log.over(3).empty());

    const CompoundId other = space.addCompound();
    add(space, {.geometry = Circle{99}, .sensor = true}, {.compound = other});
    CHECK(log.over(3) == "bb");
    space.remove(a);
    CHECK(log.over(3) == "e");
    CHECK(log.first == Interactor(inner));
    space[b].setCompound({});
    CHECK(log.over(3) == "e");
    CHECK(log.first == Interactor(outer));
}

TEST_CASE("changing what a resting body is made of raises neither end nor begin") {
    Space space(vacuum);
    Log log(space);
    addFloor(space);
    Body crate = space[addCrate(space, {0, -10})];
    Shape shape = space[shapeOf(space, crate.id())];
    log.beginAndEnd(anyShape, anyShape);
    CHECK(log.over(GENERATE(5, 100)) == "b");
    const std::vector<std::function<void()>> changes{
        [&] { shape.setMaterial(Material::steel()); },
        [&] { shape.setFilter({.collisionGroup = 3}); },
        [&] { shape.setGeometry(Box{{30, 20}}); },
        [&] { crate.setGroup(space.addGroup()); },
        [&] { crate.setPosition({40, -10}); },
        [&] { crate.setCompound(space.addCompound()); },
        [&] { crate.setBullet(true); },
        [&] { crate.align(); },
        [&] { crate.setType(BodyType::Kinematic), crate.setType(BodyType::Dynamic); }};
    const int change = GENERATE(range(0, 9));
    CAPTURE(change);
    changes[change]();
    CHECK(log.over(5).empty());
}

TEST_CASE("a body that slides over the cuts of one shape begins once") {
    Space space(vacuum);
    Log log(space);
    Ring line;
    for (int i = -2; i < 60; ++i) line.push_back({10.0 * i, 0});
    addStatic(space, {Polyline{line}, slick});
    add(space, {GENERATE(Geometry(Circle{4}), Geometry(Box{{8, 8}}))},
        {.position = {0, -4}, .velocity = {GENERATE(40.0, 1000.0), 0}});
    log.beginAndEnd(anyShape, anyShape);
    CHECK(log.over(30) == "b");
}

TEST_CASE("a bounce within one step is heard, and a near miss is not") {
    Space space(weightless);
    Log log(space);
    addStatic(space, {Box{{20, 20}}, surface(0, 1)});
    log.beginAndEnd(anyBody, anyBody);
    const double speed = GENERATE(100.0, 5000.0);
    addBall(space, {-45, 20.6}, {speed, 0});
    CHECK(log.over(60).empty());
    addBall(space, {-45, 0}, {speed, 0}, surface(0, 1));
    CHECK(log.over(60) == "be");
}

TEST_CASE("the higher precedence runs first, and on a tie the earlier listener") {
    Space space(vacuum);
    Log log(space);
    addFloor(space);
    addCrate(space, {0, -10});
    const auto listen = [&](char letter, int precedence) {
        return space.addListener(InteractionListener{CbEvent::Begin, InteractionType::Collision, anyBody, anyBody,
                                                     log.write(letter), precedence});
    };
    const ListenerId gone = listen('x', 9);
    listen('d', -1);
    listen('b', 0);
    space.remove(gone);
    listen('c', 0);
    listen('a', 5);
    CHECK(log.over(1) == "abcd");
}

TEST_CASE("each pre flag lasts as long as it says") {
    const auto [flag, asked, passes] =
        GENERATE(table<std::optional<PreFlag>, int, bool>({{PreFlag::Accept, 1, false},
                                                           {PreFlag::Ignore, 1, true},
                                                           {PreFlag::AcceptOnce, 20, false},
                                                           {PreFlag::IgnoreOnce, 20, true},
                                                           {std::nullopt, 20, false}}));
    Space space(vacuum);
    Log log(space);
    addFloor(space);
    const Body cart =
        space[space.addBody({.position = {0, -5}, .shapes = {{Circle{5, {-9, 0}}}, {Circle{5, {9, 0}}}}})];
    int calls = 0;
    const std::optional<PreFlag> answer = flag;
    space.addListener(PreListener{InteractionType::Collision, anyBody, anyBody, [&](const PreCallback&) {
                                      ++calls;
                                      return answer;
                                  }});
    log.beginAndEnd(anyBody, anyBody);
    CHECK(log.over(20) == "b");
    CHECK(calls == asked);
    CHECK((cart.position().y > 0) == passes);
    CHECK(cart.arbiters().at(0).ignored() == passes);
}

TEST_CASE("the pre-listener of highest precedence decides, and removing it gives the pair back") {
    Space space(vacuum);
    addFloor(space);
    const Body crate = space[addCrate(space, {0, -10})];
    const auto answer = [&](PreFlag flag, int precedence) {
        return space.addListener(PreListener{InteractionType::Collision, anyBody, anyBody,
                                             [=](const PreCallback&) { return flag; }, precedence});
    };
    const ListenerId ignoring = answer(GENERATE(PreFlag::Ignore, PreFlag::IgnoreOnce), 0);
    const ListenerId accepting = answer(GENERATE(PreFlag::Accept, PreFlag::AcceptOnce), 1);
    run(space, 100);
    CHECK(crate.position().y == within(0.2, -10));
    space.remove(accepting);
    run(space, 10);
    CHECK(crate.position().y > -5);
    space.remove(ignoring);
    run(space, 60);
    CHECK(crate.position().y == within(0.2, -10));
}

TEST_CASE("a pre-listener that is added later is asked about a sleeping pair") {
    Space space(vacuum);
    addFloor(space);
    const Body crate = space[addCrate(space, {0, -10})];
    run(space, 100);
    space.addListener(PreListener{InteractionType::Collision, anyBody, anyBody,
                                  [](const PreCallback&) { return PreFlag::Ignore; }, 0, GENERATE(true, false)});
    run(space, 30);
    CHECK(crate.position().y > 30);
}

TEST_CASE("only a pure pre-listener lets a pair that it is asked about sleep") {
    const bool pure = GENERATE(true, false);
    Space space(vacuum);
    const CbType ground = tag(space, addFloor(space));
    const BodyId crate = addCrate(space, {0, -10});
    const BodyId other = addCrate(space, {100, -10});
    space.addListener(PreListener{InteractionType::Collision, ground, tag(space, crate),
                                  [](const PreCallback&) { return PreFlag::AcceptOnce; }, 0, pure});
    run(space, 120);
    CHECK(space[crate].sleeping() == pure);
    CHECK(space[other].sleeping());
}

TEST_CASE("a pre-listener can change a collision") {
    Space space(weightless);
    const BodyId floor = addFloor(space, slick);
    const Body ball = space[addBall(space, {0, -10}, {0, 100}, slick)];
    const auto onPre = [&](const std::function<void(Arbiter&)>& change) {
        space.addListener(
            PreListener{InteractionType::Collision, tag(space, ball.id()), anyBody, [=](const PreCallback& pre) {
                            CHECK(pre.swapped == (pre.arbiter.body1() == floor));
                            change(pre.arbiter);
                            return PreFlag::AcceptOnce;
                        }});
        space.step(tick);
    };
    SECTION("its elasticity") {
        onPre([](Arbiter& arbiter) { arbiter.setMaterial(surface(0, 0.5)); });
        CHECK(ball.velocity() == Around{0.1, {0, -50}});
    }
    SECTION("its normal") {
        space[ball.id()].setAllowRotation(false);
        onPre([](Arbiter& arbiter) { arbiter.setNormal({3, -3}); });
        CHECK(ball.velocity() == Around{0.1, {50, 50}});
    }
    SECTION("its contacts") {
        onPre([](Arbiter& arbiter) { arbiter.setContacts({{.position = {0, 0}, .penetration = -1}}); });
        CHECK(ball.position().y == within(0.05, -9));
    }
}

TEST_CASE("a handler may remove what it hears of, and step again") {
    Space space(vacuum);
    Log log(space);
    const CbType ground = tag(space, addFloor(space));
    for (int i = 0; i < 3; ++i) addCrate(space, {40.0 * i, -10});
    const bool stepAgain = GENERATE(true, false);
    space.addListener(
        InteractionListener{CbEvent::Begin, InteractionType::Collision, ground, anyBody, [&](const Callback& callback) {
                                space.remove(callback.second.body);
                                if (stepAgain) space.step(tick);
                            }});
    log.beginAndEnd(ground, anyBody);
    std::string heard = log.over(2);
    std::ranges::sort(heard);
    CHECK(heard == "bbbeee");
    CHECK(space.bodies().size() == 1);
}

TEST_CASE("a handler that throws lets the step and the other handlers finish") {
    Space space(vacuum);
    Log log(space);
    addFloor(space);
    const Body crate = space[addCrate(space, {0, -10})];
    if (GENERATE(true, false))
        space.addListener(PreListener{InteractionType::Collision, anyBody, anyBody, [&](const PreCallback&) {
                                          if (space.stepCount() == 1) throw std::logic_error("mine");
                                          return PreFlag::Accept;
                                      }});
    else
        space.addListener(InteractionListener{CbEvent::Begin, InteractionType::Collision, anyBody, anyBody,
                                              [](const Callback&) { throw std::logic_error("mine"); }});
    log.beginAndEnd(anyBody, anyBody);
    CHECK_THROWS_WITH(space.step(tick), "mine");
    CHECK(space.stepCount() == 1);
    CHECK(log.over(100) == "b");
    CHECK(crate.position().y == within(0.2, -10));
}

TEST_CASE("a break handler can mend the joint") {
    Space space(vacuum);
    const Body ball = space[addBall(space, {})];
    const JointId joint =
        space.addJoint(PivotJoint{space.world(), ball.id()}, {.maxForce = 1, .breakUnderForce = true});
    space.addListener(
        JointListener{CbEvent::Break, anyConstraint, [&](const Callback&) { space[joint].setSettings({}); }});
    run(space, 30);
    CHECK(space[joint].active());
    CHECK(ball.position() == Around{0.1, {}});
}

TEST_CASE("a sensor that moves over a sleeper is heard to come and go") {
    Space space(vacuum);
    Log log(space);
    addFloor(space);
    const BodyId crate = addCrate(space, {0, -10});
    log.beginAndEnd(tag(space, crate), anyBody, InteractionType::Sensor);
    run(space, 100);
    Body beam = space[add(space, {.geometry = Circle{4}, .sensor = true},
                          {.type = BodyType::Kinematic, .position = {-40, -10}, .velocity = {80, 0}})];
    CHECK(log.over(30) == "b");
    beam.setVelocity({});
    CHECK(log.over(100).empty());
    GENERATE(true, false) ? beam.setVelocity({80, 0}) : beam.setPosition({90, -10});
    CHECK(log.over(30) == "e");
    beam.setVelocity({});
    run(space, 100);
    beam.setPosition({0, -10});
    CHECK(log.over(5) == "b");
    CHECK(space[crate].sleeping());
}

TEST_CASE("a handler may clear the Space, or rewind it") {
    Space space(vacuum);
    addFloor(space);
    for (int i = 0; i < 3; ++i) addCrate(space, {40.0 * i, -12});
    const Space start = space;
    const bool rewind = GENERATE(true, false);
    int calls = 0;
    space.addListener(
        InteractionListener{CbEvent::Begin, InteractionType::Collision, anyBody, anyBody, [&](const Callback&) {
                                ++calls;
                                rewind ? void(space = start) : space.clear();
                            }});
    run(space, 60);
    CHECK(calls == 1);
    CHECK(space.bodies().size() == (rewind ? 4 : 0));
}

TEST_CASE("one handler may put back what another has saved in the same step") {
    Space space(vacuum);
    addFloor(space);
    addCrate(space, {0, -12});
    Space saved;
    int restored = 0;
    const Handler save = [&](const Callback& call) { saved = call.space; };
    const Handler restore = [&](const Callback& call) {
        if (++restored < 10) call.space = saved;
    };
    for (const Handler& handler : {save, restore})
        space.addListener(InteractionListener{.options1 = anyBody, .options2 = anyBody, .handler = handler});
    run(space, 60);
    CHECK(restored == 1);
}
