#include "bench_driver.h"
#include "testing.h"
#include "watching.h"

#include <atomic>
#include <thread>

using namespace topple;

namespace {

Scene ballOverRamp() {
    return parseScene(R"({"format": "topple-scene", "version": 1, "bodies": [
        {"id": "ramp", "type": "static", "position": [0, 200], "rotation": 0.3, "shapes": [{"type": "box", "size": [300, 20]}]},
        {"id": "ball", "shapes": [{"type": "circle", "radius": 20}]},
        {"id": "crate", "position": [-900, 0], "shapes": [{"type": "box", "size": [20, 20]}]}]})");
}

const Forecast* awaitGhosts(BenchDriver& bench) {
    for (bench.ghosts.update(bench); bench.ghosts.busy(); bench.ghosts.update(bench))
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    return bench.ghosts.forecast().get();
}

Vec2 playedTo(const Scene& scene, int steps) {
    Game game(scene);
    for (int i = 0; i < steps; ++i) game.step();
    return game.space()[game.level().body("ball")].position();
}

void showStep(BenchDriver& bench, std::uint64_t step) {
    if (!bench.playback.running()) bench.playback.step(bench.scene());
    bench.playback.seek(step);
    for (; !bench.playback.frame() || bench.playback.frame()->step != step; bench.playback.poll())
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

} // namespace

TEST_CASE("A ghost path is where the body will go, and follows a ramp that is being dragged", "[ghosts]") {
    BenchDriver bench{Document(ballOverRamp())};
    CHECK_FALSE(awaitGhosts(bench));
    bench.click({{0, 0}});
    const Vec2 before = awaitGhosts(bench)->paths.at(0).poses.back().position;
    CHECK(before == playedTo(bench.scene(), 180));

    bench.tool().press({{0, 200}});
    for (int x = 10; x <= 400; x += 10) {
        bench.tool().move({{1.0 * x, 200}});
        bench.ghosts.update(bench);
    }
    bench.options.ghostSeconds = 2;
    const Forecast::Path path = awaitGhosts(bench)->paths.at(0);
    CHECK(path.poses.back().position == playedTo(bench.scene(), 120));
    CHECK(path.poses.back().position.x == 0);
    CHECK(before.x > 100);
    bench.tool().release({{400, 200}});

    SECTION("until nothing is selected") {
        bench.document.select({});
    }
    SECTION("until it is switched off") {
        bench.options.ghosts = false;
    }
    SECTION("until the level plays") {
        bench.playback.step(bench.scene());
    }
    CHECK_FALSE(awaitGhosts(bench));
}

TEST_CASE("Pinned ghost paths stay while another dynamic body is selected", "[ghosts]") {
    BenchDriver bench{Document(ballOverRamp())};
    bench.document.select({bench.bodyRef(1)});
    awaitGhosts(bench);
    bench.ghosts.pinned = GENERATE(false, true);
    bench.document.select({bench.bodyRef(2)});
    CHECK(awaitGhosts(bench)->paths.at(0).body == bench.bodyRef(bench.ghosts.pinned ? 1 : 2).key);
}

TEST_CASE("Ghost paths load no script until the level has been played", "[ghosts]") {
    std::atomic<int> loads = 0;
    BenchDriver bench{Document(ballOverRamp())};
    bench.playback.setScripts([&](const Scene&) { return ++loads, nullptr; });
    bench.document.select({bench.bodyRef(1)});
    awaitGhosts(bench);
    CHECK(loads == 0);
    showStep(bench, 1);
    bench.playback.stop();
    awaitGhosts(bench);
    CHECK(loads == 2);
}

TEST_CASE("The camera follows the selected body, from wherever it is panned to, and comes home", "[timeline]") {
    BenchDriver bench{Document(ballOverRamp())};
    bench.document.select({bench.bodyRef(1)});
    bench.options.follow = true;
    FollowCamera camera;
    showStep(bench, 30);
    camera.update(bench);
    CHECK(bench.camera.center == playedTo(bench.scene(), 30));

    bench.camera.pan({-50, 0});
    showStep(bench, 100);
    camera.update(bench);
    CHECK(length(bench.camera.center - playedTo(bench.scene(), 100) - Vec2{50, 0}) < 1e-6);

    bench.playback.stop();
    camera.update(bench);
    CHECK(length(bench.camera.center) < 1e-6);
}
