#include "arranging.h"
#include "machines.h"
#include "prefabs.h"
#include "testing.h"

using namespace topple;

namespace {

Ref compoundRef(const BenchDriver& bench, std::size_t place) {
    return recordAt(bench.scene(), Kind::Compound, place);
}

Ref shapeRef(const BenchDriver& bench, std::size_t body) {
    return {Kind::Shape, bench.scene().bodies[body].shapes[0].key, bench.bodyRef(body).key};
}

/// A prefab of two boxes, then one instance of it.
void drawPair(BenchDriver& bench) {
    bench.drawBox({0, 0}, {40, 40});
    bench.drawBox({60, 0}, {100, 40});
    bench.chooseTool("select");
    bench.selectAll();
    placeInstance(bench);
}

} // namespace

TEST_CASE("Twenty instances follow their prefab's outline, in the same step", "[arrange]") {
    BenchDriver bench;
    bench.drawPolygon({{0, 0}, {80, 0}, {80, 60}});
    for (int i = 0; i < 20; ++i) {
        placeInstance(bench);
        turnSelection(bench, i);
    }
    const std::string before = bench.bytes();
    bench.set(shapeRef(bench, 0), "outline", scene::Shared<Ring>(box(10, 30)));
    REQUIRE(bench.scene().bodies.size() == 21);
    for (std::size_t i = 0; i < 21; ++i) CHECK(area(bench.figureOf(i).pieces) == Approx(300));
    bench.document.undo();
    CHECK(bench.bytes() == before);
}

TEST_CASE("An instance turned by 37 degrees turns its joints, and goes on following", "[arrange]") {
    BenchDriver bench{Document(machine())};
    bench.selectAll();
    placeInstance(bench);
    bench.set(compoundRef(bench, 1), "position", Vec2{0, 2000});
    bench.set(compoundRef(bench, 1), "rotation", 37 * pi / 180);
    bench.set(recordAt(bench.scene(), Kind::Joint, 1), "max", 0.3);
    bench.set(bench.bodyRef(4), "velocity", Vec2{-40, 10});

    const Transform map = Motion::between(bench.scene().compounds[0], bench.scene().compounds[1]).map;
    const Ring places = placesAfterPlay(bench.scene());
    for (std::size_t i = 0; i < 6; ++i) CHECK(length(places[i + 6] - map.point(places[i])) < 0.05);
}

TEST_CASE("An override stays until it is reverted, and an unpacked instance stops following", "[arrange]") {
    BenchDriver bench;
    drawPair(bench);
    bench.set(bench.bodyRef(2), "gravityScale", 3.0);
    bench.set(bench.bodyRef(0), "gravityScale", 2.0);
    bench.set(bench.bodyRef(0), "bullet", true);
    CHECK(bench.scene().bodies[2].gravityScale == 3);
    CHECK(bench.scene().bodies[2].bullet);

    bench.document.select({bench.bodyRef(3)});
    bench.deleteSelection();
    bench.set(bench.bodyRef(1), "bullet", true);
    CHECK(bench.scene().bodies.size() == 3);
    bench.document.select({bench.bodyRef(2)});
    revertSelection(bench);
    CHECK(bench.scene().bodies.size() == 4);
    CHECK(bench.scene().bodies[2].gravityScale == 2);

    unpackSelection(bench);
    bench.set(bench.bodyRef(0), "gravityScale", 5.0);
    CHECK(bench.scene().bodies[2].gravityScale == 2);
    CHECK_THAT(bench.bytes(), !mentions("original"));
}

TEST_CASE("Instances gain and lose members with their prefab, and stay put when it moves or goes", "[arrange]") {
    BenchDriver bench;
    drawPair(bench);
    const Vec2 place = bench.scene().bodies[2].position;
    bench.document.select({compoundRef(bench, 0)});
    bench.nudge({0, 50});
    turnSelection(bench, pi);
    CHECK(bench.scene().bodies[2].position == place);

    bench.chooseTool("distance");
    bench.drag({20, 70}, {{80, 70}});
    REQUIRE(bench.scene().joints.size() == 2);
    CHECK(bench.scene().joints[1].body1 == bench.bodyRef(3).key);
    bench.document.select({bench.bodyRef(1)});
    bench.deleteSelection();
    CHECK(bench.scene().bodies.size() == 2);
    CHECK(bench.scene().joints.empty());

    bench.document.select({compoundRef(bench, 0)});
    bench.deleteSelection();
    CHECK(bench.scene().bodies.size() == 1);
    CHECK_THAT(bench.bytes(), !mentions("original"));
}

TEST_CASE("A change reaches nested and pasted instances, and a cycle goes nowhere", "[arrange]") {
    BenchDriver bench;
    drawPair(bench);
    pasteText(bench, copySelection(bench), false);
    groupSelection(bench);
    placeInstance(bench);
    bench.set(shapeRef(bench, 0), "size", Vec2{7, 7});
    REQUIRE(bench.scene().bodies.size() == 8);
    for (const std::size_t i : {2U, 4U, 6U}) CHECK(bench.scene().bodies[i].shapes[0].size == Vec2{7, 7});

    bench.set(compoundRef(bench, 3), "parent", compoundRef(bench, 0).key);
    const std::size_t bodies = bench.scene().bodies.size();
    bench.set(bench.bodyRef(0), "bullet", true);
    CHECK(bench.scene().bodies.size() == bodies);
    CHECK(bodies <= 10);
}
