#include "commands.h"

#include "files.h"
#include "image_paths.h"
#include "json_writer.h"
#include "problems.h"
#include "text.h"

#include <topple/scene_file.h>

#include <fmt/core.h>

namespace topple::cli {
namespace {

class Convert final : public Command {
public:
    std::string name() const override { return "convert"; }
    std::string summary() const override { return "Write a scene in another format"; }

    void declare(Parameters& parameters) override {
        parameters.file("IN", "A .topple or .topplebin file", input_);
        parameters.file("OUT", "The file to write; its ending, .topple or .topplebin, gives the format", output_);
    }

    Outcome run(bool json) override {
        const std::string ending = endingOf(output_);
        if (ending != ".topple" && ending != ".topplebin") {
            throw Error(
                fmt::format("cannot tell what to write to {}; end its name in .topple or .topplebin", toText(output_)));
        }
        std::vector<std::string> warnings;
        const Scene scene = loadScene(input_, &warnings);
        for (const scene::Problem& problem : scene::findBrokenLinks(scene)) {
            warnings.push_back(fmt::format("{}: {}", toText(input_), problem.message()));
        }
        for (const std::string& warning : warnings) warn(warning);
        saveScene(withRelativePaths(withAbsolutePaths(scene, input_), output_), output_);

        if (json) {
            JsonWriter report;
            report.beginObject().key("warnings").beginArray();
            for (const std::string& warning : warnings) report.string(warning);
            print(report.finish());
        }
        return Outcome::Success;
    }

private:
    std::filesystem::path input_;
    std::filesystem::path output_;
};

} // namespace

std::unique_ptr<Command> convertCommand() {
    return std::make_unique<Convert>();
}

} // namespace topple::cli
