#include "testing.h"

#include "arithmetic.h"
#include "edits.h"
#include "engine_answers.h"
#include "filter_matrix.h"
#include "inspection.h"
#include "joint_ends.h"
#include "records.h"
#include "symbolic_joints.h"

#include <topple/level.h>

#include <random>

using namespace topple;

namespace {

using Matrix = std::vector<std::vector<bool>>;

scene::Shape box() {
    return {.type = scene::ShapeType::Box, .size = {100, 100}};
}

std::vector<Key> addFilters(Scene& scene, int count) {
    std::vector<Key> keys{Key::None};
    for (int i = 0; i < count; ++i) keys.push_back(addRecord(scene, Kind::Filter, "f" + std::to_string(i)).key);
    return keys;
}

/// What the engine does with a shape of each filter, against a plain, sensing or fluid shape of each.
Matrix engineMatrix(const Scene& filters, const std::vector<Key>& keys, InteractionType type) {
    Scene scene = filters;
    const Key water = addRecord(scene, Kind::Fluid, "water").key;
    for (const Key key : keys) {
        scene::Shape shape = box();
        shape.filter = key;
        addBody(scene, "plain", {}, shape);
        shape.sensor = type == InteractionType::Sensor;
        shape.fluid = type == InteractionType::Fluid ? water : Key::None;
        addBody(scene, "other", {}, shape);
    }
    Space space;
    const Level level(space, scene);
    const auto shapeAt = [&](std::size_t i) { return level.shape(scene.bodies[i].shapes[0].key); };
    Matrix matrix(keys.size());
    for (std::size_t i = 0; i < keys.size(); ++i)
        for (std::size_t j = 0; j < keys.size(); ++j)
            matrix[i].push_back(space.interaction(shapeAt(2 * i), shapeAt(2 * j + 1)).type == type);
    return matrix;
}

} // namespace

TEST_CASE("A tick changes one pair of filters and no other, as the engine sees it", "[inspector]") {
    const auto type = GENERATE(InteractionType::Collision, InteractionType::Sensor, InteractionType::Fluid);
    const unsigned seed = GENERATE(range(0U, 12U));
    std::mt19937 random(seed);
    Scene scene;
    const std::vector<Key> keys = addFilters(scene, seed == 0 ? 31 : 1 + static_cast<int>(random() % 7));
    const auto bits = [&] { return static_cast<std::uint32_t>(random() & (seed % 2 == 0 ? 7U : ~0U)); };
    if (seed % 3 != 0)
        for (const Key key : keys)
            scene.filters.update(key,
                                 [&](auto& f) { f.properties = {bits(), bits(), bits(), bits(), bits(), bits()}; });
    Matrix wanted = engineMatrix(scene, keys, type);
    for (int i = 0; i < 40; ++i) {
        const std::size_t a = 1 + random() % (keys.size() - 1);
        const std::size_t b = random() % keys.size();
        const bool meet = !wanted[a][b];
        wanted[a][b] = meet;
        wanted[b][a] = meet;
        setFiltersMeet(scene, type, keys[a], keys[b], meet);
        REQUIRE(engineMatrix(scene, keys, type) == wanted);
    }
}

TEST_CASE("A tick keeps hand-written groups, and is refused past 32 bits", "[inspector]") {
    Scene scene;
    const std::vector<Key> keys = addFilters(scene, 32);
    scene.filters.update(keys[1], [](auto& filter) { filter.properties.collisionGroup = 0x30; });
    scene.filters.update(keys[2], [](auto& filter) { filter.properties.collisionGroup = 0x100; });
    setFiltersMeet(scene, InteractionType::Collision, keys[1], keys[2], false);
    CHECK(scene.filters[0].properties == Filter{0x30, ~0x100U});
    CHECK(scene.filters[1].properties == Filter{0x100, ~0x30U});

    for (int i = 1; i < 32; ++i) setFiltersMeet(scene, InteractionType::Sensor, keys[i], keys[i], false);
    const Scene before = scene;
    CHECK_THROWS_WITH(setFiltersMeet(scene, InteractionType::Sensor, keys[32], keys[32], false), mentions("32 bits"));
    CHECK(scene == before);
}

TEST_CASE("Sums are worked out, and anything else is refused", "[inspector]") {
    CHECK(evaluate("32*3") == 96);
    CHECK(evaluate(" 1,5 + 2 * (3 - -1) / 4 ") == 3.5);
    CHECK(evaluate("8-2-1e0") == 5);
    for (const char* bad : {"", "2*", "(1", "1 2", "1/0", "nan", "two"}) CHECK_FALSE(evaluate(bad));
    CHECK_FALSE(evaluate(std::string(100'000, '(')));
}

TEST_CASE("Two boxes weigh what the closed form says", "[inspector]") {
    Scene scene;
    const std::vector keys{addBody(scene, "a", {0, 0}, box()).key, addBody(scene, "b", {200, 0}, box()).key};
    Scales scales;
    const Mass both = scales.weigh(scene, keys).value();
    CHECK(both.mass == Approx(20));
    CHECK(both.center.x == Approx(100));
    CHECK(both.inertia == Approx(20 * (100.0 * 100 / 6 + 100 * 100)));

    changeField(scene, listMaterial(scene, scene::builtin::defaultMaterial), "density",
                [](const auto&) { return 3.0; });
    CHECK(scales.weigh(scene, keys).value().mass == Approx(60));
}

TEST_CASE("A joint that is given another body keeps its place", "[inspector]") {
    Scene scene;
    const Key first = addBody(scene, "a", {10, 20}, box()).key;
    const Key second = addBody(scene, "b", {200, -50}, box()).key;
    scene.bodies.update(second, [](scene::Body& body) { body.rotation = 0.7; });
    const Ref weld = addJoint(scene, scene::JointType::Weld, {first, {30, 40}}, {scene::builtin::world, {30, 40}});
    changeInPlace(scene, weld, "body2", [&](const scene::Value&) { return second; });
    for (const Vec2 place : placesOf(scene, scene.joints[0])) CHECK(length(place - Vec2{30, 40}) < 1e-5);
    CHECK(scene.joints[0].phase == Approx(0.7));
}

TEST_CASE("A verdict names the joint or the compound's group that decides", "[inspector]") {
    Scene scene;
    const Key first = addBody(scene, "a", {}, box()).key;
    const Key second = addBody(scene, "b", {}, box()).key;
    const auto verdict = [&] {
        SceneIndex index;
        index.update(scene);
        const std::vector<Ref> shapes = shapesIn(scene, {{Kind::Body, first}, {Kind::Body, second}});
        return verdictOn(index, shapes[0], shapes[1]).value();
    };
    CHECK(verdict().type == InteractionType::Collision);

    const Key group = addRecord(scene, Kind::Group, "team").key;
    const Key compound = addRecord(scene, Kind::Compound, "car").key;
    scene.groups.update(group, [](auto& record) { record.ignore = true; });
    scene.compounds.update(compound, [&](auto& record) { record.group = group; });
    for (const Key key : {first, second}) scene.bodies.update(key, [&](auto& body) { body.compound = compound; });
    CHECK(verdict() == Verdict{{}, InteractionRule::GroupIgnores, group});

    const Key joint = addJoint(scene, scene::JointType::Pivot, {first}, {second}).key;
    scene.joints.update(joint, [](auto& record) { record.ignore = true; });
    CHECK(verdict() == Verdict{{}, InteractionRule::JointIgnores, joint});
}

TEST_CASE("The templates of a symbolic joint start satisfied", "[inspector]") {
    Scene scene;
    const std::vector keys{addBody(scene, "a", {5, 7}, box()).key, addBody(scene, "b", {200, 90}, box()).key};
    const Key joint = addSymbolicJoint(scene, std::span(keys).first(GENERATE(1U, 2U))).key;
    Space space;
    CHECK(space[Level(space, scene).joint(joint)].error() < 1e-4);
}

TEST_CASE("A symbolic joint's parameter keeps its value under a new name", "[inspector]") {
    scene::Joint joint{.source = "body a\nscalar radius\nconstraint |a.position| - radius",
                       .parameters = {{"radius", 100.0}}};
    setSource(joint, "body a\nscalar r\nconstraint |a.position| - r");
    CHECK(joint.parameters == std::vector<scene::Parameter>{{"r", 100.0}});
}
