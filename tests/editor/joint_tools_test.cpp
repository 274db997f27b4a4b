#include "bench_driver.h"
#include "joint_ends.h"
#include "joint_handles.h"
#include "testing.h"

#include <topple/level.h>

using namespace topple;

namespace {

using Part = JointHandle::Part;
constexpr double degree = pi / 180;

/// The level, played for a while.
struct Played {
    Played(const BenchDriver& bench, double seconds)
        : space(bench.scene().space.properties), level(space, bench.scene()) {
        run(seconds);
    }
    void run(double seconds) {
        for (int step = 0; step < seconds * 60; ++step) space.step(level.stepSeconds());
    }
    auto operator[](std::string_view id) { return space[level.body(id)]; }

    Space space;
    Level level;
};

void drawStatic(BenchDriver& bench, Vec2 from, Vec2 to) {
    bench.drawBox(from, to);
    bench.set(*bench.document.selection().begin(), "type", static_cast<std::int64_t>(BodyType::Static));
}

void dragWith(BenchDriver& bench, std::string_view tool, Vec2 from, const Pointer& to) {
    bench.chooseTool(tool);
    bench.drag(from, to);
}

Vec2 gripOf(BenchDriver& bench, Part part, Vec2 scene::Joint::* anchor = nullptr) {
    const auto handles = jointHandles(bench);
    const auto found = std::ranges::find_if(
        handles, [&](const JointHandle& handle) { return handle.part == part && handle.anchor == anchor; });
    REQUIRE(found != handles.end());
    return found->grip;
}

/// The sag of a mass that bounces at `hertz` under the default gravity.
double sagAt(double hertz) {
    return 600 / std::pow(2 * pi * hertz, 2);
}

} // namespace

TEST_CASE("Each joint gesture is one step, and Esc leaves nothing of it") {
    BenchDriver bench;
    bench.drawBox({0, 0}, {100, 100});
    const std::string before = bench.bytes();
    bench.chooseTool(GENERATE("line", "angle", "motor", "hinge", "spring", "wheel", "rope", "bridge"));
    bench.startDrag({80, 80}, {{200, 120}});
    bench.backOut();
    bench.tool().release({{200, 120}});
    CHECK(bench.bytes() == before);

    bench.drag({80, 80}, {{200, 120}});
    CHECK_FALSE(bench.scene().joints.empty());
    CHECK(whyUnplayable(bench.scene()).empty());
    bench.document.undo();
    CHECK(bench.bytes() == before);
}

TEST_CASE("No joint tool joins what cannot move") {
    BenchDriver bench;
    drawStatic(bench, {0, 0}, {100, 100});
    bench.chooseTool(GENERATE("line", "angle", "motor", "pulley", "hinge", "spring", "wheel"));
    for (int i = 0; i < 4; ++i) bench.drag({80, 80}, {{200, 120}});
    CHECK(bench.scene().joints.empty());
}

TEST_CASE("A body slides to the end of the line that was dragged for it") {
    BenchDriver bench;
    bench.drawBox({-20, -20}, {20, 20});
    dragWith(bench, "line", {2, 1}, {{120, 90}});
    CHECK(length(Played(bench, 3)["box1"].position() - Vec2{120, 90}) < 0.5);
}

TEST_CASE("A motor turns one body, and an angle joint passes that on to another") {
    BenchDriver bench;
    bench.drawBox({-20, -20}, {20, 20});
    bench.drawBox({180, -20}, {220, 20});
    bench.set(bench.bodyRef(1), "rotation", 0.5);
    dragWith(bench, "motor", {0, 0}, {{0, -100}});
    dragWith(bench, "angle", {0, 0}, {{200, 0}});
    Played played(bench, 1);
    CHECK(played["box1"].angularVel() == within(0.01, pi / 2));
    CHECK(played["box2"].rotation() - played["box1"].rotation() == within(0.01, 0.5));
}

TEST_CASE("A pulley placed by four clicks is Atwood's machine") {
    BenchDriver bench;
    bench.drawBox({-30, -20}, {30, 20});
    bench.drawBox({190, -20}, {210, 20});
    bench.chooseTool("pulley");
    for (const Vec2 point : Ring{{0, 0}, {0, -400}, {77, 77}}) bench.click({point});
    bench.tool().key(ToolKey::Backspace);
    for (const Vec2 point : Ring{{200, -400}, {200, 0}}) bench.click({point});
    // Masses of 3 to 1 accelerate at half of gravity.
    Played played(bench, 1);
    CHECK(played["box1"].position().y == within(4, 150));
    CHECK(played["box2"].position().y == within(4, -150));
}

TEST_CASE("A hinged arm falls as far as it was dragged, and no further") {
    BenchDriver bench;
    bench.drawBox({-10, -10}, {200, 10});
    dragWith(bench, "hinge", {0, 0}, {.position = {100, -60}, .shift = true});
    Played played(bench, 3);
    CHECK(played["box1"].rotation() == within(0.01, 30 * degree));
    CHECK(length(played["box1"].toWorld({-95, 0})) < 0.5);
}

TEST_CASE("A spring sags alike under any load, even when it hangs from something light") {
    BenchDriver bench;
    const double half = GENERATE(10.0, 60.0);
    bench.drawBox({-10, -10}, {10, 10});
    bench.drawBox({-half, 200 - half}, {half, 200 + half});
    dragWith(bench, "pivot", {0, 0}, {{0, 0}});
    dragWith(bench, "spring", {0, 0}, {{0, 200}});
    CHECK(Played(bench, 20)["box2"].position().y - 200 == within(1, sagAt(1.5)));
}

TEST_CASE("A car on two driven wheels rides level on its springs, at the wheels' speed") {
    BenchDriver bench;
    drawStatic(bench, {-500, 40}, {5000, 100});
    bench.drawBox({-80, -20}, {80, 10});
    bench.set(bench.bodyRef(1), "mass", GENERATE(2.0, 40.0));
    for (const double x : {-60.0, 60.0}) dragWith(bench, "wheel", {x, 20}, {{x + 20, 20}});
    Played played(bench, 5);
    CHECK(played["box2"].velocity().x == within(10, 200));
    CHECK(played["box2"].rotation() == within(0.03, 0));
    CHECK(played["box2"].position().y + 5 == within(1, sagAt(2)));
}

TEST_CASE("A rope starts at the edges of what it ties, and bears a crate") {
    BenchDriver bench;
    drawStatic(bench, {-100, -100}, {100, 0});
    bench.drawBox({-40, 240}, {40, 320});
    dragWith(bench, "rope", {0, -80}, {{0, 300}});
    CHECK(bench.scene().bodies.size() == 2 + 10);
    CHECK(length(Played(bench, 3)["box2"].position() - Vec2{0, 280}) < 2);
}

TEST_CASE("A rope that ends on nothing swings down") {
    BenchDriver bench;
    dragWith(bench, "rope", {0, 0}, {{120, 0}});
    CHECK(Played(bench, 0.6)["link5"].position().y > 60);
}

TEST_CASE("A bridge follows its stroke, and carries a crate") {
    BenchDriver bench;
    bench.chooseTool("bridge");
    bench.tool().press({{0, 0}});
    for (int x = 10; x < 400; x += 10) bench.tool().move({{1.0 * x, 30 * std::sin(x * pi / 400)}});
    bench.tool().release({{400, 0}});
    for (const scene::Body& plank : bench.scene().bodies)
        CHECK(plank.position.y == within(1, 30 * std::sin(plank.position.x * pi / 400)));

    bench.drawBox({180, -30}, {220, 10});
    const double rest = Played(bench, 5)["box1"].position().y;
    CHECK(rest > 0);
    CHECK(rest < 20);
}

TEST_CASE("A pivot's anchors are dragged together by its glyph, and apart by their handles") {
    BenchDriver bench;
    bench.drawBox({0, 0}, {100, 100});
    dragWith(bench, "pivot", {20, 20}, {{20, 20}});
    dragWith(bench, "select", {20, 20}, {{30, 20}});
    const std::string together = bench.bytes();
    const Vec2 grip = gripOf(bench, Part::Anchor, &scene::Joint::anchor2);
    bench.startDrag(grip, {grip + Vec2{0, 40}});
    bench.backOut();
    CHECK(bench.bytes() == together);

    bench.drag(grip, {grip + Vec2{0, 40}});
    CHECK(placesOf(bench.scene(), bench.scene().joints[0]) == Ring{{30, 20}, {30, 60}});
    bench.document.undo();
    CHECK(bench.bytes() == together);
}

TEST_CASE("A rod's length follows its anchor, and its limits can be dragged") {
    BenchDriver bench;
    bench.drawBox({0, 0}, {100, 100});
    dragWith(bench, "distance", {20, -100}, {{20, 20}});
    dragWith(bench, "select", {20, -100}, {{20, -180}});
    CHECK(bench.scene().joints[0].min == 200);
    CHECK(bench.scene().joints[0].max == 200);
    bench.drag(gripOf(bench, Part::Least), {{0, -500}});
    CHECK(bench.scene().joints[0].min == 0);
    CHECK(bench.scene().joints[0].max == 200);
}

TEST_CASE("A line's axis and travel are dragged in the world, however its rail is turned") {
    BenchDriver bench;
    drawStatic(bench, {-200, -200}, {200, 200});
    bench.set(bench.bodyRef(0), "rotation", 0.7);
    bench.drawBox({-20, -20}, {20, 20});
    dragWith(bench, "line", {0, 0}, {{100, 0}});
    dragWith(bench, "select", gripOf(bench, Part::Axis), {.position = {5, 150}, .shift = true});
    const Vec2 grip = gripOf(bench, Part::Most);
    bench.drag(grip, {grip + Vec2{9, -40}});
    CHECK(length(Played(bench, 2)["box2"].position() - Vec2{0, 60}) < 0.5);
}

TEST_CASE("A hinge's limits are dragged about its pivot, and never cross") {
    BenchDriver bench;
    bench.drawBox({-10, -10}, {200, 10});
    dragWith(bench, "hinge", {0, 0}, {{0, 0}});
    dragWith(bench, "select", gripOf(bench, Part::Least), {direction(-20 * degree) * 80});
    CHECK(*bench.scene().joints[1].min == Approx(-20 * degree));
    CHECK(*bench.scene().joints[1].max == Approx(45 * degree));
    bench.drag(gripOf(bench, Part::Least), {{0, 80}});
    CHECK(*bench.scene().joints[1].max == Approx(90 * degree));
}
