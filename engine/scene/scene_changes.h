#pragma once

#include "fields.h"

// Carrying the difference between two scenes over to a third, and copying part of a scene within it.
namespace topple::scene {

/// The scene's list of that kind of record.
template <class Record>
const List<Record>& listIn(const Scene& scene) {
    const List<Record>* found = nullptr;
    forEachList(scene, [&]<class Listed>(std::string_view, Kind, const List<Listed>& list) {
        if constexpr (std::is_same_v<Listed, Record>) found = &list;
    });
    return *found;
}

/// Adds, erases, replaces and reorders in `scene` the records that differ between the other two. A change to a record
/// that `scene` lacks is dropped.
void applyChanges(Scene& scene, const Scene& before, const Scene& after);

/// `after`, with the keys that it has given out since `before` moved above `taken`.
Scene withKeysAbove(Key taken, const Scene& before, Scene after);

/// Adds a copy of a body, or of a compound with all that is in it, and puts its frame at a pose. Art goes along, and so
/// does each joint that holds only those bodies and the world. An id gains `#` and the copy's key. Returns that key.
/// Throws Error if the scene has no such body or compound.
Key addCopy(Scene& scene, Key original, Vec2 position, double rotation);

} // namespace topple::scene
