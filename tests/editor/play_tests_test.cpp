#include "testing.h"

#include "jitter.h"
#include "judge.h"
#include "level_problems.h"
#include "ramp_level.h"
#include "recording.h"
#include "records.h"
#include "simulation.h"
#include "temp_folder.h"

#include <topple/scene_file.h>

using namespace topple;

namespace {

/// With no drag, the ball falls 300 t² px from the origin: 300 px in a second, and 1,200 in two.
/// It passes through the coin, whose top is 300 px below its bottom, and a rule then takes the coin and wins.
Scene fall(const std::string& checks, const std::string& input = "") {
    return parseScene(R"({"format": "topple-scene", "version": 1, "space": {"linearDrag": 0},
        "bodies": [
            {"id": "ball", "shapes": [{"type": "circle", "radius": 10}]},
            {"id": "coin", "type": "static", "position": [0, 315],
             "shapes": [{"type": "circle", "radius": 10, "sensor": true}]},
            {"id": "far post", "type": "static", "position": [70, 305], "shapes": [{"type": "box", "size": [20, 90]}]},
            {"id": "lamp", "position": [500, 0], "shapes": [{"type": "box", "size": [10, 10]}]},
            {"id": "sign", "position": [600, 0], "shapes": [{"type": "box", "size": [100, 100]}]}],
        "joints": [
            {"id": "chain", "type": "pivot", "body1": "world", "body2": "lamp", "anchor1": [500, 0]},
            {"id": "nail", "type": "pivot", "body1": "world", "body2": "sign", "anchor1": [600, 0],
             "maxForce": 9000, "breakUnderForce": true}],
        "listeners": [{"id": "touch", "event": "begin", "interaction": "sensor",
                       "options1": {"include": ["ANY_BODY"]}, "options2": {"include": ["ANY_BODY"]}}],
        "rules": [
            {"id": "take", "type": "remove", "listener": "touch", "body": "coin"},
            {"id": "score", "type": "count", "listener": "touch", "counter": "Coins", "amount": 2},
            {"id": "win", "type": "win", "listener": "touch"},
            {"id": "tug", "type": "push", "when": "held", "key": "Down", "body": "sign", "vector": [0, 50000]},
            {"id": "again", "type": "restart", "when": "pressed", "key": "R"}],
        "tests": [{"id": "t", "seconds": 2, "input": [)" +
                      input + R"(]}], "checks": [)" + checks + "]}");
}

Finding judged(const std::string& keys, const std::string& input = "") {
    const Scene scene = fall(R"({"id": "c", )" + keys + "}", input);
    const TestRun run = runTest(scene, scene.tests[0], {});
    REQUIRE(run.findings.size() == 1);
    CHECK((run.failure() == nullptr) == run.findings[0].held);
    return run.findings[0];
}

std::string failure(const std::string& keys, const std::string& input = "") {
    const Finding finding = judged(keys, input);
    return finding.held ? "held" : finding.text;
}

Ref refTo(const Scene& scene, const std::string& body) {
    return {Kind::Body, std::ranges::find(scene.bodies, body, &scene::Body::id)->key};
}

} // namespace

TEST_CASE("What must happen is seen when it does, and a miss says how near it came", "[play-tests]") {
    for (const std::string keys :
         {R"("type": "reaches", "body": "ball", "other": "coin")", R"("type": "won")",
          R"("type": "heard", "listener": "touch")", R"("type": "counts", "counter": "Coins", "atLeast": 2)"}) {
        INFO(keys);
        const Finding finding = judged(keys);
        CHECK(finding.held);
        CHECK(finding.step == within(1, 60));
        CHECK_THAT(failure(keys + R"(, "within": 0.5)"), mentions("by step 30 (0.5 s); that took until step"));
        CHECK(judged(keys + R"(, "never": true, "within": 0.5)").held);
        CHECK(judged(keys + R"(, "never": true)") == Finding{finding.check, false, finding.step, finding.text});
    }
    CHECK_THAT(failure(R"("type": "reaches", "body": "ball", "other": "far post")"),
               mentions(R"("ball" did not reach "far post" by step 120 (2 s); it came within 50 px at step)"));
    CHECK(failure(R"("type": "heard", "listener": "touch", "atLeast": 3)") ==
          R"("touch" was not heard 3 times by step 120 (2 s); it was heard once)");
    CHECK(failure(R"("type": "counts", "counter": "Coins", "atLeast": 5)") ==
          R"("Coins" did not reach 5 by step 120 (2 s); its highest was 2)");
    CHECK(failure(R"("type": "lost")") == "the level was not lost by step 120 (2 s)");
}

TEST_CASE("A break, a stray and a body that still moves each fail, by name", "[play-tests]") {
    CHECK(judged(R"("type": "holds")").held);
    CHECK(failure(R"("type": "holds")", R"("29 press Down")") == R"(the joint "nail" broke at step 30 (0.5 s))");
    CHECK(judged(R"("type": "holds", "joint": "chain")", R"("29 press Down")").held);
    SECTION("after a restart too, whatever the order of the lines") {
        CHECK(judged(R"("type": "holds")", R"("29 press Down", "5 press R")").step == 30);
    }

    const std::string bounds = R"("type": "inside", "from": [900, 295], "to": [-50, -50])";
    CHECK_THAT(failure(bounds), mentions(R"("ball" left the bounds, to [0, 30)"));
    CHECK(judged(bounds).step == 60);
    CHECK(judged(bounds + R"(, "body": "lamp")").held);

    CHECK(failure(R"("type": "rests")") == R"("ball" was still moving 1200 px/s at step 120 (2 s))");
    CHECK(judged(R"("type": "rests", "body": "lamp")").held);
    CHECK_THAT(failure(R"("type": "rests", "body": "coin")"), mentions("had been removed"));
}

TEST_CASE("A bounce within one step counts as reaching", "[play-tests]") {
    Scene scene = parseScene(rampLevel(R"(, "tests": [{"id": "t", "seconds": 0.1}],
        "checks": [{"id": "c", "type": "reaches", "body": "ball", "other": "floor"}])"));
    scene.bodies.update(refTo(scene, "ball").key, [](scene::Body& ball) {
        ball.position.x = -300;
        ball.velocity = {0, 5000};
        ball.shapes[0].material = scene::builtin::rubber;
    });
    CHECK_FALSE(runTest(scene, scene.tests[0], {}).failure());
}

TEST_CASE("A test that could not fail, or that names what has gone, fails and is a problem", "[play-tests]") {
    const auto fault = [](const Scene& scene) {
        const TestRun run = runTest(scene, scene.tests[0], {});
        REQUIRE(run.failure());
        CHECK(std::ranges::count(findProblems(scene), run.failure()->text, &LevelProblem::cause) == 1);
        CHECK(whyUnplayable(scene).empty());
        return run.failure()->text;
    };
    CHECK_THAT(fault(fall("")), mentions("no checks"));
    CHECK(fault(fall(R"({"id": "c", "type": "heard", "never": true})")) == "it needs a listener");
    CHECK(fault(fall(R"({"id": "c", "type": "counts", "counter": "coins", "never": true})")) ==
          R"(no rule counts "coins")");

    Scene scene = fall(R"({"id": "c", "type": "holds", "joint": "chain", "test": "t"})", R"("1 grab sign 600 0")");
    Scene unlit = scene;
    eraseRecords(unlit, {refTo(scene, "lamp")});
    CHECK(fault(unlit) == R"(there is no joint "chain")");
    const TempFolder folder;
    saveScene(unlit, folder / "a.topple");
    CHECK(fault(loadScene(folder / "a.topple")) == R"(there is no joint "chain")");

    rename(scene, refTo(scene, "sign"), "big sign 2");
    saveScene(scene, folder / "a.topple");
    CHECK_THAT(folder.read("a.topple"), mentions("\n        \"1 grab big sign 2 600 0\"\n"));
    scene = loadScene(folder / "a.topple");
    CHECK(scene.tests[0].input[0].body == refTo(scene, "big sign 2").key);
    eraseRecords(scene, {{Kind::Test, scene.tests[0].key}});
    CHECK(scene.checks.empty());
}

TEST_CASE("A malformed line of input is refused, with the form that it should have", "[play-tests]") {
    CHECK_THROWS_WITH(fall("", R"("-1 drop")"), mentions("must start with a number of steps"));
    CHECK_THROWS_WITH(fall("", R"("1 grab 2 3")"), mentions(R"(must read "STEP grab BODY X Y")"));
    CHECK_THROWS_WITH(fall("", R"("1 pull 2 nan")"), mentions("NaN"));
    for (const std::string line : {"", "1", "1 press", "1 press A B", "1 drop it", "1 mouse 1 2", "1 blast 1 2 -3 4"})
        CHECK_THROWS_AS(fall("", '"' + line + '"'), Error);
}

TEST_CASE("A recording, saved and judged, gives the bits of the run that it was made from", "[play-tests]") {
    Scene scene = parseScene(rampLevel(rampTest));
    std::vector<Stamped> log{{3, input::Grab{refTo(scene, "ball").key, {20.1, 200 + 1.0 / 3}}}};
    for (std::uint64_t i = 8; i < 60; ++i) log.push_back({i / 2, input::Pull{Vec2{20, 200} + direction(i / 7.0) * 40}});
    log.push_back({30, input::Mouse{{1, 2}}});
    log.push_back({30, input::Release{}});
    log.push_back({31, input::Blast{{0, 220}, 200, 300}});
    const auto hashAfter = [](const Scene& level, const std::vector<Stamped>& inputs, Judge* judge) {
        Simulation simulation(level);
        for (std::uint64_t step = 0; step < 300; ++step) {
            if (judge) judge->observe(simulation.game());
            for (const Stamped& stamped : inputs)
                if (stamped.step == step) simulation.apply(stamped.input);
            simulation.step();
        }
        return simulation.game().level().hash(simulation.game().space());
    };
    const Recording recording = recordingOf(scene, log);
    CHECK(recording.cues.size() == 1 + 26 + 2);
    CHECK(recording.leftOut == 0);
    scene.tests.update(scene.tests[0].key, [&](scene::Test& test) { test.input = recording.cues; });
    const TempFolder folder;
    saveScene(scene, folder / "a.topple");
    const Scene saved = loadScene(folder / "a.topple");
    Judge judge(saved, checksOf(saved, saved.tests[0].key), 300);
    CHECK(hashAfter(saved, inputsOf(saved.tests[0]), &judge) == hashAfter(scene, log, nullptr));
    CHECK(hashAfter(scene, {}, nullptr) != hashAfter(scene, log, nullptr));
}

TEST_CASE("Jitter shifts every dynamic body a little, and strains no joint", "[play-tests]") {
    const Scene scene = parseScene(rampLevel(R"(, "joints": [
        {"id": "a", "type": "pivot", "body1": "ramp", "body2": "ball", "anchor1": [3, 4]},
        {"id": "b", "type": "weld", "body1": "goal", "body2": "floor"},
        {"id": "c", "type": "pulley", "body1": "world", "body2": "goal", "body3": "world", "body4": "ball", "max": 1}])"));
    Scene level = scene;
    for (const char* id : {"goal", "floor"})
        level.bodies.update(refTo(scene, id).key, [](scene::Body& body) {
            body.type = BodyType::Dynamic;
            body.mass = body.inertia = 1;
        });
    level.bodies.set({.key = level.newKey(), .id = "loose", .mass = 1, .inertia = 1});
    const Game before(level);
    for (std::uint32_t seed = 1; seed <= 5; ++seed) {
        const Scene shifted = jittered(level, 3, seed);
        CHECK(shifted == jittered(level, 3, seed));
        CHECK_FALSE(shifted == jittered(level, 3, seed + 1));
        for (const scene::Body& body : level.bodies) {
            const Vec2 shift = shifted.bodies.find(body.key)->position - body.position;
            CHECK((shift == Vec2{}) == (body.id == "ramp"));
            CHECK(std::max(std::abs(shift.x), std::abs(shift.y)) <= 3);
        }
        const Game after(shifted);
        for (const scene::Joint& joint : level.joints)
            CHECK(after.space()[after.level().joint(joint.key)].error() ==
                  within(1e-3, before.space()[before.level().joint(joint.key)].error()));
    }
}
