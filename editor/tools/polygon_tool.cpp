#include "draft.h"
#include "glyphs.h"

namespace topple {
namespace {

/// Draws a polygon or a polyline, point by point.
class PolygonTool final : public Tool {
public:
    PolygonTool(Workbench& workbench, bool solid) : Tool(workbench), solid_(solid) {}

    void press(const Pointer& at) override {
        if (points_.empty()) Draft::requireDestination(bench);
        if (closesAt(at)) return finish(true);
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
        draft_ = sketch(outline, closing_);
    }

    // Two quick clicks in different places are two points.
    void doubleClick(const Pointer&) override {
        if (lastPressRepeated_) finish(false);
    }

    bool key(ToolKey key) override {
        if (points_.empty()) return false;
        if (key == ToolKey::Enter) {
            finish(false);
        } else {
            points_.pop_back();
            move({next_});
        }
        return true;
    }

    std::vector<ToolField> fields() override { return {destinationField(bench.options)}; }
    bool busy() const override { return !points_.empty(); }

    Phrase hint() const override {
        if (points_.empty()) return Phrase("Click to place the first point · Ctrl inverts snapping");
        if (!solid_)
            return Phrase("Enter ends it · The first point closes it · Backspace drops a point · Shift locks the angle "
                          "· Esc cancels");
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

    Draft sketch(const Ring& points, bool closed) const {
        return solid_ ? Draft::polygon(points, 0) : Draft::polyline(points, closed);
    }

    /// Points that bound no area stay, so that more can be added.
    void finish(bool closed) {
        const Draft finished = sketch(points_, closed);
        if (finished.empty()) return;
        finished.place(bench, solid_ ? Phrase("Draw Polygon") : Phrase("Draw Polyline"));
        points_.clear();
    }

    bool solid_;
    Ring points_;
    Vec2 next_;
    Vec2 lastPress_{infinity, infinity};
    bool lastPressRepeated_ = false;
    bool closing_ = false;
    Draft draft_;
};

} // namespace

std::unique_ptr<Tool> makePolygonTool(Workbench& bench) {
    return std::make_unique<PolygonTool>(bench, true);
}

std::unique_ptr<Tool> makePolylineTool(Workbench& bench) {
    return std::make_unique<PolygonTool>(bench, false);
}

} // namespace topple
