#include "bench_driver.h"
#include "copying.h"
#include "inspection.h"
#include "problems.h"
#include "scene_picture.h"
#include "testing.h"

#include <random>

using namespace topple;

namespace {

/// Does one thing that a designer might, somewhere in a 600 px square.
void editAtRandom(BenchDriver& bench, std::mt19937& random) {
    const auto point = [&] { return Vec2{static_cast<double>(random() % 600), static_cast<double>(random() % 600)}; };
    const Vec2 from = point();
    const Vec2 to = point();
    switch (random() % 10) {
    case 0:
    case 1: return bench.drawBox(from, to);
    case 2: return bench.drawPolygon({from, to, point(), point()});
    case 3: return bench.duplicateSelection();
    case 4: return bench.deleteSelection();
    case 5: return bench.addToLibrary(Kind::Filter);
    case 6: return bench.document.undo();
    default:
        bench.chooseTool(toolTable()[random() % 2 ? 0 : random() % toolTable().size()].name);
        bench.drag(from, {to});
        bench.interrupt();
    }
}

std::vector<std::pair<float, float>> verticesOf(const ScenePicture& picture) {
    std::vector<std::pair<float, float>> vertices;
    for (const Sheet* sheet : picture.sheets())
        for (const DrawList::Vertex& vertex : sheet->list.vertices) vertices.emplace_back(vertex.x, vertex.y);
    return vertices;
}

} // namespace

TEST_CASE("Undoing random edits gives the first file's bytes, and redoing them the last's") {
    std::mt19937 random(GENERATE(range(1U, 6U)));
    BenchDriver bench;
    const std::string first = bench.bytes();
    for (int i = 0; i < 80; ++i) editAtRandom(bench, random);
    bench.drawBox({0, 0}, {10, 10});
    const std::string last = bench.bytes();
    CHECK(scene::findBrokenLinks(bench.scene()).empty());

    while (bench.document.undoLabel()) bench.document.undo();
    CHECK(bench.bytes() == first);
    CHECK_FALSE(bench.document.modified());
    while (bench.document.redoLabel()) bench.document.redo();
    CHECK(bench.bytes() == last);
}

TEST_CASE("Caches that follow differences agree with ones made afresh") {
    std::mt19937 random(GENERATE(range(1U, 4U)));
    BenchDriver bench;
    // Enough for several batches.
    bench.drawBox({0, 0}, {9, 9});
    for (int i = 0; i < 9; ++i) {
        bench.selectAll();
        bench.duplicateSelection();
    }
    bench.document.select({});
    ScenePicture picture;
    for (int i = 0; i < 40; ++i) {
        editAtRandom(bench, random);
        picture.update(bench.index(), nullptr, bench.camera, {});
        SceneIndex freshIndex;
        freshIndex.update(bench.scene());
        ScenePicture freshPicture;
        freshPicture.update(freshIndex, nullptr, bench.camera, {});
        REQUIRE((verticesOf(picture) == verticesOf(freshPicture)));

        const Vec2 probe{i * 15.0, 5.0 + i % 4 * 150};
        REQUIRE(bench.index().pick(probe, 4) == freshIndex.pick(probe, 4));
    }
}

TEST_CASE("The spatial grid finds what a search of every box does") {
    std::mt19937 random(7);
    const auto randomBox = [&] {
        const Vec2 corner{static_cast<double>(random() % 4000) - 2000, static_cast<double>(random() % 4000) - 2000};
        const auto side = static_cast<double>(1U << random() % 12);
        return Aabb{corner, corner + Vec2{side, side / 3}};
    };
    SpatialGrid grid;
    std::vector<Aabb> boxes(500);
    for (std::uint32_t i = 0; i < boxes.size(); ++i) grid.insert(Key{i}, boxes[i] = randomBox());
    for (std::uint32_t i = 0; i < boxes.size(); i += 3) grid.erase(Key{i}, std::exchange(boxes[i], {}));

    for (int query = 0; query < 200; ++query) {
        const Aabb area = randomBox();
        std::vector<Key> expected;
        for (std::uint32_t i = 0; i < boxes.size(); ++i)
            if (boxes[i].overlaps(area)) expected.push_back(Key{i});
        std::vector<Key> found = grid.overlapping(area);
        std::ranges::sort(found);
        REQUIRE(found == expected);
    }
}

TEST_CASE("A key is not used again after an undo") {
    BenchDriver bench;
    bench.drawBox({0, 0}, {10, 10});
    const Ref undone = bench.bodyRef(0);
    bench.document.undo();
    bench.drawBox({0, 0}, {10, 10});
    CHECK(bench.bodyRef(0) != undone);
}

TEST_CASE("A refused value or id changes nothing") {
    BenchDriver bench;
    bench.drawBox({0, 0}, {10, 10});
    bench.drawBox({0, 0}, {20, 20});
    const std::string before = bench.bytes();
    const auto renameTo = [&](const std::string& id) {
        bench.document.edit(Phrase("Rename"), [&](Scene& scene, Selection&) { rename(scene, bench.bodyRef(1), id); });
    };
    CHECK_THROWS_WITH(bench.set(bench.bodyRef(0), "mass", -3.0), mentions("-3"));
    CHECK_THROWS_WITH(renameTo("box1"), mentions("already"));
    CHECK_THROWS_WITH(renameTo("a/b"), mentions("/"));
    CHECK(bench.bytes() == before);
    CHECK_FALSE(bench.document.inGesture());
}

TEST_CASE("Deleting leaves no reference dangling") {
    BenchDriver bench(Document(parseScene(R"({"format": "topple-scene", "version": 1,
        "materials": [{"id": "mud"}], "cbTypes": [{"id": "A"}, {"id": "B"}],
        "bodies": [{"id": "a", "cbTypes": ["A", "B"], "shapes": [{"type": "circle", "radius": 5, "material": "mud"}]},
                   {"id": "b"}],
        "joints": [{"id": "j", "type": "pivot", "body1": "a", "body2": "b"}]})")));
    const Scene& scene = bench.scene();
    bench.document.select({recordAt(scene, Kind::Material, 0), recordAt(scene, Kind::CbType, 0), bench.bodyRef(1)});
    bench.deleteSelection();

    CHECK(scene.joints.empty());
    CHECK(scene.bodies[0].shapes[0].material == scene::builtin::defaultMaterial);
    CHECK(scene.bodies[0].cbTypes == std::vector{scene.cbTypes[0].key});
}

TEST_CASE("A failed save leaves the level marked unsaved") {
    BenchDriver bench;
    bench.drawBox({0, 0}, {10, 10});
    CHECK_THROWS_WITH(bench.document.save("no-such-folder/level.topple"), mentions("level.topple"));
    CHECK(bench.document.modified());
    CHECK(bench.document.path().empty());
}

TEST_CASE("Inspecting several objects gives their common fields, and which differ") {
    BenchDriver bench;
    bench.drawBox({0, 0}, {20, 20});
    bench.chooseTool("circle");
    bench.drag({90, 10}, {{99, 10}});
    bench.selectAll();

    const std::vector<Section> sections = inspect(bench.scene(), bench.document.selection());
    const auto field = [&](std::size_t section, std::string_view key) {
        const auto& fields = sections.at(section).fields;
        const auto found = std::ranges::find(fields, key, [](const SharedField& shared) { return shared.info->key; });
        return found == fields.end() ? nullptr : &*found;
    };
    CHECK(field(0, "position")->mixed == std::array{true, false});
    CHECK(field(1, "material")->mixed == std::array{false, false});
    CHECK(field(1, "radius") == nullptr);
    CHECK(field(1, "size") == nullptr);
}

TEST_CASE("Zooming keeps the point under the pointer") {
    Camera camera;
    const Vec2 held = camera.toWorld({130, 470});
    camera.zoomAt({130, 470}, GENERATE(1e-9, 0.3, 7.0, 1e9));
    CHECK(length(camera.toScreen(held) - Vec2{130, 470}) < 1e-6);
}

TEST_CASE("An edit that could not be saved is refused whole", "[document]") {
    BenchDriver bench;
    bench.drawBox({0, 0}, {40, 40});
    bench.set(bench.bodyRef(0), "position", Vec2{maxCoordinate, 0});
    const std::string saved = bench.bytes();
    const std::size_t steps = bench.document.stepsDone();
    const auto nudge = [&](Scene& scene, Selection&) { transform(scene, bench.load(), Motion::shift({1, 0})); };
    CHECK_THROWS_WITH(bench.document.edit(Phrase("Nudge"), nudge), mentions("position"));
    CHECK(bench.bytes() == saved);
    CHECK(bench.document.stepsDone() == steps);
    CHECK_FALSE(bench.document.inGesture());
}

TEST_CASE("One edit makes at most 250,000 copies", "[document]") {
    BenchDriver bench;
    bench.drawBox({0, 0}, {40, 40});
    Scene scene = bench.scene();
    const std::vector<Motion> motions(250'001, Motion::shift({1, 0}));
    CHECK_THROWS_WITH(duplicate(scene, bench.load(), {}, motions), mentions("the limit is 250000"));
    CHECK(scene == bench.scene());
}
