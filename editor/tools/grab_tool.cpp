#include "layers.h"
#include "workbench.h"

namespace topple {
namespace {

class GrabTool final : public Tool {
public:
    using Tool::Tool;
    ~GrabTool() override { letGo(); }

    void press(const Pointer& at) override {
        const Frame::Body* body = dynamicBodyAt(at.position);
        if (!body) return;
        grip_ = Grip{body->key, body->pose().inverse().point(at.position), at.position};
        bench.playback.send(input::Grab{body->key, at.position});
    }

    void move(const Pointer& at) override {
        if (!grip_) return;
        grip_->target = at.position;
        bench.playback.send(input::Pull{at.position});
    }

    void release(const Pointer&) override { letGo(); }

    bool busy() const override { return grip_.has_value(); }
    ToolCursor cursor() const override { return grip_ ? ToolCursor::ClosedHand : ToolCursor::OpenHand; }

    Phrase hint() const override {
        if (bench.playback.state() != Playback::State::Paused)
            return Phrase("Drag a body to move or throw it · F5 pauses · Shift+F5 puts everything back");
        return grip_ ? Phrase("Keep hold, and it follows when you step with F6 or play with F5")
                     : Phrase("F5 plays on · F6 takes one step · Shift+F5 puts everything back");
    }

    void draw(Painter& painter, const Palette& palette) const override {
        const auto& frame = bench.playback.frame();
        if (!grip_ || !frame) return;
        const Frame::Body* body = frame->find(grip_->body);
        if (!body) return;
        const Vec2 held = body->pose().point(grip_->anchor);
        painter.line(held, grip_->target, palette.playing, 1.5);
        painter.at(held).circle({}, 4, palette.canvas, palette.playing, 1.75);
    }

private:
    /// Kept here and not read from a frame, so that it follows the pointer while no steps are taken.
    struct Grip {
        Key body{};
        Vec2 anchor; ///< Local to the body.
        Vec2 target;
    };

    void letGo() {
        if (std::exchange(grip_, std::nullopt)) bench.playback.send(input::Release{});
    }

    /// The nearest in the frame that is on screen, which is what the player aimed at.
    const Frame::Body* dynamicBodyAt(Vec2 point) const {
        const auto& frame = bench.playback.frame();
        if (!frame) return nullptr;
        const SceneIndex& index = bench.index();
        double nearest = 2 * bench.tolerance();
        const Frame::Body* found = nullptr;
        for (const Frame::Body& state : frame->bodies) {
            const SceneIndex::BodyEntry* entry = index.find(state.key);
            if (!entry || entry->body->type != BodyType::Dynamic) continue;
            if (length(point - state.position) > entry->reach + nearest) continue;
            if (isHidden(index.scene(), {Kind::Body, state.key})) continue;
            for (const Figure& figure : entry->figures) {
                const double distance = figure.distanceTo(state.pose().inverse().point(point));
                if (distance > nearest) continue;
                nearest = distance;
                found = &state;
            }
        }
        return found;
    }

    std::optional<Grip> grip_;
};

} // namespace

std::unique_ptr<Tool> makeGrabTool(Workbench& bench) {
    return std::make_unique<GrabTool>(bench);
}

} // namespace topple
