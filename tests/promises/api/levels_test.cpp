#include "props.h"

#include <topple/game.h>
#include <topple/level.h>
#include <topple/scene_file.h>
#include <topple/scene_list.h>

#include <algorithm>
#include <random>
#include <utility>

namespace release1 {
namespace {

using scene::Key;
using scene::Kind;

/// A ball that falls on a floor, which scores a point and wins.
Scene dropLevel() {
    Scene made;
    const Key hero = made.newKey();
    const Key ball = made.newKey();
    const Key landed = made.newKey();
    const Key toy = made.newKey();
    made.cbTypes.set({hero, "HERO"});
    made.groups.set({.key = made.newKey(), .id = "team"});
    made.filters.set({made.newKey(), "ghost", {.collisionMask = 0}});
    made.fluids.set({made.newKey(), "oil", {.viscosity = 9}});
    made.compounds.set({.key = toy, .id = "toy"});
    made.bodies.set(
        {.key = made.newKey(),
         .id = "floor",
         .type = BodyType::Static,
         .position = {0, 50},
         .shapes = {{.key = made.newKey(), .id = "slab", .type = scene::ShapeType::Box, .size = {2000, 100}}}});
    made.bodies.set({.key = ball,
                     .id = "ball",
                     .position = {0, -50},
                     .compound = toy,
                     .cbTypes = {hero},
                     .shapes = {{.key = made.newKey(), .radius = 10}}});
    made.joints.set({.key = made.newKey(),
                     .id = "leash",
                     .type = scene::JointType::Distance,
                     .body1 = scene::builtin::world,
                     .body2 = ball,
                     .max = 500});
    made.listeners.set(
        {.key = landed, .id = "landed", .options1 = {{hero}, {}}, .options2 = {{scene::builtin::anyBody}, {}}});
    made.listeners.set({.key = made.newKey(), .id = "gate", .event = CbEvent::Pre, .flag = PreFlag::Accept});
    made.rules.set(
        {.key = made.newKey(), .id = "score", .type = scene::Action::Count, .listener = landed, .counter = "points"});
    made.rules.set(
        {.key = made.newKey(), .id = "win", .type = scene::Action::Win, .listener = landed, .text = "Landed"});
    return made;
}

Scene withHeavyBall(Scene changed) {
    changed.bodies.update(changed.keyOf(Kind::Body, "ball"), [](scene::Body& ball) { ball.mass = 9; });
    return changed;
}

} // namespace

TEST_CASE("lists and shared values are copied, changed and compared") {
    const Key a{300}, b{301}, c{302};
    const scene::List<scene::CbType> before(std::vector<scene::CbType>{{a, "a"}, {b, "b"}});
    scene::List<scene::CbType> list = before;
    CHECK((list.sameAs(before) && list == before && !list.empty()));
    list.insert(0, {c, "c"});
    list.erase(a);
    CHECK_FALSE(list.update(a, [](scene::CbType& tag) { tag.id = "gone"; }));
    CHECK((list.size() == 2 && list[0].id == "c" && list.indexOf(b) == 1 && list.find(b) && !list.find(a)));
    scene::List<scene::CbType>::Iterator at = list.begin();
    CHECK((at++)->id == "c");
    CHECK((*at).id == "b");
    CHECK((++at == list.end()));
    CHECK(std::count_if(list.begin(), list.end(), [&](const scene::CbType& tag) { return tag.key == b; }) == 1);
    const std::vector<scene::Change<scene::CbType>> changes = list.changesSince(before);
    CHECK((changes.front().key == a && changes.front().before->id == "a" && !changes.front().after));
    list = before;
    list.insert(0, {b, "b"});
    CHECK(std::ranges::any_of(list.changesSince(before), [](const auto& change) { return change.moved; }));
    CHECK_THROWS_AS(list.set({Key::None, "none"}), Error);

    const scene::Shared<Ring> ring = box(2, 2);
    scene::Shared<Ring> other;
    CHECK(other->empty());
    other = *ring;
    CHECK((other == ring && !other.sameAs(ring)));
}

TEST_CASE("a scene knows its records, and is written and read back") {
    namespace builtin = scene::builtin;
    Scene made = dropLevel();
    CHECK(made.newKey() > Key::None);
    CHECK(made.idOf(made.lastKey).empty());
    CHECK(made.kindOf(made.lastKey) == Kind::Space);
    for (const Key key : {builtin::defaultMaterial, builtin::wood, builtin::steel, builtin::ice, builtin::rubber,
                          builtin::glass, builtin::sand})
        CHECK(made.keyOf(Kind::Material, made.idOf(key)) == key);
    for (const Key key : {builtin::anyBody, builtin::anyShape, builtin::anyCompound, builtin::anyConstraint})
        CHECK(made.kindOf(key) == Kind::CbType);
    CHECK(made.material(builtin::steel) == Material::steel());
    CHECK(made.keyOf(Kind::Shape, "slab") == Key::None);
    made.missing.set(scene::Missing{.key = made.lastKey, .id = "lost", .kind = Kind::Joint});
    CHECK(made.idOf(made.lastKey) == "lost");
    static_assert(scene::Color{1, 2, 3}.faded(0) == scene::Color{.red = 1, .green = 2, .blue = 3, .alpha = 0});

    made.space.custom = {scene::Property{.name = "par", .value = 3.0}, {"boss", true}};
    const std::string text = serializeScene(made, SceneFormat::Text);
    for (const SceneFormat format : {SceneFormat::Text, SceneFormat::Binary})
        CHECK(serializeScene(parseScene(serializeScene(made, format)), SceneFormat::Text) == text);
    const auto path =
        std::filesystem::temp_directory_path() / ("promise" + std::to_string(std::random_device{}()) + ".topplebin");
    saveScene(made, path);
    CHECK(loadScene(path).space == made.space);
    std::filesystem::remove(path);
    CHECK_THROWS_AS(loadScene(path), Error);
    std::vector<std::string> warnings;
    parseScene(R"({"format": "topple-scene", "version": 1, "a key of no release": 1})", &warnings);
    CHECK(warnings.size() == 1);
}

TEST_CASE("a level turns ids into handles, and back") {
    const Scene made = dropLevel();
    Space space(made.space.properties);
    Level level(space, made);
    const BodyId ball = level.body("ball");
    const JointId leash = level.joint("leash");
    CHECK((level.scene() == made));
    CHECK(level.stepSeconds() == Approx(1.0 / 60));
    CHECK(level.body("world") == space.world());
    CHECK(space[level.shape("ball/0")].body() == ball);
    CHECK(space[ball].compound() == level.compound("toy"));
    CHECK(space[ball].cbTypes() == std::vector{level.cbType("HERO")});
    CHECK(level.bodiesWith("HERO") == std::vector{ball});
    CHECK(space.contains(level.group("team")));
    CHECK(level.material("wood") == Material::wood());
    CHECK(level.filter("ghost").collisionMask == 0);
    CHECK(level.fluid("oil").viscosity == Approx(9));
    CHECK(static_cast<bool>(level.preHandler("gate")));
    CHECK((level.body(level.keyOf(ball)) == ball && level.joint(level.keyOf(leash)) == leash));
    CHECK(level.idOf(level.shape(level.keyOf(level.shape("slab")))) == "slab");
    CHECK((level.idOf(leash) == "leash" && level.idOf(level.listener("landed")) == "landed"));
    CHECK_THROWS_AS(level.body("nobody"), Error);

    const Level twin(space, made, Placement{.offset = {3000, 0}, .sharing = &level});
    CHECK(closeTo(space[twin.body("ball")].position(), {3000, -50}));
    int landings = 0;
    CHECK(level.listener(level.scene().keyOf(scene::Kind::Listener, "landed")) == level.listener("landed"));
    space.setHandler(level.listener("landed"), [&](const Callback&) { ++landings; });
    const std::uint64_t atFirst = level.hash(space);
    run(space, 60);
    CHECK(landings == 2);
    CHECK(level.hash(space) != atFirst);
    level.update(space, made, withHeavyBall(made));
    CHECK(space[ball].mass() == Approx(9));
    CHECK(space[ball].position().y == within(1, -10));
    twin.removeFrom(space);
    CHECK(space.bodies().size() == 2);
}

TEST_CASE("a game plays a level by its rules") {
    const Scene made = dropLevel();
    Game game(made);
    game.setKey("Right", true);
    CHECK((game.keyDown("right") && game.keyPressed("Right")));
    CHECK(game.counters() == Game::Counters{{"points", 0}});
    Game saved = game;
    while (game.outcome() == Game::Outcome::Playing && game.steps() < 600) game.step();
    CHECK(game.outcome() == Game::Outcome::Won);
    CHECK(static_cast<double>(game.steps()) / 60 == within(0.06, std::sqrt(2 * 40.0 / 600)));
    CHECK((game.message() == "Landed" && game.counters().at("points") == 1 && !game.keyPressed("Right")));
    const Game::Event event = game.events().at(0);
    CHECK((made.idOf(event.listener) == "landed" && !event.joint));
    CHECK((game.level().idOf(event.first) == "ball" && game.level().idOf(event.second) == "floor"));

    game = saved;
    game.perform({.type = scene::Action::Lose});
    CHECK(game.outcome() == Game::Outcome::Lost);
    game.update(made, withHeavyBall(made));
    CHECK(game.space()[game.level().body("ball")].mass() == Approx(9));
    const Key copy = game.spawn(made.keyOf(Kind::Body, "ball"), {100, -200});
    CHECK(closeTo(std::as_const(game).space()[game.level().body(copy)].position(), {100, -200}));
    game.spawn(made.keyOf(Kind::Compound, "toy"), {200, -200}, pi);
    CHECK(game.space().bodies().size() == 4);
    game.perform({.type = scene::Action::Restart});
    game.step();
    saved = std::move(game);
    const Game restarted = std::move(saved);
    CHECK((restarted.restarts() == 1 && restarted.space().bodies().size() == 2));
}

} // namespace release1
