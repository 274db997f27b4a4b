#include "testing.h"

#include "bench_driver.h"
#include "blast.h"
#include "settling.h"

#include <thread>

using namespace topple;

namespace {

/// A floor whose top is at y = 500, with a crate of 40 px resting on it at x = 100.
struct Yard : BenchDriver {
    Yard() {
        drawBox({-1000, 500}, {1000, 540});
        set(bodyRef(0), "type", static_cast<std::int64_t>(BodyType::Static));
        drawBox({80, 460}, {120, 500});
    }

    const Frame& frame() const { return *playback.frame(); }
    const Frame::Body& state(std::size_t place) const { return *frame().find(frame().scene.bodies[place].key); }

    /// Returns any refusal.
    std::string run(std::uint64_t steps) {
        const std::string refusal = keepUp();
        const std::uint64_t goal = (playback.frame() ? frame().step : 0) + steps;
        for (std::uint64_t i = 0; i < steps; ++i) playback.step(scene());
        return refusal + await(goal);
    }
    std::string await(std::uint64_t step) {
        std::string refusal;
        while (!playback.frame() || frame().step != step) {
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
            if (const std::string failure = playback.poll().failure; !failure.empty()) FAIL(failure);
            refusal += keepUp();
        }
        return refusal;
    }
    void take(std::string_view name) {
        chooseTool(name);
        keepUp();
    }
    void tune(Ref ref, std::string_view field, const scene::Value& value) {
        working().edit(Phrase("Set"), [&](Scene& edited, Selection&) {
            changeField(edited, ref, field, [&](const scene::Value&) { return value; });
        });
    }
};

} // namespace

TEST_CASE("Delete a wall and play; undo and play: the physics matches the screen both times", "[sandbox]") {
    Yard yard;
    yard.document.select({yard.bodyRef(0)});
    yard.deleteSelection();
    yard.run(60);
    CHECK(yard.state(0).position.y > 700);
    yard.playback.stop();
    yard.document.undo();
    yard.run(60);
    CHECK(yard.state(1).position.y == within(0.5, 480));
}

TEST_CASE("What is done in the sandbox never reaches the document", "[sandbox]") {
    Yard yard;
    const std::string before = yard.bytes();
    const std::size_t steps = yard.document.steps().size();
    yard.run(1);
    CHECK(yard.chosenTool().name == "hand");
    yard.take("vertices");
    CHECK(yard.chosenTool().name == "hand");

    yard.take("circle");
    yard.drag({300, 300}, {{320, 300}});
    yard.run(120);
    CHECK(yard.state(2).position.y == within(0.5, 480));
    CHECK(yard.working().scene().bodies[2].position == yard.state(2).position);

    yard.take("select");
    yard.click({{-500, 520}});
    yard.deleteSelection();
    yard.run(60);
    REQUIRE(yard.frame().bodies.size() == 2);
    CHECK(yard.state(0).position.y > 700);
    CHECK(yard.bytes() == before);
    CHECK(yard.document.steps().size() == steps);

    yard.playback.stop();
    CHECK(yard.index().scene() == yard.scene());
    CHECK(yard.chosenTool().name == "rectangle");
}

TEST_CASE("A falling body is cut where it is, and its pieces fall on", "[sandbox]") {
    Yard yard;
    yard.set(yard.bodyRef(1), "position", Vec2{100, -1000});
    yard.run(60);
    const Frame::Body whole = yard.state(1);
    yard.take("knife");
    yard.drag(whole.position - Vec2{50, 0}, {whole.position + Vec2{50, 0}});
    yard.run(1);
    REQUIRE(yard.frame().bodies.size() == 3);
    for (const std::size_t piece : {1, 2}) CHECK(yard.state(piece).velocity.y == within(1, whole.velocity.y + 10));
}

TEST_CASE("What is drawn and blasted rewinds, and comes again to the same bits", "[sandbox]") {
    Yard yard;
    yard.run(5);
    yard.take("circle");
    yard.drag({200, 400}, {{220, 400}});
    yard.run(5);
    yard.take("blast");
    yard.click({{150, 490}});
    yard.run(30);
    const std::vector<Frame::Body> first = yard.frame().bodies;
    REQUIRE(first.size() == 3);
    CHECK(first[1].velocity.x < -100);

    yard.playback.seek(2);
    yard.await(2);
    CHECK(yard.working().scene().bodies.size() == 2);
    CHECK(yard.working().selection().empty());
    yard.run(38);
    CHECK(yard.frame().bodies == first);
    CHECK(yard.working().selection().size() == 1);
}

TEST_CASE("A change that the engine refuses is told and taken back, and the run goes on", "[sandbox]") {
    Yard yard;
    yard.run(1);
    yard.tune({Kind::Material, scene::builtin::defaultMaterial}, "density", 0.0);
    CHECK_THAT(yard.run(1), mentions("no mass"));
    CHECK(yard.working().scene().materials.empty());
    CHECK(yard.run(1).empty());
}

TEST_CASE("A kept state plays on as the run would have, and one undo takes it back", "[sandbox]") {
    Yard yard;
    yard.set(yard.bodyRef(1), "position", Vec2{100, -3000});
    yard.chooseTool("pivot");
    yard.click({{110, -3000}});
    const Ref pin = recordAt(yard.scene(), Kind::Joint, 0);
    yard.set(pin, "maxForce", 1.0);
    yard.set(pin, "breakUnderForce", true);
    const std::string before = yard.bytes();

    yard.run(1);
    yard.take("circle");
    yard.drag({300, -2000}, {{320, -2000}});
    yard.run(30);
    const Frame::Body crate = yard.state(1);
    yard.keepState();
    CHECK_FALSE(yard.playback.running());
    CHECK(yard.scene().joints.empty());
    REQUIRE(yard.scene().bodies.size() == 3);
    yard.run(60);
    CHECK(yard.state(1).position.y == within(10, crate.position.y + crate.velocity.y + 300));

    yard.playback.stop();
    yard.document.undo();
    CHECK(yard.bytes() == before);
}

TEST_CASE("A blast falls off with distance, and a wall shields", "[sandbox]") {
    Space space({.gravity = {}});
    const auto ball = [&](Vec2 at, double radius) {
        return space.addBody({.position = at, .shapes = {{Circle{radius}}}});
    };
    const BodyId near = ball({60, 0}, 10);
    const BodyId heavy = ball({0, -130}, 30);
    const BodyId shielded = ball({-60, 0}, 10);
    const BodyId far = ball({0, 220}, 10);
    space.addBody({.type = BodyType::Static, .position = {-30, 0}, .shapes = {{Box{{4, 40}}}}});
    setOff({{}, 200, 1000}, space);
    CHECK(length(space[near].velocity() - Vec2{750, 0}) < 0.01);
    CHECK(length(space[heavy].velocity() - Vec2{0, -500}) < 0.01);
    CHECK(space[shielded].velocity() == Vec2{});
    CHECK(space[far].velocity() == Vec2{});
}

TEST_CASE("Settling moves only the selection, and names a body that never rests", "[sandbox]") {
    Yard yard;
    yard.drawBox({280, 260}, {320, 300});
    yard.drawBox({280, 60}, {320, 100});
    yard.drawBox({2000, 0}, {2040, 40});
    const Scene rested = settled(yard.scene(), {yard.bodyRef(3)});
    CHECK(rested.bodies[3].position.y == within(0.5, 240));
    CHECK(rested.bodies.changesSince(yard.scene().bodies).size() == 1);
    CHECK_THROWS_WITH(settled(yard.scene(), {yard.bodyRef(3), yard.bodyRef(4)}), mentions(yard.scene().bodies[4].id));
}
