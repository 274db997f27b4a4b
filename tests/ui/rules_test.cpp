#include "qt_text.h"
#include "testing.h"
#include "window_driver.h"

#include <QQuickItem>
#include <QTest>
#include <QWindow>

using namespace topple;

namespace {

void drawFloor(WindowDriver& editor) {
    editor.keys("R");
    editor.click("toolChoice.destination.1");
    editor.drag({{120, 400}, {680, 430}});
    editor.click("toolChoice.destination.0");
}

void drawAs(WindowDriver& editor, const Ring& corners, const QString& role) {
    editor.keys("R");
    editor.drag(corners);
    editor.click("menu.Add");
    editor.click("menu.add." + role);
}

} // namespace

TEST_CASE("A runner takes a coin, meets a hazard and starts again, with no script", "[rules]") {
    WindowDriver editor;
    drawFloor(editor);
    drawAs(editor, {{140, 370}, {160, 400}}, "runner");
    drawAs(editor, {{220, 375}, {235, 390}}, "coin");
    drawAs(editor, {{340, 380}, {360, 400}}, "hazard");
    editor.keys("F5");
    CHECK(editor.text("game.counter.1") == "0");
    QTest::keyPress(&editor.window(), Qt::Key_Right);
    CHECK(editor.text("game.outcome") == "You lose");
    QTest::keyRelease(&editor.window(), Qt::Key_Right);
    CHECK(editor.text("game.counter.1") == "1");

    // R is the Rectangle tool's key as well.
    editor.keys("R");
    CHECK(editor.waitFor([&] { return !editor.shows("game.outcome"); }));
    CHECK(editor.bench().playback.running());
    CHECK(editor.text("game.counter.1") == "0");
    CHECK(editor.workspace().level()->problems()->rowCount() == 0);
}

TEST_CASE("A car waits for its key, and drives to the goal", "[rules]") {
    WindowDriver editor;
    drawFloor(editor);
    drawAs(editor, {{400, 330}, {420, 400}}, "goal");
    editor.drag({{140, 345}, {240, 370}});
    editor.keys("Shift+W");
    editor.drag({{155, 380}, {173, 380}});
    editor.drag({{225, 380}, {243, 380}});
    editor.keys("S");
    editor.click(Vec2{190, 350});
    const Key car = editor.bench().document.selection().begin()->key;
    editor.click("menu.Add");
    editor.click("menu.add.vehicle");
    editor.keys("F5");
    const auto& frame = editor.bench().playback.frame();
    REQUIRE(editor.waitFor([&] { return frame && frame->step > 40; }));
    CHECK(frame->find(car)->position.x == within(3, 190));
    QTest::keyPress(&editor.window(), Qt::Key_Right);
    CHECK(editor.text("game.outcome") == "You win");
    QTest::keyRelease(&editor.window(), Qt::Key_Right);
}

TEST_CASE("A listener lists its actions, and a rule reads as a sentence and says what it lacks", "[rules]") {
    WindowDriver editor;
    editor.click("menu.Add");
    editor.click("menu.add.sleepListener");
    editor.click("listener.actions.0");
    editor.enter("rule.text", "<b>Asleep</b>");
    CHECK(editor.text("rule.sentence") == "When “listener1” is heard, say “<b>Asleep</b>”.");
    CHECK_FALSE(editor.shows("rule.key"));
    editor.click("outliner.listener.listener1");
    editor.click("listener.actions.0");
    CHECK(editor.scene().rules.size() == 1);

    editor.choose("rule.when", "Pressed");
    editor.enter("rule.key", "Spacebar");
    const auto problems = findProblems(editor.scene());
    REQUIRE(std::ranges::count(problems, "key", &LevelProblem::field) == 1);
}

TEST_CASE("The player plays a level on its own, and follows its hero", "[rules]") {
    WindowDriver editor;
    drawFloor(editor);
    drawAs(editor, {{140, 370}, {160, 400}}, "runner");
    drawAs(editor, {{400, 330}, {420, 400}}, "goal");
    editor.bench().document.save(toPath(editor.file("level.topple")));
    CHECK_THROWS_WITH(PlayerWindow(editor.file("none.topple")), mentions("none.topple"));

    PlayerWindow player(editor.file("level.topple"));
    player.window().requestActivate();
    REQUIRE(QTest::qWaitForWindowActive(&player.window()));
    Workbench& bench = player.level().bench();
    const auto& frame = bench.playback.frame();
    REQUIRE(editor.waitFor([&] { return frame != nullptr; }));
    QTest::keyPress(&player.window(), Qt::Key_Right);
    REQUIRE(editor.waitFor([&] { return frame->outcome == Game::Outcome::Won; }));
    QTest::keyRelease(&player.window(), Qt::Key_Right);
    CHECK(bench.camera.center.x == within(80, 400));
    QTest::keyClick(&player.window(), Qt::Key_F5);
    CHECK(editor.waitFor([&] { return frame && frame->outcome == Game::Outcome::Playing; }));
    QTest::keyClick(&player.window(), Qt::Key_Escape);
    CHECK(editor.waitFor([&] { return !player.window().isVisible(); }));
}

TEST_CASE("A long message wraps, however narrow the canvas is", "[rules]") {
    WindowDriver editor;
    editor.workspace().level()->act([](Workbench& bench) {
        bench.document.edit(Phrase("Add Rule"), [](Scene& scene, Selection&) {
            scene.rules.set({.key = scene.newKey(),
                             .id = "hello",
                             .when = scene::Trigger::Start,
                             .text = "Run to the right, take every coin, and mind the spikes on the way"});
        });
    });
    editor.keys("F5");
    const QQuickItem& message = editor.require("game.message");
    QQuickItem& overlay = *message.parentItem()->parentItem()->parentItem();
    overlay.property("anchors").value<QObject*>()->setProperty("fill", {});
    for (const double width : {500, 310, 250, 400}) {
        overlay.setWidth(width);
        CHECK(message.property("lineCount").toInt() > 1);
        CHECK(message.width() == within(1, std::max(width - 300, 160.0)));
    }
}
