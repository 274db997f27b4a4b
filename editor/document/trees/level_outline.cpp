#include "level_outline.h"

#include "layers.h"
#include "nesting.h"

namespace topple {
namespace {

/// Beyond so many changes it is quicker to sort a whole list again than to shift its members about.
constexpr std::size_t fewChanges = 500;

std::span<const Key> under(const std::unordered_map<Key, std::vector<Key>>& members, Key parent) {
    const auto found = members.find(parent);
    return found == members.end() ? std::span<const Key>() : found->second;
}

bool sameShapes(const scene::Body& a, const scene::Body& b) {
    return std::ranges::equal(a.shapes, b.shapes, {}, &scene::Shape::key, &scene::Shape::key);
}

} // namespace

std::optional<Key> LevelOutline::placeOf(Ref ref) const {
    if (!matches(ref)) return std::nullopt;
    // A search does not unfold bodies, so the art that it finds stands beside them.
    const Key holder = ref.kind == Kind::Image && searching() ? Key::None : holderOf(scene(), ref);
    return holder != Key::None || scene().layers.empty() ? holder : layerOf(scene(), ref);
}

template <class Record>
bool LevelOutline::followList(Kind kind, scene::List<Record> Scene::* list, const Scene* before, Members& members) {
    const scene::List<Record>& now = scene().*list;
    std::vector<std::pair<Key, std::optional<Key>>> moves;
    bool reshaped = false;
    if (before) {
        for (const auto& change : now.changesSince(before->*list)) {
            const auto place = change.after ? placeOf({kind, change.key}) : std::nullopt;
            const auto old = places_.find(change.key);
            if (old == places_.end() ? place.has_value() : change.moved || place != old->second)
                moves.emplace_back(change.key, place);
            if constexpr (std::is_same_v<Record, scene::Body>) {
                if (!change.before || !change.after) continue;
                reshaped |= !sameShapes(*change.before, *change.after);
                compoundsStale_ |= change.before->layer != change.after->layer && change.after->compound != Key::None;
            }
        }
    }
    if (!before || moves.size() > fewChanges) {
        for (const auto& [key, place] : moves) places_.erase(key);
        members.clear();
        for (const Record& record : now)
            if (const auto place = placeOf({kind, record.key}))
                members[places_[record.key] = *place].push_back(record.key);
        compoundsStale_ = true;
        return true;
    }
    const auto touch = [&](Key parent) -> std::vector<Key>& {
        compoundsStale_ |= scene().compounds.find(parent) != nullptr;
        return members[parent];
    };
    // All go before any comes, so that the rest are in the new order when they are searched.
    for (const auto& [key, place] : moves)
        if (const auto old = places_.extract(key)) std::erase(touch(old.mapped()), key);
    for (const auto& [key, place] : moves) {
        if (!place) continue;
        std::vector<Key>& keys = touch(places_[key] = *place);
        keys.insert(std::ranges::lower_bound(keys, now.indexOf(key), {}, [&](Key each) { return now.indexOf(each); }),
                    key);
    }
    return reshaped || !moves.empty();
}

bool LevelOutline::follow(const Scene* before) {
    const Scene& now = scene();
    // A search reads the ids of these, so renaming one may change what it finds anywhere.
    if (before && searching() &&
        !(now.materials.sameAs(before->materials) && now.cbTypes.sameAs(before->cbTypes) &&
          now.fluids.sameAs(before->fluids)))
        before = nullptr;
    if (!before) places_.clear();

    bool changed = followList(Kind::Body, &Scene::bodies, before, bodies_);
    changed |= followList(Kind::Joint, &Scene::joints, before, joints_);
    changed |= followList(Kind::Image, &Scene::images, before, images_);
    if (before) {
        changed |= !now.layers.sameAs(before->layers);
        for (const auto& [key, old, fresh, moved] : now.compounds.changesSince(before->compounds)) {
            compoundsStale_ |= !old || !fresh || moved || old->parent != fresh->parent ||
                               old->original != fresh->original || searching();
        }
    }
    if (!std::exchange(compoundsStale_, false)) return changed;
    listCompounds();
    return true;
}

void LevelOutline::listCompounds() {
    compounds_.clear();
    instances_.clear();
    std::vector<Key> outermost;
    for (const scene::Compound& compound : scene().compounds) {
        if (compound.original != Key::None) ++instances_[compound.original];
        const Ref ref{Kind::Compound, compound.key};
        const Key parent = holderOf(scene(), ref);
        // One that holds itself, which Problems reports, would otherwise be nowhere.
        if (parent == Key::None || liesInAny(scene(), ref, {ref})) {
            outermost.push_back(compound.key);
        } else {
            compounds_[places_[compound.key] = parent].push_back(compound.key);
        }
    }
    for (const Key key : outermost) compounds_[places_[key] = firstLayerIn(key).value_or(Key::None)].push_back(key);
    if (!searching()) return;
    for (auto& [parent, keys] : compounds_) {
        std::vector<Key> shown;
        std::ranges::copy_if(keys, std::back_inserter(shown), [&](Key key) { return isShown(key); });
        keys = std::move(shown);
    }
}

std::optional<Key> LevelOutline::firstLayerIn(Key compound) const {
    if (const auto bodies = under(bodies_, compound); !bodies.empty()) return layerOf(scene(), {Kind::Body, bodies[0]});
    for (const Key inner : under(compounds_, compound))
        if (const auto layer = firstLayerIn(inner)) return layer;
    return std::nullopt;
}

bool LevelOutline::isShown(Key compound) const {
    return !under(bodies_, compound).empty() || !under(joints_, compound).empty() ||
           matches({Kind::Compound, compound}) ||
           std::ranges::any_of(under(compounds_, compound), [&](Key inner) { return isShown(inner); });
}

std::size_t LevelOutline::instancesOf(Key compound) const {
    const auto found = instances_.find(compound);
    return found == instances_.end() ? 0 : found->second;
}

std::optional<Ref> LevelOutline::parentOf(Ref ref) const {
    if (ref.kind == Kind::Shape) return Ref{Kind::Body, ref.owner};
    const auto place = places_.find(ref.key);
    if (place == places_.end()) return std::nullopt;
    if (place->second != Key::None) return Ref{scene().kindOf(place->second), place->second};
    return Ref{ref.kind == Kind::Joint ? Kind::Joint : Kind::Layer};
}

std::size_t LevelOutline::childCount(Ref ref) const {
    if (ref == Ref{Kind::Joint}) return under(joints_, Key::None).size();
    const scene::Body* body = scene().bodies.find(ref.key);
    return under(compounds_, ref.key).size() + under(bodies_, ref.key).size() + under(images_, ref.key).size() +
           (ref.kind == Kind::Compound ? under(joints_, ref.key).size() : 0) + (body ? body->shapes.size() : 0);
}

void LevelOutline::addChildren(Ref parent, int depth) {
    const auto add = [&](Kind kind, const Members& members) {
        for (const Key key : under(members, parent.key)) addRow({kind, key}, depth);
    };
    if (parent.kind == Kind::Space) {
        for (std::size_t rank = scene().layers.size() + 1; rank-- > 0;) {
            const Ref layer{Kind::Layer, rank > 0 ? scene().layers[rank - 1].key : Key::None};
            if (childCount(layer) > 0 || matches(layer)) addRow(layer, depth);
        }
        if (childCount({Kind::Joint}) > 0) addRow({Kind::Joint}, depth);
        return;
    }
    if (const scene::Body* body = scene().bodies.find(parent.key))
        for (const scene::Shape& shape : body->shapes) addRow({Kind::Shape, shape.key, body->key}, depth);
    if (parent.kind != Kind::Joint) {
        add(Kind::Compound, compounds_);
        add(Kind::Body, bodies_);
        add(Kind::Image, images_);
    }
    if (parent.kind != Kind::Layer) add(Kind::Joint, joints_);
}

} // namespace topple
