#include "exchange.h"
#include "import_job.h"
#include "records.h"
#include "testing.h"
#include "transform.h"

#include <QImage>

using namespace topple;

namespace {

/// A file of upright slabs, each with its origin at its centre.
Imported drawing(const std::map<std::string, Aabb>& slabs) {
    ImportJob job({}, {});
    for (const auto& [name, area] : slabs) {
        job.add(scene::Body{.id = name,
                            .position = area.center(),
                            .shapes = {{.type = scene::ShapeType::Box,
                                        .size = area.size(),
                                        .material = job.material({.density = 3}, "stone")}}},
                name);
    }
    return std::move(job).finish();
}

/// Merges by way of a saved file, so that all that the next merge needs must be in it.
std::string mergeInto(Scene& level, const Imported& file) {
    const Merged merged = mergeImport(level, importSettingsFor(level, "/art/cave.svg", scene::ImportType::Svg), file);
    const std::string notices = messagesOf(merged.notices, level);
    level = parseScene(serializeScene(level, SceneFormat::Text));
    return notices;
}

void pinToWorld(Scene& level, const std::string& id, Vec2 point) {
    const scene::Body& body = bodyNamed(level, id);
    level.joints.set({.key = level.newKey(),
                      .id = "pin",
                      .body1 = scene::builtin::world,
                      .body2 = body.key,
                      .anchor1 = point,
                      .anchor2 = point - body.position});
}

const Aabb ledge{{0, 0}, {100, 20}};
const Aabb pillar{{200, 0}, {220, 80}};

} // namespace

TEST_CASE("importing a redrawn file updates its outlines, and keeps what was added since") {
    Scene level;
    mergeInto(level, drawing({{"ledge", ledge}}));
    const Key tag = findOrAdd(level, Kind::CbType, "SLIPPERY");
    level.bodies.update(bodyNamed(level, "ledge").key, [&](scene::Body& body) {
        body.id = "shelf";
        body.cbTypes = {tag};
        body.shapes[0].material = scene::builtin::ice;
        body.shapes.push_back({.key = level.newKey(), .radius = 5, .center = {-50, 0}, .sensor = true});
    });
    pinToWorld(level, "shelf", {10, 10});

    CHECK(mergeInto(level, drawing({{"ledge", {{0, 0}, {160, 20}}}})).empty());
    REQUIRE(level.bodies.size() == 1);
    const scene::Body& shelf = bodyNamed(level, "shelf");
    REQUIRE(shelf.shapes.size() == 2);
    CHECK(shelf.position == Vec2{80, 10});
    CHECK(shelf.shapes[0].size == Vec2{160, 20});
    CHECK(shelf.shapes[0].material == scene::builtin::ice);
    CHECK(level.idOf(shelf.cbTypes.at(0)) == "SLIPPERY");
    CHECK(shelf.position + shelf.shapes[1].center == Vec2{0, 10});
    CHECK(shelf.position + level.joints[0].anchor2 == Vec2{10, 10});
    CHECK(level.materials.size() == 1);
}

TEST_CASE("what moves in the file moves by as much from where the designer put it, and new parts follow") {
    Scene level;
    mergeInto(level, drawing({{"ledge", ledge}}));
    transform(level, {{{Kind::Body, level.bodies[0].key}}}, Motion::shift({1000, 500}));
    pinToWorld(level, "ledge", {1010, 510});

    mergeInto(level, drawing({{"ledge", {{0, 30}, {100, 50}}}, {"pillar", pillar}}));
    CHECK(bodyNamed(level, "ledge").position == Vec2{1050, 540});
    CHECK(level.joints[0].anchor2 == Vec2{-40, 0});
    CHECK(level.joints[0].anchor1 == Vec2{1010, 540});
    CHECK(bodyNamed(level, "pillar").position == Vec2{1210, 540});
    CHECK(bodyNamed(level, "pillar").shapes[0].material == bodyNamed(level, "ledge").shapes[0].material);
}

TEST_CASE("importing an unchanged file again changes nothing, however it has been turned") {
    const Imported file = drawing({{"ledge", ledge}, {"pillar", pillar}});
    Scene level;
    const Merged first = mergeImport(level, {.id = "cave", .path = "/cave.svg"}, file);
    transform(level, {first.parts}, Motion::turning({3, 7}, 0.7));
    const Scene before = level;
    mergeImport(level, level.imports[0], file);
    CHECK(level == before);
}

TEST_CASE("what leaves the file is removed with a notice, and what the designer deleted stays deleted") {
    Scene level;
    mergeInto(level, drawing({{"ledge", ledge}, {"pillar", pillar}}));
    pinToWorld(level, "ledge", {});
    eraseRecords(level, {{Kind::Body, bodyNamed(level, "pillar").key}});

    CHECK(mergeInto(level, drawing({{"pillar", pillar}})) ==
          "body \"ledge\": removed, as it has left the file\njoint \"pin\": removed with its body\n");
    mergeInto(level, drawing({{"pillar", pillar}}));
    CHECK(level.bodies.empty());
}

TEST_CASE("shapes are told apart by their geometry, whatever the file or the designer has added or deleted") {
    const auto ground = [](const std::vector<Aabb>& solids, double friction) {
        ImportJob job({}, {});
        scene::Body body{.id = "ground"};
        const Key stone = job.material({.dynamicFriction = friction}, "stone");
        for (const Aabb& area : solids)
            body.shapes.push_back(
                {.type = scene::ShapeType::Box, .center = area.center(), .size = area.size(), .material = stone});
        body.shapes.push_back({.radius = 9, .center = {500, 0}, .sensor = true});
        job.add(body, "layer");
        return std::move(job).finish();
    };
    Scene level;
    mergeInto(level, ground({ledge, pillar}, 0.5));
    mergeInto(level, ground({ledge, pillar}, 0.25));
    CHECK(level.material(level.bodies[0].shapes[0].material).dynamicFriction == 0.25);

    level.bodies.update(level.bodies[0].key, [&](scene::Body& body) {
        body.shapes[0].material = scene::builtin::ice;
        body.shapes[1] = {.key = level.newKey(), .id = "mine", .radius = 1};
    });
    CHECK(mergeInto(level, ground({{{-90, 0}, {-70, 20}}, {{0, 0}, {120, 20}}, pillar}, 0.25)).empty());
    std::map<double, std::string> found;
    for (const scene::Shape& shape : level.bodies[0].shapes)
        found[shape.center.x] = shape.sensor ? "sensor" : shape.id + std::string(level.idOf(shape.material));
    CHECK(found == std::map<double, std::string>{{-80, "stone1"}, {0, "minedefault"}, {60, "ice"}, {500, "sensor"}});
}

TEST_CASE("an import takes no id and no material from the level") {
    Scene level = levelOf(R"("materials": [{"id": "stone", "density": 9}],
                             "bodies": [{"id": "ledge", "shapes": [{"type": "circle", "radius": 1}]}])");
    mergeInto(level, drawing({{"ledge", ledge}}));
    REQUIRE(level.bodies.size() == 2);
    CHECK(level.bodies[1].id == "ledge1");
    CHECK(level.material(level.bodies[1].shapes[0].material).density == 3);
}

TEST_CASE("a sprite is traced where its pixels are, and its scale is baked into the vertices") {
    const TempFolder folder;
    QImage sprite(128, 128, QImage::Format_ARGB32);
    sprite.fill(Qt::transparent);
    for (int y = 0; y < 40; ++y)
        for (int x = 0; x < 60; ++x) sprite.setPixel(x, y, qRgb(200, 0, 0));
    REQUIRE(sprite.save(QString::fromStdString(toText(folder / "Héro.PNG")), "png"));

    const Scene scene = importFrom(folder / "Héro.PNG", {.scale = 2}).scene;
    const scene::Body& body = bodyNamed(scene, "Héro");
    const Aabb solid = bounds(*body.shapes.at(0).outline);
    CHECK(length(body.position + solid.min) < 1);
    CHECK(length(solid.size() - Vec2{120, 80}) < 1.5);
    CHECK(body.position + scene.images[0].position == Vec2{128, 128});
    CHECK(scene.images[0].scale == Vec2{2, 2});
}

TEST_CASE("a file is known by its content, and one that is nothing we read says so") {
    const TempFolder folder;
    CHECK(importTypeOf(folder.write("a.json", R"({"gravity": 0, "body": []})")) == scene::ImportType::Rube);
    CHECK(importTypeOf(folder.write("b.JSON", R"({"tilewidth": 8, "layers": []})")) == scene::ImportType::Tiled);
    CHECK(importTypeOf(folder.write("c.json", R"({"cup": {"fixtures": []}})")) == scene::ImportType::PhysicsEditor);
    CHECK(importTypeOf(folder.write("d.xml", "\xEF\xBB\xBF<map/>")) == scene::ImportType::Tiled);
    CHECK_FALSE(importTypeOf(folder.write("e.json", R"({"format": "topple-scene"})")));
    CHECK_THROWS_WITH(importTypeOf(folder.write("f.json", "[1]")), mentions("f.json: this JSON is not"));
    CHECK_THROWS_WITH(importTypeOf(folder.write("g.tsx", "<tileset/>")), mentions("import the map that uses it"));
}
