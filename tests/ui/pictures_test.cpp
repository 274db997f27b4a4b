#include "testing.h"
#include "window_driver.h"

using namespace topple;

// Hidden from an ordinary run, because it writes into docs/.
TEST_CASE("The README's picture", "[.pictures]") {
    WindowDriver editor(TOPPLE_SCENES "/first-steps.topple", {1440, 860});
    editor.click("outliner.body.island");
    editor.moveTo(editor.at({560, 380}));
    CHECK(editor.screenshot().save(TOPPLE_SCENES "/../docs/images/editor.png"));
}
