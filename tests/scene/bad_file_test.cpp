#include "testing.h"

#include "samples.h"
#include "scene_limits.h"
#include "temp_folder.h"

using namespace topple;

namespace {

struct Case {
    std::string input;
    std::string message;
};

void checkRefusals(const std::vector<Case>& cases) {
    for (const Case& bad : cases) {
        INFO(bad.input);
        CHECK_THROWS_WITH(parseScene(bad.input), mentions(bad.message));
    }
}

std::string fileWithBody(const std::string& members) {
    return fileWith(R"("bodies": [{"id": "a", )" + members + "}]");
}

std::string fileWithShape(const std::string& members) {
    return fileWithBody(R"("shapes": [{)" + members + "}]");
}

std::vector<std::string> warningsOf(const std::string& file) {
    std::vector<std::string> warnings;
    parseScene(file, &warnings);
    return warnings;
}

std::vector<std::string> linksOf(const std::string& members) {
    std::vector<std::string> messages;
    for (const scene::Problem& problem : scene::findBrokenLinks(sceneWith(members))) {
        messages.push_back(problem.message());
    }
    return messages;
}

std::string repeated(const std::string& item, std::size_t count) {
    std::string list = item;
    for (std::size_t i = 1; i < count; ++i) list.append(",").append(item);
    return list;
}

using Lines = std::vector<std::string>;

} // namespace

TEST_CASE("bad JSON is refused with its line, column and cause") {
    checkRefusals({
        {"", "line 1, column 1: the file is empty"},
        {"{\n  \"a\": 1,\n}", "line 2, column 9: JSON does not allow a trailing comma"},
        {"[1, ]", "line 1, column 3: JSON does not allow a trailing comma"},
        {"{\r\n  // note\r\n}", "line 2, column 3: JSON does not allow comments"},
        {"[1 /* note */]", "column 4: JSON does not allow comments"},
        {"{\"a\": 1,\n<<<<<<< HEAD\n", "line 2, column 1: a merge conflict is left in the file"},
        {"{\"a\": [1\n=======\n", "line 2, column 1: a merge conflict"},
        {R"({"é": 1 "b": 2})", "column 9: expected a comma or }"},
        {R"({"a" 1})", R"(expected a colon, not "1")"},
        {"{a: 1}", R"(expected a key in double quotes, not "a")"},
        {"[“a”]", R"(expected a value, not "“")"},
        {R"({"a": [1, 2)", "it may have been cut short"},
        {"[\"a\n\"]", "line 1, column 4: the string has no closing quote"},
        {"[\"a\tb\"]", "control character"},
        {R"(["C:\levels"])", "column 5: this is not a valid escape"},
        {R"(["\ud800"])", "not a valid escape"},
        {"[\"caf\xE9\"]", "column 6: this is not valid UTF-8"},
        {"[\"\xC0\xAF\"]", "not valid UTF-8"},
        {std::string("\xFF\xFE{\0\0\xD8", 6), "not valid UTF-16"},
        {"[True]", "write true in lower case"},
        {"[NaN]", R"("NaN" is not a number that JSON allows)"},
        {"[-Infinity]", R"("-Infinity" is not a number)"},
        {"[01]", R"("01" is not a number)"},
        {"[1.]", R"("1." is not a number)"},
        {"[0x10]", R"("0x10" is not a number)"},
        {"{} {}", "column 4: expected the end of the file"},
        {std::string("{}\0", 3), "expected the end of the file"},
        {std::string(200'000, '['), "column 65: nesting is over the limit of 64 levels"},
    });
}

TEST_CASE("a foreign or newer file is refused by name") {
    checkRefusals({
        {"[]", R"(this is not a scene: it needs "format": "topple-scene")"},
        {R"({"format": "tiled"})", "this is not a scene"},
        {R"({"bodies": 3, "format": "topple-scene", "version": 2})", "the file is of version 2"},
        {R"({"format": "topple-scene", "version": 0})", "there is no version 0"},
        {R"({"format": "topple-scene", "version": "1"})", R"(key "version": expected a number, not the text "1")"},
    });
}

TEST_CASE("a bad value is refused with its place, object and key") {
    checkRefusals({
        {fileWithBody(R"("mass": -3)"), R"(line 2, column 32: body "a", key "mass": must be above 0, not -3)"},
        {fileWithBody(R"("mass": "3")"), R"(body "a", key "mass": expected a number, not the text "3")"},
        {fileWithBody(R"("mass": "infinity")"), R"(key "mass": must be 1e+30 or less)"},
        {fileWithBody(R"("mass": 2e308)"), R"(key "mass": "2e308" is too large or too small)"},
        {fileWithBody(R"("mass": 1, "mass": 2)"), R"(column 35: body "a": the key "mass" is given twice)"},
        {fileWithBody(R"("bullet": 1)"), R"(key "bullet": expected true or false, not 1)"},
        {fileWithBody(R"("rotation": null)"), R"(key "rotation": expected a number, not null)"},
        {fileWithBody(R"("type": "Static")"), R"(must be one of "dynamic", "static", "kinematic", not "Static")"},
        {fileWithBody(R"("position": [1, 5, 2, 5])"), R"(key "position": expected [x, y], not a list of 4)"},
        {fileWithBody(R"("position": {"x": 1})"), "expected [x, y], not an object"},
        {fileWithBody(R"("position": [0, 2e9])"), "y must be 1000000000 or less"},
        {fileWithBody(R"("cbTypes": "A")"), R"(key "cbTypes": expected a list)"},
        {fileWithBody(R"("cbTypes": [""])"), "must not hold an empty id"},
        {fileWithBody(R"("shapes": {})"), R"(body "a", key "shapes": expected a list, not an object)"},
        {fileWithShape(R"("radius": 1)"), R"(shape "a/0", key "type": is missing)"},
        {fileWithShape(R"("type": "circle", "Radius": 1)"), R"("Radius" has the wrong letter case)"},
        {fileWithShape(R"("type": "box", "size": [1, 0])"), R"(shape "a/0", key "size": y must be above 0, not 0)"},
        {fileWithShape(R"("type": "polygon", "outline": [[0, 0], [1]])"), R"(column 75: shape "a/0", key "outline")"},
        {fileWith(R"("space": [])"), "space: expected an object, not a list"},
        {fileWith(R"("space": {"substeps": 1.5})"), R"(space, key "substeps": expected a whole number, not 1.5)"},
        {fileWith(R"("space": {"substeps": 300})"), "must be 256 or less, not 300"},
        {fileWith(R"("bodies": [[]])"), "body number 1: expected an object, not a list"},
        {fileWith(R"("bodies": [], "bodies": [])"), R"(the key "bodies" is given twice)"},
        {fileWith(R"("filters": [{"id": "f", "fluidMask": 4294967296}])"), "must fit in 32 bits"},
        {fileWith(R"("joints": [{"id": "j", "min": -1, "type": "distance"}])"), R"(key "min": must be 0 or more)"},
        {fileWith(R"("listeners": [{"id": "l", "event": "end", "options1": []}])"),
         R"(listener "l", key "options1": expected an object)"},
    });
}

TEST_CASE("a bad id is refused") {
    checkRefusals({
        {fileWith(R"("bodies": [{"id": "a"}, {}])"), R"(body number 2, key "id": is missing)"},
        {fileWith(R"("bodies": [{"id": "a"}, {"id": "a"}])"), R"(column 32: body "a", key "id": a body has this id)"},
        {fileWithShape(R"("id": "a", "type": "circle", "radius": 1)"), R"(shape "a", key "id": a body has this id)"},
        {fileWith(R"("compounds": [{"id": "world"}])"), R"("world" is built in)"},
        {fileWith(R"("cbTypes": [{"id": "ANY_BODY"}])"), R"("ANY_BODY" is built in)"},
        {fileWith(R"("materials": [{"id": "ice"}, {"id": "ice"}])"), "a material has this id already"},
        {fileWith(R"("groups": [{"id": "a/b"}])"), "must not contain /"},
        {fileWith(R"("groups": [{"id": ""}])"), "must not be empty"},
        {fileWith(R"("groups": [{"id": 7}])"), R"(group number 1, key "id": expected text)"},
        {fileWith(R"("groups": [{"id": "\u001b[2J/"}])"), R"(group "\u001b[2J/")"},
    });
    CHECK(sceneWith(R"("bodies": [{"id": "a"}], "groups": [{"id": "a"}, {"id": "world"}])").groups.size() == 2);
}

TEST_CASE("a key that is passed over gets a warning with its place and the nearest known key") {
    CHECK(warningsOf(fileWithBody(R"("postion": [1, 2])")) ==
          Lines{R"(line 2, column 24: body "a": unknown key "postion"; the nearest is "position")"});
    const std::vector<Case> cases{
        {fileWith(R"("Bodies": [])"), R"(unknown key "Bodies"; the nearest is "bodies")"},
        {fileWith(R"("space": {"id": 1})"), R"(space: unknown key "id")"},
        {fileWith(R"("materials": [{"id": "m", "friction": 1}])"), R"(the nearest is "staticFriction")"},
        {fileWithBody(R"("shape": [{"deep": [{}]}])"), R"(the nearest is "shapes")"},
        {fileWithBody(R"("velocity": [1, 0], "type": "static")"),
         R"("velocity" has no effect when "type" is "static")"},
        {fileWithShape(R"("type": "box", "size": [1, 1], "radius": 1)"), R"("radius" has no effect when "type" is)"},
        {fileWith(R"("listeners": [{"id": "l", "event": "end", "options1": {"includes": []}}])"),
         R"(unknown key "includes"; the nearest is "include")"},
        {fileWith(R"("listeners": [{"id": "l", "event": "wake", "options2": {"include": []}}])"),
         R"("options2.include" has no effect when "event" is "wake")"},
    };
    for (const Case& odd : cases) CHECK_THAT(warningsOf(odd.input).at(0), mentions(odd.message));
}

TEST_CASE("a flood of warnings is cut short") {
    const std::string shapes = repeated(R"({"type": "circle", "radius": 1, "colour": 1})", 250);
    const Lines warnings = warningsOf(fileWithBody(R"("shapes": [)" + shapes + "]"));
    CHECK(warnings.size() == 101);
    CHECK(warnings.back() == "150 more keys were passed over");
}

TEST_CASE("a list past its limit is refused before it is built") {
    CHECK_THROWS_WITH(sceneWith(R"("bodies": [)" + repeated("0", scene::limits::records + 1) + "]"),
                      mentions("over the limit of 1048576 bodies"));
}

TEST_CASE("broken links name the object and the key") {
    CHECK(linksOf(R"("bodies": [{"id": "a", "shapes": [{"type": "circle", "radius": 1, "material": "oak"}]}])") ==
          Lines{R"(shape "a/0", key "material": there is no material "oak")"});
    CHECK(linksOf(R"("compounds": [{"id": "c"}], "joints": [{"id": "j", "type": "motor", "body1": "c"}])") ==
          Lines{R"(joint "j", key "body1": there is no body "c")", R"(joint "j", key "body2": it needs a body)"});
    CHECK(
        linksOf(R"("groups": [{"id": "a", "parent": "b"}, {"id": "b", "parent": "c"}, {"id": "c", "parent": "b"}])") ==
        Lines{R"(group "b", key "parent": its parents form a cycle, so it is inside itself)"});

    std::string chain = R"({"id": "0"})";
    for (int i = 1; i < 300; ++i) {
        chain += R"(, {"id": ")" + std::to_string(i) + R"(", "parent": ")" + std::to_string(i - 1) + "\"}";
    }
    CHECK(linksOf(R"("compounds": [)" + chain + "]") ==
          Lines{R"(compound "256", key "parent": nesting is over the limit of 256 levels)"});
}

TEST_CASE("a message about a file starts with its name") {
    const TempFolder folder;
    CHECK_THROWS_WITH(loadScene(folder.write("a.topple", "{")), mentions("a.topple: line 1, column 2"));
    CHECK_THROWS_WITH(loadScene(folder.write("a.topplebin", "junk")), mentions("does not start as a .topplebin"));
    CHECK_THROWS_WITH(loadScene(folder / "absent.topple"), mentions("cannot read") && mentions("absent.topple"));
    CHECK_THROWS_WITH(loadScene(folder.path()), mentions("cannot read"));

    const auto huge = folder.write("huge.topple", "");
    std::filesystem::resize_file(huge, scene::limits::fileBytes + 1);
    CHECK_THROWS_WITH(loadScene(huge), mentions("over the limit of 512 MiB"));
}
