#pragma once

#include "selection.h"

// Changes to a list of typed properties, wherever it is kept.
namespace topple {

using Properties = std::vector<scene::Property>;

/// In the order of a Property's alternatives.
enum class PropertyType : std::uint8_t { Flag, Number, Text, Color, Vector, Object };

PropertyType typeOf(const scene::Property& property);
scene::Value valueOf(const scene::Property& property);

/// The property of that name, which is first added or converted if need be. A conversion keeps what it can: 2.5
/// becomes "2.5", and back.
scene::Property& ensureProperty(Properties& list, const std::string& name, PropertyType type);
/// `value` must be of one of a Property's types.
void setValue(scene::Property& property, const scene::Value& value);
/// Throws Error if the new name is empty or taken.
void renameProperty(Properties& list, const std::string& from, const std::string& to);

} // namespace topple
