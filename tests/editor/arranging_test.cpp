#include "arranging.h"
#include "machines.h"
#include "testing.h"
#include "transform_handles.h"

using namespace topple;

namespace {

void apply(BenchDriver& bench, const Motion& motion) {
    bench.document.edit(Phrase("Set"), [&](Scene& scene, Selection&) { transform(scene, bench.load(), motion); });
}

Aabb boxOf(BenchDriver& bench, std::size_t place) {
    return bench.index().bounds({bench.bodyRef(place)});
}

void dragGrip(BenchDriver& bench, Vec2 grip, Pointer by) {
    const Vec2 from = TransformHandles::of(bench)->placeOf(grip);
    by.position += from;
    bench.drag(from, by);
}

} // namespace

TEST_CASE("A turned or mirrored machine moves as the image of the first", "[arrange]") {
    const Motion motion =
        GENERATE(Motion::turning({30, 70}, 37 * pi / 180), Motion::turning({}, 4), Motion::scaling({5, 5}, {-1, 1}),
                 Motion::scaling({5, 5}, {1, -1}), Motion::scaling({5, 5}, {-1, 1}, 0.6));
    BenchDriver bench{Document(machine())};
    const Ring expected = placesAfterPlay(bench.scene());
    bench.selectAll();
    apply(bench, motion);
    const Ring places = placesAfterPlay(bench.scene());
    for (std::size_t i = 0; i < places.size(); ++i) CHECK(length(places[i] - motion.map.point(expected[i])) < 0.05);
}

TEST_CASE("A mirrored arm's limits and motor run the other way, and a second flip restores the file", "[arrange]") {
    BenchDriver bench{Document(machine())};
    const std::string before = bench.bytes();
    bench.document.select({bench.bodyRef(0)});
    apply(bench, Motion::scaling({}, {-1, 1}));
    CHECK(*bench.scene().joints[1].min == Approx(-45 * pi / 180));
    CHECK(*bench.scene().joints[1].max == Approx(20 * pi / 180));
    CHECK(bench.scene().joints[2].rate == -pi / 2);
    apply(bench, Motion::scaling({}, {-1, 1}));
    CHECK(bench.bytes() == before);
}

TEST_CASE("Scale is baked into shapes, anchors, lengths and art", "[arrange]") {
    Scene scene = machine();
    scene.images.set(
        {.key = scene.newKey(), .id = "art", .path = "a.png", .body = scene.bodies[0].key, .position = {4, 2}});
    BenchDriver bench{Document(scene)};
    bench.selectAll();
    const Motion motion = Motion::scaling({10, 10}, {-2, 0.5});
    apply(bench, motion);

    for (std::size_t i = 0; i < scene.bodies.size(); ++i) CHECK(area(bench.figureOf(i).pieces) == Approx(40 * 16));
    for (std::size_t i = 0; i < scene.joints.size(); ++i) {
        const Ring was = placesOf(scene, scene.joints[i]);
        const Ring now = placesOf(bench.scene(), bench.scene().joints[i]);
        for (std::size_t end = 0; end < was.size(); ++end) CHECK(length(now[end] - motion.map.point(was[end])) < 1e-4);
    }
    CHECK(*bench.scene().joints[4].max == Approx(length({160, 6.5})));
    CHECK(bench.scene().images[0].position == Vec2{-8, 1});
    CHECK(bench.scene().images[0].scale == Vec2{-2, 0.5});
}

TEST_CASE("Grips scale, mirror and turn, and leave tidy numbers", "[arrange]") {
    BenchDriver bench;
    bench.drawBox({0, 0}, {100, 50});
    bench.chooseTool("select");
    dragGrip(bench, {1, 1}, {{20.3, 9.8}});
    CHECK(boxOf(bench, 0) == Aabb{{0, 0}, {120, 60}});
    dragGrip(bench, {1, 1}, {.position = {120, 5}, .shift = true});
    CHECK(boxOf(bench, 0) == Aabb{{0, 0}, {240, 120}});
    dragGrip(bench, {1, 0}, {{-300, 40}});
    CHECK(boxOf(bench, 0) == Aabb{{-60, 0}, {0, 120}});
    dragGrip(bench, {0, 0}, {.position = {50, 0}, .shift = true});
    CHECK(bench.scene().bodies[0].rotation == Approx(pi / 6));
    dragGrip(bench, {1, 0}, {direction(pi / 6) * 40});
    CHECK(bench.scene().bodies[0].shapes[0].size == Vec2{100, 120});
}

TEST_CASE("Corners snap to other shapes' vertices, and to a grid of any size", "[arrange]") {
    BenchDriver bench;
    bench.drawBox({3, 3}, {47, 47});
    bench.options.snapVertices = true;
    bench.drawBox({50, 44}, {90, 90});
    CHECK(boxOf(bench, 1).min == Vec2{47, 47});
    bench.chooseTool("select");
    bench.drag({70, 70}, {{72, 29}});
    CHECK(boxOf(bench, 1).min == Vec2{47, 4});

    bench.options.snap = true;
    bench.tool().fields().front().set(32);
    bench.drag({70, 20}, {{170, 120}});
    CHECK(boxOf(bench, 1).min == Vec2{160, 96});
}

TEST_CASE("Things are aligned, spaced and restacked", "[arrange]") {
    BenchDriver bench;
    bench.drawBox({0, 0}, {20, 20});
    bench.drawBox({10, 10}, {50, 90});
    bench.drawBox({200, 30}, {210, 40});
    const Ref first = bench.bodyRef(0);
    bench.document.select({first});
    restackSelection(bench, true, false);
    restackSelection(bench, true, false);
    CHECK(bench.bodyRef(1) == first);
    restackSelection(bench, false, true);
    CHECK(bench.bodyRef(0) == first);

    bench.selectAll();
    alignSelection(bench, Axis::Y, 1);
    distributeSelection(bench, Axis::X);
    CHECK(boxOf(bench, 0) == Aabb{{0, 70}, {20, 90}});
    CHECK(boxOf(bench, 1) == Aabb{{90, 10}, {130, 90}});
    CHECK(boxOf(bench, 2) == Aabb{{200, 80}, {210, 90}});
}

TEST_CASE("A compound is picked, moved, copied and deleted whole, and opened by a double click", "[arrange]") {
    BenchDriver bench;
    bench.drawBox({0, 0}, {40, 40});
    bench.drawBox({100, 0}, {140, 40});
    bench.chooseTool("select");
    bench.selectAll();
    groupSelection(bench);
    const Selection compound = bench.document.selection();
    bench.selectAll();
    CHECK(bench.document.selection() == compound);
    bench.document.select({});
    bench.drag({20, 20}, {{20, 120}});
    CHECK(bench.document.selection() == compound);
    CHECK(boxOf(bench, 1).min == Vec2{100, 100});

    bench.duplicateSelection();
    CHECK(bench.scene().bodies[3].compound == bench.scene().compounds[1].key);
    bench.deleteSelection();
    CHECK(bench.scene().bodies.size() == 2);

    bench.click({{20, 120}});
    bench.tool().doubleClick({{20, 120}});
    CHECK(bench.document.selection() == Selection{bench.bodyRef(0)});
    bench.click({{120, 120}});
    CHECK(bench.document.selection() == Selection{bench.bodyRef(1)});
    bench.document.select(compound);
    ungroupSelection(bench);
    CHECK(bench.scene().compounds.empty());
    CHECK(bench.document.selection().size() == 2);
}

TEST_CASE("A pasted machine brings what it uses, and plays the same in another level", "[arrange]") {
    Scene scene = machine();
    const Key clay = addRecord(scene, Kind::Material, "clay").key;
    addRecord(scene, Kind::Material, "unused");
    scene.materials.update(clay, [](scene::Material& material) { material.properties.density = 9; });
    scene.bodies.update(scene.bodies[2].key, [&](scene::Body& body) {
        body.shapes[0].material = clay;
        body.custom = {{"friend", scene.bodies[3].key}};
    });
    BenchDriver from{Document(scene)};
    from.selectAll();
    Scene empty;
    empty.space = scene.space;
    addRecord(empty, Kind::Fluid, "water");
    BenchDriver to{Document(empty)};
    pasteText(to, copySelection(from), true);
    CHECK(placesAfterPlay(to.scene()) == placesAfterPlay(scene));
    CHECK(to.scene().bodies[2].id == "part3");

    to.pointer = Pointer{{0, 900}};
    pasteText(to, copySelection(from), false);
    CHECK(to.scene().materials.size() == 1);
    CHECK(std::get<Key>(to.scene().bodies[8].custom[0].value) == to.scene().bodies[9].key);
    CHECK(length(extentOf(to.index(), to.load().records).center() - Vec2{0, 900}) < 1);
    const std::string before = to.bytes();
    CHECK_THROWS_AS(pasteText(to, "{ nonsense", false), Error);
    CHECK(to.bytes() == before);
}

TEST_CASE("Repeating previews its copies, and keeps them as one step", "[arrange]") {
    BenchDriver bench;
    bench.drawBox({90, -10}, {110, 10});
    repeatInRow(bench);
    CHECK(bench.scene().bodies.size() == 4);
    bench.backOut();
    CHECK(bench.scene().bodies.size() == 1);

    repeatInRing(bench);
    bench.click({{0, 0}});
    bench.tool().fields().front().set(4);
    bench.tool().key(ToolKey::Enter);
    REQUIRE(bench.scene().bodies.size() == 4);
    CHECK(bench.scene().bodies[1].position == Vec2{0, 100});
    CHECK(bench.scene().bodies[3].rotation == Approx(1.5 * pi));
    bench.document.undo();
    CHECK(bench.scene().bodies.size() == 1);
}
