// Times editing, saving, loading and placing a scene. Usage: scene_bench [BODIES]
#include <topple/level.h>
#include <topple/scene_file.h>

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <deque>

using namespace topple;

namespace {

/// Prints the best of three rounds, for one call.
template <class Work>
void time(std::string_view what, int calls, const Work& work) {
    using Clock = std::chrono::steady_clock;
    double best = infinity;
    for (int round = 0; round < 3; ++round) {
        const Clock::time_point start = Clock::now();
        for (int call = 0; call < calls; ++call) work(call);
        best = std::min(best, std::chrono::duration<double, std::milli>(Clock::now() - start).count() / calls);
    }
    fmt::print("{:<28}{:>12.4f} ms\n", what, best);
}

Scene tiles(int count) {
    Scene scene;
    std::vector<scene::Body> bodies;
    for (int i = 0; i < count; ++i) {
        const auto [row, column] = std::div(i, 500);
        const scene::Shape box{
            .key = scene.newKey(), .type = scene::ShapeType::Box, .size = {60, 60}, .material = scene::builtin::wood};
        bodies.push_back({.key = scene.newKey(),
                          .id = fmt::format("tile{}", i),
                          .type = BodyType::Static,
                          .position = {column * 60.0, row * 60.0},
                          .shapes = {box}});
    }
    scene.bodies = scene::List<scene::Body>(std::move(bodies));
    return scene;
}

/// A star of five points, which is cut into five or six pieces. No two seeds give the same one.
Ring star(int seed) {
    Ring outline;
    for (int i = 0; i < 10; ++i) outline.push_back(direction(pi / 5 * i) * (i % 2 == 0 ? 20 + seed * 1e-4 : 8));
    return outline;
}

/// Half of its bodies are static boxes, and the rest dynamic: of every ten, three circles and two stars.
Scene mixedLevel(int count) {
    Scene scene = tiles(count);
    for (int i = 0; i < count; ++i) {
        if (i % 10 < 5) continue;
        scene.bodies.update(scene.bodies[i].key, [&](scene::Body& body) {
            body.type = BodyType::Dynamic;
            const scene::Key key = body.shapes[0].key;
            body.shapes[0] = i % 10 < 8
                                 ? scene::Shape{.key = key, .radius = 20}
                                 : scene::Shape{.key = key, .type = scene::ShapeType::Polygon, .outline = star(i)};
        });
    }
    return scene;
}

void timeLoading(int count) {
    const std::filesystem::path file = std::filesystem::temp_directory_path() / "topple_scene_bench.topplebin";
    saveScene(mixedLevel(count), file);
    fmt::print("\n{} bodies, a fifth of them concave\n", count);

    // Each round's level is kept, since freeing it is no part of loading it.
    std::deque<Space> spaces;
    std::vector<Level> levels;
    time("from file to Space", 1, [&](int) {
        const Scene scene = loadScene(file);
        levels.emplace_back(spaces.emplace_back(scene.space.properties), scene);
    });
    const Scene scene = levels.front().scene();
    time("  of which placing", 1, [&](int) { levels.emplace_back(spaces.emplace_back(), scene); });
    std::filesystem::remove(file);
}

} // namespace

int main(int argc, char** argv) {
    const int count = argc > 1 ? std::max(1, std::atoi(argv[1])) : 10'000;
    const Scene scene = tiles(count);
    fmt::print("{} bodies\n", count);

    Scene edited;
    const auto someBody = [&](int call) -> const scene::Body& { return scene.bodies[call * 7919 % count]; };
    time("copy and edit one body", 1000, [&](int call) {
        edited = scene;
        edited.bodies.update(someBody(call).key, [](scene::Body& body) { body.position.x += 1; });
    });
    time("find that change", 1000, [&](int) { edited.bodies.changesSince(scene.bodies); });
    time("reorder one body", 1000, [&](int call) { edited.bodies.insert(count / 2, someBody(call)); });

    for (const SceneFormat format : {SceneFormat::Text, SceneFormat::Binary}) {
        const std::string name = format == SceneFormat::Text ? ".topple" : ".topplebin";
        std::string bytes;
        time("write " + name, 1, [&](int) { bytes = serializeScene(scene, format); });
        time(fmt::format("read {}, {} kB", name, bytes.size() / 1000), 1, [&](int) { parseScene(bytes); });
    }
    timeLoading(count);
}
