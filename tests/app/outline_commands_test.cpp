#include "testing.h"

#include "json_reader.h"
#include "program.h"

#include <topple/geometry.h>

using namespace topple;

namespace {

std::vector<Ring> piecesFrom(const TempFolder& folder, std::vector<std::string> arguments) {
    arguments.emplace_back("--json");
    const ProgramResult result = runTopple(folder, arguments);
    REQUIRE(result.exitCode == 0);
    const JsonDocument report(result.output);
    CHECK(report.root().find("ms").value().asNumber() >= 0);
    std::vector<Ring> pieces;
    for (const JsonValue points : report.root().find("pieces").value().items()) {
        Ring& piece = pieces.emplace_back();
        for (const JsonValue point : points.items()) piece.push_back(point.asVector());
    }
    return pieces;
}

} // namespace

TEST_CASE("decompose prints the kind of piece that was asked for") {
    const TempFolder folder;
    folder.write("frame.json",
                 "[[[0, 0], [15, 0.1], [30, 0], [30, 30], [0, 30]], [[10, 10], [20, 10], [20, 20], [10, 20]]]");
    CHECK(piecesFrom(folder, {"decompose", "frame.json", "--mode", "triangular"}).size() == 9);
    CHECK(piecesFrom(folder, {"decompose", "frame.json", "--mode", "simple"}).size() == 1);
    CHECK(area(piecesFrom(folder, {"decompose", "frame.json"})) == Approx(798.5));
    CHECK_THAT(runTopple(folder, {"decompose", "frame.json", "--simplify", "1"}).output,
               mentions("4 pieces, 800 square px"));
}

TEST_CASE("trace finds the opaque pixels of an image") {
    const TempFolder folder;
    folder.write("block.xpm", R"(/* XPM */
static char* block[] = {"5 3 2 1", ". c None", "# c #000000", ".....", ".###.", ".###."};
)");
    CHECK(area(piecesFrom(folder, {"trace", "block.xpm"})) == 6);
    CHECK(bounds(piecesFrom(folder, {"trace", "block.xpm"})) == Aabb{{1, 1}, {4, 3}});
    CHECK(area(piecesFrom(folder, {"trace", "block.xpm", "--threshold", "0"})) == 15);
}

TEST_CASE("a bad outline or image is refused with its name and the cause") {
    const TempFolder folder;
    folder.write("lone.json", "[[0, 0], [1, 0], [0, 1]]");
    folder.write("far.json", "[[[0, 0], [1, 0], [0, 1e10]]]");
    folder.write("wide.pbm", "P4 20000 8\n");
    const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
        {{"decompose", "lone.json"}, "lone.json: line 1, column 3: expected a point"},
        {{"decompose", "far.json"}, "far.json: Point 3 of ring 1"},
        {{"decompose", "far.json", "--simplify", "nan"}, "--simplify must be a number"},
        {{"trace", "far.json"}, "far.json: cannot read it as an image"},
        {{"trace", "wide.pbm"}, "20000 by 8 pixels"},
    };
    for (const auto& [arguments, message] : cases) {
        const ProgramResult result = runTopple(folder, arguments);
        CHECK(result.exitCode == 2);
        CHECK_THAT(result.errors, mentions(message));
    }
}
