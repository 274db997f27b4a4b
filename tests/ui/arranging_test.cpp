#include "testing.h"
#include "window_driver.h"

using namespace topple;

TEST_CASE("A box is scaled by its grip, turned, repeated and pasted into another level", "[arrange]") {
    Vec2 last;
    {
        WindowDriver editor;
        editor.keys("R");
        editor.drag({{200, 200}, {300, 250}});
        editor.keys("S");
        editor.drag({{308, 258}, {320, 270}, {328, 268}});
        CHECK(editor.scene().bodies[0].shapes[0].size == Vec2{120, 60});
        editor.keys("Z");
        CHECK(editor.scene().bodies[0].rotation == Approx(pi / 2));

        editor.keys("Ctrl+R");
        editor.enter("toolField.count", "3");
        editor.enter("toolField.x", "80");
        editor.keys("Return");
        REQUIRE(editor.scene().bodies.size() == 3);
        last = editor.scene().bodies[2].position;
        CHECK(last - editor.scene().bodies[0].position == Vec2{160, 0});
        editor.keys("Ctrl+X");
        CHECK(editor.scene().bodies.empty());
    }
    WindowDriver other;
    other.keys("Ctrl+Shift+V");
    REQUIRE(other.scene().bodies.size() == 3);
    CHECK(other.scene().bodies[2].position == last);
}

TEST_CASE("An instance follows a change made inside its prefab", "[arrange]") {
    WindowDriver editor;
    editor.keys("R");
    editor.drag({{200, 200}, {260, 250}});
    editor.drag({{280, 200}, {340, 250}});
    editor.keys("S");
    editor.keys("Ctrl+A");
    editor.keys("Ctrl+G");
    editor.keys("Ctrl+Shift+D");
    REQUIRE(editor.scene().bodies.size() == 4);
    editor.doubleClick({230, 225});
    editor.drag({{230, 225}, {230, 260}, {230, 300}});
    CHECK(editor.scene().bodies[2].position.y == 300);
    CHECK(editor.scene().bodies[3].position.y == 225);
}
