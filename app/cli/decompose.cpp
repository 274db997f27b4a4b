#include "commands.h"

#include "files.h"
#include "json_reader.h"
#include "piece_report.h"
#include "text.h"

#include <fmt/core.h>

namespace topple::cli {
namespace {

Region readRings(std::string_view bytes) {
    const JsonDocument document(bytes);
    if (document.root().type() != JsonType::Array)
        document.root().fail("expected a list of rings, such as [[[0, 0], [10, 0], [0, 10]]]");
    Region region;
    for (const JsonValue points : document.root().items()) {
        Ring& ring = region.emplace_back();
        for (const JsonValue point : points.items()) {
            if (point.type() == JsonType::Number)
                point.fail("expected a point [x, y]; the file is a list of rings, so put a lone ring in [ ] too");
            ring.push_back(point.asVector());
        }
    }
    return region;
}

class Decompose final : public Command {
public:
    std::string name() const override { return "decompose"; }
    std::string summary() const override { return "Cut an outline into pieces"; }

    void declare(Parameters& parameters) override {
        parameters.file("FILE", "A JSON list of rings of [x, y] points, filled even-odd", input_);
        parameters.choice("--mode", "The kind of piece", mode_, {"convex", "triangular", "monotone", "simple"});
        declareTolerance(parameters, tolerance_);
    }

    Outcome run(bool json) override {
        const std::string bytes = readFile(input_);
        try {
            Region region = readRings(bytes);
            reportPieces([&region] { return std::move(region); }, tolerance_, kind(), json);
        } catch (const Error& error) {
            throw Error(fmt::format("{}: {}", toText(input_), error.what()));
        }
        return Outcome::Success;
    }

private:
    Decomposition kind() const {
        if (mode_ == "triangular") return Decomposition::Triangular;
        if (mode_ == "monotone") return Decomposition::Monotone;
        return mode_ == "simple" ? Decomposition::Simple : Decomposition::Convex;
    }

    std::filesystem::path input_;
    std::string mode_ = "convex";
    double tolerance_ = 0;
};

} // namespace

std::unique_ptr<Command> decomposeCommand() {
    return std::make_unique<Decompose>();
}

} // namespace topple::cli
