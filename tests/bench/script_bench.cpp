// Times 1,000 bodies that each run a behaviour, in processor time.
#include "script_loader.h"
#include "simulation.h"
#include "temp_folder.h"

#include <fmt/core.h>

#include <ctime>

using namespace topple;

namespace {

template <class Work>
void report(const char* what, int times, const Work& work) {
    const std::clock_t start = std::clock();
    for (int i = 0; i < times; ++i) work();
    fmt::print("{:<24}{:7.2f} ms\n", what, 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / times);
}

} // namespace

int main() {
    const TempFolder folder;
    folder.write("drift.js", R"(export default class Drift extends GameObject {
        init() { this.age = 0; this.home = this.position; this.notes = {turns: [1, 2, 3]}; }
        update(delta) { this.age += delta; this.applyForce(vec(this.home.x - this.x, Math.sin(this.age))); }
    })");
    Scene scene;
    scene.space.properties.gravity = {};
    const Key drift = scene.newKey();
    scene.behaviours.set({drift, "drift", "drift.js"});
    for (int i = 0; i < 1000; ++i) {
        scene.bodies.set({.key = scene.newKey(),
                          .id = fmt::format("body{}", i),
                          .position = {30.0 * i, 0},
                          .shapes = {{.key = scene.newKey(), .radius = 10}},
                          .behaviours = {drift}});
    }

    Simulation plain(scene);
    Simulation scripted(scene, scriptLoader(folder / "level.topple"));
    std::vector<Simulation::Snapshot> snapshots;
    report("a step with no scripts", 50, [&] { plain.step(); });
    report("the first step", 1, [&] { scripted.step(); });
    report("a step", 200, [&] { scripted.step(); });
    report("a step and a snapshot", 50, [&] {
        scripted.step();
        snapshots.push_back(scripted.save());
    });
    report("a restore", 50, [&] {
        scripted.restore(snapshots.back());
        snapshots.pop_back();
    });
}
