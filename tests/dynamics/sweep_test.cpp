#include "playground.h"

#include <random>

using namespace topple;

namespace {

/// Half a pixel thick, along x = 0.
const Box thinWall{{0.5, 2000}};

Body fire(Space& space, BodyDef def = {}, const Geometry& geometry = Circle{2}) {
    def.position = {-310, 0};
    def.velocity = {12000, 0};
    return space[add(space, {geometry}, def)];
}

} // namespace

TEST_CASE("a fast body stops at a thin static or kinematic wall") {
    const auto type = GENERATE(BodyType::Static, BodyType::Kinematic);
    const Geometry wall = GENERATE(Geometry(thinWall), Geometry(Polyline{{{0, -900}, {0, 1}, {0, 900}}}));
    const Geometry shot = GENERATE(Geometry(Circle{2}), Geometry(Box{{4, 4}}), Geometry(Capsule{{0, -6}, {0, 6}, 2}));
    Space space(weightless);
    add(space, {wall}, {.type = type});
    const Body body = fire(space, {}, shot);
    run(space, 5);
    CHECK(body.position() == Around{0.6, {-2.2, 0}});
    CHECK(length(body.velocity()) < 5);
}

TEST_CASE("a fast kinematic wall sweeps up a resting body") {
    Space space(weightless);
    const Body ball = space[addBall(space, {})];
    run(space, GENERATE(0, 80));
    const Body wall =
        space[add(space, {thinWall}, {.type = BodyType::Kinematic, .position = {-250, 0}, .velocity = {6000, 0}})];
    run(space, 6);
    CHECK(ball.position().x > wall.position().x);
    CHECK(ball.velocity().x == Approx(6000).epsilon(0.02));
}

TEST_CASE("only a bullet is swept against dynamic bodies, and disableCCD turns sweeps off") {
    Space space(weightless);
    SECTION("a bullet hands over its momentum") {
        const Body plank = space[add(space, {thinWall}, {.mass = 1})];
        run(space, GENERATE(0, 80));
        const Body shot = fire(space, {.bullet = true, .mass = 1});
        run(space, 5);
        CHECK(shot.position().x < plank.position().x);
        CHECK(plank.velocity().x == Approx(6000).epsilon(0.01));
    }
    SECTION("two bullets meet head on") {
        const Body shot = fire(space, {.bullet = true});
        add(space, {Circle{2}}, {.position = {310, 0}, .velocity = {-12000, 0}, .bullet = true});
        run(space, 5);
        CHECK(shot.position() == Around{0.5, {-2, 0}});
    }
    SECTION("other bodies pass") {
        const int way = GENERATE(0, 1, 2);
        add(space, {thinWall}, {.type = way == 0 ? BodyType::Dynamic : BodyType::Static, .disableCCD = way == 1});
        const Body shot = fire(space, {.disableCCD = way == 2});
        run(space, 5);
        CHECK(shot.position().x == within(0.01, 690));
    }
}

TEST_CASE("a sweep loses no time at what it passes through") {
    Space space(weightless);
    const GroupId team = space.addGroup({.ignore = true});
    const Body shot = fire(space, {.group = team});
    addStatic(space, {thinWall, {}, {.collisionMask = 0}}, {-50, 0});
    addStatic(space, {.geometry = thinWall, .group = team}, {-20, 0});
    const CbType gate = tag(space, addStatic(space, {thinWall}, {200, 0}));
    const CbType beam = tag(space, addStatic(space, {.geometry = thinWall, .sensor = true}, {20, 0}));
    const PreFlag flag = GENERATE(PreFlag::Ignore, PreFlag::IgnoreOnce);
    space.addListener(PreListener{InteractionType::Collision, anyBody, gate, [=](const PreCallback&) { return flag; }});
    std::string log;
    for (const CbEvent event : {CbEvent::Begin, CbEvent::End})
        space.addListener(InteractionListener{event, InteractionType::Sensor, anyBody, beam,
                                              [&](const Callback& c) { log += c.event == CbEvent::End ? 'e' : 'b'; }});
    run(space, 6);
    CHECK(shot.position().x == within(0.01, 890));
    CHECK(log == "be");
}

TEST_CASE("a sensor behind a wall does not hear a shot that the wall stops") {
    Space space(weightless);
    addStatic(space, {thinWall});
    addStatic(space, {.geometry = thinWall, .sensor = true}, {20, 0});
    int heard = 0;
    space.addListener(InteractionListener{CbEvent::Begin, InteractionType::Sensor, anyBody, anyBody,
                                          [&](const Callback&) { ++heard; }});
    fire(space);
    run(space, 6);
    CHECK(heard == 0);
}

TEST_CASE("a one-way platform lets a body up and holds it, at any speed and however it is cut") {
    const double speed = GENERATE(330.0, 900.0, 9000.0);
    const int cuts = GENERATE(0, 1, 2, 3);
    const Geometry jumper = GENERATE(Geometry(Circle{10}), Geometry(Box{{20, 20}}));
    CAPTURE(speed, cuts, jumper.index());
    Space space(vacuum);
    const CbType platform = space.addCbType();
    const auto lay = [&](const Geometry& part) {
        add(space, {part}, {.type = BodyType::Static, .cbTypes = {platform}});
    };
    if (cuts == 0) lay(Box{{200, 8}, {0, 4}});
    if (cuts == 1) lay(Polyline{{{-100, 0}, {3, 0}, {100, 0}}});
    if (cuts == 2) lay(Polygon{{{-100, 0}, {100, 0}, {100, 16}, {2, 6}, {-100, 16}}});
    for (int i = -5; cuts == 3 && i < 5; ++i) lay(Box{{8, 8}, {8.0 * i + 1, 4}});
    space.addListener(PreListener{InteractionType::Collision, anyBody, platform, oneWay({0, -1}), 0, true});
    Body body = space[add(space, {jumper}, {.position = {0, 40}, .velocity = {0, -speed}})];
    run(space, 20);
    CHECK(body.velocity() == Around{0.1, {0, -speed + g / 3}});
    body.setVelocity({0, speed});
    run(space, 150);
    CHECK(body.position() == Around{0.3, {0, -10}});
    CHECK(body.sleeping());
}

TEST_CASE("a jump that falls short of a one-way platform's top drops back") {
    Space space(vacuum);
    const CbType platform = tag(space, addStatic(space, {Box{{200, 8}, {0, 4}}}));
    space.addListener(PreListener{InteractionType::Collision, anyBody, platform, oneWay({0, -1})});
    const Body ball = space[addBall(space, {0, 40}, {0, -std::sqrt(2 * g * 44)})];
    run(space, 60);
    CHECK(ball.position().y > 60);
}

TEST_CASE("a box walks along a row of one-way tiles") {
    Space space(vacuum);
    const CbType platform = space.addCbType();
    for (int i = -2; i < 30; ++i)
        add(space, {Box{{16, 16}}, slick},
            {.type = BodyType::Static, .position = {16.0 * i, 8}, .cbTypes = {platform}});
    space.addListener(PreListener{InteractionType::Collision, anyBody, platform, oneWay({0, -1})});
    const Geometry walker = GENERATE(Geometry(Circle{6}), Geometry(Box{{12, 12}}));
    const Body body = space[add(space, {walker, slick}, {.position = {0, -6}, .velocity = {200, 0}})];
    run(space, 120);
    CHECK(body.position() == Around{0.3, {400, -6}});
}

TEST_CASE("nothing escapes from a thin cage") {
    const int seed = GENERATE(range(0, 12));
    CAPTURE(seed);
    std::mt19937 random(seed);
    const auto upTo = [&](double most) { return most * (static_cast<double>(random() % 2001) / 1000 - 1); };
    Space space(vacuum);
    const Ring cage = regular(200, 200, 3 + seed);
    addStatic(space, {seed % 2 == 0 ? Geometry(Polyline{cage, true}) : Polygon{regular(202, 202, 3 + seed), {cage}}});
    const std::vector<Geometry> kinds{Circle{3}, Box{{8, 8}}, Box{{40, 3}}, Capsule{{-9, 0}, {9, 0}, 2},
                                      Polygon{{{-8, -8}, {0, -2}, {8, -8}, {0, 9}}}};
    for (int i = 0; i < 10; ++i)
        add(space, {kinds[i % 5], surface(0.3, i < 5 ? 2 : 0.5)},
            {.position = direction(i * pi / 5) * 70, .velocity = {upTo(8000), upTo(8000)}, .angularVel = upTo(60)});
    for (int step = 0; step < 150; ++step) {
        space.step(tick);
        for (const BodyId body : space.awakeBodies()) {
            CAPTURE(step, body.index, space[body].center());
            REQUIRE(contains(cage, space[body].center()));
        }
    }
}

TEST_CASE("a body that is part way through one-way tiles is not lifted by the next one") {
    const double height = GENERATE(-3.0, 0.0, 4.0, 9.0);
    const Geometry walker = GENERATE(Geometry(Circle{10}), Geometry(Box{{20, 20}}));
    CAPTURE(height, walker.index());
    Space space(weightless);
    const CbType platform = space.addCbType();
    for (int i = 0; i < 10; ++i)
        add(space, {Box{{16, 8}}}, {.type = BodyType::Static, .position = {16.0 * i, 4}, .cbTypes = {platform}});
    space.addListener(PreListener{InteractionType::Collision, anyBody, platform, oneWay({0, -1})});
    const Body body = space[add(space, {walker}, {.position = {0, 30}, .velocity = {0, height - 30}})];
    run(space, 60);
    space[body.id()].setVelocity({120, 0});
    run(space, 60);
    CHECK(body.position() == Around{0.1, {120, height}});
}

TEST_CASE("a one-way platform turns and moves with its body") {
    Space space(weightless);
    const Body door =
        space[add(space, {Box{{200, 8}}}, {.type = BodyType::Kinematic, .rotation = pi / 2, .velocity = {50, 0}})];
    space.addListener(PreListener{InteractionType::Collision, anyBody, tag(space, door.id()), oneWay({0, -1})});
    const Body outward = space[addBall(space, {-50, -50}, {300, 0})];
    const Body inward = space[add(space, {Circle{10}},
                                  {.position = {50, 50}, .velocity = {-300, 0}, .disableCCD = GENERATE(true, false)})];
    run(space, 60);
    CHECK(outward.position() == Around{0.01, {250, -50}});
    CHECK(inward.position() == Around{0.3, {64, 50}});
}

TEST_CASE("a spinning paddle does not pass through a ball") {
    const double spin = GENERATE(5.0, 20.0, 45.0);
    const auto type = GENERATE(BodyType::Kinematic, BodyType::Dynamic);
    CAPTURE(spin, type);
    Space space(weightless);
    add(space, {Box{{300, 2}}, slick},
        {.type = type, .angularVel = spin, .bullet = true, .mass = 1000, .inertia = 1e8});
    const Body ball = space[add(space, {Circle{3}, slick}, {.position = direction(1) * 120})];
    run(space, static_cast<int>(1.5 / spin / tick) + 1);
    CHECK(dot(ball.velocity(), perp(direction(1))) > 0.9 * 120 * spin);
}

TEST_CASE("a body that is struck towards a thin wall does not go through it") {
    const double gap = GENERATE(0.0, 3.0, 30.0);
    CAPTURE(gap);
    Space space(weightless);
    addStatic(space, {thinWall});
    const Body target = space[add(space, {Circle{4}}, {.position = {-4.25 - gap, 0}, .mass = 1})];
    const Body shot = fire(space, {.bullet = true, .mass = GENERATE(1.0, 30.0)});
    run(space, 60);
    CHECK(target.position().x < -4);
    CHECK(shot.position().x < -2);
}
