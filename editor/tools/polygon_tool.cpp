#include "draft.h"
#include "glyphs.h"

namespace topple {
namespace {

class PolygonTool final : public Tool {
public:
    using Tool::Tool;

    void press(const Pointer& at) override {
        if (closesAt(at)) return finish();
        const Vec2 point = nextPoint(at);
        const bool repeats = !points_.empty() && (point == points_.back() || near(at, points_.back()));
        if (!repeats) points_.push_back(point);
        lastPressRepeated_ = repeats || near(at, lastPress_);
        lastPress_ = at.position;
        move(at);
    }

    void move(const Pointer& at) override {
        closing_ = closesAt(at);
        next_ = closing_ ? points_.front() : nextPoint(at);
        Ring outline = points_;
        if (!closing_) outline.push_back(next_);
        draft_ = Draft::polygon(outline, 0);
    }

    // Two quick clicks in different places are two points.
    void doubleClick(const Pointer&) override {
        if (lastPressRepeated_) finish();
    }

    bool key(ToolKey key) override {
        if (points_.empty()) return false;
        if (key == ToolKey::Enter) {
            finish();
        } else {
            points_.pop_back();
            move({next_});
        }
        return true;
    }

    bool busy() const override { return !points_.empty(); }

    Phrase hint() const override {
        if (points_.empty()) return Phrase("Click to place the first point · Ctrl inverts snapping");
        return Phrase(
            "Enter or the first point closes · Backspace drops a point · Shift locks the angle · Esc cancels");
    }

    void draw(Painter& painter, const Palette& palette) const override {
        if (points_.empty()) return;
        draft_.draw(painter, palette);
        painter.strokePath(points_, palette.accent, 1.5);
        painter.line(points_.back(), next_, palette.accent, 1.5);
        for (const Vec2 point : points_) drawVertex(painter, point, palette.selection, palette);
        if (closing_) painter.at(next_).circle({}, 8, palette.accent.faded(0.3), palette.selection, 1.5);
    }

private:
    bool near(const Pointer& at, Vec2 point) const { return length(at.position - point) <= bench.tolerance(); }

    bool closesAt(const Pointer& at) const {
        return points_.size() >= 3 && length(at.position - points_.front()) <= 2 * bench.tolerance();
    }

    Vec2 nextPoint(const Pointer& at) const {
        return points_.empty() ? bench.snapped(at) : bench.snappedFrom(points_.back(), at);
    }

    /// Points that bound no area stay, so that more can be added.
    void finish() {
        const Draft finished = Draft::polygon(points_, 0);
        if (finished.empty()) return;
        finished.place(bench.document, Phrase("Draw Polygon"));
        points_.clear();
    }

    Ring points_;
    Vec2 next_;
    Vec2 lastPress_{infinity, infinity};
    bool lastPressRepeated_ = false;
    bool closing_ = false;
    Draft draft_;
};

} // namespace

std::unique_ptr<Tool> makePolygonTool(Workbench& bench) {
    return std::make_unique<PolygonTool>(bench);
}

} // namespace topple
