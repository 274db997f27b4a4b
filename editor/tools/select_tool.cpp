#include "joint_handles.h"
#include "nesting.h"
#include "scene_picture.h"
#include "snapping.h"
#include "transform_handles.h"

namespace topple {
namespace {

using Grip = TransformHandles::Grip;

/// Only this many of a dragged body's corners, those nearest the pointer, look for others to snap to.
constexpr std::size_t mostSnappingCorners = 32;

class SelectTool final : public Tool {
public:
    using Tool::Tool;

    void press(const Pointer& at) override {
        start_ = at.position;
        before_ = bench.working().selection();
        state_ = State::Pressed;
        handle_ = at.alt ? std::nullopt : jointHandleAt(bench, at.position);
        if (handle_) return;
        target_ = targetAt(at);
        handles_ = TransformHandles::of(bench);
        grip_ = handles_ ? handles_->gripAt(at.position) : std::nullopt;
        if (!grip_ && target_ && !before_.contains(*target_))
            bench.working().select(at.shift ? before_.toggled(*target_) : Selection{*target_});
    }

    void move(const Pointer& at) override {
        if (state_ == State::Pressed && length(at.position - start_) > bench.tolerance()) beginDrag();
        if (state_ == State::Moving && handle_) {
            dragJointHandle(bench, *handle_, at);
        } else if (state_ == State::Moving) {
            motion_ = grip_ && handles_ ? handles_->drag(bench, *grip_, start_, at) : Motion::shift(shiftFor(at));
            const Phrase label = !grip_ ? Phrase("Move") : turning() ? Phrase("Rotate") : Phrase("Scale");
            bench.working().preview(label, [&](Scene& scene, Selection&) { transform(scene, load_, motion_); });
        } else if (state_ == State::Boxing) {
            box_ = {start_, start_};
            box_.include(at.position);
            std::vector<Ref> caught = bench.index().within(box_);
            if (!at.alt)
                for (Ref& ref : caught) ref = wholeOf(bench.working().scene(), ref, {});
            bench.working().select((at.shift ? before_ : Selection{}).with(std::move(caught)));
        }
    }

    void release(const Pointer& at) override {
        if (state_ == State::Moving) bench.working().commit();
        if (state_ == State::Pressed && !handle_) click(at);
        state_ = State::Idle;
        mark_.reset();
    }

    void doubleClick(const Pointer& at) override {
        if (!target_ || at.shift || at.alt) return;
        if (target_->kind == Kind::Compound) {
            goInside(*target_, at);
        } else if (!verticesOf(bench.index(), {*target_}).empty()) {
            bench.chooseTool("vertices"); // This destroys the tool, so nothing may follow.
        }
    }

    ~SelectTool() override {
        if (state_ == State::Boxing) bench.working().select(std::move(before_));
    }

    std::vector<ToolField> fields() override {
        if (!bench.options.snap) return {};
        Camera& camera = bench.camera;
        return {{"grid", Phrase("Grid size (0 follows the zoom)"), camera.gridSize, 0, 10000,
                 [&camera](double size) { camera.gridSize = roundTo(size, 0.01); }}};
    }

    bool busy() const override { return state_ != State::Idle; }

    ToolCursor cursor() const override {
        if (state_ == State::Moving) return ToolCursor::ClosedHand;
        return gripInUse() ? ToolCursor::OpenHand : ToolCursor::Arrow;
    }

    std::optional<Vec2> extent() const override {
        if (state_ != State::Moving || handle_ || !grip_ || !handles_ || turning()) return std::nullopt;
        return handles_->sizeAfter(motion_);
    }

    Phrase hint() const override {
        if (const auto handle = handleInUse()) return hintFor(*handle);
        if (const auto grip = gripInUse()) {
            if (*grip == Grip{}) return Phrase("Drag to turn · Shift keeps to steps of 15° · Esc cancels");
            return Phrase("Drag to scale, or across to mirror · Shift keeps proportions · Alt keeps the centre");
        }
        if (state_ == State::Moving) return Phrase("Shift locks to an axis · Ctrl inverts snapping · Esc cancels");
        if (state_ == State::Boxing) return Phrase("Shift adds to the selection · Esc cancels");
        return Phrase(
            "Click or drag to select · Shift+click adds · Alt+click picks what lies beneath · Space+drag pans");
    }

    void draw(Painter& painter, const Palette& palette) const override {
        if (state_ == State::Boxing) {
            painter.box(box_, palette.accent.faded(0.1), palette.accent, 1);
        } else if (state_ != State::Moving || grip_) {
            if (const auto handles = TransformHandles::of(bench)) handles->draw(painter, palette, gripInUse());
        }
        drawJointHandles(painter, palette, bench);
        if (mark_) drawSnapMark(painter, *mark_, palette);
        if (state_ != State::Idle || !bench.pointer || handleInUse() || gripInUse()) return;
        const auto hovered = targetAt(*bench.pointer);
        if (!hovered || bench.working().selection().contains(*hovered)) return;
        const Selection lit =
            hovered->kind == Kind::Compound ? bench.kinship().loadOf({*hovered}).records : Selection{*hovered};
        drawHighlight(painter, bench.index(), nullptr, lit, bench.camera.visible(), palette.selection.faded(0.8), false,
                      palette);
    }

private:
    enum class State : std::uint8_t { Idle, Pressed, Moving, Boxing };

    bool turning() const { return grip_ == Grip{}; }

    /// The topmost thing under the pointer; with Alt, the next beneath the one that is selected, in a compound or not.
    std::optional<Ref> targetAt(const Pointer& at) const {
        const std::vector<Ref> hits = bench.index().pick(at.position, bench.tolerance());
        if (hits.empty()) return std::nullopt;
        const Selection& selection = bench.working().selection();
        if (at.alt) {
            const auto selected = std::ranges::find_if(hits, [&](Ref hit) { return selection.contains(hit); });
            return selected == hits.end() || selected + 1 == hits.end() ? hits.front() : selected[1];
        }
        if (selection.empty()) return wholeOf(bench.working().scene(), hits.front(), {});
        if (selection.contains(hits.front())) return hits.front();
        // A shape or art that has been selected some other way can be dragged by its body.
        const Ref first = *selection.begin();
        const std::vector<Ref> entered = holdersOf(bench.working().scene(), first);
        if (!entered.empty() && entered.front() == hits.front()) return first;
        return wholeOf(bench.working().scene(), hits.front(), Selection(entered));
    }

    void goInside(Ref compound, const Pointer& at) {
        const std::vector<Ref> hits = bench.index().pick(at.position, bench.tolerance());
        if (hits.empty()) return;
        target_ = wholeOf(bench.working().scene(), hits.front(), {compound});
        bench.working().select({*target_});
    }

    /// The joint's handle that is being dragged, or that a press would take.
    std::optional<JointHandle> handleInUse() const {
        if (state_ != State::Idle) return handle_;
        return bench.pointer ? jointHandleAt(bench, bench.pointer->position) : std::nullopt;
    }

    std::optional<Grip> gripInUse() const {
        if (state_ != State::Idle) return grip_;
        const auto handles = bench.pointer ? TransformHandles::of(bench) : std::nullopt;
        return handles ? handles->gripAt(bench.pointer->position) : std::nullopt;
    }

    void beginDrag() {
        state_ = target_ || handle_ || grip_ ? State::Moving : State::Boxing;
        if (state_ == State::Boxing || handle_) return;
        load_ = bench.load();
        if (grip_ || !target_) return;
        corner_ = bench.index().bounds(bench.kinship().loadOf({*target_}).records).min;
        const std::vector<Key> under = bench.index().bodiesAt(start_, bench.tolerance());
        corners_ = under.empty() ? Ring{start_} : cornersOf(bench.index(), under.front());
        std::ranges::sort(corners_, {}, [&](Vec2 corner) { return length(corner - start_); });
        corners_.resize(std::min(corners_.size(), mostSnappingCorners));
    }

    /// Snapping puts a corner of the dragged thing on another's, or else its top left corner on the grid.
    /// Otherwise it moves by whole pixels.
    Vec2 shiftFor(const Pointer& at) {
        const Vec2 dragged = at.position - start_;
        const bool onGrid = bench.options.snap != at.control && std::isfinite(corner_.x);
        const Vec2 offset = onGrid ? corner_ : Vec2{};
        Vec2 shift = roundTo(offset + dragged, bench.snapStep(at)) - offset;
        mark_.reset();
        if (bench.options.snapVertices && !at.control) {
            double reach = 2 * bench.tolerance();
            for (const Vec2 corner : corners_) {
                const auto other = cornerNear(bench.index(), corner + dragged, reach, load_.records);
                if (!other) continue;
                reach = length(*other - corner - dragged);
                shift = *other - corner;
                mark_ = other;
            }
        }
        return at.shift ? lockedToAxis(shift, dragged) : shift;
    }

    void click(const Pointer& at) {
        if (!at.shift) {
            bench.working().select(target_ ? Selection{*target_} : Selection{});
        } else if (target_) {
            bench.working().select(before_.toggled(*target_));
        }
    }

    State state_ = State::Idle;
    Vec2 start_;
    Aabb box_;
    Selection before_;
    std::optional<Ref> target_;
    std::optional<JointHandle> handle_;
    std::optional<TransformHandles> handles_; ///< As they were at the press.
    std::optional<Grip> grip_;

    Load load_;
    Motion motion_;
    Vec2 corner_;
    Ring corners_;
    std::optional<Vec2> mark_;
};

} // namespace

std::unique_ptr<Tool> makeSelectTool(Workbench& bench) {
    return std::make_unique<SelectTool>(bench);
}

} // namespace topple
