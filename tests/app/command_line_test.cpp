#include "testing.h"

#include "json_reader.h"
#include "program.h"

#include <topple/scene_file.h>

using namespace topple;

namespace {

const std::string drop = R"({"format": "topple-scene", "version": 1,
    "space": {"linearDrag": 0},
    "bodies": [
        {"id": "floor", "type": "static", "position": [0, 320], "shapes": [{"type": "box", "size": [800, 20]}]},
        {"id": "ball", "shapes": [{"type": "circle", "radius": 10}]},
        {"id": "hook", "position": [200, 0],
         "shapes": [{"type": "polygon", "outline": [[0, 0], [60, 0], [60, 20], [20, 20], [20, 60], [0, 60]]}]}],
    "joints": [{"id": "hinge", "type": "pivot", "body1": "world", "body2": "hook", "anchor1": [200, 0]}],
    "listeners": [
        {"id": "land", "event": "begin", "options1": {"include": ["ANY_SHAPE"]}, "options2": {"include": ["ANY_SHAPE"]}}]
})";

JsonValue at(JsonValue value, const std::vector<std::string>& path) {
    for (const std::string& key : path) value = value.find(key).value();
    return value;
}

} // namespace

TEST_CASE("convert imports, updates a level that it made before, and never replaces what it reads") {
    const TempFolder folder;
    const auto draw = [&](const std::string& width) {
        folder.write("cave.svg", R"(<svg><rect id="ledge" height="20" width=")" + width + R"("/></svg>)");
    };
    draw("100");
    REQUIRE(runTopple(folder, {"convert", "cave.svg", "cave.topple"}).exitCode == 0);
    Scene level = loadScene(folder / "cave.topple");
    level.bodies.update(level.bodies[0].key, [](scene::Body& body) { body.shapes[0].material = scene::builtin::ice; });
    saveScene(level, folder / "cave.topple");

    draw("250");
    REQUIRE(runTopple(folder, {"convert", "cave.svg", "cave.topple"}).exitCode == 0);
    level = loadScene(folder / "cave.topple");
    CHECK(level.bodies[0].shapes[0].size == Vec2{250, 20});
    CHECK(level.bodies[0].shapes[0].material == scene::builtin::ice);

    const std::string drawing = folder.read("cave.svg");
    CHECK(runTopple(folder, {"convert", "cave.svg", "cave.svg"}).exitCode == 2);
    CHECK(runTopple(folder, {"convert", "cave.topple", "cave.svg"}).exitCode == 2);
    CHECK(runTopple(folder, {"convert", "cave.topple", "other.svg", "--format", "rube"}).exitCode == 2);
    CHECK(folder.read("cave.svg") == drawing);
}

TEST_CASE("--help and --version succeed on standard output") {
    const TempFolder folder;
    const ProgramResult help = runTopple(folder, {"--help"});
    CHECK(help.exitCode == 0);
    CHECK_THAT(help.output, mentions("convert"));
    CHECK_THAT(runTopple(folder, {"convert", "--help"}).output, mentions("OUT"));
    const ProgramResult version = runTopple(folder, {"--version"});
    CHECK(version.exitCode == 0);
    CHECK(version.output == "topple " TOPPLE_VERSION "\n");
}

TEST_CASE("bad usage and bad input exit 2, with the cause on standard error") {
    const TempFolder folder;
    folder.write("drop.topple", drop);
    folder.write("bad.topple", "{\n\"a\": }");
    folder.write("loose.topple", R"({"format": "topple-scene", "bodies": [{"id": "a", "group": "g"}]})");
    const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
        {{}, "see topple --help"},
        {{"covert"}, R"(the nearest is "convert")"},
        {{"convert", "drop.topple"}, "OUT"},
        {{"convert", "drop.topple", "a.topple", "--fast"}, "--fast"},
        {{"convert", "drop.topple", "a.doc"}, "end its name in .topple, .topplebin"},
        {{"convert", "absent.topple", "a.topple"}, "cannot read absent.topple"},
        {{"convert", "bad.topple", "drop.topple"}, "bad.topple: line 2, column 6"},
        {{"convert", "drop.topple", "nowhere/a.topple"}, "cannot write nowhere/a.topple"},
        {{"run", "drop.topple", "--steps", "-1"}, "--steps must be a whole number from 0"},
        {{"run", "drop.topple", "--steps", "1.5"}, R"(not "1.5")"},
        {{"run", "drop.topple", "--threads", "0"}, "--threads must be"},
        {{"run", "loose.topple"}, R"(loose.topple: body "a", key "group": there is no group "g")"},
    };
    for (auto [arguments, message] : cases) {
        INFO(message);
        const ProgramResult plain = runTopple(folder, arguments);
        CHECK(plain.exitCode == 2);
        CHECK(plain.output.empty());
        CHECK_THAT(plain.errors, mentions(message));

        arguments.emplace_back("--json");
        const ProgramResult json = runTopple(folder, arguments);
        CHECK(json.exitCode == 2);
        CHECK_THAT(at(JsonDocument(json.output).root(), {"error"}).asString(), mentions(message));
    }
    CHECK(folder.read("drop.topple") == drop);
}

TEST_CASE("convert goes both ways, and reports what it passes over") {
    const TempFolder folder;
    folder.write("drop.topple", drop);
    const ProgramResult exported = runTopple(folder, {"convert", "drop.topple", "l'été.TOPPLEBIN", "--json"});
    CHECK(exported.exitCode == 0);
    CHECK(at(JsonDocument(exported.output).root(), {"warnings"}).size() == 0);
    CHECK(runTopple(folder, {"convert", "l'été.TOPPLEBIN", "back.topple"}).exitCode == 0);
    CHECK(runTopple(folder, {"convert", "drop.topple", "drop.topple"}).exitCode == 0);
    CHECK(folder.read("back.topple") == folder.read("drop.topple"));

    folder.write("odd.topple", R"({"format": "topple-scene", "bodies": [{"id": "a", "mas": 1, "group": "g"}]})");
    const ProgramResult odd = runTopple(folder, {"convert", "odd.topple", "b.topple", "--json"});
    CHECK(odd.exitCode == 0);
    CHECK(at(JsonDocument(odd.output).root(), {"warnings"}).size() == 2);
    CHECK_THAT(odd.errors, mentions(R"(the nearest is "mass")") && mentions(R"(there is no group "g")"));
}

TEST_CASE("run reports the state and the events") {
    const TempFolder folder;
    folder.write("drop.topple", drop);
    const ProgramResult result = runTopple(folder, {"run", "drop.topple", "--steps", "120", "--json"});
    REQUIRE(result.exitCode == 0);
    CHECK(result.errors.empty());
    const JsonDocument document(result.output);
    const JsonValue state = document.root();
    CHECK(at(state, {"steps"}).asInteger() == 120);
    CHECK(at(state, {"stepMs", "total"}).asNumber() >= at(state, {"stepMs", "max"}).asNumber());
    CHECK(at(state, {"bytes"}).asInteger() > 0);
    CHECK(at(state, {"bodies", "ball", "position"}).asVector().y == within(1, 300));
    CHECK(at(state, {"bodies", "ball", "mass"}).asNumber() == within(1e-6, pi * 100 / 1000));
    CHECK(at(state, {"bodies", "floor", "mass"}).asNumber() == 0);
    CHECK(at(state, {"joints", "hinge", "active"}).asBool());

    // 300 px at 600 px/s² takes one second.
    REQUIRE(at(state, {"events"}).size() == 1);
    const JsonValue landing = *at(state, {"events"}).items().begin();
    CHECK(at(landing, {"step"}).asNumber() == within(2, 60));
    CHECK(at(landing, {"event"}).asString() == "begin");
    CHECK(at(landing, {"first"}).asString() == "floor/0");
    CHECK(at(landing, {"second"}).asString() == "ball/0");

    const std::string hash = at(state, {"hash"}).asString();
    CHECK(hash.size() == 16);
    runTopple(folder, {"convert", "drop.topple", "drop.topplebin"});
    CHECK_THAT(runTopple(folder, {"run", "drop.topplebin", "--steps", "120", "--threads", "2"}).output,
               mentions("hash " + hash) && mentions(R"(listener "land": begin)"));
}

TEST_CASE("no slip of the hand replaces a level") {
    const TempFolder folder;
    const auto refused = [&](const std::string& level, const std::vector<std::string>& arguments) {
        const std::string before = folder.read(level);
        CHECK(runTopple(folder, arguments).exitCode == 2);
        CHECK(folder.read(level) == before);
    };
    folder.write("a.topple", drop);
    refused("a.topple", {"test", "--junit", "a.topple", TOPPLE_SCENES "/first-steps.topple"});

    folder.write("a.json", drop);
    refused("a.json", {"convert", "a.json", "a.json", "--format", "rube"});

    folder.write("wall.svg", R"(<svg xmlns="http://www.w3.org/2000/svg"><rect width="9" height="9"/></svg>)");
    REQUIRE(runTopple(folder, {"convert", "wall.svg", "wall.topple"}).exitCode == 0);
    folder.write("wall.topple", "<<<<<<< HEAD\n" + folder.read("wall.topple"));
    refused("wall.topple", {"convert", "wall.svg", "wall.topple"});

    folder.write("art.png", "a picture");
    folder.write("art.topple", R"({"format": "topple-scene", "images": [{"id": "art", "path": "art.png"}]})");
    refused("art.png", {"render", "art.topple", "art.png"});
    refused("art.png", {"convert", "art.topple", "art.png", "--format", "rube"});
}

TEST_CASE("convert keeps a copy of a level that it replaces, or drops a key of") {
    const TempFolder folder;
    folder.write("a.topple", drop);
    runTopple(folder, {"convert", "a.topple", "a.topple"});
    CHECK_FALSE(exists(folder / "a.topple.bak"));

    const std::string misspelt = R"({"format": "topple-scene", "Bodies": []})";
    folder.write("b.topple", misspelt);
    CHECK_THAT(runTopple(folder, {"convert", "b.topple", "b.topple"}).errors, mentions("b.topple.bak"));
    CHECK(folder.read("b.topple.bak") == misspelt);

    const std::string level = folder.read("a.topple");
    runTopple(folder, {"convert", "b.topple", "a.topple"});
    CHECK(folder.read("a.topple.bak") == level);
}

TEST_CASE("convert names an option that does not suit its files") {
    const TempFolder folder;
    folder.write("a.topple", drop);
    folder.write("a.svg", R"(<svg><rect width="10" height="20"/></svg>)");
    const auto errorsOf = [&](std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), "convert");
        return runTopple(folder, arguments).errors;
    };
    CHECK_THAT(errorsOf({"a.topple", "a.json", "--format", "rube", "--pixels-per-metre", "50"}), !mentions("--pixels"));
    CHECK_THAT(errorsOf({"a.json", "b.topple", "--pixels-per-metre", "50"}), !mentions("--pixels"));
    CHECK_THAT(errorsOf({"a.svg", "c.topple", "--pixels-per-metre", "50"}), mentions("neither file is RUBE"));
    CHECK_THAT(errorsOf({"a.json", "d.topple", "--scale", "2"}), mentions("in place of --scale"));
    CHECK_THAT(errorsOf({"a.svg", "d.topple", "--names", "friction=grip"}), mentions("for Tiled maps"));
    CHECK_THAT(errorsOf({"a.topple", "d.topple", "--tolerance", "2"}), mentions("for imports"));
    CHECK_FALSE(exists(folder / "d.topple"));
}
