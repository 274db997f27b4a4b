#include "testing.h"

#include "samples.h"
#include "scene_changes.h"

#include <topple/game.h>

#include <random>

using namespace topple;
using scene::Key;

namespace {

Scene yard() {
    return sceneWith(R"(
    "materials": [{"id": "clay", "density": 2}],
    "cbTypes": [{"id": "HOT"}],
    "groups": [{"id": "crew", "ignore": true}],
    "compounds": [{"id": "swing", "position": [300, -200]}],
    "bodies": [
        {"id": "floor", "type": "static", "position": [0, 100], "shapes": [{"type": "box", "size": [2000, 20]}]},
        {"id": "crate", "position": [0, 70], "shapes": [{"type": "box", "size": [40, 40], "material": "clay"}]},
        {"id": "ball", "position": [-200, -500], "shapes": [{"type": "circle", "radius": 10}]},
        {"id": "seat", "position": [400, -200], "compound": "swing",
         "shapes": [{"id": "plank", "type": "box", "size": [30, 10]}]}],
    "joints": [{"id": "rope", "type": "distance", "body1": "world", "body2": "seat", "anchor1": [300, -200],
                "max": 100, "compound": "swing"}],
    "images": [{"id": "paint", "path": "seat.png", "body": "seat"}])");
}

void run(Game& game, int steps) {
    for (int i = 0; i < steps; ++i) game.step();
}

template <class Change>
void edit(Game& game, const Change& change) {
    Scene after = game.level().scene();
    change(after);
    game.update(game.level().scene(), after);
}

template <class Change>
void changeBody(Scene& scene, std::string_view id, const Change& change) {
    scene.bodies.update(named(scene.bodies, id).key, change);
}

Body bodyOf(Game& game, std::string_view id) {
    return game.space()[game.level().body(id)];
}

void addBall(Scene& scene, const std::string& id, Vec2 position) {
    scene.bodies.set(
        {.key = scene.newKey(), .id = id, .position = position, .shapes = {{.key = scene.newKey(), .radius = 5}}});
}

void changeAtRandom(Scene& scene, std::mt19937& dice) {
    const auto number = [&] { return static_cast<double>(dice() % 50 + 1); };
    scene::Body body = scene.bodies[dice() % scene.bodies.size()];
    const Key other = scene.bodies[dice() % scene.bodies.size()].key;
    const auto holds = [&](const scene::Joint& it) { return it.body1 == body.key || it.body2 == body.key; };
    switch (dice() % 12) {
    case 0: return addBall(scene, "new" + std::to_string(dice()), {number(), number()});
    case 1: body.position = {number(), number()}; break;
    case 2: body.type = static_cast<BodyType>(dice() % 3); break;
    case 3: body.shapes.push_back({.key = scene.newKey(), .radius = number(), .center = {number(), 0}}); break;
    case 4: body.shapes.resize(body.shapes.size() - (body.shapes.empty() ? 0 : 1)); break;
    case 5:
        for (scene::Shape& shape : body.shapes) shape.size.x = shape.radius = number();
        break;
    case 6: scene.materials.update(scene.materials[0].key, [&](auto& it) { it.properties.density = number(); }); break;
    case 7:
        body.id = "renamed" + std::to_string(dice());
        body.cbTypes = {scene.cbTypes[0].key};
        body.group = scene.groups[0].key;
        break;
    case 8:
        scene.joints.set(
            {.key = scene.newKey(), .id = "pin" + std::to_string(dice()), .body1 = body.key, .body2 = other});
        break;
    case 9:
        if (scene.bodies.size() < 3 || body.compound != Key::None) return;
        for (const scene::Joint& joint : scene::List(scene.joints))
            if (holds(joint)) scene.joints.erase(joint.key);
        return scene.bodies.erase(body.key);
    case 10: scene.space.properties.gravity = {number(), number()}; break;
    default: body.gravityScale = number(), body.mass = number();
    }
    scene.bodies.set(body);
}

void checkAlike(const Game& updated, const Game& fresh) {
    const Scene& scene = fresh.level().scene();
    REQUIRE(updated.level().scene() == scene);
    CHECK(updated.space().def() == fresh.space().def());
    CHECK(updated.space().bodies().size() == scene.bodies.size());
    CHECK(updated.space().joints().size() == scene.joints.size());
    for (const scene::Body& record : scene.bodies) {
        const Body a = updated.space()[updated.level().body(record.id)];
        const Body b = fresh.space()[fresh.level().body(record.id)];
        CHECK(a.type() == b.type());
        CHECK(length(a.position() - b.position()) < 1e-9);
        CHECK(a.mass() == Approx(b.mass()));
        CHECK(a.inertia() == Approx(b.inertia()));
        CHECK(a.gravityScale() == b.gravityScale());
        CHECK(a.cbTypes() == b.cbTypes());
        CHECK(a.group() == b.group());
        CHECK(a.joints().size() == b.joints().size());
        REQUIRE(a.shapes().size() == record.shapes.size());
        for (std::size_t i = 0; i < record.shapes.size(); ++i) {
            const std::string name = scene::shapeName(record, i);
            CHECK(updated.space()[updated.level().shape(name)].geometry() ==
                  fresh.space()[fresh.level().shape(name)].geometry());
        }
    }
}

} // namespace

TEST_CASE("an updated level is like a fresh one, and refuses what a fresh one would", "[update]") {
    int refused = 0;
    for (unsigned seed = 1; seed <= 20; ++seed) {
        std::mt19937 dice(seed);
        Game game(yard());
        for (int round = 0; round < 30; ++round) {
            const Scene before = game.level().scene();
            Scene after = before;
            for (auto count = dice() % 3 + 1; count > 0; --count) changeAtRandom(after, dice);
            CAPTURE(seed, round);
            std::optional<Game> fresh;
            try {
                fresh.emplace(after);
            } catch (const Error&) {
                ++refused;
                fresh.emplace(before);
                CHECK_THROWS_AS(game.update(before, after), Error);
                after = before;
            }
            game.update(before, after);
            checkAlike(game, *fresh);
        }
        CHECK_NOTHROW(run(game, 3));
    }
    CHECK(refused > 20);
}

TEST_CASE("an update leaves motion, handles and earlier copies alone", "[update]") {
    Game game(yard());
    run(game, 30);
    Game earlier = game;
    Game untouched = game;
    const BodyId ball = game.level().body("ball");
    const Vec2 velocity = bodyOf(game, "ball").velocity();
    edit(game, [](Scene& scene) {
        changeBody(scene, "ball", [](scene::Body& body) { body.shapes[0].material = scene::builtin::rubber; });
        addBall(scene, "pea", {900, 0});
    });
    CHECK(game.level().body("ball") == ball);
    CHECK(bodyOf(game, "ball").velocity() == velocity);
    CHECK(game.space()[game.level().shape("ball/0")].material() == Material::rubber());
    CHECK_THROWS_AS(earlier.level().body("pea"), Error);

    CHECK_THROWS_WITH(edit(earlier,
                           [](Scene& scene) {
                               addBall(scene, "pea", {});
                               changeBody(scene, "seat", [](scene::Body& body) { body.type = BodyType::Static; });
                           }),
                      mentions("rope"));
    run(earlier, 60);
    run(untouched, 60);
    CHECK(earlier.level().hash(earlier.space()) == untouched.level().hash(untouched.space()));
}

TEST_CASE("a sleeping body falls when its floor is moved or removed", "[update]") {
    Game game(yard());
    run(game, 120);
    REQUIRE(bodyOf(game, "crate").sleeping());
    edit(game, [](Scene& scene) { changeBody(scene, "floor", [](scene::Body& body) { body.position.y = 200; }); });
    run(game, 120);
    CHECK(bodyOf(game, "floor").type() == BodyType::Static);
    CHECK(bodyOf(game, "crate").position().y == within(0.5, 170));
    edit(game, [](Scene& scene) { scene.bodies.erase(named(scene.bodies, "floor").key); });
    run(game, 60);
    CHECK(bodyOf(game, "crate").position().y > 400);
}

TEST_CASE("pieces of a spinning body keep its momentum, though the cut was drawn some steps ago", "[update]") {
    Game game(sceneWith(R"("space": {"gravity": [0, 0]}, "bodies": [{"id": "bar", "velocity": [50, 0], "angularVel": 2,
        "shapes": [{"type": "box", "size": [100, 10]}]}])"));
    run(game, 10);
    const Body bar = bodyOf(game, "bar");
    const Vec2 left = bar.velocityAt(bar.toWorld({-25, 0}));
    const Vec2 right = bar.velocityAt(bar.toWorld({25, 0}));
    edit(game, [](Scene& scene) {
        scene::Body half = scene.bodies[0];
        half.shapes[0].size.x = 50;
        half.shapes[0].center.x = -25;
        scene.bodies.set(half);
        half.key = scene.newKey();
        half.id = "offcut";
        half.shapes[0].key = scene.newKey();
        half.shapes[0].center.x = 25;
        scene.bodies.set(half);
    });
    CHECK(length(bodyOf(game, "offcut").position() - bar.position()) < 1e-9);
    CHECK(length(bar.velocity() - left) < 1e-9);
    CHECK(length(bodyOf(game, "offcut").velocity() - right) < 1e-9);
}

TEST_CASE("a spawned compound moves as its original would from there", "[update]") {
    Game game(yard());
    const Scene start = game.level().scene();
    const Key copy = game.spawn(named(start.compounds, "swing").key, {300, -1200}, 0);
    const Scene scene = game.level().scene();
    REQUIRE(scene.bodies.size() == 5);
    const scene::Body& seat = scene.bodies[4];
    CHECK(seat.compound == copy);
    CHECK(scene.images[1].body == seat.key);
    CHECK(scene::findMalformed(scene).empty());
    run(game, 40);
    CHECK(length(bodyOf(game, seat.id).position() - bodyOf(game, "seat").position() - Vec2{0, -1000}) < 0.01);

    game.spawn(copy, {0, -2000}, pi / 2);
    CHECK(length(game.level().scene().bodies[5].position - Vec2{0, -1900}) < 1e-9);
    CHECK_THROWS_AS(game.spawn(scene::builtin::wood, {}, 0), Error);

    // An edit that was prepared before those were spawned has given out the same keys.
    Scene drawn = start;
    addBall(drawn, "pea", {7, 8});
    game.update(start, drawn);
    CHECK(game.space().bodies().size() == 7);
    CHECK(bodyOf(game, "pea").position() == Vec2{7, 8});
    CHECK(game.level().scene().compounds.find(copy));
}

TEST_CASE("a listener that is added while running is heard", "[update]") {
    Game game(yard());
    edit(game, [](Scene& scene) {
        const scene::Options any{.include = {scene::builtin::anyBody}};
        scene.listeners.set({.key = scene.newKey(), .id = "touch", .options1 = any, .options2 = any});
    });
    game.step();
    CHECK(game.events().size() == 1);
}

TEST_CASE("what is put in a group that the game has removed is in none") {
    Game game(yard());
    game.space().remove(game.level().group("crew"));
    edit(game,
         [](Scene& scene) { changeBody(scene, "ball", [&](scene::Body& body) { body.group = scene.groups[0].key; }); });
    game.spawn(game.level().scene().keyOf(scene::Kind::Body, "ball"), {});
    CHECK_FALSE(game.space()[game.level().body("ball")].group());
    CHECK(game.space().bodies().size() == 5);
}
