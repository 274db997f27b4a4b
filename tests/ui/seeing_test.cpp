#include "dock.h"
#include "exhibits.h"
#include "files.h"
#include "physics_glyphs.h"
#include "preferences.h"
#include "qt_text.h"
#include "testing.h"
#include "window_driver.h"

#include <topple/scene_file.h>

using namespace topple;

namespace {

/// The window on the exhibits, in each theme in turn.
struct Gallery : WindowDriver {
    bool light = GENERATE(false, true);
    Palette palette = light ? Palette::light() : Palette();

    Gallery() {
        saveScene(Exhibits().scene, toPath(file("exhibits.topple")));
        workspace().open(file("exhibits.topple"));
        workspace().preferences()->setLightTheme(light);
    }

    void showPanel(const QString& name) {
        workspace().dock()->show(name);
        settle();
    }
    void select(std::initializer_list<std::string_view> ids) {
        std::vector<Ref> refs;
        for (const scene::Body& body : scene().bodies)
            if (std::ranges::count(ids, body.id) > 0) refs.push_back({Kind::Body, body.key});
        if (std::ranges::count(ids, "rope") > 0) refs.push_back({Kind::Joint, scene().joints[0].key});
        workspace().level()->act([&](Workbench& on) { on.document.select(Selection(refs)); });
    }
    std::uint64_t step() { return bench().playback.frame() ? bench().playback.frame()->step : 0; }
    void goTo(std::uint64_t wanted) {
        if (!bench().playback.running()) keys("F6");
        workspace().level()->act([&](Workbench& on) { on.playback.seek(wanted); });
        REQUIRE(waitFor([&] { return step() == wanted; }));
    }
    bool comesTo(const QString& name, const std::string& wanted) {
        return waitFor([&] { return text(name) == wanted; });
    }
    /// How many pixels of a control have just that colour.
    int countOf(Color color, const QString& name = "canvas") {
        const QImage image = screenshot().copy(QRect(pointIn(name, 0, 0), pointIn(name, 1, 1)));
        int count = 0;
        for (int y = 0; y < image.height(); ++y)
            for (int x = 0; x < image.width(); ++x)
                count += image.pixel(x, y) == qRgb(color.red, color.green, color.blue) ? 1 : 0;
        return count;
    }
};

} // namespace

TEST_CASE("An overlay shows as soon as it is ticked, and goes when it is not", "[seeing]") {
    Gallery editor;
    editor.goTo(30);
    const Color ink = colorOf(Overlay::Forces, editor.palette);
    CHECK(editor.countOf(ink) == 0);
    editor.click("overlays");
    editor.click("overlays.forces");
    editor.keys("Esc");
    CHECK(editor.workspace().command("view.overlay.forces")->checked());
    CHECK(editor.waitFor([&] { return editor.countOf(ink) > 10; }));
    CHECK(editor.step() == 30);
    editor.workspace().command("view.overlay.forces")->trigger();
    CHECK(editor.countOf(ink) == 0);
}

TEST_CASE("A trail lies where the selected body has been", "[seeing]") {
    Gallery editor;
    editor.goTo(50);
    editor.select({"ball"});
    const QColor before = editor.colorAt({450, 290});
    editor.workspace().command("view.overlay.trails")->trigger();
    CHECK(editor.waitFor([&] { return editor.colorAt({450, 290}) != before; }));
    editor.goTo(10);
    CHECK(editor.colorAt({450, 290}) == before);
}

TEST_CASE("The plots read out a fall and a rope's force, seek on a click, and export", "[seeing]") {
    Gallery editor;
    editor.showPanel("plots");
    CHECK_THAT(editor.text("plot.note"), mentions("Select a body"));
    editor.goTo(54);
    editor.select({"ball"});
    CHECK(editor.comesTo("plot.moment", "0.90 s · step 54"));
    CHECK(editor.waitFor([&] { return editor.countOf(editor.palette.accent, "plot") > 30; }));
    CHECK(std::stod(editor.text("plot.value.0")) == 540);
    CHECK(editor.text("plot.unit") == "in px/s");

    const QPoint halfASecond = editor.pointIn("plot", 0.25);
    editor.moveTo(halfASecond + QPoint(20, 0));
    editor.moveTo(halfASecond);
    CHECK(editor.comesTo("plot.moment", "0.50 s · step 30"));
    CHECK(std::stod(editor.text("plot.value.0")) == 300);
    editor.press(halfASecond);
    editor.release(halfASecond);
    CHECK(editor.waitFor([&] { return editor.step() == 30; }));
    CHECK(editor.framesIn(150) <= 2);

    editor.click("plot.export");
    editor.enter("files.name", editor.file("fall"));
    const QStringList rows = toQString(readFile(toPath(editor.file("fall.csv")))).split("\r\n", Qt::SkipEmptyParts);
    REQUIRE(rows.size() == 56);
    CHECK(rows[0].section(',', 2, 2) == "ball speed (px/s)");
    CHECK(rows[31].section(',', 2, 2).toDouble() == within(0.01, 300));

    editor.select({"rope"});
    CHECK(editor.waitFor([&] { return std::abs(std::atof(editor.text("plot.value.0").c_str()) - 1200) < 2; }));
    editor.click("plot.quantity.4");
    CHECK(editor.comesTo("plot.unit", "in ms"));
    CHECK(std::stod(editor.text("plot.value.0")) > 0);
}

TEST_CASE("Events are filtered, lead to their step and objects, and go when the run is played otherwise", "[seeing]") {
    Gallery editor;
    editor.showPanel("events");
    editor.goTo(90);
    CHECK(editor.shows("event.doze"));
    editor.choose("events.kind", "Begin");
    CHECK_FALSE(editor.shows("event.doze"));
    editor.enter("events.search", "BALL");
    CHECK_THAT(editor.text("event.touch.what"), mentions("ball"));
    editor.click("event.touch");
    CHECK(editor.waitFor([&] { return editor.step() < 63; }));
    CHECK(editor.step() >= 59);
    CHECK(editor.bench().document.selection().size() == 2);

    editor.click("events.selection");
    CHECK(editor.shows("event.touch"));
    editor.select({"raft"});
    CHECK(editor.text("events.note") == "No event passes the filter.");
    editor.click("events.selection");

    editor.goTo(20);
    CHECK(editor.shows("event.touch"));
    editor.bench().playback.send(input::Grab{editor.scene().bodies[1].key, {150, 470}});
    CHECK(editor.waitFor([&] { return !editor.shows("event.touch"); }));
}

TEST_CASE("The pair inspector shows axes while editing, and contacts while playing", "[seeing]") {
    Gallery editor;
    editor.showPanel("pair");
    CHECK(editor.shows("pair.note"));
    editor.click(Vec2{150, 470});
    editor.click(Vec2{300, 310}, Qt::ShiftModifier);
    CHECK(editor.text("pair.summary") == "are 156.20 px apart"); // The corners are 100 by 120 px apart.
    CHECK(editor.text("pair.axis.0.gap") == "gap 120.00");
    CHECK(editor.text("pair.axis.1.gap") == "gap 100.00");
    const int deciding = editor.countOf(editor.palette.playing);
    editor.click("pair.axis.1");
    editor.moveTo(editor.pointIn("pair.summary"));
    CHECK(editor.workspace().level()->monitor().onlyAxis == 1U);
    CHECK(editor.countOf(editor.palette.playing) == within(0.15 * deciding, deciding * 100 / 156.2));

    editor.select({"crate", "floor"});
    CHECK(editor.text("pair.summary") == "touch");
    editor.goTo(30);
    CHECK(editor.text("pair.contact.0") == "Bottom right corner of crate on top edge of floor");
    CHECK_THAT(editor.text("pair.impulses.1"), mentions("normal 10.0"));

    editor.workspace().dock()->toggle();
    CHECK_FALSE(editor.workspace().level()->monitor().study());
}
