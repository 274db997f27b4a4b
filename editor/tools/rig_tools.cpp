#include "glyphs.h"
#include "joint_holds.h"
#include "joint_makers.h"
#include "scene_picture.h"

// Tools that make new bodies, and the joints that hold them.
namespace topple {
namespace {

/// Drags a wheel out from its axle, like a circle.
class WheelTool final : public Tool {
public:
    using Tool::Tool;

    void press(const Pointer& at) override { axle_ = bench.snapped(at); }

    void move(const Pointer& at) override {
        if (axle_) radius_ = roundTo(length(at.position - *axle_), bench.snapStep(at));
    }

    void release(const Pointer& at) override {
        move(at);
        if (const auto body = chassis(); body && radius_ > bench.tolerance()) {
            bench.working().edit(Phrase("Add Wheel"), [&](Scene& scene, Selection& selection) {
                selection = addWheel(scene, {*body, *axle_}, radius_);
            });
        }
        axle_.reset();
        radius_ = 0;
    }

    bool busy() const override { return axle_.has_value(); }

    std::optional<Vec2> extent() const override {
        return axle_ ? std::optional(Vec2{2 * radius_, 2 * radius_}) : std::nullopt;
    }

    Phrase hint() const override {
        if (!axle_) return Phrase("Drag a wheel out from its axle, on or beside the body that it is to carry");
        return chassis() ? Phrase("Let go to fit the wheel · Ctrl inverts snapping · Esc cancels")
                         : Phrase("The wheel must touch a dynamic body · Esc cancels");
    }

    void draw(Painter& painter, const Palette& palette) const override {
        if (!axle_ || radius_ <= 0) return;
        const auto body = chassis();
        const Color color = body ? palette.accent : palette.faintText;
        painter.circle(*axle_, radius_, color.faded(0.18), color, 1.5);
        if (body)
            drawHighlight(painter, bench.index(), nullptr, {{Kind::Body, *body}}, bench.camera.visible(), palette.joint,
                          false, palette);
    }

private:
    /// The largest dynamic body at the axle, or else that the wheel touches: not a neighbouring wheel.
    std::optional<Key> chassis() const {
        if (!axle_) return std::nullopt;
        for (const double within : {0.0, radius_}) {
            std::vector<Key> bodies = bench.index().bodiesAt(*axle_, within);
            std::erase_if(bodies, [&](Key body) { return !isDynamic(bench.working().scene(), body); });
            if (!bodies.empty())
                return std::ranges::max(bodies, {}, [&](Key body) { return bench.index().find(body)->reach; });
        }
        return std::nullopt;
    }

    std::optional<Vec2> axle_;
    double radius_ = 0;
};

/// Points at equal steps along a path, about `step` apart, with both of its ends. None if it is under half a step.
Ring evenlySpaced(const Ring& path, double step) {
    double total = 0;
    for (std::size_t i = 1; i < path.size(); ++i) total += length(path[i] - path[i - 1]);
    const auto count = static_cast<std::size_t>(std::round(total / step));
    if (count == 0) return {};

    Ring points{path.front()};
    double walked = 0;
    const auto next = [&] { return total * static_cast<double>(points.size()) / static_cast<double>(count); };
    for (std::size_t i = 1; i < path.size(); ++i) {
        const Vec2 leg = path[i] - path[i - 1];
        while (points.size() < count && next() <= walked + length(leg))
            points.push_back(path[i - 1] + unit(leg) * (next() - walked));
        walked += length(leg);
    }
    points.push_back(path.back());
    return points;
}

/// Lays a rope or a bridge along a stroke. Its links are of one size on screen, so zooming in makes a finer one.
class ChainTool final : public Tool {
public:
    ChainTool(Workbench& workbench, bool bridge) : Tool(workbench), bridge_(bridge) {}

    void press(const Pointer& at) override { stroke_ = {bench.snapped(at)}; }

    void move(const Pointer& at) override {
        if (stroke_.empty()) return;
        if (at.shift) stroke_.resize(1);
        stroke_.push_back(at.shift ? bench.snappedFrom(stroke_.front(), at) : at.position);
        chain_ = alongStroke();
    }

    void release(const Pointer& at) override {
        move(at);
        stroke_.clear();
        const Chain chain = std::exchange(chain_, {});
        if (chain.pins.empty()) return;
        bench.working().edit(bridge_ ? Phrase("Add Bridge") : Phrase("Add Rope"),
                             [&](Scene& scene, Selection& selection) { selection = addChain(scene, chain); });
    }

    bool busy() const override { return !stroke_.empty(); }

    Phrase hint() const override {
        return bridge_ ? Phrase("Drag from one bank to the other · Shift keeps it straight · Esc cancels")
                       : Phrase("Drag from where it hangs · End on a body to tie it on · Shift keeps it straight");
    }

    void draw(Painter& painter, const Palette& palette) const override {
        if (chain_.pins.empty()) return;
        const Selection held{{Kind::Body, chain_.first}, {Kind::Body, chain_.last.value_or(Key::None)}};
        drawHighlight(painter, bench.index(), nullptr, held, bench.camera.visible(), palette.joint, false, palette);
        painter.strokePath(chain_.pins, palette.accent.faded(0.5), chain_.thickness * painter.scale());
        for (const Vec2 pin : chain_.pins) drawVertex(painter, pin, palette.joint, palette);
    }

private:
    /// Takes off the end of the path that lies inside `body`, where links would be pushed out.
    void trim(Ring& path, Key body) const {
        while (path.size() > 1 && std::ranges::count(bench.index().bodiesAt(path[path.size() - 2], 0), body) > 0)
            path.pop_back();
    }

    Chain alongStroke() const {
        const double pixel = 1 / bench.camera.zoom;
        const double link = (bridge_ ? 32 : 24) * pixel;
        Chain chain{.planks = bridge_,
                    .thickness = std::max(roundTo((bridge_ ? 10 : 6) * pixel, 0.5), 0.5),
                    .first = bodyUnder(bench, {stroke_.front()}, 0)};
        const Key last = bodyUnder(bench, {stroke_.back()}, 0);
        if (bridge_ || last != scene::builtin::world) chain.last = last;

        Ring path = evenlySpaced(stroke_, pixel);
        for (const Key body : {last, chain.first}) {
            trim(path, body);
            std::ranges::reverse(path);
        }
        // Where the stroke doubles back, two pins may fall together.
        for (const Vec2 pin : evenlySpaced(path, link))
            if (chain.pins.empty() || length(pin - chain.pins.back()) > link / 4)
                chain.pins.push_back(roundTo(pin, bench.camera.zoom > 2 ? 0.1 : 1));
        if (chain.pins.size() < 2) chain.pins.clear();
        return chain;
    }

    bool bridge_;
    Ring stroke_;
    Chain chain_;
};

} // namespace

std::unique_ptr<Tool> makeWheelTool(Workbench& bench) {
    return std::make_unique<WheelTool>(bench);
}

std::unique_ptr<Tool> makeRopeTool(Workbench& bench) {
    return std::make_unique<ChainTool>(bench, false);
}

std::unique_ptr<Tool> makeBridgeTool(Workbench& bench) {
    return std::make_unique<ChainTool>(bench, true);
}

} // namespace topple
