#include "depth_view.h"
#include "perspective_view.h"
#include "testing.h"
#include "window_driver.h"

#include <QFile>

using namespace topple;

namespace {

/// A falling crate, and a red sign in a far layer.
QString writeLevel(const QTemporaryDir& folder) {
    QImage sign(200, 200, QImage::Format_RGB32);
    sign.fill(Qt::red);
    REQUIRE(sign.save(folder.filePath("sign.png")));
    QFile file(folder.filePath("a.topple"));
    REQUIRE(file.open(QFile::WriteOnly));
    file.write(R"({"format": "topple-scene", "version": 1, "layers": [{"id": "far", "z": 1000}],
        "bodies": [{"id": "crate", "position": [0, 0], "shapes": [{"type": "box", "size": [200, 200]}]}],
        "images": [{"id": "sign", "path": "sign.png", "position": [600, 0], "layer": "far"}]})");
    return file.fileName();
}

QPoint inXz(WindowDriver& editor, double x, double z) {
    const auto& view = static_cast<DepthView&>(editor.require("depth.xz"));
    return view.mapToScene({view.editor().camera().toScreen({x, 0}).x, view.editor().axis().toScreen(z)}).toPoint();
}

QRect redInPerspective(WindowDriver& editor) {
    const QQuickItem& view = editor.require("depth.perspective");
    const QImage shot = editor.screenshot().copy(view.mapRectToScene(view.boundingRect()).toRect());
    QRect red;
    for (int y = 0; y < shot.height(); ++y)
        for (int x = 0; x < shot.width(); ++x)
            if (shot.pixelColor(x, y) == Qt::red) red |= QRect(x, y, 1, 1);
    return red;
}

} // namespace

TEST_CASE("Depths are dragged in the XZ view, and Esc takes a drag back", "[depth]") {
    const QTemporaryDir folder;
    WindowDriver editor(writeLevel(folder));
    CHECK_FALSE(editor.shows("depth.xz"));
    editor.click("view.three");
    const auto z = [&] { return editor.scene().bodies[0].z; };

    editor.press(inXz(editor, 0, 0));
    editor.moveTo(inXz(editor, 0, 1000));
    CHECK(z() == 1000);
    CHECK(editor.text("depth.title.note") == "z 1000 · 50% of its size");
    editor.keys("Esc");
    editor.moveTo(inXz(editor, 0, 500));
    editor.release(inXz(editor, 0, 500));
    CHECK(z() == 0);
    CHECK(editor.bench().document.selection().size() == 1);

    editor.keys("Shift+Up");
    editor.keys("Down");
    CHECK(z() == 90);

    const QPoint label = editor.pointIn("depth.lane.far");
    editor.press(label);
    editor.moveTo(inXz(editor, 0, 0));
    editor.release(inXz(editor, 0, 0));
    CHECK(editor.scene().layers[0].z == 0);
    editor.keys("Ctrl+Z");
    CHECK(editor.scene().layers[0].z == 1000);
    CHECK(editor.framesIn(200) <= 1);
}

TEST_CASE("The Perspective view shows parallax as the canvas pans, also while playing", "[depth]") {
    const QTemporaryDir folder;
    WindowDriver editor(writeLevel(folder));
    editor.keys("Ctrl+3");
    REQUIRE(editor.waitFor([&] { return !redInPerspective(editor).isEmpty(); }));
    const auto& view = static_cast<PerspectiveView&>(editor.require("depth.perspective"));
    for (int pan = 0; pan < 2; ++pan) {
        const QPoint grip = editor.pointIn("canvas");
        editor.press(grip, Qt::MiddleButton);
        editor.moveTo(grip + QPoint(50, 0));
        editor.release(grip + QPoint(50, 0), Qt::MiddleButton);
        const QRectF red = redInPerspective(editor);
        const double scale = view.camera().zoom * 1000 / (1000 + 1000);
        CHECK(std::abs(red.width() - 200 * scale) <= 1.5);
        CHECK(std::abs(red.center().x() - view.width() / 2 - (600 - editor.bench().camera.center.x) * scale) <= 1.5);
        editor.keys("F6");
        REQUIRE(editor.waitFor([&] { return editor.bench().playback.frame() != nullptr; }));
    }
    editor.press(inXz(editor, 0, 0));
    editor.release(inXz(editor, 0, 0));
    CHECK(editor.bench().document.selection().contains({Kind::Body, editor.scene().bodies[0].key}));
}

TEST_CASE("Three views are remembered", "[depth]") {
    const QTemporaryDir folder;
    const WindowDriver::Launch launch{.scene = writeLevel(folder), .settingsFile = folder.filePath("editor.ini")};
    WindowDriver(launch).keys("Ctrl+3");
    CHECK(WindowDriver(launch).shows("depth.perspective"));
}
