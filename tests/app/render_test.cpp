#include "program.h"
#include "testing.h"

#include <QImage>

namespace {

/// A level with no gravity, and two images of 20 by 20: red.png, and halves.png, which is green on the left and blue.
struct Studio {
    explicit Studio(const std::string& records) {
        folder.write("a.topple", R"({"format": "topple-scene", "version": 1,
            "space": {"gravity": [0, 0], "linearDrag": 0}, )" +
                                     records + "}");
        QImage image(20, 20, QImage::Format_RGB32);
        image.fill(Qt::red);
        REQUIRE(image.save(path("red.png")));
        for (int y = 0; y < 20; ++y)
            for (int x = 0; x < 20; ++x) image.setPixelColor(x, y, x < 10 ? Qt::green : Qt::blue);
        REQUIRE(image.save(path("halves.png")));
    }

    QString path(const std::string& name) const { return QString::fromStdU16String((folder / name).u16string()); }

    /// A pixel of the picture is that pixel of the level.
    QImage render(std::vector<std::string> options = {}) const {
        options.insert(options.begin(), {"render", "a.topple", "a.png", "--size", "200x100", "--area", "0,0,200,100"});
        const ProgramResult result = runTopple(folder, options);
        INFO(result.errors);
        REQUIRE(result.exitCode == 0);
        return QImage(path("a.png"));
    }

    TempFolder folder;
};

int count(const QImage& image, QColor color) {
    int found = 0;
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x) found += image.pixelColor(x, y) == color ? 1 : 0;
    return found;
}

} // namespace

TEST_CASE("render places, turns, mirrors and fades images", "[render]") {
    const QImage picture = Studio(R"("images": [
        {"id": "plain", "path": "halves.png", "position": [20, 20]},
        {"id": "mirrored", "path": "halves.png", "position": [60, 20], "scale": [-1, 1]},
        {"id": "turned", "path": "halves.png", "position": [100, 20], "rotation": 1.5707963268},
        {"id": "under", "path": "halves.png", "position": [140, 20]},
        {"id": "faded", "path": "red.png", "position": [140, 20], "opacity": 0.5},
        {"id": "wide", "path": "red.png", "position": [100, 70], "scale": [3, 2]}])")
                               .render();
    CHECK(picture.size() == QSize(200, 100));
    CHECK(picture.pixelColor(15, 20) == Qt::green);
    CHECK(picture.pixelColor(55, 20) == Qt::blue);
    CHECK(picture.pixelColor(100, 15) == Qt::green);
    CHECK(picture.pixelColor(100, 25) == Qt::blue);
    CHECK(std::abs(picture.pixelColor(135, 20).red() - 128) <= 2);
    CHECK(std::abs(picture.pixelColor(135, 20).green() - 128) <= 2);
    CHECK(count(picture, Qt::red) == 60 * 40);
}

TEST_CASE("render takes steps, and art goes with its body", "[render]") {
    const Studio studio(R"("bodies": [
        {"id": "puck", "position": [20, 50], "velocity": [120, 0], "shapes": [{"type": "circle", "radius": 5}]}],
        "images": [{"id": "art", "path": "red.png", "body": "puck"}])");
    CHECK(studio.render().pixelColor(20, 50) == Qt::red);
    const QImage later = studio.render({"--steps", "60"});
    CHECK(later.pixelColor(140, 50) == Qt::red);
    CHECK(later.pixelColor(20, 50) == later.pixelColor(0, 0));
}

TEST_CASE("render's perspective scales each depth about the centre, and leaves out what is behind the eye",
          "[render]") {
    const Studio studio(R"("layers": [{"id": "far", "z": 600}], "images": [
        {"id": "behind", "path": "halves.png", "position": [100, 50], "z": -1200},
        {"id": "hill", "path": "red.png", "position": [180, 50], "layer": "far", "z": 400}])");
    const QImage picture = studio.render({"--view", "perspective"});
    CHECK(count(picture, Qt::red) == 10 * 10);
    CHECK(picture.pixelColor(140, 50) == Qt::red);
    CHECK(count(picture, Qt::green) == 0);
    CHECK(count(studio.render(), Qt::green) == 10 * 20);
    CHECK(count(studio.render({"--view", "xz"}), Qt::red) == 0);
}

TEST_CASE("render follows the theme, and can leave out joints", "[render]") {
    const Studio studio(
        R"("bodies": [{"id": "bob", "position": [150, 50], "shapes": [{"type": "circle", "radius": 5}]}],
        "joints": [{"id": "pin", "type": "pivot", "body1": "world", "body2": "bob", "anchor1": [50, 50], "anchor2": [-100, 0]}])");
    const QImage bare = studio.render({"--joints", "hide"});
    CHECK(bare.pixelColor(50, 50) == bare.pixelColor(0, 0));
    CHECK(studio.render().pixelColor(50, 50) != bare.pixelColor(0, 0));
    CHECK(bare.pixelColor(0, 0).lightness() < 64);
    CHECK(studio.render({"--theme", "light"}).pixelColor(0, 0).lightness() > 192);
}

TEST_CASE("render names what is wrong, and then leaves the old picture", "[render]") {
    const Studio studio(R"("images": [{"id": "lost", "path": "gone.png"}])");
    studio.folder.write("a.png", "old");
    for (const auto& [option, value] : {std::pair{"--size", "0x10"},
                                        {"--size", "9000x10"},
                                        {"--size", "wide"},
                                        {"--area", "0,0,10"},
                                        {"--area", "0,0,nan,5"},
                                        {"--area", "0,0,-5,5"}}) {
        const ProgramResult result = runTopple(studio.folder, {"render", "a.topple", "a.png", option, value});
        CHECK(result.exitCode == 2);
        CHECK(result.errors.find(option) != std::string::npos);
    }
    CHECK(runTopple(studio.folder, {"render", "a.topple", "a.topple"}).exitCode == 2);
    CHECK(runTopple(studio.folder, {"render", "a.topple", "nowhere/a.png"}).exitCode == 2);
    CHECK(studio.folder.read("a.png") == "old");

    const ProgramResult drawn = runTopple(studio.folder, {"render", "a.topple", "a.png", "--json"});
    CHECK(drawn.exitCode == 0);
    CHECK(drawn.output.find("\"size\": [1280, 720]") != std::string::npos);
    CHECK(drawn.output.find("gone.png") != std::string::npos);
}
