#include "bench_driver.h"
#include "testing.h"

#include <topple/level.h>
#include <topple/space.h>

using namespace topple;

namespace {

double filledBy(BenchDriver& bench, std::size_t place) {
    double sum = 0;
    for (const Figure& figure : bench.index().find(bench.bodyRef(place).key)->figures) sum += area(figure.pieces);
    return sum;
}

} // namespace

TEST_CASE("A drag with a shape tool is one step, and a click or Esc leaves nothing") {
    BenchDriver bench;
    bench.drawBox({0, 0}, {100, 100});
    const std::string before = bench.bytes();
    bench.chooseTool(GENERATE("capsule", "regular", "brush", "knife"));
    bench.click({{5, 5}});
    bench.startDrag({-20, 40}, {{120, 50}});
    bench.backOut();
    bench.tool().release({{120, 50}});
    CHECK(bench.bytes() == before);

    bench.drag({-20, 40}, {{120, 50}});
    CHECK(bench.scene().bodies.size() == 2);
    Space space;
    CHECK_NOTHROW(Level(space, parseScene(bench.bytes())));
    bench.document.undo();
    CHECK(bench.bytes() == before);
}

TEST_CASE("A capsule and a regular polygon take the typed width and sides") {
    BenchDriver bench;
    bench.chooseTool("capsule");
    bench.tool().fields()[1].set(40);
    bench.drag({0, 0}, {{100, 0}});
    CHECK(bench.index().bounds() == Aabb{{-20, -20}, {120, 20}});

    bench.chooseTool("regular");
    bench.tool().fields()[1].set(12);
    bench.drag({0, 0}, {{60, 80}});
    CHECK(filledBy(bench, 1) == within(1, 3 * 100 * 100));
}

TEST_CASE("A shape drawn into a turned body lies where it was drawn, in that body's material") {
    BenchDriver bench;
    bench.drawBox({0, 0}, {40, 20});
    const Ref host = bench.bodyRef(0);
    bench.set(host, "rotation", 0.7);
    bench.set({Kind::Shape, bench.scene().bodies[0].shapes[0].key, host.key}, "material", scene::builtin::ice);
    bench.options.destination = Workbench::Destination::SelectedBody;
    bench.drawBox({100, 0}, {160, 30});
    bench.drawPolygon({{200, 0}, {260, 0}, {200, 40}});
    bench.chooseTool("capsule");
    bench.drag({300, 15}, {{400, 15}});

    REQUIRE(bench.scene().bodies.size() == 1);
    const SceneIndex::BodyEntry& entry = *bench.index().find(host.key);
    const std::vector<Aabb> drawn{{{100, 0}, {160, 30}}, {{200, 0}, {260, 40}}, {{285, 0}, {415, 30}}};
    REQUIRE(entry.figures.size() == 4);
    for (std::size_t i = 0; i < drawn.size(); ++i) {
        const Aabb placed = entry.figures[i + 1].bounds(Transform::pose(entry.body->position, 0.7));
        CHECK(length(placed.min - drawn[i].min) + length(placed.max - drawn[i].max) < 1e-4);
        CHECK(entry.body->shapes[i + 1].material == scene::builtin::ice);
    }
}

TEST_CASE("Crossings, needles and hair-thin parts are marked, and a sound outline is not") {
    const auto polygon = [](const Ring& ring) {
        return Figure::of({.type = scene::ShapeType::Polygon, .outline = ring});
    };
    CHECK(polygon({{0, 0}, {100, 100}, {100, 0}, {0, 100}}).crossings == Ring{{50, 50}});
    CHECK(polygon({{0, 0}, {50, 0}, {50, 24}, {250, 25}, {50, 26}, {50, 50}, {0, 50}}).slivers == Ring{{250, 25}});
    CHECK(Figure::of({.type = scene::ShapeType::Box, .size = {100, 0.05}}).slivers == Ring{{0, 0}});
    const Figure sound = polygon({{0, 0}, {60, 0}, {60, 2}, {2, 2}, {2, 60}, {0, 60}});
    CHECK(sound.crossings.empty());
    CHECK(sound.slivers.empty());
}

TEST_CASE("A polyline is static, needs two points, and closes on its first") {
    BenchDriver bench;
    bench.chooseTool("polyline");
    bench.click({{0, 0}});
    bench.tool().key(ToolKey::Enter);
    CHECK(bench.scene().bodies.empty());
    for (const Vec2 point : Ring{{100, 0}, {100, 100}, {1, 1}}) bench.click({point});
    const scene::Body& body = bench.scene().bodies[0];
    CHECK(body.type == BodyType::Static);
    CHECK(body.shapes[0].closed);
    CHECK(*body.shapes[0].points == Ring{{-50, -50}, {50, -50}, {50, 50}});
}

TEST_CASE("A thick figure 8 is one body with two holes") {
    BenchDriver bench;
    bench.chooseTool("brush");
    bench.tool().press({{0, 0}});
    for (int i = 1; i < 200; ++i) bench.tool().move({{60 * direction(i * pi / 50).y, 120 * direction(i * pi / 100).y}});
    bench.tool().release({{0, 0}});
    REQUIRE(bench.scene().bodies.size() == 1);
    const std::vector<Region> parts = islands(bench.figureOf(0).boundary);
    REQUIRE(parts.size() == 1);
    CHECK(parts[0].size() == 3);
}

TEST_CASE("Bodies combine into the lowest, however it is turned") {
    const auto [how, expected] = GENERATE(table<Combination, double>(
        {{Combination::Union, 12000}, {Combination::Subtract, 8000}, {Combination::Intersect, 2000}}));
    BenchDriver bench;
    bench.drawBox({0, 0}, {100, 100});
    bench.set(bench.bodyRef(0), "rotation", pi / 2);
    bench.drawBox({40, -50}, {60, 150});
    const std::string before = bench.bytes();
    bench.selectAll();
    bench.combineSelection(how);
    REQUIRE(bench.scene().bodies.size() == 1);
    CHECK(bench.scene().bodies[0].id == "box1");
    CHECK(filledBy(bench, 0) == Approx(expected));
    CHECK(bench.index().bodiesAt({50, 5}, 0).empty() == (how == Combination::Subtract));
    Space space;
    CHECK_NOTHROW(Level(space, parseScene(bench.bytes())));
    bench.document.undo();
    CHECK(bench.bytes() == before);
}

TEST_CASE("An edit that would leave nothing is refused") {
    BenchDriver bench;
    bench.drawBox({0, 0}, {15, 15});
    bench.drawBox({100, 0}, {200, 100});
    const std::string before = bench.bytes();
    bench.selectAll();
    CHECK_THROWS_WITH(bench.combineSelection(Combination::Intersect), mentions("box1"));
    CHECK_THROWS_WITH(bench.inflateSelection(-1), mentions("box1"));
    CHECK(bench.bytes() == before);
}

TEST_CASE("Inflating grows each kind of shape by a grid cell") {
    BenchDriver bench;
    bench.drawPolygon({{0, 0}, {100, 0}, {100, 50}, {50, 50}, {50, 100}, {0, 100}});
    bench.drawBox({0, 0}, {100, 50});
    bench.chooseTool("circle");
    bench.drag({0, 0}, {{30, 0}});
    bench.selectAll();
    bench.inflateSelection(1);
    CHECK(filledBy(bench, 0) == Approx(120 * 120 - 50 * 50));
    CHECK(bench.scene().bodies[1].shapes[0].size == Vec2{120, 70});
    CHECK(bench.scene().bodies[2].shapes[0].radius == 40);
}

TEST_CASE("The knife shares out area, mass and joints, and spares what it does not touch") {
    BenchDriver bench;
    bench.drawBox({0, 0}, {100, 100});
    bench.set(bench.bodyRef(0), "mass", 10.0);
    bench.drawBox({0, 200}, {100, 300});
    bench.chooseTool("pivot");
    const double pinned = GENERATE(10, 90);
    bench.click({{pinned, 10}});
    bench.chooseTool("knife");
    bench.drag({30, -20}, {{30, 120}});

    REQUIRE(bench.scene().bodies.size() == 3);
    CHECK(filledBy(bench, 1) == 10000);
    const Key held = bench.index().bodiesAt({pinned, 10}, 0).front();
    CHECK(bench.index().jointsOf(held).size() == 1);
    CHECK(*bench.scene().bodies.find(held)->mass == Approx(pinned < 30 ? 3 : 7));
    CHECK(filledBy(bench, 0) + filledBy(bench, 2) == Approx(10000));
}

TEST_CASE("A union leaves a sensor among solids as it is, and where it is") {
    BenchDriver bench;
    bench.drawBox({0, 0}, {100, 100});
    bench.drawBox({50, 0}, {150, 100});
    bench.drawBox({200, 0}, {220, 20});
    const scene::Body feeler = bench.scene().bodies[2];
    bench.set({Kind::Shape, feeler.shapes[0].key, feeler.key}, "sensor", true);
    bench.selectAll();
    bench.combineSelection(Combination::Union);
    const scene::Body& body = bench.scene().bodies[0];
    REQUIRE(body.shapes.size() == 2);
    CHECK(area({*body.shapes[0].outline}) == Approx(15000));
    CHECK(body.shapes[1].sensor);
    CHECK(body.position + body.shapes[1].center == feeler.position);
}

TEST_CASE("A polygon that could not be placed is refused at its first point") {
    BenchDriver bench;
    bench.options.destination = Workbench::Destination::SelectedBody;
    bench.chooseTool("polygon");
    CHECK_THROWS_WITH(bench.click({{0, 0}}), mentions("select one body"));
}
