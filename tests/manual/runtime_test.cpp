#include "testing.h"

#include <topple/game.h>
#include <topple/scene_file.h>

// Each NAME.inc is the example of that name in docs/runtime.md. tests/package builds its first example.
using namespace topple;

namespace {

/// What the page's examples start with, once it has been through an export.
struct Cave {
    const Scene scene =
        parseScene(serializeScene(loadScene(TOPPLE_EXAMPLES "/runtime/cave.topple"), SceneFormat::Binary));
    Space space{scene.space.properties};
    Level level{space, scene};

    void runFor(double seconds) {
        for (int i = 0; i < seconds * 60; ++i) space.step(level.stepSeconds());
    }
};

} // namespace

TEST_CASE_METHOD(Cave, "The hero takes the gold, for what it is worth") {
#include "runtime/objects.inc"
    CHECK(coins == std::vector{level.body("gold"), level.body("copper")});
    runFor(2);
    CHECK(score == 5);
    CHECK(!space.contains(level.body("gold")));
    CHECK(space.contains(level.body("copper")));
}

TEST_CASE_METHOD(Cave, "Art is drawn where its body is, in its body's layer") {
    runFor(5);
    std::string drawn;
    Vec2 center;
    const auto drawSprite = [&](const std::string& path, const std::string& layer, const Transform& placed) {
        drawn += path + " in " + layer;
        center = placed.origin;
    };
#include "runtime/images.inc"
    CHECK(drawn == "art/hero.png in front");
    CHECK(center.y == within(0.5, 174));
}

TEST_CASE_METHOD(Cave, "The hero walks at its own speed, and not at its behaviour's") {
#include "runtime/behaviours.inc"
    CHECK(space[level.body("hero")].velocity() == Vec2{90, 0});
}

TEST_CASE_METHOD(Cave, "One handler hears both placings that are left") {
#include "runtime/placing.inc"
    int taken = 0;
    space.setHandler(level.listener("take"), [&](const Callback&) { ++taken; });
    runFor(5);
    CHECK(taken == 2);
    CHECK(space.bodies().size() == 8);
    CHECK(length(space[east.body("hero")].position() - Vec2{2000, 178}) < 0.5);
}

TEST_CASE_METHOD(Cave, "The rule counts the coin as the hero falls through it") {
#include "runtime/rules.inc"
    CHECK(game.space()[game.level().body("hero")].position().y == within(10, 80));
}

TEST_CASE_METHOD(Cave, "The hero lands on the lowered floor") {
#include "runtime/updating.inc"
    runFor(5);
    CHECK(space[level.body("hero")].position().y == within(0.5, 228));
}
