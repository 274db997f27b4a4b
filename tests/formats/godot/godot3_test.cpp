#include "played.h"

using namespace topple;

namespace {

/// Exports into a new project, and has Godot play it.
Played play(const Scene& scene, int steps) {
    const TempFolder project;
    project.write("project.godot", "config_version=4\n");
    std::filesystem::create_directory(project / "levels");
    const std::string notices =
        exportTo(project / "levels/level.tscn", scene, {.type = scene::ExportType::Godot3, .copyImages = true});

    // Only Godot's editor can import a picture. This stands in for that, so a path that is wrong still fails to load.
    project.write("blank.tres", "[gd_resource type=\"ImageTexture\" format=2]\n[resource]\n");
    for (const auto& entry : std::filesystem::recursive_directory_iterator(project.path())) {
        if (entry.path().extension() != ".png") continue;
        std::ofstream(entry.path().string() + ".import")
            << "[remap]\nimporter=\"texture\"\ntype=\"ImageTexture\"\npath=\"res://blank.tres\"\n";
    }
    project.write("play.gd", readFile(sourceFolder / "tests/formats/godot/play.gd"));
    const std::string output = runIn(project, "HOME=\"$PWD\" LANG=en_US.UTF-8 STEPS=" + std::to_string(steps) +
                                                  " timeout 60 godot3-server --path . --fixed-fps 60 -s play.gd");
    REQUIRE_THAT(output, !mentions("ERROR"));
    Played played(project.read("report.json"));
    played.notices = notices;
    return played;
}

} // namespace

TEST_CASE("Godot 3 plays every sample with our masses, places and joints") {
    const std::filesystem::path file = GENERATE(from_range(sampleFiles()));
    INFO(file);
    const Scene scene = openLevel(file);
    const Played played = play(scene, 120);
    checkMassesAndPlaces(scene, played);
    // The wrecking ball stretches its chain, which the export warns of.
    checkJointsHold(scene, played, {2, {{"link", 15}, {"ball-pin", 15}}});
}

TEST_CASE("What rests in a sample stays at rest in Godot 3") {
    const std::filesystem::path file = GENERATE(from_range(sampleFiles()));
    INFO(file);
    const Settled settled(openLevel(file));
    // Fallen dominoes lean on their static friction, and the castle sways, by an amount that differs between runs.
    checkResting(settled, play(settled.scene, 120),
                 {2, {{"domino", 15}, {"keep", 15}, {"tower", 15}, {"gatehouse", 15}, {"crown", 15}}});
}

TEST_CASE("Shapes, filters, motion and joints act in Godot 3 as they do here") {
    checkWorkshop(play(workshop(), 120));
}

TEST_CASE("A sprite stays on its spinning body in Godot 3") {
    const TempFolder folder;
    checkSpinningCorner(play(spinningCorner(folder), 60));
}

TEST_CASE("Godot 3 keeps any text, and is told of a name that a node cannot have") {
    const Played played = play(oddlyNamed(), 30);
    const Seen& seen = played.end.at("a _b_ _ <i>____ ящик 箱");
    CHECK(seen.note == oddNote);
    CHECK(seen.tags.contains("\"метка\" <b>"));
    CHECK(length(seen.position) < 1);
    CHECK_THAT(played.notices, mentions("its node is named \"a _b_ _ <i>____ ящик 箱\""));
}

TEST_CASE("In Godot 3 a ledge is one-way, a bounce is the mean, and a fluid slows") {
    const Scene scene =
        levelOf(R"("cbTypes": [{"id": "LEDGE"}], "fluids": [{"id": "oil", "density": 0, "viscosity": 3}],
        "materials": [{"id": "lively", "elasticity": 1}],
        "bodies": [
          {"id": "ledge", "type": "static", "cbTypes": ["LEDGE"], "shapes": [{"type": "box", "size": [100, 10]}]},
          {"id": "hero", "position": [0, 50], "velocity": [0, -350], "shapes": [{"type": "box", "size": [20, 20]}]},
          {"id": "wall", "type": "static", "position": [620, 0], "shapes": [{"type": "box", "size": [20, 100]}]},
          {"id": "ball", "position": [500, 0], "velocity": [200, 0], "gravityScale": 0,
           "shapes": [{"type": "circle", "radius": 10, "material": "lively"}]},
          {"id": "pool", "type": "static", "position": [2000, 0], "shapes": [{"type": "circle", "radius": 500, "fluid": "oil"}]},
          {"id": "shot", "position": [2000, 0], "velocity": [300, 0], "gravityScale": 0, "shapes": [{"type": "circle", "radius": 10}]}],
        "listeners": [{"id": "up", "event": "pre", "options1": {"include": ["ANY_BODY"]}, "options2": {"include": ["LEDGE"]},
                       "oneWay": [0, -1]}])");
    const Played played = play(scene, 120);
    CHECK(played.end.at("hero").position.y == within(1, -15));
    CHECK(played.end.at("ball").position.x == within(10, 600 - 100 * 1.5));
    CHECK(played.end.at("shot").position.x == within(12, 2000 + 300 / 3.0));
    CHECK_THAT(played.notices, mentions("fluid \"oil\": it slows what is in it, but nothing floats"));
    CHECK_THAT(played.notices, !mentions("listener"));
}
