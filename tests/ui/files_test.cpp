#include "qt_text.h"
#include "testing.h"
#include "window_driver.h"

#include <topple/scene_file.h>

#include <fstream>

using namespace topple;

TEST_CASE("Unsaved work is asked about before it is lost") {
    WindowDriver editor;
    editor.drawCircle();
    editor.keys("Ctrl+W");
    editor.keys("Esc");
    editor.keys("Ctrl+Q");
    editor.click("prompt.Save");
    editor.click("files.cancel");
    REQUIRE(editor.isOpen());
    CHECK(editor.scene().bodies.size() == 1);

    editor.keys("Ctrl+Q");
    editor.keys("Return");
    editor.enter("files.name", editor.file("kept"));
    CHECK_FALSE(editor.isOpen());
    CHECK(loadScene(toPath(editor.file("kept.topple"))).bodies.size() == 1);
}

TEST_CASE("Saving asks before it replaces a file, and explains a missing folder") {
    WindowDriver editor;
    const std::filesystem::path taken = toPath(editor.file("taken.topple"));
    saveScene(Scene(), taken);
    editor.drawCircle();
    editor.keys("Ctrl+S");
    editor.enter("files.name", editor.file("nowhere/level"));
    CHECK_THAT(editor.text("files.error"), mentions("nowhere"));

    editor.enter("files.name", editor.file("taken"));
    editor.click("prompt.Cancel");
    CHECK(loadScene(taken).bodies.empty());
    editor.keys("Return");
    editor.click("prompt.Replace");
    CHECK(loadScene(taken).bodies.size() == 1);

    std::filesystem::remove_all(taken.parent_path());
    editor.drawCircle();
    editor.keys("Ctrl+S");
    CHECK_THAT(editor.text("prompt.text"), mentions("taken.topple"));
    CHECK(editor.title() == "taken.topple* – Topple");
}

TEST_CASE("A file that cannot be read is explained, and the open level stays") {
    WindowDriver editor;
    std::ofstream(toPath(editor.file("bad.topple"))) << "{\n  oops";
    editor.drawCircle();
    editor.keys("Ctrl+O");
    editor.enter("files.name", editor.file("bad.topple"));
    CHECK_THAT(editor.text("prompt.text"), mentions("bad.topple"));
    editor.keys("Return");
    CHECK_FALSE(editor.shows("prompt.text"));
    CHECK(editor.scene().bodies.size() == 1);
}

TEST_CASE("A complaint about the file given at launch can be answered from the keyboard") {
    WindowDriver editor(TOPPLE_SCENES "/absent.topple");
    CHECK_THAT(editor.text("prompt.text"), mentions("absent.topple"));
    editor.keys("Return");
    CHECK_FALSE(editor.shows("prompt.text"));
    editor.drawCircle();
    CHECK(editor.scene().bodies.size() == 1);
}

TEST_CASE("Two points of a polygon, then play, then save, leave no stub") {
    WindowDriver editor;
    editor.keys("P");
    editor.click(Vec2{200, 200});
    editor.click(Vec2{300, 200});
    editor.keys("F5");
    editor.keys("Ctrl+S");
    editor.enter("files.name", editor.file("empty"));
    CHECK_FALSE(editor.shows("prompt.text"));
    CHECK(loadScene(toPath(editor.file("empty.topple"))).bodies.empty());
}

TEST_CASE("A level that cannot run says why on Play and on Export") {
    WindowDriver editor;
    editor.drawCircle();
    editor.keys("J");
    editor.click(Vec2{320, 300});
    editor.keys("Ctrl+E");
    editor.enter("files.name", editor.file("game"));
    const auto exportedType = [&] { return loadScene(toPath(editor.file("game.topplebin"))).bodies[0].type; };

    editor.click("outliner.body.circle1");
    editor.choose("body.type", "Static");
    editor.keys("F5");
    CHECK_THAT(editor.text("prompt.text"), mentions("pivot1"));
    editor.keys("Return");
    CHECK_FALSE(editor.bench().playback.running());

    editor.keys("Ctrl+E");
    CHECK_THAT(editor.text("prompt.text"), mentions("pivot1"));
    editor.keys("Return");
    CHECK(exportedType() == BodyType::Dynamic);
}

TEST_CASE("Big levels that are dropped together all open") {
    WindowDriver editor;
    QStringList paths;
    for (const char* name : {"a.topple", "b.topple", "c.topple"}) {
        paths << editor.file(name);
        std::ofstream(toPath(paths.back())) << serializeScene({}, SceneFormat::Text) << std::string(300'000, ' ');
    }
    editor.workspace().openAll(paths);
    CHECK(editor.waitFor([&] { return editor.workspace().tabs().size() == 3; }));
}
