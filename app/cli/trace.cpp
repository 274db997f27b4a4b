#include "commands.h"

#include "image_file.h"
#include "piece_report.h"
#include "text.h"

#include <topple/error.h>

#include <fmt/core.h>

namespace topple::cli {
namespace {

class TraceCommand final : public Command {
public:
    std::string name() const override { return "trace"; }
    std::string summary() const override { return "Turn the opaque part of an image into convex pieces"; }

    void declare(Parameters& parameters) override {
        parameters.file("IMAGE", "An image with transparency, such as a PNG", input_);
        parameters.integer("--threshold", "The least alpha that counts as opaque", threshold_, 0, 255);
        declareTolerance(parameters, tolerance_);
    }

    Outcome run(bool json) override {
        try {
            QImage image = readImage(input_);
            if (!image.hasAlphaChannel())
                warn(fmt::format("{} has no transparency, so it is all solid", toText(input_)));
            const Coverage alpha = alphaOf(image);
            image = {};
            reportPieces([&] { return alpha.outline(threshold_); }, tolerance_, Decomposition::Convex, json);
        } catch (const Error& error) {
            throw Error(fmt::format("{}: {}", toText(input_), error.what()));
        }
        return Outcome::Success;
    }

private:
    std::filesystem::path input_;
    int threshold_ = 128;
    double tolerance_ = 0;
};

} // namespace

std::unique_ptr<Command> traceCommand() {
    return std::make_unique<TraceCommand>();
}

} // namespace topple::cli
