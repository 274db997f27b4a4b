#include "playground.h"

using namespace topple;

namespace {

enum class Ground : std::uint8_t { Slab, Tiles, Bricks, Halves, Kinematic, OneBody, Comb, Triangulated, Line, Dashes };
enum class Rider : std::uint8_t { LockedBox, Box, Ball, Capsule, UprightCapsule, Arch, TwoBoxes };

/// The same flat surface, from x = -60 to `width`, in pieces of `tile` pixels. It is turned by `angle`.
struct Track {
    Ground ground = Ground::Slab;
    double tile = 32;
    double angle = 0;
    double width = 500;
    Material material;

    void lay(Space& space) const {
        const BodyDef base{.type = ground == Ground::Kinematic ? BodyType::Kinematic : BodyType::Static,
                           .rotation = angle};
        std::vector<Geometry> parts;
        Ring top, underside;
        for (int i = 0; i * tile < width + 60; ++i) {
            const double x = i * tile - 60;
            top.push_back({x, 0});
            underside.push_back({x, i % 2 == 0 ? 30.0 : 8.0});
            cut(x, parts);
        }
        top.push_back({top.back().x + tile, 0});
        Ring comb{top.front(), top.back(), {top.back().x, 30}};
        comb.insert(comb.end(), underside.rbegin(), underside.rend());
        if (ground == Ground::Slab) parts = {Polygon{rect(-60, 0, top.back().x + 60, 50)}};
        if (ground == Ground::Comb) parts = {Polygon{comb}};
        if (ground == Ground::Triangulated) parts = {Polygon{comb, {}, 0, Decomposition::Triangular}};
        if (ground == Ground::Line) parts = {Polyline{top}};

        BodyDef whole = base;
        for (const Geometry& part : parts)
            if (ground == Ground::OneBody)
                whole.shapes.push_back({part, material});
            else
                add(space, {part, material}, base);
        space.addBody(whole);
    }

    void cut(double x, std::vector<Geometry>& parts) const {
        if (ground == Ground::Halves) {
            parts.emplace_back(Polygon{{{x, 0}, {x + tile, 0}, {x, tile}}});
            parts.emplace_back(Polygon{{{x + tile, 0}, {x + tile, tile}, {x, tile}}});
        } else if (ground == Ground::Dashes) {
            parts.emplace_back(Polyline{{{x, 0}, {x + tile, 0}}});
        } else {
            parts.emplace_back(Box{{tile, tile}, {x + tile / 2, tile / 2}});
        }
        if (ground == Ground::Bricks) parts.emplace_back(Box{{tile, tile}, {x, tile * 1.5}});
    }
};

/// Each reaches 10 pixels below its origin.
BodyDef riderOf(Rider rider, const Material& material) {
    const Ring arch{{-20, -10}, {20, -10}, {20, 10}, {10, 10}, {10, 0}, {-10, 0}, {-10, 10}, {-20, 10}};
    switch (rider) {
    case Rider::LockedBox: return {.allowRotation = false, .shapes = {{Box{{20, 20}}, material}}};
    case Rider::Box: return {.shapes = {{Box{{44, 20}}, material}}};
    case Rider::Ball: return {.shapes = {{Circle{10}, material}}};
    case Rider::Capsule: return {.shapes = {{Capsule{{-12, 0}, {12, 0}, 10}, material}}};
    case Rider::UprightCapsule: return {.allowRotation = false, .shapes = {{Capsule{{0, -20}, {0, 4}, 6}, material}}};
    case Rider::Arch: return {.shapes = {{Polygon{arch}, material}}};
    default: return {.shapes = {{Box{{20, 20}, {-10, 0}}, material}, {Box{{20, 20}, {10, 0}}, material}}};
    }
}

struct Ride {
    Rider rider = Rider::Box;
    double speed = 100;
    double drop = 0;
    int steps = 60;

    /// Its positions along the track and above it.
    std::vector<Vec2> over(const Track& track) const {
        Space space(vacuum);
        track.lay(space);
        BodyDef def = riderOf(rider, track.material);
        def.position = rotate({speed < 0 ? track.width - 40 : 0, -10 - drop}, track.angle);
        def.rotation = track.angle;
        def.velocity = direction(track.angle) * speed;
        const Body body = space[space.addBody(def)];
        std::vector<Vec2> path;
        for (int i = 0; i < steps; ++i) {
            space.step(tick);
            path.push_back(rotate(body.position(), -track.angle));
        }
        return path;
    }
};

/// Rides over every ground in pieces of every size, and compares each ride with the one over a single slab.
void checkAgainstSlab(const Ride& ride, Track track, double margin) {
    const std::vector<Vec2> expected = ride.over(track);
    for (int ground = 1; ground <= static_cast<int>(Ground::Dashes); ++ground)
        for (const double tile : {4.0, 10.0, 20.0, 37.3}) {
            track.ground = static_cast<Ground>(ground);
            track.tile = tile;
            const std::vector<Vec2> path = ride.over(track);
            double stray = 0;
            for (std::size_t i = 0; i < path.size(); ++i) stray = std::max(stray, length(path[i] - expected[i]));
            CAPTURE(ride.rider, ride.speed, ride.drop, track.angle, ground, tile);
            CHECK(stray <= margin);
        }
}

Rider anyRider() {
    return static_cast<Rider>(GENERATE(range(0, 7)));
}

} // namespace

TEST_CASE("a frictionless body slides over seams as over one slab") {
    const Rider rider = anyRider();
    const auto [speed, steps, angle] = GENERATE(
        table<double, int, double>({{15, 90, 0}, {-200, 60, 0}, {2500, 10, 0}, {30, 50, 0.4}, {-700, 25, 0.7}}));
    checkAgainstSlab({rider, speed, 0, steps}, {.angle = angle, .material = slick}, 0.3);
}

TEST_CASE("a body with friction skids or rolls over seams as over one slab") {
    const Rider rider = anyRider();
    const double angle = GENERATE(0.0, 0.35);
    checkAgainstSlab({rider, 200, 0, 50}, {.angle = angle, .material = surface(0.25)}, 1);
}

TEST_CASE("a body lands and bounces on seams as on one slab") {
    const Rider rider = anyRider();
    const double elasticity = GENERATE(0.0, 0.8);
    const double speed = GENERATE(0.0, 330.0);
    CAPTURE(elasticity);
    checkAgainstSlab({rider, speed, 25, 70}, {.material = surface(0, elasticity)}, 1);
}

TEST_CASE("a box pressed against a wall of tiles falls freely, and stops in the corner") {
    Space space(vacuum);
    for (int i = 0; i < 20; ++i) {
        addStatic(space, {Box{{16, 16}}, slick}, {8, 8 - 16.0 * i});
        addStatic(space, {Box{{16, 16}}, slick}, {-8 - 16.0 * i, 8});
    }
    const Body box = space[add(space, {Box{{16, 16}}, slick},
                               {.position = {-8, -280}, .force = {400, 0}, .allowRotation = GENERATE(true, false)})];
    run(space, 55);
    CHECK(box.velocity() == Around{0.5, {0, g * 55 * tick}});
    run(space, 60);
    CHECK(box.position() == Around{0.3, {-8, -8}});
}

TEST_CASE("a real step among tiles still stops a box") {
    const double height = GENERATE(0.5, 2.0, 16.0);
    const double speed = GENERATE(60.0, 3000.0);
    CAPTURE(height, speed);
    Space space(vacuum);
    for (int i = -8; i < 8; ++i) addStatic(space, {Box{{16, 32}}, slick}, {8 + 16.0 * i, i < 0 ? 16 : 16 - height});
    const Body box = space[add(space, {Box{{20, 20}}, slick},
                               {.position = {-70, -10}, .velocity = {speed, 0}, .allowRotation = false})];
    run(space, 90);
    CHECK(box.position() == Around{0.3, {-10, -10}});
}

TEST_CASE("a tile that a body passes through hides nothing from it") {
    Space space(weightless);
    addStatic(space, {Box{{40, 40}}}, {20, 0});
    ShapeDef ghost{Box{{40, 40}}};
    const int way = GENERATE(0, 1, 2, 3);
    ghost.sensor = way == 0;
    if (way == 1) ghost.filter.collisionMask = 0;
    if (way == 2) ghost.fluid = Fluid{0, 0};
    const CbType passable = tag(space, addStatic(space, ghost, {-20, 0}));
    if (way == 3)
        space.addListener(PreListener{InteractionType::Collision, anyBody, passable,
                                      [](const PreCallback&) { return PreFlag::Ignore; }});
    const Body ball = space[addBall(space, {-80, 0}, {200, 0})];
    run(space, 60);
    CHECK(ball.position() == Around{0.3, {-10, 0}});
}

TEST_CASE("a box slides over the cuts of a dynamic concave body") {
    const auto decomposition = GENERATE(Decomposition::Convex, Decomposition::Triangular);
    const Rider rider = anyRider();
    CAPTURE(decomposition, rider);
    Space space(vacuum);
    addFloor(space);
    Ring comb{{-60, 0}, {300, 0}};
    for (int i = 0; i <= 12; ++i) comb.push_back({300.0 - 30 * i, i % 2 == 0 ? 0.0 + 40 : 12});
    add(space, {Polygon{comb, {}, 0, decomposition}, {0, 0.1, 0.1}}, {.position = {0, -40}});
    BodyDef def = riderOf(rider, slick);
    def.position = {0, -50};
    def.velocity = {150, 0};
    const Body body = space[space.addBody(def)];
    for (int i = 0; i < 100; ++i) {
        space.step(tick);
        REQUIRE(body.position().y == within(0.3, -50));
    }
    CHECK(body.velocity().x == within(1, 150));
}

TEST_CASE("a body buried in terrain comes out on top, and is not flung") {
    const auto ground = GENERATE(Ground::Tiles, Ground::Bricks, Ground::Halves, Ground::Comb, Ground::Triangulated);
    const Rider rider = anyRider();
    const double x = GENERATE(100.0, 113.0);
    CAPTURE(ground, rider, x);
    Space space(vacuum);
    Track{.ground = ground, .tile = 40}.lay(space);
    BodyDef def = riderOf(rider, {});
    def.position = {x, 2};
    const Body body = space[space.addBody(def)];
    double highest = 0;
    for (int i = 0; i < 180; ++i) {
        space.step(tick);
        highest = std::min(highest, body.position().y);
    }
    CHECK(body.bounds().max.y == within(0.5, 0));
    CHECK(highest > -40);
}

TEST_CASE("tiles that are laid carelessly, far out, or on the move are still one surface") {
    enum Flaw : std::uint8_t { Uneven, Gapped, Overlapping, FarOut, Moving, Round };
    const auto flaw = GENERATE(Uneven, Gapped, Overlapping, FarOut, Moving, Round);
    const Rider rider = anyRider();
    const double speed = GENERATE(40.0, 600.0);
    CAPTURE(+flaw, rider, speed);
    Space space(vacuum);
    const Vec2 base = flaw == FarOut ? Vec2{3e6 + 0.1, -1e6} : Vec2{};
    const Vec2 drift = flaw == Moving ? Vec2{-130, -70} : Vec2{};
    for (int i = -3; i < 45; ++i) {
        const double width = flaw == Gapped ? 15.97 : flaw == Overlapping ? 23 : 16;
        const Vec2 place{16.0 * i, flaw == Uneven ? 8 + 0.015 * (i * i % 3) : 8};
        add(space, {flaw == Round ? Geometry(Capsule{{-8, 0}, {8, 0}, 8}) : Box{{width, 16}}, slick},
            {.type = flaw == Moving ? BodyType::Kinematic : BodyType::Static,
             .position = base + place,
             .velocity = drift});
    }
    BodyDef def = riderOf(rider, slick);
    def.position = base + Vec2{0, -10};
    def.velocity = drift + Vec2{speed, 0};
    const Body body = space[space.addBody(def)];
    double stray = 0;
    for (int step = 1; step <= 60; ++step) {
        space.step(tick);
        stray = std::max(stray, length(body.position() - def.position - def.velocity * (step * tick)));
    }
    CHECK(stray < 0.3);
}

TEST_CASE("a box slides through a tunnel of tiles that is exactly its height") {
    const double speed = GENERATE(50.0, 800.0);
    Space space(vacuum);
    for (int i = -3; i < 60; ++i) {
        addStatic(space, {Box{{16, 16}}, slick}, {16.0 * i, 8});
        if (i > 1) addStatic(space, {Box{{16, 16}}, slick}, {16.0 * i, -24});
    }
    const Geometry geometry = GENERATE(Geometry(Box{{16, 16}}), Geometry(Circle{8}));
    const Body body = space[add(space, {geometry, slick}, {.position = {0, -8}, .velocity = {speed, 0}})];
    run(space, 60);
    CHECK(body.position() == Around{0.3, {speed, -8}});
}

TEST_CASE("a frictionless ball keeps its speed round the inside of a many-sided loop") {
    const double speed = GENERATE(200.0, 1200.0);
    const int kind = GENERATE(0, 1, 2);
    CAPTURE(speed, kind);
    Space space(weightless);
    const int sides = 360;
    const Ring loop = regular(200, 200, sides);
    const Polygon wall{box(500, 500), {loop}, 0, kind == 1 ? Decomposition::Convex : Decomposition::Triangular};
    addStatic(space, {kind == 0 ? Geometry(Polyline{loop, true}) : wall, slick});
    const Body ball = space[addBall(space, {0, 189.9}, {speed, 0}, slick)];
    const int steps = static_cast<int>(600 / speed / tick);
    run(space, steps);
    // Each corner takes only the speed across the next side, and a sub-step may round several at once.
    const double corner = std::max(2 * pi / sides, speed * tick / 4 / 190);
    CHECK(length(ball.velocity()) == Approx(speed * std::pow(std::cos(corner), 600 / 190.0 / corner)).epsilon(0.04));
    CHECK(length(ball.position()) == within(0.5, 190));
}

TEST_CASE("a body goes up a ramp of tiles and off its end as it does on one wedge") {
    const Rider rider = GENERATE(Rider::LockedBox, Rider::Ball, Rider::UprightCapsule);
    const double speed = GENERATE(400.0, 1500.0);
    CAPTURE(rider, speed);
    const auto jump = [&](bool tiled) {
        Space space(vacuum);
        Track{.ground = tiled ? Ground::Tiles : Ground::Slab, .tile = 20, .material = slick}.lay(space);
        if (!tiled) addStatic(space, {Polygon{{{40, 0}, {140, -50}, {140, 0}}}, slick});
        for (int i = 0; tiled && i < 5; ++i) {
            addStatic(space, {Polygon{{{0, 0}, {20, -10}, {20, 0}}}, slick}, {40 + 20.0 * i, -10.0 * i});
            for (int j = 0; j < i; ++j) addStatic(space, {Box{{20, 10}}, slick}, {50 + 20.0 * i, -5 - 10.0 * j});
        }
        BodyDef def = riderOf(rider, slick);
        def.position = {0, -10};
        def.velocity = {speed, 0};
        const Body body = space[space.addBody(def)];
        run(space, 45);
        return body.velocity();
    };
    CHECK(jump(true) == Around{0.01 * speed, jump(false)});
}
