#include "workbench.h"

namespace topple {
namespace {

constexpr double flashSeconds = 0.35;

class BlastTool final : public Tool {
public:
    using Tool::Tool;

    void press(const Pointer& at) override {
        const auto& frame = bench.playback.frame();
        last_ = {at.position, bench.options.blastRadius, bench.options.blastStrength};
        lastStep_ = frame ? frame->step : 0;
        bench.playback.send(*last_);
    }

    std::vector<ToolField> fields() override {
        Workbench::Options& options = bench.options;
        return {{"radius", Phrase("Radius"), options.blastRadius, 1, 100'000,
                 [&options](double radius) { options.blastRadius = radius; }},
                {"strength", Phrase("Strength (px/s)"), options.blastStrength, -100'000, 100'000,
                 [&options](double strength) { options.blastStrength = strength; }}};
    }

    bool busy() const override { return false; }
    Phrase hint() const override {
        return Phrase(
            "Click to set off a blast · Static bodies shield what is behind them · Esc goes back to the hand");
    }

    void draw(Painter& painter, const Palette& palette) const override {
        if (bench.pointer)
            painter.circle(bench.pointer->position, bench.options.blastRadius, palette.joint.faded(0),
                           palette.joint.faded(0.45), 1);
        const auto& frame = bench.playback.frame();
        if (!last_ || !frame || frame->step < lastStep_) return;
        // By the level's clock, so that it slows down and pauses with the level.
        const double age = static_cast<double>(frame->step - lastStep_) / frame->scene.space.stepRate / flashSeconds;
        if (age >= 1) return;
        const double left = 1 - age;
        painter.circle(last_->point, last_->radius * (1 - 0.8 * left * left), palette.joint.faded(0.4 * left),
                       palette.joint.faded(left), 3);
    }

private:
    std::optional<input::Blast> last_;
    std::uint64_t lastStep_ = 0;
};

} // namespace

std::unique_ptr<Tool> makeBlastTool(Workbench& bench) {
    return std::make_unique<BlastTool>(bench);
}

} // namespace topple
