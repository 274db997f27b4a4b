#include "inspector_rows.h"

#include "qt_text.h"
#include "records.h"
#include "symbolic_joints.h"

#include <topple/error.h>

#include <QCoreApplication>

// Rows for the fields that are lists of named values. Each entry is shown as though it were a field.
namespace topple {
namespace {

using scene::FieldInfo;
using scene::FieldType;
using scene::Value;

class Words {
    Q_DECLARE_TR_FUNCTIONS(InspectorRow)
};

const FieldInfo& infoFor(PropertyType type) {
    static const std::array<FieldInfo, 6> infos{{{.type = FieldType::Flag},
                                                 {.type = FieldType::Number},
                                                 {.type = FieldType::Text},
                                                 {.type = FieldType::Color},
                                                 {.type = FieldType::Vector},
                                                 {.type = FieldType::Reference, .fallback = Key::None}}};
    return infos.at(static_cast<std::size_t>(type));
}

InspectorRow entryRow(const FieldInfo& list, const std::string& name, const SharedField& entry, const Scene& scene) {
    InspectorRow row = valueRow(entry, scene);
    row.name = toQString(list.key) + '.' + toQString(name);
    row.label = toQString(name);
    row.help = translated(list.help);
    return row;
}

InspectorRow bodyRow(Ref joint, const FieldInfo& list, const scene::NamedBody& named, const Scene& scene) {
    static const FieldInfo info{.target = Kind::Body, .type = FieldType::Reference};
    InspectorRow row = entryRow(list, named.name, {&info, named.body}, scene);
    row.change = [joint, name = named.name](Scene& edited, const ValueChange& change) {
        edited.joints.update(joint.key, [&](scene::Joint& record) {
            Key& body = std::ranges::find(record.bodies, name, &scene::NamedBody::name)->body;
            body = std::get<Key>(change(body));
        });
    };
    return row;
}

InspectorRow parameterRow(Ref joint, const FieldInfo& list, const scene::Parameter& parameter, const Scene& scene) {
    static const FieldInfo scalar{.range = {-infinity, infinity}, .type = FieldType::Number, .optional = true};
    static const FieldInfo vector{.range = {-infinity, infinity}, .type = FieldType::Vector, .optional = true};
    const Value shown = std::visit([](auto value) { return Value(value); }, parameter.value);
    const FieldInfo* info = std::holds_alternative<Vec2>(shown) ? &vector : &scalar;
    InspectorRow row = entryRow(list, parameter.name, {info, shown}, scene);
    row.change = [joint, name = parameter.name](Scene& edited, const ValueChange& change) {
        edited.joints.update(joint.key, [&](scene::Joint& record) {
            const std::vector<scene::Parameter> all = parametersOf(record);
            scene::Parameter changed = *std::ranges::find(all, name, &scene::Parameter::name);
            const Value value = std::visit([&](auto old) { return change(old); }, changed.value);
            const auto place = std::ranges::find(record.parameters, name, &scene::Parameter::name);
            const auto next = place == record.parameters.end() ? place : record.parameters.erase(place);
            if (std::holds_alternative<std::monostate>(value)) return;
            std::visit([&]<class T>(T& held) { held = std::get<T>(value); }, changed.value);
            record.parameters.insert(next, changed);
        });
    };
    return row;
}

} // namespace

InspectorRows propertyRows(const FieldInfo& info, const std::vector<Properties>& lists, const PropertyAccess& access,
                           const Scene& scene) {
    struct Entry {
        const scene::Property* first;
        SharedField field;
        std::size_t holders = 0;
    };
    std::vector<Entry> entries;
    std::map<std::string_view, std::size_t> places;
    for (const Properties& list : lists) {
        for (const scene::Property& property : list) {
            const auto [place, isNew] = places.emplace(property.name, entries.size());
            if (isNew) entries.push_back({&property, {&infoFor(typeOf(property)), valueOf(property)}});
            merge(entries[place->second].field, valueOf(property));
            ++entries[place->second].holders;
        }
    }
    InspectorRows rows{{.editor = "Properties",
                        .name = toQString(info.key),
                        .help = translated(info.help),
                        .texts = {translated(info.label)},
                        .properties = access}};
    for (const Entry& entry : entries) {
        InspectorRow& row = rows.emplace_back(entryRow(info, entry.first->name, entry.field, scene));
        if (entry.holders < lists.size()) row.note = Words::tr("On %1 of %2").arg(entry.holders).arg(lists.size());
        row.extra = "property";
        row.properties = access;
        row.change = [access, name = entry.first->name, type = typeOf(*entry.first)](Scene& edited,
                                                                                     const ValueChange& change) {
            access(edited, [&](Properties& list) {
                scene::Property& property = ensureProperty(list, name, type);
                const Value value = change(valueOf(property));
                if (const std::string fault = infoFor(type).check(value); !fault.empty()) throw Error(fault);
                setValue(property, value);
            });
        };
    }
    return rows;
}

InspectorRows overrideRows(const Section& section, const Scene& scene) {
    static const FieldInfo list{.key = "override",
                                .help = Phrase("A parameter of its behaviour. Setting it here makes a property that "
                                               "overrides it.")
                                            .source()};
    InspectorRows rows;
    if (section.kind != Kind::Body) return rows;
    std::set<std::string> names;
    for (const scene::Behaviour& behaviour : scene.behaviours) {
        const auto lists = [&](Ref ref) {
            return std::ranges::count(scene.bodies.find(ref.key)->behaviours, behaviour.key) > 0;
        };
        if (!std::ranges::all_of(section.records, lists)) continue;
        for (const scene::Property& parameter : behaviour.parameters) {
            if (!names.insert(parameter.name).second) continue;
            std::optional<SharedField> shared;
            bool overridden = false;
            for (const Ref ref : section.records) {
                const Properties& custom = scene.bodies.find(ref.key)->custom;
                const auto own = std::ranges::find(custom, parameter.name, &scene::Property::name);
                const scene::Property& used = own == custom.end() ? parameter : *own;
                overridden = overridden || own != custom.end();
                if (!shared) shared = {&infoFor(typeOf(used)), valueOf(used)};
                merge(*shared, valueOf(used));
            }
            InspectorRow& row = rows.emplace_back(entryRow(list, parameter.name, shared.value(), scene));
            row.nested = true;
            if (overridden) row.note = Words::tr("Overridden under Properties");
            row.change = [&section, parameter, info = shared->info](Scene& edited, const ValueChange& change) {
                for (const Ref ref : section.records) {
                    edited.bodies.update(ref.key, [&](scene::Body& body) {
                        auto own = std::ranges::find(body.custom, parameter.name, &scene::Property::name);
                        if (own == body.custom.end()) own = body.custom.insert(own, parameter);
                        if (&infoFor(typeOf(*own)) != info) return;
                        const Value value = change(valueOf(*own));
                        if (const std::string fault = info->check(value); !fault.empty()) throw Error(fault);
                        setValue(*own, value);
                    });
                }
            };
        }
    }
    return rows;
}

InspectorRows symbolicRows(const Section& section, const SharedField& field, const Scene& scene) {
    if (section.records.size() > 1) return {};
    const Ref ref = section.records.front();
    const scene::Joint& joint = *scene.joints.find(ref.key);
    InspectorRows rows;
    if (field.info->type == FieldType::NamedBodies) {
        for (const scene::NamedBody& named : joint.bodies) rows.push_back(bodyRow(ref, *field.info, named, scene));
    } else if (field.info->type == FieldType::Parameters) {
        for (const scene::Parameter& parameter : parametersOf(joint))
            rows.push_back(parameterRow(ref, *field.info, parameter, scene));
    } else {
        InspectorRow& row = rows.emplace_back(valueRow(field, scene));
        row.editor = "Source";
        row.label.clear();
        row.change = [ref](Scene& edited, const ValueChange& change) {
            edited.joints.update(ref.key, [&](scene::Joint& record) {
                setSource(record, std::get<std::string>(change(record.source)));
            });
        };
    }
    return rows;
}

} // namespace topple
