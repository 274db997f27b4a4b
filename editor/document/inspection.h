#pragma once

#include "selection.h"

#include <array>

namespace topple {

/// One field, across several records.
struct SharedField {
    const scene::FieldInfo* info = nullptr;
    scene::Value value; ///< The first record's; for a list of references, those that any record has.
    /// Whether the records disagree: on a vector's x and y, and otherwise twice the same.
    std::array<bool, 2> mixed{};
};

/// Records of one kind, and the fields that all of them have.
struct Section {
    Kind kind = Kind::Space;
    std::vector<Ref> records;
    std::vector<SharedField> fields;
};

/// A section for each kind that is selected, and one for the shapes of the selected bodies.
/// With nothing selected, it is the scene's settings.
std::vector<Section> inspect(const Scene& scene, const Selection& selection);

} // namespace topple
