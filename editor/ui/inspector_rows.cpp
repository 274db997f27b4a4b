#include "inspector_rows.h"

#include "field_text.h"
#include "qt_text.h"
#include "record_names.h"
#include "records.h"

#include <QCoreApplication>

namespace topple {
namespace {

using scene::FieldType;

class Words {
    Q_DECLARE_TR_FUNCTIONS(InspectorRow)
};

bool among(std::string_view key, std::initializer_list<std::string_view> keys) {
    return std::ranges::find(keys, key) != keys.end();
}

/// The fields that wait behind "More", so that the usual ones fit a small window.
bool isSeldomUsed(Kind kind, std::string_view key) {
    switch (kind) {
    case Kind::Body: return !among(key, {"type", "position", "rotation", "cbTypes"});
    case Kind::Shape: return among(key, {"center", "rotation", "fluid", "group", "cbTypes"});
    case Kind::Joint:
        return among(key, {"maxForce", "maxError", "breakUnderForce", "breakUnderError", "removeOnBreak", "compound"});
    default: return false;
    }
}

/// Outlines belong to the canvas, and a shape or joint of another type is another object.
bool isShown(Kind kind, const scene::FieldInfo& field) {
    if (field.key == "type") return kind == Kind::Body;
    if (field.key == "original") return false;
    return field.type <= FieldType::References;
}

bool allHave(const Section& section, std::string_view key, const scene::Value& value) {
    return std::ranges::any_of(section.fields, [&](const SharedField& field) {
        return field.info->key == key && !field.mixed[0] && field.value == value;
    });
}

/// Whether another field's value leaves this one with no effect on any of the records.
bool isIdle(const Section& section, std::string_view key) {
    switch (section.kind) {
    case Kind::Body:
        return among(key, {"allowMovement", "allowRotation", "gravityScale", "mass", "inertia"}) &&
               allHave(section, "type", static_cast<std::int64_t>(BodyType::Static));
    case Kind::Joint: return among(key, {"frequency", "damping"}) && allHave(section, "stiff", true);
    default: return false;
    }
}

QString outlineNote(const Section& section, const SceneIndex& index) {
    std::size_t drawn = 0;
    std::size_t kept = 0;
    std::size_t pieces = 0;
    for (const Ref ref : section.records) {
        const SceneIndex::BodyEntry& entry = *index.find(ref.owner);
        const auto shape = std::ranges::find(entry.body->shapes, ref.key, &scene::Shape::key);
        const Figure& figure = entry.figures[shape - entry.body->shapes.begin()];
        drawn += shape->outline->size();
        for (const Ring& hole : *shape->holes) drawn += hole.size();
        for (const Ring& ring : figure.boundary) kept += ring.size();
        pieces += figure.pieces.size();
    }
    if (pieces == 0) return Words::tr("Nothing is left of the outline");
    const QString vertices =
        kept < drawn ? Words::tr("%1 of %2 vertices").arg(kept).arg(drawn) : Words::tr("%1 vertices").arg(kept);
    return (pieces == 1 ? Words::tr("%1 · 1 piece") : Words::tr("%2 · %1 pieces").arg(pieces)).arg(vertices);
}

void showValue(InspectorRow& row, const SharedField& field, const Scene& scene) {
    const scene::FieldInfo& info = *field.info;
    const auto part = [&](int i) { return field.mixed[i] ? QString() : valueText(info, field.value, i); };
    switch (info.type) {
    case FieldType::Flag:
        row.editor = "flag";
        row.on = field.value == scene::Value(true) && !row.mixed;
        break;
    case FieldType::Vector:
        row.editor = "vector";
        row.texts = {part(0), part(1)};
        break;
    case FieldType::Choice: {
        const auto* choice = std::get_if<std::int64_t>(&field.value);
        row.editor = "choice";
        row.texts = {choice && !row.mixed ? choiceName(info.choices[*choice]) : QString()};
        break;
    }
    case FieldType::Reference:
        row.editor = "choice";
        row.texts = {row.mixed ? QString() : toQString(scene.idOf(std::get<Key>(field.value)))};
        if (info.target == Kind::Material) row.material = row.texts[0];
        break;
    case FieldType::References:
        row.editor = "tags";
        for (const Key key : std::get<std::vector<Key>>(field.value)) row.texts << toQString(scene.idOf(key));
        if (row.mixed) row.note = Words::tr("Not all of them have each");
        break;
    default: row.editor = "text"; row.texts = {part(0)};
    }
}

InspectorRow fieldRow(const Section& section, const SharedField& field, const SceneIndex& index) {
    const scene::FieldInfo& info = *field.info;
    InspectorRow row{.name = toQString(info.key),
                     .label = translated(info.label),
                     .help = translated(info.help),
                     .unit = unitText(info),
                     .mixed = field.mixed[0] || field.mixed[1],
                     .field = &field};
    const bool derived = info.key == "mass" || info.key == "inertia";
    row.placeholder = row.mixed ? Words::tr("Mixed") : derived ? Words::tr("From shapes") : Words::tr("None");
    showValue(row, field, index.scene());
    if (info.key == "simplify") {
        row.editor = "slider";
        row.note = outlineNote(section, index);
    } else if (info.key.ends_with(".include") && row.texts.isEmpty()) {
        row.note = Words::tr("It hears nothing without one. ANY_BODY matches all.");
    }
    return row;
}

void addHeading(std::vector<InspectorRow>& rows, const Section& section, const Scene& scene) {
    const std::size_t count = section.records.size();
    InspectorRow heading{.editor = "heading", .name = "heading", .label = kindName(section.kind, count > 1)};
    if (count > 1) {
        heading.icon = kindIcon(section.kind);
        heading.unit = QString::number(count);
        rows.push_back(heading);
        return;
    }
    const RecordSummary summary = summarize(scene, section.records.front());
    heading.icon = summary.icon;
    if (section.kind == Kind::Shape || section.kind == Kind::Joint) heading.unit = summary.type;
    rows.push_back(heading);
    if (section.kind == Kind::Space || section.kind == Kind::Shape) return;
    rows.push_back({.editor = "text",
                    .name = "id",
                    .label = Words::tr("Name"),
                    .help = Words::tr("The id by which the game and the file know it."),
                    .texts = {summary.id}});
}

} // namespace

std::vector<InspectorRow> layOut(const std::vector<Section>& sections, const SceneIndex& index,
                                 const std::set<Kind>& unfolded) {
    std::vector<InspectorRow> rows;
    for (std::size_t i = 0; i < sections.size(); ++i) {
        const Section& section = sections[i];
        const std::size_t first = rows.size();
        addHeading(rows, section, index.scene());

        std::vector<const SharedField*> folded;
        int changed = 0;
        for (const SharedField& field : section.fields) {
            if (!isShown(section.kind, *field.info) || isIdle(section, field.info->key)) continue;
            if (isSeldomUsed(section.kind, field.info->key)) {
                folded.push_back(&field);
                changed += field.mixed[0] || field.mixed[1] || !field.info->isDefault(field.value);
            } else {
                rows.push_back(fieldRow(section, field, index));
            }
        }
        if (!folded.empty()) {
            const bool open = unfolded.contains(section.kind);
            const QString label = changed > 0 ? Words::tr("More (%1 set)").arg(changed) : Words::tr("More");
            rows.push_back({.editor = "more", .name = "more", .label = label, .on = open});
            if (open)
                for (const SharedField* field : folded) rows.push_back(fieldRow(section, *field, index));
        }
        for (InspectorRow& row : std::span(rows).subspan(first)) {
            row.section = i;
            row.name = toQString(scene::nameOf(section.kind)) + '.' + row.name;
        }
    }
    return rows;
}

} // namespace topple
