#include "testing.h"

#include "samples.h"

#include <topple/level.h>

using namespace topple;

namespace {

const std::string spikes = R"(
    "cbTypes": [{"id": "SPIKE"}, {"id": "SOFT"}],
    "bodies": [
        {"id": "floor", "type": "static", "position": [0, 100], "cbTypes": ["SPIKE"],
         "shapes": [{"type": "box", "size": [200, 20]}]},
        {"id": "ball", "cbTypes": ["SOFT"], "shapes": [{"type": "circle", "radius": 10}]}],
    "listeners": [{"id": "ouch", "event": "begin", "options1": {"include": ["SOFT"]},
                   "options2": {"include": ["SPIKE"]}}])";

void run(Space& space, const Level& level, int steps) {
    for (int i = 0; i < steps; ++i) space.step(level.stepSeconds());
}

std::uint64_t hashAfter(const Scene& scene, int steps) {
    Space space(scene.space.properties);
    const Level level(space, scene);
    run(space, level, steps);
    return level.hash(space);
}

} // namespace

TEST_CASE("a level hands every value to the space") {
    const Scene scene = parseScene(everyKeyText());
    Space space(scene.space.properties);
    const Level level(space, scene);

    const BodyDef ball = space[level.body("ball")].def();
    CHECK(ball.position == Vec2{400, 100});
    CHECK(ball.rotation == 7.5);
    CHECK(ball.force == Vec2{10, 20});
    CHECK(ball.mass == 2);
    CHECK(ball.bullet);
    CHECK(ball.cbTypes == std::vector{level.cbType("héros \"1\"")});
    CHECK(ball.shapes.at(0).material == Material::rubber());
    CHECK(ball.shapes.at(0).group == level.group("everyone"));
    CHECK(space[ball.compound].parent() == level.compound("cart"));
    CHECK(space[ball.group].parent() == level.group("everyone"));

    CHECK(space[level.body("hook")].mass() == within(1e-6, (2000 - 50) * 0.5 / 1000));
    CHECK(space[level.shape("pool")].fluid() == Fluid{2, 3, Vec2{0, 400}});
    CHECK(space[level.shape("lift/0")].filter() == level.filter("ghost"));
    CHECK(space[level.joint("hinge")].settings().maxError == 50);
    CHECK(space[level.joint("glue")].settings().maxForce == infinity);
    CHECK(space[level.joint("hoist")].as<PulleyJoint>().body4 == level.body("hook"));
    CHECK(space[level.joint("custom")].as<SymbolicJoint>().bodies.at("b") == level.body("ball"));
    CHECK(level.stepSeconds() == 1.0 / 120);
}

TEST_CASE("a level finds handles by id, and ids by handle") {
    const Scene scene = parseScene(everyKeyText());
    Space space;
    const Level level(space, scene);
    CHECK(level.body("world") == space.world());
    CHECK(level.cbType("ANY_SHAPE") == anyShape);
    CHECK(level.material("ice") == Material::ice());
    CHECK(level.material("wood").density == 0.5);
    CHECK(level.fluid("water").viscosity == 3);
    CHECK(level.idOf(level.shape("floor/0")) == "floor/0");
    CHECK(level.idOf(level.compound("axle")) == "axle");
    CHECK(level.idOf(level.listener("rest")) == "rest");
    CHECK(level.joint(level.keyOf(level.joint("gear"))) == level.joint("gear"));
    CHECK_THROWS_WITH(level.body("door"), R"(the level has no body "door")");
    CHECK_THROWS_WITH(level.preHandler("ouch"), mentions("no pre-listener"));

    space.remove(level.body("peg"));
    CHECK(level.idOf(level.body("peg")) == "peg");
    CHECK(level.idOf(space.addBody({.type = BodyType::Static})).empty());
}

TEST_CASE("a binary plays to the same bits as its scene") {
    const Scene scene = parseScene(everyKeyText());
    CHECK(hashAfter(parseScene(binaryOf(scene)), 200) == hashAfter(scene, 200));
    CHECK(hashAfter(scene, 199) != hashAfter(scene, 200));
}

TEST_CASE("a game hears a scene's listener by id") {
    Space space;
    const Level level(space, sceneWith(spikes));
    std::vector<std::string> heard;
    space.setHandler(level.listener("ouch"),
                     [&](const Callback& call) { heard = {level.idOf(call.first), level.idOf(call.second)}; });
    run(space, level, 60);
    CHECK(heard == std::vector<std::string>{"ball", "floor"});
}

TEST_CASE("an offset moves bodies and the anchors on the world") {
    Space space;
    const Level level(space, parseScene(everyKeyText()), {.offset = {1000, -50}});
    CHECK(space[level.body("floor")].position() == Vec2{1400, 530});
    const auto hinge = space[level.joint("hinge")].as<PivotJoint>();
    CHECK(hinge.anchor1 == Vec2{1210, 260});
    CHECK(hinge.anchor2 == Vec2{10, 10});
}

TEST_CASE("levels in one space hear of each other's objects only if they share") {
    const bool share = GENERATE(false, true);
    const Scene scene = sceneWith(spikes);
    Space space;
    const Level first(space, scene);
    const Level second(space, scene, {.offset = {500, 0}, .sharing = share ? &first : nullptr});
    int calls = 0;
    space.setHandler(first.listener("ouch"), [&](const Callback&) { ++calls; });
    run(space, first, 60);
    CHECK(calls == (share ? 2 : 1));

    second.removeFrom(space);
    CHECK(space.bodies() == std::vector{first.body("floor"), first.body("ball")});
    CHECK(space.contains(first.listener("ouch")));
    CHECK(space.contains(second.listener("ouch")) == share);
}

TEST_CASE("a level that cannot run is refused by id, and leaves nothing behind") {
    const auto [members, message] = GENERATE(table<std::string, std::string>({
        {R"("joints": [{"id": "j", "type": "weld", "body1": "ball", "body2": "door"}])", R"(there is no body "door")"},
        {R"("joints": [{"id": "j", "type": "weld", "body1": "ball", "body2": "ball"}])", R"(joint "j": )"},
        {R"("joints": [{"id": "j", "type": "weld", "body1": "world", "body2": "floor"}])", "none of its bodies"},
        {R"("joints": [{"id": "j", "type": "angle", "body1": "world", "body2": "ball", "min": 2, "max": 1}])",
         R"(joint "j": )"},
    }));
    Space space;
    CHECK_THROWS_WITH(Level(space, sceneWith(spikes + "," + members)), mentions(message));
    CHECK_THROWS_WITH(Level(space, sceneWith(R"("bodies": [{"id": "air"}])")),
                      mentions(R"(body "air": it is dynamic)"));
    CHECK(space.bodies().empty());
    CHECK(space.joints().empty());
}
