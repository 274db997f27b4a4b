#include "testing.h"
#include "window_driver.h"

#include <QPainter>
#include <QPainterPath>

using namespace topple;

namespace {

using Pause = std::function<void(WindowDriver&, const char* picture)>;

QString paintDuck(const QString& path) {
    QImage image(72, 60, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(0xff8a3d));
    painter.drawEllipse(QRectF(0, 16, 22, 8));
    QPainterPath duck;
    duck.setFillRule(Qt::WindingFill);
    duck.addEllipse(QRectF(12, 3, 26, 28));
    duck.addEllipse(QRectF(10, 26, 56, 32));
    duck.addPolygon(QPolygonF({{50, 32}, {71, 20}, {65, 45}}));
    painter.fillPath(duck, QColor(0xffd54a));
    painter.setBrush(QColor(0xf2b632));
    painter.drawEllipse(QRectF(28, 35, 26, 14));
    painter.setBrush(QColor(0x30281a));
    painter.drawEllipse(QRectF(19, 11, 5, 5));
    REQUIRE(image.save(path));
    return path;
}

/// A stroke along the top from `left` to `right`, and round by the bottom.
Ring bank(double left, double right, const std::function<double(double)>& height) {
    Ring path;
    for (int x = static_cast<int>(left); x <= right; x += 10) path.push_back({1.0 * x, height(x)});
    path.insert(path.end(), {{right - 15, 470}, {right - 50, 580}, {left + 60, 600}, {left + 10, 480}});
    return path;
}

double swell(double x, double from, double to) {
    return x < from || x > to ? 0 : 0.5 - 0.5 * std::cos(2 * pi * (x - from) / (to - from));
}

/// docs/tutorial.md, step by step.
void followTutorial(const Pause& pause) {
    WindowDriver editor({}, {1440, 860});
    const auto body = [&](std::string_view id) {
        const auto found = std::ranges::find(editor.scene().bodies, id, &scene::Body::id);
        REQUIRE(found != editor.scene().bodies.end());
        return *found;
    };

    editor.keys("H");
    editor.click("toolChoice.destination.1");
    editor.drag(bank(10, 290, [](double x) { return 380 - 14 * swell(x, 130, 290); }));
    editor.choose("shape.material", "sand");
    editor.drag(bank(430, 780, [](double x) { return 380 + 120 * swell(x, 510, 770); }));
    editor.choose("shape.material", "sand");
    pause(editor, "terrain");

    editor.keys("R");
    editor.drag({{545, 405}, {735, 505}});
    editor.click("menu.Add");
    editor.click("menu.add.water");
    editor.keys("End");
    editor.keys("Shift+B");
    editor.drag({{284, 385}, {360, 392}, {436, 385}});

    editor.keys("R");
    editor.click("toolChoice.destination.0");
    editor.drag({{30, 325}, {130, 350}});
    editor.enter("body.id", "car");
    editor.choose("shape.material", "wood");
    editor.keys("Shift+W");
    editor.drag({{45, 358}, {63, 358}});
    editor.drag({{115, 358}, {133, 358}});
    pause(editor, "car");

    editor.keys("S");
    editor.keys("Esc");
    editor.keys("Ctrl+S");
    editor.enter("files.name", editor.file("crossing"));
    editor.dropFile(paintDuck(editor.file("duck.png")), {660, 300});
    CHECK(editor.text("image.path") == "duck.png");
    editor.keys("Shift+T");
    REQUIRE(editor.waitFor([&] { return !editor.workspace().level()->images()->tracer()->task()->busy(); }));
    pause(editor, "trace");
    editor.keys("Return");
    REQUIRE(editor.waitFor([&] { return editor.scene().images[0].body != Key::None; }));
    editor.choose("shape.material", "wood");
    const Key duck = editor.scene().images[0].body;

    editor.keys("Esc");
    editor.keys("F5");
    const auto& frame = editor.bench().playback.frame();
    const scene::Body parked = body("car");
    const Key car = parked.key;
    REQUIRE(editor.waitFor([&] { return frame && frame->find(car)->position.x > 350; }));
    editor.keys("F5");
    pause(editor, "play");
    CHECK(frame->find(car)->position.y < 380);
    CHECK(frame->find(duck)->position.y == within(35, 405));
    editor.keys("F5");
    CHECK(editor.waitFor([&] { return frame->find(car)->position.x > 520; }));
    editor.keys("Shift+F5");
    CHECK(body("car") == parked);
}

} // namespace

TEST_CASE("The tutorial's car crosses its bridge, and its duck floats") {
    followTutorial([](WindowDriver&, const char*) {});
}

// These are hidden from an ordinary run, because they write into docs/.
TEST_CASE("The tutorial's pictures", "[.pictures]") {
    followTutorial([](WindowDriver& editor, const char* picture) {
        CHECK(editor.waitFor([&] { return !editor.text("status").starts_with("Saved"); }));
        CHECK(editor.screenshot().save(QString(TOPPLE_SCENES "/../docs/images/tutorial-%1.png").arg(picture)));
    });
}

TEST_CASE("The README's picture", "[.pictures]") {
    WindowDriver editor(TOPPLE_SCENES "/first-steps.topple", {1440, 860});
    editor.click("outliner.body.island");
    editor.moveTo(editor.at({560, 380}));
    CHECK(editor.screenshot().save(TOPPLE_SCENES "/../docs/images/editor.png"));
}

TEST_CASE("The picture of the Export panel", "[.pictures]") {
    WindowDriver editor(TOPPLE_SCENES "/hill-climb.topple", {1440, 860});
    editor.workspace().command("file.exportFor.godot3")->trigger();
    editor.require("export.count");
    CHECK(editor.screenshot().save(TOPPLE_SCENES "/../docs/images/export.png"));
}
