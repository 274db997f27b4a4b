#include "field_text.h"

#include "arithmetic.h"
#include "edits.h"
#include "qt_text.h"

#include <topple/error.h>

namespace topple {
namespace {

using scene::FieldType;

double shownPerUnit(const scene::FieldInfo& field) {
    return field.unit.starts_with("rad") ? 180 / pi : 1;
}

double parseNumber(const QString& text) {
    const std::optional<double> number = evaluate(text.toStdString());
    if (!number) throw Error(translated(Phrase("must be a number, or a sum such as 32*3")).toStdString());
    return *number;
}

std::int64_t parseInteger(const QString& text) {
    bool valid = false;
    const qlonglong bits = text.toLongLong(&valid, 16);
    if (valid && text.startsWith("0x", Qt::CaseInsensitive)) return bits;
    const double number = evaluate(text.toStdString()).value_or(0.5);
    if (number != std::round(number) || std::abs(number) > 1e15)
        throw Error(translated(Phrase("must be a whole number")).toStdString());
    return static_cast<std::int64_t>(number);
}

/// What one step is, in the field's own unit.
double stepOf(const scene::FieldInfo& field) {
    if (field.type == FieldType::Integer || field.unit.starts_with("px") || field.key == "stepRate") return 1;
    if (field.unit.starts_with("rad")) return 1 / shownPerUnit(field);
    if (field.unit.starts_with("kg px")) return 100;
    if (field.key.empty()) return 1;
    return field.range.max <= 1 ? 0.01 : 0.1;
}

double stepNumber(const scene::FieldInfo& field, double number, double steps) {
    const double shown = tidy((number + steps * stepOf(field)) * shownPerUnit(field));
    const double least = field.range.aboveMin ? field.range.min + stepOf(field) / 10 : field.range.min;
    return std::clamp(shown / shownPerUnit(field), least, field.range.max);
}

} // namespace

QString numberText(double number) {
    if (std::abs(number) < 0.01 || std::abs(number) >= 1e12) return QString::number(number + 0.0, 'g', 4);
    return QString::number(std::round(number * 1000) / 1000, 'g', 15);
}

QString fixedText(double number, int decimals) {
    const double scale = std::pow(10, decimals);
    return QString::number(std::round(number * scale) / scale + 0.0, 'f', decimals);
}

QString unitText(const scene::FieldInfo& field) {
    return field.unit.starts_with("rad") ? QChar(0xb0) + toQString(field.unit.substr(3)) : toQString(field.unit);
}

QString valueText(const scene::FieldInfo& field, const scene::Value& value, int part) {
    if (const auto* number = std::get_if<double>(&value)) return numberText(*number * shownPerUnit(field));
    if (const auto* vector = std::get_if<Vec2>(&value)) return numberText(part == 0 ? vector->x : vector->y);
    if (const auto* text = std::get_if<std::string>(&value)) return toQString(*text);
    if (const auto* color = std::get_if<scene::Color>(&value)) return toQString(scene::colorText(*color));
    const auto* integer = std::get_if<std::int64_t>(&value);
    if (!integer) return {};
    if (field.type != FieldType::Bits) return QString::number(*integer);
    return "0x" + QString::number(*integer, 16).toUpper().rightJustified(8, '0');
}

double typedNumber(const QString& text) {
    return evaluate(text.toStdString()).value_or(std::numeric_limits<double>::quiet_NaN());
}

scene::Value parseValue(const scene::FieldInfo& field, const scene::Value& old, int part, const QString& text) {
    const QString typed = text.trimmed();
    if (field.optional && typed.isEmpty()) return {};
    switch (field.type) {
    case FieldType::Number: return parseNumber(typed) / shownPerUnit(field);
    case FieldType::Integer: return parseInteger(typed);
    case FieldType::Bits: {
        const std::int64_t bits = parseInteger(typed);
        return bits < 0 && bits >= INT32_MIN ? std::int64_t{static_cast<std::uint32_t>(bits)} : bits;
    }
    case FieldType::Vector: {
        Vec2 vector = std::holds_alternative<Vec2>(old) ? std::get<Vec2>(old) : Vec2{};
        (part == 0 ? vector.x : vector.y) = parseNumber(typed);
        return vector;
    }
    case FieldType::Color: return scene::parseColor((typed.startsWith('#') ? typed : '#' + typed).toStdString());
    default: return text.toStdString();
    }
}

scene::Value stepValue(const scene::FieldInfo& field, const scene::Value& old, int part, double steps) {
    if (field.type == FieldType::Vector) {
        Vec2 vector = std::holds_alternative<Vec2>(old) ? std::get<Vec2>(old) : Vec2{};
        double& coordinate = part == 0 ? vector.x : vector.y;
        coordinate = stepNumber(field, coordinate, steps);
        return vector;
    }
    if (const auto* integer = std::get_if<std::int64_t>(&old))
        return static_cast<std::int64_t>(std::round(stepNumber(field, static_cast<double>(*integer), steps)));
    return stepNumber(field, std::holds_alternative<double>(old) ? std::get<double>(old) : 0, steps);
}

} // namespace topple
