#pragma once

#include "kinship.h"

// A prefab is any compound that has instances. An instance is a compound of ordinary, complete records, each of which
// names its `original` in the prefab. Overrides are not stored: a field is one if it differs from its original's.
namespace topple {

/// Carries each edit through to what depends on the compounds that it touched.
class PrefabKeeper {
public:
    /// Moves the members of a compound whose frame alone was changed. Then merges each change of a prefab into its
    /// instances, and theirs, and unpacks those whose prefab is gone.
    void follow(const Scene& before, Scene& after);

private:
    void carryMembers(Scene& scene) const;
    void mergeChanges(Scene& scene) const;

    Kinship was_;
    Kinship now_;
};

/// The nearest instance that the record is, or is part of; else None. One that is only there because an outer
/// instance's prefab has it does not count.
Key instanceAround(const Scene& scene, Ref ref);

// In these three, `kinship` is that of the scene before the edit.

/// Adds an instance of a compound, shifted from it.
Ref addInstance(Scene& scene, const Kinship& kinship, Key prefab, Vec2 shift);
/// Makes the instance just like its prefab again, where it stands.
void revertOverrides(Scene& scene, const Kinship& kinship, Key instance);
/// Makes it a plain compound. Instances inside it go on following their own prefabs.
void unpack(Scene& scene, const Kinship& kinship, Key instance);

} // namespace topple
