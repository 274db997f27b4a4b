#include "bench_driver.h"
#include "testing.h"

using namespace topple;

namespace {

Ring shownVertices(BenchDriver& bench) {
    Ring points;
    for (const Vertex& vertex : verticesOf(bench.index(), bench.document.selection())) points.push_back(vertex.point);
    return points;
}

void editSquare(BenchDriver& bench) {
    bench.drawBox({0, 0}, {100, 100});
    bench.chooseTool("vertices");
}

void doubleClickAt(BenchDriver& bench, Vec2 point) {
    bench.click({point});
    bench.tool().press({point});
    bench.tool().doubleClick({point});
    bench.tool().release({point});
}

} // namespace

TEST_CASE("Double clicks open a polygon and add a vertex, and Delete removes it") {
    BenchDriver bench;
    bench.drawPolygon({{0, 0}, {100, 0}, {100, 100}});
    bench.chooseTool("select");
    doubleClickAt(bench, {70, 30});
    REQUIRE(bench.chosenTool().name == "vertices");

    doubleClickAt(bench, {40.3, -6});
    CHECK(shownVertices(bench) == Ring{{0, 0}, {40, 0}, {100, 0}, {100, 100}});
    bench.deleteSelection();
    bench.deleteSelection();
    CHECK(shownVertices(bench) == Ring{{0, 0}, {100, 0}, {100, 100}});

    bench.click({{0, 0}});
    bench.deleteSelection();
    CHECK(bench.scene().bodies.empty());
    CHECK(bench.document.selection().empty());
}

TEST_CASE("A dragged vertex of a turned body follows the pointer, as one step that Esc cancels") {
    BenchDriver bench;
    editSquare(bench);
    bench.set(bench.bodyRef(0), "rotation", pi / 2);
    const std::string before = bench.bytes();
    bench.startDrag({100, 0}, {{150, -20}});
    bench.backOut();
    CHECK(bench.bytes() == before);

    bench.drag({101, 1}, {{151.3, -19.2}});
    CHECK(length(shownVertices(bench)[0] - Vec2{150, -20}) < 1e-9);
    bench.document.undo();
    CHECK(bench.bytes() == before);
}

TEST_CASE("Of ten vertices, just the three selected turn by 15 degrees") {
    BenchDriver bench;
    const Ring drawn{{0, 0},     {50, -20}, {100, 0},   {140, 60},  {150, 120},
                     {120, 180}, {50, 200}, {-20, 180}, {-50, 120}, {-40, 60}};
    bench.drawPolygon(drawn);
    bench.chooseTool("vertices");
    bench.drag({-30, -40}, {{130, 20}});
    const Vec2 pivot{50, -10};
    const Vec2 knob{50, -56};
    bench.drag(knob, {.position = pivot + rotate(knob - pivot, 0.3), .shift = true});

    const Ring turned = shownVertices(bench);
    for (std::size_t i = 0; i < 3; ++i) CHECK(length(turned[i] - pivot - rotate(drawn[i] - pivot, pi / 12)) < 1e-3);
    for (std::size_t i = 3; i < 10; ++i) CHECK(turned[i] == drawn[i]);
}

TEST_CASE("Vertices scale from the opposite corner") {
    BenchDriver bench;
    editSquare(bench);
    bench.selectAll();
    const bool proportional = GENERATE(false, true);
    bench.drag({114, 114}, {.position = {214, 64}, .shift = proportional});
    const double height = proportional ? 200 : 50;
    CHECK(shownVertices(bench) == Ring{{0, 0}, {200, 0}, {200, height}, {0, height}});
}

TEST_CASE("Vertices are nudged and typed, but never flattened") {
    BenchDriver bench;
    editSquare(bench);
    bench.click({{0, 0}});
    bench.tool().fields()[0].set(-12.5);
    bench.nudge({0, 1});
    CHECK(shownVertices(bench)[0] == Vec2{-12.5, 1});
    bench.document.undo();
    bench.document.undo();

    bench.click({.position = {100, 0}, .shift = true});
    bench.tool().fields()[1].set(100);
    CHECK(area(bench.figureOf(0).pieces) == 10000);
}

TEST_CASE("A hole's vertices move, and the hole goes with its third last") {
    BenchDriver bench;
    editSquare(bench);
    bench.set({Kind::Shape, bench.scene().bodies[0].shapes[0].key, bench.bodyRef(0).key}, "sensor", true);
    bench.drawPolygon({{20, 20}, {60, 20}, {20, 60}});
    bench.selectAll();
    bench.combineSelection(Combination::Subtract);
    bench.chooseTool("vertices");
    bench.drag({60, 20}, {{80, 20}});
    CHECK(area(bench.figureOf(0).pieces) == Approx(10000 - 60 * 40 / 2.0));
    bench.deleteSelection();
    CHECK(area(bench.figureOf(0).pieces) == Approx(10000));
    CHECK(bench.scene().bodies[0].shapes[0].sensor);
}

TEST_CASE("An open polyline has no edge between its ends, and an undo leaves no stale vertex selected") {
    BenchDriver bench;
    bench.chooseTool("polyline");
    for (const Vec2 point : Ring{{0, 0}, {100, 0}, {100, 100}}) bench.click({point});
    bench.tool().key(ToolKey::Enter);
    bench.chooseTool("vertices");
    doubleClickAt(bench, {50, 50});
    doubleClickAt(bench, {100, 50});
    bench.drag({100, 50}, {{130, 50}});
    CHECK(shownVertices(bench) == Ring{{0, 0}, {100, 0}, {130, 50}, {100, 100}});

    bench.document.undo();
    bench.document.undo();
    bench.deleteSelection();
    CHECK(shownVertices(bench) == Ring{{0, 0}, {100, 0}, {100, 100}});
}
