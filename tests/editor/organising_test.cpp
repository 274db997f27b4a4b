#include "bench_driver.h"
#include "drops.h"
#include "edits.h"
#include "layer_edits.h"
#include "layers.h"
#include "level_outline.h"
#include "library.h"
#include "nesting.h"
#include "testing.h"

#include <random>

using namespace topple;

namespace {

Ref addBox(Scene& scene) {
    return addBody(scene, "box", {}, {.type = scene::ShapeType::Box, .size = {40, 40}});
}

bool sameRows(const Outline& a, const Outline& b) {
    return std::ranges::equal(a.rows(), b.rows(), [](auto x, auto y) { return x.ref == y.ref && x.depth == y.depth; });
}

void unfoldAll(Outline& outline) {
    for (std::size_t row = 0; row < outline.rows().size(); ++row) outline.setOpen(outline.rows()[row].ref, true);
}

Key addCurrentLayer(Document& document) {
    document.edit(Phrase("Add"), [&](Scene& scene, Selection& added) { added = {addLayer(scene, Key::None)}; });
    document.select(document.selection());
    return document.currentLayer();
}

} // namespace

TEST_CASE("An outline that follows random edits equals one made afresh", "[organising]") {
    const std::string words = GENERATE("", "1");
    std::mt19937 random(GENERATE(1, 2, 3));
    Document document;
    LevelOutline outline;
    outline.update(document.scene());
    outline.search(words);
    for (int i = 0; i < 300; ++i) {
        const auto anyRow = [&] { return random() % outline.rows().size(); };
        const auto choice = outline.rows().empty() ? 0 : random() % 12;
        document.edit(Phrase("Edit"), [&](Scene& scene, Selection&) {
            if (choice < 2) {
                addBox(scene);
            } else if (choice == 2) {
                addRecord(scene, Kind::Compound, IdMaker(scene).next("compound"));
            } else if (choice == 3 && scene.layers.size() < 3) {
                addLayer(scene, Key::None);
            } else if (choice == 3 && !scene.bodies.empty()) {
                addJoint(scene, scene::JointType::Pivot, {}, {scene.bodies[0].key});
            } else if (const Ref ref = outline.rows()[anyRow()].ref; ref.key != Key::None && choice < 10) {
                const Drop drop = dropAt(outline, {ref}, anyRow(), static_cast<double>(random() % 10) / 10);
                if (choice == 4) eraseRecords(scene, {ref});
                if (choice > 4 && !refusal(outline, {ref}, drop)) applyDrop(scene, outline, {ref}, drop);
            }
        });
        if (choice == 10) document.undo();
        outline.update(document.scene());

        const Scene& scene = document.scene();
        LevelOutline fresh;
        fresh.update(scene);
        fresh.search(words);
        unfoldAll(outline);
        unfoldAll(fresh);
        REQUIRE(sameRows(outline, fresh));
        for (const scene::Body& body : scene.bodies)
            REQUIRE(outline.rowOf({Kind::Body, body.key}).has_value() == (body.id.find(words) != std::string::npos));
        for (const scene::Compound& each : scene.compounds)
            REQUIRE_FALSE(liesInAny(scene, {Kind::Compound, each.key}, {{Kind::Compound, each.key}}));
    }
}

TEST_CASE("Moving a body lays out no rows", "[organising]") {
    Scene scene;
    const Ref box = addBox(scene);
    LevelOutline outline;
    CHECK(outline.update(scene));
    scene.bodies.update(box.key, [](scene::Body& body) { body.position = {5, 5}; });
    CHECK_FALSE(outline.update(scene));
}

TEST_CASE("Tools take the topmost layer first, and pass over hidden and locked ones", "[organising]") {
    BenchDriver bench;
    const Key layer = addCurrentLayer(bench.document);
    bench.drawBox({0, 0}, {100, 100});
    bench.document.setCurrentLayer(Key::None);
    bench.drawBox({0, 0}, {100, 100});
    const Ref upper = bench.bodyRef(0);
    const Ref lower = bench.bodyRef(1);
    CHECK(layerOf(bench.scene(), upper) == layer);
    CHECK(bench.index().pick({50, 50}, 1) == std::vector{upper, lower});

    bench.set({Kind::Layer, layer}, GENERATE("hidden", "locked"), true);
    CHECK(bench.index().pick({50, 50}, 1) == std::vector{lower});
    CHECK(bench.index().within({{-10, -10}, {110, 110}}) == std::vector{lower});
    bench.chooseTool("select");
    bench.selectAll();
    CHECK(bench.document.selection() == Selection{lower});

    bench.document.setCurrentLayer(layer);
    bench.chooseTool("knife");
    bench.drag({50, -20}, {{50, 120}});
    REQUIRE(bench.scene().bodies.size() == 3);
    CHECK(layerOf(bench.scene(), bench.bodyRef(2)) == Key::None);
    CHECK_THROWS_WITH(bench.drawBox({200, 0}, {300, 100}), mentions("the current layer \"layer1\" is"));
}

TEST_CASE("Changing a preset overrides it, and deleting that brings it back", "[organising]") {
    BenchDriver bench;
    const Ref wood{Kind::Material, scene::builtin::wood};
    const Material preset = bench.scene().material(wood.key);
    bench.set(wood, "density", preset.density);
    CHECK(bench.scene().materials.empty());
    bench.set(wood, "density", 9.0);
    CHECK(bench.scene().material(wood.key).density == 9);
    CHECK(bench.scene().material(wood.key).elasticity == preset.elasticity);
    bench.document.select({wood});
    bench.deleteSelection();
    CHECK(bench.scene().material(wood.key) == preset);
}
