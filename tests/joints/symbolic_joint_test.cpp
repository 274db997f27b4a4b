#include "testing.h"

#include <topple/level.h>
#include <topple/scene_file.h>

using namespace topple;

namespace {

constexpr double tick = 1.0 / 60;
constexpr Vec2 anchor1{12, -5}, anchor2{-20, 8};

const std::string anchored = R"(
    body a, b
    vector anchor1, anchor2
    scalar least, most = inf
    constraint
        let p = a.position + (relative a.rotation anchor1) in
        let q = b.position + (relative b.rotation anchor2) in
)";

/// Two tumbling boxes, whose centres of mass are off their origins and whose anchors start `gap` apart.
struct Rig {
    Space space{{.sleep = false}};
    BodyId a, b;

    explicit Rig(Vec2 gap = {}) {
        const auto add = [&](Vec2 position, Vec2 velocity, double spin) {
            const ShapeDef shape{.geometry = Box{{60, 30}, {4, 3}}, .filter = {.collisionMask = 0}};
            return space.addBody({.position = position, .velocity = velocity, .angularVel = spin, .shapes = {shape}});
        };
        a = add({0, 0}, {30, -20}, 1);
        b = add(anchor1 + gap - anchor2, {60, 40}, -1.5);
    }

    SymbolicJoint joining(const std::string& rest, double least = 0, double most = infinity) const {
        return {anchored + rest,
                {{"a", a}, {"b", b}},
                {{"anchor1", anchor1}, {"anchor2", anchor2}, {"least", least}, {"most", most}}};
    }
};

/// Runs the rig for two seconds with each joint.
void checkSameMotion(const Rig& rig, const Constraint& builtIn, const SymbolicJoint& symbolic,
                     const JointSettings& settings = {}) {
    Space expected = rig.space, actual = rig.space, unjoined = rig.space;
    expected.addJoint(builtIn, settings);
    actual.addJoint(symbolic, settings);
    double stray = 0, turn = 0;
    for (int step = 0; step < 120; ++step) {
        for (Space* space : {&expected, &actual, &unjoined}) space->step(tick);
        for (const BodyId body : {rig.a, rig.b}) {
            stray = std::max(stray, length(actual[body].position() - expected[body].position()));
            turn = std::max(turn, std::abs(actual[body].rotation() - expected[body].rotation()));
        }
    }
    CHECK(stray < 0.5);
    CHECK(turn < 0.02);
    CHECK(length(unjoined[rig.b].position() - expected[rig.b].position()) > 10);
}

} // namespace

TEST_CASE("symbolic joints move as the built-in ones do") {
    SECTION("pivot") {
        const Rig rig;
        checkSameMotion(rig, PivotJoint{rig.a, rig.b, anchor1, anchor2}, rig.joining("q - p"));
    }
    SECTION("weld") {
        const Rig rig;
        checkSameMotion(rig, WeldJoint{rig.a, rig.b, anchor1, anchor2},
                        rig.joining("{ q - p  b.rotation - a.rotation }"));
    }
    SECTION("distance, stiff and elastic") {
        const Rig rig({60, 0});
        const JointSettings settings{.stiff = GENERATE(true, false), .frequency = 2, .damping = 0.3};
        checkSameMotion(rig, DistanceJoint{rig.a, rig.b, anchor1, anchor2, 50, 70},
                        rig.joining("|q - p| limit constraint least most", 50, 70), settings);
    }
    SECTION("line") {
        const Rig rig({12, 16});
        checkSameMotion(rig, LineJoint{rig.a, rig.b, anchor1, anchor2, {3, 4}, -10, 40},
                        rig.joining(R"(let along = unit(relative a.rotation axis) in
                                       { along cross (q - p)  along dot (q - p) }
                                       vector axis = [3 4]
                                       limit | axis | eps inf
                                       limit least (-inf) most
                                       limit constraint { 0 least } { 0 most })",
                                    -10, 40));
    }
    SECTION("pulley") {
        const Rig rig({100, 0});
        const BodyId world = rig.space.world();
        checkSameMotion(rig,
                        PulleyJoint{world, rig.a, world, rig.b, {0, -300}, anchor1, {110, -300}, anchor2, 0, 760, 1.5},
                        rig.joining("|p - [0 -300]| + 1.5 * |q - [110 -300]| limit constraint least most", 0, 760));
    }
}

TEST_CASE("a symbolic joint lists its bodies as the source declares them") {
    Rig rig;
    const JointId joint = rig.space.addJoint(
        SymbolicJoint{"body z body a constraint z.rotation - a.rotation", {{"a", rig.a}, {"z", rig.b}}});
    CHECK(rig.space[joint].bodies() == std::vector{rig.b, rig.a});
}

TEST_CASE("a parameter with a time derivative is followed without lag") {
    Rig rig;
    SymbolicJoint crank{"body body scalar angle -> speed, speed = 3 constraint body.rotation - angle",
                        {{"body", rig.a}}};
    const JointId joint = rig.space.addJoint(crank);
    for (int step = 1; step <= 60; ++step) {
        crank.parameters["angle"] = 3 * step * tick;
        rig.space[joint].set(crank);
        rig.space.step(tick);
    }
    CHECK(rig.space[rig.a].rotation() == within(0.01, 3));
    CHECK(rig.space[rig.a].angularVel() == within(0.05, 3));
}

TEST_CASE("a change that does not compile leaves the joint as it was") {
    Rig rig({60, 0});
    const std::string rope = "|q - p| limit constraint least most limit least 0 most";
    const JointId joint = rig.space.addJoint(rig.joining(rope, 0, 50));
    CHECK_THROWS_WITH(rig.space[joint].set(rig.joining(rope, 60, 50)),
                      mentions("'least' is 60, but its limit is from 0 to 50"));
    CHECK(rig.space[joint].error() == Approx(10));
}

TEST_CASE("a symbolic joint in a scene runs from either format") {
    const Scene text = parseScene(R"({
        "format": "topple-scene", "version": 1,
        "bodies": [{"id": "bead", "position": [100, 50], "shapes": [{"type": "circle", "radius": 5}]}],
        "joints": [{
            "id": "wire", "type": "symbolic", "bodies": {"b": "bead"}, "parameters": {"width": 200, "low": [0, 100]},
            "source": "body b\nscalar width\nvector low\nconstraint let d = b.position - low in let x = d dot [1 0] in d dot [0 1] + x * x / width"
        }]})");
    const Scene scene = parseScene(serializeScene(text, GENERATE(SceneFormat::Text, SceneFormat::Binary)));
    Space space(scene.space.properties);
    const Level level(space, scene);
    double leftmost = 0;
    for (int step = 0; step < 120; ++step) {
        space.step(level.stepSeconds());
        const Vec2 bead = space[level.body("bead")].position();
        REQUIRE(bead.y == within(0.1, 100 - bead.x * bead.x / 200));
        leftmost = std::min(leftmost, bead.x);
    }
    CHECK(leftmost == within(5, -100));
}
