#include "edits.h"
#include "joint_handles.h"
#include "scene_picture.h"
#include "workbench.h"

namespace topple {
namespace {

class SelectTool final : public Tool {
public:
    using Tool::Tool;

    void press(const Pointer& at) override {
        start_ = at.position;
        before_ = bench.document.selection();
        state_ = State::Pressed;
        handle_ = at.alt ? std::nullopt : jointHandleAt(bench, at.position);
        if (handle_) return;
        target_ = targetAt(at);
        if (target_ && !before_.contains(*target_))
            bench.document.select(at.shift ? before_.toggled(*target_) : Selection{*target_});
    }

    void move(const Pointer& at) override {
        if (state_ == State::Pressed && length(at.position - start_) > bench.tolerance()) beginDrag();
        if (state_ == State::Moving && handle_) {
            dragJointHandle(bench, *handle_, at);
        } else if (state_ == State::Moving) {
            const Vec2 shift = shiftFor(at);
            bench.document.preview(Phrase("Move"), [&](Scene& scene, Selection&) { translate(scene, moved_, shift); });
        } else if (state_ == State::Boxing) {
            box_ = {start_, start_};
            box_.include(at.position);
            bench.document.select((at.shift ? before_ : Selection{}).with(bench.index().within(box_)));
        }
    }

    void release(const Pointer& at) override {
        if (state_ == State::Moving) bench.document.commit();
        if (state_ == State::Pressed && !handle_) click(at);
        state_ = State::Idle;
    }

    void doubleClick(const Pointer& at) override {
        if (!target_ || at.shift || at.alt || verticesOf(bench.index(), {*target_}).empty()) return;
        bench.chooseTool("vertices"); // This destroys the tool, so nothing may follow.
    }

    ~SelectTool() override {
        if (state_ == State::Boxing) bench.document.select(std::move(before_));
    }

    bool busy() const override { return state_ != State::Idle; }
    ToolCursor cursor() const override { return state_ == State::Moving ? ToolCursor::ClosedHand : ToolCursor::Arrow; }

    Phrase hint() const override {
        if (const auto handle = handleInUse()) return hintFor(*handle);
        if (state_ == State::Moving) return Phrase("Shift locks to an axis · Ctrl inverts snapping · Esc cancels");
        if (state_ == State::Boxing) return Phrase("Shift adds to the selection · Esc cancels");
        return Phrase(
            "Click or drag to select · Shift+click adds · Alt+click picks what lies beneath · Space+drag pans");
    }

    void draw(Painter& painter, const Palette& palette) const override {
        if (state_ == State::Boxing) painter.box(box_, palette.accent.faded(0.1), palette.accent, 1);
        drawJointHandles(painter, palette, bench);
        if (state_ != State::Idle || !bench.pointer || handleInUse()) return;
        const auto hovered = targetAt(*bench.pointer);
        if (hovered && !bench.document.selection().contains(*hovered))
            drawHighlight(painter, bench.index(), nullptr, {*hovered}, bench.camera.visible(),
                          palette.selection.faded(0.8), false, palette);
    }

private:
    enum class State : std::uint8_t { Idle, Pressed, Moving, Boxing };

    /// The topmost thing under the pointer; with Alt, the next beneath the one that is selected.
    std::optional<Ref> targetAt(const Pointer& at) const {
        const std::vector<Ref> hits = bench.index().pick(at.position, bench.tolerance());
        if (hits.empty()) return std::nullopt;
        const auto selected =
            std::ranges::find_if(hits, [&](Ref hit) { return bench.document.selection().contains(hit); });
        if (!at.alt || selected == hits.end() || selected + 1 == hits.end()) return hits.front();
        return selected[1];
    }

    /// The joint's handle that is being dragged, or that a press would take.
    std::optional<JointHandle> handleInUse() const {
        if (state_ != State::Idle) return handle_;
        return bench.pointer ? jointHandleAt(bench, bench.pointer->position) : std::nullopt;
    }

    void beginDrag() {
        state_ = target_ || handle_ ? State::Moving : State::Boxing;
        if (!target_ || handle_) return;
        moved_ = withInnerJoints(bench.index(), bench.document.selection());
        corner_ = bench.index().bounds({*target_}).min;
    }

    /// Snapping puts the dragged thing's top left corner on the grid. Otherwise it moves by whole pixels.
    Vec2 shiftFor(const Pointer& at) const {
        const Vec2 dragged = at.position - start_;
        const Vec2 offset = bench.options.snap != at.control ? corner_ : Vec2{};
        Vec2 shift = roundTo(offset + dragged, bench.snapStep(at)) - offset;
        if (at.shift) (std::abs(dragged.x) < std::abs(dragged.y) ? shift.x : shift.y) = 0;
        return shift;
    }

    void click(const Pointer& at) {
        if (!at.shift) {
            bench.document.select(target_ ? Selection{*target_} : Selection{});
        } else if (target_) {
            bench.document.select(before_.toggled(*target_));
        }
    }

    State state_ = State::Idle;
    Vec2 start_;
    Vec2 corner_;
    Aabb box_;
    std::optional<Ref> target_;
    std::optional<JointHandle> handle_;
    Selection before_;
    Selection moved_;
};

} // namespace

std::unique_ptr<Tool> makeSelectTool(Workbench& bench) {
    return std::make_unique<SelectTool>(bench);
}

} // namespace topple
