#include "field_text.h"

#include "qt_text.h"

#include <topple/error.h>

namespace topple {
namespace {

using scene::FieldType;

double shownPerUnit(const scene::FieldInfo& field) {
    return field.unit.starts_with("rad") ? 180 / pi : 1;
}

QString numberText(double number) {
    if (std::abs(number) < 0.01 || std::abs(number) >= 1e12) return QString::number(number + 0.0, 'g', 4);
    return QString::number(std::round(number * 1000) / 1000, 'g', 15);
}

double parseNumber(QString text) {
    bool valid = false;
    const double number = text.replace(',', '.').toDouble(&valid);
    if (!valid || std::isnan(number)) throw Error(translated(Phrase("must be a number")).toStdString());
    return number;
}

std::int64_t parseInteger(const QString& text) {
    bool valid = false;
    const qlonglong number = text.toLongLong(&valid, text.startsWith("0x", Qt::CaseInsensitive) ? 16 : 10);
    if (!valid) throw Error(translated(Phrase("must be a whole number")).toStdString());
    return number;
}

} // namespace

QString unitText(const scene::FieldInfo& field) {
    return field.unit.starts_with("rad") ? QChar(0xb0) + toQString(field.unit.substr(3)) : toQString(field.unit);
}

QString valueText(const scene::FieldInfo& field, const scene::Value& value, int part) {
    if (const auto* number = std::get_if<double>(&value)) return numberText(*number * shownPerUnit(field));
    if (const auto* vector = std::get_if<Vec2>(&value)) return numberText(part == 0 ? vector->x : vector->y);
    if (const auto* text = std::get_if<std::string>(&value)) return toQString(*text);
    const auto* integer = std::get_if<std::int64_t>(&value);
    if (!integer) return {};
    if (field.type != FieldType::Bits) return QString::number(*integer);
    return "0x" + QString::number(*integer, 16).toUpper().rightJustified(8, '0');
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
    default: return text.toStdString();
    }
}

} // namespace topple
