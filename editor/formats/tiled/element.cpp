#include "element.h"

#include "scene_limits.h"
#include "text.h"

#include <fmt/core.h>

#include <charconv>

namespace topple::tiled {
namespace {

/// "#RRGGBB" or "#AARRGGBB", with or without the "#".
std::optional<scene::Color> colorIn(std::string_view text) {
    if (text.starts_with('#')) text.remove_prefix(1);
    std::uint32_t bits = 0;
    const char* const end = text.data() + text.size();
    if ((text.size() != 6 && text.size() != 8) || std::from_chars(end - text.size(), end, bits, 16).ptr != end)
        return {};
    const auto byte = [&](unsigned shift) { return static_cast<std::uint8_t>(bits >> shift); };
    return scene::Color{byte(16), byte(8), byte(0), text.size() == 8 ? byte(24) : std::uint8_t{255}};
}

/// Text that is not what its type says, such as a colour that is unset, stays text.
Value typed(std::string_view type, std::string text) {
    if (type == "bool") return text == "true" || text == "1";
    if (const auto color = type == "color" ? colorIn(text) : std::nullopt) return *color;
    const std::optional<double> number = numberIn(text);
    if (type == "object") return number && std::abs(*number) < 2e9 ? ObjectId{static_cast<int>(*number)} : ObjectId{};
    if (number && std::abs(*number) <= 1e30 && (type == "int" || type == "float")) return *number;
    return text;
}

void requireShort(const Element& at, const std::string& name) {
    if (name.size() > scene::limits::idBytes)
        at.fail(fmt::format("a property's name is over {} bytes long, which is the limit", scene::limits::idBytes));
}

void flatten(const XmlElement& property, const std::string& name, Properties& properties) {
    requireShort(Element(property), name);
    const std::string_view type = property.attribute("type").value_or("");
    if (type == "list") {
        std::size_t index = 0;
        for (const XmlElement& item : property.children) flatten(item, fmt::format("{}.{}", name, index++), properties);
    } else if (type != "class") {
        properties[name] = typed(type, std::string(property.attribute("value").value_or(property.text)));
    } else if (const XmlElement* members = property.child("properties")) {
        for (const XmlElement& member : members->children)
            flatten(member, name + "." + Element(member).text("name"), properties);
    }
}

void flatten(JsonValue value, std::string_view type, const std::string& name, Properties& properties) {
    requireShort(Element(value), name);
    std::size_t index = 0;
    switch (value.type()) {
    case JsonType::Null: break;
    case JsonType::Bool: properties[name] = value.asBool(); break;
    case JsonType::String: properties[name] = typed(type, value.asString()); break;
    case JsonType::Number:
        properties[name] = typed(type == "object" ? type : "float", fmt::format("{}", value.asNumber()));
        break;
    case JsonType::Object:
        for (const JsonMember& member : value.members()) flatten(member.value, "", name + "." + member.key, properties);
        break;
    case JsonType::Array:
        for (const JsonValue item : value.items()) {
            const auto inner = item.type() == JsonType::Object ? item.find("value") : std::nullopt;
            const std::string innerType = inner ? Element(item).text("type") : "";
            flatten(inner.value_or(item), innerType, fmt::format("{}.{}", name, index++), properties);
        }
        break;
    }
}

} // namespace

std::optional<double> numberIn(std::string_view text) {
    const auto number = asNumber<double>(trimmed(text));
    return number && !std::isnan(*number) ? number : std::nullopt;
}

double bytesOf(const Properties& properties) {
    std::size_t bytes = 0;
    for (const auto& [name, value] : properties) {
        const auto* text = std::get_if<std::string>(&value);
        bytes += sizeof(Properties::value_type) + name.size() + (text ? text->size() : 0);
    }
    return static_cast<double>(bytes);
}

std::string Element::kind() const {
    if (!xml_) return text("type");
    return xml_->name == "layer" ? "tilelayer" : xml_->name;
}

bool Element::has(std::string_view key) const {
    return xml_ ? xml_->attribute(key).has_value() : json_->find(key).has_value();
}

std::string Element::text(std::string_view key, const std::string& fallback) const {
    if (xml_) return std::string(xml_->attribute(key).value_or(fallback));
    const auto value = json_->find(key);
    return value && value->type() != JsonType::Null ? value->asString() : fallback;
}

std::optional<double> Element::anyNumber(std::string_view key) const {
    if (json_) {
        const auto value = json_->find(key);
        if (value) return value->asNumber();
        return key == "id" ? numberIn(key_) : std::nullopt;
    }
    const auto written = xml_->attribute(key);
    if (!written) return {};
    if (const auto value = numberIn(*written)) return value;
    fail(fmt::format("{} must be a number, not {}", key, inQuotes(*written)));
}

double Element::number(std::string_view key, double fallback) const {
    const double value = anyNumber(key).value_or(fallback);
    if (std::abs(value) > maxCoordinate) fail(fmt::format("{} must be within 1e9 either way, not {}", key, value));
    return value;
}

std::int64_t Element::integer(std::string_view key, std::int64_t least, std::int64_t most,
                              std::int64_t fallback) const {
    const double value = anyNumber(key).value_or(static_cast<double>(fallback));
    if (value < static_cast<double>(least) || value > static_cast<double>(most) || value != std::floor(value))
        fail(fmt::format("{} must be a whole number from {} to {}, not {}", key, least, most, value));
    return static_cast<std::int64_t>(value);
}

Vec2 Element::vector(std::string_view xKey, std::string_view yKey, Vec2 fallback) const {
    return {number(xKey, fallback.x), number(yKey, fallback.y)};
}

bool Element::flag(std::string_view key, bool fallback) const {
    if (!has(key)) return fallback;
    if (xml_) return text(key) != "0" && text(key) != "false";
    const JsonValue value = *json_->find(key);
    return value.type() == JsonType::Number ? value.asNumber() != 0 : value.asBool();
}

std::optional<scene::Color> Element::color(std::string_view key) const {
    return colorIn(text(key));
}

bool Element::marked(std::string_view key) const {
    const std::optional<Element> mark = child(key);
    return mark && (xml_ || mark->json_->type() != JsonType::Bool || mark->json_->asBool());
}

std::optional<Element> Element::child(std::string_view key) const {
    if (xml_) {
        if (const XmlElement* found = xml_->child(key)) return Element(*found);
    } else if (const auto found = json_->find(key); found && found->type() != JsonType::Null) {
        return Element(*found);
    }
    return {};
}

std::vector<Element> Element::list(std::string_view xmlName, std::string_view jsonKey) const {
    std::vector<Element> items;
    if (xml_) {
        for (const XmlElement& item : xml_->children)
            if (xmlName.empty() || item.name == xmlName) items.emplace_back(item);
    } else if (const auto found = json_->find(jsonKey); found && found->type() == JsonType::Object) {
        for (const JsonMember& member : found->members()) items.emplace_back(member.value, member.key);
    } else if (found) {
        for (const JsonValue item : found->items()) items.emplace_back(item);
    }
    return items;
}

Ring Element::points(std::string_view key) const {
    Ring ring;
    if (json_) {
        for (const Element& point : list({}, key)) ring.push_back(point.vector("x", "y"));
        return ring;
    }
    const std::string_view all = xml_->child(key)->attribute("points").value_or("");
    for (std::size_t start = all.find_first_not_of(blanks); start < all.size();) {
        const std::string_view pair = all.substr(start, all.find_first_of(blanks, start) - start);
        const std::size_t comma = pair.find(',');
        const auto x = numberIn(pair.substr(0, comma));
        const auto y = comma == std::string_view::npos ? std::nullopt : numberIn(pair.substr(comma + 1));
        if (!x || !y || std::max(std::abs(*x), std::abs(*y)) > maxCoordinate)
            fail(fmt::format("a point must be x,y within 1e9 either way, not {}", inQuotes(pair)));
        ring.push_back({*x, *y});
        start = all.find_first_not_of(blanks, start + pair.size());
    }
    return ring;
}

void Element::readProperties(Properties& properties) const {
    const std::optional<Element> all = child("properties");
    if (!all) return;
    if (xml_) {
        for (const XmlElement& item : all->xml_->children) flatten(item, Element(item).text("name"), properties);
    } else if (all->json_->type() == JsonType::Object) {
        for (const JsonMember& member : all->json_->members()) flatten(member.value, "", member.key, properties);
    } else {
        for (const Element& item : list({}, "properties"))
            if (const auto value = item.json_->find("value"))
                flatten(*value, item.text("type"), item.text("name"), properties);
    }
    properties.erase("");
}

void Element::fail(const std::string& cause) const {
    if (xml_) xml_->fail(cause);
    json_->fail(cause);
}

} // namespace topple::tiled
