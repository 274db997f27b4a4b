#include "testing.h"
#include "window_driver.h"

#include <topple/scene_file.h>

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

using namespace topple;

namespace {

QJsonObject runHeadless(const QString& file) {
    QProcess process;
    process.start(TOPPLE_PROGRAM, {"run", file, "--steps", "180", "--json"});
    REQUIRE(process.waitForFinished());
    INFO(process.readAllStandardError().toStdString());
    REQUIRE(process.exitCode() == 0);
    return QJsonDocument::fromJson(process.readAllStandardOutput()).object();
}

/// Three lobes around (400, 200), drawn with an unsteady hand.
Ring clover() {
    Ring path;
    for (int i = 0; i < 120; ++i) {
        const double angle = i * pi / 60;
        path.push_back(Vec2{400, 200} + direction(angle) * (90 + 35 * std::cos(3 * angle) + i % 2));
    }
    return path;
}

void createIn(WindowDriver& editor, const QString& field, const QString& name) {
    editor.click(field);
    editor.type(name);
    editor.keys("Return");
}

} // namespace

TEST_CASE("The whole loop: draw a level, play it, save it, export it") {
    WindowDriver editor;
    const auto body = [&](std::size_t place) -> const scene::Body& { return editor.scene().bodies[place]; };
    const auto figure = [&]() -> const Figure& { return editor.bench().index().find(body(1).key)->figures[0]; };

    // A floor, within reach of what will swing above it.
    editor.keys("R");
    editor.drag({{100, 370}, {700, 400}});
    editor.choose("body.type", "Static");
    editor.enter("body.id", "floor");
    createIn(editor, "body.cbTypes", "GROUND");

    // A concave outline, simplified and decomposed as the slider moves.
    editor.click("tool.freehand");
    editor.drag(clover());
    REQUIRE(editor.scene().bodies.size() == 2);
    const std::size_t atFirst = figure().boundary[0].size();
    editor.press(editor.pointIn("shape.simplify.slider", 0.15));
    editor.moveTo(editor.pointIn("shape.simplify.slider", 0.4));
    const std::size_t vertices = figure().boundary[0].size();
    CHECK(vertices < atFirst);
    CHECK(figure().pieces.size() > 1);
    CHECK(std::ranges::all_of(figure().pieces, [](const Ring& piece) { return isConvex(piece); }));
    CHECK(editor.text("shape.simplify.note") == std::to_string(vertices) + " of " +
                                                    std::to_string(body(1).shapes[0].outline->size()) + " vertices · " +
                                                    std::to_string(figure().pieces.size()) + " pieces");
    editor.release(editor.pointIn("shape.simplify.slider", 0.4));

    // A material, a filter and a CbType.
    editor.choose("shape.material", "rubber");
    createIn(editor, "shape.filter", "swinging");
    createIn(editor, "body.cbTypes", "CLOVER");
    editor.keys("Alt+G"); // Ghost paths would tint it.
    const QColor rubber = editor.colorAt({430, 215});
    CHECK(rubber.red() > rubber.blue() + 30);

    editor.keys("J");
    editor.click(Vec2{500, 200});
    REQUIRE(editor.scene().joints.size() == 1);

    editor.click("menu.Add");
    editor.click("menu.add.listener");
    editor.choose("listener.options1.include", "CLOVER");
    editor.choose("listener.options2.include", "GROUND");

    // It swings down on to the floor. Stop puts it back.
    const Scene drawn = editor.scene();
    editor.click("play.toggle");
    editor.click("dock.events");
    CHECK(editor.waitFor([&] { return editor.shows("event.listener1"); }));
    CHECK(editor.bench().playback.frame()->find(body(1).key)->rotation < -0.1);
    editor.keys("Shift+F5");
    CHECK(editor.scene() == drawn);
    // Back to Select, and then to no selection, since a selected listener tints what it matches.
    for (int i = 0; i < 2; ++i) editor.keys("Esc");
    CHECK(editor.colorAt({430, 215}) == rubber);

    CHECK(editor.title() == "Untitled* – Topple");
    editor.keys("Ctrl+S");
    editor.enter("files.name", editor.file("loop"));
    CHECK(editor.title() == "loop.topple – Topple");

    editor.keys("Ctrl+W");
    CHECK(editor.scene().bodies.empty());
    editor.keys("Ctrl+O");
    editor.click("files.entry.loop.topple");
    editor.click("files.accept");
    REQUIRE(serializeScene(editor.scene(), SceneFormat::Text) == serializeScene(drawn, SceneFormat::Text));
    editor.click("outliner.body.polygon1");
    CHECK(editor.text("shape.material") == "rubber");
    CHECK(editor.text("shape.filter") == "swinging");
    CHECK(editor.shows("body.cbTypes.remove.CLOVER"));

    editor.keys("Ctrl+E");
    editor.keys("Return");
    const QJsonObject fromScene = runHeadless(editor.file("loop.topple"));
    const QJsonObject fromExport = runHeadless(editor.file("loop.topplebin"));
    CHECK_FALSE(fromScene["events"].toArray().empty());
    CHECK(fromScene["hash"].toString().size() == 16);
    CHECK(fromExport["hash"].toString().toStdString() == fromScene["hash"].toString().toStdString());
}
