#include "workbench.h"

#include "edits.h"
#include "layers.h"
#include "records.h"
#include "scene_picture.h"

#include <topple/error.h>

namespace topple {
namespace {

/// A box that holds the selected bodies where a frame has them, however they have turned.
Aabb boundsIn(const Frame& frame, const SceneIndex& index, const Selection& selection) {
    Aabb box;
    for (const Ref ref : selection) {
        const Frame::Body* body = frame.find(ref.key);
        const SceneIndex::BodyEntry* entry = index.find(ref.key);
        if (body && entry) box.include(Aabb{body->position, body->position}.inflated(entry->reach));
    }
    return box;
}

} // namespace

double roundTo(double value, double step) {
    return tidy(std::round(value / step) * step);
}

Vec2 roundTo(Vec2 point, double step) {
    return {roundTo(point.x, step), roundTo(point.y, step)};
}

Workbench::Workbench(Document opened, std::function<void()> wake)
    : document(std::move(opened)), playback(std::move(wake)), chosen_(&toolTable().front()) {}

const SceneIndex& Workbench::index() {
    index_.update(document.scene());
    return index_;
}

ImageIndex& Workbench::images() {
    index();
    return index_.images();
}

Tool& Workbench::tool() {
    if (!tool_ || toolIsForPlay_ != playback.running()) {
        toolIsForPlay_ = playback.running();
        tool_ = toolIsForPlay_ ? makeGrabTool(*this) : chosen_->make(*this);
    }
    return *tool_;
}

void Workbench::chooseTool(std::string_view name) {
    const auto entry = std::ranges::find(toolTable(), name, &ToolEntry::name);
    if (entry == toolTable().end()) throw Error("there is no tool \"" + std::string(name) + "\"");
    interrupt();
    playback.stop();
    vertices.clear();
    chosen_ = &*entry;
}

void Workbench::runTool(std::unique_ptr<Tool> tool) {
    interrupt();
    playback.stop();
    toolIsForPlay_ = false;
    tool_ = std::move(tool);
}

void Workbench::interrupt() {
    tool_.reset();
    document.cancel();
}

void Workbench::backOut() {
    if (tool().busy() || document.inGesture()) {
        interrupt();
    } else if (playback.running()) {
        playback.stop();
    } else if (chosen_ != &toolTable().front()) {
        chooseTool(toolTable().front().name);
    } else {
        document.select({});
    }
}

double Workbench::snapStep(const Pointer& at) const {
    if (options.snap != at.control) return camera.gridCell();
    return camera.zoom > 8 ? 0.1 : 1;
}

Vec2 Workbench::snapped(const Pointer& at) const {
    return roundTo(at.position, snapStep(at));
}

Vec2 Workbench::snappedFrom(Vec2 from, const Pointer& at) const {
    if (!at.shift) return snapped(at);
    const Vec2 heading = direction(std::round(angleOf(at.position - from) * 12 / pi) * pi / 12);
    return roundTo(from + heading * roundTo(dot(at.position - from, heading), snapStep(at)), 0.01);
}

void Workbench::nudge(Vec2 shift) {
    if (tool().nudge(shift)) return;
    const Selection moved = withInnerJoints(index(), document.selection());
    document.edit(Phrase("Move"), [&](Scene& scene, Selection&) { translate(scene, moved, shift); });
}

void Workbench::duplicateSelection() {
    const Selection originals = withInnerJoints(index(), document.selection());
    const Aabb box = index().bounds(originals);
    const double cell = camera.gridCell();
    const Vec2 shift{box.empty() ? 0 : (std::floor(box.size().x / cell) + 1) * cell, 0};
    document.edit(Phrase("Duplicate"),
                  [&](Scene& scene, Selection& selection) { selection = duplicate(scene, originals, shift); });
}

void Workbench::deleteSelection() {
    if (tool().deleteSelection()) return;
    document.edit(Phrase("Delete"),
                  [](Scene& scene, Selection& selection) { eraseRecords(scene, std::exchange(selection, {})); });
}

void Workbench::selectAll() {
    if (tool().selectAll()) return;
    std::vector<Ref> all;
    for (const scene::Body& body : document.scene().bodies) all.push_back({Kind::Body, body.key});
    for (const scene::Joint& joint : document.scene().joints) all.push_back({Kind::Joint, joint.key});
    std::erase_if(all, [&](Ref ref) { return !isPickable(document.scene(), ref); });
    document.select(Selection(std::move(all)));
}

void Workbench::combineSelection(Combination how) {
    const std::vector<Key> solids = solidsIn(document.scene(), document.selection());
    if (solids.size() < 2) return;
    const Phrase label = how == Combination::Union      ? Phrase("Union")
                         : how == Combination::Subtract ? Phrase("Subtract")
                                                        : Phrase("Intersect");
    document.edit(label, [&](Scene& scene, Selection& selection) {
        combine(scene, solids, how);
        selection = {{Kind::Body, solids.front()}};
    });
}

void Workbench::inflateSelection(int cells) {
    document.edit(cells > 0 ? Phrase("Inflate") : Phrase("Deflate"), [&](Scene& scene, Selection& selection) {
        inflateBodies(scene, solidsIn(scene, selection), cells * camera.gridCell());
    });
}

void Workbench::addToLibrary(Kind kind) {
    document.edit(Phrase("Add"), [kind](Scene& scene, Selection& selection) {
        selection = {addRecord(scene, kind, IdMaker(scene).next(scene::nameOf(kind)))};
    });
}

void Workbench::fitView() {
    const Aabb selected = playback.frame() ? boundsIn(*playback.frame(), index(), document.selection())
                                           : index().bounds(document.selection());
    camera.fit(selected.empty() ? index().bounds() : selected.inflated(20));
}

void Workbench::drawOverlay(DrawList& list, const Palette& palette, double pixelRatio) {
    Painter painter(list, camera.view(), pixelRatio);
    const bool detail = document.selection().size() <= 50 && !playback.running();
    drawHighlight(painter, index(), playback.frame().get(), document.selection(), camera.visible(), palette.selection,
                  detail, palette);
    tool().draw(painter, palette);
}

} // namespace topple
