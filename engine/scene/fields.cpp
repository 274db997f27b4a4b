#include "fields.h"

#include "scene_limits.h"
#include "text.h"

#include <topple/error.h>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>

namespace topple::scene {
namespace {

std::string checkText(std::string_view text) {
    return findBadUtf8(text) == std::string_view::npos ? "" : "must be valid UTF-8";
}

/// Visits a Value, and gives the reason that it will not do.
struct Checker {
    const FieldInfo& field;

    std::string operator()(std::monostate /*unset*/) const { return field.optional ? "" : "must have a value"; }
    std::string operator()(bool /*flag*/) const { return {}; }
    std::string operator()(Color /*color*/) const { return {}; }
    std::string operator()(Key /*reference*/) const { return {}; }
    std::string operator()(const std::string& text) const { return checkText(text); }

    std::string operator()(double number) const {
        const Range& range = field.range;
        if (std::isnan(number)) return "must be a number, not NaN";
        if (range.aboveMin && number <= range.min) return fmt::format("must be above {}, not {}", range.min, number);
        if (number < range.min) return fmt::format("must be {} or more, not {}", range.min, number);
        if (number > range.max) return fmt::format("must be {} or less, not {}", range.max, number);
        return {};
    }

    std::string operator()(std::int64_t number) const {
        if (field.type != FieldType::Choice) return (*this)(static_cast<double>(number));
        if (number >= 0 && number < std::ssize(field.choices)) return {};
        return fmt::format("must be one of its {} choices, not number {}", field.choices.size(), number);
    }

    std::string operator()(Vec2 vector) const {
        if (std::string cause = (*this)(vector.x); !cause.empty()) return "x " + cause;
        if (std::string cause = (*this)(vector.y); !cause.empty()) return "y " + cause;
        return {};
    }

    std::string operator()(const NamedBody& named) const { return checkText(named.name); }

    std::string operator()(const Parameter& parameter) const {
        const std::string cause = std::visit(*this, parameter.value);
        return cause.empty() ? checkText(parameter.name) : cause;
    }

    std::string operator()(const Property& property) const {
        if (property.name.empty()) return "must have a name";
        const std::string cause = std::visit(*this, property.value);
        return cause.empty() ? checkText(property.name) : cause;
    }

    std::string operator()(const Cue& cue) const {
        if (cue.radius < 0) return "a radius must not be negative";
        for (const double number : {cue.point.x, cue.point.y, cue.radius, cue.speed}) {
            if (std::string cause = (*this)(number); !cause.empty()) return cause;
        }
        const bool keyed = cue.verb == Cue::Verb::Press || cue.verb == Cue::Verb::Release;
        if (keyed && (cue.input.empty() || cue.input.find(' ') != std::string::npos)) return "a key must be one word";
        return cue.verb == Cue::Verb::Grab && cue.body == Key::None ? "a grab needs a body" : checkText(cue.input);
    }

    template <class T>
    std::string operator()(const Shared<T>& shared) const {
        return (*this)(*shared);
    }

    template <class T>
    std::string operator()(const std::vector<T>& items) const {
        constexpr bool named = requires(T item) { item.name; };
        constexpr std::size_t most = named ? limits::records : limits::items;
        if (items.size() > most) return fmt::format("has {} items, over the limit of {}", items.size(), most);
        for (std::size_t i = 0; i < items.size(); ++i) {
            if (std::string cause = (*this)(items[i]); !cause.empty()) return fmt::format("item {}: {}", i, cause);
        }
        if constexpr (std::is_same_v<T, Key>) {
            if (std::ranges::find(items, Key::None) != items.end()) return "must not hold an empty id";
        } else if constexpr (named) {
            std::vector<std::string_view> names(items.size());
            std::ranges::transform(items, names.begin(), &T::name);
            std::ranges::sort(names);
            const auto twin = std::ranges::adjacent_find(names);
            if (twin != names.end()) return fmt::format("has the name {} twice", inQuotes(*twin));
        }
        return {};
    }
};

bool holds(FieldType type, const Value& value) {
    switch (type) {
    case FieldType::Flag: return std::holds_alternative<bool>(value);
    case FieldType::Number: return std::holds_alternative<double>(value);
    case FieldType::Integer:
    case FieldType::Bits:
    case FieldType::Choice: return std::holds_alternative<std::int64_t>(value);
    case FieldType::Vector: return std::holds_alternative<Vec2>(value);
    case FieldType::Text: return std::holds_alternative<std::string>(value);
    case FieldType::Reference: return std::holds_alternative<Key>(value);
    case FieldType::References: return std::holds_alternative<std::vector<Key>>(value);
    case FieldType::Points: return std::holds_alternative<Shared<Ring>>(value);
    case FieldType::Rings: return std::holds_alternative<Shared<Region>>(value);
    case FieldType::NamedBodies: return std::holds_alternative<std::vector<NamedBody>>(value);
    case FieldType::Parameters: return std::holds_alternative<std::vector<Parameter>>(value);
    case FieldType::Color: return std::holds_alternative<Color>(value);
    case FieldType::Properties: return std::holds_alternative<std::vector<Property>>(value);
    case FieldType::Cues: return std::holds_alternative<std::vector<Cue>>(value);
    }
    return false;
}

bool sameBits(double a, double b) {
    return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b);
}

} // namespace

std::string FieldInfo::check(const Value& value) const {
    if (!std::holds_alternative<std::monostate>(value) && !holds(type, value)) return "is the wrong kind of value";
    return std::visit(Checker{*this}, value);
}

bool FieldInfo::isDefault(const Value& value) const {
    if (const auto* reference = std::get_if<Key>(&value); reference && *reference == Key::None) return true;
    if (value != fallback) return false;
    if (const auto* number = std::get_if<double>(&value)) return sameBits(*number, std::get<double>(fallback));
    if (const auto* vector = std::get_if<Vec2>(&value)) {
        return sameBits(vector->x, std::get<Vec2>(fallback).x) && sameBits(vector->y, std::get<Vec2>(fallback).y);
    }
    return true;
}

void forEachKey(Value& value, const std::function<void(Key&)>& visit) {
    if (auto* key = std::get_if<Key>(&value)) {
        visit(*key);
    } else if (auto* keys = std::get_if<std::vector<Key>>(&value)) {
        std::ranges::for_each(*keys, std::ref(visit));
    } else if (auto* bodies = std::get_if<std::vector<NamedBody>>(&value)) {
        std::ranges::for_each(*bodies, std::ref(visit), &NamedBody::body);
    } else if (auto* cues = std::get_if<std::vector<Cue>>(&value)) {
        std::ranges::for_each(*cues, std::ref(visit), &Cue::body);
    } else if (auto* properties = std::get_if<std::vector<Property>>(&value)) {
        for (Property& property : *properties) {
            if (auto* named = std::get_if<Key>(&property.value)) visit(*named);
        }
    }
}

std::string_view nameOf(Kind kind) {
    constexpr std::array names{"space", "material", "filter", "fluid",    "group", "cbType", "compound",
                               "body",  "shape",    "joint",  "listener", "layer", "image",  "behaviour",
                               "rule",  "test",     "check",  "import",   "export"};
    return names.at(static_cast<std::size_t>(kind));
}

std::span<const Builtin> builtins() {
    static constexpr std::array<Builtin, 12> all{{
        {Kind::Body, builtin::world, "world"},
        {Kind::Material, builtin::defaultMaterial, "default"},
        {Kind::Material, builtin::wood, "wood"},
        {Kind::Material, builtin::steel, "steel"},
        {Kind::Material, builtin::ice, "ice"},
        {Kind::Material, builtin::rubber, "rubber"},
        {Kind::Material, builtin::glass, "glass"},
        {Kind::Material, builtin::sand, "sand"},
        {Kind::CbType, builtin::anyBody, "ANY_BODY"},
        {Kind::CbType, builtin::anyShape, "ANY_SHAPE"},
        {Kind::CbType, builtin::anyCompound, "ANY_COMPOUND"},
        {Kind::CbType, builtin::anyConstraint, "ANY_CONSTRAINT"},
    }};
    return all;
}

std::string checkId(Kind kind, std::string_view id) {
    if (id.empty()) return kind == Kind::Shape ? "" : "must not be empty";
    if (id.size() > limits::idBytes) return fmt::format("must be at most {} bytes long", limits::idBytes);
    if (id.find('/') != std::string_view::npos) return "must not contain /";
    for (const Builtin& taken : builtins()) {
        if (kind != Kind::Material && shareIds(kind, taken.kind) && id == taken.id) {
            return fmt::format("{} is built in; choose another id", inQuotes(id));
        }
    }
    return checkText(id);
}

std::string colorText(Color color) {
    const std::string opaque = fmt::format("#{:02x}{:02x}{:02x}", color.red, color.green, color.blue);
    return color.alpha == Color().alpha ? opaque : fmt::format("{}{:02x}", opaque, color.alpha);
}

Color parseColor(std::string_view text) {
    if ((text.size() != 7 && text.size() != 9) || text[0] != '#' ||
        text.find_first_not_of("0123456789abcdefABCDEF", 1) != std::string_view::npos) {
        throw Error(fmt::format(R"(must be a colour such as "#ff8800", not {})", inQuotes(text)));
    }
    const auto byte = [&](std::size_t at) {
        std::uint8_t number = Color().alpha;
        if (at < text.size()) std::from_chars(text.data() + at, text.data() + at + 2, number, 16);
        return number;
    };
    return {byte(1), byte(3), byte(5), byte(7)};
}

std::string shapeName(const Body& body, std::size_t index) {
    const std::string& id = body.shapes[index].id;
    return id.empty() ? fmt::format("{}/{}", body.id, index) : id;
}

} // namespace topple::scene
