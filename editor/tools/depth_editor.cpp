#include "depth_editor.h"

#include "depth.h"
#include "depth_bars.h"
#include "depth_guides.h"
#include "layers.h"
#include "nesting.h"
#include "workbench.h"

#include <ranges>

namespace topple {
namespace {

// Screen pixels.
constexpr double reach = 3;
constexpr double laneReach = 5;
constexpr double labelHeight = 16;
constexpr double margin = 10;

/// Beyond this, a thing is a thousandth of its size.
constexpr double farthestDrag = 1000 * eyeDistance;
/// How much of the view's width the canvas's takes up, which leaves room to see the field of view spread.
constexpr double canvasShare = 0.45;

} // namespace

Camera cameraFollowing(const Camera& followed, Vec2 viewport) {
    const double share = std::min(viewport.x / followed.viewport.x, viewport.y / followed.viewport.y);
    return {.center = followed.center, .zoom = followed.zoom * share, .viewport = viewport};
}

void DepthEditor::update(Workbench& bench, Vec2 viewport, Look look) {
    const DepthRange depths = picture_.follow(bench.index(), bench.playback.frame());
    if (!drag_ && !zoomed_) axis_ = DepthAxis::fitting(depths, margin, viewport.y - margin);
    camera_ = {.center = {bench.camera.center.x, 0},
               .zoom = bench.camera.zoom * canvasShare * viewport.x / bench.camera.viewport.x,
               .viewport = viewport};
    look.projection = Projection::Xz;
    look.axis = axis_;
    picture_.update(bench.index(), bench.playback.frame(), camera_, look);
    layOutLanes(bench.document.scene());
}

// Labels keep to the left edge, clear of the bars, and those that would overlap push each other apart.
void DepthEditor::layOutLanes(const Scene& scene) {
    lanes_.clear();
    for (const scene::Layer& layer : scene.layers) {
        const double y = std::round(axis_.toScreen(layer.z));
        const double width = std::min(14 + 6.5 * static_cast<double>(layer.id.size()), 90.0);
        if (y >= 0 && y <= camera_.viewport.y) lanes_.push_back({layer.key, y, {{4, y}, {4 + std::round(width), y}}});
    }
    std::ranges::stable_sort(lanes_, {}, &Lane::y);
    double limit = 0;
    for (Lane& lane : lanes_) limit = lane.label.max.y = std::max(lane.y + labelHeight / 2, limit + labelHeight);
    limit = std::max(camera_.viewport.y, labelHeight * static_cast<double>(lanes_.size()));
    for (Lane& lane : lanes_ | std::views::reverse) {
        lane.label.max.y = std::min(lane.label.max.y, limit);
        limit = lane.label.min.y = lane.label.max.y - labelHeight;
    }
}

void DepthEditor::drawGuides(Workbench& bench, DrawList& list, const Look& look) const {
    drawDepthGuides(list, bench.document.scene(), camera_, axis_, bench.camera.visible().size().x, look.palette,
                    look.pixelRatio);
}

void DepthEditor::drawSelection(Workbench& bench, DrawList& list, const Look& look) const {
    Painter painter(list, {}, look.pixelRatio);
    const Color color = look.palette.selection;
    for (const Ref ref : bench.load().records) {
        const Aabb bar = barOf(bench.index(), bench.playback.frame().get(), ref, camera_, axis_);
        if (bar.overlaps({{}, camera_.viewport})) painter.box(bar, color.faded(0.25), color, 1.5);
    }
    for (const Lane& lane : lanes_) {
        const double y = lane.y;
        const Vec2 tip{lane.label.max.x, lane.label.center().y};
        if (tip.y != y) painter.line(tip, {tip.x + 12, y}, look.palette.dimText, 1);
        if (bench.document.selection().contains({Kind::Layer, lane.layer}))
            painter.box({{-2, y - 6}, {camera_.viewport.x + 2, y + 6}}, color.faded(0.08), color.faded(0.6), 1);
    }
}

// Bars at one depth hide each other, so one that is selected comes first, and then the narrowest.
std::optional<Ref> DepthEditor::barAt(Workbench& bench, Vec2 point) const {
    const SceneIndex& index = bench.index();
    const Frame* frame = bench.playback.frame().get();
    const double x = camera_.toWorld(point).x;
    const double slack = (reach + 2) / camera_.zoom;
    const Aabb all{{-1e12, -1e12}, {1e12, 1e12}};
    const Aabb column{{x - slack, all.min.y}, {x + slack, all.max.y}};
    std::optional<Ref> best;
    std::tuple<double, bool, double> bestRank;
    for (Ref ref : index.overlapping(frame ? all : column)) {
        const Aabb bar = barOf(index, frame, ref, camera_, axis_);
        if (bar.empty() || !bar.inflated(reach).contains(point) || !isPickable(index.scene(), ref)) continue;
        const scene::Image* art = index.scene().images.find(ref.key);
        if (art && art->z == 0 && index.find(art->body) && !bench.document.selection().contains(ref))
            ref = {Kind::Body, art->body};
        const std::tuple rank(std::floor(std::abs(bar.center().y - point.y) / 4), !bench.load().records.contains(ref),
                              bar.size().x);
        if (best && rank > bestRank) continue;
        best = ref;
        bestRank = rank;
    }
    return best;
}

std::optional<Ref> DepthEditor::targetAt(Workbench& bench, Vec2 point) const {
    const Scene& scene = bench.document.scene();
    const auto laneWhere = [&](const auto& test) -> std::optional<Ref> {
        for (const Lane& lane : lanes_) {
            const scene::Layer* layer = scene.layers.find(lane.layer);
            if (layer && !layer->locked && !layer->hidden && test(lane)) return Ref{Kind::Layer, lane.layer};
        }
        return std::nullopt;
    };
    if (const auto lane = laneWhere([&](const Lane& it) { return it.label.contains(point); })) return lane;
    if (const auto bar = barAt(bench, point)) return bar;
    return laneWhere([&](const Lane& it) { return std::abs(it.y - point.y) <= laneReach; });
}

void DepthEditor::press(Workbench& bench, const Pointer& at) {
    bench.interrupt();
    const Scene& scene = bench.document.scene();
    Drag drag{targetAt(bench, at.position), bench.document.selection(), at.position.y};
    if (drag.target) {
        drag.startDepth = depthOf(scene, *drag.target);
        if (!at.alt && !drag.before.contains(*drag.target)) drag.target = wholeOf(scene, *drag.target);
        if (!drag.before.contains(*drag.target))
            bench.document.select(at.shift ? drag.before.toggled(*drag.target) : Selection{*drag.target});
    }
    drag_ = std::move(drag);
}

double DepthEditor::snapped(Workbench& bench, const Selection& moved, double depth, const Pointer& at) const {
    if (bench.options.snap != at.control) return roundTo(depth, roundStep(8 / axis_.scale));
    std::vector<double> lanes{0};
    for (const scene::Layer& layer : bench.document.scene().layers)
        if (!moved.contains({Kind::Layer, layer.key})) lanes.push_back(layer.z);
    const double lane = std::ranges::min(lanes, {}, [&](double z) { return std::abs(z - depth); });
    if (!at.control && std::abs(lane - depth) * axis_.scale <= reach) return lane;
    return roundTo(depth, roundStep(1 / axis_.scale));
}

void DepthEditor::move(Workbench& bench, const Pointer& at) {
    if (!drag_ || !drag_->target || bench.playback.running()) return;
    if (drag_->moved && !bench.document.inGesture()) return drop();
    const double rise = drag_->startY - at.position.y;
    if (!drag_->moved && std::abs(rise) <= reach) return;
    if (!drag_->moved) drag_->moved = bench.selectionWithLoad();
    const double wanted = std::clamp(drag_->startDepth + rise / axis_.scale, -farthestDrag, farthestDrag);
    drag_->depth = snapped(bench, *drag_->moved, wanted, at);
    bench.document.preview(Phrase("Change Depth"), [this](Scene& scene, Selection&) {
        shiftDepth(scene, *drag_->moved, drag_->depth - drag_->startDepth);
    });
}

void DepthEditor::release(Workbench& bench, const Pointer& at) {
    const std::optional<Drag> drag = std::exchange(drag_, std::nullopt);
    if (!drag) return;
    if (drag->moved) {
        bench.document.commit();
    } else if (!at.shift) {
        bench.document.select(drag->target ? Selection{*drag->target} : Selection{});
    } else if (drag->target) {
        bench.document.select(drag->before.toggled(*drag->target));
    }
}

std::optional<double> DepthEditor::draggedDepth(const Workbench& bench) const {
    return drag_ && drag_->moved && bench.document.inGesture() ? std::optional(drag_->depth) : std::nullopt;
}

void DepthEditor::nudge(Workbench& bench, double shift) {
    if (bench.playback.running() || bench.document.inGesture()) return;
    const Selection moved = bench.selectionWithLoad();
    bench.document.edit(Phrase("Change Depth"), [&](Scene& scene, Selection&) { shiftDepth(scene, moved, shift); });
}

void DepthEditor::zoomAt(double y, double factor) {
    if (drag_) return;
    const double held = axis_.toDepth(y);
    axis_.scale = std::clamp(axis_.scale * factor, 1e-4, 8.0);
    axis_.zero = y + held * axis_.scale;
    zoomed_ = true;
}

} // namespace topple
