#include "report.h"

#include <topple/scene_file.h>

#include <CLI/CLI.hpp>
#include <fmt/core.h>

namespace {

using namespace topple::bench;

template <class Named>
std::vector<std::string> namesOf(const std::vector<Named>& all) {
    std::vector<std::string> names;
    names.reserve(all.size());
    for (const Named& each : all) names.emplace_back(each.name);
    return names;
}

template <class Named>
std::vector<Named> pick(const std::vector<Named>& all, const std::vector<std::string>& names) {
    std::vector<Named> picked;
    picked.reserve(names.size());
    for (const std::string& name : names) picked.push_back(*std::ranges::find(all, name, &Named::name));
    return picked;
}

} // namespace

int main(int argc, char** argv) {
    std::vector<std::string> engines = namesOf(availableEngines()), scenes = namesOf(benchScenes());
    Comparison comparison;
    std::string file;
    int steps = 300;

    CLI::App app("Runs Topple beside other physics engines.");
    app.fallthrough();
    const auto addList = [&](const char* flag, std::vector<std::string>& names, const char* help) {
        const std::vector<std::string> known = names;
        app.add_option(flag, names, help)->delimiter(',')->allow_extra_args(false)->check(CLI::IsMember(known));
    };
    addList("--engines", engines, "Engines, with commas between; the first is compared with the rest");
    addList("--only", scenes, "Scenes, with commas between");
    app.add_option("--threads", comparison.threads, "For Topple and Box2D 3")->check(CLI::Range(1, 64));
    app.add_option("--rounds", comparison.rounds, "How many runs to take the best of")->check(CLI::Range(1, 1000));
    app.add_option("--size", comparison.size, "Multiplies body counts and loads")->check(CLI::Range(0.01, 100.0));
    CLI::App* run = app.add_subcommand("run", "Step a scene file on the first engine, as `topple run --json` does");
    run->add_option("scene", file, "A .topple or .topplebin file")->required();
    run->add_option("--steps", steps, "How many steps to take")->check(CLI::NonNegativeNumber);
    run->add_flag("--json")->description("Print JSON, which is the only form")->required();
    CLI11_PARSE(app, argc, argv);

    try {
        comparison.engines = pick(availableEngines(), engines);
        comparison.scenes = pick(benchScenes(), scenes);
        if (run->parsed()) {
            printRun(comparison.engines.front(), topple::loadScene(file), steps, comparison.threads);
        } else {
            printComparison(comparison);
        }
    } catch (const std::exception& error) {
        fmt::print(stderr, "engine_bench: {}\n", error.what());
        return 1;
    }
    return 0;
}
