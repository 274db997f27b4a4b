#include "testing.h"
#include "window_driver.h"

using namespace topple;

namespace {

void drawTwoBoxes(WindowDriver& editor) {
    editor.keys("R");
    editor.drag({{200, 200}, {300, 260}});
    editor.drag({{400, 200}, {440, 260}});
    editor.keys("S");
    REQUIRE(editor.scene().bodies.size() == 2);
}

} // namespace

TEST_CASE("The inspector edits several objects at once, and refuses a bad value in place") {
    WindowDriver editor;
    drawTwoBoxes(editor);
    editor.keys("Ctrl+A");
    CHECK(editor.text("body.position.x").empty());
    editor.enter("body.position.y", "50");
    editor.enter("body.rotation", "90");
    CHECK(editor.scene().bodies[0].position.x != editor.scene().bodies[1].position.x);
    for (const scene::Body& body : editor.scene().bodies) {
        CHECK(body.position.y == 50);
        CHECK(body.rotation == Approx(pi / 2));
    }

    const Scene before = editor.scene();
    editor.enter("shape.size.x", "-4");
    CHECK_THAT(editor.text("shape.size.note"), mentions("-4"));
    CHECK(editor.scene() == before);
    editor.keys("Esc");
    CHECK_FALSE(editor.shows("shape.size.note"));
    editor.keys("Ctrl+Z");
    CHECK(editor.text("body.rotation") == "0");
}

TEST_CASE("A value being typed goes to its own object when another is clicked") {
    WindowDriver editor;
    drawTwoBoxes(editor);
    editor.keys("F2");
    editor.type("<b>crate");
    editor.click(Vec2{250, 230});
    CHECK(editor.scene().bodies[1].id == "<b>crate");
    CHECK(editor.text("body.id") == "box1");
}

TEST_CASE("Keys move, copy and delete the selection, and Esc cancels a drag") {
    WindowDriver editor;
    drawTwoBoxes(editor);
    const Vec2 start = editor.scene().bodies[1].position;
    editor.press(editor.at(start));
    editor.moveTo(editor.at({600, 400}));
    CHECK(editor.scene().bodies[1].position != start);
    editor.keys("Esc");
    editor.release(editor.at({600, 400}));

    editor.drag({start, start + Vec2{0, 50}});
    CHECK(length(editor.scene().bodies[1].position - start - Vec2{0, 50}) <= 1);
    editor.click("edit.undo");
    editor.keys("Right");
    editor.keys("Shift+Down");
    CHECK(editor.scene().bodies[1].position == start + Vec2{1, 10});
    editor.keys("Ctrl+D");
    CHECK(editor.shows("outliner.body.box3"));
    editor.keys("Del");
    CHECK_FALSE(editor.shows("outliner.body.box3"));
}

TEST_CASE("The status bar gives the size of what is being drawn") {
    WindowDriver editor;
    editor.keys("R");
    editor.press(editor.at({200, 200}));
    editor.moveTo(editor.at({200, 200}) + QPoint(120, 40));
    CHECK(editor.text("pointer") == "120 × 40 px");
    editor.keys("Esc");
    editor.release(editor.at({320, 240}));
    CHECK(editor.scene().bodies.empty());
}

TEST_CASE("A double click finishes a polygon with no doubled point") {
    WindowDriver editor;
    editor.keys("P");
    editor.click(Vec2{200, 200});
    editor.click(Vec2{300, 200});
    editor.doubleClick({300, 300});
    REQUIRE(editor.scene().bodies.size() == 1);
    CHECK(editor.scene().bodies[0].shapes[0].outline->size() == 3);
}

TEST_CASE("The wheel zooms at the pointer, the middle button pans, and then the window rests") {
    WindowDriver editor;
    drawTwoBoxes(editor);
    const QColor inside = editor.colorAt({250, 230});
    const QPoint held = editor.at({250, 230});
    editor.wheel(held, 3);
    CHECK(editor.text("zoom") == "173%");
    CHECK((editor.at({250, 230}) - held).manhattanLength() <= 2);

    editor.press(held, Qt::MiddleButton);
    editor.moveTo(held + QPoint(200, 150));
    editor.release(held + QPoint(200, 150), Qt::MiddleButton);
    CHECK((editor.at({250, 230}) - held - QPoint(200, 150)).manhattanLength() <= 2);
    CHECK(std::abs(editor.colorAt({250, 230}).blue() - inside.blue()) < 5);

    editor.framesIn(300);
    CHECK(editor.framesIn(500) == 0);
}

TEST_CASE("Menus, fields and choices work from the keyboard") {
    WindowDriver editor;
    drawTwoBoxes(editor);
    for (const QString key : {"F2", "Tab", "Space", "Down", "Return", "Tab"}) editor.keys(key);
    editor.type("77");
    editor.keys("Return");
    CHECK(editor.scene().bodies[1].type == BodyType::Static);
    CHECK(editor.scene().bodies[1].position.x == 77);

    for (const QString key : {"Alt+A", "Down", "Return"}) editor.keys(key);
    CHECK(editor.scene().materials.size() == 1);
}

TEST_CASE("Every menu and every kind of record shows without a warning") {
    WindowDriver editor(TOPPLE_SCENES "/first-steps.topple", {960, 540});
    for (const QString menu : {"File", "Edit", "View", "Tools", "Play"}) {
        editor.click("menu." + menu);
        editor.keys("Esc");
    }
    for (const QString kind : {"material", "filter", "fluid", "group", "cbType", "listener"}) {
        editor.click("outliner.add");
        editor.click("menu.add." + kind);
        CHECK(editor.text(kind + ".id") == kind.toStdString() + "1");
    }
}

TEST_CASE("The inspector leaves out fields that would do nothing") {
    WindowDriver editor(TOPPLE_SCENES "/first-steps.topple", {1440, 860});
    editor.click("outliner.joint.axle");
    CHECK_FALSE(editor.shows("joint.frequency"));
    editor.click("joint.stiff");
    CHECK(editor.text("joint.frequency") == "10");

    editor.click("outliner.body.ball");
    editor.click("body.more");
    CHECK(editor.shows("body.mass"));
    editor.choose("body.type", "Static");
    CHECK_FALSE(editor.shows("body.mass"));
}

TEST_CASE("A listener that matches nothing says so") {
    WindowDriver editor;
    editor.click("menu.Add");
    editor.click("menu.add.listener");
    editor.choose("listener.options1.include", "ANY_BODY");
    CHECK_FALSE(editor.shows("listener.options1.include.note"));
    CHECK_THAT(editor.text("listener.options2.include.note"), mentions("hears nothing"));
}
