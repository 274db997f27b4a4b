#include "level_scripts.h"
#include "qt_text.h"
#include "temp_folder.h"
#include "testing.h"
#include "window_driver.h"

#include <QQuickItem>

using namespace topple;

namespace {

std::string scriptWith(const std::string& members) {
    return "export default class extends GameObject {\n" + members + "\n}\n";
}

/// A level with one floating ball, whose behaviour has these members from line 2 on.
struct Scripted {
    explicit Scripted(const std::string& members) : editor(write(members)) { editor.click("dock.script"); }

    QString write(const std::string& members) const {
        folder.write("act.js", scriptWith(members));
        return fromPath(folder.write("level.topple", R"({"format": "topple-scene", "version": 1,
            "space": {"gravity": [0, 0]},
            "behaviours": [{"id": "act", "script": "act.js", "parameters": {"speed": 5}}],
            "bodies": [{"id": "ball", "behaviours": ["act"], "shapes": [{"type": "circle", "radius": 40}]}]})"));
    }
    bool logs(const std::string& text) {
        const auto& lines = editor.workspace().level()->scripts()->log()->lines();
        return editor.waitFor([&] { return !lines.empty() && lines.back().text == text; });
    }
    std::string code() { return editor.text("script.code"); }

    TempFolder folder;
    WindowDriver editor;
};

} // namespace

TEST_CASE("Add > Behaviour saves the level, and gives the selected body a script that runs", "[scripts]") {
    WindowDriver editor;
    editor.drawCircle();
    editor.workspace().command("add.behaviour")->trigger();
    editor.keys("Return");
    editor.enter("files.name", editor.file("mine"));
    CHECK_THAT(editor.text("script.code"), mentions("extends GameObject"));
    CHECK(QFile::exists(editor.file("behaviour1.js")));
    CHECK(editor.scene().bodies[0].behaviours == std::vector{editor.scene().behaviours[0].key});
    CHECK(editor.text("behaviour.script") == "behaviour1.js");

    editor.keys("F5");
    const auto& frame = editor.bench().playback.frame();
    CHECK(editor.waitFor([&] { return frame && frame->marks.size() == 1; }));
}

TEST_CASE("The pane indents, and saving there or elsewhere starts the run again", "[scripts]") {
    Scripted level("init() { console.log('first'); }");
    WindowDriver& editor = level.editor;
    CHECK_FALSE(editor.shows("console.0"));
    editor.keys("F5");
    CHECK(editor.text("console.0.message") == "first");

    editor.click("script.code");
    editor.keys("Ctrl+A");
    for (const char* line : {"export default class extends GameObject {", "init() {", "console.log(2);", "}", "}"}) {
        editor.type(line);
        editor.keys("Return");
    }
    CHECK(editor.text("script.file0") == "act.js •");
    editor.keys("Ctrl+S");
    CHECK(level.folder.read("act.js") == scriptWith("    init() {\n        console.log(2);\n    }"));
    CHECK(level.logs("2"));

    level.folder.write("act.js", scriptWith("init() { console.log('third'); }"));
    CHECK(level.logs("third"));
    CHECK_THAT(level.code(), mentions("third"));
}

TEST_CASE("Text that is not saved outlasts a closed tab and another program's write", "[scripts]") {
    Scripted level("");
    WindowDriver& editor = level.editor;
    editor.click("script.code");
    editor.type("// one");
    editor.click("dock.history");
    CHECK_THAT(level.folder.read("act.js"), mentions("// one"));

    editor.click("dock.script");
    editor.click("script.code");
    editor.type("// two");
    level.folder.write("act.js", "// theirs");
    CHECK_THAT(editor.text("script.notice"), mentions("Another program"));
    CHECK_FALSE(editor.workspace().mayClose());
    editor.keys("Return");
    CHECK(level.folder.read("act.js") == "// theirs");
    CHECK_THAT(level.folder.read("act.js.mine"), mentions("// two"));
    editor.click("script.mine");
    CHECK_FALSE(exists(level.folder / "act.js.mine"));
    CHECK_THAT(level.folder.read("act.js"), mentions("// two"));
}

TEST_CASE("An endless loop ends the run, and the console leads to it", "[scripts]") {
    Scripted level("\nupdate() { this.x = 500; for (;;) {} }");
    WindowDriver& editor = level.editor;
    editor.click("dock.history");
    const Scene before = editor.scene();
    editor.keys("F5");
    CHECK(editor.text("console.0.place") == "act.js:3");
    CHECK(editor.shows("script.fault"));
    CHECK_FALSE(editor.workspace().prompt()->isOpen());
    CHECK(editor.scene() == before);
    editor.click("console.0");
    editor.type("//");
    CHECK_THAT(level.code(), mentions("\n//update()"));
}

TEST_CASE("A parameter is overridden on a body, and marks show on the canvas", "[scripts]") {
    Scripted level("init() { console.log(this.params.speed); }\n"
                   "draw(g) { g.box(vec(0, 0), vec(20, 20), {color: '#f0f', fill: true});\n"
                   "          g.text('█', vec(30, 0), {color: '#0f0'}); }");
    WindowDriver& editor = level.editor;
    editor.click(Vec2{0, 0});
    CHECK(editor.text("body.override.speed") == "5");
    editor.enter("body.override.speed", "9");
    CHECK(editor.scene().bodies[0].custom == Properties{{"speed", 9.0}});
    editor.keys("F5");
    CHECK(level.logs("9"));
    CHECK(editor.waitFor([&] { return editor.colorAt({6, 6}) == QColor(255, 0, 255); }));
    CHECK(editor.colorAt({30, 0}) == QColor(0, 255, 0));
}

TEST_CASE("A copy's scripts run where they are, and become its own when it is saved", "[scripts]") {
    Scripted level("init() { console.log('ran'); }");
    WindowDriver& editor = level.editor;
    editor.workspace().openCopy(fromPath(level.folder / "level.topple"));
    CHECK_THAT(editor.text("script.notice"), mentions("Save the level"));
    editor.keys("F5");
    CHECK(level.logs("ran"));
    editor.keys("Shift+F5");
    editor.keys("Ctrl+S");
    editor.enter("files.name", editor.file("mine"));
    CHECK(editor.scene().behaviours[0].script == editor.file("act.js").toStdString());
    CHECK_FALSE(editor.shows("script.notice"));

    QFile::remove(editor.file("act.js"));
    editor.click("script.create");
    CHECK_THAT(level.code(), mentions("class Behaviour"));
}

TEST_CASE("Undo after Save As takes back the last edit, and keeps the scripts that went along", "[scripts]") {
    Scripted level("");
    WindowDriver& editor = level.editor;
    editor.keys("C");
    editor.drag({{50, 0}, {60, 0}});
    editor.keys("Ctrl+Shift+S");
    editor.enter("files.name", editor.file("moved"));
    editor.keys("Ctrl+Z");
    CHECK(editor.scene().bodies.size() == 1);
    CHECK(editor.scene().behaviours[0].script == editor.file("act.js").toStdString());
}

TEST_CASE("A script that is being typed reaches its file with no command", "[scripts]") {
    Scripted level("");
    level.editor.click("script.code");
    level.editor.type("half typed");
    CHECK(level.editor.waitFor([&] { return level.folder.read("act.js").find("half typed") != std::string::npos; }));
    CHECK_THAT(level.code(), mentions("half typed"));
}

TEST_CASE("A behaviour on the level is not said to be unused", "[scripts]") {
    Scripted level("");
    level.editor.workspace().command("add.behaviour")->trigger();
    CHECK(level.editor.text("behaviour.users") == "Used by the level");
}
