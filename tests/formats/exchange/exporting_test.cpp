#include "exchange.h"
#include "testing.h"

#include <QImage>

using namespace topple;
using scene::ExportType;

TEST_CASE("a runtime export can take its images along, each under a name of its own") {
    const TempFolder folder;
    for (const char* place : {"a", "b"}) {
        std::filesystem::create_directory(folder / place);
        QImage image(place[0] == 'a' ? 3 : 5, 2, QImage::Format_ARGB32);
        image.fill(Qt::red);
        REQUIRE(image.save(QString::fromStdString(toText(folder / place / "art.png"))));
    }
    const Scene scene = levelOf(R"("images": [{"id": "one", "path": "a/art.png"}, {"id": "two", "path": "b/art.png"},
                                              {"id": "lost", "path": "gone.png"}])",
                                folder.path());
    const std::string notices = exportTo(folder / "game/cave.topplebin", scene, {.copyImages = true});

    const Scene shipped = loadScene(folder / "game/cave.topplebin");
    CHECK(shipped.images[0].path == "cave-images/art.png");
    CHECK(shipped.images[1].path == "cave-images/art-2.png");
    CHECK(folder.read("game/cave-images/art.png") == folder.read("a/art.png"));
    CHECK(folder.read("game/cave-images/art-2.png") == folder.read("b/art.png"));
    CHECK(notices == "image \"lost\": cannot read ../gone.png: there is no such file\n");
}

TEST_CASE("if one file of an export cannot be written, none is") {
    const TempFolder folder;
    folder.write("first", "old");
    std::filesystem::create_directory(folder / "second");
    CHECK_THROWS_WITH(writeAll({{folder / "first", "new"}, {folder / "second", "new"}}), mentions("second"));
    CHECK(folder.read("first") == "old");
    CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 2);
}

TEST_CASE("a level remembers one export for each format, the latest last") {
    Scene scene = withExport({}, {.type = ExportType::Rube, .path = "/a.json", .pixelsPerMetre = 50});
    scene = withExport(scene, {.type = ExportType::Svg, .path = "/a.svg"});
    CHECK(withExport(scene, {.type = ExportType::Svg, .path = "/a.svg"}).exports.sameAs(scene.exports));
    scene =
        parseScene(serializeScene(withExport(scene, {.type = ExportType::Rube, .path = "/b.json"}), SceneFormat::Text));
    REQUIRE(scene.exports.size() == 2);
    CHECK(scene.exports[1].path == "/b.json");
}

TEST_CASE("an image that is already among the copies is not copied over") {
    const TempFolder folder;
    for (const char* place : {"new", "cave-images"}) {
        std::filesystem::create_directory(folder / place);
        QImage image(place[0] == 'n' ? 3 : 5, 2, QImage::Format_ARGB32);
        image.fill(Qt::red);
        REQUIRE(image.save(QString::fromStdString(toText(folder / place / "art.png"))));
    }
    const std::string before = folder.read("cave-images/art.png");
    const char* images =
        R"("images": [{"id": "a", "path": "new/art.png"}, {"id": "b", "path": "cave-images/art.png"}])";
    exportTo(folder / "cave.topplebin", levelOf(images, folder.path()), {.copyImages = true});
    CHECK(folder.read("cave-images/art.png") == before);
    CHECK(folder.read(loadScene(folder / "cave.topplebin").images[0].path) == folder.read("new/art.png"));
}
