#include "testing.h"

#include "program.h"
#include "ramp_level.h"

TEST_CASE("A level's play-test passes, and fails once its ramp is moved", "[play-tests]") {
    const TempFolder folder;
    folder.write("a.topple", rampLevel(rampTest));
    const ProgramResult sound = runTopple(folder, {"test", "a.topple"});
    CHECK(sound.exitCode == 0);
    CHECK(sound.output == "pass  a.topple: \"roll\"\n1 passed, 0 failed\n");

    folder.write("a.topple", rampLevel(rampTest, 400));
    const ProgramResult moved = runTopple(folder, {"test", "a.topple"});
    CHECK(moved.exitCode == 1);
    // The ball's edge stays at x = 30, and the goal's is at 680.
    CHECK_THAT(moved.output, mentions(R"(check "arrives": "ball" did not reach "goal" by step 300 (5 s); )"
                                      "it came within 650 px at step"));
    const ProgramResult json = runTopple(folder, {"test", "a.topple", "--json"});
    CHECK(json.exitCode == 1);
    CHECK(json.output.starts_with("{\n  \"passed\": 0,\n  \"failed\": 1,\n  \"tests\": ["));
    CHECK_THAT(json.output, mentions(R"({"check": "arrives", "step": 300, "message": ")"));
}

TEST_CASE("test searches folders in order of name, and runs each file once", "[play-tests]") {
    const TempFolder folder;
    for (const char* inner : {"levels/b", "levels/.old"}) std::filesystem::create_directories(folder / inner);
    for (const char* name : {"c", "b/z", "a", ".old/x"})
        folder.write("levels/" + std::string(name) + ".topple", rampLevel(rampTest));
    folder.write("levels/plain.topple", rampLevel());
    folder.write("levels/notes.txt", "?");
    REQUIRE(runTopple(folder, {"convert", "levels/a.topple", "game.topplebin"}).exitCode == 0);
    CHECK(runTopple(folder, {"test", "levels", "./levels/a.topple", "game.topplebin"}).output ==
          "pass  levels/a.topple: \"roll\"\npass  levels/b/z.topple: \"roll\"\npass  levels/c.topple: \"roll\"\n"
          "pass  game.topplebin: \"roll\"\n4 passed, 0 failed\n");
}

TEST_CASE("test exits 2 for a bad file, or with nothing to run", "[play-tests]") {
    const TempFolder folder;
    const auto refusal = [&](const std::string& path) {
        const ProgramResult result = runTopple(folder, {"test", path});
        CHECK(result.exitCode == 2);
        CHECK(result.output.empty());
        return result.errors;
    };
    CHECK_THAT(refusal("."), mentions("no .topple or .topplebin file"));
    CHECK_THAT(refusal("absent.topple"), mentions("absent.topple"));
    folder.write("a.topple", rampLevel());
    CHECK_THAT(refusal("a.topple"), mentions("there are no play-tests in a.topple"));

    folder.write("b.topple", rampLevel(R"(, "tests": [{"id": "t", "input": ["3 pres A"]}])"));
    folder.write("c.topple", rampLevel(R"(, "checks": [{"id": "c", "type": "won", "test": "tpyo"}])"));
    const std::string both = refusal(".");
    CHECK_THAT(both, mentions("b.topple: line 6, column"));
    CHECK_THAT(both, mentions(R"(the line "3 pres A" has the unknown word "pres"; the nearest is "press")"));
    CHECK_THAT(both, mentions(R"(c.topple: check "c", key "test": there is no test "tpyo")"));
}

TEST_CASE("test reports how often a level works with jitter, the same each time", "[play-tests]") {
    const TempFolder folder;
    folder.write("a.topple", rampLevel(rampTest));
    CHECK_THAT(runTopple(folder, {"test", "a.topple", "--jitter", "1", "--runs", "5"}).output,
               mentions("with 1 px of jitter it works in 5 of 5 runs"));
    CHECK_THAT(runTopple(folder, {"test", "a.topple", "--runs", "20"}).errors, mentions("without --jitter"));
    const std::vector<std::string> wild{"test", "a.topple", "--jitter", "400", "--json"};
    const ProgramResult result = runTopple(folder, wild);
    CHECK(result.exitCode == 0);
    CHECK_THAT(result.output, mentions(R"({"seed": )"));
    CHECK(runTopple(folder, wild).output == result.output);
}

TEST_CASE("test runs behaviours, and a script's error fails it", "[play-tests]") {
    const TempFolder folder;
    folder.write("a.topple", rampLevel(rampTest + R"(, "space": {"behaviours": ["b"]},
        "behaviours": [{"id": "b", "script": "b.js"}])"));
    folder.write("b.js", "export default class extends GameObject {\n"
                         "    update() { if ((this.n = (this.n || 0) + 1) == 30) throw new Error('oops'); }\n}");
    const ProgramResult result = runTopple(folder, {"test", "a.topple"});
    CHECK(result.exitCode == 1);
    CHECK_THAT(result.output, mentions("the run stopped at step 30 (0.5 s)") && mentions("b.js:2") && mentions("oops"));
}
