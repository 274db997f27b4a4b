#include "program.h"
#include "testing.h"

#include <QImage>

namespace {

void writeLevel(const TempFolder& folder, const std::string& members) {
    folder.write("act.js", "export default class extends GameObject {\n" + members + "\n}");
    folder.write("a.topple", R"({"format": "topple-scene", "version": 1, "space": {"behaviours": ["act"]},
                                 "behaviours": [{"id": "act", "script": "act.js"}]})");
}

} // namespace

TEST_CASE("render shows what scripts draw, text included", "[scripts]") {
    const TempFolder folder;
    writeLevel(folder, R"(draw(g) {
        g.circle(vec(120, 20), 10, {color: "#f00", fill: true});
        g.polygon([vec(100, 50), vec(140, 50), vec(120, 60), vec(140, 90), vec(100, 90)], {color: "#00f", fill: true});
        g.text("█", vec(150, 0), {color: "#0f0", size: 40, screen: true});
        console.log("drawn");
    })");
    const ProgramResult result = runTopple(
        folder, {"render", "a.topple", "a.png", "--steps", "1", "--size", "200x100", "--area", "100,0,200,100"});
    CHECK(result.errors == "act.js:6: step 1: drawn\n");
    const QImage picture(QString::fromStdU16String((folder / "a.png").u16string()));
    REQUIRE_FALSE(picture.isNull());
    CHECK(picture.pixelColor(20, 20) == Qt::red);
    CHECK(picture.pixelColor(10, 60) == Qt::blue);
    CHECK(picture.pixelColor(35, 60) != Qt::blue);
    CHECK(picture.pixelColor(160, 25) == Qt::green);
}

TEST_CASE("convert rewrites a script's path, and check runs no script", "[scripts]") {
    const TempFolder folder;
    writeLevel(folder, "} for (;;) {");
    std::filesystem::create_directory(folder / "out");
    CHECK_THAT(runTopple(folder, {"convert", "a.topple", "out/b.topple"}).errors, mentions("will not run"));
    CHECK_THAT(runTopple(folder, {"check", "out/b.topple"}).output, mentions("will not run"));
    CHECK_THAT(runTopple(folder, {"convert", "a.topple", "a.topplebin", "--format", "topple"}).errors,
               mentions("does not run its script"));
    CHECK_THAT(folder.read("out/b.topple"), mentions("\"../act.js\""));
    CHECK(runTopple(folder, {"check", "a.topple"}).exitCode == 0);
}

TEST_CASE("run fails at a script's mistake, and names its line", "[scripts]") {
    const TempFolder folder;
    writeLevel(folder, "update() { if (game.step === 3) game.count('n', NaN); }");
    CHECK(runTopple(folder, {"run", "a.topple", "--steps", "3"}).exitCode == 0);
    const ProgramResult result = runTopple(folder, {"run", "a.topple"});
    CHECK(result.exitCode != 0);
    CHECK_THAT(result.errors, mentions("act.js:2: count: amount must be a finite number"));
}
