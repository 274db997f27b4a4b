#include "testing.h"

#include "samples.h"

#include <topple/level.h>

using namespace topple;

namespace {

const std::string hoard = R"(
    "cbTypes": [{"id": "COIN"}, {"id": "UNUSED"}, {"id": "chest"}],
    "bodies": [
        {"id": "loose", "cbTypes": ["COIN"], "shapes": [{"type": "circle", "radius": 5}]},
        {"id": "rock", "shapes": [{"id": "core", "type": "circle", "radius": 5}]},
        {"id": "chest",
         "custom": {"worth": 2.5, "locked": true, "label": "Mine", "lid": [1, 2], "paint": {"color": "#ff8800"},
                    "under": {"body": "rock"}},
         "shapes": [{"type": "circle", "radius": 5, "cbTypes": ["COIN"]},
                    {"type": "circle", "radius": 9, "cbTypes": ["COIN"]}]}])";

Scene exportedHoard() {
    return parseScene(binaryOf(sceneWith(hoard)));
}

} // namespace

TEST_CASE("a level lists each body that has a CbType once, in the scene's order") {
    Space space;
    const Level level(space, exportedHoard());
    const std::vector coins{level.body("loose"), level.body("chest")};
    CHECK(level.bodiesWith("COIN") == coins);
    CHECK(level.bodiesWith("UNUSED").empty());
    CHECK(level.bodiesWith("ANY_BODY") == space.bodies());
    CHECK(level.bodiesWith("ANY_SHAPE") == space.bodies());
    CHECK_THROWS_WITH(level.bodiesWith("GEM"), mentions("\"GEM\""));

    space.remove(level.body("loose"));
    CHECK(level.bodiesWith("COIN") == coins);
}

TEST_CASE("each placing of a level lists only its own bodies") {
    const Scene scene = exportedHoard();
    Space space;
    const Level first(space, scene);
    const Level second(space, scene, {.offset = {500, 0}, .sharing = &first});
    CHECK(second.bodiesWith("COIN") == std::vector{second.body("loose"), second.body("chest")});
    for (const BodyId coin : first.bodiesWith("COIN")) CHECK(space[coin].position() == Vec2{0, 0});
    for (const BodyId coin : second.bodiesWith("COIN")) CHECK(space[coin].position() == Vec2{500, 0});
}

TEST_CASE("a scene finds a key by its kind and id") {
    using scene::Kind;
    const Scene scene = exportedHoard();
    CHECK(scene.keyOf(Kind::Body, "chest") == scene.bodies[2].key);
    CHECK(scene.keyOf(Kind::CbType, "chest") == scene.cbTypes[2].key);
    CHECK(scene.keyOf(Kind::Body, "world") == scene::builtin::world);
    CHECK(scene.keyOf(Kind::Material, "wood") == scene::builtin::wood);
    CHECK(scene.keyOf(Kind::Body, "wood") == scene::Key::None);
    CHECK(scene.keyOf(Kind::Joint, "chest") == scene::Key::None);
    CHECK(scene.keyOf(Kind::Shape, "core") == scene::Key::None);
}

TEST_CASE("a custom property is found by its name and type") {
    const Scene scene = exportedHoard();
    const std::vector<scene::Property>& custom = named(scene.bodies, "chest").custom;
    const auto holds = [&]<class T>(std::string_view name, const T& value) {
        const T* found = scene::findProperty<T>(custom, name);
        return found && *found == value;
    };
    CHECK(holds("worth", 2.5));
    CHECK(holds("locked", true));
    CHECK(holds("label", std::string("Mine")));
    CHECK(holds("lid", Vec2{1, 2}));
    CHECK(holds("paint", scene::Color{255, 136, 0}));
    CHECK(holds("under", named(scene.bodies, "rock").key));
    CHECK(scene::findProperty<double>(custom, "label") == nullptr);
    CHECK(scene::findProperty<double>(custom, "weight") == nullptr);
}
