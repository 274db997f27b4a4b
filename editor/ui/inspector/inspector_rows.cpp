#include "inspector_rows.h"

#include "edits.h"
#include "field_text.h"
#include "insight.h"
#include "inspector_sentences.h"
#include "library.h"
#include "listener_matches.h"
#include "qt_text.h"
#include "record_names.h"
#include "records.h"
#include "rule_rows.h"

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
    case Kind::Body: return !among(key, {"type", "position", "rotation", "cbTypes", "custom"});
    case Kind::Shape: return among(key, {"center", "rotation", "group", "cbTypes", "custom"});
    case Kind::Joint:
        return among(key, {"maxForce", "maxError", "breakUnderForce", "breakUnderError", "removeOnBreak", "compound"});
    default: return false;
    }
}

/// Outlines belong to the canvas, a test's input to its recording, links to prefabs and files to their commands, and a
/// shape or joint of another type is another object.
bool isShown(Kind kind, const scene::FieldInfo& field) {
    if (field.key == "type") return kind == Kind::Body || kind == Kind::Rule || kind == Kind::Check;
    if (among(field.key, {"original", "parts", "positions", "rotations", "checksums"})) return false;
    return field.type != FieldType::Points && field.type != FieldType::Rings && field.type != FieldType::Cues;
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
    case Kind::Rule: return isIdleInRules(section, key);
    case Kind::Compound: return key == "scale" && allHave(section, "original", Key::None);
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

QString swatchOf(scene::Color color) {
    return QString::asprintf("#%02x%02x%02x%02x", color.alpha, color.red, color.green, color.blue);
}

void showValue(InspectorRow& row, const SharedField& field, const Scene& scene) {
    const scene::FieldInfo& info = *field.info;
    const auto part = [&](int i) { return field.mixed[i] ? QString() : valueText(info, field.value, i); };
    switch (info.type) {
    case FieldType::Flag:
        row.editor = "Flag";
        row.on = field.value == scene::Value(true) && !row.mixed;
        break;
    case FieldType::Vector:
        row.editor = "Vector";
        row.texts = {part(0), part(1)};
        break;
    case FieldType::Choice: {
        const auto* choice = std::get_if<std::int64_t>(&field.value);
        row.editor = "Choice";
        row.texts = {choice && !row.mixed ? choiceName(info.choices[*choice]) : QString()};
        break;
    }
    case FieldType::Reference:
        row.editor = "Choice";
        row.texts = {row.mixed ? QString() : toQString(scene.idOf(std::get<Key>(field.value)))};
        if (info.target == Kind::Material && !row.mixed) {
            row.material = row.texts[0];
            if (const auto* listed = scene.materials.find(std::get<Key>(field.value)); listed && listed->color)
                row.swatch = swatchOf(*listed->color);
        }
        break;
    case FieldType::Color:
        row.editor = "Color";
        row.texts = {part(0)};
        if (const auto* color = std::get_if<scene::Color>(&field.value); color && !row.mixed)
            row.swatch = swatchOf(*color);
        break;
    case FieldType::References:
        row.editor = "Tags";
        for (const Key key : std::get<std::vector<Key>>(field.value)) row.texts << toQString(scene.idOf(key));
        if (row.mixed) row.note = Words::tr("Not all of them have each");
        break;
    default: row.editor = "Text"; row.texts = {part(0)};
    }
}

InspectorRow sentenceRow(const QString& name, const QString& text, const QString& icon) {
    return {.editor = "Sentence", .name = name, .texts = {text}, .icon = icon};
}

/// Builds the rows of one section.
class SectionLayout {
public:
    SectionLayout(const Section& section, const SceneIndex& index, const std::set<QString>& unfolded)
        : section_(section),
          index_(index),
          scene_(index.scene()),
          unfolded_(unfolded),
          prefix_(toQString(scene::nameOf(section.kind)) + '.') {}

    InspectorRows rows;

    void addHeading(bool leads) {
        const std::size_t count = section_.records.size();
        const RecordSummary summary = summarize(scene_, section_.records.front());
        InspectorRow heading{.editor = "Heading", .name = "heading", .texts = {kindName(section_.kind, count > 1)}};
        heading.icon = count > 1 ? kindIcon(section_.kind) : summary.icon;
        if (count > 1)
            heading.unit = QString::number(count);
        else if (section_.kind == Kind::Shape || section_.kind == Kind::Joint)
            heading.unit = summary.type;
        add(heading);
        if (section_.kind == Kind::Shape) addShapeChooser(leads);
        if (section_.kind != Kind::Shape || leads) addName("id");
    }

    void addFields(bool leads) {
        std::vector<const SharedField*> folded;
        int changed = 0;
        for (const SharedField& field : section_.fields) {
            if (!isShown(section_.kind, *field.info) || isIdle(section_, field.info->key)) continue;
            const bool set = field.mixed[0] || field.mixed[1] || !field.info->isDefault(field.value);
            if (field.info->key == "behaviours" && !scene_.behaviours.empty()) {
                addField(field);
                for (InspectorRow& row : overrideRows(section_, scene_)) add(std::move(row));
            } else if (isSeldomUsed(section_.kind, field.info->key) &&
                       !(set && field.info->type == FieldType::Properties)) {
                folded.push_back(&field);
                changed += set ? 1 : 0;
            } else if (field.info->type != FieldType::Properties) {
                addField(field);
            }
        }
        const bool open = unfolded_.contains(prefix_ + "more");
        if (!folded.empty()) {
            const QString label = changed > 0 ? Words::tr("More (%1 set)").arg(changed) : Words::tr("More");
            add({.editor = "More", .name = "more", .texts = {label}, .on = open});
        }
        if (open && section_.kind == Kind::Shape && !leads) addName("name");
        // Properties come last, so that their list does not run into the fields.
        for (const SharedField& field : section_.fields) {
            const bool isFolded = std::ranges::count(folded, &field) > 0;
            const bool listed = field.info->type == FieldType::Properties && isShown(section_.kind, *field.info);
            if (isFolded ? open : listed) addField(field);
        }
    }

    void addNotes(const Insight& insight) {
        if (section_.records.size() != 1) return;
        if (const scene::Compound* compound = scene_.compounds.find(section_.records[0].key)) {
            if (compound->original == Key::None) return;
            const QString text = Words::tr("An instance of “%1”. The Arrange menu reverts or unpacks it.");
            add(sentenceRow("sentence", text.arg(toQString(scene_.idOf(compound->original))), "compound"));
        } else if (const scene::Listener* listener = scene_.listeners.find(section_.records[0].key)) {
            add(sentenceRow("sentence", listenerSentence(scene_, *listener), "listener"));
            for (std::size_t side = 0; side < (hearsOfPairs(*listener) ? 2U : 1U); ++side) {
                const QString count = countText(insight.related(side));
                const QString text = !hearsOfPairs(*listener) ? Words::tr("Matches: %1")
                                     : side == 0              ? Words::tr("First: %1")
                                                              : Words::tr("Second: %1");
                add({.editor = "Legend",
                     .name = "matches" + QString::number(side + 1),
                     .texts = {text.arg(count)},
                     .on = side == 1});
            }
            add(actionsRow(scene_, listener->key));
        } else if (const scene::Rule* rule = scene_.rules.find(section_.records[0].key)) {
            add(sentenceRow("sentence", ruleSentence(scene_, *rule), "rule"));
        } else if (section_.kind == Kind::Import) {
            add(sentenceRow("sentence", Words::tr("File ▸ Import Again reads it anew, with these settings."),
                            "import"));
        } else if (isInLibrary(section_.kind)) {
            const std::vector<Ref>& users = insight.related(0);
            QString text = Words::tr("Used by %1").arg(countText(users));
            if (std::ranges::count(scene_.space.behaviours, section_.records[0].key) > 0)
                text = users.empty() ? Words::tr("Used by the level") : Words::tr("%1, and the level").arg(text);
            add({.editor = "Legend", .name = "users", .texts = {text}});
        }
    }

private:
    void add(InspectorRow row) {
        row.name.prepend(prefix_);
        row.section = &section_;
        rows.push_back(std::move(row));
    }

    void addName(const QString& name) {
        static const scene::FieldInfo info{.key = "id", .type = FieldType::Text};
        if (section_.records.size() > 1 || section_.kind == Kind::Space) return;
        const Ref ref = section_.records.front();
        add({.editor = "Text",
             .name = name,
             .label = Words::tr("Name"),
             .help = Words::tr("The id by which the game and the file know it."),
             .texts = {summarize(scene_, ref).id},
             .field = {&info},
             .change = [ref](Scene& scene, const ValueChange& change) {
                 rename(scene, ref, toQString(std::get<std::string>(change({}))).trimmed().toStdString());
             }});
    }

    void addShapeChooser(bool singled) {
        const Key owner = section_.records.front().owner;
        if (std::ranges::any_of(section_.records, [owner](Ref ref) { return ref.owner != owner; })) return;
        const std::vector<scene::Shape>& shapes = scene_.bodies.find(owner)->shapes;
        if (shapes.size() < 2 && !singled) return;
        InspectorRow row{.editor = "Shapes", .name = "which", .texts = {Words::tr("Whole body")}};
        if (!singled) row.lit << 0;
        for (const scene::Shape& shape : std::span(shapes).first(std::min(shapes.size(), maxShapeChips))) {
            const Ref ref{Kind::Shape, shape.key, owner};
            const auto number = static_cast<int>(row.texts.size());
            if (singled && std::ranges::count(section_.records, ref) > 0) row.lit << number;
            const QString type = choiceName(scene::findField(shape, "type")->choices[scene::variantOf(shape)]);
            row.texts << (shape.id.empty() ? Words::tr("%1 %2").arg(type).arg(number - 1) : toQString(shape.id));
        }
        add(std::move(row));
    }

    void addField(const SharedField& field) {
        const scene::FieldInfo& info = *field.info;
        if (info.type == FieldType::Properties) return addProperties(info);
        if (info.key == "source" || info.type == FieldType::NamedBodies || info.type == FieldType::Parameters) {
            for (InspectorRow& row : symbolicRows(section_, field, scene_)) add(std::move(row));
            return;
        }
        InspectorRow row = valueRow(field, scene_);
        row.change = [&section = section_, key = info.key](Scene& scene, const ValueChange& change) {
            for (const Ref ref : section.records) changeInPlace(scene, ref, key, change);
        };
        if (info.key == "simplify") {
            row.editor = "Slider";
            row.note = outlineNote(section_, index_);
        } else if (info.key.ends_with(".include") && row.texts.isEmpty()) {
            row.note = Words::tr("It hears nothing without one. ANY_BODY matches all.");
        } else if (info.key == "color" && section_.records.size() == 1) {
            row.material = summarize(scene_, section_.records[0]).material;
        }
        const bool unfolds = info.type == FieldType::Reference && isInLibrary(info.target) && namesRecord(field);
        if (unfolds) {
            row.extra = "unfold";
            row.on = unfolded_.contains(prefix_ + row.name);
        }
        add(row);
        if (unfolds && row.on) addNamedRecord(row.name, {info.target, std::get<Key>(field.value)});
    }

    bool namesRecord(const SharedField& field) const {
        const Key key = std::get<Key>(field.value);
        return !field.mixed[0] && !scene_.idOf(key).empty() && !scene_.missing.find(key);
    }

    void addNamedRecord(const QString& name, Ref named) {
        const auto listed = [named](Scene& scene) {
            return named.kind == Kind::Material ? listMaterial(scene, named.key) : named;
        };
        Scene shown = scene_;
        const Ref ref = listed(shown);
        for (const Section& section : inspect(shown, {ref})) {
            for (const SharedField& field : section.fields) {
                InspectorRow row = valueRow(field, shown);
                row.name.prepend(name + '.');
                row.nested = true;
                if (field.info->key == "color") row.material = toQString(shown.idOf(ref.key));
                row.change = [listed, key = field.info->key](Scene& scene, const ValueChange& change) {
                    changeField(scene, listed(scene), key, change);
                };
                add(std::move(row));
            }
            rows.back().note = Words::tr("Changes reach every user of %1").arg(toQString(shown.idOf(ref.key)));
        }
    }

    void addProperties(const scene::FieldInfo& info) {
        std::vector<Properties> lists;
        for (const Ref ref : section_.records) {
            visitRecord(scene_, ref, [&](const auto& record) {
                if (const auto* field = scene::findField(record, info.key))
                    lists.push_back(std::get<Properties>(field->get(record)));
            });
        }
        const PropertyAccess access = [&section = section_, key = info.key](Scene& scene, const auto& change) {
            for (const Ref ref : section.records) {
                changeField(scene, ref, key, [&](scene::Value value) {
                    change(std::get<Properties>(value));
                    return value;
                });
            }
        };
        for (InspectorRow& row : propertyRows(info, lists, access, scene_)) add(std::move(row));
    }

    static constexpr std::size_t maxShapeChips = 64;

    const Section& section_;
    const SceneIndex& index_;
    const Scene& scene_;
    const std::set<QString>& unfolded_;
    QString prefix_;
};

void addMass(InspectorRows& rows, const Mass& mass) {
    rows.push_back({.editor = "Heading", .name = "mass.heading", .texts = {Words::tr("Mass")}, .icon = "mass"});
    const auto add = [&](const QString& name, const QString& label, const QString& help, const QString& text) {
        rows.push_back({.editor = "Readout", .name = name, .label = label, .help = help, .texts = {text}});
    };
    add("mass.total", Words::tr("Total"), Words::tr("Of the dynamic bodies that are selected."),
        Words::tr("%1 kg").arg(numberText(mass.mass)));
    add("mass.inertia", Words::tr("Inertia"), Words::tr("Their resistance to turning as one about the centre."),
        Words::tr("%1 kg px²").arg(numberText(mass.inertia)));
    add("mass.center", Words::tr("Centre"),
        Words::tr("Their centre of mass in the level, which the quartered disc marks."),
        Words::tr("%1, %2 px").arg(numberText(tidy(mass.center.x)), numberText(tidy(mass.center.y))));
}

} // namespace

InspectorRow valueRow(const SharedField& field, const Scene& scene) {
    const scene::FieldInfo& info = *field.info;
    InspectorRow row{.name = toQString(info.key),
                     .label = translated(info.label),
                     .help = translated(info.help),
                     .unit = unitText(info),
                     .mixed = field.mixed[0] || field.mixed[1],
                     .numeric = info.type == FieldType::Number || info.type == FieldType::Integer ||
                                info.type == FieldType::Vector,
                     .field = field};
    if (row.mixed)
        row.placeholder = Words::tr("Mixed");
    else if (info.key == "mass" || info.key == "inertia")
        row.placeholder = Words::tr("From shapes");
    else if (info.key == "color")
        row.placeholder = Words::tr("Automatic");
    else if (info.type != FieldType::Text)
        row.placeholder = info.key == "filter" ? Words::tr("Default") : Words::tr("None");
    showValue(row, field, scene);
    return row;
}

InspectorRows layOut(const std::vector<Section>& sections, const Selection& selection, const SceneIndex& index,
                     const Insight& insight, const std::set<QString>& unfolded) {
    InspectorRows rows;
    if (const QString sentence = interactionSentence(index, selection); !sentence.isEmpty())
        rows.push_back(sentenceRow("interaction", sentence, "filter"));
    for (const Section& section : sections) {
        const bool leads = &section == &sections.front();
        SectionLayout layout(section, index, unfolded);
        layout.addHeading(leads);
        if (selection.size() == 1) layout.addNotes(insight);
        layout.addFields(leads);
        std::ranges::move(layout.rows, std::back_inserter(rows));
    }
    if (insight.mass()) addMass(rows, *insight.mass());
    return rows;
}

} // namespace topple
