#include "draft.h"
#include "edits.h"

namespace topple {
namespace {

/// Draws a shape that one drag defines.
class PrimitiveTool final : public Tool {
public:
    using Sketch = Draft (*)(const Workbench&, Vec2 start, const Pointer&);

    PrimitiveTool(Workbench& workbench, Phrase label, Phrase hint, Sketch sketch)
        : Tool(workbench), label_(label), hint_(hint), sketch_(sketch) {}

    void press(const Pointer& at) override {
        start_ = bench.snapped(at);
        pressedAt_ = at.position;
    }

    void move(const Pointer& at) override {
        const bool dragged = start_ && length(at.position - pressedAt_) > bench.tolerance();
        draft_ = dragged ? sketch_(bench, *start_, at) : Draft();
    }

    void release(const Pointer& at) override {
        move(at);
        start_.reset();
        std::exchange(draft_, {}).place(bench.document, label_);
    }

    bool busy() const override { return start_.has_value(); }
    std::optional<Vec2> extent() const override { return draft_.extent(); }
    Phrase hint() const override { return hint_; }
    void draw(Painter& painter, const Palette& palette) const override { draft_.draw(painter, palette); }

private:
    Phrase label_;
    Phrase hint_;
    Sketch sketch_;
    std::optional<Vec2> start_;
    Vec2 pressedAt_;
    Draft draft_;
};

Draft sketchRectangle(const Workbench& bench, Vec2 start, const Pointer& at) {
    Vec2 diagonal = bench.snapped(at) - start;
    if (at.shift) {
        const double side = std::max(std::abs(diagonal.x), std::abs(diagonal.y));
        diagonal = {std::copysign(side, diagonal.x), std::copysign(side, diagonal.y)};
    }
    const Vec2 size = tidy(Vec2{std::abs(diagonal.x), std::abs(diagonal.y)});
    if (size.x == 0 || size.y == 0) return {};
    return {"box", start + diagonal / 2, {.type = scene::ShapeType::Box, .size = size}};
}

Draft sketchCircle(const Workbench& bench, Vec2 start, const Pointer& at) {
    const double radius = roundTo(length(at.position - start), bench.snapStep(at));
    return {"circle", start, {.type = scene::ShapeType::Circle, .radius = radius}};
}

} // namespace

std::unique_ptr<Tool> makeRectangleTool(Workbench& bench) {
    return std::make_unique<PrimitiveTool>(
        bench, Phrase("Draw Rectangle"),
        Phrase("Drag from corner to corner · Shift makes a square · Ctrl inverts snapping · Esc cancels"),
        sketchRectangle);
}

std::unique_ptr<Tool> makeCircleTool(Workbench& bench) {
    return std::make_unique<PrimitiveTool>(bench, Phrase("Draw Circle"),
                                           Phrase("Drag out from the centre · Ctrl inverts snapping · Esc cancels"),
                                           sketchCircle);
}

} // namespace topple
