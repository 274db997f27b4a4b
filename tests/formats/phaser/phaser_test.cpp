#include "played.h"

// These need Node and Phaser, so they are hidden from a plain run, and CTest asks for them by their tag.

using namespace topple;

namespace {

const scene::Export phaser{.type = scene::ExportType::Phaser, .copyImages = true};

Played play(const Scene& scene, int steps) {
    if (!std::filesystem::exists(TOPPLE_PHASER)) FAIL("Phaser is not installed");
    const TempFolder game;
    const std::string notices = exportTo(game / "level.json", scene, phaser);
    game.write("package.json", R"({"type": "module"})");
    game.write("play.js", readFile(sourceFolder / "tests/formats/phaser/play.js"));
    runIn(game, "node play.js '" TOPPLE_PHASER "' " + std::to_string(steps) + " >report.json");
    Played played(game.read("report.json"));
    played.notices = notices;
    return played;
}

} // namespace

TEST_CASE("Phaser plays every sample with our masses, places and joints", "[.node]") {
    const std::filesystem::path file = GENERATE(from_range(sampleFiles()));
    INFO(file);
    const Scene scene = openLevel(file);
    const Played played = play(scene, 120);
    checkMassesAndPlaces(scene, played);
    checkJointsHold(scene, played, {2});
}

TEST_CASE("What rests in a sample stays at rest in Phaser", "[.node]") {
    const std::filesystem::path file = GENERATE(from_range(sampleFiles()));
    INFO(file);
    const Settled settled(openLevel(file));
    // The crane creeps on its braked wheels, and a marble tips onto one of its sides.
    const Leeway leeway{
        3, {{"hoist", 15}, {"left-wheel", 15}, {"right-wheel", 15}, {"link", 15}, {"ball", 15}, {"green-marble", 5}}};
    checkResting(settled, play(settled.scene, 120), leeway);
}

TEST_CASE("Shapes, filters, motion and joints act in Phaser as they do here", "[.node]") {
    checkWorkshop(play(workshop(), 120));
}

TEST_CASE("A sprite stays on its spinning body in Phaser", "[.node]") {
    const TempFolder folder;
    checkSpinningCorner(play(spinningCorner(folder), 60));
}

TEST_CASE("Phaser keeps any name and text", "[.node]") {
    const Played played = play(oddlyNamed(), 30);
    CHECK(played.end.at(oddName).note == oddNote);
    CHECK(played.end.at(oddName).tags.contains("\"метка\" <b>"));
    CHECK(length(played.end.at(oddName).position) < 1);
    CHECK(played.end.at("__proto__").position.y > 50);
}

TEST_CASE("In Phaser a motor turns a wheel that overlaps its frame", "[.node]") {
    const Scene scene = levelOf(R"("bodies": [
        {"id": "frame", "type": "static", "shapes": [{"type": "box", "size": [100, 20]}]},
        {"id": "wheel", "shapes": [{"type": "circle", "radius": 30}]}],
        "joints": [{"id": "axle", "type": "pivot", "body1": "frame", "body2": "wheel", "ignore": true},
                   {"id": "drive", "type": "motor", "body1": "frame", "body2": "wheel", "rate": 2}])");
    const Played played = play(scene, 60);
    CHECK(played.end.at("wheel").angle == within(0.05, 2));
    CHECK(length(played.end.at("wheel").position) < 0.5);
}

TEST_CASE("Shapes are measured from their sprite's corner, as PhysicsEditor's are") {
    const TempFolder folder;
    exportTo(folder / "level.json", spinningCorner(folder), phaser);
    CHECK_THAT(folder.read("level.json"),
               mentions(R"({"x": 0, "y": 0})") && mentions(R"({"x": 48, "y": 0})") && mentions(R"({"x": 0, "y": 36})"));
}

TEST_CASE("What Matter cannot hold is named") {
    const TempFolder folder;
    const auto noticesOf = [&](const char* sample) {
        return exportTo(folder / "level.json", openLevel(sourceFolder / "scenes" / sample), phaser);
    };
    CHECK_THAT(noticesOf("machine.topple"),
               mentions("joint \"rope\": left out") && mentions("joint \"first-mesh\": left out"));
    CHECK_THAT(noticesOf("boats.topple"), mentions("Matter has no fluids") && mentions("takes the larger bounce"));
    CHECK_THAT(noticesOf("wrecking-ball.topple"), mentions("joint \"keep1-left-mortar\": it never breaks"));
}
