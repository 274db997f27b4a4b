#include "testing.h"

#include "program.h"

TEST_CASE("check exits 1 for an error, 0 for warnings alone, and 2 for what is no scene") {
    const TempFolder folder;
    const auto check = [&](const std::string& body2, int anchor, const std::vector<std::string>& arguments) {
        folder.write("a.topple", R"({"format": "topple-scene", "version": 1,
            "bodies": [{"id": "ball", "shapes": [{"type": "circle", "radius": 10}]}],
            "joints": [{"id": "hinge", "type": "pivot", "body1": "world", "body2": ")" +
                                     body2 + R"(", "anchor1": [)" + std::to_string(anchor) + ", 0]}]}");
        return runTopple(folder, arguments);
    };
    const ProgramResult sound = check("ball", 0, {"check", "a.topple", "--json"});
    CHECK(sound.exitCode == 0);
    CHECK_THAT(sound.output, mentions(R"("problems": [])"));

    const ProgramResult apart = check("ball", 30, {"check", "a.topple"});
    CHECK(apart.exitCode == 0);
    CHECK(apart.output == "warning: joint \"hinge\": its anchors start 30 px apart\n");

    const ProgramResult dangling = check("door", 0, {"check", "a.topple", "--json"});
    CHECK(dangling.exitCode == 1);
    CHECK_THAT(dangling.output, mentions(R"({"severity": "error", "kind": "joint", "id": "hinge", "message": ")"));
    CHECK_THAT(dangling.output, mentions("door"));

    CHECK(runTopple(folder, {"check", "absent.topple"}).exitCode == 2);
}

TEST_CASE("check does not call a file sound that has a misspelt key") {
    const TempFolder folder;
    folder.write("a.topple", R"({"format": "topple-scene", "version": 1, "space": {"gravty": [0, 1]}})");
    CHECK_THAT(runTopple(folder, {"check", "a.topple"}).output, mentions("passed over"));
    CHECK_THAT(runTopple(folder, {"check", "a.topple", "--json"}).output, mentions("gravty"));
}
