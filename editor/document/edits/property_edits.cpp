#include "property_edits.h"

#include <topple/error.h>

#include <charconv>

namespace topple {
namespace {

double asNumber(const scene::Property& property) {
    if (const auto* flag = std::get_if<bool>(&property.value)) return *flag ? 1 : 0;
    if (const auto* number = std::get_if<double>(&property.value)) return *number;
    if (const auto* vector = std::get_if<Vec2>(&property.value)) return vector->x;
    double number = 0;
    if (const auto* text = std::get_if<std::string>(&property.value)) {
        if (*text == "true") return 1;
        std::from_chars(text->data(), text->data() + text->size(), number);
    }
    return std::abs(number) <= scene::Range{}.max ? number : 0;
}

std::string asText(const scene::Property& property) {
    if (const auto* flag = std::get_if<bool>(&property.value)) return *flag ? "true" : "false";
    if (const auto* color = std::get_if<scene::Color>(&property.value)) return scene::colorText(*color);
    if (typeOf(property) != PropertyType::Number) return {};
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), asNumber(property)).ptr};
}

scene::Color asColor(const scene::Property& property) {
    const auto* text = std::get_if<std::string>(&property.value);
    try {
        return scene::parseColor(text ? *text : "");
    } catch (const Error&) {
        return {255, 255, 255};
    }
}

} // namespace

PropertyType typeOf(const scene::Property& property) {
    return static_cast<PropertyType>(property.value.index());
}

scene::Value valueOf(const scene::Property& property) {
    return std::visit([](const auto& value) { return scene::Value(value); }, property.value);
}

scene::Property& ensureProperty(Properties& list, const std::string& name, PropertyType type) {
    const auto found = std::ranges::find(list, name, &scene::Property::name);
    scene::Property& property = found == list.end() ? list.emplace_back(scene::Property{name, Key::None}) : *found;
    if (typeOf(property) == type) return property;
    switch (type) {
    case PropertyType::Flag: property.value = asNumber(property) != 0; break;
    case PropertyType::Number: property.value = asNumber(property); break;
    case PropertyType::Text: property.value = asText(property); break;
    case PropertyType::Color: property.value = asColor(property); break;
    case PropertyType::Vector: property.value = Vec2{asNumber(property), 0}; break;
    case PropertyType::Object: property.value = Key::None; break;
    }
    return property;
}

void setValue(scene::Property& property, const scene::Value& value) {
    std::visit([&]<class T>(T& held) { held = std::get<T>(value); }, property.value);
}

void renameProperty(Properties& list, const std::string& from, const std::string& to) {
    const auto found = std::ranges::find(list, from, &scene::Property::name);
    if (found == list.end() || from == to) return;
    if (to.empty()) throw Error("a property needs a name");
    if (std::ranges::find(list, to, &scene::Property::name) != list.end())
        throw Error("there is already a property \"" + to + "\"");
    found->name = to;
}

} // namespace topple
