#include "joint_ends.h"
#include "qt_text.h"
#include "records.h"
#include "testing.h"
#include "window_driver.h"

#include <topple/scene_file.h>

#include <QCoreApplication>
#include <QThread>
#include <QWindow>

using namespace topple;

namespace {

QString paint(const QString& path, const std::function<QColor(Vec2)>& color, int side = 128) {
    QImage image(side, side, QImage::Format_ARGB32);
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x) image.setPixelColor(x, y, color({x + 0.5, y + 0.5}));
    REQUIRE(image.save(path, nullptr, 90));
    return path;
}

QString plain(const QString& path, QColor color) {
    return paint(path, [color](Vec2) { return color; });
}

QString ring(const QString& path, QColor ground) {
    return paint(path, [ground](Vec2 p) { return std::abs(length(p - Vec2{64, 64}) - 40) < 15 ? Qt::red : ground; });
}

bool comesToShow(WindowDriver& editor, Vec2 world, QColor color) {
    return editor.waitFor([&] { return editor.colorAt(world) == color; });
}

std::string tracedCounts(WindowDriver& editor) {
    REQUIRE(editor.waitFor([&] { return !editor.workspace().level()->images()->tracer()->task()->busy(); }));
    return editor.text("trace.counts");
}

} // namespace

TEST_CASE("A dropped image is a backdrop under the bodies, or the art of the body that it falls on", "[images]") {
    WindowDriver editor;
    editor.keys("R");
    editor.drag({{300, 250}, {380, 330}});
    const QColor fill = editor.colorAt({370, 300});
    editor.dropFile(plain(editor.file("sky.png"), Qt::blue), {410, 290});
    CHECK(editor.scene().images[0].body == Key::None);
    CHECK(editor.colorAt({440, 270}) == QColor(Qt::blue));
    CHECK(std::abs(editor.colorAt({370, 300}).red() - fill.red()) < 10);

    editor.dropFile(plain(editor.file("crate.png"), Qt::green), {320, 270});
    CHECK(editor.scene().images[1].body == editor.scene().bodies[0].key);
    CHECK(editor.colorAt({365, 275}) == QColor(Qt::green));
    editor.click("edit.detachImage");
    CHECK(editor.scene().images[1].position == editor.scene().bodies[0].position);

    editor.click("view.images");
    CHECK(editor.colorAt({370, 300}) == fill);
}

TEST_CASE("Tracing shows live counts, keeps to a budget, and gives a body with its hole", "[images]") {
    const bool opaque = GENERATE(false, true);
    WindowDriver editor;
    editor.keys("Shift+I");
    editor.workspace().files()->offer(opaque ? ring(editor.file("ring.jpg"), Qt::white)
                                             : ring(editor.file("ring.png"), Qt::transparent));
    editor.click("image.trace");
    CHECK_THAT(tracedCounts(editor), mentions("1 island, 1 hole"));
    editor.enter("trace.leastArea", "2500");
    CHECK_THAT(tracedCounts(editor), mentions("1 island, 0 holes"));
    editor.enter("trace.leastArea", "20");
    editor.click("trace.cancel");
    CHECK_FALSE(editor.shows("trace"));
    CHECK(editor.scene().bodies.empty());

    editor.keys("Shift+T");
    editor.enter("trace.threshold", "100");
    editor.enter("trace.tolerance", "0");
    const int exact = std::stoi(tracedCounts(editor));
    CHECK(exact > 100);
    editor.enter("trace.mostVertices", "40");
    const int limited = std::stoi(tracedCounts(editor));
    CHECK(limited <= 40);
    editor.keys("Return");
    REQUIRE(editor.waitFor([&] { return editor.scene().bodies.size() == 1; }));
    const scene::Shape shape = editor.scene().bodies[0].shapes.at(0);
    CHECK(std::cmp_equal(shape.outline->size() + shape.holes->at(0).size(), limited));
    CHECK(area({*shape.outline, shape.holes->at(0)}) == Approx(pi * (55 * 55 - 25 * 25)).epsilon(0.06));
    editor.keys("Ctrl+Z");
    CHECK(editor.scene().bodies.empty());
    CHECK(editor.scene().images.size() == 1);
}

TEST_CASE("Work that takes a while shows a strip, whose Cancel stops it", "[images]") {
    WindowDriver editor;
    Task& task = *editor.workspace().level()->images()->adding();
    const auto untilStopped = [](Task::Progress& progress) {
        while (!progress.stop.stop_requested()) QThread::msleep(1);
        return 0;
    };
    task.start("Reading big.png", untilStopped, [](int) { FAIL_CHECK("it was cancelled"); }, {});
    CHECK(editor.text("task.label") == "Reading big.png");
    editor.click("task.cancel");
    CHECK_FALSE(task.busy());
    CHECK_FALSE(editor.shows("task"));
}

TEST_CASE("A triangle in a sprite's corner, scaled and spinning, stays aligned with its body", "[images]") {
    WindowDriver editor;
    const auto corner = [](Vec2 p) { return p.x + p.y < 60 ? Qt::red : Qt::transparent; };
    editor.dropFile(paint(editor.file("corner.png"), corner), {400, 300});
    editor.workspace().level()->act([](Workbench& bench) {
        bench.document.edit(Phrase("Scale"), [](Scene& scene, Selection&) {
            scene.images.update(scene.images[0].key, [](scene::Image& image) { image.scale = {2, 0.5}; });
        });
    });
    editor.keys("Shift+T");
    editor.keys("Return");
    REQUIRE(editor.waitFor([&] { return editor.scene().bodies.size() == 1; }));
    editor.workspace().level()->act([](Workbench& bench) {
        bench.document.edit(Phrase("Spin"), [](Scene& scene, Selection&) {
            scene.space.properties.gravity = {};
            scene.bodies.update(scene.bodies[0].key, [](scene::Body& body) { body.angularVel = 20; });
        });
    });

    editor.keys("Ctrl+E");
    editor.enter("files.name", editor.file("game"));
    const Scene exported = loadScene(toPath(editor.file("game.topplebin")));
    const Aabb box = bounds(*exported.bodies[0].shapes.at(0).outline);
    CHECK(length(box.min - Vec2{-128, -32}) < 2);
    CHECK(length(box.size() - Vec2{120, 30}) < 4);
    CHECK(exported.images[0].position == Vec2{});

    for (int i = 0; i < 5; ++i) editor.keys("F6");
    REQUIRE(
        editor.waitFor([&] { return editor.bench().playback.frame() && editor.bench().playback.frame()->step == 5; }));
    const Transform pose = editor.bench().playback.frame()->bodies.at(0).pose();
    CHECK(angleOf(pose.xAxis) > 1);
    CHECK(editor.colorAt(pose.point({-110, -24})) == QColor(Qt::red));
    CHECK(editor.colorAt(pose.point({-20, -10})) != QColor(Qt::red));
}

TEST_CASE("A changed image reloads, and a missing one is a problem that relinking mends for all", "[images]") {
    WindowDriver editor;
    const QString file = plain(editor.file("wall.png"), Qt::red);
    editor.dropFile(file, {300, 250});
    editor.dropFile(file, {500, 250});
    plain(file, Qt::green);
    CHECK(comesToShow(editor, {310, 230}, Qt::green));
    std::filesystem::rename(toPath(plain(editor.file("new.png"), Qt::blue)), toPath(file));
    CHECK(comesToShow(editor, {310, 230}, Qt::blue));

    const auto problems = [&] { return editor.workspace().level()->problems()->rowCount(); };
    REQUIRE(QFile::rename(file, editor.file("moved.png")));
    REQUIRE(editor.waitFor([&] { return problems() == 1 && editor.workspace().level()->images()->broken(); }));
    CHECK_THAT(editor.text("image.summary"), mentions("wall.png: there is no such file"));
    CHECK(editor.colorAt({310, 230}) != QColor(Qt::blue));

    editor.click("image.relink");
    editor.workspace().files()->offer("moved.png");
    CHECK(comesToShow(editor, {310, 230}, Qt::blue));
    CHECK(editor.waitFor([&] { return problems() == 0; }));
}

TEST_CASE("An image of the greatest width loads, a wider one is refused, and a dropped level opens", "[images]") {
    WindowDriver editor;
    for (const int width : {16'384, 16'385}) {
        QImage image(width, 64, QImage::Format_RGB32);
        image.fill(Qt::green);
        REQUIRE(image.save(editor.file(QString("%1.png").arg(width))));
    }
    editor.dropFile(editor.file("16384.png"), {400, 300});
    CHECK(editor.bench().index().bounds().size() == Vec2{16'384, 64});
    CHECK(editor.colorAt({300, 290}) == QColor(Qt::green));
    editor.dropFile(editor.file("16385.png"), {400, 300});
    CHECK_THAT(editor.workspace().prompt()->property("text").toString().toStdString(), mentions("16385 by 64 pixels"));
    CHECK(editor.scene().images.size() == 1);
    editor.keys("Return");

    editor.bench().document.save(toPath(editor.file("mine.topple")));
    REQUIRE(QFile::copy(editor.file("mine.topple"), editor.file("other.topple")));
    editor.dropFile(editor.file("other.topple"), {400, 300});
    CHECK(editor.waitFor([&] { return editor.bench().document.path().filename() == "other.topple"; }));
    CHECK(editor.waitFor([&] { return editor.bench().camera.visible().size().x > 16'384; }));
}
