#pragma once

#include "selection.h"

#include <array>
#include <functional>

namespace topple {

/// One field, across several records.
struct SharedField {
    const scene::FieldInfo* info = nullptr;
    scene::Value value; ///< The first record's; for a list of references, those that any record has.
    /// Whether the records disagree: on a vector's x and y, and otherwise twice the same.
    std::array<bool, 2> mixed{};
};

/// Takes in one more record's value.
void merge(SharedField& shared, const scene::Value& value);

/// Records of one kind, and the fields that all of them have.
struct Section {
    Kind kind = Kind::Space;
    std::vector<Ref> records;
    std::vector<SharedField> fields;
};

/// A section for each kind that is selected, and one for the shapes of the selected bodies.
/// With nothing selected, it is the scene's settings.
std::vector<Section> inspect(const Scene& scene, const Selection& selection);

/// The selected shapes, and those of the selected bodies.
std::vector<Ref> shapesIn(const Scene& scene, const Selection& selection);

/// The record that holds a material's values. A preset is first listed in the scene, so that it can be changed.
Ref listMaterial(Scene& scene, Key material);

using ValueChange = std::function<scene::Value(const scene::Value&)>;

/// As `changeField`, but a joint or an image that is given another body stays where it is in the world.
void changeInPlace(Scene& scene, Ref ref, std::string_view field, const ValueChange& change);

} // namespace topple
