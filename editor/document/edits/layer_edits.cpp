#include "layer_edits.h"

#include "document.h"
#include "layers.h"
#include "nesting.h"
#include "records.h"

#include <topple/error.h>

namespace topple {
namespace {

void dropUnpickable(const Scene& scene, Selection& selection) {
    std::vector<Ref> kept(selection.begin(), selection.end());
    std::erase_if(kept, [&](Ref ref) { return !isPickable(scene, ref); });
    selection = Selection(std::move(kept));
}

} // namespace

Ref addLayer(Scene& scene, Key above) {
    const scene::Layer layer{scene.newKey(), IdMaker(scene).next("layer")};
    scene.layers.insert(layerRank(scene, above), layer);
    return {Kind::Layer, layer.key};
}

void moveToLayer(Scene& scene, const Selection& moved, Key layer) {
    const auto put = [layer](auto& list, Key key) {
        if (const auto* record = list.find(key); record && record->layer != layer)
            list.update(key, [layer](auto& changed) { changed.layer = layer; });
    };
    for (const Ref ref : moved) {
        if (const scene::Image* image = scene.images.find(ref.key)) {
            image->body == Key::None ? put(scene.images, ref.key) : put(scene.bodies, image->body);
        } else {
            put(scene.bodies, ref.kind == Kind::Shape ? ref.owner : ref.key);
        }
    }
    if (std::ranges::find(moved, Kind::Compound, &Ref::kind) == moved.end()) return;
    const scene::List<scene::Body> bodies = scene.bodies;
    for (const scene::Body& body : bodies)
        if (liesInAny(scene, {Kind::Body, body.key}, moved)) put(scene.bodies, body.key);
}

bool canChangeLayer(const Selection& selection) {
    return std::ranges::any_of(selection, [](Ref ref) { return hasLayer(ref.kind) || ref.kind == Kind::Compound; });
}

void moveSelectionToLayer(Document& document, Key layer) {
    document.edit(Phrase("Move to Layer"), [layer](Scene& scene, Selection& selection) {
        moveToLayer(scene, selection, layer);
        dropUnpickable(scene, selection);
    });
    if (!document.selection().empty()) document.setCurrentLayer(layer);
}

void toggleLayer(Scene& scene, Selection& selection, Key layer, bool scene::Layer::* flag) {
    scene.layers.update(layer, [flag](scene::Layer& changed) { changed.*flag = !(changed.*flag); });
    dropUnpickable(scene, selection);
}

std::optional<Key> commonLayer(const Scene& scene, const Selection& selection) {
    if (scene.layers.empty()) return std::nullopt;
    std::optional<Key> common;
    for (const Ref ref : selection) {
        if (!hasLayer(ref.kind) && ref.kind != Kind::Layer) continue;
        const Key layer = ref.kind == Kind::Layer ? ref.key : layerOf(scene, ref);
        if (common && common != layer) return std::nullopt;
        common = layer;
    }
    return common;
}

void adoptLayerOf(Document& document, const Selection& records) {
    if (const auto layer = commonLayer(document.scene(), records)) document.setCurrentLayer(*layer);
}

void requireOpen(const scene::Layer& current) {
    if (!current.hidden && !current.locked) return;
    throw Error("the current layer \"" + current.id + "\" is " +
                (current.hidden ? "hidden: show it" : "locked: unlock it") + ", or click another in the outliner");
}

void putNewInLayer(Scene& scene, const Scene& before, Key layer) {
    const scene::Layer* target = scene.layers.find(layer);
    if (!target || (scene.bodies.size() <= before.bodies.size() && scene.images.size() <= before.images.size())) return;

    std::vector<Ref> added;
    for (const auto& change : scene.bodies.changesSince(before.bodies)) {
        if (change.before && change.after && *change.before == *change.after) continue;
        if (change.before || change.after->layer != Key::None || change.after->original != Key::None) return;
        added.push_back({Kind::Body, change.key});
    }
    for (const auto& change : scene.images.changesSince(before.images))
        if (!change.before && change.after->body == Key::None && change.after->layer == Key::None)
            added.push_back({Kind::Image, change.key});

    if (!added.empty()) requireOpen(*target);
    moveToLayer(scene, Selection(std::move(added)), layer);
}

} // namespace topple
