#include "testing.h"
#include "window_driver.h"

#include "edits.h"

#include <topple/scene_file.h>

using namespace topple;

namespace {

/// A floor whose top is at y = 400, and a column of crates of 30 px above it, at x = 300.
struct Yard : WindowDriver {
    explicit Yard(int crates = 1) {
        workspace().level()->act([&](Workbench& bench) {
            bench.document.edit(Phrase("Add"), [&](Scene& level, Selection&) {
                const Ref floor =
                    addBody(level, "floor", {400, 420}, {.type = scene::ShapeType::Box, .size = {4000, 40}});
                level.bodies.update(floor.key, [](scene::Body& body) { body.type = BodyType::Static; });
                for (int i = 0; i < crates; ++i)
                    addBody(level, "crate", {300, 340 - 32.0 * i}, {.type = scene::ShapeType::Box, .size = {30, 30}});
            });
        });
    }

    const Frame& frame() { return *bench().playback.frame(); }
    const Frame::Body& state(std::size_t place) { return frame().bodies.at(place); }
    void playUntilLanded() {
        keys("F5");
        REQUIRE(waitFor([&] { return bench().playback.frame() && frame().step > 40; }));
    }
    bool comesToHave(std::size_t bodies) {
        return waitFor([&] { return frame().bodies.size() == bodies; });
    }
};

} // namespace

TEST_CASE("Bodies are drawn, joined, cut and deleted while the level runs, and Stop restores it", "[sandbox]") {
    Yard editor;
    const Scene before = editor.scene();
    const QColor empty = editor.colorAt({503, 203});
    editor.playUntilLanded();
    editor.keys("F5");

    editor.keys("C");
    editor.drag({{500, 200}, {530, 200}});
    REQUIRE(editor.comesToHave(3));
    CHECK(editor.colorAt({503, 203}) != empty);
    editor.keys("J");
    editor.click(Vec2{500, 185});
    REQUIRE(editor.waitFor([&] { return editor.frame().scene.joints.size() == 1; }));

    editor.keys("F5");
    editor.keys("K");
    editor.drag({{300, 350}, {300, 370}, {300, 390}});
    REQUIRE(editor.comesToHave(4));
    editor.keys("S");
    editor.click(Vec2{150, 420});
    editor.keys("Del");
    REQUIRE(editor.comesToHave(3));
    CHECK(editor.waitFor([&] { return editor.state(0).position.y > 450; }));
    CHECK(editor.state(1).position.y == within(1, 200));

    editor.keys("Ctrl+S");
    editor.enter("files.name", editor.file("yard.topple"));
    CHECK(serializeScene(loadScene(editor.file("yard.topple").toStdString()), SceneFormat::Text) ==
          serializeScene(before, SceneFormat::Text));
    editor.keys("Shift+F5");
    CHECK(editor.scene() == before);
    CHECK(editor.colorAt({503, 203}) == empty);
}

TEST_CASE("A blast throws a crate, and the hand throws it too", "[sandbox]") {
    Yard editor;
    CHECK_FALSE(editor.workspace().command("tool.blast")->enabled());
    editor.playUntilLanded();
    CHECK_FALSE(editor.workspace().command("tool.vertices")->enabled());
    editor.keys("F5");
    editor.keys("Shift+K");
    const QColor calm = editor.colorAt({235, 365});
    editor.click(Vec2{250, 385});
    CHECK(editor.colorAt({235, 365}) != calm);
    editor.keys("F6");
    CHECK(editor.waitFor([&] { return editor.state(1).velocity.x > 500; }));

    editor.keys("Esc");
    CHECK(editor.workspace().command("tool.hand")->checked());
    editor.press(editor.at(editor.state(1).position));
    editor.moveTo(editor.at({300, 100}));
    editor.keys("F6");
    REQUIRE(editor.waitFor([&] { return editor.state(1).velocity.y < -100; }));
    editor.release(editor.at({300, 100}));
    editor.keys("F5");
    CHECK(editor.waitFor([&] { return editor.state(1).position.y < 350; }));
}

TEST_CASE("The inspector shows and tunes a running level, and the state can be kept", "[sandbox]") {
    Yard editor;
    const Scene before = editor.scene();
    editor.playUntilLanded();
    editor.keys("S");
    editor.click(Vec2{300, 385});
    CHECK(editor.waitFor([&] { return std::abs(std::stod(editor.text("body.position.y")) - 385) < 1; }));

    editor.click("body.more");
    editor.enter("body.gravityScale", "-1");
    CHECK(editor.waitFor([&] { return editor.state(1).position.y < 300; }));
    CHECK(editor.scene() == before);

    editor.keys("Ctrl+K");
    CHECK_FALSE(editor.bench().playback.running());
    CHECK(editor.scene().bodies[1].gravityScale == -1);
    CHECK(editor.scene().bodies[1].position.y < 300);
    CHECK(editor.scene().bodies[1].velocity.y < -100);
    editor.keys("Ctrl+Z");
    CHECK(editor.scene() == before);
}

TEST_CASE("Ten crates are settled, and one undo takes it back", "[sandbox]") {
    Yard editor(10);
    const Scene before = editor.scene();
    editor.keys("Ctrl+A");
    editor.keys("Ctrl+Shift+K");
    REQUIRE(editor.waitFor([&] { return editor.scene() != before; }));
    for (std::size_t i = 1; i <= 10; ++i)
        CHECK(editor.scene().bodies[i].position.y == within(2, 415 - 30 * static_cast<double>(i)));
    editor.keys("Ctrl+Z");
    CHECK(editor.scene() == before);
}
