#include "arranging.h"
#include "image_edits.h"
#include "joint_ends.h"
#include "joint_makers.h"
#include "layer_edits.h"
#include "level_problems.h"
#include "library.h"
#include "machines.h"
#include "temp_folder.h"
#include "testing.h"

// Where one feature of the editor meets another.
using namespace topple;

namespace {

Key newLayer(BenchDriver& bench) {
    Key layer{};
    bench.document.edit(Phrase("Add"), [&](Scene& scene, Selection&) { layer = addLayer(scene, Key::None).key; });
    return layer;
}

double totalArea(BenchDriver& bench) {
    double sum = 0;
    for (std::size_t i = 0; i < bench.scene().bodies.size(); ++i) sum += area(bench.figureOf(i).pieces);
    return sum;
}

/// A box of 100 by 100 at the origin, and an instance to its right.
void drawPrefabAndInstance(BenchDriver& bench) {
    bench.drawBox({0, 0}, {100, 100});
    placeInstance(bench);
}

} // namespace

TEST_CASE("A knife stroke through a prefab and its instance cuts each once", "[combined]") {
    BenchDriver bench;
    drawPrefabAndInstance(bench);
    bench.chooseTool("knife");
    bench.drag({-20, 30}, {{400, 30}});
    CHECK(bench.scene().bodies.size() == 4);
    CHECK(totalArea(bench) == Approx(20000));
}

TEST_CASE("A part cut from an instance is its own, and goes when overrides are reverted", "[combined]") {
    BenchDriver bench;
    drawPrefabAndInstance(bench);
    const double x = bench.scene().bodies[1].position.x;
    bench.chooseTool("knife");
    bench.drag({x, -20}, {{x, 120}});
    REQUIRE(bench.scene().bodies.size() == 3);
    CHECK(bench.scene().bodies[2].original == Key::None);
    revertSelection(bench);
    CHECK(bench.scene().bodies.size() == 2);
    CHECK(totalArea(bench) == Approx(20000));
}

TEST_CASE("Subtract keeps the body in the lower layer, whichever was drawn first", "[combined]") {
    BenchDriver bench;
    bench.drawBox({0, 0}, {40, 40});
    bench.drawBox({20, 20}, {120, 120});
    bench.set(bench.bodyRef(0), "layer", newLayer(bench));
    bench.selectAll();
    bench.combineSelection(Combination::Subtract);
    CHECK(totalArea(bench) == Approx(100 * 100 - 20 * 20));
}

TEST_CASE("Raise passes the next body of its own layer", "[combined]") {
    BenchDriver bench;
    for (int i = 0; i < 3; ++i) bench.drawBox({10.0 * i, 0}, {100, 100});
    const Ref raised = bench.bodyRef(0);
    bench.set(bench.bodyRef(1), "layer", newLayer(bench));
    bench.document.select({raised});
    restackSelection(bench, true, false);
    CHECK(bench.bodyRef(2) == raised);
}

TEST_CASE("Art that is copied without its body keeps its place and its layer", "[combined]") {
    BenchDriver bench;
    bench.drawBox({0, 0}, {100, 100});
    bench.set(bench.bodyRef(0), "layer", newLayer(bench));
    bench.document.edit(Phrase("Add"), [](Scene& scene, Selection& selection) {
        selection = {addImage(scene, "/art/a.png", {70, 20})};
        attachImage(scene, selection.begin()->key, scene.bodies[0].key);
    });
    BenchDriver other;
    pasteText(other, copySelection(bench), true);
    REQUIRE(other.scene().images.size() == 1);
    CHECK(other.scene().images[0].position == Vec2{70, 20});
    CHECK(other.scene().idOf(other.scene().images[0].layer) == "layer1");
}

TEST_CASE("A wheel's motor is as strong whatever else the level holds", "[combined]") {
    const auto strengthIn = [](Scene scene) {
        addWheel(scene, {scene.bodies[0].key, {0, 20}}, 15);
        return scene.joints[scene.joints.size() - 1].maxForce;
    };
    Scene busy = machine();
    attachImage(busy, addImage(busy, "/art/a.png", {}).key, busy.bodies[1].key);
    busy.bodies.update(busy.bodies[0].key,
                       [other = busy.bodies[1].key](scene::Body& body) { body.custom = {{"target", other}}; });
    CHECK(strengthIn(machine()) > 0.0);
    CHECK(strengthIn(busy) == strengthIn(machine()));
}

TEST_CASE("A wheel fitted to a prefab reaches its instances", "[combined]") {
    BenchDriver bench;
    drawPrefabAndInstance(bench);
    bench.chooseTool("wheel");
    bench.drag({20, 90}, {{20, 110}});
    CHECK(bench.scene().bodies.size() == 4);
    CHECK(bench.scene().joints.size() == 6);
}

TEST_CASE("A rope or a bridge is one compound, which a click selects and Delete removes", "[combined]") {
    BenchDriver bench;
    const std::string tool = GENERATE("rope", "bridge");
    bench.chooseTool(tool);
    bench.drag({0, 0}, {{192, 0}});
    REQUIRE(bench.scene().compounds.size() == 1);
    CHECK(bench.scene().compounds[0].id == tool + "1");

    bench.chooseTool("select");
    bench.document.select({});
    bench.click({{80, 0}});
    bench.deleteSelection();
    CHECK(bench.scene() == Scene());
}

TEST_CASE("A listener's users leave out what it excludes", "[combined]") {
    Scene scene = machine();
    const Key ghost = addRecord(scene, Kind::CbType, "ghost").key;
    scene.bodies.update(scene.bodies[0].key, [&](scene::Body& body) { body.cbTypes = {ghost}; });
    const Ref listener = addRecord(scene, Kind::Listener, "hit");
    scene.listeners.update(listener.key, [&](scene::Listener& record) {
        record.options1 = record.options2 = {{scene::builtin::anyBody}, {ghost}};
    });
    const Selection users = usersOf(scene, {listener});
    CHECK(users.size() == scene.bodies.size() - 1);
    CHECK_FALSE(users.contains(recordAt(scene, Kind::Body, 0)));
}

TEST_CASE("Copies of a compound stay in its layer", "[combined]") {
    BenchDriver bench;
    bench.drawBox({0, 0}, {100, 100});
    groupSelection(bench);
    bench.document.setCurrentLayer(newLayer(bench));
    GENERATE(true, false) ? bench.duplicateSelection() : repeatInRow(bench);
    REQUIRE(bench.scene().bodies.size() > 1);
    for (const scene::Body& body : bench.scene().bodies) CHECK(body.layer == Key::None);
}

TEST_CASE("What was copied before a level was first saved keeps its references there", "[combined]") {
    BenchDriver bench;
    bench.drawBox({0, 0}, {100, 100});
    groupSelection(bench);
    bench.document.select({bench.bodyRef(0)});
    const std::string copied = copySelection(bench);
    const TempFolder folder;
    bench.document.save(folder / "level.topple");
    pasteText(bench, copied, true);
    REQUIRE(bench.scene().bodies.size() == 2);
    CHECK(bench.scene().bodies[1].compound == bench.scene().compounds[0].key);
}

TEST_CASE("Instances of a car are no problem, and each finds a free place", "[combined]") {
    BenchDriver bench;
    bench.drawBox({0, 0}, {100, 30});
    bench.chooseTool("wheel");
    bench.drag({20, 40}, {{38, 40}});
    bench.selectAll();
    placeInstance(bench);
    goToPrefab(bench);
    placeInstance(bench);
    CHECK(bench.scene().bodies.size() == 6);
    for (const LevelProblem& problem : findProblems(bench.scene())) FAIL_CHECK(problem.message());
}

TEST_CASE("A mirrored and turned instance follows its prefab as a mirror image", "[combined]") {
    const Vec2 mirror = GENERATE(Vec2{-1, 1}, Vec2{1, -1});
    const auto build = [&](bool editFirst) {
        BenchDriver bench;
        bench.drawPolygon({{0, 0}, {100, 0}, {0, 40}});
        bench.chooseTool("motor");
        bench.click({{20, 10}});
        bench.selectAll();
        placeInstance(bench);
        const Selection instance = bench.document.selection();
        const auto editPrefab = [&] {
            bench.set(recordAt(bench.scene(), Kind::Joint, 0), "rate", 5.0);
            bench.document.select({bench.bodyRef(0)});
            bench.options.destination = Workbench::Destination::SelectedBody;
            bench.drawBox({10, -20}, {30, 0});
        };
        if (editFirst) editPrefab();
        bench.document.select(instance);
        bench.document.edit(Phrase("Flip"), [&](Scene& scene, Selection&) {
            transform(scene, bench.load(), Motion::scaling({300, 0}, mirror));
            transform(scene, bench.load(), Motion::turning({300, 0}, 2));
        });
        if (!editFirst) editPrefab();
        CHECK(bench.scene().joints[1].rate == -5);
        const Key twin = bench.bodyRef(1).key;
        return bench.index().find(twin)->figures.at(1).bounds(poseOf(bench.scene(), twin));
    };
    const Aabb followed = build(false);
    const Aabb mirrored = build(true);
    CHECK(length(followed.min - mirrored.min) + length(followed.max - mirrored.max) < 1e-3);
}

TEST_CASE("An instance keeps its layer, and selecting it makes that layer current", "[combined]") {
    BenchDriver bench;
    drawPrefabAndInstance(bench);
    const Selection instance = bench.document.selection();
    const Key layer = newLayer(bench);
    moveSelectionToLayer(bench.document, layer);
    revertSelection(bench);
    CHECK(bench.scene().bodies[1].layer == layer);
    goToPrefab(bench);
    CHECK(bench.document.currentLayer() == Key::None);
    bench.document.select(instance);
    CHECK(bench.document.currentLayer() == layer);
}
