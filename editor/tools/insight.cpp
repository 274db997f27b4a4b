#include "insight.h"

#include "glyphs.h"
#include "joint_ends.h"
#include "library.h"
#include "listener_matches.h"
#include "workbench.h"

namespace topple {
namespace {

constexpr std::size_t maxWeighed = 500;
/// More marks than this in view would slow panning, and show nothing that the count does not.
constexpr int maxMarks = 3000;

std::vector<Ref> withBodiesForCompounds(const Scene& scene, std::vector<Ref> refs) {
    std::set<Key> holders;
    for (const Ref ref : refs)
        if (ref.kind == Kind::Compound) holders.insert(ref.key);
    if (holders.empty()) return refs;
    for (std::size_t known = 0; std::exchange(known, holders.size()) != holders.size();)
        for (const scene::Compound& compound : scene.compounds)
            if (holders.contains(compound.parent)) holders.insert(compound.key);
    for (const scene::Body& body : scene.bodies)
        if (holders.contains(body.compound)) refs.push_back({Kind::Body, body.key});
    return refs;
}

/// Returns whether it is in view.
bool mark(Painter painter, const SceneIndex& index, Ref ref, const Aabb& visible, const Ink& ink,
          const Palette& palette) {
    const Scene& scene = index.scene();
    if (const scene::Joint* joint = ref.kind == Kind::Joint ? scene.joints.find(ref.key) : nullptr) {
        drawJoint(painter, *joint, placesOf(scene, *joint), poseOf(scene, joint->body1), ink.outline, palette);
        return true;
    }
    const SceneIndex::BodyEntry* entry = index.find(ref.kind == Kind::Shape ? ref.owner : ref.key);
    if (!entry || !entry->bounds.overlaps(visible)) return false;
    painter.setMap(painter.map() * Transform::pose(entry->body->position, entry->body->rotation));
    for (std::size_t i = 0; i < entry->figures.size(); ++i)
        if (ref.kind == Kind::Body || entry->body->shapes[i].key == ref.key)
            drawFigure(painter, entry->figures[i], ink);
    return true;
}

/// The quartered disc of engineering drawings.
void drawCenterOfMass(Painter glyph, const Palette& palette) {
    constexpr double radius = 5.5;
    glyph.circle({}, radius, palette.canvas, palette.selection, 1.25);
    for (const double start : {0.0, pi}) {
        Ring quarter{Vec2{}};
        for (int i = 0; i <= 4; ++i) quarter.push_back(direction(start + i * pi / 8) * radius);
        glyph.fillConvex(quarter, palette.selection);
    }
}

/// What lies outside is tinted.
void drawBounds(Painter painter, const scene::Check& check, const Aabb& visible, Color color) {
    Aabb inner;
    inner.include(check.from);
    inner.include(check.to);
    // Cut to the view, whose margin hides the edges that this makes.
    const Aabb outer = visible.inflated(8 / painter.scale());
    const auto cornersOf = [&outer](const Aabb& box) {
        Ring corners{box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
        for (Vec2& at : corners)
            at = {std::clamp(at.x, outer.min.x, outer.max.x), std::clamp(at.y, outer.min.y, outer.max.y)};
        return corners;
    };
    const Ring hole = cornersOf(inner);
    const Ring rim = cornersOf(outer);
    for (std::size_t i = 0, last = hole.size() - 1; i < hole.size(); last = i++) {
        painter.fillConvex(std::array{rim[last], rim[i], hole[i], hole[last]}, color.faded(0.1));
        if (hole[last] != hole[i]) painter.dashedLine(hole[last], hole[i], color, 1.5);
    }
}

} // namespace

void Insight::update(const Scene& scene, const Selection& selection) {
    std::vector<Key> bodies;
    if (selection.size() <= maxWeighed)
        for (const Ref ref : selection)
            if (ref.kind == Kind::Body) bodies.push_back(ref.key);
    mass_ = scales_.weigh(scene, bodies);
    relate(scene, selection.size() == 1 ? *selection.begin() : Ref{});
}

void Insight::relate(const Scene& scene, Ref subject) {
    if (subject == subject_ && scene.bodies.sameAs(scene_.bodies) && scene.joints.sameAs(scene_.joints) &&
        scene.compounds.sameAs(scene_.compounds) && scene.listeners.sameAs(scene_.listeners) &&
        scene.checks.sameAs(scene_.checks))
        return;
    scene_ = scene;
    subject_ = subject;
    related_ = {};
    if (isInLibrary(subject.kind)) related_[0] = recordsNaming(scene, subject.key);
    if (const scene::Listener* listener = scene.listeners.find(subject.key)) {
        related_[0] = matchesOf(scene, *listener, listener->options1);
        if (hearsOfPairs(*listener)) related_[1] = matchesOf(scene, *listener, listener->options2);
    }
    if (const scene::Check* check = scene.checks.find(subject.key)) {
        scene::forEachReference(*check, [&](const scene::FieldInfo& field, Key key) {
            if (scene.bodies.find(key) || scene.joints.find(key))
                related_.at(field.key == "other" ? 1 : 0).push_back({field.target, key});
        });
    }
    marked_ = {withBodiesForCompounds(scene, related_[0]), withBodiesForCompounds(scene, related_[1])};
}

void Insight::draw(Workbench& bench, DrawList& list, const Palette& palette, double pixelRatio) const {
    const Painter painter(list, bench.camera.view(), pixelRatio);
    const Aabb visible = bench.camera.visible();
    if (const scene::Check* check = scene_.checks.find(subject_.key); check && check->type == scene::CheckType::Inside)
        drawBounds(painter, *check, visible, palette.danger);
    if (bench.playback.running()) return;
    const SceneIndex& index = bench.index();
    // The first's outline is the wider, so that it shows around the second's on what matches both.
    const std::array<Ink, 2> inks{
        {{palette.accent.faded(0.3), palette.accent, 4}, {palette.joint.faded(0.3), palette.joint, 2}}};
    for (std::size_t side = 0; side < 2; ++side) {
        int marks = 0;
        for (const Ref ref : marked_[side])
            if (mark(painter, index, ref, visible, inks[side], palette) && ++marks == maxMarks) break;
    }
    if (bench.document.selection().size() <= maxWeighed)
        for (const Ref ref : bench.document.selection())
            if (ref.kind == Kind::Shape)
                mark(painter, index, ref, visible, {palette.selection.faded(0.15), palette.selection, 1.75}, palette);
    if (mass_ && !bench.tool().busy()) drawCenterOfMass(painter.at(mass_->center), palette);
}

} // namespace topple
