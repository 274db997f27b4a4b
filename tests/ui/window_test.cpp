#include "level_tab.h"
#include "menus.h"
#include "qt_text.h"
#include "render.h"
#include "task.h"
#include "testing.h"
#include "window_driver.h"

#include <topple/scene_file.h>

#include <QQuickItem>
#include <QWindow>

using namespace topple;
using Launch = WindowDriver::Launch;

namespace {

const QString sample = TOPPLE_SCENES "/first-steps.topple";

void drawCircle(WindowDriver& editor, Vec2 center = {300, 300}) {
    editor.keys("C");
    editor.drag({center, center + Vec2{40, 0}});
}

void saveAs(WindowDriver& editor, const QString& path) {
    editor.keys("Ctrl+Shift+S");
    editor.enter("files.name", path);
}

std::string tabNames(WindowDriver& editor) {
    QStringList names;
    for (const QVariant& tab : editor.workspace().tabs()) names << tab.value<LevelTab*>()->name();
    return names.join(", ").toStdString();
}

} // namespace

TEST_CASE("The welcome page opens a sample as a copy, and lists what was saved", "[window]") {
    const QTemporaryDir home;
    const Launch launch{.size = {1280, 720}, .settingsFile = home.filePath("editor.ini")};
    {
        WindowDriver editor(launch);
        CHECK_FALSE(editor.shows("canvas"));
        CHECK_FALSE(editor.workspace().command("file.save")->enabled());
        CHECK(editor.waitFor([&] { return editor.require("sample.First steps.picture").property("progress") == 1; }));
        editor.click("sample.First steps");
        CHECK(editor.scene().bodies.size() == loadScene(toPath(sample)).bodies.size());
        CHECK(editor.bench().document.path().empty());
        CHECK(tabNames(editor) == "Copy of first-steps");
        saveAs(editor, home.filePath("mine"));
        editor.keys("Ctrl+W");
        CHECK(editor.shows("welcome"));
    }
    WindowDriver editor(launch);
    editor.click("recent.mine.topple");
    CHECK(editor.title() == "mine.topple – Topple");
}

TEST_CASE("Tabs keep their own levels, and are switched, moved and closed", "[window]") {
    WindowDriver editor;
    drawCircle(editor);
    saveAs(editor, editor.file("a"));
    editor.keys("Ctrl+N");
    editor.keys("Ctrl+N");
    drawCircle(editor);
    drawCircle(editor, {500, 300});
    CHECK(tabNames(editor) == "a.topple, Untitled, Untitled 2");
    CHECK(editor.shows("tab.Untitled 2.unsaved"));

    editor.keys("Ctrl+Tab");
    CHECK(editor.scene().bodies.size() == 1);
    editor.keys("F5");
    const Workbench& left = editor.bench();
    editor.keys("Ctrl+Shift+Tab");
    CHECK(editor.scene().bodies.size() == 2);
    CHECK(left.playback.state() == Playback::State::Paused);

    const QPoint from = editor.pointIn("tab.Untitled 2", 0.3);
    const QPoint to = editor.pointIn("tab.a.topple", 0.3);
    editor.press(from);
    for (const QPoint point : {from - QPoint(30, 0), (from + to) / 2, to}) {
        editor.moveTo(point);
        editor.settle();
    }
    editor.release(to);
    editor.settle();
    CHECK(tabNames(editor) == "Untitled 2, a.topple, Untitled");

    editor.keys("Ctrl+O");
    editor.enter("files.name", editor.file("a.topple"));
    CHECK(editor.title() == "a.topple – Topple");
    editor.click("tab.Untitled.close");
    editor.click("tab.Untitled 2.unsaved");
    editor.click("prompt.Don’t Save");
    CHECK(tabNames(editor) == "a.topple");
}

TEST_CASE("Each unsaved tab is recovered after a crash, and asked about on quitting", "[window]") {
    const QTemporaryDir recovery;
    const auto copies = [&] { return QDir(recovery.path()).entryList({"*.topple"}).size(); };
    {
        WindowDriver crashed({}, {1280, 720}, recovery.path());
        drawCircle(crashed);
        crashed.keys("Ctrl+N");
        drawCircle(crashed);
        REQUIRE(crashed.waitFor([&] { return copies() == 2; }));
    }
    {
        WindowDriver editor(Launch{.recoveryFolder = recovery.path()});
        editor.keys("Return");
        editor.keys("Return");
        CHECK(tabNames(editor) == "Untitled, Untitled 2");
        editor.keys("Ctrl+Q");
        editor.click("prompt.Don’t Save");
        editor.click("prompt.Cancel");
        CHECK(tabNames(editor) == "Untitled, Untitled 2");
        CHECK(copies() == 2);
        editor.keys("Ctrl+Q");
        editor.click("prompt.Don’t Save");
        editor.click("prompt.Don’t Save");
        CHECK_FALSE(editor.isOpen());
    }
    CHECK(copies() == 0);
}

TEST_CASE("A tab that is not showing hears of a change to its file", "[window]") {
    WindowDriver editor;
    drawCircle(editor);
    saveAs(editor, editor.file("a"));
    editor.keys("Ctrl+N");
    saveScene(Scene(), toPath(editor.file("a.topple")));
    editor.click("prompt.Reload");
    CHECK(editor.title() == "Untitled – Topple");
    editor.click("tab.a.topple");
    CHECK(editor.scene().bodies.empty());
}

TEST_CASE("A big level is written and read on another thread", "[window]") {
    WindowDriver editor;
    drawCircle(editor);
    editor.workspace().level()->act([](Workbench& bench) {
        for (int doubling = 0; doubling < 11; ++doubling) {
            bench.selectAll();
            bench.duplicateSelection();
        }
        bench.document.select({});
    });
    Workspace& workspace = editor.workspace();
    workspace.save();
    workspace.files()->offer(editor.file("big"));
    CHECK(workspace.saving()->busy());
    CHECK_FALSE(workspace.mayClose());
    REQUIRE(editor.waitFor([&] { return editor.title() == "big.topple – Topple"; }));
    editor.keys("Ctrl+W");

    workspace.open(editor.file("big.topple"));
    workspace.opening()->cancel();
    CHECK(editor.shows("welcome"));
    workspace.open(editor.file("big.topple"));
    CHECK(editor.scene().bodies.empty());
    CHECK(editor.waitFor([&] { return editor.scene().bodies.size() == 2048; }));
    CHECK(tabNames(editor) == "big.topple");
}

TEST_CASE("A right click selects what is under it, and offers what applies", "[window]") {
    WindowDriver editor;
    drawCircle(editor);
    drawCircle(editor, {500, 300});
    editor.rightClick(editor.at({400, 150}));
    CHECK(editor.shows("menu.edit.selectAll"));
    CHECK_FALSE(editor.shows("menu.edit.delete"));
    editor.keys("Esc");
    editor.rightClick(editor.at({300, 300}));
    editor.click("menu.edit.delete");
    REQUIRE(editor.scene().bodies.size() == 1);
    CHECK(editor.scene().bodies[0].id == "circle2");
}

TEST_CASE("Every command is in a menu that fits the window", "[window]") {
    WindowDriver editor;
    std::size_t listed = 0;
    const std::function<void(const QVariantList&)> count = [&](const QVariantList& rows) {
        CHECK(rows.size() <= Menus::maxRows);
        for (const QVariant& row : rows)
            row.toMap().contains("rows") ? count(row.toMap()["rows"].toList()) : void(++listed);
    };
    for (const QVariant& menu : Menus::bar(&editor.workspace())) count(Menus::rows(menu.toMap()["commands"].toList()));
    CHECK(listed == editor.workspace().allCommands().size());
    listed = 0;
    count(Menus::rows(editor.workspace().commands()));
    CHECK(listed == editor.workspace().allCommands().size());

    editor.click("menu.Tools");
    editor.click("menu.Joints");
    editor.click("menu.tool.weld");
    CHECK(editor.bench().chosenTool().name == "weld");
    editor.keys("R");
    CHECK(editor.bench().chosenTool().name == "rectangle");
}

TEST_CASE("The theme, the layout and the view options are as they were left", "[window]") {
    const QTemporaryDir home;
    const QString settings = home.filePath("editor.ini");
    const Color ground = Palette::light().canvas;
    QSizeF canvas;
    {
        WindowDriver editor(Launch{sample, {1100, 650}, {}, settings});
        editor.keys("G");
        editor.click("menu.View");
        editor.click("menu.view.lightTheme");
        editor.click("dock.events");
        for (const auto& [edge, shift] : {std::pair(editor.pointIn("canvas", 0, 0.5), QPoint(40, 0)),
                                          std::pair(editor.pointIn("canvas", 0.5, 1), QPoint(0, 40))}) {
            const QSizeF before = editor.require("canvas").size();
            editor.press(edge - QPoint(1, 0));
            editor.moveTo(edge + shift);
            editor.settle();
            editor.release(edge + shift);
            canvas = editor.require("canvas").size();
            CHECK(canvas != before);
        }
        editor.keys("Ctrl+Q");
    }
    WindowDriver editor(Launch{.scene = sample, .settingsFile = settings});
    CHECK(editor.window().size() == QSize(1100, 650));
    CHECK(editor.require("canvas").size() == canvas);
    CHECK(editor.shows("events"));
    CHECK_FALSE(editor.bench().options.grid);
    CHECK(editor.colorAt(editor.bench().camera.toWorld({8, 120})) == QColor(ground.red, ground.green, ground.blue));
}

TEST_CASE("A picture made without a window matches the canvas, in either theme", "[window]") {
    WindowDriver editor(sample);
    editor.keys("G");
    editor.moveTo(editor.pointIn("canvas", 0.02, 0.98)); // What is under the pointer is outlined.
    for (const Palette& palette : {Palette(), Palette::light()}) {
        const Look look{palette, editor.window().devicePixelRatio()};
        const Camera& camera = editor.bench().camera;
        ScenePicture picture;
        picture.update(editor.bench().index(), nullptr, camera, look);
        const QImage ours = render(picture, camera, look);
        const QImage shown = editor.screenshot();
        const QPoint corner = editor.pointIn("canvas", 0, 0) * look.pixelRatio;
        int differing = 0;
        int drawn = 0;
        // Buttons float over the top.
        for (int y = ours.height() / 8; y < ours.height() - 1; ++y) {
            for (int x = 0; x < ours.width() - 1; ++x) {
                differing += std::abs(qGreen(ours.pixel(x, y)) - qGreen(shown.pixel(corner + QPoint(x, y)))) > 8;
                drawn += ours.pixel(x, y) != ours.pixel(0, 0);
            }
        }
        CHECK(drawn > 10'000);
        CHECK(differing < drawn / 100);
        editor.workspace().command("view.lightTheme")->trigger();
    }
}
