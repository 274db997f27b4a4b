#include "traits.h"

#include "element.h"
#include "text.h"

namespace topple::tiled {
namespace {

using scene::FieldType;

/// Maps from before Tiled 0.16 hold everything as text.
template <class T>
std::optional<T> as(const Value& value) {
    if (const T* same = std::get_if<T>(&value)) return *same;
    if (const auto* text = std::get_if<std::string>(&value)) {
        if constexpr (std::is_same_v<T, double>) return numberIn(*text);
        if constexpr (std::is_same_v<T, bool>)
            if (*text == "true" || *text == "false") return *text == "true";
    }
    return {};
}

template <class Visit>
void forEachMember(const Properties& properties, const std::string& name, const Visit& visit) {
    const std::string start = name + ".";
    for (auto item = properties.lower_bound(start); item != properties.end() && item->first.starts_with(start); ++item)
        visit(item->first, item->second);
}

} // namespace

Traits::Traits(Glossary& glossary, std::string subject, std::vector<const Properties*> own, const Properties* layer)
    : glossary_(glossary), subject_(std::move(subject)), own_(std::move(own)), layer_(layer) {}

const Value* Traits::find(const std::string& name) const {
    for (const Properties* properties : own_)
        if (const auto found = properties->find(name); found != properties->end()) return &found->second;
    // A layer's depth is added to that of what is in it, so it is not passed on as well.
    if (!layer_ || name == glossary_.nameFor("z")) return nullptr;
    const auto found = layer_->find(name);
    return found == layer_->end() ? nullptr : &found->second;
}

template <class T>
std::optional<T> Traits::take(const std::string& name) {
    const Value* value = find(name);
    std::optional<T> result = value ? as<T>(*value) : std::nullopt;
    if (result) taken_.insert(name);
    return result;
}

Properties Traits::takeMembers(const std::string& name) {
    Properties members;
    for (const Properties* properties : own_) {
        forEachMember(*properties, name, [&](const std::string& full, const Value& value) {
            members.emplace(full.substr(name.size() + 1), value);
            taken_.insert(full);
        });
    }
    return members;
}

bool Traits::has(std::string_view word) const {
    const std::string name = glossary_.nameFor(word);
    return find(name) || find(name + ".x") || find(name + ".y");
}

std::optional<bool> Traits::flag(std::string_view word) {
    return take<bool>(glossary_.nameFor(word));
}

std::optional<std::string> Traits::text(std::string_view word) {
    std::optional<std::string> value = take<std::string>(glossary_.nameFor(word));
    return value == "" ? std::nullopt : value;
}

ObjectId Traits::object(std::string_view word) {
    return take<ObjectId>(glossary_.nameFor(word)).value_or(ObjectId::None);
}

std::optional<scene::Value> Traits::convert(const std::string& name, const scene::FieldInfo& field) {
    switch (field.type) {
    case FieldType::Flag: return take<bool>(name);
    case FieldType::Number: return take<double>(name);
    case FieldType::Text: return take<std::string>(name);
    case FieldType::Integer:
    case FieldType::Bits: {
        const std::optional<double> number = take<double>(name);
        if (!number || *number != std::floor(*number) || std::abs(*number) > 0xFFFFFFFF) return {};
        const auto whole = static_cast<std::int64_t>(*number);
        return field.type == FieldType::Bits ? std::int64_t{static_cast<std::uint32_t>(whole)} : whole;
    }
    case FieldType::Choice: {
        const auto choice = std::ranges::find(field.choices, lowerCase(take<std::string>(name).value_or("")));
        if (choice == field.choices.end()) return {};
        return std::int64_t{choice - field.choices.begin()};
    }
    case FieldType::Vector: {
        const std::optional<double> x = take<double>(name + ".x");
        const std::optional<double> y = take<double>(name + ".y");
        if (!x && !y) return {};
        return Vec2{x.value_or(0), y.value_or(0)};
    }
    case FieldType::Reference: {
        const std::optional<ObjectId> body = take<ObjectId>(name);
        return body ? std::optional(glossary_.keyFor(*body)) : std::nullopt;
    }
    case FieldType::NamedBodies: {
        std::vector<scene::NamedBody> bodies;
        for (const auto& [member, value] : takeMembers(name))
            bodies.push_back({member, glossary_.keyFor(as<ObjectId>(value).value_or(ObjectId::None))});
        return bodies;
    }
    case FieldType::Parameters: {
        std::vector<scene::Parameter> parameters;
        for (const auto& [member, value] : asCustom(takeMembers(name))) {
            if (const auto* vector = std::get_if<Vec2>(&value)) parameters.push_back({member, *vector});
            if (const auto* number = std::get_if<double>(&value)) parameters.push_back({member, *number});
            if (const auto* word = std::get_if<std::string>(&value); word && numberIn(*word))
                parameters.push_back({member, *numberIn(*word)});
        }
        return parameters;
    }
    default: return {};
    }
}

std::optional<scene::Value> Traits::valueFor(std::string_view word, const scene::FieldInfo& field) {
    const std::string name = glossary_.nameFor(word);
    std::optional<scene::Value> value = convert(name, field);
    if (!value && (field.type == FieldType::Vector || !find(name))) return {};
    std::string fault = value ? field.check(*value) : "is the wrong kind of value";
    if (fault.empty()) return value;
    if (field.type == FieldType::Choice) {
        fault = "must be one of";
        for (const std::string_view choice : field.choices) fault += " " + inQuotes(choice);
    }
    complain(name, fault);
    return {};
}

void Traits::complain(const std::string& name, const std::string& cause) {
    taken_.erase(name);
    const std::string text = fmt::format("{}: {} {}, so it is not read as physics", subject_, inQuotes(name), cause);
    if (glossary_.complaints_.insert(text).second) glossary_.job_.notice({}, text);
}

Key Traits::material() {
    const std::optional<std::string> name = text("material");
    const Scene presets;
    const Key preset = presets.keyOf(Kind::Material, name.value_or("default"));
    scene::Material record{.properties = presets.material(preset)};
    fill(record, words::material);
    if (taken_.contains(glossary_.nameFor("friction")) && !has("staticFriction"))
        record.properties.staticFriction = record.properties.dynamicFriction;
    if (record.properties != presets.material(preset))
        return glossary_.job_.material(record.properties, name.value_or("material"));
    if (preset != Key::None) return preset;
    taken_.erase(glossary_.nameFor("material")); // A name with no values means something only to the game.
    return scene::builtin::defaultMaterial;
}

Key Traits::fluid() {
    const std::optional<bool> wanted = flag("fluid");
    const std::optional<std::string> name = wanted ? std::nullopt : text("fluid");
    if (!wanted.value_or(name.has_value())) return Key::None;
    scene::Fluid record{.id = name && scene::checkId(Kind::Fluid, *name).empty() ? *name : "fluid"};
    fill(record, words::fluid);
    const auto& [density, viscosity, gravity] = record.properties;
    const std::string pull = gravity ? fmt::format("{} {}", gravity->x, gravity->y) : "";
    Key& key = glossary_.named_[{Kind::Fluid, fmt::format("{}/{} {} {}", record.id, density, viscosity, pull)}];
    if (key == Key::None) {
        record.key = key = glossary_.job_.scene().newKey();
        record.id = glossary_.fluidIds_.claim(record.id);
        glossary_.job_.scene().fluids.set(std::move(record));
    }
    return key;
}

void Traits::dress(scene::Shape& shape) {
    fill(shape, words::shape);
    shape.material = material();
    shape.fluid = fluid();
    scene::Filter filter;
    fill(filter, words::filter);
    if (filter.properties != Filter())
        shape.filter = glossary_.job_.filter(filter.properties, text("filter").value_or("filter"));
}

Key Traits::group() {
    // Many games have a "group" of their own.
    if (!has("groupIgnore")) return Key::None;
    scene::Group record{.id = text("group").value_or("group")};
    fill(record, words::group);
    Key& key = glossary_.named_[{Kind::Group, record.id}];
    if (key == Key::None) key = glossary_.job_.add(std::move(record)).key;
    return key;
}

Key Traits::compound() {
    const std::optional<std::string> name = text("compound");
    if (!name) return Key::None;
    Key& key = glossary_.named_[{Kind::Compound, *name}];
    if (key == Key::None) key = glossary_.job_.add(scene::Compound{.id = *name}, "compound " + *name).key;
    return key;
}

std::vector<Key> Traits::cbTypes(const std::string& type) {
    std::vector<Key> keys;
    std::set<std::string> seen{""};
    const auto add = [&](const std::string& name) {
        if (seen.insert(name).second) keys.push_back(glossary_.job_.cbType(name));
    };
    add(type);
    for (const auto& [index, value] : takeMembers(glossary_.nameFor("cbTypes")))
        add(as<std::string>(value).value_or(""));
    return keys;
}

void Traits::dropPhysics() {
    // A name with no values means something only to the game.
    const auto hasAny = [&](words::List list) {
        return std::ranges::any_of(list, [&](std::string_view word) { return has(word); });
    };
    const bool isPreset = Scene().keyOf(Kind::Material, text("material").value_or("")) != Key::None;
    const std::array<std::pair<std::string_view, bool>, 3> names{{{"material", isPreset || hasAny(words::material)},
                                                                  {"filter", hasAny(words::filter)},
                                                                  {"group", hasAny(words::group)}}};
    for (const words::List list : std::initializer_list<words::List>{
             words::body, words::shape, words::material, words::filter, words::fluid, words::group, words::others}) {
        for (const std::string_view word : list) {
            taken_.insert(glossary_.nameFor(word));
            takeMembers(glossary_.nameFor(word));
        }
    }
    for (const auto& [word, isPhysics] : names)
        if (!isPhysics) taken_.erase(glossary_.nameFor(word));
}

std::vector<scene::Property> Traits::asCustom(const Properties& properties) {
    const auto number = [&](const std::string& name) {
        const auto found = properties.find(name);
        return found == properties.end() ? nullptr : std::get_if<double>(&found->second);
    };
    std::vector<scene::Property> custom;
    for (const auto& [name, value] : properties) {
        if (name.size() > 2 && (name.ends_with(".x") || name.ends_with(".y"))) {
            const std::string stem = name.substr(0, name.size() - 2);
            const double* x = number(stem + ".x");
            const double* y = number(stem + ".y");
            if (x && y && !properties.contains(stem)) {
                if (name.back() == 'x') custom.push_back({stem, Vec2{*x, *y}});
                continue;
            }
        }
        auto& kept = custom.emplace_back(scene::Property{name}).value;
        const auto keep = [&]<class T>(const T& held) {
            if constexpr (std::is_same_v<T, ObjectId>) {
                kept = glossary_.keyFor(held);
            } else {
                kept = held;
            }
        };
        std::visit(keep, value);
    }
    return custom;
}

std::vector<scene::Property> Traits::custom() {
    Properties rest;
    for (const Properties* properties : own_) {
        glossary_.copies_.spend(bytesOf(*properties));
        for (const auto& [name, value] : *properties) {
            const bool escaped = name.starts_with(words::escape) && name != words::escape;
            if (!taken_.contains(name)) rest.emplace(name.substr(escaped ? words::escape.size() : 0), value);
        }
    }
    return asCustom(rest);
}

} // namespace topple::tiled
