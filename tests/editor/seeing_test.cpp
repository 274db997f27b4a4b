#include "chart.h"
#include "event_filter.h"
#include "exhibits.h"
#include "monitor.h"
#include "random_numbers.h"
#include "testing.h"
#include "workbench.h"

#include <thread>

using namespace topple;

namespace {

constexpr Aabb everywhere{{-1000, -1000}, {2000, 2000}};
constexpr Aabb roundCrate{{110, 430}, {190, 499}};

Game after(const Scene& scene, int steps) {
    Game game(scene);
    for (int i = 0; i < steps; ++i) game.step();
    return game;
}

scene::Shape randomShape(RandomNumbers& random) {
    using enum scene::ShapeType;
    Ring points;
    for (int i = 0; i < 7; ++i) points.push_back(direction(i * 2 * pi / 7) * random.between(8, 50));
    const std::array types{Circle, Box, Capsule, Polyline, Polygon};
    return {.type = types[random.below(types.size())],
            .radius = random.between(3, 30),
            .center = random.point(10),
            .size = {random.between(5, 80), random.between(5, 80)},
            .from = random.point(30),
            .to = random.point(30),
            .points = points,
            .closed = random.oneIn(2),
            .outline = points};
}

/// A Monitor on a Workbench, polled as the window polls it.
struct Watched : Exhibits {
    Workbench bench{Document(scene)};
    Monitor monitor;

    void until(const std::function<bool()>& done) {
        for (int tries = 0; tries < 10'000; ++tries) {
            Playback::News news = bench.playback.poll();
            monitor.take(news.observations);
            monitor.follow(bench);
            if (done()) return;
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
        FAIL("it never came to pass");
    }
    void seek(std::uint64_t step) {
        if (!bench.playback.running()) bench.playback.step(scene);
        bench.playback.seek(step);
        until([&] { return bench.playback.frame() && bench.playback.frame()->step == step; });
    }
};

} // namespace

TEST_CASE("The forces on a resting crate are its weight and as much from the floor", "[seeing]") {
    const Exhibits level;
    const int steps = GENERATE(30, 200);
    const Sketch made = sketch(after(level.scene, steps), {Overlay::Forces, Overlay::Sleep}, roundCrate);
    REQUIRE(made.vectors.size() == 2);
    CHECK(made.vectors[0].value == Vec2{0, Exhibits::gravity});
    CHECK(length(made.vectors[1].value + Vec2{0, Exhibits::gravity}) < 1);
    CHECK(length(made.vectors[1].from - Vec2{150, 500}) < 0.5);
    CHECK(made.sleepers == (steps < 60 ? std::vector<Key>{} : std::vector{level.crate.key}));
}

TEST_CASE("Overlays hold only what is switched on and in view", "[seeing]") {
    const Exhibits level;
    const Game game = after(level.scene, 30);
    const Sketch contacts = sketch(game, {Overlay::Contacts}, everywhere);
    CHECK(contacts.dots.size() == 2);
    CHECK(contacts.vectors.size() + contacts.loads.size() + contacts.islands.size() + contacts.submerged.size() == 0);
    CHECK(sketch(game, {Overlay::Contacts, Overlay::Centers}, {{0, 0}, {50, 50}}).dots.empty());
    CHECK(sketch(game, {Overlay::JointLoad}, roundCrate).loads.empty());
    CHECK(sketch(game, {Overlay::Centers}, everywhere).dots.size() == 4);
    CHECK(sketch(game, {Overlay::Boxes}, everywhere).vectors.size() == 4 * level.scene.bodies.size());

    const Sketch normals = sketch(game, {Overlay::Normals}, everywhere);
    CHECK(normals.dots.empty());
    CHECK(std::abs(normals.vectors.at(0).value.y) == within(1e-4, 1));
    Vec2 given;
    for (const Sketch::Vector& each : sketch(game, {Overlay::Impulses}, everywhere).vectors) given += each.value;
    CHECK(given.y == within(0.05, -Exhibits::gravity / 60));
    const Sketch falling = sketch(game, {Overlay::Velocities}, {{400, 200}, {500, 300}});
    CHECK(falling.vectors.at(0).value.y == within(1e-2, Exhibits::gravity / 2));
}

TEST_CASE("A rope bears its bob's weight, and a raft half as dense as its pool is half under", "[seeing]") {
    const Exhibits level;
    const Game game = after(level.scene, 30);
    const Sketch made = sketch(game, {Overlay::JointLoad, Overlay::Submerged}, everywhere);
    CHECK(made.loads.at(0).force == within(1, Exhibits::weight));
    CHECK(made.loads.at(0).share.value() == within(1e-3, 0.25));
    CHECK(readGauges(game, level.rope)->values[gauge::Force] == within(1, Exhibits::weight));
    CHECK(std::abs(signedArea(made.submerged.at(0))) == within(5, 80 * 20));
}

TEST_CASE("An island ends at the ground", "[seeing]") {
    Exhibits level;
    const Ref top = level.addBox("top", {150, 420}, {40, 40});
    const Ref apart = level.addBox("apart", {240, 480}, {40, 40});
    std::map<Key, std::uint32_t> islands;
    for (const auto& [body, island] : sketch(after(level.scene, 10), {Overlay::Islands}, everywhere).islands)
        islands[body] = island;
    CHECK(islands.at(top.key) == islands.at(level.crate.key));
    CHECK(islands.at(apart.key) != islands.at(level.crate.key));
    CHECK_FALSE(islands.contains(level.floor.key));
}

TEST_CASE("In free fall, height turns into speed and the energy holds", "[seeing]") {
    const Exhibits level;
    const auto values = readGauges(after(level.scene, 30), level.ball)->values;
    const double kinetic = Exhibits::mass * 300 * 300 / 2;
    CHECK(values[gauge::Speed] == within(1e-2, 300));
    CHECK(values[gauge::Y] == within(1, 180 + 75));
    CHECK(values[gauge::Kinetic] == within(10, kinetic));
    CHECK(values[gauge::Energy] == within(kinetic / 100, 0));
}

TEST_CASE("The deciding axis gives the engine's distance, for every kind of shape", "[seeing]") {
    RandomNumbers random(6);
    int overlaps = 0;
    for (int trial = 0; trial < 400; ++trial) {
        Scene scene;
        RefPair pair;
        for (Ref& ref : pair) {
            ref = addBody(scene, "body", random.point(55), randomShape(random));
            scene.bodies.update(ref.key, [&](scene::Body& body) {
                body.type = BodyType::Kinematic;
                body.rotation = trial % 4 == 0 ? 0 : random.between(0, 7);
            });
        }
        SceneIndex index;
        index.update(scene);
        Space space;
        const Level level(space, scene);
        const double distance = space.distance(level.body(pair[0].key), level.body(pair[1].key)).distance;
        CAPTURE(trial);
        CHECK(studyPair(index, nullptr, pair, {})->separation.distance() == within(1e-6, distance));
        overlaps += distance < 0 ? 1 : 0;
    }
    CHECK(overlaps == within(120, 200));
}

TEST_CASE("Parallel axes count once, and circles on one centre still have one", "[seeing]") {
    const ConvexPiece square{{{0, 0}, {10, 0}, {10, 10}, {0, 10}}};
    CHECK(separate(square, {{{13, 2}, {20, 2}, {20, 8}, {13, 8}}}).axes.size() == 2);
    const Separation corners = separate(square, {{{13, 14}, {20, 14}, {20, 20}, {13, 20}}});
    CHECK(corners.axes.at(corners.deciding).source == SeparatingAxis::Source::NearestVertices);
    CHECK(corners.distance() == within(1e-9, 5));
    CHECK(separate({{{1, 1}}, 2}, {{{1, 1}}, 3}).distance() == -5);
}

TEST_CASE("A pair's contacts carry the crate's weight on its bottom corners, either way round", "[seeing]") {
    const Exhibits level;
    const Game game = after(level.scene, 30);
    SceneIndex index;
    index.update(level.scene);
    const std::size_t crate = GENERATE(0U, 1U);
    RefPair pair{level.floor, level.floor};
    pair[crate] = {Kind::Shape, level.scene.bodies.find(level.crate.key)->shapes[0].key, level.crate.key};
    const auto study = studyPair(index, nullptr, pair, contactsBetween(game.space(), game.level(), pair));
    REQUIRE(study->contacts.size() == 2);
    for (const PairContact& each : study->contacts) {
        CHECK(each.contact.normalImpulse * 60 == within(5, Exhibits::weight / 2));
        CHECK(each.normal.y == within(1e-4, crate == 0 ? 1 : -1));
        CHECK(each.features[crate].form == Feature::Form::Corner);
        CHECK(each.features[crate].facing.x * (each.contact.position.x - 150) > 0);
        CHECK(each.features[1 - crate].form == Feature::Form::Edge);
    }
    CHECK(firstContacts(index, pair).size() == 2);
}

TEST_CASE("Overlays come at once while paused, and are those of the step that was sought", "[seeing]") {
    Watched level;
    level.seek(45);
    level.bench.options.overlays = {Overlay::Velocities};
    const auto fastest = [&] {
        double most = 0;
        for (const Sketch::Vector& each : level.monitor.sketch().vectors) most = std::max(most, each.value.y);
        return most;
    };
    level.until([&] { return fastest() > 0; });
    CHECK(fastest() == within(0.01, 450));
    level.seek(10);
    CHECK(fastest() == within(0.01, 100));
    level.bench.playback.stop();
    level.until([&] { return level.monitor.sketch().vectors.empty(); });
}

TEST_CASE("A body that is selected late is plotted from the start, until the run is played otherwise", "[seeing]") {
    Watched level;
    level.seek(5);
    level.bench.playback.send(input::Grab{level.crate.key, {150, 470}});
    level.bench.playback.send(input::Pull{{150, 100}});
    level.seek(50);
    CHECK(level.monitor.readings().of({}).empty());
    level.monitor.plotting = true;
    level.bench.document.select({level.ball, level.crate});
    const auto count = [&] { return level.monitor.readings().of(level.ball).size(); };
    level.until([&] { return count() == 51; });
    for (const Reading& reading : level.monitor.readings().of(level.ball))
        CHECK(reading.values[gauge::Speed] == within(0.01, 10.0 * static_cast<double>(reading.step)));
    level.monitor.plotting = false;
    level.bench.options.overlays = {Overlay::Trails};
    const double recollected = level.monitor.readings().at(level.crate, 20)->values[gauge::Y];
    CHECK(recollected < 400);

    level.seek(20);
    CHECK(level.bench.playback.frame()->find(level.crate.key)->position.y == recollected);
    CHECK(count() == 51);
    level.bench.playback.send(input::Grab{level.bob.key, {300, 300}});
    level.until([&] { return count() == 21; });
}

TEST_CASE("A scale has round ticks that cover its range", "[seeing]") {
    CHECK(Scale::around(-3, 47, 6).ticks() == std::vector<double>{-10, 0, 10, 20, 30, 40, 50});
    RandomNumbers random(2);
    for (int trial = 0; trial < 200; ++trial) {
        const double low = random.between(-1, 1) * std::pow(10, random.between(-6, 12));
        const double high = low + (trial % 5 == 0 ? 0 : std::pow(10, random.between(-9, 12)));
        const Scale scale = Scale::around(low, high, 6);
        CHECK(scale.shareOf(low) > -0.01);
        CHECK(scale.shareOf(high) < 1.01);
        CHECK(scale.ticks().size() <= 9);
    }
}

TEST_CASE("A table keeps ids as text and numbers whole, and leaves gaps empty", "[seeing]") {
    const Ref a{Kind::Body, Key{300}};
    const Ref b{Kind::Body, Key{301}};
    Readings readings;
    readings.add(a, {30, {0.1 + 0.2}});
    readings.add(a, {0, {-4}});
    readings.add(b, {30, {7}});
    const Chart chart{{{a, gauge::X, "=SUM(1,2)", Phrase("x"), "px"}, {b, gauge::X, "a \"b\"", Phrase("x"), "px"}}};
    CHECK(chart.csv(readings) == "step,time (s),\"'=SUM(1,2) x (px)\",\"a \"\"b\"\" x (px)\"\r\n"
                                 "0,0,-4,\r\n"
                                 "30,0.5,0.30000000000000004,7\r\n");
    for (const std::string text : {"+1", "-1", "@a"}) CHECK(csvText(text) == "'" + text);
}

TEST_CASE("Events name what has been removed, and are filtered by word, kind and record", "[seeing]") {
    Exhibits level;
    Scene& scene = level.scene;
    const scene::Options shapes{{scene::builtin::anyShape}};
    scene.listeners.set(
        {.key = scene.newKey(), .id = "Part", .event = CbEvent::End, .options1 = shapes, .options2 = shapes});
    Simulation simulation(scene);
    std::vector<PlayEvent> events;
    simulation.step(events);
    Space& space = simulation.game().space();
    space.remove(simulation.game().level().body(level.crate.key));
    // It takes the place of the crate in the Space.
    space.addBody({.position = {-500, 0}, .shapes = {{Circle{5}}}});
    simulation.step(events);
    REQUIRE(events.size() == 2);
    CHECK(std::set{events[1].first, events[1].second} == std::set<std::string>{"crate/0", "floor/0"});
    CHECK(objectsOf(scene, events[1]) == Selection{level.crate, level.floor});

    EventFilter filter;
    const auto passed = [&] { return std::ranges::count_if(events, [&](auto& call) { return filter.passes(call); }); };
    filter.setRecords(scene, {level.crate});
    CHECK(passed() == 2);
    filter.setText(" CRA  part");
    CHECK(passed() == 1);
    filter.event = CbEvent::Begin;
    CHECK(passed() == 0);
    filter = {};
    filter.setRecords(scene, {level.ball});
    CHECK(passed() == 0);
}
