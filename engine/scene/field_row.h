#pragma once

#include "fields.h"

#include <optional>
#include <type_traits>

// How a row of a field table is made from a pointer to a member.
namespace topple::scene {

inline constexpr Range anyNumber{-infinity, infinity};
inline constexpr Range anyFinite{std::numeric_limits<double>::lowest(), std::numeric_limits<double>::max()};
inline constexpr Range anySize{0, std::numeric_limits<double>::max()};
inline constexpr Range notNegative{.min = 0};
inline constexpr Range positive{.min = 0, .aboveMin = true};
inline constexpr Range coordinate{-maxCoordinate, maxCoordinate};
inline constexpr Range extent{0, 2 * maxCoordinate, true};

/// How a member of type T is held in a Value.
template <class T>
struct Storage {
    using Held = std::conditional_t<(std::is_enum_v<T> && !std::is_same_v<T, Key>) ||
                                        (std::is_integral_v<T> && !std::is_same_v<T, bool>),
                                    std::int64_t, T>;
    static constexpr bool optional = false;

    static Value wrap(const T& member) { return Value(std::in_place_type<Held>, static_cast<Held>(member)); }
    static T unwrap(Value value) { return static_cast<T>(std::get<Held>(std::move(value))); }

    static constexpr FieldType type() {
        if (std::is_same_v<T, bool>) return FieldType::Flag;
        if (std::is_same_v<T, double>) return FieldType::Number;
        if (std::is_integral_v<T>) return FieldType::Integer;
        if (std::is_same_v<T, Key>) return FieldType::Reference;
        if (std::is_enum_v<T>) return FieldType::Choice;
        if (std::is_same_v<T, Vec2>) return FieldType::Vector;
        if (std::is_same_v<T, std::string>) return FieldType::Text;
        if (std::is_same_v<T, std::vector<Key>>) return FieldType::References;
        if (std::is_same_v<T, Shared<Ring>>) return FieldType::Points;
        if (std::is_same_v<T, Shared<Region>>) return FieldType::Rings;
        if (std::is_same_v<T, Color>) return FieldType::Color;
        if (std::is_same_v<T, std::vector<Property>>) return FieldType::Properties;
        if (std::is_same_v<T, std::vector<Cue>>) return FieldType::Cues;
        return std::is_same_v<T, std::vector<NamedBody>> ? FieldType::NamedBodies : FieldType::Parameters;
    }
};

template <class T>
struct Storage<std::optional<T>> : Storage<T> {
    static constexpr bool optional = true;

    static Value wrap(const std::optional<T>& member) { return member ? Storage<T>::wrap(*member) : Value(); }
    static std::optional<T> unwrap(Value value) {
        if (std::holds_alternative<std::monostate>(value)) return std::nullopt;
        return Storage<T>::unwrap(std::move(value));
    }
};

/// A Field with chainable setters for what does not follow from the member's type.
template <class Record>
struct Row : Field<Record> {
    Row& in(std::string_view unitName, Range bounds = {}) { return this->unit = unitName, within(bounds); }
    Row& within(Range bounds) { return this->range = bounds, *this; }
    Row& naming(Kind kind) { return this->target = kind, *this; }
    Row& oneOf(std::span<const std::string_view> words) { return this->choices = words, *this; }
    Row& asBits() { return this->type = FieldType::Bits, within({0, 0xFFFFFFFF}); }
    Row& mandatory() { return this->required = true, *this; }
    template <class... Variants>
    Row& only(Variants... which) {
        this->variants = ((1U << static_cast<unsigned>(which)) | ...);
        return *this;
    }
};

template <class Record, class Member>
Record ownerOf(Member Record::*);

/// The row for `record.*First.*Rest...`, whose default is that of a new record.
template <auto First, auto... Rest>
auto row(std::string_view key, std::string_view label, std::string_view help) {
    using Record = decltype(ownerOf(First));
    using Member = Storage<std::remove_cvref_t<decltype(((std::declval<Record&>().*First).*....*Rest))>>;
    Row<Record> made;
    made.key = key;
    made.label = label;
    made.help = help;
    made.type = Member::type();
    made.optional = Member::optional;
    made.get = [](const Record& record) { return Member::wrap(((record.*First).*....*Rest)); };
    made.set = [](Record& record, Value value) { ((record.*First).*....*Rest) = Member::unwrap(std::move(value)); };
    made.fallback = made.get(Record());
    return made;
}

/// Specialised for each record. The tables are laid out by hand, as a row reads better with its description on one line
/// and its constraints on the next.
template <class Record>
std::vector<Field<Record>> table();

template <class Record>
std::span<const Field<Record>> fieldsOf() {
    static const std::vector<Field<Record>> fields = table<Record>();
    return fields;
}

} // namespace topple::scene
