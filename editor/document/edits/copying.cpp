#include "copying.h"

#include "image_edits.h"
#include "joint_ends.h"
#include "names.h"
#include "prefabs.h"

#include <topple/scene_file.h>

namespace topple {
namespace {

using Keys = std::map<Key, Key>;
using Namer = std::function<std::string(Kind, const std::string&)>;

constexpr std::string_view homeProperty = "copiedFrom";

template <class Visit>
void forEachLibrary(const Visit& visit) {
    visit(&Scene::materials, Kind::Material);
    visit(&Scene::filters, Kind::Filter);
    visit(&Scene::fluids, Kind::Fluid);
    visit(&Scene::groups, Kind::Group);
    visit(&Scene::cbTypes, Kind::CbType);
    visit(&Scene::layers, Kind::Layer);
    visit(&Scene::behaviours, Kind::Behaviour);
}

/// A part of an instance that is copied without the instance is a thing of its own.
bool staysLinked(const Scene& scene, const Selection& copied, Ref ref) {
    if (const scene::Joint* joint = scene.joints.find(ref.key); joint && joint->compound == Key::None) {
        return std::ranges::any_of(endsOf(*joint), [&](const JointEnd& end) {
            return copied.contains({Kind::Body, end.body}) && staysLinked(scene, copied, {Kind::Body, end.body});
        });
    }
    return copied.contains({Kind::Compound, instanceAround(scene, ref)});
}

template <class Record>
void unlink(Record& record) {
    record.original = Key::None;
    if constexpr (std::is_same_v<Record, scene::Body>)
        for (scene::Shape& shape : record.shapes) shape.original.reset();
}

/// `outside` says what a reference to anything else becomes. Returns each record's new key.
Keys copyInto(Scene& to, const Scene& from, const Selection& records, const Namer& name,
              const std::function<Key(Key)>& outside) {
    Keys copies;
    for (const Ref ref : records)
        if (ref.kind != Kind::Shape) copies[ref.key] = to.newKey();
    forEachPlacedList([&]<class Record>(scene::List<Record> Scene::* list, Kind kind) {
        for (const Record* record : inListOrder(from.*list, kind, records)) {
            Record copy = *record;
            copy.key = copies.at(record->key);
            copy.id = name(kind, copy.id);
            scene::replaceReferences(copy,
                                     [&](Key key) { return copies.contains(key) ? copies.at(key) : outside(key); });
            if (copy.original == Key::None) unlink(copy);
            if constexpr (std::is_same_v<Record, scene::Body>) {
                for (scene::Shape& shape : copy.shapes) {
                    shape.key = to.newKey();
                    if (!shape.id.empty()) shape.id = name(Kind::Shape, shape.id);
                }
            }
            (to.*list).set(std::move(copy));
        }
    });
    return copies;
}

Selection renamed(const Selection& records, const Keys& keys) {
    std::vector<Ref> refs;
    for (const Ref ref : records)
        if (const auto found = keys.find(ref.key); found != keys.end())
            refs.push_back({ref.kind, found->second, ref.owner});
    return Selection(std::move(refs));
}

/// The scene, with no links left from those of the records that would not stay linked.
Scene readyToCopy(const Scene& scene, const Selection& records) {
    Scene ready = scene;
    forEachPlacedList([&](auto list, Kind kind) {
        for (const auto* record : inListOrder(scene.*list, kind, records))
            if (record->original != Key::None && !staysLinked(scene, records, {kind, record->key}))
                (ready.*list).update(record->key, [](auto& copy) { unlink(copy); });
    });
    return ready;
}

/// Adds a copy beside each selected shape, in the same body.
void copyShapes(Scene& scene, const Selection& records, IdMaker& ids, Keys& copies) {
    for (const Ref ref : records) {
        if (ref.kind != Kind::Shape) continue;
        scene.bodies.update(ref.owner, [&](scene::Body& body) {
            const auto found = std::ranges::find(body.shapes, ref.key, &scene::Shape::key);
            if (found == body.shapes.end()) return;
            scene::Shape copy = *found;
            copies[ref.key] = copy.key = scene.newKey();
            copy.original.reset();
            if (!copy.id.empty()) copy.id = ids.next(copy.id);
            body.shapes.push_back(std::move(copy));
        });
    }
}

/// Adds to `clipping` what its records refer to: a library's record itself, and anything else by name.
void addReferences(Scene& clipping, const Scene& scene) {
    std::vector<Key> wanted;
    const auto want = [&](auto record) {
        scene::replaceReferences(record, [&](Key key) { return wanted.emplace_back(key); });
    };
    forEachPlacedList([&](auto list, Kind) { std::ranges::for_each(clipping.*list, want); });
    std::set<Key> seen;
    while (!wanted.empty()) {
        const Key key = wanted.back();
        wanted.pop_back();
        if (!seen.insert(key).second) continue;
        forEachLibrary([&](auto list, Kind) {
            if (const auto* record = (scene.*list).find(key)) want(*record);
        });
    }
    forEachLibrary([&](auto list, Kind) {
        for (const auto& record : scene.*list)
            if (seen.contains(record.key)) (clipping.*list).set(record);
    });
    for (const Key key : seen)
        if (clipping.idOf(key).empty())
            clipping.missing.set({.key = key, .id = std::string(scene.idOf(key)), .kind = scene.kindOf(key)});
}

/// Finds or adds each of the clipping's library records in the level, and notes its key there.
void adoptLibraries(Scene& scene, const Scene& clipping, const Names& names, Keys& known) {
    std::vector<Ref> added;
    forEachLibrary([&](auto list, Kind kind) {
        for (auto record : clipping.*list) {
            Key& key = known[record.key] = names.find(kind, record.id);
            if (key != Key::None) continue;
            key = record.key = scene.newKey();
            added.push_back({kind, key});
            (scene.*list).set(std::move(record));
        }
    });
    for (const Ref ref : added)
        updateRecord(scene, ref,
                     [&](auto& record) { scene::replaceReferences(record, [&](Key key) { return known[key]; }); });
}

} // namespace

Selection duplicate(Scene& scene, const Load& load, const Selection& chosen, std::span<const Motion> motions) {
    requireRoom(scene, load.records.size() * motions.size());
    const Scene from = readyToCopy(scene, load.records);
    IdMaker ids(scene);
    const Namer name = [&](Kind, const std::string& id) { return ids.next(id); };
    std::vector<Ref> made;
    for (const Motion& motion : motions) {
        Keys copies = copyInto(scene, from, load.records, name, [](Key key) { return key; });
        copyShapes(scene, load.records, ids, copies);
        transform(scene, {renamed(load.records, copies)}, motion);
        std::ranges::copy(renamed(chosen, copies), std::back_inserter(made));
    }
    return Selection(std::move(made));
}

Selection duplicateLibraryRecords(Scene& scene, const Selection& selection) {
    IdMaker ids(scene);
    std::vector<Ref> made;
    const auto copyFrom = [&](auto list, Kind kind) {
        for (const auto* record : inListOrder(scene.*list, kind, selection)) {
            auto copy = *record;
            copy.key = scene.newKey();
            copy.id = ids.next(copy.id);
            made.push_back({kind, copy.key});
            (scene.*list).set(std::move(copy));
        }
    };
    forEachLibrary(copyFrom);
    copyFrom(&Scene::listeners, Kind::Listener);
    copyFrom(&Scene::rules, Kind::Rule);
    return Selection(std::move(made));
}

std::string clip(const Scene& scene, const Load& load, const std::string& home) {
    // Art without its body travels as a backdrop, and a shape without its body on a copy of it.
    Scene from = readyToCopy(scene, load.records);
    for (const scene::Image* image : inListOrder(scene.images, Kind::Image, load.records))
        if (!load.records.contains({Kind::Body, image->body})) attachImage(from, image->key, Key::None);
    Scene clipping;
    clipping.space.custom.push_back({std::string(homeProperty), home});
    forEachPlacedList([&](auto list, Kind kind) {
        for (const auto* record : inListOrder(from.*list, kind, load.records)) (clipping.*list).set(*record);
    });
    for (const Ref ref : load.records) {
        if (ref.kind == Kind::Shape && !load.records.contains({Kind::Body, ref.owner})) {
            scene::Body body = *scene.bodies.find(ref.owner);
            std::erase_if(body.shapes, [&](const scene::Shape& shape) {
                return !load.records.contains({Kind::Shape, shape.key, ref.owner});
            });
            unlink(body);
            clipping.bodies.set(std::move(body));
        }
    }
    addReferences(clipping, scene);
    return serializeScene(clipping, SceneFormat::Text);
}

Selection paste(Scene& scene, std::string_view text, const std::string& home) {
    Scene clipping = parseScene(text);
    Names names(scene);
    Keys known;
    for (const scene::Builtin& builtin : scene::builtins()) known[builtin.key] = builtin.key;
    const scene::Property fromHere{std::string(homeProperty), home};
    if (std::ranges::find(clipping.space.custom, fromHere) != clipping.space.custom.end())
        for (const scene::Missing& missing : clipping.missing)
            known[missing.key] = names.find(missing.kind, missing.id);
    adoptLibraries(scene, clipping, names, known);

    const auto holdsNothing = [&](const JointEnd& end) {
        return !clipping.bodies.find(end.body) && known[end.body] == Key::None;
    };
    for (const scene::Joint& joint : scene::List(clipping.joints))
        if (std::ranges::any_of(endsOf(joint), holdsNothing)) clipping.joints.erase(joint.key);

    std::vector<Ref> all;
    forEachPlacedList([&](auto list, Kind kind) {
        for (const auto& record : clipping.*list) all.push_back({kind, record.key});
    });
    const Selection records(std::move(all));
    const Keys copies = copyInto(
        scene, clipping, records, [&](Kind kind, const std::string& id) { return names.claim(kind, id); },
        [&](Key key) { return known[key]; });
    return outermostOf(scene, renamed(records, copies));
}

} // namespace topple
