#include "glyphs.h"
#include "joint_handles.h"
#include "joint_holds.h"
#include "joint_makers.h"

#include <array>

namespace topple {
namespace {

using scene::JointType;

void join(Document& document, JointType type, Hold first, Hold second) {
    document.edit(Phrase("Add Joint"),
                  [&](Scene& scene, Selection& selection) { selection = {addJoint(scene, type, first, second)}; });
}

/// A click joins the top two bodies at one point, or a lone body to the world.
class PinTool final : public Tool {
public:
    PinTool(Workbench& workbench, JointType type) : Tool(workbench), type_(type) {}

    void press(const Pointer&) override { pressed_ = true; }

    void release(const Pointer& at) override {
        if (std::exchange(pressed_, false) && canJoin(bench, hold(at, 1), hold(at, 0)))
            join(bench.working(), type_, hold(at, 1), hold(at, 0));
    }

    bool busy() const override { return pressed_; }

    Phrase hint() const override {
        const auto usual =
            Phrase("Click where two bodies overlap to join them, or on one body to join it to the world");
        return bench.pointer ? refusalOr(bench, hold(*bench.pointer, 1), hold(*bench.pointer, 0), usual) : usual;
    }

    void draw(Painter& painter, const Palette& palette) const override {
        if (bench.pointer)
            drawProposal(painter, palette, bench, {.type = type_}, hold(*bench.pointer, 1), hold(*bench.pointer, 0));
    }

private:
    Hold hold(const Pointer& at, std::size_t depth) const { return holdAt(bench, at, depth); }

    JointType type_;
    bool pressed_ = false;
};

/// Joins two points with a rod or a spring, by one drag or by two clicks.
class LinkTool final : public Tool {
public:
    LinkTool(Workbench& workbench, bool spring) : Tool(workbench), spring_(spring) {}

    void press(const Pointer& at) override {
        if (!first_) first_ = hold(at);
    }

    void release(const Pointer& at) override {
        if (!first_) return;
        const Hold second = hold(at);
        if (!canJoin(bench, *first_, second) || length(second.point - first_->point) <= bench.tolerance()) return;
        const Hold first = *std::exchange(first_, std::nullopt);
        if (spring_) {
            bench.working().edit(Phrase("Add Spring"), [&](Scene& scene, Selection& selection) {
                selection = addSpring(scene, first, second);
            });
        } else {
            join(bench.working(), JointType::Distance, first, second);
        }
    }

    bool busy() const override { return first_.has_value(); }

    Phrase hint() const override {
        if (!first_) return Phrase("Drag from one body to another · An end on empty space holds on to the world");
        const auto usual = Phrase("Finish on another body, or on the world · Shift locks the angle · Esc cancels");
        return bench.pointer ? refusalOr(bench, *first_, hold(*bench.pointer), usual) : usual;
    }

    void draw(Painter& painter, const Palette& palette) const override {
        if (!bench.pointer) return;
        const Hold second = hold(*bench.pointer);
        drawProposal(painter, palette, bench, {.type = JointType::Distance, .stiff = !spring_}, first_.value_or(second),
                     second);
    }

private:
    Hold hold(const Pointer& at) const { return holdFrom(bench, first_, at); }

    bool spring_;
    std::optional<Hold> first_;
};

/// Ties the turning of two bodies: those under a click, or those at the ends of a drag.
class TurnTool final : public Tool {
public:
    TurnTool(Workbench& workbench, JointType type) : Tool(workbench), type_(type) {}

    void press(const Pointer& at) override { start_ = at; }

    void release(const Pointer& at) override {
        const auto [first, second] = holds(at);
        if (std::exchange(start_, std::nullopt) && canJoin(bench, first, second))
            join(bench.working(), type_, first, second);
    }

    bool busy() const override { return start_.has_value(); }

    Phrase hint() const override {
        const auto usual = Phrase("Click a body to join it to what lies beneath, or drag from one body to another");
        if (!bench.pointer) return usual;
        const auto [first, second] = holds(*bench.pointer);
        return refusalOr(bench, first, second, usual);
    }

    void draw(Painter& painter, const Palette& palette) const override {
        if (!bench.pointer) return;
        const auto [first, second] = holds(*bench.pointer);
        drawProposal(painter, palette, bench, {.type = type_}, first, second);
    }

private:
    /// The world comes first, so that a positive rate or limit is always clockwise.
    std::pair<Hold, Hold> holds(const Pointer& at) const {
        const Hold here = holdAt(bench, at, 0);
        const Hold start = holdAt(bench, start_.value_or(at), 0);
        if (start.body == here.body) return {holdAt(bench, at, 1), here};
        return here.body == scene::builtin::world ? std::pair(here, start) : std::pair(start, here);
    }

    JointType type_;
    std::optional<Pointer> start_;
};

/// A press takes hold of the top two bodies, and the drag says how far the upper one may slide or swing.
class TravelTool final : public Tool {
public:
    /// `type` is Line, or Pivot for a hinge.
    TravelTool(Workbench& workbench, JointType type) : Tool(workbench), type_(type) {}

    void press(const Pointer& at) override {
        base_ = holdAt(bench, at, 1);
        if (const Hold top = holdAt(bench, at, 0); canJoin(bench, base_, top)) mover_ = top;
        move(at);
    }

    void move(const Pointer& at) override {
        if (mover_) type_ == JointType::Line ? previewLine(at) : previewHinge(at);
    }

    void release(const Pointer& at) override {
        move(at);
        if (std::exchange(mover_, std::nullopt)) bench.working().commit();
    }

    bool busy() const override { return mover_.has_value(); }

    Phrase hint() const override {
        const bool line = type_ == JointType::Line;
        if (mover_)
            return line ? Phrase("Let go at the end of its travel · Shift locks the angle · Esc cancels")
                        : Phrase("Alt lets it swing one way only · Shift keeps to steps of 15° · Esc cancels");
        const auto usual = line ? Phrase("Drag from a body to as far as it may slide")
                                : Phrase("Press on a body where its hinge goes, and drag to as far as it may swing");
        if (!bench.pointer) return usual;
        return refusalOr(bench, holdAt(bench, *bench.pointer, 1), holdAt(bench, *bench.pointer, 0), usual);
    }

    void draw(Painter& painter, const Palette& palette) const override {
        if (bench.working().inGesture()) {
            drawJointHandles(painter, palette, bench);
        } else if (bench.pointer) {
            drawProposal(painter, palette, bench, {.type = type_}, holdAt(bench, *bench.pointer, 1),
                         holdAt(bench, *bench.pointer, 0));
        }
    }

private:
    bool pulled(const Pointer& at) const { return length(at.position - mover_->point) > 3 * bench.tolerance(); }

    void previewLine(const Pointer& at) {
        const Vec2 travel = bench.snappedFrom(mover_->point, at) - mover_->point;
        if (!pulled(at) || travel == Vec2{}) return bench.working().cancel();
        bench.working().preview(Phrase("Add Joint"), [&](Scene& scene, Selection& selection) {
            selection = addLine(scene, base_.body, *mover_, travel);
        });
    }

    void previewHinge(const Pointer& at) {
        const double turn = angleOf(at.position - mover_->point) - armAngle(bench.index(), mover_->body, mover_->point);
        const double swing = pulled(at) ? snappedAngle(std::remainder(turn, 2 * pi), at) : pi / 4;
        const double back = at.alt ? 0 : -swing;
        bench.working().preview(Phrase("Add Hinge"), [&](Scene& scene, Selection& selection) {
            selection = addHinge(scene, base_.body, *mover_, std::min(swing, back), std::max(swing, back));
        });
    }

    JointType type_;
    Hold base_;
    std::optional<Hold> mover_;
};

/// Four clicks follow the rope: a load, its wheel, the other wheel and the other load.
class PulleyTool final : public Tool {
public:
    using Tool::Tool;

    void press(const Pointer& at) override {
        const Hold next = hold(at);
        if (route_.size() % 2 == 1 && !canJoin(bench, route_.back(), next)) return;
        if (route_.empty() && !isDynamic(bench.working().scene(), next.body)) return;
        route_.push_back(next);
        if (route_.size() < 4) return;
        const std::vector<Hold> route = std::exchange(route_, {});
        bench.working().edit(Phrase("Add Joint"), [&](Scene& scene, Selection& selection) {
            selection = addPulley(scene, {route[0], route[1], route[2], route[3]});
        });
    }

    bool key(ToolKey pressed) override {
        if (pressed != ToolKey::Backspace || route_.empty()) return false;
        route_.pop_back();
        return true;
    }

    bool busy() const override { return !route_.empty(); }

    Phrase hint() const override {
        static constexpr std::array steps{
            Phrase("Click the first load, which must be a dynamic body"),
            Phrase("Click where its rope goes over a wheel · Shift locks the angle · Esc cancels"),
            Phrase("Click where the second wheel goes · Backspace goes back · Esc cancels"),
            Phrase("Click the second load, which must be a dynamic body · Backspace goes back · Esc cancels")};
        return steps.at(route_.size());
    }

    void draw(Painter& painter, const Palette& palette) const override {
        Ring places;
        for (const Hold held : route_) places.push_back(held.point);
        if (bench.pointer) places.push_back(hold(*bench.pointer).point);
        drawJoint(painter, {.type = JointType::Pulley}, places, {}, palette.joint, palette);
    }

private:
    Hold hold(const Pointer& at) const {
        return holdFrom(bench, route_.empty() ? std::nullopt : std::optional(route_.back()), at);
    }

    std::vector<Hold> route_;
};

} // namespace

std::unique_ptr<Tool> makePivotTool(Workbench& bench) {
    return std::make_unique<PinTool>(bench, JointType::Pivot);
}

std::unique_ptr<Tool> makeWeldTool(Workbench& bench) {
    return std::make_unique<PinTool>(bench, JointType::Weld);
}

std::unique_ptr<Tool> makeDistanceTool(Workbench& bench) {
    return std::make_unique<LinkTool>(bench, false);
}

std::unique_ptr<Tool> makeSpringTool(Workbench& bench) {
    return std::make_unique<LinkTool>(bench, true);
}

std::unique_ptr<Tool> makeAngleTool(Workbench& bench) {
    return std::make_unique<TurnTool>(bench, JointType::Angle);
}

std::unique_ptr<Tool> makeMotorTool(Workbench& bench) {
    return std::make_unique<TurnTool>(bench, JointType::Motor);
}

std::unique_ptr<Tool> makeLineTool(Workbench& bench) {
    return std::make_unique<TravelTool>(bench, JointType::Line);
}

std::unique_ptr<Tool> makeHingeTool(Workbench& bench) {
    return std::make_unique<TravelTool>(bench, JointType::Pivot);
}

std::unique_ptr<Tool> makePulleyTool(Workbench& bench) {
    return std::make_unique<PulleyTool>(bench);
}

} // namespace topple
