#include "json_reader.h"
#include "maps.h"

using namespace topple;

namespace {

constexpr auto asTiled = scene::ExportType::Tiled;

/// The level after it has been exported, saved as TMX by Tiled, and imported.
Scene throughTiled(const TempFolder& folder, const Scene& scene) {
    exportTo(folder / "out.tmj", scene, {.type = asTiled});
    runTiled(folder, "tiled --export-map tmx out.tmj back.tmx");
    return importFrom(folder / "back.tmx").scene;
}

std::vector<std::pair<std::string, Vec2>> objectsIn(const std::string& json) {
    const JsonDocument document(json);
    std::vector<std::pair<std::string, Vec2>> objects;
    for (const JsonValue layer : document.root().find("layers")->items()) {
        for (const JsonValue object : layer.find("objects")->items()) {
            objects.emplace_back(object.find("name")->asString(),
                                 Vec2{object.find("x")->asNumber(), object.find("y")->asNumber()});
        }
    }
    return objects;
}

void checkSamePhysics(const Scene& before, const Scene& after) {
    Space oldSpace(before.space.properties);
    Space newSpace(after.space.properties);
    const Level oldLevel(oldSpace, before);
    const Level newLevel(newSpace, after);
    CHECK(after.space.properties == before.space.properties);
    REQUIRE(after.bodies.size() == before.bodies.size());
    for (const scene::Body& was : before.bodies) {
        INFO(was.id);
        const scene::Body& now = bodyNamed(after, was.id);
        CHECK(now.type == was.type);
        CHECK(same(now.position, was.position));
        CHECK(now.rotation == within(1e-9, was.rotation));
        CHECK(after.idOf(now.layer) == before.idOf(was.layer));
        CHECK(now.cbTypes.size() == was.cbTypes.size());
        REQUIRE(now.shapes.size() == was.shapes.size());
        for (std::size_t i = 0; i < was.shapes.size(); ++i) {
            CHECK(now.shapes[i].type == was.shapes[i].type);
            CHECK(now.shapes[i].sensor == was.shapes[i].sensor);
            CHECK(after.idOf(now.shapes[i].fluid) == before.idOf(was.shapes[i].fluid));
            CHECK(after.material(now.shapes[i].material) == before.material(was.shapes[i].material));
        }
        if (was.type != BodyType::Dynamic) continue;
        const Body oldBody = oldSpace[oldLevel.body(was.key)];
        const Body newBody = newSpace[newLevel.body(now.key)];
        CHECK(newBody.mass() == Approx(oldBody.mass()));
        CHECK(newBody.inertia() == Approx(oldBody.inertia()));
        CHECK(same(newBody.center(), oldBody.center()));
    }
    REQUIRE(after.joints.size() == before.joints.size());
    for (const scene::Joint& was : before.joints) {
        const scene::Joint& now = *after.joints.find(after.keyOf(Kind::Joint, was.id));
        CHECK(std::tie(now.type, now.min, now.max, now.source) == std::tie(was.type, was.min, was.max, was.source));
        CHECK(std::ranges::is_permutation(placesOf(after, now), placesOf(before, was), same));
    }
}

} // namespace

TEST_CASE("every sample exports, and Tiled reads the same objects") {
    for (const std::filesystem::path& sample : sampleFiles()) {
        INFO(sample);
        const TempFolder folder;
        const Scene scene = openLevel(sample);
        exportTo(folder / "out.tmj", scene, {.type = asTiled});
        runTiled(folder, "tiled --export-map json out.tmj back.tmj");
        const auto ours = objectsIn(folder.read("out.tmj"));
        CHECK(ours.size() >= scene.bodies.size() + scene.joints.size() + scene.images.size());
        const auto alike = [](const auto& a, const auto& b) { return a.first == b.first && same(a.second, b.second); };
        CHECK(std::ranges::equal(objectsIn(folder.read("back.tmj")), ours, alike));
        const Imported back = importFrom(folder / "back.tmj");
        CHECK(messagesOf(back.notices, back.scene).empty());
        CHECK(back.scene.images.size() == scene.images.size());
        checkSamePhysics(scene, back.scene);
    }
}

TEST_CASE("a body of several shapes comes back whole, with its holes") {
    const TempFolder folder;
    const Scene scene = levelOf(R"("filters": [{"id": "ghost", "collisionMask": -2}], "bodies": [
        {"id": "cart", "position": [100, 50], "rotation": 0.5, "velocity": [3, 0], "shapes": [
          {"type": "polygon", "outline": [[0, 0], [60, 0], [60, 60], [0, 60]], "holes": [[[9, 9], [40, 9], [9, 40]]]},
          {"type": "box", "size": [8, 30], "center": [-20, 4], "rotation": 2, "material": "steel", "id": "mast"},
          {"type": "circle", "radius": 7, "center": [0, 80], "filter": "ghost"},
          {"type": "capsule", "radius": 3, "from": [70, 0], "to": [90, 30], "sensor": true},
          {"type": "polyline", "points": [[0, -9], [9, -9], [9, -20]], "closed": true}]}])");
    CHECK(exportTo(folder / "out.tmj", scene, {.type = asTiled}).empty());
    runTiled(folder, "tiled --export-map json out.tmj back.tmj");
    const Scene back = importFrom(folder / "back.tmj").scene;
    checkSamePhysics(scene, back);
    const scene::Body& cart = bodyNamed(back, "cart");
    CHECK(cart.velocity == Vec2{3, 0});
    CHECK(cart.shapes[0].holes->size() == 1);
    CHECK(cart.shapes[1].id == "mast");
    CHECK(back.filters.find(cart.shapes[2].filter)->properties == scene.filters[0].properties);
    CHECK(cart.shapes[4].closed);
}

TEST_CASE("a triangle in a corner of a turned sprite stays on its art") {
    const TempFolder folder;
    QImage sprite(128, 128, QImage::Format_ARGB32);
    sprite.fill(Qt::transparent);
    for (int y = 0; y < 40; ++y)
        for (int x = 0; x + y < 40; ++x) sprite.setPixel(x, y, qRgb(255, 0, 0));
    REQUIRE(sprite.save(nameOf(folder / "sprite.png")));
    const std::string mirror = GENERATE("", "-");
    const std::string side = mirror.empty() ? "-" : "";
    const Scene scene = levelOf(R"("layers": [{"id": "play"}], "bodies": [{"id": "shard", "layer": "play",
        "position": [150, 140], "rotation": 0.7, "shapes": [{"type": "polygon",
        "outline": [[)" + side + "64, -64], [" +
                                    side + "24, -64], [" + side + R"(64, -24]]}]}],
        "images": [{"id": "art", "path": "sprite.png", "body": "shard", "scale": [)" +
                                    mirror + "1, 1]}]",
                                folder.path());
    const Scene back = throughTiled(folder, scene);
    const scene::Body& shard = bodyNamed(back, "shard");
    REQUIRE(back.images[0].body == shard.key);
    Ring triangle = *shard.shapes.at(0).outline;
    for (Vec2& corner : triangle) corner = poseOf(back, shard.key).point(corner);

    // Tiled draws the shape in translucent grey over the art, and its outline hides the art's rim.
    const QImage theirs = tiledsPicture(folder, "out.tmj");
    for (const QImage& picture : {theirs, artOf(back, theirs.size())}) {
        Vec2 sum;
        int count = 0;
        for (int y = 0; y < picture.height(); ++y)
            for (int x = 0; x < picture.width(); ++x)
                if (qRed(picture.pixel(x, y)) > qGreen(picture.pixel(x, y)) + 20) sum += {x + 0.5, y + 0.5}, ++count;
        CHECK(count == Approx(area({triangle})).epsilon(0.25));
        CHECK(length(sum / count - (triangle[0] + triangle[1] + triangle[2]) / 3) < 1.5);
    }
}

TEST_CASE("names and custom properties stay intact") {
    const TempFolder folder;
    const Scene scene =
        levelOf(R"("cbTypes": [{"id": "<b>&amp;"}, {"id": "溶岩, hot"}], "layers": [{"id": "слой \"1\""}],
        "bodies": [{"id": "a \"b\" \\ <c> 'é' 箱", "layer": "слой \"1\"", "cbTypes": ["<b>&amp;", "溶岩, hot"],
          "shapes": [{"type": "circle", "radius": 5}],
          "custom": {"a/b": "</map> \"x\"\n\\ /", "aim": [1, 2], "mass": "heavy", "tint": {"color": "#11223344"}}}])");
    const Scene back = throughTiled(folder, scene);
    const scene::Body& body = bodyNamed(back, scene.bodies[0].id);
    CHECK(back.idOf(body.layer) == scene.layers[0].id);
    CHECK(back.idOf(body.cbTypes.at(0)) == "<b>&amp;");
    CHECK(back.idOf(body.cbTypes.at(1)) == "溶岩, hot");
    CHECK(body.custom == scene.bodies[0].custom);
    CHECK_FALSE(body.mass);
}

TEST_CASE("what a map cannot hold is listed by object") {
    const TempFolder folder;
    const Scene scene = levelOf(R"("cbTypes": [{"id": "A"}], "compounds": [{"id": "rig", "cbTypes": ["A"]}],
        "bodies": [{"id": "post", "type": "static", "custom": {"of": {"compound": "rig"}}}],
        "listeners": [{"id": "hit", "event": "begin"}])");
    const std::string notices = exportTo(folder / "out.tmj", scene, {.type = asTiled});
    CHECK_THAT(notices, mentions(R"(listener "hit": left out)"));
    CHECK_THAT(notices, mentions(R"(compound "rig": the format has no place for its)"));
    CHECK_THAT(notices, mentions(R"(body "post": its property "of" is text)"));
    CHECK(std::ranges::count(notices, '\n') == 3);
}
