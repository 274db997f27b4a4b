#pragma once

#include "fields.h"

#include <QString>

// A field's value as people read and type it. Angles are in degrees.
namespace topple {

QString unitText(const scene::FieldInfo& field);

/// For a Number, Integer, Bits or Text; or for coordinate `part` of a Vector. Empty if the value is unset.
QString valueText(const scene::FieldInfo& field, const scene::Value& value, int part);

/// `old` with what was typed put in. No text unsets an optional field. Throws Error if the text is not a number.
scene::Value parseValue(const scene::FieldInfo& field, const scene::Value& old, int part, const QString& text);

} // namespace topple
