#include "inspection.h"

#include "records.h"

namespace topple {
namespace {

void merge(SharedField& shared, const scene::Value& value) {
    if (value == shared.value) return;
    const auto* vector = std::get_if<Vec2>(&value);
    if (const auto* first = std::get_if<Vec2>(&shared.value); first && vector) {
        shared.mixed[0] |= first->x != vector->x;
        shared.mixed[1] |= first->y != vector->y;
        return;
    }
    shared.mixed = {true, true};
    if (auto* keys = std::get_if<std::vector<Key>>(&shared.value))
        for (const Key key : std::get<std::vector<Key>>(value))
            if (std::ranges::find(*keys, key) == keys->end()) keys->push_back(key);
}

template <class Record>
void include(Section& section, Ref ref, const Record& record) {
    if (section.records.empty()) {
        for (const scene::Field<Record>& field : scene::fieldsOf<Record>())
            if (field.appliesTo(record)) section.fields.push_back({&field, field.get(record)});
    } else {
        const auto rowOf = [](const SharedField& shared) {
            return static_cast<const scene::Field<Record>*>(shared.info);
        };
        std::erase_if(section.fields, [&](const SharedField& shared) { return !rowOf(shared)->appliesTo(record); });
        for (SharedField& shared : section.fields) merge(shared, rowOf(shared)->get(record));
    }
    section.records.push_back(ref);
}

} // namespace

std::vector<Section> inspect(const Scene& scene, const Selection& selection) {
    std::map<Kind, Section> byKind;
    for (const Ref ref : selection.empty() ? Selection{Ref{}} : selection) {
        visitRecord(scene, ref, [&]<class Record>(const Record& record) {
            include(byKind[ref.kind], ref, record);
            if constexpr (std::is_same_v<Record, scene::Body>)
                for (const scene::Shape& shape : record.shapes)
                    include(byKind[Kind::Shape], {Kind::Shape, shape.key, ref.key}, shape);
        });
    }
    std::vector<Section> sections;
    for (auto& [kind, section] : byKind) {
        section.kind = kind;
        sections.push_back(std::move(section));
    }
    return sections;
}

} // namespace topple
