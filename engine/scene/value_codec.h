#pragma once

#include "cue_text.h"

#include <topple/error.h>

#include <string>
#include <vector>

// A field's value as both formats hold it. References become ids and choices become words, which leaves an archive
// only these to deal with: bool, double, int64, string, Vec2, Quantity, Datum, vectors and Dictionaries of them,
// and CueLines.
namespace topple::scene {

/// The version of both formats that this release writes, and the newest that it reads.
inline constexpr std::int64_t formatVersion = 1;

/// Throws Error, with only the cause, unless this release can read that version.
void requireReadable(std::int64_t version);

/// The index of the word among the field's choices. Throws Error, with only the cause, if it is not one.
std::int64_t choiceOf(const FieldInfo& field, std::string_view word);

using Quantity = std::variant<double, Vec2>;

/// Text with a word for what it means: a colour, or the id of a record of that kind.
struct Tagged {
    std::string tag;
    std::string text;
};

/// A Property's value.
using Datum = std::variant<bool, double, std::string, Vec2, Tagged>;

/// Values by name, in the order given.
template <class T>
struct Dictionary {
    std::vector<std::pair<std::string, T>> entries;
};

Dictionary<Datum> encode(const Scene& scene, const std::vector<Property>& properties);
/// Throws Error, with only the cause, for an unknown tag or a malformed colour.
std::vector<Property> decode(Linker& linker, const Dictionary<Datum>& data);

/// The value must be set, and have passed the field's check.
template <class Archive>
void saveValue(Archive& archive, const Scene& scene, const FieldInfo& field, const Value& value) {
    switch (field.type) {
    case FieldType::Flag: archive(std::get<bool>(value)); break;
    case FieldType::Number: archive(std::get<double>(value)); break;
    case FieldType::Integer: archive(std::get<std::int64_t>(value)); break;
    case FieldType::Bits: archive(std::int64_t{static_cast<std::int32_t>(std::get<std::int64_t>(value))}); break;
    case FieldType::Choice: archive(std::string(field.choices[std::get<std::int64_t>(value)])); break;
    case FieldType::Vector: archive(std::get<Vec2>(value)); break;
    case FieldType::Text: archive(std::get<std::string>(value)); break;
    case FieldType::Reference: archive(referenceText(scene, std::get<Key>(value))); break;
    case FieldType::Points: archive(*std::get<Shared<Ring>>(value)); break;
    case FieldType::Rings: archive(*std::get<Shared<Region>>(value)); break;
    case FieldType::Color: archive(colorText(std::get<Color>(value))); break;
    case FieldType::Properties: archive(encode(scene, std::get<std::vector<Property>>(value))); break;
    case FieldType::Cues: archive(encode(scene, std::get<std::vector<Cue>>(value))); break;
    case FieldType::References: {
        std::vector<std::string> ids;
        for (const Key key : std::get<std::vector<Key>>(value)) ids.push_back(referenceText(scene, key));
        archive(ids);
        break;
    }
    case FieldType::NamedBodies: {
        Dictionary<std::string> ids;
        for (const auto& [name, body] : std::get<std::vector<NamedBody>>(value)) {
            ids.entries.emplace_back(name, referenceText(scene, body));
        }
        archive(ids);
        break;
    }
    case FieldType::Parameters: {
        Dictionary<Quantity> quantities;
        for (const auto& [name, quantity] : std::get<std::vector<Parameter>>(value)) {
            quantities.entries.emplace_back(name, quantity);
        }
        archive(quantities);
        break;
    }
    }
}

template <class T, class Archive>
T take(Archive& archive) {
    T value{};
    archive(value);
    return value;
}

template <class Archive>
Value loadUncheckedValue(Archive& archive, Linker& linker, const FieldInfo& field) {
    switch (field.type) {
    case FieldType::Flag: return take<bool>(archive);
    case FieldType::Number: return take<double>(archive);
    case FieldType::Integer: return take<std::int64_t>(archive);
    case FieldType::Choice: return choiceOf(field, take<std::string>(archive));
    case FieldType::Vector: return take<Vec2>(archive);
    case FieldType::Text: return take<std::string>(archive);
    case FieldType::Reference: return linker.refer(field.target, take<std::string>(archive));
    case FieldType::Points: return Shared<Ring>(take<Ring>(archive));
    case FieldType::Rings: return Shared<Region>(take<Region>(archive));
    case FieldType::Color: return parseColor(take<std::string>(archive));
    case FieldType::Properties: return decode(linker, take<Dictionary<Datum>>(archive));
    case FieldType::Cues: return decode(linker, take<CueLines>(archive));
    case FieldType::Bits: {
        const auto bits = take<std::int64_t>(archive);
        if (bits < -0x80000000LL || bits > 0xFFFFFFFFLL) throw Error("must fit in 32 bits, signed or unsigned");
        return std::int64_t{static_cast<std::uint32_t>(bits)};
    }
    case FieldType::References: {
        std::vector<Key> keys;
        for (const auto& id : take<std::vector<std::string>>(archive)) keys.push_back(linker.refer(field.target, id));
        return keys;
    }
    case FieldType::NamedBodies: {
        std::vector<NamedBody> bodies;
        for (const auto& [name, id] : take<Dictionary<std::string>>(archive).entries) {
            bodies.push_back({name, linker.refer(field.target, id)});
        }
        return bodies;
    }
    case FieldType::Parameters: {
        std::vector<Parameter> parameters;
        for (const auto& [name, quantity] : take<Dictionary<Quantity>>(archive).entries) {
            parameters.push_back({name, quantity});
        }
        return parameters;
    }
    }
    return {};
}

/// Throws Error, for the caller to add the object and key to, if the field cannot hold what is read.
template <class Archive>
Value loadValue(Archive& archive, Linker& linker, const FieldInfo& field) {
    Value value = loadUncheckedValue(archive, linker, field);
    if (const std::string cause = field.check(value); !cause.empty()) throw Error(cause);
    return value;
}

} // namespace topple::scene
