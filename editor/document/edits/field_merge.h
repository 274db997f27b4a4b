#pragma once

#include "transform.h"

// The three-way merge of one record, by its table of fields.
namespace topple {

/// Whether two values of a field differ by no more than moving and turning them can round off.
bool alike(const scene::FieldInfo& field, const scene::Value& a, const scene::Value& b);

/// `mine`, with each property that the step from `base` to `theirs` added, changed or removed, unless it differed.
std::vector<scene::Property> mergeProperties(std::vector<scene::Property> mine,
                                             const std::vector<scene::Property>& base,
                                             const std::vector<scene::Property>& theirs);

/// Each field of `mine` that was like `base`'s takes the value in `theirs`. If the mixture is something that a file
/// could not hold, nothing changes.
template <class Record>
void mergeFields(Record& mine, const Record& base, const Record& theirs) {
    Record merged = mine;
    for (const scene::Field<Record>& field : scene::fieldsOf<Record>()) {
        if (field.key == "original" || field.key == "custom" || !field.appliesTo(theirs)) continue;
        const scene::Value old = field.get(base);
        scene::Value wanted = field.get(theirs);
        // A field that a change of type has just brought in has no override to keep.
        const bool isNew = !field.appliesTo(mine) && field.appliesTo(merged);
        if (isNew || (!alike(field, old, wanted) && alike(field, old, field.get(mine))))
            field.set(merged, std::move(wanted));
    }
    merged.custom = mergeProperties(mine.custom, base.custom, theirs.custom);
    if (merged != mine && faultIn(merged).empty()) mine = std::move(merged);
}

} // namespace topple
