#pragma once

#include "script_loader.h"
#include "simulation.h"
#include "temp_folder.h"
#include "testing.h"

#include <topple/scene_file.h>

namespace topple {

/// A floor at y = 100, a ball of radius 10 at the origin, a box far to its right, and the scripts that a test writes.
struct ScriptedLevel {
    ScriptedLevel() { std::filesystem::create_directory(folder / "level"); }

    /// `on` is a body's id, or "" for the level.
    void attach(const std::string& name, const std::string& on) {
        if (std::ranges::count(scene.behaviours, name, &scene::Behaviour::id) == 0)
            scene.behaviours.set({scene.newKey(), name, name + ".js"});
        const Key behaviour = std::ranges::find(scene.behaviours, name, &scene::Behaviour::id)->key;
        if (on.empty()) scene.space.behaviours.push_back(behaviour);
        scene.bodies.update(key(on), [&](scene::Body& body) { body.behaviours.push_back(behaviour); });
    }
    void write(const std::string& name, const std::string& source) const { folder.write("level/" + name, source); }
    /// The members start on line 2.
    void add(const std::string& name, const std::string& members, const std::string& on = "ball") {
        write(name + ".js", "export default class extends GameObject3D {\n" + members + "\n}\n");
        attach(name, on);
    }

    Simulation& run(int steps = 0) {
        if (!simulation)
            simulation.emplace(scene, scriptLoader(file(), [this](const ScriptLine& line) { lines.push_back(line); }));
        for (int i = 0; i < steps; ++i) simulation->step();
        return *simulation;
    }
    /// Why a fresh run fails within so many steps, or "".
    std::string failure(int steps = 1) {
        simulation.reset();
        try {
            run(steps);
        } catch (const ScriptError& error) {
            return error.what();
        }
        return {};
    }

    std::filesystem::path file() const { return folder / "level/level.topple"; }
    Key key(const std::string& id) const {
        const auto found = std::ranges::find(scene.bodies, id, &scene::Body::id);
        return found == scene.bodies.end() ? Key::None : found->key;
    }
    Body body(const std::string& id) { return run().game().space()[run().game().level().body(id)]; }
    /// What has been logged, parted by "|".
    std::string said() const {
        std::string all;
        for (const ScriptLine& line : lines) all += (all.empty() ? "" : "|") + line.text;
        return all;
    }

    TempFolder folder;
    Scene scene = parseScene(R"({"format": "topple-scene", "version": 1,
        "space": {"linearDrag": 0, "angularDrag": 0},
        "cbTypes": [{"id": "player"}, {"id": "pickup"}],
        "bodies": [
            {"id": "floor", "type": "static", "position": [0, 110], "shapes": [{"type": "box", "size": [4000, 20]}]},
            {"id": "ball", "cbTypes": ["player"], "shapes": [{"type": "circle", "radius": 10}]},
            {"id": "shot", "position": [500, 90], "shapes": [{"type": "box", "size": [20, 20]}]},
            {"id": "wheel", "position": [-500, 0], "shapes": [{"type": "circle", "radius": 10}]}],
        "joints": [
            {"id": "axle", "type": "pivot", "body1": "world", "body2": "wheel", "anchor1": [-500, 0]},
            {"id": "motor", "type": "motor", "body1": "world", "body2": "wheel"}]})");
    std::vector<ScriptLine> lines;
    std::optional<Simulation> simulation;
};

} // namespace topple
