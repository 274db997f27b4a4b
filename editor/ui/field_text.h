#pragma once

#include "fields.h"

#include <QString>

// A field's value as people read and type it. Angles are in degrees.
namespace topple {

/// To three decimals, or four figures if it is tiny or huge.
QString numberText(double number);
/// With that many decimals, so that it holds still while the number changes; and never as -0.
QString fixedText(double number, int decimals);
QString unitText(const scene::FieldInfo& field);

/// For a Number, Integer, Bits, Text or Color; or for coordinate `part` of a Vector. Empty if the value is unset.
QString valueText(const scene::FieldInfo& field, const scene::Value& value, int part);

/// A number or a sum, with a point or a comma for decimals. NaN, which is in no range, if it is neither.
double typedNumber(const QString& text);

/// `old` with what was typed put in. No text unsets an optional field. Throws Error if the text is not a number.
scene::Value parseValue(const scene::FieldInfo& field, const scene::Value& old, int part, const QString& text);

/// A Number, Integer or coordinate of a Vector, moved by steps of a size that suits its unit, within its range.
scene::Value stepValue(const scene::FieldInfo& field, const scene::Value& old, int part, double steps);

} // namespace topple
