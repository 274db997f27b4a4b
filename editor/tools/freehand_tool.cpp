#include "draft.h"

namespace topple {
namespace {

/// Keeps the whole stroke as the outline, so that its simplification can be changed afterwards.
class FreehandTool final : public Tool {
public:
    using Tool::Tool;

    void press(const Pointer& at) override {
        Draft::requireDestination(bench);
        stroke_ = {sample(at)};
    }

    void move(const Pointer& at) override {
        if (stroke_.empty() || length(at.position - stroke_.back()) * bench.camera.zoom < sampleGap) return;
        stroke_.push_back(sample(at));
        draft_ = Draft::polygon(stroke_, std::max(roundTo(handTremor / bench.camera.zoom, 0.1), 0.1));
    }

    void release(const Pointer& at) override {
        move(at);
        stroke_.clear();
        std::exchange(draft_, {}).place(bench, Phrase("Draw Freehand"));
    }

    std::vector<ToolField> fields() override { return {destinationField(bench.options)}; }
    bool busy() const override { return !stroke_.empty(); }
    std::optional<Vec2> extent() const override { return draft_.extent(); }
    Phrase hint() const override { return Phrase("Drag around the outline and let go · Esc cancels"); }

    void draw(Painter& painter, const Palette& palette) const override {
        draft_.draw(painter, palette);
        painter.strokePath(stroke_, palette.selection.faded(0.6), 1);
    }

private:
    /// Screen pixels between samples, and of wobble that the first simplification removes.
    static constexpr double sampleGap = 3;
    static constexpr double handTremor = 2;

    Vec2 sample(const Pointer& at) const { return roundTo(at.position, bench.camera.zoom > 2 ? 0.1 : 1); }

    Ring stroke_;
    Draft draft_;
};

} // namespace

std::unique_ptr<Tool> makeFreehandTool(Workbench& bench) {
    return std::make_unique<FreehandTool>(bench);
}

} // namespace topple
