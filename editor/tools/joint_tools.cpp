#include "edits.h"
#include "glyphs.h"
#include "scene_picture.h"
#include "workbench.h"

#include <array>

namespace topple {
namespace {

using scene::JointType;

/// The body at `depth` under the pointer, 0 being the topmost; or the world if there are not so many.
Key bodyUnder(Workbench& bench, const Pointer& at, std::size_t depth) {
    const std::vector<Key> bodies = bench.index().bodiesAt(at.position, depth == 0 ? bench.tolerance() : 0);
    return depth < bodies.size() ? bodies[depth] : scene::builtin::world;
}

/// The origin of the body under the pointer if that is close, so that a wheel gets its axle dead centre.
Vec2 centredIfNear(Workbench& bench, const Pointer& at, Vec2 otherwise) {
    const scene::Body* body = bench.document.scene().bodies.find(bodyUnder(bench, at, 0));
    return body && length(body->position - at.position) <= 2 * bench.tolerance() ? body->position : otherwise;
}

/// A Space refuses a joint that has no dynamic body, and with it the whole level.
bool canJoin(const Workbench& bench, Hold first, Hold second) {
    const auto isDynamic = [&](Hold hold) {
        const scene::Body* body = bench.document.scene().bodies.find(hold.body);
        return body && body->type == BodyType::Dynamic;
    };
    return first.body != second.body && (isDynamic(first) || isDynamic(second));
}

/// Why the joint cannot be made, if it holds two bodies and that is not enough; or else `usual`.
Phrase refusalOr(const Workbench& bench, Hold first, Hold second, Phrase usual) {
    if (first.body == second.body || canJoin(bench, first, second)) return usual;
    return Phrase("Nothing here can move · A joint needs at least one dynamic body");
}

/// Shows the joint that would be made, and the bodies that it would hold.
void drawProposal(Painter& painter, const Palette& palette, Workbench& bench, JointType type, Hold first, Hold second) {
    drawHighlight(painter, bench.index(), nullptr, {{Kind::Body, first.body}, {Kind::Body, second.body}},
                  bench.camera.visible(), palette.joint, false, palette);
    drawJoint(painter, {.type = type}, std::array{first.point, second.point},
              canJoin(bench, first, second) ? palette.joint : palette.faintText, palette);
}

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
            join(bench.document, type_, hold(at, 1), hold(at, 0));
    }

    bool busy() const override { return pressed_; }

    Phrase hint() const override {
        const auto usual =
            Phrase("Click where two bodies overlap to join them, or on one body to join it to the world");
        return bench.pointer ? refusalOr(bench, hold(*bench.pointer, 1), hold(*bench.pointer, 0), usual) : usual;
    }

    void draw(Painter& painter, const Palette& palette) const override {
        if (bench.pointer)
            drawProposal(painter, palette, bench, type_, hold(*bench.pointer, 1), hold(*bench.pointer, 0));
    }

private:
    Hold hold(const Pointer& at, std::size_t depth) const {
        return {bodyUnder(bench, at, depth), centredIfNear(bench, at, bench.snapped(at))};
    }

    JointType type_;
    bool pressed_ = false;
};

/// Joins two points, by one drag or by two clicks.
class LinkTool final : public Tool {
public:
    using Tool::Tool;

    void press(const Pointer& at) override {
        if (!first_) first_ = hold(at);
    }

    void release(const Pointer& at) override {
        if (!first_) return;
        const Hold second = hold(at);
        if (!canJoin(bench, *first_, second) || length(second.point - first_->point) <= bench.tolerance()) return;
        join(bench.document, JointType::Distance, *std::exchange(first_, std::nullopt), second);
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
        drawProposal(painter, palette, bench, JointType::Distance, first_.value_or(second), second);
    }

private:
    Hold hold(const Pointer& at) const {
        const Vec2 point = centredIfNear(bench, at, first_ ? bench.snappedFrom(first_->point, at) : bench.snapped(at));
        return {bodyUnder(bench, {point}, 0), point};
    }

    std::optional<Hold> first_;
};

} // namespace

std::unique_ptr<Tool> makePivotTool(Workbench& bench) {
    return std::make_unique<PinTool>(bench, JointType::Pivot);
}

std::unique_ptr<Tool> makeWeldTool(Workbench& bench) {
    return std::make_unique<PinTool>(bench, JointType::Weld);
}

std::unique_ptr<Tool> makeDistanceTool(Workbench& bench) {
    return std::make_unique<LinkTool>(bench);
}

} // namespace topple
