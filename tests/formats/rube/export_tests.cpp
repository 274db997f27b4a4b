#include "our_level.h"
#include "transform.h"

#include <QImage>

#include <random>

using namespace topple;

namespace {

/// A 128 x 128 sprite on a body whose shape is the triangle in its top left corner.
Scene cornerSprite(const TempFolder& folder) {
    QImage sprite(128, 128, QImage::Format_ARGB32);
    sprite.fill(Qt::transparent);
    REQUIRE(sprite.save(QString::fromStdString(toText(folder / "sprite.png"))));
    return levelOf(R"("space": {"gravity": [0, 0]},
        "bodies": [{"id": "shard", "position": [300, 200], "angularVel": 3,
                    "shapes": [{"type": "polygon", "outline": [[-64, -64], [-24, -64], [-64, -34]]}]}],
        "images": [{"id": "art", "path": "sprite.png", "body": "shard"}])",
                   folder.path());
}

/// Where a loader draws a pixel of the sprite, by the gl arrays.
Vec2 drawnAt(const Box2dLevel& box2d, Vec2 pixel) {
    const JsonValue image = listIn(box2d.json(), "image").at(0);
    const auto pairAt = [&](std::string_view key, std::size_t corner) {
        const auto numbers = listIn(image, key);
        return Vec2{numbers.at(2 * corner).asNumber(), numbers.at(2 * corner + 1).asNumber()};
    };
    const auto frameOf = [&](std::string_view key) {
        return Transform{pairAt(key, 1) - pairAt(key, 0), pairAt(key, 3) - pairAt(key, 0), pairAt(key, 0)};
    };
    const Vec2 local =
        (frameOf("glVertexPointer") * frameOf("glTexCoordPointer").inverse()).point({pixel.x / 128, 1 - pixel.y / 128});
    return box2d.pixels(box2d.body("shard").GetWorldPoint({float(local.x), float(local.y)}));
}

void checkArtCoversShape(const Box2dLevel& box2d) {
    for (const Vec2 solid : {Vec2{1, 1}, Vec2{37, 1}, Vec2{1, 28}}) CHECK(box2d.covers("shard", drawnAt(box2d, solid)));
    for (const Vec2 clear : {Vec2{41, 1}, Vec2{1, 31}, Vec2{21, 16}, Vec2{127, 127}})
        CHECK_FALSE(box2d.covers("shard", drawnAt(box2d, clear)));
}

Scene rig(const std::string& joints, const std::string& more = "") {
    return levelOf(R"("bodies": [
        {"id": "a", "position": [100, 0], "shapes": [{"type": "box", "size": [60, 20]}])" +
                   more + R"(},
        {"id": "b", "position": [200, 0], "shapes": [{"type": "circle", "radius": 15}]}],
        "joints": [)" +
                   joints + "]");
}

} // namespace

TEST_CASE("Art stays on a spinning triangle in the corner of its sprite") {
    const TempFolder folder;
    const Scene scene = cornerSprite(folder);
    Exported exported(scene);
    checkSameMotion(scene, exported.box2d, 120, 0.2, 0.005);
    checkArtCoversShape(exported.box2d);
}

TEST_CASE("A sprite's scale is baked into its vertices") {
    const Vec2 scale = GENERATE(Vec2{2, 0.5}, Vec2{-2, 0.5}, Vec2{1, -1});
    const TempFolder folder;
    Scene scene = cornerSprite(folder);
    const std::vector<Ref> both{{Kind::Body, scene.bodies[0].key}, {Kind::Image, scene.images[0].key}};
    transform(scene, {Selection(both)}, Motion::scaling({300, 200}, scale));
    const Exported exported(scene);
    checkArtCoversShape(exported.box2d);
    CHECK(length(drawnAt(exported.box2d, {0, 0}) - Vec2{300 - 64 * scale.x, 200 - 64 * scale.y}) < 1e-3);
    CHECK(exported.box2d.body("shard").GetMass() == Approx(0.6));
    const JsonValue image = listIn(exported.box2d.json(), "image").at(0);
    CHECK(image.find("scale")->asNumber() == Approx(4 * std::abs(scale.y)));
    CHECK(image.find("aspectScale")->asNumber() == Approx(std::abs(scale.x / scale.y)));
}

TEST_CASE("A plank too thin for Box2D is repaired and named") {
    Exported exported(levelOf(R"("bodies": [
        {"id": "plank", "shapes": [{"type": "box", "size": [100, 0.05]}]},
        {"id": "floor", "type": "static", "position": [0, 30], "shapes": [{"type": "box", "size": [400, 20]}]}])"));
    CHECK_THAT(exported.notices, mentions("\"plank/0\": a part finer than 1.6 px"));
    CHECK(exported.box2d.body("plank").GetMass() == Approx(0.005));
    exported.box2d.run(120);
    CHECK(exported.box2d.positionOf("plank").y == within(1, 20));
}

TEST_CASE("A tiny triangle far from its origin keeps its place and inertia") {
    const Scene scene = levelOf(R"("bodies": [{"id": "speck", "rotation": 0.3, "angularVel": 2,
        "shapes": [{"type": "polygon", "outline": [[5000, 5000], [5003, 5000], [5000, 5003]]}]}])");
    Exported exported(scene);
    OurLevel ours(scene);
    CHECK_THAT(exported.notices, mentions("its origin is moved"));
    CHECK(exported.box2d.covers("speck", ours.body("speck").center()));
    CHECK(exported.box2d.body("speck").GetInertia() * 32 * 32 == Approx(ours.body("speck").inertia()));
    exported.box2d.run(30);
    CHECK(exported.box2d.rotationOf("speck") == within(0.01, 1.3));
}

TEST_CASE("Slivers and specks of any size load at any scale") {
    std::mt19937 random(7);
    const auto between = [&](double low, double high) { return low * std::pow(high / low, double(random()) / 0x1p32); };
    Scene scene;
    for (int i = 0; i < 300; ++i) {
        scene::Body body{.key = scene.newKey(), .id = std::to_string(i), .position = {i * 1e4, 0}};
        for (int count = 0; count <= i % 2; ++count) {
            const double width = between(0.1, 200), height = between(0.05, 20), turn = between(1, 8);
            const Vec2 place = direction(turn * 9) * between(1, 4000);
            Ring outline = regular(width, height, 3 + i % 17, turn);
            for (Vec2& point : outline) point = place + rotate(point, turn);
            body.shapes.push_back({.key = scene.newKey(), .type = scene::ShapeType::Polygon, .outline = outline});
        }
        scene.bodies.set(body);
    }
    const Exported exported(scene, GENERATE(1.0, 32.0, 200.0));
    OurLevel ours(scene);
    for (const scene::Body& body : scene.bodies) {
        CHECK(exported.box2d.body(body.id).GetFixtureList());
        CHECK(exported.box2d.body(body.id).GetMass() == Approx(ours.body(body.id).mass()));
    }
}

TEST_CASE("Names and properties stay intact") {
    const Scene scene = levelOf(R"("cbTypes": [{"id": "A"}, {"id": "B"}], "bodies": [
        {"id": "\"x\\y\" <b>&amp; ящик 箱", "cbTypes": ["A", "B"], "shapes": [{"type": "circle", "radius": 5}],
         "custom": {"a/b": "</script>\n\"é\"", "n": 2.5, "on": true, "at": [1, 2], "tint": {"color": "#10203040"}}}])");
    const Exported exported(scene);
    CHECK(exported.box2d.body(scene.bodies[0].id).GetType() == b2_dynamicBody);
    const Scene back = importFrom(exported.file).scene;
    CHECK(back.bodies[0].id == scene.bodies[0].id);
    CHECK(back.bodies[0].custom == scene.bodies[0].custom);
    CHECK(back.idOf(back.bodies[0].cbTypes.at(1)) == "B");
}

TEST_CASE("Polylines are solid from both sides, and filters, groups and sensors let through") {
    Exported exported(levelOf(R"("filters": [{"id": "ghost", "collisionMask": 2}],
        "groups": [{"id": "kin", "ignore": true}, {"id": "young", "ignore": true, "parent": "kin"}], "bodies": [
        {"id": "line", "type": "static", "group": "kin", "shapes": [{"type": "polyline", "points": [[-300, 0], [300, 0]]}]},
        {"id": "above", "position": [0, -50], "shapes": [{"type": "capsule", "from": [-9, 0], "to": [9, 0], "radius": 10}]},
        {"id": "below", "position": [50, 50], "gravityScale": -1, "shapes": [{"type": "circle", "radius": 10}]},
        {"id": "ghost", "position": [100, -50], "shapes": [{"type": "circle", "radius": 10, "filter": "ghost"}]},
        {"id": "child", "position": [150, -50], "group": "young", "shapes": [{"type": "circle", "radius": 10}]},
        {"id": "sensor", "position": [200, -50], "shapes": [{"type": "circle", "radius": 10, "sensor": true}]}])"));
    exported.box2d.run(90);
    CHECK(exported.box2d.positionOf("above").y == within(1, -10));
    CHECK(exported.box2d.positionOf("below").y == within(1, 10));
    for (const char* id : {"ghost", "child", "sensor"}) CHECK(exported.box2d.positionOf(id).y > 300);
}

TEST_CASE("Folded joints move in Box2D as ours do") {
    const std::string hinge =
        R"({"id": "j", "type": "pivot", "body1": "a", "body2": "world", "anchor1": [-30, 0], "anchor2": [70, 0]},)";
    const std::string axle = R"({"id": "k", "type": "pivot", "body1": "world", "body2": "b", "anchor1": [200, 0]})";
    const std::string rail =
        R"({"id": "j", "type": "line", "body1": "world", "body2": "a", "anchor1": [100, 0], "direction": [1, 2], "max": 40},)";
    struct Case {
        std::string joints;
        b2JointType type;
        std::size_t count;
    };
    const std::vector<Case> cases{
        {hinge + R"({"id": "l", "type": "angle", "body1": "a", "body2": "world", "min": -0.4, "max": 1},)",
         e_revoluteJoint, 2},
        {hinge + R"({"id": "m", "type": "motor", "body1": "a", "body2": "world", "rate": 1},)", e_revoluteJoint, 2},
        {hinge + R"({"id": "m", "type": "motor", "body1": "world", "body2": "a", "rate": -1},
                    {"id": "g", "type": "angle", "body1": "a", "body2": "b", "min": 0, "max": 0, "ratio": -2},)",
         e_revoluteJoint, 3},
        {rail + R"({"id": "l", "type": "angle", "body1": "a", "body2": "world", "min": 0, "max": 0},)",
         e_prismaticJoint, 2},
        {rail + R"({"id": "m", "type": "motor", "body1": "world", "body2": "a", "rate": 2},)", e_wheelJoint, 3},
        {rail + R"({"id": "s", "type": "distance", "body1": "a", "body2": "world", "anchor2": [80, -40], "min": 50,
                    "max": 50, "stiff": false, "frequency": 1},)",
         e_wheelJoint, 3},
        {R"({"id": "j", "type": "distance", "body1": "world", "body2": "a", "anchor1": [100, -20], "max": 50},)",
         e_distanceJoint, 2},
        {R"({"id": "j", "type": "weld", "body1": "world", "body2": "a", "anchor1": [100, 0]},)", e_weldJoint, 2},
    };
    for (const Case& each : cases) {
        INFO(each.joints);
        const Scene scene = rig(each.joints + axle);
        Exported exported(scene);
        CHECK(exported.box2d.joint("j").GetType() == each.type);
        CHECK(exported.box2d.joints().size() == each.count);
        CHECK_THAT(exported.notices, !mentions("joint"));
        checkSameMotion(scene, exported.box2d, 90, 3, 0.06);
    }
}

TEST_CASE("A body that cannot move is pinned") {
    Exported exported(rig("", R"(, "allowMovement": false, "angularVel": 1)"));
    exported.box2d.run(60);
    CHECK(length(exported.box2d.positionOf("a") - Vec2{100, 0}) < 0.01);
    CHECK(exported.box2d.rotationOf("a") == within(0.02, 1));
}

TEST_CASE("What Box2D lacks is named once") {
    const Exported exported(
        levelOf(R"("fluids": [{"id": "water"}], "filters": [{"id": "high", "collisionGroup": 65536}],
        "bodies": [
        {"id": "pond", "type": "static", "surfaceVel": [5, 0], "shapes": [{"type": "circle", "radius": 50, "fluid": "water"}]},
        {"id": "a", "shapes": [{"type": "circle", "radius": 5, "material": "rubber"}, {"type": "circle", "radius": 6, "material": "rubber"}]},
        {"id": "b", "shapes": [{"type": "circle", "radius": 5, "filter": "high"}]}],
        "joints": [{"id": "glue", "type": "weld", "body1": "a", "body2": "b", "maxForce": 64, "breakUnderForce": true},
                   {"id": "off", "type": "pivot", "body1": "a", "body2": "b", "active": false}])"));
    for (const char* text :
         {"\"pond/0\": Box2D has no fluids", "Surface velocity", "\"high\": Box2D has 16", "bounces higher",
          "\"rubber\": in Box2D its static friction", "\"glue\": Box2D's joints do not break", "\"off\": left out"}) {
        CHECK_THAT(exported.notices, mentions(text));
        CHECK(exported.notices.find(text) == exported.notices.rfind(text));
    }
    CHECK_THAT(exported.notices, !mentions("steel"));
}
