#include "depth_view.h"
#include "qt_text.h"
#include "testing.h"
#include "window_driver.h"

#include <topple/scene_file.h>

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QMouseEvent>
#include <QWindow>

using namespace topple;

namespace {

/// Boxes, circles and concave outlines, 40 px apart.
Scene crowd(int count) {
    const auto columns = static_cast<int>(std::sqrt(count * 1.3));
    const std::array<scene::Shape, 3> shapes{{
        {.type = scene::ShapeType::Box, .size = {30, 30}},
        {.type = scene::ShapeType::Circle, .radius = 15},
        {.type = scene::ShapeType::Polygon, .outline = Ring{{-15, -15}, {0, -5}, {15, -15}, {15, 15}, {-15, 15}}},
    }};
    Scene scene;
    for (int i = 0; i < count; ++i) {
        const auto [row, column] = std::div(i, columns);
        scene::Body body{.key = scene.newKey(), .id = "b" + std::to_string(i), .position = {column * 40.0, row * 40.0}};
        body.shapes.push_back(shapes[i % 3]);
        body.shapes[0].key = scene.newKey();
        scene.bodies.set(std::move(body));
    }
    return scene;
}

/// Gives every body one of `kinds` sprites, which it paints in the folder.
void dress(Scene& scene, const QTemporaryDir& folder, int kinds) {
    for (int i = 0; i < kinds; ++i) {
        QImage sprite(32, 32, QImage::Format_ARGB32);
        sprite.fill(QColor::fromHsv(i * 360 / kinds, 160, 220, 230));
        REQUIRE(sprite.save(folder.filePath(QString("%1.png").arg(i))));
    }
    for (int i = 0; kinds > 0 && i < std::ssize(scene.bodies); ++i) {
        scene.images.set({.key = scene.newKey(),
                          .id = "art" + std::to_string(i),
                          .path = std::to_string(i % kinds) + ".png",
                          .body = scene.bodies[i].key});
    }
}

/// Unlike the driver's events, it lets no frame be drawn on the way.
void sendMouse(WindowDriver& editor, QEvent::Type type, QPoint point) {
    QMouseEvent event(type, point, editor.window().mapToGlobal(point),
                      type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton,
                      type == QEvent::MouseButtonRelease ? Qt::NoButton : Qt::LeftButton, {});
    QCoreApplication::sendEvent(&editor.window(), &event);
}

void reportMedian(const char* what, const std::function<double(int)>& measure) {
    std::vector<double> times(21);
    for (int i = 0; i < std::ssize(times); ++i) times[i] = measure(i);
    std::ranges::sort(times);
    std::printf("  %-22s %7.2f ms\n", what, times[times.size() / 2]);
}

void reportPanning(WindowDriver& editor, const char* what) {
    constexpr int frames = 60;
    const QPoint start = editor.pointIn("canvas", 0.1);
    editor.press(start, Qt::MiddleButton);
    QElapsedTimer timer;
    timer.start();
    for (int i = 1; i <= frames; ++i) {
        editor.moveTo(start + QPoint(i <= frames / 2 ? i : frames - i, 0) * 15);
        editor.settle();
    }
    std::printf("  %-22s %7.0f frames a second\n", what, frames * 1000.0 / static_cast<double>(timer.elapsed()));
    editor.release(start, Qt::MiddleButton);
}

} // namespace

// A benchmark: it is hidden from an ordinary run, and judges no time.
TEST_CASE("Editing a large level", "[.bench]") {
    const auto size = GENERATE(std::pair(13'400, 0), std::pair(13'400, 1), std::pair(13'400, 8), std::pair(134'000, 0));
    const int count = size.first;
    const QTemporaryDir folder;
    Scene scene = crowd(count);
    dress(scene, folder, size.second);
    saveScene(scene, toPath(folder.filePath("crowd.topple")));

    QElapsedTimer timer;
    timer.start();
    WindowDriver editor(folder.filePath("crowd.topple"), {1600, 900});
    std::printf("%d bodies, %d kinds of art\n  %-22s %7lld ms\n", count, size.second, "launch and open",
                timer.elapsed());
    REQUIRE(std::ssize(editor.scene().bodies) == count);
    editor.framesIn(300);
    reportPanning(editor, "pan, all in view");

    const auto placeOf = [&](int i) { return editor.scene().bodies[count / 2 + 3 * i].position; };
    reportMedian("pick", [&](int i) {
        const QPoint point = editor.at(placeOf(i));
        return editor.ownTime([&] {
            sendMouse(editor, QEvent::MouseButtonPress, point);
            sendMouse(editor, QEvent::MouseButtonRelease, point);
        });
    });
    const QPoint held = editor.at(placeOf(0));
    sendMouse(editor, QEvent::MouseButtonPress, held);
    reportMedian("drag", [&](int i) {
        return editor.ownTime([&] { sendMouse(editor, QEvent::MouseMove, held + QPoint(10 + i, 10)); });
    });
    sendMouse(editor, QEvent::MouseButtonRelease, held + QPoint(30, 10));
    REQUIRE(editor.bench().document.modified());
    reportMedian("undo or redo", [&](int i) {
        return editor.ownTime([&] { editor.workspace().command(i % 2 ? "edit.redo" : "edit.undo")->trigger(); });
    });
    reportMedian("zoom, all in view",
                 [&](int i) { return editor.ownTime([&] { editor.wheel(held, i % 2 ? 1 : -1); }); });
    editor.keys("Ctrl+0");
    reportPanning(editor, "pan at 100%");

    editor.keys("Ctrl+3");
    reportPanning(editor, "pan, three views");
    const auto& view = static_cast<DepthView&>(editor.require("depth.xz"));
    const QPoint bar = view.mapToScene({view.width() / 2, view.editor().axis().zero}).toPoint();
    reportMedian("pick in XZ", [&](int i) {
        sendMouse(editor, QEvent::MouseButtonRelease, bar);
        return editor.ownTime([&] { sendMouse(editor, QEvent::MouseButtonPress, bar + QPoint(5 * i, 0)); });
    });
    reportMedian("drag in XZ", [&](int i) {
        return editor.ownTime([&] { sendMouse(editor, QEvent::MouseMove, bar - QPoint(0, 10 + i)); });
    });
    sendMouse(editor, QEvent::MouseButtonRelease, bar);
}
