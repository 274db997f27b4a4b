#include "dock.h"
#include "files.h"
#include "qt_text.h"
#include "testing.h"
#include "window_driver.h"

#include <topple/scene_file.h>

using namespace topple;

namespace {

QString writeDrawing(WindowDriver& editor, int width) {
    const std::string text = R"(<svg xmlns="http://www.w3.org/2000/svg"><rect id="ledge" y="300" height="20" width=")" +
                             std::to_string(width) + R"("/></svg>)";
    writeFileAtomically(toPath(editor.file("cave.svg")), text);
    return editor.file("cave.svg");
}

void drawCircle(WindowDriver& editor, Vec2 center) {
    editor.keys("C");
    editor.drag({center, center + Vec2{40, 0}});
}

} // namespace

TEST_CASE("A drawing is imported from the menu, and again when it has changed", "[exchange]") {
    WindowDriver editor;
    editor.keys("Ctrl+Shift+I");
    editor.enter("files.name", writeDrawing(editor, 100));
    REQUIRE(editor.waitFor([&] { return editor.scene().bodies.size() == 1; }));
    editor.choose("shape.material", "ice");

    writeDrawing(editor, 250);
    editor.keys("Ctrl+Alt+I");
    REQUIRE(editor.waitFor([&] { return editor.scene().bodies[0].shapes[0].size.x == 250; }));
    CHECK(editor.scene().bodies.size() == 1);
    CHECK(editor.scene().bodies[0].shapes[0].material == scene::builtin::ice);
    editor.keys("Ctrl+Z");
    CHECK(editor.scene().bodies[0].shapes[0].size.x == 100);
}

TEST_CASE("A dropped drawing lands under the pointer, and a broken one changes nothing", "[exchange]") {
    WindowDriver editor;
    drawCircle(editor, {200, 200});
    editor.dropFile(writeDrawing(editor, 100), {400, 350});
    REQUIRE(editor.waitFor([&] { return editor.scene().bodies.size() == 2; }));
    CHECK(length(editor.scene().bodies[1].position - Vec2{400, 350}) < 2);

    const Scene before = editor.scene();
    writeFileAtomically(toPath(editor.file("cave.svg")), "<svg>\n<rect></svg>");
    editor.keys("Ctrl+Alt+I");
    CHECK_THAT(editor.text("prompt.text"), mentions("line 2"));
    CHECK(editor.scene() == before);
}

TEST_CASE("Losses are listed before an export, which the level then remembers", "[exchange]") {
    WindowDriver editor;
    drawCircle(editor, {200, 200});
    const auto makeBelt = [&](std::size_t index) {
        editor.workspace().level()->act([&](Workbench& bench) {
            bench.document.edit(Phrase("Edit"), [&](Scene& scene, Selection& selection) {
                scene.bodies.update(scene.bodies[index].key, [](scene::Body& body) { body.kinAngVel = 1; });
                selection = {};
            });
        });
    };
    makeBelt(0);
    editor.keys("Ctrl+Shift+E");
    CHECK(editor.shows("export.note"));
    editor.click("export.format");
    editor.click("export.format.1");
    editor.enter("export.pixelsPerMetre", "50,0");
    CHECK_THAT(editor.text("notice.circle1.cause"), mentions("Felt spin"));
    editor.click("notice.circle1");
    CHECK(editor.bench().document.selection() == Selection{{Kind::Body, editor.scene().bodies[0].key}});
    editor.click("export.run");
    editor.enter("files.name", editor.file("game"));
    const std::string first = readFile(toPath(editor.file("game.json")));
    CHECK_THAT(first, mentions("circle1"));

    editor.keys("Ctrl+J");
    drawCircle(editor, {400, 200});
    makeBelt(1);
    editor.keys("Ctrl+E");
    CHECK_THAT(editor.text("prompt.text"), mentions("circle2") && !mentions("circle1"));
    CHECK(readFile(toPath(editor.file("game.json"))) == first);
    editor.keys("Return");
    CHECK_THAT(readFile(toPath(editor.file("game.json"))), mentions("circle2"));

    for (int i = 0; i < 4; ++i) editor.keys("Ctrl+Z");
    editor.keys("Ctrl+S");
    editor.enter("files.name", editor.file("level"));
    const Scene saved = loadScene(toPath(editor.file("level.topple")));
    REQUIRE(saved.exports.size() == 1);
    CHECK(saved.exports[0].path == "game.json");
    CHECK(saved.exports[0].pixelsPerMetre == 50);
}
