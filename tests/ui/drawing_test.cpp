#include "testing.h"
#include "window_driver.h"

using namespace topple;

TEST_CASE("Vertices are opened by a double click, dragged, typed and deleted") {
    WindowDriver editor;
    editor.keys("R");
    editor.drag({{200, 200}, {400, 300}});
    editor.keys("S");
    editor.doubleClick({300, 250});
    editor.doubleClick({300, 200});
    editor.drag({{300, 200}, {300, 150}});
    CHECK(editor.text("toolField.y") == "150");
    editor.enter("toolField.y", "120.5");
    CHECK(editor.bench().index().bounds().min.y == 120.5);
    editor.keys("Del");
    CHECK(editor.scene().bodies[0].shapes[0].outline->size() == 4);

    editor.enter("body.position.x", "300");
    editor.keys("Ctrl+A");
    editor.enter("toolField.x", "wide");
    CHECK(editor.bench().index().bounds().min.x == 200);
}

TEST_CASE("Each shape tool draws from its key, and the results are combined and cut") {
    WindowDriver editor;
    const auto bodies = [&] { return editor.scene().bodies.size(); };
    editor.keys("N");
    editor.enter("toolField.sides", "5");
    editor.drag({{300, 300}, {300, 220}});
    CHECK(editor.scene().bodies[0].shapes[0].outline->size() == 5);
    editor.keys("Shift+C");
    editor.drag({{300, 300}, {450, 300}});
    editor.keys("B");
    editor.drag({{450, 300}, {480, 350}, {450, 400}});
    REQUIRE(bodies() == 3);

    editor.keys("Ctrl+A");
    editor.keys("Ctrl+U");
    CHECK(bodies() == 1);
    const double top = editor.bench().index().bounds().min.y;
    editor.keys("Ctrl+]");
    CHECK(editor.bench().index().bounds().min.y < top);
    editor.keys("K");
    editor.drag({{410, 200}, {410, 340}});
    CHECK(bodies() == 2);

    editor.keys("I");
    editor.click(Vec2{200, 450});
    editor.click(Vec2{500, 450});
    editor.keys("Return");
    CHECK(editor.scene().bodies[2].shapes[0].type == scene::ShapeType::Polyline);
}

TEST_CASE("A drawn shape is static, or joins the selected body, as chosen over the canvas") {
    WindowDriver editor;
    editor.keys("R");
    editor.click("toolChoice.destination.1");
    editor.drag({{200, 200}, {300, 240}});
    editor.keys("C");
    editor.click("toolChoice.destination.2");
    editor.drag({{400, 220}, {430, 220}});
    REQUIRE(editor.scene().bodies.size() == 1);
    CHECK(editor.scene().bodies[0].type == BodyType::Static);
    CHECK(editor.scene().bodies[0].shapes.size() == 2);
}
