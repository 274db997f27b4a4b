#include "ghost_paths.h"

#include "glyphs.h"
#include "joint_ends.h"
#include "layers.h"
#include "workbench.h"

namespace topple {
namespace {

constexpr double tickSeconds = 0.25;
/// With more paths than this, each has only its last outline.
constexpr std::size_t fewPaths = 8;

/// Calls `visit` with the pose at each multiple of `seconds` after the start.
template <class Visit>
void every(double seconds, const Forecast::Path& path, double stepRate, const Visit& visit) {
    const auto stride = static_cast<std::size_t>(std::max(1.0, std::round(seconds * stepRate)));
    for (std::size_t step = stride; step < path.poses.size(); step += stride) visit(path.poses[step]);
}

void drawTrack(Painter& painter, const Forecast::Path& path, double stepRate, Color color) {
    const auto apart = [&](Vec2 a, Vec2 b) { return length(a - b) * painter.scale(); };
    Ring track{path.poses.front().position};
    for (const Forecast::Pose& pose : path.poses)
        if (apart(pose.position, track.back()) >= 2) track.push_back(pose.position);
    if (track.size() < 2) return;
    painter.strokePath(track, color.faded(0.7), 1.5);

    Vec2 ticked = track.front();
    every(tickSeconds, path, stepRate, [&](const Forecast::Pose& pose) {
        if (apart(pose.position, ticked) >= 6) painter.at(ticked = pose.position).circle({}, 2, color, color, 1);
    });
}

void drawOutlines(Painter& painter, const Forecast::Path& path, const SceneIndex::BodyEntry& entry, double stepRate,
                  bool onTheWay, Color color) {
    const Transform view = painter.map();
    const auto outline = [&](const Forecast::Pose& pose, double strength) {
        painter.setMap(view * Transform::pose(pose.position, pose.rotation));
        for (const Figure& figure : entry.figures)
            drawFigure(painter, figure, {color.faded(0.12 * strength), color.faded(strength), 1});
        painter.setMap(view);
    };
    const auto differ = [&](const Forecast::Pose& a, const Forecast::Pose& b) {
        return length(a.position - b.position) + std::abs(a.rotation - b.rotation) * entry.reach > entry.reach / 2;
    };
    Forecast::Pose drawn = path.poses.front();
    if (onTheWay) {
        every(1, path, stepRate, [&](const Forecast::Pose& pose) {
            if (differ(pose, drawn) && differ(pose, path.poses.back())) outline(drawn = pose, 0.35);
        });
    }
    if (differ(path.poses.back(), drawn)) outline(path.poses.back(), 0.7);
}

} // namespace

void GhostPaths::update(Workbench& bench) {
    const bool wanted = bench.options.ghosts && !bench.playback.running();
    if (wanted) chooseBodies(bench);
    if (!wanted || bodies_.empty()) {
        if (asked_) forecaster_.cancel();
        asked_.reset();
        forecast_.reset();
        busy_ = false;
        return;
    }
    const Scene& scene = bench.document.scene();
    ScriptLoader scripts = bench.playback.startedScripts();
    if (!asked_ || asked_->bodies != bodies_ || asked_->seconds != bench.options.ghostSeconds ||
        bool(asked_->scripts) != bool(scripts) || asked_->scene != scene) {
        asked_ = {scene, bodies_, bench.options.ghostSeconds, std::move(scripts)};
        forecaster_.ask(*asked_);
    }
    busy_ = forecaster_.busy();
    forecast_ = forecaster_.answer();
}

void GhostPaths::chooseBodies(Workbench& bench) {
    const Scene& scene = bench.document.scene();
    const Selection& selection = bench.document.selection();
    std::erase_if(bodies_, [&](Key key) { return !isDynamic(scene, key); });
    pinned = pinned && !bodies_.empty();
    // One body is looked at each time, since it may have just been made dynamic.
    if (pinned || (selection == seen_ && selection.size() > 1)) return;
    seen_ = selection;

    const bool hasCompound = std::ranges::any_of(selection, [](Ref ref) { return ref.kind == Kind::Compound; });
    std::vector<Key> chosen;
    for (const Ref ref : hasCompound ? bench.load().records : selection) {
        if (ref.kind == Kind::Body && isDynamic(scene, ref.key)) chosen.push_back(ref.key);
        if (chosen.size() == maxBodies) break;
    }
    if (!chosen.empty() || selection.empty()) bodies_ = std::move(chosen);
}

void GhostPaths::draw(Painter& painter, const Workbench& bench, const Palette& palette) const {
    if (!forecast_) return;
    for (const Forecast::Path& path : forecast_->paths) {
        const SceneIndex::BodyEntry* entry = bench.index().find(path.body);
        if (!entry || path.poses.empty() || std::ranges::count(bodies_, path.body) == 0) continue;
        if (isHidden(bench.document.scene(), {Kind::Body, path.body})) continue;
        drawOutlines(painter, path, *entry, forecast_->stepRate, bodies_.size() <= fewPaths, palette.playing);
        drawTrack(painter, path, forecast_->stepRate, palette.playing);
    }
}

} // namespace topple
