#include "scripted_level.h"

#include "files.h"

using namespace topple;
using Catch::Matchers::StartsWith;

TEST_CASE_METHOD(ScriptedLevel, "A scene with no behaviours starts no engine") {
    CHECK_FALSE(scriptLoader(file())(scene));
}

TEST_CASE_METHOD(ScriptedLevel, "Hooks run in the library's order, the level first") {
    const std::string hooks = "init() { this.say('i') } update() { this.say('u') } draw() { this.say('d') }";
    add("a", hooks + "say(hook) { console.log(hook, 'a', this.body?.id) }", "shot");
    add("b", hooks + "say(hook) { console.log(hook, 'b', this.body?.id) }", "ball");
    attach("a", "ball");
    attach("a", "");
    run(1);
    CHECK(said() == "i a undefined|i a ball|i a shot|i b ball|u a undefined|u a ball|u a shot|u b ball|"
                    "d a undefined|d a ball|d a shot|d b ball");
    CHECK(lines.front().place() == "a.js:2");
}

TEST_CASE_METHOD(ScriptedLevel, "A body overrides parameters, also while it runs") {
    add("a", "update() { console.log(this.params) }");
    attach("a", "shot");
    scene.behaviours.update(scene.behaviours[0].key, [&](scene::Behaviour& it) {
        it.parameters = {{"n", 1.0}, {"at", Vec2{1, 2}}, {"who", key("floor")}, {"tint", scene::Color{255, 0, 16}}};
    });
    scene.bodies.update(key("shot"), [](scene::Body& it) { it.custom = {{"n", 2.0}, {"other", true}}; });
    run(1);
    CHECK(lines.at(0).text == R"({n: 1, at: (1, 2), who: body "floor", tint: "#ff0010ff"})");
    CHECK_THAT(lines.at(1).text, StartsWith("{n: 2,"));

    Scene tuned = scene;
    tuned.bodies.update(key("ball"), [](scene::Body& it) { it.custom = {{"n", 3.0}}; });
    run().game().update(scene, tuned);
    run(1);
    CHECK_THAT(lines.at(2).text, StartsWith("{n: 3,"));
}

TEST_CASE_METHOD(ScriptedLevel, "Forces, impulses and joints do what the closed forms say") {
    add("a", R"(init() { this.gravityScale = 0; this.applyImpulse(vec(30, 0).times(this.mass));
                         game.joint("motor").rate = 3; this.zAcceleration = 60; }
                update() { this.applyForce({x: 0, y: -50 * this.mass}); })");
    const Frame frame = run(60).frame();
    CHECK(body("ball").velocity().x == Approx(30));
    CHECK(body("ball").velocity().y == Approx(-50).epsilon(1e-4));
    CHECK(body("wheel").angularVel() == Approx(3).epsilon(1e-3));
    CHECK(frame.find(key("ball"))->z == Approx(30.5));
}

TEST_CASE_METHOD(ScriptedLevel, "Queries find bodies by place and CbType") {
    add("a", R"(init() {
        const hit = game.rayCast(this.position, vec(0, 500));
        console.log(hit.body.id, hit.distance, hit.normal.y, game.rayCast(vec(0, -50), vec(0, -99)));
        console.log(game.bodiesAt(vec(500, 90)), game.bodies("player")[0] === this.body);
        console.log(game.bodiesInCircle(vec(0, 50), 60), game.bodiesInBox(vec(0, 50), vec(200, 200), "player"));
    })");
    run(1);
    CHECK(said() == R"(floor 100 -1 null|[body "shot"] true|[body "floor", body "ball"] [body "ball"])");
}

TEST_CASE_METHOD(ScriptedLevel, "Both bodies hear once of a collision, each from its own side") {
    add("a", R"(onBegin(other, contact) {
                    if (other.id !== "shot") console.log(this.id, other.id, contact.type, contact.normal.y, Math.round(contact.point.y));
                }
                onOngoing(other) { if (this.id === "ball" && this.touching()[0] === other) this.y = -900; }
                onEnd(other) { console.log(this.id, "left", other.id); })");
    attach("a", "floor");
    run(60);
    CHECK(said() == "floor ball collision -1 100|ball floor collision 1 100|floor left ball|ball left floor");
}

TEST_CASE_METHOD(ScriptedLevel, "What is not physical falls through, and hears of it") {
    add("a", R"(init() { this.setPhysical(false); }
                onBegin(other, contact) { console.log(other.id, contact.type); }
                onEnd() { this.setPhysical(true); this.position = vec(0, 0); this.velocity = vec(0, 0); })");
    run(200);
    CHECK(said() == "floor sensor|floor collision");
    CHECK(body("ball").position().y == Approx(90).margin(0.5));
}

TEST_CASE_METHOD(ScriptedLevel, "A spawned body runs its behaviours, and a removed one stops") {
    add("a", "init() { console.log(game.step); this.age = 0; } update() { if (++this.age === 3) this.remove(); }",
        "shot");
    add("b",
        "update() { if (game.step === 10) this.made = game.spawn('shot', vec(0, -99))[0];"
        "if (game.step === 12 || game.step === 14) console.log(this.made.behaviour('a')?.age, this.made.exists); }",
        "");
    run(20);
    CHECK(said() == "0|11|2 true|undefined false");
}

TEST_CASE_METHOD(ScriptedLevel, "Drawing fills the frame's marks") {
    add("a",
        R"(draw(g) { g.line(vec(1, 2), vec(3, 4), {color: "#f80", width: 3}); g.box(vec(0, 0), vec(4, 2), {fill: true});
                          g.text(7, vec(5, 5), {screen: true, size: 20}); })");
    const std::vector<Mark> marks = run(2).frame().marks;
    REQUIRE(marks.size() == 3);
    CHECK(marks[0].points == Ring{{1, 2}, {3, 4}});
    CHECK(marks[0].color == scene::Color{255, 136, 0});
    CHECK(std::abs(signedArea(marks[1].points)) == 8);
    CHECK(marks[1].width == 0);
    CHECK((marks[2].text == "7" && marks[2].onScreen && marks[2].size == 20));
}

TEST_CASE_METHOD(ScriptedLevel, "A mistake names its file, line and cause") {
    const auto [code, cause] = GENERATE(table<std::string, std::string>({
        {"this.x = NaN;", "x must be a finite number, not NaN (on \"ball\")"},
        {"this.rotation = 'abc';", "rotation must be a finite number, not \"abc\""},
        {"this.velocity = {x: 1};", "velocity.y must be a finite number, not undefined"},
        {"this.applyForce(1, 2);", "applyForce: force must be a vector"},
        {"vec(1, 0 / 0);", "a vector's y must be a finite number"},
        {"this.velocity.x = 1;", "Type error; is a method misspelt, or is it setting part of a vector"},
        {"this.mass = 1;", "mass can be read but not set"},
        {"game.body('flor');", "body: there is no body \"flor\"; did you mean \"floor\"?"},
        {"game.body('floor').x = 1;", "x: "},
        {"game.keyDown('Lfet');", "keyDown: there is no key \"Lfet\""},
        {"game.joint('axle').rate = 1;", "rate: joint \"axle\" is of a type that has none"},
        {"this.remove(); this.y;", "y: body \"ball\" has been removed"},
        {"g.circle(vec(0, 0), 1, {colour: '#fff'});", "circle: style has no \"colour\"; did you mean \"color\"?"},
        {"g.circle(vec(0, 0), 1, {color: 'red'});", "circle: color must be a colour such as"},
        {"nothing();", "nothing is not defined"},
        {"new Date();", "scripts have no Date"},
        {"const f = n => 1 + f(n); f(1);", "Maximum call stack"},
    }));
    add("a", "draw(g) {\n" + code + "\n}");
    CHECK_THAT(failure(), StartsWith("a.js:3: " + cause));
    CHECK(lines.back().tone == ScriptLine::Tone::Failure);
}

TEST_CASE_METHOD(ScriptedLevel, "So does a script that cannot load") {
    const auto [source, message] = GENERATE(table<std::string, std::string>({
        {"\n\nexport default class extends GameObject { init() { ) } }", "a.js:3: "},
        {"export const a = 1;", "a.js: it must have `export default class"},
        {"\nthrow new Error('no');", "a.js:2: no"},
        {"throw 5;", "a.js: it threw 5"},
        {"\nconst t = game.time;", "a.js:2: time: the level has not started"},
        {"\nimport x from './gone.js';", "a.js:2: cannot import \"./gone.js\": there is no such file"},
        {"import x from './broken.js';", "broken.js:2: "},
        {"import {absent} from './fine.js';", "a.js"},
        {"import x from 'lodash';", "a.js"},
        {"export default class extends GameObject {\nupdate() { throw 'up'; } }", "a.js:2: it threw \"up\""},
    }));
    write("broken.js", "\nlet = = 1;");
    write("fine.js", "export const here = 1;");
    write("a.js", source);
    attach("a", "ball");
    CHECK_THAT(failure(), StartsWith(message));
}

TEST_CASE_METHOD(ScriptedLevel, "onPre may not change the level") {
    add("a", "onPre(other) {\nthis.remove();\n}");
    CHECK_THAT(failure(60), StartsWith("a.js:3: remove: onPre runs inside the step, and may not change the level"));
}

TEST_CASE_METHOD(ScriptedLevel, "The manual's examples and the template do what they say") {
    const std::string manual = readFile(TOPPLE_SOURCE_DIR "/docs/scripts.md");
    std::vector<std::string> names;
    for (std::size_t at = 0; (at = manual.find("```js\n// ", at)) != std::string::npos;) {
        at += 9;
        names.push_back(manual.substr(at, manual.find('\n', at) - at));
        write(names.back(), "// " + manual.substr(at, manual.find("```", at) - at));
    }
    REQUIRE(names == std::vector<std::string>{"hop.js", "gun.js", "pickup.js", "blink.js", "swing.js"});

    SECTION("hop") {
        attach("hop", "ball");
        run(60).apply(input::Button{"Space", true});
        CHECK(run(2).frame().marks.at(0).text == "1 hops");
        CHECK(body("ball").velocity().y == Approx(-280).margin(1));
    }
    SECTION("gun") {
        attach("gun", "");
        run().apply(input::Mouse{{100, -200}, true});
        const Frame frame = run(6).frame();
        CHECK(frame.counters.at("shots") == 1);
        CHECK(frame.bodies.back().position.x == Approx(90).margin(0.1));
    }
    SECTION("pickup") {
        scene.bodies.update(key("shot"), [&](scene::Body& it) {
            it.position = {0, 60};
            it.cbTypes = {scene.cbTypes[1].key};
        });
        attach("pickup", "shot");
        CHECK(run(60).game().outcome() == Game::Outcome::Won);
    }
    SECTION("blink") {
        attach("blink", "floor");
        run(59);
        CHECK(body("ball").position().y < 91);
        run(59);
        CHECK(body("ball").position().y > 200);
    }
    SECTION("swing") {
        attach("swing", "floor");
        CHECK(run(94).frame().find(key("floor"))->z == Approx(-100).margin(1)); // Half a period is pi / 2 s.
    }
    SECTION("the template") {
        write("new.js", readFile(TOPPLE_SOURCE_DIR "/resources/scripts/behaviour.js"));
        for (const char* on : {"", "ball", "floor"}) attach("new", on);
        run(60).apply(input::Button{"Up", true});
        run(1);
        CHECK(body("ball").velocity().y < -280);
    }
}
