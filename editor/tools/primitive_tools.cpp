#include "draft.h"
#include "edits.h"

namespace topple {
namespace {

/// Draws a shape that one drag defines.
class PrimitiveTool final : public Tool {
public:
    using Sketch = Draft (*)(const Workbench&, Vec2 start, const Pointer&);
    using Setting = ToolField (*)(Workbench::Options&);

    PrimitiveTool(Workbench& workbench, Phrase label, Phrase hint, Sketch sketch, Setting setting = nullptr)
        : Tool(workbench), label_(label), hint_(hint), sketch_(sketch), setting_(setting) {}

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
        std::exchange(draft_, {}).place(bench, label_);
    }

    std::vector<ToolField> fields() override {
        if (!setting_) return {destinationField(bench.options)};
        return {destinationField(bench.options), setting_(bench.options)};
    }

    bool busy() const override { return start_.has_value(); }
    std::optional<Vec2> extent() const override { return draft_.extent(); }
    Phrase hint() const override { return hint_; }
    void draw(Painter& painter, const Palette& palette) const override { draft_.draw(painter, palette); }

private:
    Phrase label_;
    Phrase hint_;
    Sketch sketch_;
    Setting setting_;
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

Draft sketchCapsule(const Workbench& bench, Vec2 start, const Pointer& at) {
    const Vec2 half = tidy((bench.snappedFrom(start, at) - start) / 2);
    if (half == Vec2{}) return {};
    const double radius = bench.options.capsuleWidth / 2;
    return {"capsule",
            start + half,
            {.type = scene::ShapeType::Capsule, .radius = radius, .from = tidy(-half), .to = half}};
}

ToolField capsuleWidth(Workbench::Options& options) {
    return {"width",
            Phrase("Width"),
            options.capsuleWidth,
            1,
            1000,
            [&options](double width) { options.capsuleWidth = width; }};
}

Draft sketchRegular(const Workbench& bench, Vec2 start, const Pointer& at) {
    const Vec2 spoke = bench.snappedFrom(start, at) - start;
    if (spoke == Vec2{}) return {};
    Ring outline = regular(length(spoke), length(spoke), bench.options.sides, angleOf(spoke));
    for (Vec2& point : outline) point = roundTo(point, 0.001);
    return {"polygon", start, {.type = scene::ShapeType::Polygon, .outline = std::move(outline)}};
}

ToolField sideCount(Workbench::Options& options) {
    return {"sides", Phrase("Sides"), static_cast<double>(options.sides), 3, 64, [&options](double sides) {
                options.sides = static_cast<int>(std::lround(sides));
            }};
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

std::unique_ptr<Tool> makeCapsuleTool(Workbench& bench) {
    return std::make_unique<PrimitiveTool>(
        bench, Phrase("Draw Capsule"),
        Phrase("Drag from end to end · Shift locks the angle · Ctrl inverts snapping · Esc cancels"), sketchCapsule,
        capsuleWidth);
}

std::unique_ptr<Tool> makeRegularTool(Workbench& bench) {
    return std::make_unique<PrimitiveTool>(
        bench, Phrase("Draw Regular Polygon"),
        Phrase("Drag from the centre to a corner · Shift locks the angle · Ctrl inverts snapping · Esc cancels"),
        sketchRegular, sideCount);
}

} // namespace topple
