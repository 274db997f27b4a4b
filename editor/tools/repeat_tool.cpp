#include "arranging.h"
#include "layer_edits.h"
#include "snapping.h"

namespace topple {
namespace {

/// Previews copies of the selection. The pointer sets the step of a row, or the centre of a ring.
class RepeatTool final : public Tool {
public:
    RepeatTool(Workbench& workbench, bool ring)
        : Tool(workbench), ring_(ring), load_(bench.load()), chosen_(bench.document.selection()), count_(ring ? 6 : 4) {
        const Aabb box = bench.index().bounds(load_.records);
        middle_ = box.empty() ? bench.camera.center : box.center();
        point_ = ring ? roundTo(middle_ + Vec2{0, 1.5 * stepAside(bench).x}, 1) : stepAside(bench);
    }

    void press(const Pointer& at) override {
        dragging_ = true;
        move(at);
    }

    void move(const Pointer& at) override {
        if (!dragging_) return;
        const Vec2 pull = at.position - middle_;
        point_ = ring_ ? bench.snapped(at) : roundTo(pull, bench.snapStep(at));
        if (at.shift && !ring_) point_ = lockedToAxis(point_, pull);
        show();
    }

    void release(const Pointer&) override { dragging_ = false; }
    void doubleClick(const Pointer&) override { keep(); }

    bool key(ToolKey key) override {
        if (key == ToolKey::Enter) keep();
        return key == ToolKey::Enter;
    }

    bool nudge(Vec2 shift) override {
        point_ += shift;
        show();
        return true;
    }

    std::vector<ToolField> fields() override {
        const auto field = [this](std::string_view name, Phrase label, double& value, double least, double most) {
            return ToolField{name, label, value, least, most, [this, &value](double typed) {
                                 value = typed;
                                 show();
                             }};
        };
        std::vector<ToolField> all{field("count", Phrase("Count"), count_, 2, 1000),
                                   field("x", ring_ ? Phrase("Centre x") : Phrase("Step x"), point_.x, -1e5, 1e5),
                                   field("y", ring_ ? Phrase("Centre y") : Phrase("Step y"), point_.y, -1e5, 1e5)};
        if (ring_) all.push_back(field("arc", Phrase("Arc °"), arc_, -360, 360));
        return all;
    }

    bool busy() const override { return true; }

    Phrase hint() const override {
        return ring_ ? Phrase("Drag to place the centre · Enter keeps the copies · Esc cancels")
                     : Phrase("Drag to set the step · Shift locks to an axis · Enter keeps the copies · Esc cancels");
    }

    void draw(Painter& painter, const Palette& palette) const override {
        const Vec2 mark = ring_ ? point_ : middle_ + point_;
        if (ring_)
            painter.circle(point_, length(middle_ - point_), palette.accent.faded(0), palette.accent.faded(0.5), 1);
        painter.dashedLine(middle_, mark, palette.accent, 1);
        painter.at(mark).circle({}, 4.5, palette.accent, palette.canvas, 1);
    }

    void show() {
        count_ = std::round(count_);
        // A full circle has as many gaps as things, and an arc has one at each end.
        const double turn = arc_ * pi / 180 / (std::abs(arc_) == 360 ? count_ : count_ - 1);
        std::vector<Motion> motions;
        for (int i = 1; i < static_cast<int>(count_); ++i)
            motions.push_back(ring_ ? Motion::turning(point_, turn * i) : Motion::shift(point_ * i));
        bench.document.preview(Phrase("Repeat"), [&](Scene& scene, Selection& selection) {
            selection = duplicate(scene, load_, chosen_, motions).with({chosen_.begin(), chosen_.end()});
        });
    }

private:
    void keep() {
        bench.document.commit();
        bench.interrupt(); // This destroys the tool, so nothing may follow.
    }

    bool ring_;
    Load load_;
    Selection chosen_;
    double count_; ///< With the original.
    double arc_ = 360;
    Vec2 middle_;
    Vec2 point_;
    bool dragging_ = false;
};

void startRepeating(Workbench& bench, bool ring) {
    bench.chooseTool(toolTable().front().name);
    adoptLayerOf(bench.document, bench.load().records);
    auto tool = std::make_unique<RepeatTool>(bench, ring);
    RepeatTool& started = *tool;
    bench.runTool(std::move(tool));
    started.show();
}

} // namespace

void repeatInRow(Workbench& bench) {
    startRepeating(bench, false);
}

void repeatInRing(Workbench& bench) {
    startRepeating(bench, true);
}

} // namespace topple
