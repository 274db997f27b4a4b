#include "workbench.h"

#include "arranging.h"
#include "edits.h"
#include "layer_edits.h"
#include "layers.h"
#include "nesting.h"
#include "records.h"
#include "sandbox.h"
#include "scene_picture.h"
#include "snapping.h"

#include <topple/error.h>

#include <random>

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

const ToolEntry& toolNamed(std::string_view name) {
    const auto entry = std::ranges::find(toolTable(), name, &ToolEntry::name);
    if (entry == toolTable().end()) throw Error("there is no tool \"" + std::string(name) + "\"");
    return *entry;
}

std::string identityFor(const std::filesystem::path& file) {
    const std::u8string name = file.generic_u8string();
    return name.empty() ? "untitled " + std::to_string(std::random_device()()) : std::string(name.begin(), name.end());
}

} // namespace

double roundTo(double value, double step) {
    return tidy(std::round(value / step) * step);
}

Vec2 roundTo(Vec2 point, double step) {
    return {roundTo(point.x, step), roundTo(point.y, step)};
}

Workbench::Workbench(Document opened, std::function<void()> wake)
    : document(std::move(opened)),
      playback(wake),
      ghosts(std::move(wake)),
      identity_(identityFor(document.path())),
      chosen_(&toolTable().front()) {}

Workbench::~Workbench() {
    tool_.reset();
}

Document& Workbench::working() {
    return sandbox_ && playback.running() ? sandbox_->scratch : document;
}

const Document& Workbench::working() const {
    return sandbox_ && playback.running() ? sandbox_->scratch : document;
}

void Workbench::matchPlayback() {
    if (playback.running() == (sandbox_ != nullptr)) return;
    tool_.reset();
    if (sandbox_) {
        sandbox_.reset();
        // The tool may have ended by selecting something that only the run had.
        if (Selection left = existingIn(document.scene(), document.selection()); left != document.selection())
            document.select(std::move(left));
    } else {
        document.cancel();
        sandbox_ = std::make_unique<Sandbox>(document);
        chosenForRun_ = &toolNamed("hand");
    }
}

std::string Workbench::keepUp() {
    matchPlayback();
    if (!sandbox_) return {};
    sandbox_->shareSelection(document);
    // The tools that are only for a run go by the frame, and need no scene to be posed for them.
    return sandbox_->keepUp(playback, chosenForRun_->when != ToolEntry::When::Running);
}

void Workbench::keepState() {
    if (!playback.frame()) return;
    matchPlayback();
    interrupt();
    playback.pause();
    Scene kept = sandbox_->stateAt(*playback.frame(), document.scene());
    playback.stop();
    matchPlayback();
    document.assign(Phrase("Keep This State"), std::move(kept));
}

const SceneIndex& Workbench::index() const {
    index_.update(working().scene());
    return index_;
}

ImageIndex& Workbench::images() {
    index();
    return index_.images();
}

const Kinship& Workbench::kinship() {
    if (!samePlaced(kinship_.scene(), working().scene())) load_.reset();
    kinship_.update(working().scene());
    return kinship_;
}

const Load& Workbench::load() {
    kinship();
    if (!load_ || load_->first != working().selection())
        load_.emplace(working().selection(), kinship_.loadOf(working().selection()));
    return load_->second;
}

Tool& Workbench::tool() {
    matchPlayback();
    if (!tool_) tool_ = chosenTool().make(*this);
    return *tool_;
}

const ToolEntry& Workbench::chosenTool() const {
    return !playback.running() ? *chosen_ : sandbox_ ? *chosenForRun_ : toolNamed("hand");
}

bool Workbench::offers(const ToolEntry& entry) const {
    return entry.when != (playback.running() ? ToolEntry::When::Editing : ToolEntry::When::Running);
}

void Workbench::chooseTool(std::string_view name) {
    const ToolEntry& entry = toolNamed(name);
    if (!offers(entry)) return;
    matchPlayback();
    interrupt();
    vertices.clear();
    (sandbox_ ? chosenForRun_ : chosen_) = &entry;
}

void Workbench::runTool(std::unique_ptr<Tool> tool) {
    interrupt();
    playback.stop();
    matchPlayback();
    tool_ = std::move(tool);
}

void Workbench::interrupt() {
    tool_.reset();
    working().cancel();
}

void Workbench::backOut() {
    if (tool().busy() || working().inGesture()) {
        interrupt();
    } else if (playback.running()) {
        chosenTool().name == "hand" ? playback.stop() : chooseTool("hand");
    } else if (chosen_ != &toolTable().front()) {
        chooseTool(toolTable().front().name);
    } else {
        working().select({});
    }
}

double Workbench::snapStep(const Pointer& at) const {
    if (options.snap != at.control) return camera.gridCell();
    return camera.zoom > 8 ? 0.1 : 1;
}

std::optional<Vec2> Workbench::snappedVertex(const Pointer& at) const {
    if (!options.snapVertices || at.control) return std::nullopt;
    const Selection none;
    const Selection& changing = !working().inGesture()                           ? none
                                : load_ && load_->first == working().selection() ? load_->second.records
                                                                                 : working().selection();
    return cornerNear(index(), at.position, 2 * tolerance(), changing);
}

Vec2 Workbench::snapped(const Pointer& at) const {
    if (const auto vertex = snappedVertex(at)) return tidy(*vertex);
    return roundTo(at.position, snapStep(at));
}

Vec2 Workbench::snappedFrom(Vec2 from, const Pointer& at) const {
    if (!at.shift) return snapped(at);
    const Vec2 heading = direction(std::round(angleOf(at.position - from) * 12 / pi) * pi / 12);
    return roundTo(from + heading * roundTo(dot(at.position - from, heading), snapStep(at)), 0.01);
}

void Workbench::nudge(Vec2 shift) {
    if (tool().nudge(shift)) return;
    working().edit(Phrase("Move"), [&](Scene& scene, Selection&) { transform(scene, load(), Motion::shift(shift)); });
}

void Workbench::duplicateSelection() {
    adoptLayerOf(working(), load().records);
    const std::array aside{Motion::shift(stepAside(*this))};
    working().edit(Phrase("Duplicate"), [&](Scene& scene, Selection& selection) {
        const Selection placed = duplicate(scene, load(), selection, aside);
        selection = duplicateLibraryRecords(scene, selection).with({placed.begin(), placed.end()});
    });
}

void Workbench::deleteSelection() {
    if (!tool().deleteSelection()) eraseSelection(Phrase("Delete"));
}

Selection Workbench::selectionWithLoad() {
    const Selection& selection = working().selection();
    return load().records.with({selection.begin(), selection.end()});
}

void Workbench::eraseSelection(Phrase label) {
    working().edit(label, [this](Scene& scene, Selection& selection) {
        eraseRecords(scene, selectionWithLoad());
        selection = {};
    });
}

void Workbench::selectAll() {
    if (tool().selectAll()) return;
    std::vector<Ref> all;
    for (const scene::Body& body : working().scene().bodies) all.push_back({Kind::Body, body.key});
    for (const scene::Joint& joint : working().scene().joints) all.push_back({Kind::Joint, joint.key});
    std::erase_if(all, [&](Ref ref) { return !isPickable(working().scene(), ref); });
    for (Ref& ref : all)
        if (const std::vector<Ref> owners = holdersOf(working().scene(), ref); !owners.empty()) ref = owners.back();
    working().select(Selection(std::move(all)));
}

void Workbench::combineSelection(Combination how) {
    const std::vector<Key> solids = solidsIn(working().scene(), working().selection());
    if (solids.size() < 2) return;
    const Phrase label = how == Combination::Union      ? Phrase("Union")
                         : how == Combination::Subtract ? Phrase("Subtract")
                                                        : Phrase("Intersect");
    working().edit(label, [&](Scene& scene, Selection& selection) {
        combine(scene, solids, how);
        selection = {{Kind::Body, solids.front()}};
    });
}

void Workbench::inflateSelection(int cells) {
    working().edit(cells > 0 ? Phrase("Inflate") : Phrase("Deflate"), [&](Scene& scene, Selection& selection) {
        inflateBodies(scene, solidsIn(scene, selection), cells * camera.gridCell());
    });
}

void Workbench::addToLibrary(Kind kind) {
    working().edit(Phrase("Add"), [kind](Scene& scene, Selection& selection) {
        selection = {addRecord(scene, kind, IdMaker(scene).next(scene::nameOf(kind)))};
    });
}

void Workbench::reveal(Ref subject) {
    interrupt();
    const Ref ref = subject.kind == Kind::Shape ? Ref{Kind::Body, subject.owner} : subject;
    visitRecord(document.scene(), ref, [&](const auto&) {
        document.select(ref.kind == Kind::Space ? Selection() : Selection{ref});
        if (ref.kind != Kind::Body && ref.kind != Kind::Joint && ref.kind != Kind::Image && ref.kind != Kind::Compound)
            return;
        const double closest = std::max(camera.zoom, 1.0);
        fitView();
        camera.zoom = std::min(camera.zoom, closest);
    });
}

void Workbench::fitView() {
    const Aabb selected =
        playback.frame() ? boundsIn(*playback.frame(), index(), load().records) : index().bounds(load().records);
    camera.fit(selected.empty() ? index().boundsInPlay() : selected.inflated(20));
}

void Workbench::drawOverlay(DrawList& list, const Palette& palette, double pixelRatio) {
    Painter painter(list, camera.view(), pixelRatio);
    ghosts.draw(painter, *this, palette);
    const auto isCompound = [](Ref ref) { return ref.kind == Kind::Compound; };
    const Selection& shown =
        std::ranges::any_of(working().selection(), isCompound) ? load().records : working().selection();
    const bool detail = shown.size() <= 50 && !playback.running();
    drawHighlight(painter, index(), playback.frame().get(), shown, camera.visible(), palette.selection, detail,
                  palette);
    tool().draw(painter, palette);
    if (pointer && tool().cursor() == ToolCursor::Cross)
        if (const auto vertex = snappedVertex(*pointer)) drawSnapMark(painter, *vertex, palette);
}

} // namespace topple
