#include "records.h"

#include "scene_limits.h"

#include <topple/error.h>

#include <array>
#include <charconv>
#include <set>

namespace topple {
namespace {

template <class Visit>
void forEachId(const Scene& scene, Visit&& visit) {
    for (const scene::Builtin& builtin : scene::builtins()) visit(Ref{builtin.kind, builtin.key}, builtin.id);
    scene::forEachList(scene, [&]<class Record>(std::string_view, Kind kind, const scene::List<Record>& list) {
        for (const Record& record : list) {
            visit(Ref{kind, record.key}, record.id);
            if constexpr (std::is_same_v<Record, scene::Body>)
                for (const scene::Shape& shape : record.shapes)
                    visit(Ref{Kind::Shape, shape.key, record.key}, shape.id);
        }
    });
}

void requireFreeId(const Scene& scene, Ref ref, const std::string& id) {
    if (id.empty() && ref.kind == Kind::Shape) return;
    if (const std::string fault = scene::checkId(ref.kind, id); !fault.empty()) throw Error(fault);
    forEachId(scene, [&](Ref other, std::string_view otherId) {
        if (otherId == id && other != ref && scene::shareIds(other.kind, ref.kind))
            throw Error("there is already a " + std::string(scene::nameOf(other.kind)) + " \"" + id + "\"");
    });
}

template <class Record>
bool refersToAny(const Record& record, const std::set<Key>& keys) {
    bool found = false;
    scene::forEachReference(record, [&](const scene::FieldInfo&, Key key) { found = found || keys.contains(key); });
    if constexpr (std::is_same_v<Record, scene::Body>)
        for (const scene::Shape& shape : record.shapes) found = found || refersToAny(shape, keys);
    return found;
}

void forgetEverywhere(Scene& scene, const std::set<Key>& gone) {
    const auto forget = [&](auto& record) {
        scene::replaceReferences(record, [&](Key key) { return gone.contains(key) ? Key::None : key; });
    };
    forget(scene.space);
    scene::forEachList(scene, [&](std::string_view, Kind kind, auto& list) {
        if (scene::isForTesting(kind)) return;
        for (const auto& record : std::decay_t<decltype(list)>(list))
            if (refersToAny(record, gone)) list.update(record.key, forget);
    });
}

/// A check that forgot what it names would quietly ask for less, so its reference is left to dangle, by name.
void rememberForTests(Scene& scene, const Scene& before, const std::set<Key>& gone) {
    const auto remember = [&](const scene::FieldInfo& field, Key key) {
        if (gone.contains(key)) scene.missing.set({key, std::string(before.idOf(key)), field.target});
    };
    for (const scene::Test& test : scene.tests) scene::forEachReference(test, remember);
    for (const scene::Check& check : scene.checks) scene::forEachReference(check, remember);
}

bool holdsAny(const scene::Joint& joint, const Selection& doomed) {
    const auto isDoomed = [&](Key body) { return doomed.contains({Kind::Body, body}); };
    return std::ranges::any_of(std::array{joint.body1, joint.body2, joint.body3, joint.body4}, isDoomed) ||
           std::ranges::any_of(joint.bodies, isDoomed, &scene::NamedBody::body);
}

} // namespace

std::optional<scene::Material> unlistedPreset(const Scene& scene, Ref ref) {
    if (ref.kind != Kind::Material || scene.materials.find(ref.key)) return std::nullopt;
    for (const scene::Builtin& builtin : scene::builtins())
        if (builtin.key == ref.key) return scene::Material{ref.key, std::string(builtin.id), scene.material(ref.key)};
    return std::nullopt;
}

std::size_t countOf(const Scene& scene, Kind kind) {
    std::size_t count = 0;
    scene::forEachList(scene, [&](std::string_view, Kind listed, const auto& list) {
        if (listed == kind) count = list.size();
    });
    return count;
}

Ref recordAt(const Scene& scene, Kind kind, std::size_t index) {
    Ref ref{kind};
    scene::forEachList(scene, [&](std::string_view, Kind listed, const auto& list) {
        if (listed == kind) ref.key = list[index].key;
    });
    return ref;
}

std::size_t indexOf(const Scene& scene, Ref ref) {
    std::size_t index = 0;
    scene::forEachList(scene, [&](std::string_view, Kind listed, const auto& list) {
        if (listed == ref.kind) index = list.indexOf(ref.key);
    });
    return index;
}

Selection existingIn(const Scene& scene, const Selection& selection) {
    std::vector<Ref> found;
    for (const Ref ref : selection) visitRecord(scene, ref, [&](const auto&) { found.push_back(ref); });
    return Selection(std::move(found));
}

void changeField(Scene& scene, Ref ref, std::string_view field,
                 const std::function<scene::Value(const scene::Value&)>& change) {
    updateRecord(scene, ref, [&](auto& record) {
        const auto* row = scene::findField(record, field);
        if (!row) return;
        scene::Value value = change(row->get(record));
        if (const std::string fault = row->check(value); !fault.empty()) throw Error(fault);
        row->set(record, std::move(value));
    });
}

void rename(Scene& scene, Ref ref, const std::string& id) {
    requireFreeId(scene, ref, id);
    updateRecord(scene, ref, [&](auto& record) {
        if constexpr (requires { record.id; }) record.id = id;
    });
}

void requireRoom(const Scene& scene, std::size_t copies) {
    constexpr std::size_t mostAtOnce = 250'000;
    const std::size_t longest =
        std::max({scene.compounds.size(), scene.bodies.size(), scene.joints.size(), scene.images.size()});
    const std::size_t room = std::min(mostAtOnce, scene::limits::records - std::min(longest, scene::limits::records));
    if (copies > room)
        throw Error("that would add " + std::to_string(copies) + " objects, and the limit is " + std::to_string(room));
}

Ref addRecord(Scene& scene, Kind kind, const std::string& id) {
    requireFreeId(scene, {kind}, id);
    const Key key = scene.newKey();
    scene::forEachList(scene, [&](std::string_view, Kind listed, auto& list) {
        if (listed == kind) list.set({.key = key, .id = id});
    });
    return {kind, key};
}

Key findOrAdd(Scene& scene, Kind kind, const std::string& id) {
    for (std::size_t i = 0; i < countOf(scene, kind); ++i)
        if (const Key key = recordAt(scene, kind, i).key; scene.idOf(key) == id) return key;
    return addRecord(scene, kind, id).key;
}

void eraseRecords(Scene& scene, const Selection& doomed) {
    std::vector<Ref> dependents;
    for (const scene::Joint& joint : scene.joints)
        if (holdsAny(joint, doomed)) dependents.push_back({Kind::Joint, joint.key});
    for (const scene::Image& image : scene.images)
        if (doomed.contains({Kind::Body, image.body})) dependents.push_back({Kind::Image, image.key});
    for (const scene::Check& check : scene.checks)
        if (doomed.contains({Kind::Test, check.test})) dependents.push_back({Kind::Check, check.key});

    const Scene before = scene;
    std::set<Key> gone;
    for (const Ref ref : doomed.with(std::move(dependents))) {
        if (ref.kind == Kind::Shape) {
            scene.bodies.update(ref.owner, [&](scene::Body& body) {
                std::erase_if(body.shapes, [&](const scene::Shape& shape) { return shape.key == ref.key; });
            });
            continue;
        }
        scene::forEachList(scene, [&](std::string_view, Kind kind, auto& list) {
            if (kind == ref.kind) list.erase(ref.key);
        });
        const bool presetRemains = !scene.idOf(ref.key).empty();
        if (!presetRemains) gone.insert(ref.key);
    }
    if (gone.empty()) return;
    forgetEverywhere(scene, gone);
    rememberForTests(scene, before, gone);
}

std::string IdMaker::next(std::string_view like) {
    const std::string_view stem = like.substr(0, like.find_last_not_of("0123456789") + 1);
    const auto [entry, isNew] = highest_.emplace(stem, 0);
    std::uint64_t& highest = entry->second;
    if (isNew) {
        forEachId(scene_, [&](Ref, std::string_view id) {
            if (!id.starts_with(stem)) return;
            // A longer number is out of the counter's reach, so it cannot clash.
            const std::string_view tail = id.substr(stem.size());
            std::uint64_t number = 0;
            if (tail.size() < 19) std::from_chars(tail.data(), tail.data() + tail.size(), number);
            highest = std::max(highest, number);
        });
    }
    return std::string(stem) + std::to_string(++highest);
}

} // namespace topple
