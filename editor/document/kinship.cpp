#include "kinship.h"

#include "joint_ends.h"
#include "nesting.h"

#include <unordered_set>

namespace topple {
namespace {

using Links = std::set<std::pair<Key, Ref>>;

std::vector<Key> supportsOf(const scene::Compound& compound) {
    return {compound.parent};
}

std::vector<Key> supportsOf(const scene::Body& body) {
    return {body.compound};
}

std::vector<Key> supportsOf(const scene::Image& image) {
    return {image.body};
}

std::vector<Key> supportsOf(const scene::Joint& joint) {
    std::vector<Key> keys{joint.compound};
    for (const JointEnd& end : endsOf(joint)) keys.push_back(end.body);
    return keys;
}

std::vector<Ref> linkedTo(const Links& links, Key key) {
    std::vector<Ref> found;
    for (auto link = links.lower_bound({key, {}}); link != links.end() && link->first == key; ++link)
        found.push_back(link->second);
    return found;
}

bool isPlaced(Ref ref) {
    return ref.kind == Kind::Compound || ref.kind == Kind::Body || ref.kind == Kind::Shape || ref.kind == Kind::Joint ||
           ref.kind == Kind::Image;
}

} // namespace

void Kinship::update(const Scene& scene) {
    const Scene before = std::exchange(scene_, scene);
    forEachPlacedList([&](auto list, Kind kind) {
        for (const auto& change : (scene.*list).changesSince(before.*list)) {
            const Ref ref{kind, change.key};
            if (change.before) {
                for (const Key support : supportsOf(*change.before)) dependents_.erase({support, ref});
                followers_.erase({change.before->original, ref});
            }
            if (!change.after) continue;
            for (const Key support : supportsOf(*change.after))
                if (support != Key::None && support != scene::builtin::world) dependents_.emplace(support, ref);
            if (kind == Kind::Compound && change.after->original != Key::None)
                followers_.emplace(change.after->original, ref);
        }
    });
}

std::vector<Ref> Kinship::dependentsOf(Key key) const {
    return linkedTo(dependents_, key);
}

std::vector<Ref> Kinship::followersOf(Key compound) const {
    return linkedTo(followers_, compound);
}

Load Kinship::loadOf(const Selection& selection) const {
    std::vector<Ref> records;
    std::unordered_set<Key> taken;
    std::set<Key> holding;
    const auto take = [&](Ref ref) {
        if (isPlaced(ref) && taken.insert(ref.key).second) records.push_back(ref);
    };
    for (const Ref ref : selection)
        if (ref.kind != Kind::Shape || !selection.contains({Kind::Body, ref.owner})) take(ref);
    for (std::size_t next = 0; next < records.size();) {
        const Ref owner = records[next++];
        for (const Ref dependent : dependentsOf(owner.key)) {
            if (owner.kind == Kind::Body && dependent.kind == Kind::Joint) {
                holding.insert(dependent.key);
            } else {
                take(dependent);
            }
        }
    }

    Load load;
    const auto comes = [&](const JointEnd& end) {
        return end.body == scene::builtin::world || taken.contains(end.body);
    };
    for (const Key joint : holding) {
        if (std::ranges::all_of(endsOf(*scene_.joints.find(joint)), comes)) take({Kind::Joint, joint});
        if (!taken.contains(joint)) load.tethers.push_back(joint);
    }
    load.records = Selection(std::move(records));
    return load;
}

bool samePlaced(const Scene& a, const Scene& b) {
    bool same = true;
    forEachPlacedList([&](auto list, Kind) { same = same && (a.*list).sameAs(b.*list); });
    return same;
}

Selection outermostOf(const Scene& scene, const Selection& selection) {
    std::vector<Ref> outermost;
    std::ranges::copy_if(selection, std::back_inserter(outermost),
                         [&](Ref ref) { return isPlaced(ref) && !liesInAnother(scene, ref, selection); });
    return Selection(std::move(outermost));
}

} // namespace topple
