#include "bench_driver.h"
#include "depth.h"
#include "depth_editor.h"
#include "layers.h"
#include "testing.h"

#include <random>

using namespace topple;

namespace {

/// Gives every image the same solid bitmap, 64 pixels square.
void catchUp(SceneIndex& index, const Scene& scene) {
    const bool first = index.images().paths().empty();
    index.update(scene);
    const Bitmap solid{.width = 1, .height = 1, .rgba = {255, 255, 255, 255}};
    if (first) index.images().setBitmap("/a.png", std::make_shared<const Bitmap>(solid));
}

/// The middle of each sprite on screen, from the bottom up. Sprites that overlap are never reordered.
std::vector<Vec2> spritesOf(const ScenePicture& picture) {
    std::vector<Vec2> middles;
    for (const Sheet* sheet : picture.sheets())
        for (const DrawList::Sprite& sprite : sheet->list.sprites)
            middles.push_back((sprite.corners[0] + sprite.corners[2]) / 2 + picture.shift() + sheet->drift);
    return middles;
}

Key addBox(Scene& scene, const std::string& id, Vec2 position, double z, Key layer = {}) {
    scene::Body body{.key = scene.newKey(), .id = id, .position = position, .layer = layer};
    body.z = z;
    body.shapes.push_back({.key = scene.newKey(), .type = scene::ShapeType::Box, .size = {60, 60}});
    scene.bodies.set(body);
    return body.key;
}

Key addPicture(Scene& scene, Vec2 position, double z, Key body = {}, Key layer = {}) {
    scene::Image image{.key = scene.newKey(), .path = "/a.png", .body = body, .position = position, .layer = layer};
    image.id = "image" + std::to_string(static_cast<int>(image.key));
    image.z = z;
    scene.images.set(image);
    return image.key;
}

Key addLane(Scene& scene, const std::string& id, double z) {
    const Key key = addRecord(scene, Kind::Layer, id).key;
    scene.layers.update(key, [z](scene::Layer& layer) { layer.z = z; });
    return key;
}

struct DepthDriver : BenchDriver {
    explicit DepthDriver(const Scene& scene) : BenchDriver(Document(scene)) { editor.update(*this, {400, 320}, {}); }

    Vec2 at(double x, double z) const { return {editor.camera().toScreen({x, 0}).x, editor.axis().toScreen(z)}; }
    void dragDepth(Vec2 from, const Pointer& to) {
        editor.press(*this, {from});
        editor.move(*this, to);
        editor.release(*this, to);
    }

    DepthEditor editor;
};

} // namespace

TEST_CASE("After any edits, the farthest is drawn first, and the last drawn is picked first", "[depth]") {
    std::mt19937 random(11);
    const auto below = [&](std::size_t count) { return random() % count; };
    const auto someZ = [&] { return 100 * (static_cast<double>(below(4)) - 1); };
    Scene scene;
    const std::array layers{Key::None, addLane(scene, "a", 0), addLane(scene, "b", 100)};
    SceneIndex index;
    ScenePicture picture;
    // All of the images cover the origin, and each is told by its x.
    double x = 0;
    for (int round = 0; round < 40; ++round) {
        for (int i = 0; i < (round == 20 ? 400 : 10); ++i) {
            const Key body = below(2) ? addBox(scene, "b", {0, 500}, someZ(), layers[below(3)]) : Key::None;
            addPicture(scene, {x += 1.0 / 64, body == Key::None ? 0.0 : -500.0}, someZ(), body, layers[below(3)]);
        }
        scene.bodies.update(scene.bodies[below(scene.bodies.size())].key, [&](auto& body) { body.z = someZ(); });
        scene.images.update(scene.images[below(scene.images.size())].key, [&](auto& image) { image.z = someZ(); });
        if (round % 3 == 0) scene.layers.update(layers[1 + below(2)], [&](auto& layer) { layer.z = someZ(); });
        if (round % 7 == 0) scene.layers.insert(0, scene.layers[1]);
        catchUp(index, scene);
        picture.update(index, nullptr, {.center = {}, .viewport = {}}, {});

        std::vector<double> drawn;
        for (const Vec2 middle : spritesOf(picture)) drawn.insert(drawn.begin(), middle.x);
        std::vector<double> picked;
        std::vector<double> depths;
        for (const Ref ref : index.pick({}, 0)) {
            const scene::Image* image = scene.images.find(ref.key);
            if (!image) continue;
            const scene::Body* body = scene.bodies.find(image->body);
            const scene::Layer* layer = scene.layers.find(body ? body->layer : image->layer);
            picked.push_back(image->position.x);
            depths.push_back(image->z + (body ? body->z : 0) + (layer ? layer->z : 0));
        }
        REQUIRE(drawn.size() == scene.images.size());
        REQUIRE(drawn == picked);
        REQUIRE(std::ranges::is_sorted(depths));
    }
}

TEST_CASE("A click takes the nearest body, unless a nearer image covers it", "[depth]") {
    Scene scene;
    const Key near = addBox(scene, "near", {}, -10);
    addBox(scene, "far", {}, 0, addLane(scene, "top", 0));
    const Key veil = addPicture(scene, {50, 0}, -20);
    SceneIndex index;
    catchUp(index, scene);
    CHECK(index.pick({}, 1).front().key == near);
    CHECK(index.pick({25, 0}, 1).front().key == veil);
}

TEST_CASE("Perspective follows the manual's formula wherever the camera goes", "[depth]") {
    // Few images make one batch of several depths, and many make batches of one.
    const int atEachDepth = GENERATE(1, 600);
    Scene scene;
    const Vec2 place{130, -70};
    const std::array depths{3000.0, 250.0, 0.0, -400.0};
    for (const double z : depths)
        for (int i = 0; i < atEachDepth; ++i) addPicture(scene, place, z);
    addPicture(scene, place, -1000);
    SceneIndex index;
    catchUp(index, scene);
    ScenePicture picture;
    Camera camera{.center = {}, .zoom = 0.5, .viewport = {1600, 900}};
    for (const Vec2 pan : {Vec2{}, Vec2{35, 10}, Vec2{-300, 90}, Vec2{900, 0}, Vec2{-7, 3}}) {
        camera.center += pan;
        picture.update(index, nullptr, camera, {.projection = Projection::Perspective});
        const std::vector<Vec2> middles = spritesOf(picture);
        REQUIRE(std::ssize(middles) == 4 * atEachDepth);
        for (std::size_t i = 0; i < middles.size(); ++i) {
            const double z = depths[4 * i / middles.size()];
            const Vec2 expected = Vec2{800, 450} + (place - camera.center) * (0.5 * 1000 / (1000 + z));
            if (length(middles[i] - expected) > 1e-6) FAIL("depth " << z << " is out of place");
        }
    }
}

TEST_CASE("A frame's z takes a body and its art past others, until the run stops", "[depth]") {
    Scene scene;
    const Key body = addBox(scene, "bird", {}, 0);
    addPicture(scene, {1, 0}, 5, body);
    addPicture(scene, {2, 0}, 100);
    SceneIndex index;
    catchUp(index, scene);
    ScenePicture picture;
    const auto lowestWith = [&](std::optional<double> z) {
        const auto frame = z ? std::make_shared<const Frame>(Frame{.bodies = {{.key = body, .z = *z}}}) : nullptr;
        picture.update(index, frame, {.center = {}, .viewport = {}}, {});
        return spritesOf(picture).front().x;
    };
    CHECK(lowestWith({}) == 2);
    CHECK(lowestWith(50) == 2);
    CHECK(lowestWith(96) == 1);
    CHECK(lowestWith({}) == 2);
}

TEST_CASE("Changing one body's depth redraws only the batches that it leaves and joins", "[depth]") {
    Scene scene;
    for (int i = 0; i < 3000; ++i) addBox(scene, "b", {i * 0.1, 0}, i);
    SceneIndex index;
    ScenePicture picture;
    const auto revisions = [&] {
        index.update(scene);
        picture.update(index, nullptr, {}, {});
        std::set<std::uint64_t> all;
        for (const Sheet* sheet : picture.sheets()) all.insert(sheet->revision);
        return all;
    };
    const auto before = revisions();
    scene.bodies.update(scene.bodies[5].key, [](scene::Body& body) { body.z = 2000.5; });
    CHECK(std::ranges::count_if(revisions(), [&](auto revision) { return !before.contains(revision); }) == 2);
}

TEST_CASE("Dragging in XZ is one step, snaps, and moves nothing twice", "[depth]") {
    Scene scene;
    const Key hills = addLane(scene, "hills", 333);
    const Key crate = addBox(scene, "crate", {400, 0}, 0);
    const Key art = addPicture(scene, {}, 0, crate);
    const Key tree = addBox(scene, "tree", {700, 0}, 0, hills);
    DepthDriver bench(scene);
    const auto depth = [&](Kind kind, Key key) { return depthOf(bench.scene(), {kind, key}); };

    SECTION("to a round number") {
        bench.dragDepth(bench.at(400, 0), {bench.at(400, 701)});
        CHECK(depth(Kind::Body, crate) == 700);
        CHECK(depth(Kind::Image, art) == 700);
        CHECK(bench.document.steps().size() == 1);
    }
    SECTION("to a lane") {
        bench.dragDepth(bench.at(400, 0), {bench.at(400, 340)});
        CHECK(depth(Kind::Body, crate) == 333);
    }
    SECTION("to the grid") {
        bench.dragDepth(bench.at(400, 0), {.position = bench.at(400, 610), .control = true});
        CHECK(depth(Kind::Body, crate) == 600);
    }
    SECTION("a layer, with one of its own bodies selected too") {
        bench.document.select({{Kind::Layer, hills}, {Kind::Body, tree}});
        const Vec2 label = bench.editor.lanes()[0].label.center();
        bench.dragDepth(label, {label - Vec2{0, 467 * bench.editor.axis().scale}});
        CHECK(depth(Kind::Layer, hills) == 800);
        CHECK(depth(Kind::Body, tree) == 800);
    }
    SECTION("but not what is locked") {
        bench.set({Kind::Layer, hills}, "locked", true);
        bench.dragDepth(bench.at(700, 333), {bench.at(700, 900)});
        CHECK(depth(Kind::Body, tree) == 333);
    }
}

TEST_CASE("Each layer's label can be hit, however close their depths are", "[depth]") {
    Scene scene;
    for (int i = 0; i < 8; ++i) addLane(scene, "layer" + std::to_string(i), -400 + std::floor(i / 2.0));
    DepthDriver bench(scene);
    REQUIRE(bench.editor.lanes().size() == 8);
    for (const DepthEditor::Lane& lane : bench.editor.lanes()) {
        CHECK(Aabb{{}, bench.editor.camera().viewport}.contains(lane.label));
        CHECK(bench.editor.targetAt(bench, lane.label.center()) == Ref{Kind::Layer, lane.layer});
    }
}
