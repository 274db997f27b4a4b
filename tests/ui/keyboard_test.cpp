#include "dock.h"
#include "installation.h"
#include "keymap.h"
#include "palette.h"
#include "testing.h"
#include "window_driver.h"

#include <QAccessible>
#include <QLibraryInfo>
#include <QProcess>
#include <QQuickItem>
#include <QQuickWindow>

using namespace topple;
using Launch = WindowDriver::Launch;

namespace {

QQuickWindow& quickWindow(WindowDriver& editor) {
    return static_cast<QQuickWindow&>(editor.window());
}

void findControls(QQuickItem* item, std::vector<QQuickItem*>& found) {
    if (!item->isVisible()) return;
    if (item->activeFocusOnTab() || item->inherits("QQuickAbstractButton") || item->inherits("QQuickTextInput"))
        found.push_back(item);
    for (QQuickItem* child : item->childItems()) findControls(child, found);
}

void checkNames(WindowDriver& editor) {
    // Lists make the rows that are out of sight over the next few frames.
    editor.framesIn(250);
    std::vector<QQuickItem*> controls;
    findControls(quickWindow(editor).contentItem(), controls);
    CHECK(controls.size() > 10);
    for (QQuickItem* control : controls) {
        const QAccessibleInterface* accessible = QAccessible::queryAccessibleInterface(control);
        if (!accessible || accessible->text(QAccessible::Name).isEmpty())
            FAIL_CHECK("unnamed: " << control->metaObject()->className() << ' ' << control->objectName().toStdString());
    }
}

/// As WCAG 2 defines it.
double contrast(Color first, Color second) {
    const auto luminance = [](Color color) {
        const auto linear = [](double byte) {
            return byte <= 10 ? byte / 255 / 12.92 : std::pow((byte / 255 + 0.055) / 1.055, 2.4);
        };
        return 0.2126 * linear(color.red) + 0.7152 * linear(color.green) + 0.0722 * linear(color.blue) + 0.05;
    };
    return std::max(luminance(first) / luminance(second), luminance(second) / luminance(first));
}

} // namespace

TEST_CASE("A search needs its letters in order, and likes the starts of words", "[keyboard]") {
    CHECK_FALSE(fuzzyScore("dirg", "Show Grid"));
    CHECK_FALSE(fuzzyScore("oo", "Open"));
    CHECK(fuzzyScore("sg", "Show Grid") > fuzzyScore("sg", "Spring"));
    CHECK(fuzzyScore("RID", "Bridge") > fuzzyScore("RID", "Driven Wind"));
}

TEST_CASE("The palette finds a command, shows its shortcut and runs it", "[keyboard]") {
    WindowDriver editor;
    editor.keys("Ctrl+Shift+P");
    editor.type("regpol");
    CHECK(editor.require("palette.tool.regular").property("keys") == "N");
    editor.keys("Return");
    CHECK(editor.bench().chosenTool().name == "regular");

    editor.keys("Ctrl+Shift+P");
    editor.type("zzzz");
    CHECK(editor.shows("palette.none"));
    editor.keys("Return");
    editor.keys("Esc");
    editor.keys("C");
    CHECK(editor.bench().chosenTool().name == "circle");
}

TEST_CASE("A shortcut is rebound, taken from another only on demand, remembered and reset", "[keyboard]") {
    const QTemporaryDir home;
    const Launch launch{TOPPLE_SCENES "/first-steps.topple", {1280, 720}, {}, home.filePath("editor.ini")};
    {
        WindowDriver editor(launch);
        editor.keys("F1");
        editor.type("knife");
        editor.click("shortcuts.tool.knife");
        editor.keys("Space");
        CHECK_THAT(editor.text("shortcuts.note"), mentions("needed for the canvas"));
        editor.keys("C");
        CHECK_THAT(editor.text("shortcuts.note"), mentions("Circle"));
        CHECK(editor.workspace().command("tool.knife")->shortcutText() == "K");
        editor.keys("C");
        editor.click("shortcuts.close");
        editor.keys("C");
        CHECK(editor.bench().chosenTool().name == "knife");
    }
    WindowDriver editor(launch);
    editor.keys("K");
    CHECK(editor.bench().chosenTool().name == "select");
    editor.keys("C");
    CHECK(editor.bench().chosenTool().name == "knife");
    editor.keys("F1");
    editor.type("circle");
    editor.click("shortcuts.tool.circle.reset");
    CHECK(editor.workspace().command("tool.knife")->keys().empty());
    editor.click("shortcuts.resetAll");
    editor.keys("Esc");
    editor.keys("C");
    CHECK(editor.bench().chosenTool().name == "circle");
    CHECK(editor.workspace().command("tool.knife")->shortcutText() == "K");
}

TEST_CASE("Each shortcut belongs to one command, and is in the manual", "[keyboard]") {
    WindowDriver editor;
    QFile file(TOPPLE_SCENES "/../docs/editor.md");
    REQUIRE(file.open(QIODevice::ReadOnly));
    const QString manual = QString::fromUtf8(file.readAll());
    QSet<QString> taken;
    for (const Command* command : editor.workspace().allCommands()) {
        if (command->keys().empty()) continue;
        const QString row = "| " + command->keys().join(" or ") + " | " + command->text().remove("…") + " |";
        if (!manual.contains(row))
            FAIL_CHECK("docs/editor.md lacks, under " << command->place().toStdString() << ":\n" << row.toStdString());
        for (const QString& keys : command->keys()) {
            if (taken.contains(keys)) FAIL_CHECK(keys.toStdString() << " is given twice");
            taken << keys;
        }
    }
    CHECK(taken.size() > 50);
}

TEST_CASE("Every control has an accessible name", "[keyboard]") {
    WindowDriver editor(Launch{.size = {1280, 720}});
    checkNames(editor);
    editor.click("sample.First steps");
    for (const PanelSpec& panel : panelTable()) {
        editor.workspace().dock()->show(panel.name);
        checkNames(editor);
    }
    for (const Ref ref :
         {Ref{Kind::Body, editor.scene().bodies[0].key}, Ref{Kind::Joint, editor.scene().joints[0].key}}) {
        editor.workspace().level()->act([&](Workbench& bench) { bench.document.select({ref}); });
        checkNames(editor);
    }
    for (const char* name : {"file.open", "help.commands", "help.shortcuts", "help.about"}) {
        editor.workspace().command(name)->trigger();
        checkNames(editor);
        editor.keys("Esc");
    }
}

TEST_CASE("Tab goes round every part of the window", "[keyboard]") {
    WindowDriver editor(TOPPLE_SCENES "/first-steps.topple");
    QStringList visited;
    for (int presses = 0; presses < 200 && !visited.contains("canvas"); ++presses) {
        editor.keys("Tab");
        // A list hands the focus on to its current row.
        for (const QQuickItem* item = quickWindow(editor).activeFocusItem(); item; item = item->parentItem())
            visited << item->objectName();
    }
    for (const char* name :
         {"play.toggle", "tab.first-steps.topple", "tool.bridge", "outliner", "view.grid", "dock.problems", "canvas"})
        if (!visited.contains(name)) FAIL_CHECK(name << " is never reached");
    editor.keys("Alt+V");
    CHECK(editor.shows("menu.view.zoomIn"));
}

TEST_CASE("A translation reaches the words of C++, of QML and of the layers without Qt", "[keyboard]") {
    WindowDriver english;
    QFile words(english.file("topple_de.ts"));
    REQUIRE(words.open(QIODevice::WriteOnly));
    words.write(R"(<TS version="2.1" language="de">
        <context><name/><message id="Knife"><source/><translation>Messer</translation></message></context>
        <context><name>topple::Dock</name>
            <message><source>Events</source><translation>Ereignisse</translation></message></context>
        <context><name>LevelTabs</name>
            <message><source>Close %1</source><translation>%1 zu</translation></message></context></TS>)");
    words.close();
    const QString lrelease = QLibraryInfo::path(QLibraryInfo::BinariesPath) + "/lrelease";
    REQUIRE(QProcess::execute(lrelease, {"-silent", words.fileName()}) == 0);
    REQUIRE(QProcess::execute(lrelease,
                              {"-silent", "-idbased", words.fileName(), "-qm", english.file("phrases_de.qm")}) == 0);

    QObject owner;
    loadTranslation(QLocale("de_AT"), english.file(""), owner);
    WindowDriver german;
    CHECK(german.text("tool.knife") == "Messer");
    CHECK(german.text("dock.events") == "Ereignisse");
    CHECK(german.text("tab.Untitled.close") == "Untitled zu");
}

TEST_CASE("Text and marks stand out in both themes", "[keyboard]") {
    for (const Palette& theme : {Palette(), Palette::light()}) {
        for (const Color ground : {theme.chrome, theme.panel, theme.raised, theme.field, theme.canvas})
            for (const Color ink :
                 {theme.text, theme.dimText, theme.faintText, theme.accent, theme.playing, theme.danger})
                CHECK(contrast(ink, ground) >= 4.5);
        CHECK(contrast(theme.accentText, theme.accent) >= 4.5);
        for (const Color mark : {theme.selection, theme.joint, theme.sensor, theme.fluid})
            CHECK(contrast(mark, theme.canvas) >= 3);
        for (const char* material :
             {"default", "wood", "steel", "ice", "rubber", "glass", "sand", "a", "b", "c", "d", "e", "f", "g"})
            CHECK(contrast(theme.material(material), theme.canvas) >= 3);
    }
}

TEST_CASE("A question that interrupts the choice of a shortcut ends that choice", "[keyboard]") {
    WindowDriver editor;
    editor.keys("F1");
    editor.type("knife");
    editor.click("shortcuts.tool.knife");
    editor.workspace().prompt()->tell("News", "It takes the keyboard, as another window would.");
    editor.click("prompt.OK");
    editor.keys("F12");
    CHECK(editor.workspace().command("tool.knife")->shortcutText() == "K");
}
