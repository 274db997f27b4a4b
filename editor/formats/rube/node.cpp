#include "node.h"

#include "scene_limits.h"
#include "text.h"

#include <fmt/core.h>

#include <bit>
#include <charconv>
#include <set>

namespace topple::rube {
namespace {

double numberIn(JsonValue value) {
    if (value.type() != JsonType::String) return value.asNumber();
    const std::string digits = value.asString();
    const char* end = digits.data() + digits.size();
    std::uint32_t bits = 0;
    if (digits.size() != 8 || std::from_chars(digits.data(), end, bits, 16).ptr != end)
        value.fail(fmt::format("{} is neither a number nor 8 hexadecimal digits", inQuotes(digits)));
    const auto number = std::bit_cast<float>(bits);
    if (!std::isfinite(number)) value.fail(fmt::format("{} is not a finite number", inQuotes(digits)));
    return number;
}

std::vector<double> numbersIn(std::optional<JsonValue> list) {
    std::vector<double> numbers;
    if (!list) return numbers;
    if (list->size() > scene::limits::items) list->fail(fmt::format("over {} vertices", scene::limits::items));
    for (const JsonValue item : list->items()) numbers.push_back(numberIn(item));
    return numbers;
}

scene::Color colorIn(JsonValue list) {
    const std::vector<double> channels = numbersIn(list);
    if (channels.size() != 4) list.fail("a colour needs four numbers");
    const auto channel = [&](std::size_t i) { return static_cast<std::uint8_t>(std::clamp(channels[i], 0.0, 255.0)); };
    return {channel(0), channel(1), channel(2), channel(3)};
}

scene::Property propertyIn(const Node& node) {
    const std::string name = node.text("name");
    if (node.find("string")) return {name, node.text("string")};
    if (node.find("bool")) return {name, node.flag("bool")};
    if (node.find("vec2")) return {name, node.vector("vec2")};
    if (const auto color = node.find("color")) return {name, colorIn(*color)};
    return {name, node.number(node.find("int") ? "int" : "float")};
}

} // namespace

Node::Node(JsonValue value, Units units) : value_(value), units_(units) {
    if (value.type() != JsonType::Object) value.fail("expected an object");
}

std::optional<JsonValue> Node::find(std::string_view key) const {
    const std::optional<JsonValue> member = value_.find(key);
    return member && member->type() == JsonType::Null ? std::nullopt : member;
}

std::optional<Node> Node::child(std::string_view key) const {
    const auto member = find(key);
    return member ? std::optional(Node(*member, units_)) : std::nullopt;
}

std::vector<Node> Node::children(std::string_view key) const {
    std::vector<Node> nodes;
    const auto list = find(key);
    if (!list) return nodes;
    if (list->size() > scene::limits::records) list->fail(fmt::format("over {} objects", scene::limits::records));
    for (const JsonValue item : list->items()) nodes.emplace_back(item, units_);
    return nodes;
}

bool Node::flag(std::string_view key, bool fallback) const {
    const auto member = find(key);
    if (!member) return fallback;
    return member->type() == JsonType::Number ? member->asNumber() != 0 : member->asBool();
}

std::int64_t Node::integer(std::string_view key, std::int64_t fallback) const {
    const auto member = find(key);
    return member ? member->asInteger() : fallback;
}

double Node::number(std::string_view key, double fallback) const {
    const auto member = find(key);
    return member ? numberIn(*member) : fallback;
}

std::string Node::text(std::string_view key) const {
    const auto member = find(key);
    return member ? member->asString() : std::string();
}

Vec2 Node::vector(std::string_view key) const {
    const auto member = find(key);
    if (!member || (member->type() == JsonType::Number && member->asNumber() == 0)) return {};
    const Node pair(*member, units_);
    return {pair.number("x"), pair.number("y")};
}

std::size_t Node::index(std::string_view key, std::size_t count, std::string_view things) const {
    const std::int64_t place = integer(key);
    if (place < 0 || static_cast<std::size_t>(place) >= count)
        find(key).value_or(value_).fail(fmt::format("{} is {}, but there are {} {}", key, place, count, things));
    return static_cast<std::size_t>(place);
}

Vec2 Node::inPixels(Vec2 metres, JsonValue place) const {
    const Vec2 point = units_.pixels(metres);
    if (!(std::abs(point.x) <= maxCoordinate && std::abs(point.y) <= maxCoordinate))
        place.fail(fmt::format("this is over {:g} px from the origin", maxCoordinate));
    return point + Vec2(); // Turns -0 into 0.
}

Vec2 Node::point(std::string_view key) const {
    return inPixels(vector(key), find(key).value_or(value_));
}

Ring Node::points(std::string_view key) const {
    const std::optional<Node> lists = child(key);
    if (!lists) return {};
    const std::vector<double> xs = numbersIn(lists->find("x")), ys = numbersIn(lists->find("y"));
    if (xs.size() != ys.size()) lists->fail(fmt::format("x has {} numbers and y has {}", xs.size(), ys.size()));
    Ring ring;
    for (std::size_t i = 0; i < xs.size(); ++i) ring.push_back(inPixels({xs[i], ys[i]}, lists->value_));
    return ring;
}

std::vector<scene::Property> Node::properties(ImportJob& job, std::vector<Key>* cbTypes) const {
    std::vector<scene::Property> custom;
    UniqueNames names; // RUBE lets properties of different types share a name.
    for (const Node& node : children("customProperties")) {
        scene::Property property = propertyIn(node);
        const auto* list = std::get_if<std::string>(&property.value);
        if (!cbTypes || !list || property.name != tagsProperty) {
            property.name = names.claim(property.name.empty() ? "property" : property.name);
            custom.push_back(std::move(property));
            continue;
        }
        std::set<std::string> seen{""};
        for (std::size_t from = 0, to = 0; from < list->size(); from = to + 1) {
            to = std::min(list->find(',', from), list->size());
            const auto [tag, isNew] = seen.insert(list->substr(from, to - from));
            if (isNew) cbTypes->push_back(job.cbType(*tag));
        }
    }
    return custom;
}

std::string Node::part(std::string_view kind, const std::string& stopgap) const {
    const std::string path = text("path"), name = text("name");
    return fmt::format("{} {}{}{}", kind, path, path.empty() ? "" : "/", name.empty() ? stopgap : name);
}

} // namespace topple::rube
