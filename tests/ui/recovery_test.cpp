#include "files.h"
#include "level_tab.h"
#include "qt_text.h"
#include "testing.h"
#include "window_driver.h"

#include <topple/scene_file.h>

using namespace topple;

TEST_CASE("An untitled level is offered after a crash, until the user agrees to lose it") {
    const QTemporaryDir recovery;
    {
        WindowDriver crashed({}, {1280, 720}, recovery.path());
        crashed.drawCircle();
        REQUIRE(crashed.waitFor([&] { return !QDir(recovery.path()).entryList({"*.topple"}).isEmpty(); }));
    }
    {
        WindowDriver editor({}, {1280, 720}, recovery.path());
        editor.click("prompt.Recover");
        CHECK(editor.scene().bodies.size() == 1);
        CHECK(editor.title() == "Untitled* – Topple");
        editor.keys("Ctrl+Q");
        editor.click("prompt.Don’t Save");
    }
    CHECK(QDir(recovery.path()).isEmpty());
}

TEST_CASE("A file that changes on disk can be reloaded, and is not saved over unasked") {
    WindowDriver editor;
    const std::filesystem::path path = toPath(editor.file("level.topple"));
    editor.drawCircle();
    editor.keys("Ctrl+S");
    editor.enter("files.name", fromPath(path));
    editor.framesIn(400);
    CHECK_FALSE(editor.shows("prompt.text"));

    const Scene drawn = editor.scene();
    saveScene(Scene(), path);
    editor.click("prompt.Reload");
    CHECK(editor.scene().bodies.empty());
    CHECK(editor.title() == "level.topple – Topple");

    saveScene(drawn, path);
    editor.keys("Ctrl+S");
    editor.click("prompt.Keep Mine");
    CHECK(loadScene(path).bodies.size() == 1);
    CHECK(editor.title() == "level.topple* – Topple");
    editor.keys("Ctrl+S");
    CHECK(loadScene(path).bodies.empty());
}

TEST_CASE("A change on disk is not saved over while its question waits behind another, or has been dismissed") {
    WindowDriver editor;
    const std::filesystem::path path = toPath(editor.file("level.topple"));
    editor.keys("Ctrl+S");
    editor.enter("files.name", fromPath(path));
    editor.drawCircle();
    editor.keys("Ctrl+Q");

    Scene theirs;
    theirs.space.seed = 7;
    saveScene(theirs, path);
    editor.workspace().tab()->watch().check();
    editor.click("prompt.Save");
    REQUIRE(editor.isOpen());
    editor.keys("Esc");
    editor.keys("Ctrl+S");
    CHECK(editor.shows("prompt.Keep Mine"));
    CHECK(loadScene(path) == theirs);
}

TEST_CASE("Two levels of one name are each asked about") {
    WindowDriver editor;
    std::vector<LevelTab*> tabs;
    for (const QString folder : {"a", "b"}) {
        REQUIRE(QDir().mkpath(editor.file(folder)));
        saveScene(Scene(), toPath(editor.file(folder + "/level.topple")));
        editor.workspace().open(editor.file(folder + "/level.topple"));
        tabs.push_back(editor.workspace().tab());
    }
    Scene theirs;
    theirs.space.seed = 7;
    for (LevelTab* tab : tabs) {
        saveScene(theirs, tab->document().path());
        tab->watch().check();
    }
    editor.click("prompt.Keep Mine");
    editor.click("prompt.Reload");
    CHECK(editor.scene() == theirs);
}

TEST_CASE("An edit that is made while a big file reloads is not dropped") {
    WindowDriver editor;
    const std::filesystem::path path = toPath(editor.file("level.topple"));
    editor.keys("Ctrl+S");
    editor.enter("files.name", fromPath(path));
    writeFileAtomically(path, readFile(path) + std::string(300'000, ' '));
    editor.workspace().tab()->watch().check();

    Prompt& prompt = *editor.workspace().prompt();
    prompt.answer(static_cast<int>(prompt.answers().indexOf("Reload")));
    editor.workspace().level()->act([](Workbench& bench) {
        bench.document.edit(Phrase("Edit"), [](Scene& scene, Selection&) { scene.space.seed = 7; });
    });
    CHECK_THAT(editor.text("prompt.text"), mentions("would lose your unsaved changes"));
    CHECK(editor.scene().space.seed == 7);
}

TEST_CASE("A recovered level is not saved unasked over a file that has changed since the crash") {
    const QTemporaryDir home;
    const std::filesystem::path path = toPath(home.filePath("level.topple"));
    RecoveryFile(toPath(home.filePath("recovery"))).write(Scene(), path);
    Scene theirs;
    theirs.space.seed = 7;
    saveScene(theirs, path);
    last_write_time(path, last_write_time(path) + std::chrono::minutes(1));

    WindowDriver editor(fromPath(path), {1280, 720}, home.filePath("recovery"));
    editor.click("prompt.Recover");
    editor.keys("Ctrl+S");
    CHECK(editor.shows("prompt.Keep Mine"));
    CHECK(loadScene(path) == theirs);
}
