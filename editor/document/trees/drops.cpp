#include "drops.h"

#include "layer_edits.h"
#include "library.h"
#include "nesting.h"
#include "records.h"

namespace topple {
namespace {

using Place = Drop::Place;

/// Ref{} is the top of the tree.
bool canHold(Ref holder, Kind kind) {
    switch (holder.kind) {
    case Kind::Space: return kind == Kind::Layer;
    case Kind::Layer: return kind == Kind::Compound || kind == Kind::Body || kind == Kind::Image || kind == Kind::Joint;
    case Kind::Compound: return kind == Kind::Compound || kind == Kind::Body || kind == Kind::Joint;
    case Kind::Group: return kind == Kind::Group;
    default: return holder.key == Key::None && kind == holder.kind;
    }
}

Ref holderFor(const Outline& outline, const Drop& drop) {
    return drop.place == Place::Into ? drop.target : outline.parentOf(drop.target).value_or(Ref{});
}

/// Those that lie in no other of them.
std::vector<Ref> outermost(const Scene& scene, const Selection& dragged) {
    std::vector<Ref> refs;
    std::ranges::copy_if(dragged, std::back_inserter(refs),
                         [&](Ref ref) { return !liesInAnother(scene, ref, dragged); });
    return refs;
}

void setHolder(Scene& scene, Ref ref, Key holder) {
    if (holderOf(scene, ref) == holder) return;
    scene.bodies.update(ref.key, [&](scene::Body& body) { body.compound = holder; });
    scene.joints.update(ref.key, [&](scene::Joint& joint) { joint.compound = holder; });
    scene.compounds.update(ref.key, [&](scene::Compound& compound) { compound.parent = holder; });
    scene.groups.update(ref.key, [&](scene::Group& group) { group.parent = holder; });
}

/// Puts those of the target's kind next to it, in the order that they had.
void reorder(Scene& scene, std::vector<Ref> refs, const Drop& drop) {
    std::erase_if(refs, [&](Ref ref) { return ref.kind != drop.target.kind || ref == drop.target; });
    std::ranges::sort(refs, {}, [&](Ref ref) { return indexOf(scene, ref); });
    // Layers are shown in the reverse of their order.
    const bool after = (drop.place == Place::Below) != (drop.target.kind == Kind::Layer);
    scene::forEachList(scene, [&](std::string_view, Kind kind, auto& list) {
        if (kind != drop.target.kind) return;
        const auto before = list;
        for (const Ref ref : refs) list.erase(ref.key);
        std::size_t place = list.indexOf(drop.target.key) + (after ? 1 : 0);
        if (drop.target.key == Key::None) place = 0;
        for (const Ref ref : refs) list.insert(place++, *before.find(ref.key));
    });
}

} // namespace

Drop dropAt(const Outline& outline, const Selection& dragged, std::size_t row, double share) {
    const std::vector<Outline::Row>& rows = outline.rows();
    const Ref target = rows.at(row).ref;
    const Kind kind = dragged.empty() ? Kind::Space : dragged.begin()->kind;
    if (kind == Kind::Layer) {
        std::size_t top = row;
        while (rows[top].depth > 0) --top;
        if (rows[top].ref.key == Key::None) return {{Kind::Layer}, Place::Above};
        return {rows[top].ref, top == row && share < 0.5 ? Place::Above : Place::Below};
    }
    if (rows[row].depth == 0) return {target, Place::Into};
    if (!canHold(target, kind)) return {target, share < 0.5 ? Place::Above : Place::Below};
    // A line under an unfolded row would seem to be inside it.
    const bool unfolded = row + 1 < rows.size() && rows[row + 1].depth > rows[row].depth;
    return {target, share < 0.25 ? Place::Above : share > 0.75 && !unfolded ? Place::Below : Place::Into};
}

std::optional<Phrase> refusal(const Outline& outline, const Selection& dragged, const Drop& drop) {
    const Scene& scene = outline.scene();
    const Ref holder = holderFor(outline, drop);
    if (dragged.contains(holder) || liesInAny(scene, holder, dragged)) return Phrase("Nothing can go inside itself");
    if (const scene::Layer* layer = scene.layers.find(holder.key); layer && layer->locked)
        return Phrase("This layer is locked");
    for (const Ref ref : outermost(scene, dragged)) {
        const Key from = holderOf(scene, ref);
        if (isPreset(ref)) return Phrase("The presets keep their order");
        if (ref.kind == Kind::Shape || (ref.kind == Kind::Image && from != Key::None))
            return Phrase("Shapes and art stay with their body");
        if (!canHold(holder, ref.kind)) return Phrase("It cannot go here");
        if (from != holder.key && originalOf(scene, ref) != Key::None &&
            originalOf(scene, {Kind::Compound, from}) != Key::None)
            return Phrase("Unpack the prefab's instance first");
    }
    return std::nullopt;
}

void applyDrop(Scene& scene, const Outline& outline, const Selection& dragged, const Drop& drop) {
    const Ref holder = holderFor(outline, drop);
    const std::vector<Ref> refs = outermost(scene, dragged);
    std::vector<Ref> newcomers;
    std::ranges::copy_if(refs, std::back_inserter(newcomers), [&](Ref ref) { return outline.parentOf(ref) != holder; });

    Ref top = holder;
    while (const auto parent = outline.parentOf(top)) top = *parent;
    if (holder.kind == Kind::Compound && outline.childCount(holder) == 0) {
        // An empty compound has no layer to give: it takes that of what comes in.
        if (outline.parentOf(holder) == top) top = {};
    }
    if (top.kind == Kind::Layer) moveToLayer(scene, Selection(newcomers), top.key);
    for (const Ref ref : newcomers) setHolder(scene, ref, holder.kind == Kind::Layer ? Key::None : holder.key);
    if (drop.place != Place::Into) reorder(scene, refs, drop);
}

} // namespace topple
