#include "our_level.h"

using namespace topple;

namespace {

Imported read(const std::string& json) {
    const TempFolder folder;
    return importFrom(folder.write("scene.json", json));
}

std::string polygon(const std::string& xs, const std::string& ys, const std::string& more = "") {
    return R"({"density": 1, "polygon": {"vertices": {"x": [)" + xs + R"(], "y": [)" + ys + "]}}" + more + "}";
}

Scene bodyOf(const std::string& fixtures, const std::string& more = "") {
    return read(R"({"body": [{"type": 2, "fixture": [)" + fixtures + "]" + more + "}]}").scene;
}

/// Static ground, and squares of 1 m and 1 kg named a and b, at (2, 0) and (6, 0).
std::string rig(const std::string& joints) {
    const auto square = [](const std::string& name, const std::string& x) {
        return R"(, {"name": ")" + name + R"(", "type": 2, "awake": true, "position": {"x": )" + x +
               R"(}, "massData-mass": 1, "massData-I": 0.16666667, "fixture": [)" +
               polygon("-0.5, 0.5, 0.5, -0.5", "-0.5, -0.5, 0.5, 0.5") + "]}";
    };
    return R"({"gravity": {"y": -10}, "stepsPerSecond": 60, "velocityIterations": 20, "positionIterations": 10,
               "warmStarting": true, "body": [{"name": "ground"})" +
           square("a", "2") + square("b", "6") + R"(], "joint": [)" + joints + "]}";
}

} // namespace

TEST_CASE("Each kind of joint moves as it does in Box2D") {
    const std::string hold = R"(, {"type": "weld", "bodyB": 2, "anchorA": {"x": 6}})";
    const std::string crank =
        R"({"type": "revolute", "bodyB": 1, "anchorA": {"x": 2}, "enableMotor": true, "motorSpeed": 1.5, "maxMotorTorque": 100})";
    const std::string gear = R"(, {"type": "gear", "bodyA": 1, "bodyB": 2, "joint1": 0, "joint2": 1, "ratio": 2})";
    const std::string rail =
        R"({"type": "prismatic", "bodyB": 1, "anchorA": {"x": 2}, "localAxisA": {"x": 0.6, "y": 0.8}, )";
    const std::vector<std::string> rigs{
        R"({"type": "revolute", "bodyB": 1, "anchorA": {"x": 1}, "anchorB": {"x": -1}, "refAngle": 0.2,
            "enableLimit": true, "lowerLimit": -0.7, "upperLimit": 0.1})" +
            hold,
        crank + hold,
        rail + R"("enableLimit": true, "lowerLimit": -0.5, "upperLimit": 2})" + hold,
        rail + R"("enableMotor": true, "motorSpeed": 1, "maxMotorForce": 50})" + hold,
        rail + R"("enableMotor": true, "motorSpeed": 1, "maxMotorForce": 7})" + hold,
        rail + R"("enableMotor": true, "motorSpeed": 0, "maxMotorForce": 50})" + hold,
        R"({"type": "distance", "bodyB": 1, "anchorA": {"x": 1.4, "y": 0.8}, "length": 1})" + hold,
        R"({"type": "distance", "bodyB": 1, "anchorA": {"x": 2, "y": 2}, "length": 2, "frequency": 1, "dampingRatio": 0.5})" +
            hold,
        R"({"type": "rope", "bodyB": 1, "anchorA": {"x": 2, "y": 1}, "maxLength": 1.5})" + hold,
        R"({"type": "wheel", "bodyB": 1, "anchorA": {"x": 2}, "localAxisA": {"y": 1}, "springFrequency": 1,
            "springDampingRatio": 0.7, "enableMotor": true, "motorSpeed": -2, "maxMotorTorque": 0.5})" +
            hold,
        R"({"type": "weld", "bodyB": 1, "anchorA": {"x": 2}, "refAngle": 0.5, "frequency": 1, "dampingRatio": 0.7})" +
            hold,
        R"({"type": "friction", "bodyB": 1, "anchorA": {"x": 2}, "maxForce": 9, "maxTorque": 1})" + hold,
        R"({"type": "motor", "bodyB": 1, "linearOffset": {"x": 2.5, "y": 0.5}, "refAngle": 0.5, "maxForce": 500,
            "maxTorque": 500, "correctionFactor": 0.05})" +
            hold,
        R"({"type": "pulley", "bodyA": 1, "bodyB": 2, "groundAnchorA": {"x": 2, "y": 5}, "groundAnchorB": {"x": 6, "y": 5},
            "lengthA": 5, "lengthB": 5, "ratio": 1.2})",
        crank + R"(, {"type": "revolute", "bodyB": 2, "anchorA": {"x": 6}})" + gear,
        crank + R"(, {"type": "prismatic", "bodyB": 2, "anchorA": {"x": 6, "y": 1}, "localAxisA": {"y": 1}})" + gear,
    };
    for (const std::string& joints : rigs) {
        INFO(joints);
        const TempFolder folder;
        const auto file = folder.write("rig.json", rig(joints));
        Box2dLevel box2d(file);
        checkSameMotion(importFrom(file).scene, box2d, 90, 3, 0.06);
    }
}

TEST_CASE("Hexadecimal floats, bare zeros and missing keys are read") {
    const Scene scene = read(R"({"gravity": {"x": 0, "y": "C1200000"}, "joint": null, "body": [
        {"type": 2, "position": {"x": "3FCA0000", "y": "3fc00000"}, "linearVelocity": 0, "angle": 1, "fixture": [
            {"density": 2, "circle": {"center": 0, "radius": "3F000000"}}]}]})")
                            .scene;
    const scene::Body& body = scene.bodies[0];
    CHECK(scene.space.properties.gravity == Vec2{0, 320});
    CHECK(body.position == Vec2{50.5, -48});
    CHECK(body.rotation == -1);
    CHECK(body.gravityScale == 1);
    CHECK(body.shapes.at(0).filter == Key::None);
    CHECK(OurLevel(scene).body(body.id).mass() == Approx(pi / 2));
}

TEST_CASE("Convex pieces become the outline that they were cut from") {
    const std::string foot = polygon("0, 3, 3, 0", "0, 0, 1, 1");
    SECTION("across a rounding gap, and at a corner on another's edge") {
        const Scene scene = bodyOf(foot + "," + polygon("0.0000001, 1, 1, 0", "1.0000002, 1.0000001, 3, 3"));
        REQUIRE(scene.bodies[0].shapes.size() == 1);
        CHECK(scene.bodies[0].shapes[0].outline->size() == 6);
        CHECK(OurLevel(scene).body("body").mass() == Approx(5));
    }
    SECTION("round a hole") {
        const Scene scene = bodyOf(foot + "," + polygon("0, 1, 1, 0", "1, 1, 2, 2") + "," +
                                   polygon("2, 3, 3, 2", "1, 1, 2, 2") + "," + polygon("0, 3, 3, 0", "2, 2, 3, 3"));
        REQUIRE(scene.bodies[0].shapes.size() == 1);
        CHECK(scene.bodies[0].shapes[0].holes->size() == 1);
    }
    SECTION("but not if they overlap") {
        const Scene scene = bodyOf(foot + "," + polygon("0, 1, 1, 0", "0, 0, 3, 3"));
        CHECK(OurLevel(scene).body("body").mass() == Approx(6));
    }
    SECTION("nor if they differ") {
        CHECK(bodyOf(foot + "," + polygon("0, 1, 1, 0", "1, 1, 3, 3", R"(, "friction": 1)")).bodies[0].shapes.size() ==
              2);
    }
}

TEST_CASE("Mass data is kept only where it differs from the shapes'") {
    const std::string square = polygon("0, 1, 1, 0", "0, 0, 1, 1"),
                      center = R"(, "massData-center": {"x": 0.5, "y": 0.5})";
    const scene::Body plain = bodyOf(square, center + R"(, "massData-mass": 1, "massData-I": 0.6666667)").bodies[0];
    CHECK((!plain.mass && !plain.inertia));
    const scene::Body heavy = bodyOf(square, center + R"(, "massData-mass": 4, "massData-I": 3)").bodies[0];
    CHECK(heavy.mass == 4);
    CHECK(heavy.inertia == 32 * 32);
    CHECK(OurLevel(bodyOf("")).body("body").mass() == 1);
}

TEST_CASE("Chains, loops and edges become polylines, with their filters and groups") {
    const Scene scene = bodyOf(R"(
        {"chain": {"vertices": {"x": [0, 1, 2], "y": [0, 1, 0]}}, "filter-categoryBits": 4, "filter-maskBits": 6},
        {"loop": {"vertices": {"x": [0, 1, 2], "y": [0, 1, 0]}}, "filter-groupIndex": -3},
        {"edge": {"vertex1": 0, "vertex2": {"x": 1}}, "filter-groupIndex": -3})");
    const auto& shapes = scene.bodies[0].shapes;
    REQUIRE(shapes.size() == 3);
    CHECK(*shapes[0].points == Ring{{0, 0}, {32, -32}, {64, 0}});
    CHECK(scene.filters.find(shapes[0].filter)->properties == Filter{4, 6, 4, 6, 4, 6});
    CHECK((shapes[1].closed && !shapes[0].closed));
    CHECK(shapes[1].group == shapes[2].group);
    CHECK(scene.groups.find(shapes[1].group)->ignore);
}

TEST_CASE("An image whose file is absent keeps its size") {
    const Imported imported =
        read(R"({"body": [], "image": [{"file": "gone.png", "scale": 2, "opacity": 1, "flip": true,
        "corners": {"x": [-2, 2, 2, -2], "y": [-1, -1, 1, 1]}}]})");
    CHECK(imported.scene.images[0].scale * 64 == Vec2{-128, 64});
    CHECK_THAT(messagesOf(imported.notices, imported.scene), mentions("gone.png"));
}

TEST_CASE("Parts keep their names when the file gains a body") {
    const auto partOfCrate = [](const std::string& others) {
        const Imported imported = read(R"({"body": [)" + others + R"({"name": "crate"}]})");
        return imported.parts.at(bodyNamed(imported.scene, "crate").key);
    };
    CHECK(partOfCrate("") == partOfCrate(R"({"name": "new"}, {},)"));
}

TEST_CASE("A faulty RUBE file is refused with the place and the cause") {
    const std::vector<std::pair<std::string, std::string>> faults{
        {R"({"gravity": {"y": "7FC00000"}})", "not a finite number"},
        {R"({"gravity": {"y": "ten"}})", "8 hexadecimal digits"},
        {R"({"body": [3]})", "expected an object"},
        {R"({"body": [{"type": 7}]})", "3 types of body"},
        {R"({"body": [{"position": {"x": 1e300}}]})", "from the origin"},
        {R"({"body": [{"fixture": [)" + polygon("0, 1, 1", "0, 1") + "]}]}", "x has 3 numbers and y has 2"},
        {rig(R"({"type": "weld", "bodyB": 3})"), "there are 3 bodies"},
        {rig(R"({"type": "gear", "bodyB": 1})"), "there are 0 joints"},
        {rig(R"({"type": "prismatic", "bodyB": 1})"), "axis has no length"},
    };
    for (const auto& fault : faults) CHECK_THROWS_WITH(read(fault.first), mentions(fault.second) && mentions("line "));
}
