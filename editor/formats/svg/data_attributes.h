#pragma once

#include "fields.h"
#include "xml.h"

#include <algorithm>

// A record's fields as data- attributes, both ways. The key "gravityScale" is the attribute "data-gravity-scale",
// which a web page knows as `dataset.gravityScale`.
namespace topple::svg {

std::string attributeFor(std::string_view key);
/// ` name="value"`, escaped.
std::string attribute(std::string_view name, std::string_view value);

/// A reference is an id, a vector is "x y", and a list is JSON.
std::string textOf(const Scene& scene, const scene::FieldInfo& field, const scene::Value& value);
/// The other way, for a flag, number, choice, vector, colour or properties, less those that name records.
/// Unset for any other field. Throws Error for a value that the field cannot hold.
std::optional<scene::Value> valueOf(const scene::FieldInfo& field, std::string_view text);

/// The attributes for the fields that the record sets, but for those whose keys are `except`.
template <class Record>
std::string dataOf(const Scene& scene, const Record& record, std::initializer_list<std::string_view> except = {}) {
    std::string data;
    for (const scene::Field<Record>& field : scene::fieldsOf<Record>()) {
        if (!field.appliesTo(record) || field.key == "original" || std::ranges::count(except, field.key) > 0) continue;
        if (const scene::Value value = field.get(record); field.required || !field.isDefault(value))
            data += attribute(attributeFor(field.key), textOf(scene, field, value));
    }
    return data;
}

/// Sets the fields that the element has attributes for, but for those whose keys are `except`.
template <class Record>
void readData(const XmlElement& element, Record& record, std::initializer_list<std::string_view> except = {}) {
    for (const scene::Field<Record>& field : scene::fieldsOf<Record>()) {
        if (!field.appliesTo(record) || std::ranges::count(except, field.key) > 0) continue;
        if (const auto text = element.attribute(attributeFor(field.key)))
            if (auto value = valueOf(field, *text)) field.set(record, std::move(*value));
    }
}

} // namespace topple::svg
