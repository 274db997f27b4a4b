#include "testing.h"
#include "window_driver.h"

using namespace topple;

TEST_CASE("A problem is listed as it arises, a click goes to it, and undo clears it") {
    WindowDriver editor;
    editor.drawCircle();
    editor.keys("C");
    editor.drag({{360, 300}, {400, 300}});
    CHECK(editor.text("dock.problems.count") == "1");
    CHECK_FALSE(editor.shows("problems"));
    editor.click("dock.problems");
    CHECK_THAT(editor.text("problem.circle2.cause"), mentions("px inside \"circle1\""));

    const scene::Body second = editor.scene().bodies[1];
    editor.click("outliner.body.circle1");
    editor.click("problem.circle2");
    CHECK(editor.bench().document.selection() == Selection{{Kind::Body, second.key}});
    CHECK(length(editor.bench().camera.center - second.position) < 1);

    editor.keys("Ctrl+Z");
    CHECK(editor.waitFor([&] { return editor.workspace().level()->problems()->rowCount() == 0; }));
    CHECK_FALSE(editor.shows("dock.problems.count"));
}
