#include "testing.h"

#include "../app/program.h"
#include "ramp_level.h"
#include "window_driver.h"

#include <QXmlStreamReader>

using namespace topple;

namespace {

const Vec2 ball{20, 200};
const Vec2 goal{700, 370};

QString written(const TempFolder& folder, const std::string& level) {
    return QString::fromStdU16String(folder.write("a.topple", level).u16string());
}

void addCheck(WindowDriver& editor, scene::CheckType type) {
    editor.click("tests.add");
    editor.click("tests.add." + QString::number(static_cast<int>(type)));
}

/// Clicks a button that runs tests, and gives the test's result.
std::string resultAfter(WindowDriver& editor, const QString& button, const QString& test) {
    editor.click(button);
    REQUIRE(editor.waitFor([&] { return !editor.workspace().level()->tests()->task()->busy(); }));
    return editor.text("test." + test + ".result");
}

std::uint64_t stepShown(WindowDriver& editor) {
    const auto& frame = editor.bench().playback.frame();
    return frame ? frame->step : 0;
}

} // namespace

TEST_CASE("A check is made from the selection, run, outdated by an edit, and followed to its failure", "[play-tests]") {
    const TempFolder folder;
    WindowDriver editor(written(folder, rampLevel()));
    editor.click("dock.tests");
    editor.click(goal);
    editor.click(ball, Qt::ShiftModifier);
    addCheck(editor, scene::CheckType::Reaches);
    editor.enter("check.within", "5");
    CHECK(editor.text("test.test1.reaches1.label") == "ball reaches goal within 5 s");
    CHECK(editor.text("test.test1.result") == "Not run yet");
    CHECK(resultAfter(editor, "tests.run", "test1") == "Passed");
    CHECK(editor.text("tests.summary") == "1 passed, 0 failed");

    editor.drag({{100, 300}, {250, 300}, {400, 300}});
    CHECK(editor.text("test.test1.result") == "Changed since it was run");
    CHECK(resultAfter(editor, "test.test1.run", "test1") == "Failed");
    CHECK_THAT(editor.text("test.test1.reaches1.result"), mentions("it came within 650 px"));
    editor.click("test.test1.reaches1.step");
    CHECK(editor.waitFor([&] { return stepShown(editor) == 300; }));
    CHECK(editor.bench().playback.state() == Playback::State::Paused);
}

TEST_CASE("The run just played is saved as a test, and replays to the same place", "[play-tests]") {
    const TempFolder folder;
    WindowDriver editor(written(folder, rampLevel()));
    editor.click("dock.tests");
    const Key key = editor.scene().bodies[2].key;
    const auto play = [&](const std::function<void(Playback&)>& action) {
        editor.workspace().level()->act([&](Workbench& bench) { action(bench.playback); });
    };
    const auto placeAt = [&](std::uint64_t step) {
        play([&](Playback& playback) { playback.seek(step); });
        REQUIRE(editor.waitFor([&] { return stepShown(editor) == step; }));
        return editor.bench().playback.frame()->find(key)->position;
    };
    play([&](Playback& playback) { playback.step(editor.scene()); });
    placeAt(1);
    play([&](Playback& playback) {
        playback.send(input::Grab{key, ball});
        playback.send(input::Pull{{300, 100}});
    });
    const Vec2 pulled = placeAt(90);
    CHECK(pulled.x == within(5, 300));
    play([](Playback& playback) { playback.stop(); });

    editor.click("tests.save");
    CHECK(editor.text("test.test1.label") == "test1 · 1.5 s · inputs: 2");
    CHECK_FALSE(editor.shows("tests.warning"));
    CHECK(resultAfter(editor, "tests.run", "test1") == "It has no checks, so it proves nothing");
    editor.click("test.test1.replay");
    CHECK(placeAt(90) == pulled);

    play([&](Playback& playback) { playback.send(input::Edit{editor.scene(), editor.scene()}); });
    placeAt(95);
    editor.click("tests.save");
    CHECK_THAT(editor.text("tests.warning"), mentions("cannot be recorded"));
    CHECK(editor.scene().tests.size() == 2);
    editor.click("test.test2.delete");
    CHECK(editor.scene().tests.size() == 1);
}

TEST_CASE("Deleting what a check names is a problem, and fails the test until it is undone", "[play-tests]") {
    const TempFolder folder;
    WindowDriver editor(written(folder, rampLevel(rampTest)));
    editor.click(goal);
    editor.keys("Delete");
    editor.click("dock.problems");
    CHECK_THAT(editor.text("problem.arrives.cause"), mentions(R"(there is no body "goal")"));
    editor.click("dock.tests");
    CHECK(resultAfter(editor, "tests.run", "roll") == "Failed");
    editor.keys("Ctrl+Z");
    CHECK(resultAfter(editor, "tests.run", "roll") == "Passed");
}

TEST_CASE("A check's bounds show on the canvas while it is selected", "[play-tests]") {
    const TempFolder folder;
    WindowDriver editor(written(folder, rampLevel()));
    editor.click("dock.tests");
    const Vec2 outside{410, 130};
    const QColor plain = editor.colorAt(outside);
    addCheck(editor, scene::CheckType::Inside);
    CHECK(editor.colorAt(outside) == plain);
    editor.enter("check.from.y", "160");
    CHECK(editor.colorAt(outside) != plain);
}

TEST_CASE("A run that fails with jitter is listed, and replays as it was shifted", "[play-tests]") {
    const TempFolder folder;
    WindowDriver editor(written(folder, rampLevel(rampTest)));
    editor.click("dock.tests");
    CHECK_THAT(resultAfter(editor, "tests.jitter", "roll"), mentions("With 2 px of jitter it works in 20 of 20 runs"));
    editor.enter("tests.pixels", "900");
    resultAfter(editor, "tests.jitter", "roll");
    TestBoard& board = *editor.workspace().level()->tests();
    const QString slip = board.data(board.index(2), board.roleNames().key("name")).toString();
    REQUIRE(slip.startsWith("roll.seed"));
    editor.click("test." + slip + ".step");
    REQUIRE(editor.waitFor([&] { return stepShown(editor) == 300; }));
    CHECK(editor.bench().playback.frame()->scene.bodies[2].position != ball);
    CHECK(editor.scene().bodies[2].position == ball);
}

TEST_CASE("An XML parser reads users' text back from JUnit output as it was written", "[play-tests]") {
    const TempFolder folder;
    folder.write("a&b.topple", rampLevel(R"(, "tests": [{"id": "<b> & \"é\"\n]]>\u0001\uffff", "seconds": 1}],
        "checks": [{"id": "<!-- &amp;", "type": "won"}])"));
    folder.write("c.topple", rampLevel(rampTest));
    CHECK(runTopple(folder, {"test", ".", "--junit", "out.xml", "--jitter", "1", "--runs", "2"}).exitCode == 1);

    QXmlStreamReader xml(QByteArray::fromStdString(folder.read("out.xml")));
    std::vector<std::string> read;
    while (!xml.atEnd()) {
        if (xml.readNext() != QXmlStreamReader::StartElement) continue;
        QStringList parts{xml.name().toString()};
        for (const char* key : {"name", "tests", "failures", "message"})
            if (xml.attributes().hasAttribute(key)) parts << xml.attributes().value(key).toString();
        read.push_back(parts.join('|').toStdString());
    }
    CHECK_FALSE(xml.hasError());
    CHECK(read == std::vector<std::string>{"testsuites|2|1", "testsuite|./a&b.topple|1|1",
                                           "testcase|<b> & \"é\"\n]]>\uFFFD\uFFFD",
                                           R"(failure|check "<!-- &amp;": the level was not won by step 60 (1 s))",
                                           "testsuite|./c.topple|1|0", "testcase|roll", "system-out"});
}
