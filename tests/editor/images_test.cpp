#include "bench_driver.h"
#include "image_edits.h"
#include "image_paths.h"
#include "joint_ends.h"
#include "level_problems.h"
#include "recovery_file.h"
#include "scene_picture.h"
#include "temp_folder.h"
#include "testing.h"
#include "text.h"
#include "tracing.h"

using namespace topple;

namespace {

Coverage painted(int side, const std::function<bool(Vec2)>& solid) {
    Coverage coverage{.width = static_cast<std::size_t>(side)};
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x) coverage.values.push_back(solid({x + 0.5, y + 0.5}) ? 255 : 0);
    return coverage;
}

Coverage face() {
    return painted(128, [](Vec2 p) {
        return length(p - Vec2{64, 64}) < 60 && length(p - Vec2{44, 44}) > 9 && length(p - Vec2{84, 44}) > 9 &&
               !Aabb{{40, 80}, {88, 96}}.contains(p);
    });
}

double areaOfPieces(const Trace& trace) {
    double total = 0;
    for (const Figure& figure : trace.figures) {
        for (const Ring& piece : figure.pieces) {
            CHECK(isConvex(piece));
            CHECK(signedArea(piece) > 0);
            total += signedArea(piece);
        }
    }
    return total;
}

Ref place(Document& document, const std::string& path, Vec2 position = {}) {
    Ref added;
    document.edit(Phrase("Add"), [&](Scene& scene, Selection&) { added = addImage(scene, path, position); });
    return added;
}

/// Two pixels, of which the left is clear.
std::shared_ptr<const Bitmap> halfClear(Vec2 size) {
    return std::make_shared<const Bitmap>(Bitmap{size, 2, 1, {0, 0, 0, 0, 9, 9, 9, 255}});
}

} // namespace

TEST_CASE("A traced face keeps its three holes, within any budget that has room for them", "[images]") {
    const Region outline = face().outline(128);
    const Trace trace = Trace::of(outline, 1, 0, {});
    CHECK(trace.shapes.size() == 1);
    CHECK(trace.holes == 3);
    CHECK(areaOfPieces(trace) == Approx(pi * (60 * 60 - 2 * 9 * 9) - 48 * 16).epsilon(0.03));

    for (const std::size_t budget : {100U, 40U, 28U}) {
        const Trace limited = Trace::of(outline, 0, budget, {});
        CHECK(limited.vertices <= budget);
        CHECK(limited.vertices > budget / 2);
        CHECK(limited.holes == 3);
    }
}

TEST_CASE("Blocks that touch at a corner, and a line one pixel wide, trace to valid pieces", "[images]") {
    const Coverage coverage = painted(40, [](Vec2 p) {
        return Aabb{{2, 2}, {12, 12}}.contains(p) || Aabb{{12, 12}, {22, 22}}.contains(p) ||
               Aabb{{5, 30}, {35, 31}}.contains(p);
    });
    const Trace trace = Trace::of(coverage.outline(128), GENERATE(0.0, 1.0), 0, {});
    CHECK(areaOfPieces(trace) == within(25, 230));
    CHECK(trace.figures.back().distanceTo({20, 30.5}) < 0.5);
}

TEST_CASE("Tracing a body's art again keeps its material, tags and sensors", "[images]") {
    BenchDriver bench;
    bench.drawBox({0, 0}, {100, 100});
    const Key body = bench.bodyRef(0).key;
    const Ref image = place(bench.document, "/art/a.png");
    const Coverage two = painted(20, [](Vec2 p) { return p.x < 5 || p.x > 10; });
    Key tag{};
    bench.document.edit(Phrase("Trace"), [&](Scene& scene, Selection&) {
        tag = addRecord(scene, Kind::CbType, "coin").key;
        scene.bodies.update(body, [&](scene::Body& edited) {
            edited.shapes[0].material = scene::builtin::ice;
            edited.shapes[0].cbTypes = {tag};
            edited.shapes.push_back({.key = scene.newKey(), .radius = 5, .sensor = true});
        });
        attachImage(scene, image.key, body);
        giveTracedShapes(scene, image.key, Trace::of(two.outline(128), 0, 0, {}).shapes);
    });
    const std::vector<scene::Shape> shapes = bench.scene().bodies[0].shapes;
    REQUIRE(shapes.size() == 3);
    CHECK(shapes[1].radius == 5);
    CHECK(signedArea(*shapes[0].outline) + signedArea(*shapes[2].outline) == 300);
    CHECK(shapes[2].material == scene::builtin::ice);
    CHECK(shapes[2].cbTypes == std::vector{tag});
}

TEST_CASE("Attaching and detaching keep an image's place in the world", "[images]") {
    BenchDriver bench;
    bench.drawBox({0, 0}, {100, 100});
    bench.set(bench.bodyRef(0), "rotation", 0.7);
    const Ref image = place(bench.document, "/art/a.png", {130, 20});
    const Aabb before = bench.images().bounds(image.key);
    for (const Key body : {bench.bodyRef(0).key, Key::None}) {
        bench.document.edit(Phrase("Attach"), [&](Scene& scene, Selection&) { attachImage(scene, image.key, body); });
        CHECK(bench.scene().images[0].body == body);
        CHECK(length(bench.images().bounds(image.key).min - before.min) < 1e-5);
    }
}

TEST_CASE("A union keeps the art of all its bodies in place", "[images]") {
    BenchDriver bench;
    bench.drawBox({0, 0}, {100, 100});
    bench.drawBox({80, 0}, {180, 100});
    const Ref image = place(bench.document, "/art/a.png", {130, 50});
    const Key second = bench.bodyRef(1).key;
    bench.document.edit(Phrase("Attach"), [&](Scene& scene, Selection&) { attachImage(scene, image.key, second); });
    bench.document.select({bench.bodyRef(0), bench.bodyRef(1)});
    bench.combineSelection(Combination::Union);
    CHECK(bench.scene().images[0].body == bench.bodyRef(0).key);
    CHECK(bench.images().bounds(image.key).center() == Vec2{130, 50});
}

TEST_CASE("Images are picked where they are not clear, boxed and fitted by their own size", "[images]") {
    BenchDriver bench;
    const Ref image = place(bench.document, "/art/a.png", {500, 0});
    bench.images().setBitmap(bench.scene().images[0].path, halfClear({200, 100}));
    CHECK(bench.index().bounds() == Aabb{{400, -50}, {600, 50}});
    CHECK(bench.index().pick({550, 0}, 1) == std::vector{image});
    CHECK(bench.index().pick({450, 0}, 1).empty());
    CHECK(bench.index().within({{390, -60}, {610, 60}}) == std::vector{image});
    CHECK(bench.index().within({{450, -60}, {610, 60}}).empty());

    bench.drawBox({490, -10}, {510, 10});
    const Ref body = bench.bodyRef(0);
    bench.document.edit(Phrase("Attach"), [&](Scene& scene, Selection&) { attachImage(scene, image.key, body.key); });
    bench.set(body, "position", Vec2{0, 0});
    CHECK(bench.index().pick({50, 0}, 1) == std::vector{body, image});
    bench.images().setShown(false);
    CHECK(bench.index().pick({50, 0}, 1).empty());
}

TEST_CASE("An image's path is right in every file that a level is written to", "[images]") {
    const TempFolder folder;
    std::filesystem::create_directories(folder / "levels/old");
    const auto pathIn = [&](const std::string& name) { return loadScene(folder / name).images[0].path; };
    Document document;
    place(document, toText(folder.write("a.png", "")));
    document.save(folder / "first.topple");
    CHECK(pathIn("first.topple") == "a.png");

    document.edit(Phrase("Relink"), [](Scene& scene, Selection&) { relinkImage(scene, scene.images[0].key, "b.png"); });
    document.save(folder / "levels/second.topple");
    CHECK(pathIn("levels/second.topple") == "../b.png");
    REQUIRE(findProblems(document.scene()).size() == 1);
    CHECK_THAT(findProblems(document.scene())[0].cause, mentions("b.png"));

    document.undo();
    CHECK(findProblems(document.scene()).empty());
    document.save(folder / "levels/old/game.topplebin");
    CHECK(pathIn("levels/old/game.topplebin") == "../../a.png");

    RecoveryFile copy(folder / "recovery");
    copy.write(document.scene(), document.path());
    copy.recover().save(folder / "levels/third.topple");
    CHECK(pathIn("levels/third.topple") == "../a.png");

    Document(loadScene(folder / "levels/third.topple"), folder / "levels/third.topple").save(folder / "fourth.topple");
    CHECK(folder.read("fourth.topple") == folder.read("first.topple"));
}

TEST_CASE("After any edits, sprites are drawn by layer, backdrops first, in the scene's order", "[images]") {
    std::mt19937 random(5);
    const auto below = [&](std::size_t count) { return random() % count; };
    Scene scene;
    std::vector<Key> layers{Key::None};
    for (const char* id : {"a", "b"}) layers.push_back(addRecord(scene, Kind::Layer, id).key);
    SceneIndex index;
    ScenePicture picture;
    const Camera camera{.center = {}, .viewport = {1e5, 1e5}};

    // Each image is told by its x.
    double made = 0;
    for (int round = 0; round < 60; ++round) {
        for (int i = 0; i < (round == 30 ? 600 : 50); ++i) {
            scene::Image image{.key = scene.newKey(), .path = "/a.png", .position = {++made, 0}};
            const Key layer = layers[below(5) % 3];
            if (below(3) == 0) {
                image.layer = layer;
            } else {
                image.body = scene.newKey();
                scene.bodies.insert(below(scene.bodies.size() / 8 + 1), {.key = image.body, .layer = layer});
            }
            scene.images.insert(below(scene.images.size() + 1), image);
        }
        scene.bodies.update(scene.bodies[below(scene.bodies.size())].key,
                            [&](scene::Body& body) { body.layer = layers[below(3)]; });
        scene.bodies.insert(0, scene.bodies[below(scene.bodies.size())]);
        scene.images.erase(scene.images[below(scene.images.size())].key);
        scene::Layer changed = scene.layers[below(2)];
        changed.hidden = below(4) == 0;
        scene.layers.insert(below(2), changed);

        index.update(scene);
        if (round == 0) index.images().setBitmap("/a.png", halfClear({2, 2}));
        picture.update(index, nullptr, camera, {});
        if (round % 5 != 4) continue;
        std::vector<double> drawn;
        for (const Sheet* sheet : picture.sheets())
            for (const auto& sprite : sheet->list.sprites) drawn.push_back(camera.toWorld(sprite.corners[0]).x + 1);

        std::vector<Key> order{Key::None};
        for (const scene::Layer& layer : scene.layers)
            if (!layer.hidden) order.push_back(layer.key);
        std::map<Key, double> art;
        std::vector<double> expected;
        for (const Key layer : order) {
            for (const scene::Image& image : scene.images) {
                art[image.body] = image.position.x;
                if (image.body == Key::None && image.layer == layer) expected.push_back(image.position.x);
            }
            for (const scene::Body& body : scene.bodies)
                if (body.layer == layer && art.contains(body.key)) expected.push_back(art[body.key]);
        }
        REQUIRE(drawn == expected);
    }
}

TEST_CASE("Grouping sprites by bitmap never swaps two that overlap", "[images]") {
    std::mt19937 random(7);
    const std::array bitmaps{halfClear({1, 1}), halfClear({1, 1}), halfClear({1, 1})};
    DrawList list;
    Painter painter(list, {});
    // Each sprite's opacity tells its first place.
    for (int i = 0; i < 200; ++i) {
        const Vec2 at{static_cast<double>(random() % 300), static_cast<double>(random() % 300)};
        painter.sprite(bitmaps[i % 3], {at, at + Vec2{20, 0}, at + Vec2{20, 20}, at + Vec2{0, 20}}, i / 200.0);
        if (i == 100) painter.line({}, {300, 300}, {}, 1);
    }
    list.groupSprites();
    REQUIRE(list.sprites.size() == 200);
    int changes = 0;
    int swapped = 0;
    for (std::size_t i = 1; i < list.sprites.size(); ++i) {
        const DrawList::Sprite& upper = list.sprites[i];
        changes += upper.bitmap != list.sprites[i - 1].bitmap ? 1 : 0;
        for (const DrawList::Sprite& lower : std::span(list.sprites).first(i)) {
            const bool bound =
                bounds(lower.corners).overlaps(bounds(upper.corners)) || lower.after.indices != upper.after.indices;
            swapped += bound && lower.opacity > upper.opacity ? 1 : 0;
        }
    }
    CHECK(swapped == 0);
    CHECK(changes < 50);
}
