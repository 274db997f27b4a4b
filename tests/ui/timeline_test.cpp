#include "testing.h"
#include "window_driver.h"

#include <QQuickItem>

using namespace topple;

namespace {

bool showsStep(WindowDriver& editor, std::uint64_t step) {
    const auto& frame = editor.bench().playback.frame();
    return editor.waitFor([&] { return frame && frame->step == step; });
}

void runTo(WindowDriver& editor, std::uint64_t step) {
    editor.keys("F6");
    editor.bench().playback.seek(step);
    REQUIRE(showsStep(editor, step));
}

} // namespace

TEST_CASE("The timeline goes back and forth by keys, by dragging and by its marks", "[timeline]") {
    WindowDriver editor(TOPPLE_SCENES "/first-steps.topple");
    const Playback& playback = editor.bench().playback;
    CHECK_FALSE(editor.shows("timeline"));
    runTo(editor, 480);
    const std::vector<Frame::Body> last = playback.frame()->bodies;
    // The strip spans 600 steps.
    const auto at = [&](std::uint64_t step) { return editor.pointIn("timeline", static_cast<double>(step) / 600); };

    editor.keys("F7");
    CHECK(showsStep(editor, 479));
    editor.keys("F6");
    CHECK(showsStep(editor, 480));

    editor.press(at(400));
    editor.moveTo(at(120));
    editor.release(at(120));
    CHECK(editor.waitFor([&] { return playback.frame()->step >= 118 && playback.frame()->step <= 122; }));

    const PlayEvent event = playback.events().front();
    editor.moveTo(at(event.step) - QPoint(2, 0));
    CHECK_THAT(editor.text("timelineTip"), mentions(event.listener));
    editor.press(at(event.step) - QPoint(2, 0));
    editor.release(at(event.step) - QPoint(2, 0));
    CHECK(showsStep(editor, event.step));

    editor.require("timeline").forceActiveFocus(Qt::TabFocusReason);
    editor.keys("Home");
    CHECK(showsStep(editor, 0));
    editor.keys("Right");
    CHECK(showsStep(editor, 1));
    editor.keys("End");
    CHECK(showsStep(editor, 480));
    CHECK(playback.frame()->bodies == last);
    editor.keys("Ctrl+F7");
    CHECK(showsStep(editor, playback.events().back().step));
}

TEST_CASE("A slow run is drawn between its steps with the camera on the body, and a paused one is not drawn",
          "[timeline]") {
    WindowDriver editor;
    editor.drawCircle();
    runTo(editor, 60);
    editor.click("speed");
    editor.click("menu.play.speed0.25");
    editor.keys("[");
    CHECK(editor.text("speed") == "0.1×");
    editor.keys("F8");

    const auto& frame = editor.bench().playback.frame();
    std::map<std::uint64_t, std::set<double>> heights;
    editor.keys("F5");
    CHECK(editor.waitFor([&] {
        heights[frame->step].insert(frame->bodies[0].position.y);
        return heights[frame->step].size() > 2;
    }));
    CHECK(length(editor.bench().camera.center - frame->bodies[0].position) < 1e-6);
    editor.keys("F5");
    editor.moveTo(editor.pointIn("canvas"));
    editor.framesIn(400);
    CHECK(editor.framesIn(300) == 0);
}

TEST_CASE("A selected body shows where it will fall, until ghost paths are switched off", "[ghosts]") {
    WindowDriver editor;
    const Vec2 below{303, 400};
    editor.keys("C");
    const QColor plain = editor.colorAt(below);
    editor.drag({{303, 200}, {323, 200}});
    const Vec2 onPath{editor.scene().bodies[0].position.x, below.y};
    const auto pathShows = [&] {
        return std::ranges::any_of(std::array{-1.0, 0.0, 1.0}, [&](double aside) {
            return editor.colorAt(onPath + Vec2{aside, 0}).green() > plain.green() + 40;
        });
    };
    CHECK(editor.waitFor(pathShows));

    editor.workspace().command("view.ghostSeconds5")->trigger();
    CHECK(editor.waitFor([&] { return editor.bench().ghosts.forecast()->paths[0].poses.size() == 301; }));
    editor.keys("Alt+G");
    CHECK_FALSE(pathShows());
}
