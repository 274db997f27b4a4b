#include "commands.h"

#include "image_paths.h"
#include "json_writer.h"
#include "level_problems.h"

#include <topple/scene_file.h>

#include <fmt/core.h>

namespace topple::cli {
namespace {

std::string_view wordFor(Severity severity) {
    return severity == Severity::Error ? "error" : "warning";
}

std::string asJson(const std::vector<LevelProblem>& problems, const std::vector<std::string>& warnings) {
    JsonWriter out;
    out.beginObject().key("problems").beginArray();
    for (const LevelProblem& problem : problems) {
        out.beginObject(JsonWriter::Layout::Inline).key("severity").string(wordFor(problem.severity));
        out.key("kind").string(scene::nameOf(problem.ref.kind)).key("id").string(problem.id);
        out.key("message").string(problem.message()).end();
    }
    out.end().key("warnings").beginArray();
    for (const std::string& warning : warnings) out.string(warning);
    return out.finish();
}

std::string asText(const std::vector<LevelProblem>& problems, bool keysUnread) {
    std::string out;
    for (const LevelProblem& problem : problems)
        out += fmt::format("{}: {}\n", wordFor(problem.severity), problem.message());
    if (keysUnread) out += "warning: some of the file's keys were passed over, and saving would drop them\n";
    return out.empty() ? "no problems\n" : out;
}

class Check final : public Command {
public:
    std::string name() const override { return "check"; }
    std::string summary() const override { return "List what is wrong with a scene"; }

    void declare(Parameters& parameters) override { parameters.file("SCENE", "A .topple or .topplebin file", scene_); }

    Outcome run(bool json) override {
        std::vector<std::string> warnings;
        const std::vector<LevelProblem> problems =
            findProblems(withAbsolutePaths(loadScene(scene_, &warnings), scene_), scene_);
        for (const std::string& warning : warnings) warn(warning);
        print(json ? asJson(problems, warnings) : asText(problems, !warnings.empty()));
        const bool failed = std::ranges::count(problems, Severity::Error, &LevelProblem::severity) > 0;
        return failed ? Outcome::CheckFailed : Outcome::Success;
    }

private:
    std::filesystem::path scene_;
};

} // namespace

std::unique_ptr<Command> checkCommand() {
    return std::make_unique<Check>();
}

} // namespace topple::cli
