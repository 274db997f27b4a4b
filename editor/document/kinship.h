#pragma once

#include "selection.h"

#include <map>
#include <set>

namespace topple {

/// All that a change to some records takes with it.
struct Load {
    /// The records, their members, their bodies' art, and the joints that hold only those bodies and the world.
    Selection records;
    /// The joints that hold one of those bodies to something that stays behind.
    std::vector<Key> tethers;
};

/// A scene's references, read backwards: what is in each compound, on each body, and made after each prefab.
class Kinship {
public:
    /// Catches up with `scene`, at a cost that follows the difference from the last one.
    void update(const Scene& scene);
    const Scene& scene() const { return scene_; }

    /// A compound's own bodies, joints and compounds; or a body's art, and the joints that hold it.
    std::vector<Ref> dependentsOf(Key key) const;
    /// The compounds that name this one as their original.
    std::vector<Ref> followersOf(Key compound) const;
    bool hasInstances() const { return !followers_.empty(); }
    /// Records that have no place on the canvas are left out.
    Load loadOf(const Selection& selection) const;

private:
    Scene scene_;
    std::set<std::pair<Key, Ref>> dependents_;
    std::set<std::pair<Key, Ref>> followers_;
};

/// The records of the selection that have a place on the canvas and are not inside another of them.
Selection outermostOf(const Scene& scene, const Selection& selection);
/// Whether nothing on the canvas has been touched between two versions, which takes no time to tell.
bool samePlaced(const Scene& a, const Scene& b);

/// Calls `visit(&Scene::list, kind)` for each list of things on the canvas, owners before what they own.
template <class Visit>
void forEachPlacedList(const Visit& visit) {
    visit(&Scene::compounds, Kind::Compound);
    visit(&Scene::bodies, Kind::Body);
    visit(&Scene::joints, Kind::Joint);
    visit(&Scene::images, Kind::Image);
}

/// Those of the records that are in the list, in its order.
template <class Record>
std::vector<const Record*> inListOrder(const scene::List<Record>& list, Kind kind, const Selection& records) {
    std::map<std::size_t, const Record*> byPlace;
    for (const Ref ref : records)
        if (const Record* record = ref.kind == kind ? list.find(ref.key) : nullptr)
            byPlace[list.indexOf(ref.key)] = record;
    std::vector<const Record*> ordered;
    ordered.reserve(byPlace.size());
    for (const auto& [place, record] : byPlace) ordered.push_back(record);
    return ordered;
}

} // namespace topple
