#include "testing.h"
#include "window_driver.h"

using namespace topple;

TEST_CASE("Every tool is within reach, even in the smallest window") {
    const QSize size = GENERATE(QSize(1280, 720), QSize(960, 540));
    WindowDriver editor({}, size);
    for (const ToolEntry& tool : toolTable()) {
        const QString button = "tool." + QString::fromStdString(std::string(tool.name));
        if (!editor.bench().offers(tool)) editor.keys(editor.bench().playback.running() ? "Shift+F5" : "F6");
        editor.click(button);
        CHECK(editor.bench().chosenTool().name == tool.name);
    }
}

TEST_CASE("Joints and rigs are made by their keys, and a limit is dragged by its handle") {
    WindowDriver editor;
    const auto make = [&](const QString& keys, const Ring& path) {
        const std::size_t before = editor.scene().joints.size();
        editor.keys(keys);
        editor.drag(path);
        CHECK(editor.scene().joints.size() > before);
    };
    editor.keys("R");
    editor.drag({{150, 300}, {310, 340}});
    editor.drag({{400, 190}, {520, 210}});
    editor.drag({{400, 320}, {440, 360}});
    editor.drag({{560, 320}, {600, 360}});
    make("Shift+W", {{180, 350}, {205, 350}});
    make("Shift+B", {{140, 420}, {350, 460}, {620, 420}});
    make("Shift+R", {{150, 120}, {200, 200}, {280, 230}});
    make("Shift+D", {{290, 240}, {290, 310}});
    make("Shift+L", {{420, 340}, {420, 410}});
    make("M", {{580, 340}, {580, 380}});
    make("Shift+A", {{580, 340}, {420, 340}});
    editor.keys("Y");
    for (const Vec2 point : Ring{{430, 325}, {430, 280}, {580, 280}, {580, 325}}) editor.click(point);
    CHECK(editor.text("joint.id") == "pulley1");

    make("Shift+J", {{410, 200}, {410, 260}});
    editor.keys("S");
    editor.drag({{410, 264}, {470, 260}});
    const scene::Joint& limits = editor.scene().joints[editor.scene().joints.size() - 1];
    CHECK(*limits.min == Approx(-pi / 2));
    CHECK(*limits.max == Approx(pi / 4));
}
