#include "testing.h"

#include <topple/game.h>
#include <topple/scene_file.h>

#include <thread>

using namespace topple;

namespace {

/// A hero of 1 kg, 20 px a side, above a floor at y = 10, without drag.
Game gameWith(const std::string& rules, const std::string& bodies = "", const std::string& joints = "") {
    return Game(parseScene(R"({"format": "topple-scene", "space": {"linearDrag": 0, "angularDrag": 0},
        "cbTypes": [{"id": "HERO"}, {"id": "COIN"}, {"id": "MOTOR"}],
        "materials": [{"id": "slick", "dynamicFriction": 0, "staticFriction": 0}],
        "listeners": [{"id": "take", "event": "begin", "interaction": "sensor",
                       "options1": {"include": ["HERO"]}, "options2": {"include": ["COIN"]}}],
        "bodies": [{"id": "floor", "type": "static", "position": [0, 20],
                    "shapes": [{"type": "box", "size": [9000, 20], "material": "slick"}]},
                   {"id": "hero", "mass": 1, "cbTypes": ["HERO"], "shapes": [{"type": "box", "size": [20, 20]}]})" +
                           bodies + R"(], "joints": [)" + joints + R"(], "rules": [)" + rules + "]}"));
}

std::string coinAt(int x) {
    return R"(, {"id": "coin)" + std::to_string(x) + R"(", "type": "static", "position": [)" + std::to_string(x) +
           R"(, 0], "cbTypes": ["COIN"], "shapes": [{"type": "circle", "radius": 5, "sensor": true}]})";
}

std::string collecting() {
    return R"({"id": "run", "type": "push", "when": "held", "key": "Right", "body": "hero", "vector": [600, 0]},
              {"id": "gone", "type": "remove", "listener": "take", "target": "second"},
              {"id": "score", "type": "count", "listener": "take", "counter": "Coins"},
              {"id": "done", "type": "win", "when": "always", "needs": "Coins", "atLeast": 2, "text": "Both!"},
              {"id": "again", "type": "restart", "when": "pressed", "key": "R"})";
}

void run(Game& game, int steps) {
    for (int i = 0; i < steps; ++i) game.step();
}

void tap(Game& game, const char* key) {
    game.setKey(key, true);
    game.setKey(key, false);
    game.step();
}

Body heroOf(Game& game) {
    return game.space()[game.level().body("hero")];
}

} // namespace

TEST_CASE("A held key pushes with its force, up to the top speed") {
    Game game = gameWith(R"({"id": "run", "type": "push", "when": "held", "key": "Right", "body": "hero",
                             "vector": [120, 0], "topSpeed": 100})");
    game.setKey("RIGHT", true);
    run(game, 30);
    CHECK(heroOf(game).velocity().x == within(0.01, 120 * 0.5));
    run(game, 60);
    CHECK(heroOf(game).velocity().x == within(2.01, 100));
}

TEST_CASE("A jump needs the ground, and a tap between two steps is not lost") {
    Game game = gameWith(R"({"id": "jump", "type": "impulse", "when": "pressed", "key": "Space", "body": "hero",
                             "vector": [0, -300], "grounded": true})");
    run(game, 120);
    REQUIRE(heroOf(game).sleeping());
    tap(game, "Space");
    run(game, 9);
    tap(game, "Space");
    run(game, 19);
    CHECK(heroOf(game).position().y == within(2, -300.0 * 300 / (2 * 600)));
}

TEST_CASE("Coins are taken and counted, the level is won, and a restart puts it all back") {
    Game game = gameWith(collecting(), coinAt(50) + coinAt(200));
    CHECK(game.counters() == Game::Counters{{"Coins", 0}});
    game.setKey("Right", true);
    run(game, 30);
    CHECK(game.counters().at("Coins") == 1);
    CHECK_FALSE(game.space().contains(game.level().body("coin50")));
    CHECK(game.outcome() == Game::Outcome::Playing);
    const std::uint64_t halfWay = game.level().hash(game.space());
    run(game, 30);
    CHECK(game.outcome() == Game::Outcome::Won);
    CHECK(game.message() == "Both!");

    tap(game, "r");
    game.step();
    CHECK(game.restarts() == 1);
    CHECK(game.outcome() == Game::Outcome::Playing);
    run(game, 30);
    CHECK(game.level().hash(game.space()) == halfWay);
    CHECK(game.steps() == 92);
}

TEST_CASE("A coin that two bodies touch at once counts once") {
    Game game = gameWith(collecting(), coinAt(12) + R"(, {"id": "twin", "position": [24, 0], "cbTypes": ["HERO"],
                                                        "shapes": [{"type": "box", "size": [20, 20]}]})");
    game.step();
    CHECK(game.events().size() == 2);
    CHECK(game.counters().at("Coins") == 1);
}

TEST_CASE("Copies of a game play on apart, on any thread, to the same bits") {
    Game game = gameWith(collecting(), coinAt(50) + coinAt(200));
    game.setKey("Right", true);
    run(game, 10);
    Game copy = game;
    Space bare = game.space();
    std::thread other([&] { run(copy, 50); });
    run(game, 50);
    other.join();
    for (int i = 0; i < 200; ++i) bare.step(1.0 / 60);
    CHECK(copy.level().hash(copy.space()) == game.level().hash(game.space()));
    CHECK(copy.counters() == Game::Counters{{"Coins", 2}});
    CHECK(game.counters() == copy.counters());
}

TEST_CASE("Keys drive, set and switch joints") {
    Game game = gameWith(
        R"({"id": "on", "type": "drive", "when": "held", "key": "Right", "target": "tagged", "cbType": "MOTOR", "rate": 4},
           {"id": "back", "type": "drive", "when": "held", "key": "Left", "joint": "motor", "rate": -3},
           {"id": "pay", "type": "setJoint", "when": "released", "key": "P", "joint": "rope", "setting": "bothLimits",
            "value": 150},
           {"id": "cut", "type": "switchJoint", "when": "pressed", "key": "C", "joint": "rope", "to": "toggle"})",
        R"(, {"id": "wheel", "position": [300, -400], "shapes": [{"type": "circle", "radius": 10}]})",
        R"({"id": "motor", "type": "motor", "body1": "world", "body2": "wheel", "rate": 1, "cbTypes": ["MOTOR"]},
           {"id": "rope", "type": "distance", "body1": "world", "body2": "wheel", "anchor1": [300, -500], "max": 100})");
    const Body wheel = game.space()[game.level().body("wheel")];
    for (const auto& [key, down, spin] :
         {std::tuple{"Right", true, 5}, {"Left", true, 2}, {"Right", false, -2}, {"Left", false, 1}}) {
        game.setKey(key, down);
        run(game, 3);
        CHECK(wheel.angularVel() == within(1e-3, spin));
    }
    tap(game, "P");
    run(game, 120);
    CHECK(wheel.position().y == within(0.5, -350));
    tap(game, "C");
    run(game, 29);
    CHECK(wheel.position().y == within(3, -350 + 300 * 0.25));
}

TEST_CASE("A message shows for its seconds, and the first outcome stands") {
    Game game = gameWith(R"({"id": "hello", "type": "message", "when": "start", "text": "Hello", "seconds": 1},
                            {"id": "lose", "type": "lose", "when": "pressed", "key": "L", "text": "Ouch"},
                            {"id": "win", "type": "win", "when": "pressed", "key": "W"})");
    run(game, 59);
    CHECK(game.message() == "Hello");
    run(game, 2);
    CHECK(game.message().empty());
    tap(game, "L");
    tap(game, "W");
    CHECK(game.outcome() == Game::Outcome::Lost);
    CHECK(game.message() == "Ouch");
}

TEST_CASE("A handler may replace its Game, or throw, and no coin is counted twice or missed") {
    Game game = gameWith(collecting(), coinAt(50));
    const auto onCoin = [&](const Handler& handler) {
        game.space().addListener(
            InteractionListener{CbEvent::Begin, InteractionType::Sensor, anyBody, anyBody, handler});
        game.setKey("Right", true);
    };
    SECTION("by a new one") {
        onCoin([&](const Callback&) { game = gameWith(collecting(), coinAt(900)); });
        run(game, 60);
        CHECK(game.steps() < 60);
        CHECK(game.counters().at("Coins") == 0);
    }
    SECTION("by one that has just taken a coin") {
        Game ahead = game;
        ahead.setKey("Right", true);
        while (ahead.counters().at("Coins") == 0) ahead.step();
        onCoin([&](const Callback&) { game = ahead; });
        run(game, 60);
        CHECK(game.counters().at("Coins") == 1);
    }
    SECTION("throwing") {
        onCoin([](const Callback&) { throw Error("mine"); });
        CHECK_THROWS_WITH(run(game, 60), "mine");
        CHECK(game.counters().at("Coins") == 1);
    }
}

TEST_CASE("A listener that the game has removed may still be changed in its scene") {
    Game game = gameWith("");
    game.space().remove(game.level().listener("take"));
    const Scene before = game.level().scene();
    Scene after = before;
    after.listeners.update(after.listeners[0].key, [](scene::Listener& listener) { listener.id = "taken"; });
    CHECK_NOTHROW(game.update(before, after));
    Scene erased = after;
    erased.listeners = {};
    game.update(after, erased);
    CHECK_THROWS_AS(game.level().preHandler("take"), Error);
}
