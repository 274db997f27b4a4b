#include "workbench.h"

namespace topple {
namespace {

class GrabTool final : public Tool {
public:
    using Tool::Tool;
    ~GrabTool() override { letGo(); }

    void press(const Pointer& at) override {
        const Key body = dynamicBodyAt(at.position);
        holding_ = body != Key::None;
        if (holding_) bench.playback.send(input::Grab{body, at.position});
    }

    void move(const Pointer& at) override {
        if (holding_) bench.playback.send(input::Pull{at.position});
    }

    void release(const Pointer&) override { letGo(); }

    bool busy() const override { return holding_; }
    ToolCursor cursor() const override { return holding_ ? ToolCursor::ClosedHand : ToolCursor::OpenHand; }
    Phrase hint() const override { return Phrase("Drag a body to move or throw it · Stop puts everything back"); }

    void draw(Painter& painter, const Palette& palette) const override {
        const auto& frame = bench.playback.frame();
        if (!holding_ || !frame || !frame->grip) return;
        painter.line(frame->grip->held, frame->grip->target, palette.playing, 1.5);
        painter.at(frame->grip->held).circle({}, 4, palette.canvas, palette.playing, 1.75);
    }

private:
    void letGo() {
        if (std::exchange(holding_, false)) bench.playback.send(input::Release{});
    }

    /// The nearest in the frame that is on screen, which is what the player aimed at.
    Key dynamicBodyAt(Vec2 point) const {
        const auto& frame = bench.playback.frame();
        if (!frame) return Key::None;
        const SceneIndex& index = bench.index();
        double nearest = 2 * bench.tolerance();
        Key found = Key::None;
        for (const Frame::Body& state : frame->bodies) {
            const SceneIndex::BodyEntry* entry = index.find(state.key);
            if (!entry || entry->body->type != BodyType::Dynamic) continue;
            if (length(point - state.position) > entry->reach + nearest) continue;
            for (const Figure& figure : entry->figures) {
                const double distance = figure.distanceTo(state.pose().inverse().point(point));
                if (distance > nearest) continue;
                nearest = distance;
                found = state.key;
            }
        }
        return found;
    }

    bool holding_ = false;
};

} // namespace

std::unique_ptr<Tool> makeGrabTool(Workbench& bench) {
    return std::make_unique<GrabTool>(bench);
}

} // namespace topple
