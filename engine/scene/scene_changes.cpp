#include "scene_changes.h"

#include "scene_limits.h"

#include <topple/error.h>

#include <algorithm>
#include <map>
#include <set>

namespace topple::scene {
namespace {

template <class Record>
void applyChanges(List<Record>& list, const List<Record>& before, const List<Record>& after) {
    std::map<std::size_t, Record> placed; // By their place in `after`.
    for (const Change<Record>& change : after.changesSince(before)) {
        const Record* present = list.find(change.key);
        if (change.before && !present) continue;
        const bool differs = change.after && (!change.before || *change.before != *change.after);
        if (change.after && (!change.before || change.moved)) {
            placed.emplace(after.indexOf(change.key), differs ? *change.after : *present);
            list.erase(change.key);
        } else if (differs) {
            list.set(*change.after);
        } else if (!change.after) {
            list.erase(change.key);
        }
    }
    for (auto& [place, record] : placed)
        list.insert(place == 0 ? 0 : list.indexOf(after[place - 1].key) + 1, std::move(record));
}

/// Gives the record, its shapes and its references the keys that `replace` makes of theirs.
template <class Record, class Replace>
void replaceKeys(Record& record, const Replace& replace) {
    replaceReferences(record, replace);
    record.key = replace(record.key);
    if constexpr (std::is_same_v<Record, Body>) {
        for (Shape& shape : record.shapes) shape.key = replace(shape.key);
    }
}

std::vector<Key> bodiesOf(const Joint& joint) {
    std::vector<Key> bodies;
    forEachReference(joint, [&](const FieldInfo& field, Key key) {
        if (field.target == Kind::Body) bodies.push_back(key);
    });
    return bodies;
}

/// The compound or body, and the compounds and bodies inside it.
std::set<Key> membersOf(const Scene& scene, Key root) {
    std::set<Key> members{root};
    if (!scene.compounds.find(root)) return members;
    for (std::size_t known = 0; known != members.size();) {
        known = members.size();
        for (const Compound& compound : scene.compounds) {
            if (members.contains(compound.parent)) members.insert(compound.key);
        }
    }
    for (const Body& body : scene.bodies) {
        if (members.contains(body.compound)) members.insert(body.key);
    }
    return members;
}

/// Carries along whatever the joint measures from the world.
void carry(Joint& joint, const Transform& map, double turn) {
    const auto onWorld = [](Key body) { return body == builtin::world; };
    if (onWorld(joint.body1)) joint.anchor1 = map.point(joint.anchor1);
    if (onWorld(joint.body2)) joint.anchor2 = map.point(joint.anchor2);
    if (onWorld(joint.body3)) joint.anchor3 = map.point(joint.anchor3);
    if (onWorld(joint.body4)) joint.anchor4 = map.point(joint.anchor4);
    if (joint.type == JointType::Line && onWorld(joint.body1)) joint.direction = map.vector(joint.direction);

    const double turn1 = onWorld(joint.body1) ? 0 : turn;
    const double turn2 = onWorld(joint.body2) ? 0 : turn;
    if (joint.type == JointType::Weld) joint.phase += turn2 - turn1;
    if (joint.type != JointType::Angle) return;
    for (std::optional<double>* limit : {&joint.min, &joint.max}) {
        if (*limit) **limit += joint.ratio * turn2 - turn1;
    }
}

std::string idOfCopy(const std::string& id, Key key) {
    const std::string tail = "#" + std::to_string(static_cast<std::uint32_t>(key));
    const std::string stem = id.substr(0, id.rfind('#'));
    return stem.size() + tail.size() > limits::idBytes ? tail : stem + tail;
}

} // namespace

void applyChanges(Scene& scene, const Scene& before, const Scene& after) {
    if (before.space != after.space) scene.space = after.space;
    forEachList(scene, [&]<class Record>(std::string_view, Kind, List<Record>& list) {
        applyChanges(list, listIn<Record>(before), listIn<Record>(after));
    });
    scene.lastKey = std::max(scene.lastKey, after.lastKey);
}

Scene withKeysAbove(Key taken, const Scene& before, Scene after) {
    if (taken <= before.lastKey || after.lastKey <= before.lastKey) return after;
    const auto number = [](Key key) { return static_cast<std::uint32_t>(key); };
    const auto raised = [&](Key key) {
        return key > before.lastKey ? Key{number(key) + number(taken) - number(before.lastKey)} : key;
    };
    replaceReferences(after.space, raised);
    forEachList(after, [&]<class Record>(std::string_view, Kind, List<Record>& list) {
        const List<Record> drawn = list;
        const std::vector<Change<Record>> changes = drawn.changesSince(listIn<Record>(before));
        // From the highest key down, so that none lands on one that has yet to move.
        for (auto change = changes.rbegin(); change != changes.rend(); ++change) {
            if (!change->after) continue;
            Record record = *change->after;
            replaceKeys(record, raised);
            if (record.key == change->key) {
                list.set(std::move(record));
            } else {
                list.insert(list.indexOf(change->key), std::move(record));
                list.erase(change->key);
            }
        }
    });
    after.lastKey = raised(after.lastKey);
    return after;
}

Key addCopy(Scene& scene, Key original, Vec2 position, double rotation) {
    const Scene source = scene;
    const Compound* whole = source.compounds.find(original);
    const Body* single = source.bodies.find(original);
    if (!whole && !single) throw Error("only a body or a compound of the level can be copied");
    const double from = whole ? whole->rotation : single->rotation;
    const double turn = rotation - from;
    const Transform map =
        Transform::pose(position, turn) * Transform::translation(-(whole ? whole->position : single->position));

    std::set<Key> members = membersOf(source, original);
    for (const Joint& joint : source.joints) {
        const std::vector<Key> held = bodiesOf(joint);
        const auto inside = std::ranges::count_if(held, [&](Key body) { return members.contains(body); });
        if (inside > 0 && inside + std::ranges::count(held, builtin::world) == std::ssize(held))
            members.insert(joint.key);
    }
    for (const Image& image : source.images) {
        if (members.contains(image.body)) members.insert(image.key);
    }

    std::map<Key, Key> copies;
    for (const Key key : members) copies[key] = scene.newKey();
    const auto copyOf = [&](Key key) { return copies.contains(key) ? copies[key] : key; };
    const auto addEach = [&]<class Record>(List<Record>& list, const auto& adjust) {
        std::map<std::size_t, Record> inOrder;
        for (const Key key : members) {
            if (const Record* record = list.find(key)) inOrder.emplace(list.indexOf(key), *record);
        }
        for (auto& [place, record] : inOrder) {
            adjust(record);
            record.original = Key::None;
            replaceKeys(record, copyOf);
            record.id = idOfCopy(record.id, record.key);
            list.set(std::move(record));
        }
    };
    const auto place = [&](auto& record, Key& holder) {
        record.position = map.point(record.position);
        record.rotation += turn;
        if (!members.contains(holder)) holder = Key::None;
    };
    addEach(scene.compounds, [&](Compound& compound) { place(compound, compound.parent); });
    addEach(scene.bodies, [&](Body& body) {
        place(body, body.compound);
        body.velocity = map.vector(body.velocity);
        for (Shape& shape : body.shapes) {
            shape.key = scene.newKey();
            shape.original.reset();
            if (!shape.id.empty()) shape.id = idOfCopy(shape.id, shape.key);
        }
    });
    addEach(scene.joints, [&](Joint& joint) {
        carry(joint, map, turn);
        if (!members.contains(joint.compound)) joint.compound = Key::None;
    });
    addEach(scene.images, [](const Image&) {});
    return copies[original];
}

} // namespace topple::scene
