// Times editing, saving and loading a scene. Usage: scene_bench [BODIES]
#include <topple/scene_file.h>

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>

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

} // namespace

int main(int argc, char** argv) {
    const int count = argc > 1 ? std::max(1, std::atoi(argv[1])) : 13'400;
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
}
