#include "testing.h"

#include "program.h"

#include <topple/scene_file.h>

#include <algorithm>
#include <fstream>
#include <set>
#include <sstream>

using namespace topple;

namespace {

std::vector<std::filesystem::path> sampleFiles() {
    std::vector<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::directory_iterator(TOPPLE_SCENES))
        if (entry.path().extension() == ".topple") files.push_back(entry.path());
    REQUIRE(files.size() >= 8);
    return files;
}

std::string bytesOf(const std::filesystem::path& file) {
    std::ostringstream bytes;
    bytes << std::ifstream(file, std::ios::binary).rdbuf();
    return bytes.str();
}

} // namespace

TEST_CASE("No sample has a problem, and each is as it would be saved", "[samples]") {
    const TempFolder folder;
    for (const std::filesystem::path& file : sampleFiles()) {
        CAPTURE(file);
        const ProgramResult check = runTopple(folder, {"check", file.string()});
        CHECK(check.output == "no problems\n");
        CHECK(check.errors.empty());
        CHECK(serializeScene(loadScene(file), SceneFormat::Text) == bytesOf(file));
    }
}

TEST_CASE("Each sample explains itself, has a play-test, and is in the table of samples", "[samples]") {
    const std::string table = bytesOf(TOPPLE_SCENES "/README.md");
    for (const std::filesystem::path& file : sampleFiles()) {
        CAPTURE(file);
        const Scene scene = loadScene(file);
        CHECK(std::ranges::any_of(scene.rules, [](const scene::Rule& rule) {
            return rule.when == scene::Trigger::Start && rule.type == scene::Action::Message;
        }));
        CHECK_FALSE(scene.tests.empty());
        CHECK_THAT(table, mentions("| `" + file.stem().string() + "` |"));
    }
}

TEST_CASE("Between them, the samples use every kind of joint and of listener", "[samples]") {
    std::set<scene::JointType> joints;
    std::set<CbEvent> events;
    std::set<InteractionType> interactions;
    for (const std::filesystem::path& file : sampleFiles()) {
        const Scene scene = loadScene(file);
        for (const scene::Joint& joint : scene.joints) joints.insert(joint.type);
        for (const scene::Listener& listener : scene.listeners) {
            events.insert(listener.event);
            if (listener.event == CbEvent::Begin) interactions.insert(listener.interaction);
        }
    }
    using enum scene::JointType;
    using enum CbEvent;
    CHECK(joints == std::set{Pivot, Weld, Distance, Angle, Line, Motor, Pulley, Symbolic});
    CHECK(events == std::set{Begin, Ongoing, End, Pre, Wake, Sleep, Break});
    CHECK(interactions == std::set{InteractionType::Collision, InteractionType::Sensor, InteractionType::Fluid});
}

TEST_CASE("The samples use all of their art and scripts, which stay small", "[samples]") {
    std::set<std::filesystem::path> used;
    for (const std::filesystem::path& file : sampleFiles()) {
        const Scene scene = loadScene(file);
        for (const scene::Image& image : scene.images) used.insert(file.parent_path() / image.path);
        for (const scene::Behaviour& behaviour : scene.behaviours) used.insert(file.parent_path() / behaviour.script);
    }
    std::set<std::filesystem::path> present;
    std::uintmax_t bytes = 0;
    for (const char* folder : {TOPPLE_SCENES "/art", TOPPLE_SCENES "/scripts"}) {
        for (const auto& entry : std::filesystem::directory_iterator(folder)) {
            present.insert(entry.path());
            bytes += entry.file_size();
        }
    }
    CHECK(used == present);
    CHECK(bytes < 600'000);
}
