#include "prefabs.h"

#include "field_merge.h"
#include "joint_ends.h"
#include "nesting.h"
#include "records.h"
#include "scene_limits.h"

namespace topple {
namespace {

using scene::Body;
using scene::Compound;
using scene::Shape;

Load loadOf(const Kinship& kinship, Key compound) {
    return {kinship.loadOf({{Kind::Compound, compound}}).records};
}

bool isInstance(const Scene& scene, Key key) {
    const Compound* compound = scene.compounds.find(key);
    const Compound* prefab = compound ? scene.compounds.find(compound->original) : nullptr;
    if (!prefab) return false;
    return prefab->parent == Key::None || originalOf(scene, {Kind::Compound, compound->parent}) != prefab->parent;
}

/// Whether the prefab is made of the instance, however indirectly. Following it would then never end.
bool isMadeOf(const Kinship& kinship, Key prefab, Key instance) {
    std::set<Key> seen;
    for (std::vector<Key> open{prefab}; !open.empty();) {
        const Key key = open.back();
        open.pop_back();
        if (key == Key::None || !seen.insert(key).second) continue;
        open.push_back(originalOf(kinship.scene(), {Kind::Compound, key}));
        for (const Ref member : kinship.dependentsOf(key))
            if (member.kind == Kind::Compound) open.push_back(member.key);
    }
    return seen.contains(instance);
}

/// One version of a prefab, moved to where an instance stands.
struct Pattern {
    Pattern(const Kinship& kinship, Key prefab, const Compound& instance) : scene(kinship.scene()) {
        Load load = loadOf(kinship, prefab);
        transform(scene, load, Motion::between(*scene.compounds.find(prefab), instance));
        // Where an instance is, and what it is in, are its own affair.
        scene.compounds.update(prefab, [&](Compound& root) {
            root.parent = instance.parent;
            root.position = instance.position;
            root.rotation = instance.rotation;
            root.scale = instance.scale;
        });
        records = std::move(load.records);
    }

    Scene scene;
    Selection records;
};

/// Brings one instance into line with its prefab.
class Merge {
public:
    /// `members` is a kinship from before the prefab lost any records, while the instance's still named them.
    Merge(Scene& scene, IdMaker& ids, const Kinship& members, const Compound& instance)
        : scene_(scene), ids_(ids), root_(instance.key) {
        twins_[instance.original] = instance.key;
        for (const Ref ref : loadOf(members, instance.key).records) {
            twins_.emplace(originalOf(members.scene(), ref), ref.key);
            members_.push_back(ref);
            if (const Body* body = members.scene().bodies.find(ref.key)) layer_ = body->layer;
        }
        twins_.erase(Key::None);
    }

    /// With no `base`, nothing counts as an override. Adds to `doomed` what the instance is to lose.
    void run(const Pattern* base, const Pattern& theirs, std::vector<Ref>& doomed) {
        std::set<Key> added;
        std::set<Key> kept;
        for (const Ref ref : theirs.records) {
            const bool isNew = !base || !base->records.contains(ref);
            if (isNew && !twins_.contains(ref.key) && hasSupport(theirs, ref)) {
                twins_[ref.key] = scene_.newKey();
                added.insert(ref.key);
            }
            if (twins_.contains(ref.key)) kept.insert(twins_[ref.key]);
        }
        standIns_ = twins_;
        for (const Ref ref : theirs.records) standIns_.emplace(ref.key, ref.kind == Kind::Compound ? root_ : Key::None);
        forEachPlacedList([&](auto list, Kind kind) {
            for (const auto* wanted : inListOrder(theirs.scene.*list, kind, theirs.records)) {
                if (!twins_.contains(wanted->key)) continue;
                const bool inBase = base && base->records.contains({kind, wanted->key});
                mergeRecord(scene_.*list, inBase ? (base->scene.*list).find(wanted->key) : nullptr, *wanted,
                            added.contains(wanted->key));
            }
        });
        if (!base) {
            std::ranges::copy_if(members_, std::back_inserter(doomed),
                                 [&](Ref ref) { return !kept.contains(ref.key); });
            return;
        }
        for (const Ref ref : base->records)
            if (!theirs.records.contains(ref) && twins_.contains(ref.key))
                doomed.push_back({ref.kind, twins_[ref.key]});
    }

private:
    /// False for a joint or art whose body the instance has done away with.
    bool hasSupport(const Pattern& theirs, Ref ref) const {
        const auto present = [&](Key body) {
            return !theirs.records.contains({Kind::Body, body}) || twins_.contains(body);
        };
        if (const scene::Joint* joint = theirs.scene.joints.find(ref.key))
            return std::ranges::all_of(endsOf(*joint), present, &JointEnd::body);
        return ref.kind != Kind::Image || present(holderOf(theirs.scene, ref));
    }

    /// The record with its references turned from the prefab's members to the instance's.
    template <class Record>
    Record localised(Record record) const {
        scene::replaceReferences(record, [&](Key key) { return standIns_.contains(key) ? standIns_.at(key) : key; });
        return record;
    }

    template <class Record>
    void mergeRecord(scene::List<Record>& list, const Record* old, const Record& original, bool isNew) {
        const Key key = twins_.at(original.key);
        const Record* found = list.find(key);
        if (!found && !isNew) return;
        const Record wanted = localised(original);
        Record mine = old ? *found : wanted;
        if (old) mergeFields(mine, localised(*old), wanted);
        mine.key = key;
        mine.id = found ? found->id : ids_.next(original.id);
        mine.original = original.key;
        if constexpr (requires { mine.layer; }) mine.layer = found ? found->layer : layer_.value_or(mine.layer);
        if constexpr (std::is_same_v<Record, Body>) {
            mine.shapes = old ? mergeShapes(found->shapes, localised(*old).shapes, wanted.shapes)
                              : copyShapes(found ? found->shapes : std::vector<Shape>{}, wanted.shapes);
        }
        if (!found || mine != *found) list.set(std::move(mine));
    }

    Shape twinOf(const std::vector<Shape>& originals, std::size_t index, const Shape* replaced) {
        Shape shape = originals[index];
        shape.key = replaced ? replaced->key : scene_.newKey();
        shape.original = static_cast<std::uint32_t>(index);
        if (replaced || !shape.id.empty()) shape.id = replaced ? replaced->id : ids_.next(shape.id);
        return shape;
    }

    std::vector<Shape> copyShapes(const std::vector<Shape>& mine, const std::vector<Shape>& theirs) {
        std::vector<Shape> shapes;
        for (std::size_t i = 0; i < theirs.size(); ++i) {
            const auto own = std::ranges::find_if(mine, [&](const Shape& shape) { return shape.original == i; });
            shapes.push_back(twinOf(theirs, i, own == mine.end() ? nullptr : &*own));
        }
        return shapes;
    }

    std::vector<Shape> mergeShapes(const std::vector<Shape>& mine, const std::vector<Shape>& base,
                                   const std::vector<Shape>& theirs) {
        std::vector<Shape> shapes;
        for (Shape shape : mine) {
            if (shape.original && *shape.original < base.size()) {
                const Shape& old = base[*shape.original];
                const auto wanted = std::ranges::find(theirs, old.key, &Shape::key);
                if (wanted == theirs.end()) continue;
                mergeFields(shape, old, *wanted);
                shape.original = static_cast<std::uint32_t>(wanted - theirs.begin());
            }
            shapes.push_back(std::move(shape));
        }
        for (std::size_t i = 0; i < theirs.size(); ++i)
            if (std::ranges::find(base, theirs[i].key, &Shape::key) == base.end())
                shapes.push_back(twinOf(theirs, i, nullptr));
        return shapes;
    }

    Scene& scene_;
    IdMaker& ids_;
    Key root_;
    std::map<Key, Key> twins_;    ///< From each record of the prefab to the instance's.
    std::map<Key, Key> standIns_; ///< The same, with something in place of each that the instance has deleted.
    std::vector<Ref> members_;
    std::optional<Key> layer_; ///< The instance's own, which new members join.
};

/// The compounds that changed, or have a part that did.
std::set<Key> touchedCompounds(const Scene& before, const Scene& after) {
    std::set<Key> touched;
    const auto touch = [&](const Scene& version, Ref ref) {
        if (ref.kind == Kind::Compound) touched.insert(ref.key);
        for (const Ref owner : holdersOf(version, ref)) touched.insert(owner.key);
    };
    forEachPlacedList([&](auto list, Kind kind) {
        for (const auto& change : (after.*list).changesSince(before.*list)) {
            for (const Scene* version : {&before, &after}) {
                touch(*version, {kind, change.key});
                if (const scene::Joint* joint = version->joints.find(change.key))
                    for (const JointEnd& end : endsOf(*joint)) touch(*version, {Kind::Body, end.body});
            }
        }
    });
    return touched;
}

void rebuild(Scene& scene, const Kinship& kinship, const Compound& instance) {
    IdMaker ids(scene);
    std::vector<Ref> doomed;
    Merge(scene, ids, kinship, instance).run(nullptr, Pattern(kinship, instance.original, instance), doomed);
    if (!doomed.empty()) eraseRecords(scene, Selection(std::move(doomed)));
}

} // namespace

void PrefabKeeper::follow(const Scene& before, Scene& after) {
    if (before.compounds.empty()) return;
    was_.update(before);
    carryMembers(after);
    // An instance may be part of another prefab, so what one round changes is the next one's edit.
    constexpr std::size_t deepestNesting = scene::limits::nesting;
    for (std::size_t round = 0; round < deepestNesting && was_.hasInstances() && !samePlaced(was_.scene(), after);
         ++round) {
        now_.update(after);
        mergeChanges(after);
        was_.update(now_.scene());
    }
}

void PrefabKeeper::carryMembers(Scene& scene) const {
    const Scene& before = was_.scene();
    const Scene edited = scene;
    for (const auto& change : edited.compounds.changesSince(before.compounds)) {
        if (!change.before || !change.after) continue;
        const auto frameOf = [](const Compound& it) { return std::tie(it.position, it.rotation, it.scale); };
        if (frameOf(*change.before) == frameOf(*change.after)) continue;
        const Ref self{Kind::Compound, change.key};
        const Load members{loadOf(was_, change.key).records.toggled(self)};
        bool untouched = true;
        forEachPlacedList([&](auto list, Kind kind) {
            for (const Ref ref : members.records)
                untouched =
                    untouched && (ref.kind != kind || (scene.*list).find(ref.key) == (before.*list).find(ref.key));
        });
        if (untouched) transform(scene, members, Motion::between(*change.before, *change.after));
    }
}

void PrefabKeeper::mergeChanges(Scene& scene) const {
    IdMaker ids(scene);
    std::vector<Ref> doomed;
    const std::set<Key> touched = touchedCompounds(was_.scene(), now_.scene());
    std::size_t copies = 0;
    for (const Key prefab : touched) {
        const std::size_t followers = was_.followersOf(prefab).size();
        if (followers == 0) continue;
        const std::size_t parts = loadOf(now_, prefab).records.size();
        copies += followers * (parts - std::min(parts, loadOf(was_, prefab).records.size()));
    }
    requireRoom(scene, copies);
    for (const Key prefab : touched) {
        for (const Ref follower : was_.followersOf(prefab)) {
            const Compound* instance = now_.scene().compounds.find(follower.key);
            if (!instance || !isInstance(was_.scene(), follower.key)) continue;
            if (!now_.scene().compounds.find(prefab)) {
                unpack(scene, was_, follower.key);
            } else if (instance->original == prefab && !isMadeOf(now_, prefab, follower.key) &&
                       !isMadeOf(was_, prefab, follower.key)) {
                const Pattern base(was_, prefab, *instance);
                Merge(scene, ids, was_, *instance).run(&base, Pattern(now_, prefab, *instance), doomed);
            }
        }
    }
    if (!doomed.empty()) eraseRecords(scene, Selection(std::move(doomed)));
}

Key instanceAround(const Scene& scene, Ref ref) {
    if (isInstance(scene, ref.key)) return ref.key;
    for (const Ref owner : holdersOf(scene, ref))
        if (isInstance(scene, owner.key)) return owner.key;
    return Key::None;
}

Ref addInstance(Scene& scene, const Kinship& kinship, Key prefab, Vec2 shift) {
    const Compound& source = *kinship.scene().compounds.find(prefab);
    const Compound instance{.key = scene.newKey(),
                            .id = IdMaker(scene).next(source.id),
                            .position = source.position + shift,
                            .rotation = source.rotation,
                            .scale = source.scale,
                            .original = prefab};
    scene.compounds.set(instance);
    rebuild(scene, kinship, instance);
    return {Kind::Compound, instance.key};
}

void revertOverrides(Scene& scene, const Kinship& kinship, Key instance) {
    const Compound& root = *kinship.scene().compounds.find(instance);
    if (!isMadeOf(kinship, root.original, instance)) rebuild(scene, kinship, root);
}

void unpack(Scene& scene, const Kinship& kinship, Key instance) {
    const Scene& before = kinship.scene();
    const Selection inPrefab = loadOf(kinship, originalOf(before, {Kind::Compound, instance})).records;
    const Selection members = loadOf(kinship, instance).records;
    forEachPlacedList([&]<class Record>(scene::List<Record> Scene::* list, Kind kind) {
        for (const Record* member : inListOrder(before.*list, kind, members)) {
            const Record* original = (before.*list).find(member->original);
            if (!original || !inPrefab.contains({kind, original->key})) continue;
            (scene.*list).update(member->key, [&](Record& record) {
                const bool nested = record.key != instance && (scene.*list).find(original->original);
                record.original = nested ? original->original : Key::None;
                if constexpr (std::is_same_v<Record, Compound>) {
                    if (!nested) record.scale = {1, 1};
                } else if constexpr (std::is_same_v<Record, Body>) {
                    for (Shape& shape : record.shapes) {
                        const bool follows = nested && shape.original && *shape.original < original->shapes.size();
                        shape.original = follows ? original->shapes[*shape.original].original : std::nullopt;
                    }
                }
            });
        }
    });
}

} // namespace topple
