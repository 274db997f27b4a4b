#include "qt_text.h"
#include "testing.h"
#include "window_driver.h"

#include <topple/scene_file.h>

using namespace topple;

namespace {

void drawCircle(WindowDriver& editor) {
    editor.keys("C");
    editor.drag({{300, 300}, {340, 300}});
}

} // namespace

TEST_CASE("An untitled level is offered after a crash, until the user agrees to lose it") {
    const QTemporaryDir recovery;
    {
        WindowDriver crashed({}, {1280, 720}, recovery.path());
        drawCircle(crashed);
        REQUIRE(crashed.waitFor([&] { return !QDir(recovery.path()).entryList({"*.topple"}).isEmpty(); }));
    }
    {
        WindowDriver editor({}, {1280, 720}, recovery.path());
        editor.click("prompt.Recover");
        CHECK(editor.scene().bodies.size() == 1);
        CHECK(editor.title() == "Untitled* – Topple");
        editor.keys("Ctrl+Q");
        editor.click("prompt.Don’t Save");
    }
    CHECK(QDir(recovery.path()).isEmpty());
}

TEST_CASE("A file that changes on disk can be reloaded, and is not saved over unasked") {
    WindowDriver editor;
    const std::filesystem::path path = toPath(editor.file("level.topple"));
    drawCircle(editor);
    editor.keys("Ctrl+S");
    editor.enter("files.name", fromPath(path));
    editor.framesIn(400);
    CHECK_FALSE(editor.shows("prompt.text"));

    const Scene drawn = editor.scene();
    saveScene(Scene(), path);
    editor.click("prompt.Reload");
    CHECK(editor.scene().bodies.empty());
    CHECK(editor.title() == "level.topple – Topple");

    saveScene(drawn, path);
    editor.keys("Ctrl+S");
    editor.click("prompt.Keep Mine");
    CHECK(loadScene(path).bodies.size() == 1);
    CHECK(editor.title() == "level.topple* – Topple");
    editor.keys("Ctrl+S");
    CHECK(loadScene(path).bodies.empty());
}
