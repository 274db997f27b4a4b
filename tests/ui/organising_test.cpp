#include "open_level.h"
#include "records.h"
#include "testing.h"
#include "window_driver.h"

#include <QTest>
#include <QWindow>

using namespace topple;

namespace {

/// Adds box1, box2… 60 px apart, of which the second is of wood, and the empty compounds "car" and "wheel".
void furnish(WindowDriver& editor, int boxes = 3) {
    editor.workspace().level()->act([boxes](Workbench& bench) {
        bench.document.edit(Phrase("Add"), [boxes](Scene& scene, Selection&) {
            addRecord(scene, Kind::Compound, "car");
            addRecord(scene, Kind::Compound, "wheel");
            for (int i = 1; i <= boxes; ++i) {
                scene::Body body{.key = scene.newKey(), .id = "box" + std::to_string(i), .position = {i * 60.0, 300}};
                body.shapes.push_back({.key = scene.newKey(), .type = scene::ShapeType::Box, .size = {40, 40}});
                if (i == 2) body.shapes[0].material = scene::builtin::wood;
                scene.bodies.set(std::move(body));
            }
        });
        bench.camera.center = {200, 300};
    });
}

std::string selected(WindowDriver& editor) {
    std::string ids;
    for (const Ref ref : editor.bench().document.selection())
        ids += (ids.empty() ? "" : " ") + std::string(editor.scene().idOf(ref.key));
    return ids;
}

/// Returns what the outliner said just before the drop.
std::string dragRow(WindowDriver& editor, const QString& from, const QString& to, double down = 0.5) {
    editor.press(editor.pointIn("outliner." + from, 0.4));
    const QPoint end = editor.pointIn("outliner." + to, 0.4, down);
    editor.moveTo(end);
    std::string verdict = editor.text("outliner.verdict");
    editor.release(end);
    return verdict;
}

void add(WindowDriver& editor, const QString& what) {
    editor.click("outliner.add");
    editor.click("menu.add." + what);
}

} // namespace

TEST_CASE("Rows are dragged into compounds, out of them and into order, but never into a ring", "[organising]") {
    WindowDriver editor;
    furnish(editor);
    CHECK(dragRow(editor, "body.box3", "body.box1", 0.1) == "Above box1");
    CHECK(editor.scene().bodies[0].id == "box3");
    CHECK(dragRow(editor, "body.box3", "compound.wheel") == "Into wheel");
    CHECK(dragRow(editor, "compound.wheel", "compound.car") == "Into car");
    CHECK(editor.scene().idOf(editor.scene().bodies[0].compound) == "wheel");
    CHECK(editor.scene().idOf(editor.scene().compounds[1].parent) == "car");
    CHECK(dragRow(editor, "compound.car", "compound.wheel") == "Nothing can go inside itself");
    CHECK(editor.scene().compounds[0].parent == Key::None);

    editor.click("outliner.compound.car.fold");
    CHECK_FALSE(editor.shows("outliner.body.box3"));
    editor.click(Vec2{180, 300}, Qt::AltModifier);
    dragRow(editor, "body.box3", "layer");
    CHECK(editor.scene().bodies[0].compound == Key::None);
}

TEST_CASE("A drag at the outliner's edge scrolls it, and Esc cancels it", "[organising]") {
    WindowDriver editor;
    furnish(editor, 60);
    editor.press(editor.pointIn("outliner.body.box1"));
    const QPoint edge = editor.pointIn("outliner", 0.5, 0.999);
    editor.moveTo(edge);
    CHECK(editor.waitFor([&] { return editor.text("outliner.verdict") == "Below box60"; }));
    editor.keys("Esc");
    editor.release(edge);
    CHECK(editor.scene().bodies[0].id == "box1");
}

TEST_CASE("The outliner selects, searches, reorders and renames by keyboard", "[organising]") {
    WindowDriver editor;
    furnish(editor);
    editor.click("outliner.body.box1");
    editor.click("outliner.body.box3", Qt::ShiftModifier);
    editor.click("outliner.body.box2", Qt::ControlModifier);
    CHECK(selected(editor) == "box1 box3");
    editor.keys("End");
    editor.keys("Shift+Up");
    CHECK(selected(editor) == "box2 box3");
    editor.keys("Alt+Up");
    CHECK(editor.scene().bodies[2].id == "box1");
    editor.keys("Right");
    CHECK(editor.text("outliner.shape.Box.detail") == "wood");

    editor.enter("outliner.search", "WOOD dyn");
    CHECK(selected(editor) == "box2");
    CHECK_FALSE(editor.shows("outliner.body.box1"));

    editor.keys("F2");
    editor.type("box1");
    editor.keys("Return");
    CHECK_THAT(editor.text("outliner.name.fault"), mentions("already a body"));
    editor.enter("outliner.name", "plank");
    CHECK(selected(editor) == "plank");

    QTest::mouseDClick(&editor.window(), Qt::LeftButton, {}, editor.pointIn("outliner.body.plank"));
    CHECK(editor.text("outliner.name") == "plank");
    editor.type("oops");
    editor.keys("Esc");
    CHECK(selected(editor) == "plank");
}

TEST_CASE("Layers are added, drawn into, locked, hidden, ordered and deleted", "[organising]") {
    WindowDriver editor;
    furnish(editor);
    add(editor, "layer");
    editor.keys("C");
    editor.drag({{300, 300}, {320, 300}});
    editor.keys("S");
    CHECK(editor.scene().idOf(editor.scene().bodies[3].layer) == "layer1");

    for (const QString button : {"lock", "eye"}) {
        editor.click("outliner.layer.layer1." + button);
        editor.click(Vec2{300, 300});
        CHECK(selected(editor).empty());
        editor.click("outliner.layer.layer1." + button);
        editor.click(Vec2{120, 300});
        editor.click(Vec2{300, 300});
        CHECK(selected(editor) == "circle1");
    }

    add(editor, "layer");
    dragRow(editor, "layer.layer1", "layer.layer2", 0.1);
    CHECK(editor.scene().layers[1].id == "layer1");
    const QPoint row = editor.pointIn("outliner.body.box1");
    editor.press(row, Qt::RightButton);
    editor.release(row, Qt::RightButton);
    editor.click("outliner.menu.layer.layer2");
    CHECK(editor.scene().idOf(editor.scene().bodies[0].layer) == "layer2");
    editor.keys("Shift+PgUp");
    CHECK(editor.scene().idOf(editor.scene().bodies[0].layer) == "layer1");

    editor.click("outliner.layer.layer1");
    editor.keys("Del");
    CHECK(editor.scene().bodies.size() == 4);
    CHECK(editor.scene().bodies[0].layer == Key::None);
}

TEST_CASE("The library overrides presets, nests groups, and finds users", "[organising]") {
    WindowDriver editor;
    furnish(editor);
    editor.click("outliner.library");
    editor.click("outliner.material.wood");
    editor.enter("material.density", "3");
    CHECK(editor.scene().material(scene::builtin::wood).density == 3);
    CHECK(editor.text("outliner.material.wood.detail") == "Overridden");

    add(editor, "honey");
    CHECK(editor.shows("outliner.fluid.honey"));
    add(editor, "group");
    add(editor, "group");
    dragRow(editor, "group.group2", "group.group1");
    CHECK(editor.scene().idOf(editor.scene().groups[1].parent) == "group1");

    editor.click("outliner.material.wood.users");
    CHECK(selected(editor) == "box2");
    CHECK(editor.shows("outliner.body.box2"));
}

TEST_CASE("The history lists each step, marks the saved one, and goes to any", "[organising]") {
    WindowDriver editor;
    furnish(editor);
    editor.workspace().level()->act(
        [&](Workbench& bench) { bench.document.save(editor.file("level.topple").toStdString()); });
    editor.click("outliner.body.box2");
    editor.keys("Del");
    editor.click("dock.history");
    CHECK(editor.text("history.1.touched") == "car, wheel, box1, box2 and 1 more");
    CHECK(editor.text("history.2.label") == "Delete");
    CHECK(editor.text("history.2.touched") == "box2");
    CHECK(editor.shows("history.1.saved"));

    editor.click("history.0");
    CHECK(editor.scene().bodies.empty());
    editor.keys("Down");
    CHECK_FALSE(editor.bench().document.modified());
    editor.keys("End");
    CHECK(editor.scene().bodies.size() == 2);
}
