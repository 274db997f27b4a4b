#include "bench_driver.h"
#include "joint_ends.h"
#include "testing.h"

using namespace topple;

TEST_CASE("A rectangle is saved in whole pixels, whichever way it is dragged") {
    BenchDriver bench;
    bench.drawBox({110.433, 60.2}, {10.1, 19.8});
    const scene::Body& box = bench.scene().bodies[0];
    CHECK(box.id == "box1");
    CHECK(box.position == Vec2{60, 40});
    CHECK(box.shapes[0].size == Vec2{100, 40});

    bench.drag({0, 0}, {.position = {-30, 50}, .shift = true});
    CHECK(bench.scene().bodies[1].id == "box2");
    CHECK(bench.scene().bodies[1].shapes[0].size == Vec2{50, 50});
}

TEST_CASE("Ctrl inverts snapping") {
    BenchDriver bench;
    bench.options.snap = GENERATE(false, true);
    bench.chooseTool("circle");
    bench.drag({0, 0}, {.position = {33, 0}, .control = true});
    CHECK(bench.scene().bodies[0].shapes[0].radius == (bench.options.snap ? 33 : 30));
}

TEST_CASE("A click with a drawing tool leaves nothing") {
    BenchDriver bench;
    bench.chooseTool(GENERATE("rectangle", "circle", "polygon", "freehand", "pivot", "weld", "distance"));
    bench.click({{5, 5}});
    bench.tool().key(ToolKey::Enter);
    CHECK(bench.scene() == Scene());
    CHECK_FALSE(bench.document.modified());
}

TEST_CASE("Awkward outlines become the solids that they look like") {
    BenchDriver bench;
    bench.drawPolygon({{0, 0}, {50, 20}, {50, 20}, {100, 0}, {100, 60}, {0, 60}});
    CHECK(area(bench.figureOf(0).pieces) == Approx(5000));

    bench.drawPolygon({{0, 0}, {100, 100}, {100, 0}, {0, 100}});
    REQUIRE(bench.figureOf(1).pieces.size() == 2);
    for (const Ring& piece : bench.figureOf(1).pieces) CHECK(signedArea(piece) == Approx(2500));
}

TEST_CASE("A polygon closes by its first point or a double click, with no point doubled") {
    BenchDriver bench;
    bench.chooseTool("polygon");
    for (const Vec2 point : Ring{{0, 0}, {80, 0}, {500, 500}}) bench.click({point});
    bench.tool().key(ToolKey::Backspace);
    bench.click({{80, 60}});
    SECTION("first point") {
        bench.click({{3, 2}});
    }
    SECTION("double click") {
        bench.click({{81, 61}});
        bench.tool().doubleClick({{81, 61}});
    }
    REQUIRE(bench.scene().bodies.size() == 1);
    CHECK(*bench.scene().bodies[0].shapes[0].outline == Ring{{-40, -30}, {40, -30}, {40, 30}});
}

TEST_CASE("A freehand stroke is kept whole, and simplified afterwards") {
    BenchDriver bench;
    bench.chooseTool("freehand");
    bench.tool().press({{100, 0}});
    for (int i = 1; i < 100; ++i) bench.tool().move({direction(i * pi / 50) * 100});
    bench.tool().release({direction(99 * pi / 50) * 100});

    CHECK(bench.scene().bodies[0].shapes[0].outline->size() == 100);
    CHECK(bench.figureOf(0).boundary[0].size() < 40);
    CHECK(area(bench.figureOf(0).boundary) == within(2 * 2 * pi * 100, pi * 100 * 100));
}

TEST_CASE("Selecting by click, Shift, Alt and box") {
    BenchDriver bench;
    bench.drawBox({0, 0}, {100, 100});
    bench.drawBox({50, 50}, {150, 150});
    bench.drawPolygon({{300, 0}, {400, 0}, {400, 100}});
    const Ref low = bench.bodyRef(0);
    const Ref high = bench.bodyRef(1);
    const Selection& selection = bench.document.selection();
    bench.chooseTool("select");

    bench.click({{75, 75}});
    CHECK(selection == Selection{high});
    bench.click({.position = {75, 75}, .alt = true});
    CHECK(selection == Selection{low});
    bench.click({.position = {140, 140}, .shift = true});
    CHECK(selection == Selection{low, high});
    bench.click({.position = {10, 10}, .shift = true});
    CHECK(selection == Selection{high});
    bench.click({{310, 90}});
    CHECK(selection.empty());
    // It overlaps the triangle's box, but not the triangle.
    bench.drag({320, 200}, {{90, 60}});
    CHECK(selection == Selection{low, high});
}

TEST_CASE("A drag is one step, and Esc takes it back") {
    BenchDriver bench;
    bench.drawBox({0, 0}, {100, 100});
    const std::string before = bench.bytes();
    bench.chooseTool("select");

    bench.startDrag({50, 50}, {{250, 90}});
    CHECK(bench.scene().bodies[0].position == Vec2{250, 90});
    bench.backOut();
    bench.tool().release({{250, 90}});
    CHECK(bench.bytes() == before);

    bench.drag({50, 50}, {.position = {250, 90}, .shift = true});
    CHECK(bench.scene().bodies[0].position == Vec2{250, 50});
    bench.document.undo();
    CHECK(bench.bytes() == before);
}

TEST_CASE("New joints start satisfied, and follow their bodies") {
    BenchDriver bench;
    bench.drawBox({0, 0}, {100, 100});
    bench.drawBox({50, 50}, {150, 150});
    bench.set(bench.bodyRef(1), "rotation", 0.5);
    bench.chooseTool("weld");
    bench.click({{80, 80}});
    bench.chooseTool("pivot");
    bench.click({{10, 10}});
    bench.chooseTool("distance");
    bench.drag({100, -200}, {{100, 120}});

    const auto& joints = bench.scene().joints;
    REQUIRE(joints.size() == 3);
    CHECK(joints[0].body1 == bench.bodyRef(0).key);
    CHECK(joints[0].phase == 0.5);
    CHECK(joints[1].body1 == scene::builtin::world);
    CHECK(joints[2].max == 320);

    bench.document.select({bench.bodyRef(0), bench.bodyRef(1)});
    bench.nudge({7, -3});
    for (const scene::Joint& joint : joints) {
        const std::vector<Vec2> places = placesOf(bench.scene(), joint);
        CHECK(length(places[1] - places[0]) == within(1e-5, joint.max.value_or(0)));
    }
}

TEST_CASE("The joint tools make no joint that would stop the level from playing") {
    BenchDriver bench;
    bench.drawBox({0, 0}, {100, 100});
    bench.set(bench.bodyRef(0), "type", static_cast<std::int64_t>(GENERATE(BodyType::Static, BodyType::Kinematic)));
    const std::string tool = GENERATE("pivot", "weld", "distance");
    bench.chooseTool(tool);
    bench.pointer = Pointer{{20, 20}};
    bench.drag({20, -200}, *bench.pointer);
    CHECK(bench.scene().joints.empty());
    CHECK_THAT(bench.tool().hint().source(), mentions("dynamic body"));

    bench.drawBox({0, 0}, {60, 80});
    bench.chooseTool(tool);
    bench.drag({90, 90}, *bench.pointer);
    REQUIRE(bench.scene().joints.size() == 1);
    CHECK(whyUnplayable(bench.scene()).empty());
}

TEST_CASE("A duplicated car's joints hold its own wheels, clear of the first") {
    BenchDriver bench;
    bench.drawBox({0, 0}, {100, 30});
    bench.drawBox({0, 20}, {20, 40});
    bench.chooseTool("pivot");
    bench.click({{12, 27}});
    CHECK(bench.scene().joints[0].anchor2 == Vec2{});
    bench.document.select({bench.bodyRef(0), bench.bodyRef(1)});
    const Aabb original = bench.index().bounds();
    bench.duplicateSelection();

    REQUIRE(bench.scene().joints.size() == 2);
    CHECK(bench.scene().joints[1].body1 == bench.bodyRef(2).key);
    CHECK(bench.scene().joints[1].body2 == bench.bodyRef(3).key);
    CHECK_FALSE(bench.index().bounds(bench.document.selection()).overlaps(original));
}
