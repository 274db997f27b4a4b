#include "bench_driver.h"
#include "testing.h"

#include <topple/level.h>

#include <atomic>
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

/// Gathers the news until there is a frame and `done`, or the run has stopped.
Playback::News awaitNews(Playback& playback, const std::function<bool()>& done) {
    Playback::News all;
    while (playback.running() && !(playback.frame() && done())) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
        const Playback::News news = playback.poll();
        if (news.rewound) all.events.clear();
        all.events.insert(all.events.end(), news.events.begin(), news.events.end());
        all.observations.insert(all.observations.end(), news.observations.begin(), news.observations.end());
        all.rewound = all.rewound || news.rewound;
        all.failure = news.failure;
    }
    return all;
}

Playback::News awaitStep(Playback& playback, std::uint64_t step) {
    return awaitNews(playback, [&] { return playback.frame()->step >= step; });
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

TEST_CASE("Seeking shows the frame that was played, and the events and observations follow", "[timeline]") {
    const Scene scene = ballOverFloor();
    Playback playback;
    playback.observe([](Simulation& simulation) { return std::any(simulation.game().steps()); });
    for (int i = 0; i < 10; ++i) playback.step(scene);
    CHECK(awaitStep(playback, 10).observations.size() == 11);
    const std::vector<Frame::Body> early = playback.frame()->bodies;
    playback.seek(200);
    CHECK(awaitStep(playback, 200).events.size() == 1);

    for (const std::uint64_t step : {150, 7, 12}) playback.seek(step);
    playback.stepBack();
    playback.stepBack();
    const Playback::News back = awaitNews(playback, [&] { return playback.frame()->step == 10; });
    CHECK(playback.frame()->bodies == early);
    CHECK(back.rewound);
    CHECK(back.events.empty());
    CHECK(std::any_cast<std::uint64_t>(back.observations.back().value) == 10);
    CHECK(playback.end() == 200);
    CHECK(playback.events().size() == 1);

    playback.send(input::Button{"Left", true});
    awaitNews(playback, [&] { return playback.end() == 10; });
    CHECK(playback.events().empty());
    REQUIRE(playback.log().size() == 1);
    CHECK(playback.log()[0].step == 10);
}

TEST_CASE("Between steps, bodies are shown part of the way", "[timeline]") {
    Scene scene = ballOverFloor();
    scene.bodies.update(scene.bodies[1].key, [](scene::Body& ball) { ball.velocity = {240, 0}; });
    Playback playback;
    playback.setSpeed(0.1);
    playback.play(scene);
    awaitStep(playback, 2);
    const auto x = [&] { return playback.frame()->bodies[1].position.x; };
    const double stepped = x();

    CHECK(playback.blend({}));
    CHECK(x() == within(0.01, stepped - 1));
    SECTION("until the step's time is up") {
        CHECK_FALSE(playback.blend(Playback::Clock::now() + std::chrono::seconds(1)));
    }
    SECTION("but not while paused") {
        playback.pause();
        CHECK_FALSE(playback.blend({}));
    }
    CHECK(x() == stepped);
}

TEST_CASE("Stop does not wait for a step that is stuck", "[timeline]") {
    std::atomic<bool> stuck = false;
    Playback playback;
    playback.observe([&](Simulation&) {
        stuck = true;
        while (stuck) std::this_thread::sleep_for(std::chrono::milliseconds(1));
        return std::any();
    });
    playback.play(ballOverFloor());
    while (!stuck) std::this_thread::yield();
    playback.stop();
    CHECK_FALSE(playback.running());
    stuck = false;
}
