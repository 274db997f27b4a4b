#include "scripted_level.h"

#include "image_paths.h"
#include "level_problems.h"
#include "script_files.h"
#include "text.h"

using namespace topple;
using Catch::Matchers::StartsWith;

namespace {
const std::string idle = "\nexport default class extends GameObject {}";
}

TEST_CASE_METHOD(ScriptedLevel, "Imports come only from the level's folder") {
    const std::string outside = toText(folder.write("outside.js", "console.log('escaped'); export default 1;"));
    std::filesystem::create_symlink(folder / "outside.js", folder / "level/link.js");
    std::filesystem::create_directory_symlink(folder.path(), folder / "level/up");
    write("relay.js", "export * from '../outside.js';");
    attach("a", "ball");
    for (const std::string& statement : std::vector<std::string>{
             "import '../outside.js';", "import x from '" + outside + "';", "import 'file://" + outside + "';",
             "import './link.js';", "import './up/outside.js';", "import './relay.js';",
             "import './%2e%2e/outside.js';", "import '\\x2e./outside.js';", "import '../out\\\nside.js';",
             "import/* */'../outside.js';", "import x from // y\n'../outside.js';", "/*\n// */ import '../outside.js';",
             "import 'qrc:/script/api.js';", "//\rimport '../outside.js';"}) {
        CAPTURE(statement);
        write("a.js", statement + idle);
        CHECK(failure().find("cannot import") != std::string::npos);
    }
    write("a.js", "import 'x\n/../../outside.js';" + idle);
    CHECK_FALSE(failure().empty());

    scene.behaviours.update(scene.behaviours[0].key, [](scene::Behaviour& it) { it.script = "link.js"; });
    CHECK_THAT(failure(), StartsWith("link.js: it is outside the level's folder"));
    CHECK(std::ranges::count(lines, "escaped", &ScriptLine::text) == 0);
}

TEST_CASE_METHOD(ScriptedLevel, "Imports within it work, and words that only look like one do no harm") {
    std::filesystem::create_directory(folder / "level/lib");
    write("lib/one.js", "import {two} from '../two.js'; export const three = two + 1;");
    write("two.js", "export const two = 2;");
    write("a.js", R"(import {three} from "./lib/one.js";
        // import old from "../old.js";
        const trip = {"from": "here"};
        console.log("far from " + (three ? trip.from : 0) + "!", three);)" +
                      idle);
    attach("a", "ball");
    run(1);
    CHECK(said() == "far from here! 3");
}

TEST_CASE_METHOD(ScriptedLevel, "Scripts have no way to files, the network or a clock") {
    add("a",
        "init() { console.log(typeof Qt, typeof XMLHttpRequest, typeof setTimeout, typeof require, typeof bridge); }");
    run(1);
    CHECK(said() == "undefined undefined undefined undefined undefined");
}

TEST_CASE_METHOD(ScriptedLevel, "An endless loop is stopped wherever it is") {
    SECTION("in the module") {
        write("a.js", "for (;;) {}" + idle);
        attach("a", "ball");
        CHECK_THAT(failure(), StartsWith("a.js: the script ran for most of a second"));
    }
    SECTION("in a hook") {
        const auto [members, hook] = GENERATE(table<std::string, std::string>({
            {"update() { for (;;) { try { for (;;) { this.x; } } catch (e) {} } }", "update"},
            {"onPre() { while (true) {} }", "onPre"},
            {"get draw() { for (;;) {} }", "draw"},
            {"init() { this.position = {get x() { for (;;) {} }}; }", "init"},
            {"init() { const e = new Error(); Object.defineProperty(e, 'message', {get() { for (;;) {} }}); throw e; }",
             "init"},
        }));
        add("a", members);
        CHECK_THAT(failure(60), StartsWith("a.js:2: " + hook + " ran for most of a second"));
    }
}

TEST_CASE_METHOD(ScriptedLevel, "A level that moves takes its scripts along, and replaces nothing") {
    write("two.js", "export const two = 2;");
    write("a.js", "import {two} from './two.js'; console.log(two);" + idle);
    attach("a", "ball");
    scene = withAbsolutePaths(scene, file());
    std::filesystem::create_directory(folder / "new");
    const bool taken = GENERATE(false, true);
    if (taken) folder.write("new/two.js", "theirs");

    const auto moved = folder / "new/copy.topple";
    takeScriptsAlong(scene, file(), moved);
    CHECK(withRelativePaths(scene, moved).behaviours[0].script == (taken ? "copy-scripts/a.js" : "a.js"));
    if (taken) CHECK(folder.read("new/two.js") == "theirs");
    const Simulation there(scene, scriptLoader(moved, [&](const ScriptLine& line) { lines.push_back(line); }));
    CHECK(said() == "2");
}

TEST_CASE_METHOD(ScriptedLevel, "A missing script is a problem") {
    attach("gone", "ball");
    const auto problems = findProblems(withAbsolutePaths(scene, file()));
    REQUIRE(problems.size() == 1);
    CHECK_THAT(problems[0].message(), StartsWith("behaviour \"gone\", key \"script\": there is no file"));
    CHECK_THAT(failure(), StartsWith("gone.js: there is no file"));
}

TEST_CASE_METHOD(ScriptedLevel, "UTF-16 and a merge conflict are named") {
    attach("a", "ball");
    write("a.js", "\n<<<<<<< HEAD" + idle);
    CHECK_THAT(failure(), StartsWith("a.js:2: a merge conflict"));
    write("a.js", "\xFF\xFE" + idle);
    CHECK_THAT(failure(), StartsWith("a.js: it is UTF-16"));
}
