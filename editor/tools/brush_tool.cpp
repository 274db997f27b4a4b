#include "draft.h"

namespace topple {
namespace {

/// Paints a solid with a round brush. Loops in the stroke leave holes.
class BrushTool final : public Tool {
public:
    using Tool::Tool;

    void press(const Pointer& at) override {
        Draft::requireDestination(bench);
        path_ = {roundTo(at.position, 0.1)};
    }

    void move(const Pointer& at) override {
        if (busy() && length(at.position - path_.back()) > bench.tolerance())
            path_.push_back(roundTo(at.position, 0.1));
    }

    void release(const Pointer& at) override {
        move(at);
        const Ring path = std::exchange(path_, {});
        if (path.size() < 2) return;
        const double width = bench.options.brushWidth;
        const double tremor = std::max(roundTo(std::min(1 / bench.camera.zoom, width / 10), 0.1), 0.1);
        Draft::area("stroke", stroke(path, width), tremor).place(bench, Phrase("Paint Stroke"));
    }

    std::vector<ToolField> fields() override {
        double& width = bench.options.brushWidth;
        return {destinationField(bench.options),
                {"width", Phrase("Width"), width, 1, 1000, [&width](double typed) { width = typed; }}};
    }

    bool busy() const override { return !path_.empty(); }
    Phrase hint() const override { return Phrase("Drag to paint a thick stroke · Esc cancels"); }

    // Opaque, because the dabs overlap.
    void draw(Painter& painter, const Palette& palette) const override {
        const double radius = bench.options.brushWidth / 2;
        const Color paint = mix(palette.canvas, palette.accent, 0.4);
        for (std::size_t i = 1; i < path_.size(); ++i)
            painter.fillConvex(painter.roundOutline(path_[i - 1], path_[i], radius), paint);
        if (bench.pointer) painter.circle(bench.pointer->position, radius, paint.faded(0), palette.accent, 1);
    }

private:
    Ring path_;
};

} // namespace

std::unique_ptr<Tool> makeBrushTool(Workbench& bench) {
    return std::make_unique<BrushTool>(bench);
}

} // namespace topple
