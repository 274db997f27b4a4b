#include "bench_driver.h"
#include "testing.h"

#include <topple/level.h>

#include <thread>

using namespace topple;

namespace {

Scene ballOverFloor() {
    return parseScene(R"({"format": "topple-scene", "version": 1, "space": {"stepRate": 240},
        "bodies": [{"id": "floor", "type": "static", "position": [0, 40], "shapes": [{"type": "box", "size": [900, 20]}]},
                   {"id": "ball", "shapes": [{"type": "circle", "radius": 20}]}],
        "listeners": [{"id": "land", "event": "begin",
                       "options1": {"include": ["ANY_BODY"]}, "options2": {"include": ["ANY_BODY"]}}]})");
}

/// Gathers the news until the frame of `step` or a later one has come, or the run has stopped.
Playback::News awaitStep(Playback& playback, std::uint64_t step) {
    Playback::News all;
    while (playback.running() && (!playback.frame() || playback.frame()->step < step)) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
        const Playback::News news = playback.poll();
        all.events.insert(all.events.end(), news.events.begin(), news.events.end());
        all.failure = news.failure;
    }
    return all;
}

} // namespace

TEST_CASE("Stepping and playing give the bits that a game gets") {
    const Scene scene = ballOverFloor();
    Playback playback;
    SECTION("stepped") {
        for (int i = 0; i < 60; ++i) playback.step(scene);
    }
    SECTION("played") {
        playback.play(scene);
    }
    const Playback::News news = awaitStep(playback, 60);
    REQUIRE(playback.frame());

    Space space(scene.space.properties);
    const Level level(space, scene);
    while (space.stepCount() < playback.frame()->step) space.step(level.stepSeconds());
    CHECK(playback.frame()->find(scene.bodies[1].key)->position == space[level.body("ball")].position());
    REQUIRE(news.events.size() == 1);
    CHECK(news.events[0].listener == "land");
}

TEST_CASE("A body can be dragged while the level runs, and the document is untouched") {
    BenchDriver bench{Document(ballOverFloor())};
    const std::string before = bench.bytes();
    bench.playback.step(bench.scene());
    awaitStep(bench.playback, 1);
    bench.startDrag({0, 0}, {{200, -100}});
    for (int i = 0; i < 240; ++i) bench.playback.step(bench.scene());
    awaitStep(bench.playback, 241);

    CHECK(length(bench.playback.frame()->find(bench.bodyRef(1).key)->position - Vec2{200, -100}) < 2);
    bench.playback.stop();
    CHECK(bench.bytes() == before);
    CHECK_FALSE(bench.document.modified());
}

TEST_CASE("Fitting the view finds a body where it has moved to") {
    BenchDriver bench;
    bench.camera.viewport = {800, 600};
    bench.drawBox({0, 0}, {40, 40});
    for (int i = 0; i < 120; ++i) bench.playback.step(bench.scene());
    awaitStep(bench.playback, 120);
    bench.fitView();
    // Two seconds of falling at 600 px/s², less a little drag.
    CHECK(length(bench.camera.center - Vec2{20, 1220}) < 20);
}

TEST_CASE("A level that cannot be played says why, and stops") {
    Scene scene = ballOverFloor();
    scene.joints.set({.key = scene.newKey(), .id = "loose", .body1 = scene.bodies[1].key, .body2 = Key{9999}});
    Playback playback;
    playback.play(scene);
    CHECK_THAT(awaitStep(playback, 1).failure, mentions("loose"));
    CHECK_FALSE(playback.running());
}
