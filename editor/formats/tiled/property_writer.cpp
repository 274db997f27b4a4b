#include "property_writer.h"

#include "text.h"

#include <fmt/core.h>

namespace topple::tiled {
namespace {

/// Returns whether both names were free.
bool putVector(Properties& properties, const std::string& name, Vec2 vector) {
    const bool x = properties.emplace(name + ".x", vector.x).second;
    return properties.emplace(name + ".y", vector.y).second && x;
}

} // namespace

bool PropertyWriter::isAlwaysWritten(std::string_view word) {
    return word.ends_with("Type") || word.starts_with("anchor") || word == "gravity" || word == "groupIgnore" ||
           std::ranges::count(words::material, word) > 0;
}

ObjectId PropertyWriter::objectOf(Key key) const {
    const auto found = objects_.find(key);
    return found == objects_.end() ? ObjectId::None : found->second;
}

void PropertyWriter::put(Properties& properties, const std::string& name, const scene::FieldInfo& field,
                         const scene::Value& value) const {
    const auto store = [&]<class T>(const T& held) {
        if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, double> || std::is_same_v<T, std::string>) {
            properties[name] = held;
        } else if constexpr (std::is_same_v<T, std::int64_t>) {
            const bool chosen = field.type == scene::FieldType::Choice;
            properties[name] = chosen ? Value(std::string(field.choices[held])) : Value(static_cast<double>(held));
        } else if constexpr (std::is_same_v<T, Vec2>) {
            putVector(properties, name, held);
        } else if constexpr (std::is_same_v<T, Key>) {
            properties[name] = objectOf(held);
        } else if constexpr (std::is_same_v<T, std::vector<scene::NamedBody>>) {
            for (const scene::NamedBody& named : held) properties[name + "." + named.name] = objectOf(named.body);
        } else if constexpr (std::is_same_v<T, std::vector<scene::Parameter>>) {
            for (const scene::Parameter& parameter : held) {
                const scene::Value inner = std::visit([](auto plain) { return scene::Value(plain); }, parameter.value);
                put(properties, name + "." + parameter.name, field, inner);
            }
        }
    };
    std::visit(store, value);
}

void PropertyWriter::surface(Properties& properties, const scene::Shape& shape) const {
    const Scene& level = job_.scene();
    fields(properties, shape, words::shape);
    if (const Material values = job_.materialOf(shape); values != Material()) {
        properties["material"] = std::string(level.idOf(shape.material));
        fields(properties, scene::Material{.properties = values}, words::material);
    }
    if (const scene::Filter* filter = level.filters.find(shape.filter); filter && filter->properties != Filter()) {
        properties["filter"] = filter->id;
        fields(properties, *filter, words::filter);
    }
    if (const scene::Fluid* fluid = level.fluids.find(shape.fluid)) {
        properties["fluid"] = fluid->id;
        fields(properties, *fluid, words::fluid);
    }
}

void PropertyWriter::group(Properties& properties, Key key) const {
    const scene::Group* record = job_.scene().groups.find(key);
    if (!record) return;
    properties["group"] = record->id;
    fields(properties, *record, words::group);
}

void PropertyWriter::compound(Properties& properties, Key key) const {
    if (const scene::Compound* record = job_.scene().compounds.find(key)) properties["compound"] = record->id;
}

void PropertyWriter::cbTypes(Object& object, const std::vector<Key>& keys) const {
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const std::string name(job_.scene().idOf(keys[i]));
        if (i == 0) object.type = name;
        if (keys.size() > 1) object.properties[fmt::format("cbTypes.{}", i)] = name;
    }
}

void PropertyWriter::custom(Properties& properties, Ref owner, const std::vector<scene::Property>& all) const {
    for (const scene::Property& property : all) {
        const std::string& own = property.name;
        const std::string head = own.substr(0, own.find('.'));
        const bool clashes = words::means(head, owner.kind) || head + "." == words::escape;
        const std::string name = clashes ? std::string(words::escape) + own : own;
        const auto store = [&]<class T>(const T& held) {
            if constexpr (std::is_same_v<T, Vec2>) {
                return putVector(properties, name, held);
            } else if constexpr (std::is_same_v<T, Key>) {
                if (held == Key::None || objects_.contains(held))
                    return properties.emplace(name, objectOf(held)).second;
                job_.notice(owner,
                            fmt::format("its property {} is text, as what it names is no object", inQuotes(own)));
                return properties.emplace(name, std::string(job_.scene().idOf(held))).second;
            } else {
                return properties.emplace(name, held).second;
            }
        };
        if (!std::visit(store, property.value))
            job_.notice(owner, fmt::format("its property {} clashes with a vector's .x or .y", inQuotes(own)));
    }
}

} // namespace topple::tiled
