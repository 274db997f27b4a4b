#include "commands.h"

#include "files.h"
#include "image_paths.h"
#include "problems.h"
#include "script_loader.h"
#include "test_report.h"
#include "text.h"

#include <topple/scene_file.h>

#include <fmt/core.h>

#include <chrono>
#include <set>

namespace topple::cli {
namespace {

namespace fs = std::filesystem;

/// Sorted, so that the order is the same on any disk. Hidden files and folders are passed over.
std::set<fs::path> scenesUnder(const fs::path& folder) {
    std::set<fs::path> found;
    for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
        if (toText(entry->path().filename()).starts_with('.'))
            entry.disable_recursion_pending();
        else if (namesScene(entry->path()) && !entry->is_directory())
            found.insert(entry->path());
    }
    return found;
}

std::vector<fs::path> scenesAt(const std::vector<fs::path>& paths) {
    std::vector<fs::path> files;
    std::set<fs::path> seen;
    for (const fs::path& path : paths) {
        std::error_code absent;
        for (const fs::path& file : is_directory(path, absent) ? scenesUnder(path) : std::set{path})
            if (seen.insert(file.lexically_normal()).second) files.push_back(file);
    }
    return files;
}

struct TestedScene {
    std::string file;
    Scene scene;
    ScriptLoader scripts;
};

/// Those that have play-tests. Throws Error, naming every file that cannot be read, before any test has run.
std::vector<TestedScene> loadTested(const std::vector<fs::path>& files) {
    std::vector<TestedScene> tested;
    std::string refusals;
    for (const fs::path& file : files) {
        try {
            std::vector<std::string> warnings;
            Scene scene = withAbsolutePaths(loadScene(file, &warnings), file);
            for (const std::string& warning : warnings) warn(warning);
            // No test would ever report a check whose test is misspelt.
            for (const scene::Problem& problem : scene::findBrokenTests(scene))
                if (problem.field == "test") throw Error(fmt::format("{}: {}", toText(file), problem.message()));
            if (!scene.tests.empty()) tested.push_back({toText(file), std::move(scene), scriptLoader(file)});
        } catch (const Error& error) {
            refusals += (refusals.empty() ? "" : "\n") + std::string(error.what());
        }
    }
    if (!refusals.empty()) throw Error(refusals);
    if (files.empty()) throw Error("there are no play-tests to run: no .topple or .topplebin file was found");
    if (tested.empty()) {
        const std::string where = files.size() == 1 ? toText(files[0]) : fmt::format("the {} scenes", files.size());
        throw Error("there are no play-tests in " + where);
    }
    return tested;
}

class Test final : public Command {
public:
    std::string name() const override { return "test"; }
    std::string summary() const override { return "Run the play-tests of scenes"; }

    void declare(Parameters& parameters) override {
        parameters.files("PATH", "Scenes, or folders to search for them", paths_);
        parameters.number("--jitter", "Rerun each test that passes, with bodies shifted by up to this many pixels",
                          jitter_.pixels, 0, 1000);
        parameters.integer("--runs", fmt::format("How many such reruns; otherwise {}", jitter_.runs), runs_, 1,
                           100'000);
        parameters.text("--junit", "FILE", "Also write the results to this file, as JUnit XML", junit_);
    }

    Outcome run(bool json) override {
        // As after `--junit levels/*.topple`.
        if (namesScene(junit_))
            throw Error(fmt::format("--junit takes the file to write, and {} is a scene's name", junit_));
        if (runs_ && jitter_.pixels == 0) warn("--runs does nothing without --jitter");
        jitter_.runs = runs_.value_or(jitter_.runs);
        std::vector<TestResult> results;
        for (const TestedScene& tested : loadTested(scenesAt(paths_))) {
            requireNotPartOf(tested.scene, junit_);
            for (const scene::Test& test : tested.scene.tests) {
                results.push_back(resultOf(tested, test));
                if (!json) print(asText(results.back()));
            }
        }
        if (!junit_.empty()) writeFileAtomically(junit_, asJUnit(results));
        const std::size_t failed = countFailed(results);
        print(json ? asJson(results) : fmt::format("{} passed, {} failed\n", results.size() - failed, failed));
        return failed > 0 ? Outcome::CheckFailed : Outcome::Success;
    }

private:
    TestResult resultOf(const TestedScene& tested, const scene::Test& test) const {
        const auto start = std::chrono::steady_clock::now();
        TestResult result{tested.file, tested.scene, test.id, runTest(tested.scene, test, tested.scripts)};
        result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        if (jitter_.pixels > 0 && !result.run.failure()) {
            result.jitter = jitter_;
            result.slips = runJittered(tested.scene, test, jitter_, tested.scripts);
        }
        return result;
    }

    std::vector<fs::path> paths_;
    Jitter jitter_;
    std::optional<int> runs_;
    std::string junit_;
};

} // namespace

std::unique_ptr<Command> testCommand() {
    return std::make_unique<Test>();
}

} // namespace topple::cli
