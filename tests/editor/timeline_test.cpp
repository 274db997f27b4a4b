#include "random_numbers.h"
#include "testing.h"
#include "timeline.h"

#include <topple/scene_file.h>

using namespace topple;

namespace {

Scene heap() {
    Scene scene = parseScene(R"({"format": "topple-scene", "version": 1,
        "bodies": [{"id": "floor", "type": "static", "position": [0, 60], "shapes": [{"type": "box", "size": [4000, 20]}]}],
        "listeners": [{"id": "touch", "event": "begin",
                       "options1": {"include": ["ANY_BODY"]}, "options2": {"include": ["ANY_BODY"]}}]})");
    for (int i = 0; i < 12; ++i) {
        scene.bodies.set({.key = scene.newKey(),
                          .id = "crate" + std::to_string(i),
                          .position = {i * 7.0, i * -35.0},
                          .shapes = {{.key = scene.newKey(), .type = scene::ShapeType::Box, .size = {30, 30}}}});
    }
    return scene;
}

std::uint64_t hashOf(Simulation& simulation) {
    const Game& game = simulation.game();
    return game.level().hash(game.space()) + (game.keyDown("Left") ? 1 : 0);
}

PlayInput anyInput(const Scene& scene, RandomNumbers& random) {
    switch (random.below(5)) {
    case 0: return input::Grab{scene.bodies[1 + random.below(12)].key, random.point(50)};
    case 1: return input::Release{};
    case 2: return input::Button{"Left", random.oneIn(2)};
    default: return input::Pull{random.point(200)};
    }
}

/// The hash at every step, from a Simulation that never goes back.
std::vector<std::uint64_t> hashesOf(const Scene& scene, const std::vector<Stamped>& log, std::uint64_t steps) {
    Simulation simulation(scene);
    std::vector<std::uint64_t> hashes;
    for (std::uint64_t step = 0; step <= steps; ++step) {
        for (const Stamped& stamped : log)
            if (stamped.step == step) simulation.apply(stamped.input);
        hashes.push_back(hashOf(simulation));
        simulation.step();
    }
    return hashes;
}

} // namespace

TEST_CASE("A rewind to any step plays on to the same bits, also after the player has taken over", "[timeline]") {
    const Scene scene = heap();
    const KeyframeLimits limits = GENERATE(KeyframeLimits{}, KeyframeLimits{.bytes = 300'000, .spacing = 0},
                                           KeyframeLimits{.bytes = 1, .spacing = 0});
    Timeline timeline(scene, {}, std::nullopt, limits);
    const std::size_t first = timeline.keyframeBytes();
    RandomNumbers random(6);
    for (int round = 0; round < 3; ++round) {
        timeline.seek(random.below(timeline.end() + 1));
        timeline.apply(input::Button{"Up", true});
        CHECK(timeline.end() == timeline.now());
        for (int i = 0; i < 150; ++i) {
            while (random.oneIn(4)) timeline.apply(anyInput(scene, random));
            timeline.step();
        }
        CHECK(timeline.keyframeBytes() <= std::max(limits.bytes, first));

        const std::vector<std::uint64_t> expected = hashesOf(scene, timeline.log(), timeline.end());
        for (int i = 0; i < 15; ++i) {
            const std::uint64_t step = random.below(timeline.end() - 10);
            timeline.seek(step);
            REQUIRE(hashOf(timeline.simulation()) == expected[step]);
            for (int on = 0; on < 10; ++on) timeline.step();
            REQUIRE(hashOf(timeline.simulation()) == expected[step + 10]);
        }
    }
}

TEST_CASE("Only a deliberate input cuts the future off, and then the controls are the player's", "[timeline]") {
    const Scene scene = heap();
    Timeline timeline(scene);
    const Game& game = timeline.simulation().game();
    timeline.apply(input::Button{"Left", true});
    timeline.apply(input::Grab{scene.bodies[1].key, {}});
    timeline.seek(50);
    timeline.seek(20);
    timeline.apply(input::Button{"Left", false});
    timeline.apply(input::Release{});
    timeline.apply(input::Mouse{{5, 6}, false});
    timeline.step();
    CHECK(timeline.end() == 50);
    CHECK(game.keyDown("Left"));
    CHECK(game.space().joints().size() == 1);

    SECTION("by pressing a key") {
        timeline.apply(input::Button{"Right", true});
        CHECK(timeline.end() == 21);
        CHECK(game.keyDown("Right"));
    }
    SECTION("by playing past the end") {
        timeline.seek(51);
    }
    CHECK_FALSE(game.keyDown("Left"));
    CHECK(game.space().joints().empty());
    CHECK(timeline.simulation().mouse().point == Vec2{5, 6});
}

TEST_CASE("A recording that is given holds its keys however far it is played", "[timeline]") {
    Timeline timeline(heap(), {}, std::vector<Stamped>{{3, input::Button{"Left", true}}});
    timeline.apply(input::Mouse{{1, 1}, false});
    timeline.seek(2);
    CHECK_FALSE(timeline.simulation().game().keyDown("Left"));
    timeline.seek(40);
    CHECK(timeline.simulation().game().keyDown("Left"));
    CHECK(timeline.log().size() == 1);
}

TEST_CASE("An event is reported once, however often its step is taken", "[timeline]") {
    Timeline timeline(heap());
    timeline.seek(60);
    CHECK_FALSE(timeline.takeChanges().events.empty());
    timeline.seek(0);
    timeline.seek(60);
    CHECK(timeline.takeChanges().events.empty());
}

TEST_CASE("Keyframes are thinned evenly, but for those just behind the present", "[timeline]") {
    Simulation simulation(heap());
    Keyframes one({});
    one.pass(simulation, 0, 0);
    Keyframes keyframes({.bytes = 72 * one.bytes(), .spacing = 1000});
    for (std::uint64_t step = 0; step < 1000; ++step) keyframes.pass(simulation, step, 1000);

    CHECK(keyframes.bytes() <= 72 * one.bytes());
    std::uint64_t furthest = 0;
    for (std::uint64_t step = 0; step < 1000; ++step) furthest = std::max(furthest, step - keyframes.lastUpTo(step));
    // 64 are left for 1,000 steps.
    CHECK(furthest == 15);
    CHECK(keyframes.lastUpTo(997) == 997);
}
