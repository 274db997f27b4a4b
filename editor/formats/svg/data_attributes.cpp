#include "data_attributes.h"

#include "export_job.h"
#include "json_reader.h"
#include "syntax.h"
#include "text.h"

#include <fmt/core.h>

namespace topple::svg {
namespace {

using scene::FieldType;

std::string jsonString(std::string_view text) {
    std::string json;
    appendQuoted(json, text);
    return json;
}

struct Json {
    const Scene& scene;

    std::string operator()(bool flag) const { return flag ? "true" : "false"; }
    std::string operator()(double number) const { return fmt::format("{}", number); }
    std::string operator()(const std::string& text) const { return jsonString(text); }
    std::string operator()(Vec2 vector) const { return fmt::format("[{},{}]", vector.x, vector.y); }
    std::string operator()(scene::Color color) const { return R"({"color":")" + scene::colorText(color) + "\"}"; }
    std::string operator()(Key key) const { return R"({"id":)" + jsonString(scene.idOf(key)) + "}"; }

    std::string item(Key key) const { return jsonString(scene.idOf(key)); }
    std::string item(const scene::NamedBody& named) const { return jsonString(named.name) + ":" + item(named.body); }
    template <class Named>
    std::string item(const Named& named) const {
        return jsonString(named.name) + ":" + std::visit(*this, named.value);
    }
    template <class Item>
    std::string items(const scene::Value& list) const {
        std::string json;
        for (const Item& each : std::get<std::vector<Item>>(list)) json += (json.empty() ? "" : ",") + item(each);
        return json;
    }
};

std::vector<scene::Property> propertiesFrom(std::string_view json) {
    const JsonDocument document(json);
    std::vector<scene::Property> properties;
    for (const JsonMember& member : document.root().members()) {
        const JsonValue value = member.value;
        switch (value.type()) {
        case JsonType::Bool: properties.push_back({member.key, value.asBool()}); break;
        case JsonType::Number: properties.push_back({member.key, value.asNumber()}); break;
        case JsonType::String: properties.push_back({member.key, value.asString()}); break;
        case JsonType::Array: properties.push_back({member.key, value.asVector()}); break;
        default:
            if (const auto color = value.find("color"))
                properties.push_back({member.key, scene::parseColor(color->asString())});
        }
    }
    return properties;
}

template <class Number>
Number numberFrom(std::string_view text) {
    if (const auto number = asNumber<Number>(text)) return *number;
    throw Error("must be a number, not " + inQuotes(text));
}

std::optional<scene::Value> uncheckedValueOf(const scene::FieldInfo& field, std::string_view text) {
    switch (field.type) {
    case FieldType::Flag: {
        // An attribute with no value is true, as in HTML.
        const std::string word = lowerCase(text);
        if (word == "false" || word == "0") return false;
        if (word == "true" || word == "1" || word.empty()) return true;
        throw Error("must be true or false, not " + inQuotes(text));
    }
    case FieldType::Number: return numberFrom<double>(text);
    case FieldType::Integer:
    case FieldType::Bits: return numberFrom<std::int64_t>(text);
    case FieldType::Vector: return Scanner(text).point();
    case FieldType::Color: return scene::parseColor(text);
    case FieldType::Properties: return propertiesFrom(text);
    case FieldType::Choice: {
        const auto choice = std::ranges::find(field.choices, text);
        if (choice != field.choices.end()) return std::int64_t{choice - field.choices.begin()};
        throw Error(fmt::format("cannot be {}; try {}", inQuotes(text), inQuotes(nearestWord(text, field.choices))));
    }
    default: return std::nullopt;
    }
}

} // namespace

std::string attributeFor(std::string_view key) {
    std::string name = "data-";
    for (const char letter : key) {
        const bool capital = letter >= 'A' && letter <= 'Z';
        if (capital) name += '-';
        name += capital ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return name;
}

std::string attribute(std::string_view name, std::string_view value) {
    return fmt::format(R"( {}="{}")", name, escapedForXml(value));
}

std::string textOf(const Scene& scene, const scene::FieldInfo& field, const scene::Value& value) {
    const Json json{scene};
    switch (field.type) {
    case FieldType::Flag: return json(std::get<bool>(value));
    case FieldType::Number: return json(std::get<double>(value));
    case FieldType::Integer:
    case FieldType::Bits: return std::to_string(std::get<std::int64_t>(value));
    case FieldType::Choice: return std::string(field.choices[static_cast<std::size_t>(std::get<std::int64_t>(value))]);
    case FieldType::Vector: return fmt::format("{} {}", std::get<Vec2>(value).x, std::get<Vec2>(value).y);
    case FieldType::Text: return std::get<std::string>(value);
    case FieldType::Color: return scene::colorText(std::get<scene::Color>(value));
    case FieldType::Reference: return std::string(scene.idOf(std::get<Key>(value)));
    case FieldType::References: return "[" + json.items<Key>(value) + "]";
    case FieldType::NamedBodies: return "{" + json.items<scene::NamedBody>(value) + "}";
    case FieldType::Parameters: return "{" + json.items<scene::Parameter>(value) + "}";
    case FieldType::Properties: return "{" + json.items<scene::Property>(value) + "}";
    default: throw Error(fmt::format("an attribute cannot hold {}", inQuotes(field.key)));
    }
}

std::optional<scene::Value> valueOf(const scene::FieldInfo& field, std::string_view text) {
    try {
        std::optional<scene::Value> value = uncheckedValueOf(field, trimmed(text));
        if (const std::string fault = value ? field.check(*value) : ""; !fault.empty()) throw Error(fault);
        return value;
    } catch (const Error& error) {
        throw Error(attributeFor(field.key) + ": " + error.what());
    }
}

} // namespace topple::svg
