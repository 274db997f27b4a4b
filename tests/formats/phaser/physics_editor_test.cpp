#include "played.h"

using namespace topple;

namespace {

/// An L of two overlapping pieces, whose points are in no order, and a round sensor.
constexpr const char* matterFile = R"({"generator_info": "text",
  "corner": {"type": "fromPhysicsEditor", "density": 0.1, "restitution": 0.3, "friction": 0.05, "frictionStatic": 0.25,
    "collisionFilter": {"group": -4, "category": 2, "mask": 255},
    "fixtures": [
      {"label": "corner", "density": 0.002, "vertices": [
        [{"x": 0, "y": 0}, {"x": 10, "y": 30}, {"x": 10, "y": 0}, {"x": 0, "y": 30}],
        [{"x": 0, "y": 20}, {"x": 40, "y": 20}, {"x": 40, "y": 30}, {"x": 0, "y": 30}]]},
      {"label": "eye", "isSensor": true, "circle": {"x": 70, "y": 60, "radius": 4}}]},
  "body": {"isStatic": true, "fixtures": [{"circle": {"x": 5, "y": 5, "radius": 5}}]}})";

} // namespace

TEST_CASE("Matter's shapes become bodies with outlines, materials, filters and art") {
    const TempFolder folder;
    spinningCorner(folder);
    const Imported imported = importFrom(folder.write("shapes.json", matterFile));
    const Scene& scene = imported.scene;
    REQUIRE(scene.bodies.size() == 2);
    const scene::Body& corner = bodyNamed(scene, "corner");
    REQUIRE(corner.shapes.size() == 2);
    CHECK(corner.shapes[0].outline->size() == 6);
    CHECK(area({*corner.shapes[0].outline}) == Approx(600));
    const Material material = scene.material(corner.shapes[0].material);
    CHECK(material.elasticity == 0.3);
    CHECK(material.dynamicFriction == Approx(0.5));
    CHECK(material.density == Approx(2));
    CHECK(scene.filters.find(corner.shapes[0].filter)->properties.collisionGroup == 2);
    CHECK(scene.groups.find(corner.group)->ignore);
    CHECK(corner.shapes[1].id == "eye");
    CHECK(corner.shapes[1].sensor);

    REQUIRE(scene.images.size() == 1);
    CHECK(corner.shapes[1].center - scene.images[0].position == Vec2{70 - 64, 60 - 64});
    CHECK(bodyNamed(scene, "body").type == BodyType::Static);
    CHECK(corner.position.x + scene.images[0].position.x - 64 > bodyNamed(scene, "body").position.x + 5);
    CHECK_THAT(messagesOf(imported.notices, scene), mentions("a density counts only on a fixture"));
}

TEST_CASE("P2's pieces are merged where they are alike") {
    const TempFolder folder;
    const Scene scene = importFrom(folder.write("shapes.json", R"({"ship": [
        {"density": 2, "friction": 0.5, "bounce": 0.1, "filter": {"categoryBits": 4, "maskBits": 65535}, "shape": [0, 0, 20, 0, 20, 10]},
        {"density": 2, "friction": 0.5, "bounce": 0.1, "filter": {"categoryBits": 4, "maskBits": 65535}, "shape": [0, 0, 0, 10, 20, 10]},
        {"density": 1, "shape": [20, 0, 30, 5, 20, 10]}],
      "probe": [{"fixtureKey": "tip", "isSensor": true, "circle": {"radius": 3, "position": [3, 3]}},
                {"polygons": [[0, 6, 6, 6, 6, 12], [0, 6, 6, 12, 0, 12]]}]})"))
                            .scene;
    CHECK(bodyNamed(scene, "ship").shapes.size() == 2);
    CHECK(Ours(scene)["ship"].mass() == Approx((200 * 2 + 50) / 1000.0));
    const scene::Body& probe = bodyNamed(scene, "probe");
    REQUIRE(probe.shapes.size() == 2);
    CHECK(probe.shapes[0].sensor);
    CHECK(probe.shapes[1].size == Vec2{6, 6});
}

TEST_CASE("An export comes back with its places and images") {
    std::vector<Scene> scenes{oddlyNamed(), workshop()};
    for (const auto& file : sampleFiles()) scenes.push_back(openLevel(file));
    for (const Scene& scene : scenes) {
        const TempFolder folder;
        exportTo(folder / "level.json", scene, {.type = scene::ExportType::Phaser});
        const Scene back = importFrom(folder / "level.json").scene;
        REQUIRE(back.bodies.size() == scene.bodies.size());
        REQUIRE(back.images.size() == scene.images.size());
        CHECK(back.space.properties.gravity == scene.space.properties.gravity);
        Ours before(scene);
        Ours after(back);
        for (const scene::Body& body : scene.bodies) {
            INFO(body.id);
            CHECK(bodyNamed(back, body.id).type == body.type);
            CHECK(length(bodyNamed(back, body.id).position - body.position) < 1e-6);
            CHECK(length(after[body.id].center() - before[body.id].center()) < 0.1);
        }
        for (const scene::Image& image : scene.images) {
            const scene::Image& returned = *back.images.find(back.keyOf(Kind::Image, image.id));
            CHECK(returned.path == image.path);
            CHECK(length(returned.position - image.position) < 1e-6);
        }
    }
}

TEST_CASE("A faulty PhysicsEditor file is refused with the place and the cause") {
    const auto [text, cause] = GENERATE(table<std::string, std::string>({
        {R"({"a": {"fixtures": [{}]}})", R"(line 1, column 21: a fixture needs "circle" or "vertices")"},
        {R"({"a": {"fixtures": [{"circle": {"x": 0, "y": 0, "radius": 0}}]}})", "a radius must be above 0"},
        {R"({"a": {"fixtures": [{"vertices": [[{"x": 0}]]}]}})", R"("y" is missing)"},
        {R"({"a": {"fixtures": 3}})", "line 1, column 20"},
        {R"({"a": [{"shape": [0, 0, 1e300, 0, 0, 1]}]})", "a coordinate may be at most"},
        {R"({"a": [{"shape": [0, 0, 1, 0, 0]}]})", "the last x has no y"},
        {R"({"a": [{"density": -1, "shape": [0, 0, 1, 0, 0, 1]}]})", "material \"a\""},
    }));
    const TempFolder folder;
    CHECK_THROWS_WITH(importFrom(folder.write("bad.json", text)), mentions("bad.json") && mentions(cause));
}
