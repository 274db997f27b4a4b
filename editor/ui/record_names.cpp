#include "record_names.h"

#include "qt_text.h"
#include "records.h"

#include <array>

namespace topple {
namespace {

struct KindEntry {
    Kind kind;
    Phrase one;
    Phrase many;
    const char* icon;
};

const KindEntry& entryOf(Kind kind) {
    static constexpr auto table = std::to_array<KindEntry>({
        {Kind::Space, Phrase("Level"), Phrase("Levels"), "level"},
        {Kind::Material, Phrase("Material"), Phrase("Materials"), "material"},
        {Kind::Filter, Phrase("Filter"), Phrase("Filters"), "filter"},
        {Kind::Fluid, Phrase("Fluid"), Phrase("Fluids"), "fluid"},
        {Kind::Group, Phrase("Group"), Phrase("Groups"), "group"},
        {Kind::CbType, Phrase("CbType"), Phrase("CbTypes"), "tag"},
        {Kind::Compound, Phrase("Compound"), Phrase("Compounds"), "compound"},
        {Kind::Body, Phrase("Body"), Phrase("Bodies"), "compound"},
        {Kind::Shape, Phrase("Shape"), Phrase("Shapes"), "polygon"},
        {Kind::Joint, Phrase("Joint"), Phrase("Joints"), "pivot"},
        {Kind::Listener, Phrase("Listener"), Phrase("Listeners"), "listener"},
        {Kind::Layer, Phrase("Layer"), Phrase("Layers"), "layer"},
        {Kind::Image, Phrase("Image"), Phrase("Images"), "image"},
        {Kind::Behaviour, Phrase("Behaviour"), Phrase("Behaviours"), "behaviour"},
        {Kind::Rule, Phrase("Rule"), Phrase("Rules"), "rule"},
        {Kind::Test, Phrase("Play-test"), Phrase("Play-tests"), "test"},
        {Kind::Check, Phrase("Check"), Phrase("Checks"), "check"},
        {Kind::Import, Phrase("Imported file"), Phrase("Imported files"), "import"},
    });
    const auto entry = std::ranges::find(table, kind, &KindEntry::kind);
    return entry == table.end() ? table.front() : *entry;
}

void describeShape(RecordSummary& summary, const Scene& scene, const scene::Shape& shape) {
    summary.material = toQString(scene.idOf(shape.material));
    if (shape.type == scene::ShapeType::Box) {
        summary.icon = "rectangle";
    } else {
        summary.icon = toQString(scene::findField(shape, "type")->choices[static_cast<std::size_t>(shape.type)]);
    }
}

} // namespace

QString kindName(Kind kind, bool plural) {
    return translated(plural ? entryOf(kind).many : entryOf(kind).one);
}

QString kindIcon(Kind kind) {
    return entryOf(kind).icon;
}

QString choiceName(std::string_view word) {
    QString words;
    for (const QChar letter : toQString(word)) words += letter.isUpper() ? QString(" ") + letter.toLower() : letter;
    return translated(sentence(words).toStdString());
}

RecordSummary summarize(const Scene& scene, Ref ref) {
    RecordSummary summary{.icon = kindIcon(ref.kind)};
    visitRecord(scene, ref, [&]<class Record>(const Record& record) {
        if constexpr (requires { record.id; }) summary.id = toQString(record.id);
        if (const auto* type = scene::findField(record, ref.kind == Kind::Listener ? "event" : "type"))
            summary.type = choiceName(type->choices[std::get<std::int64_t>(type->get(record))]);

        if constexpr (std::is_same_v<Record, scene::Body>) {
            if (!record.shapes.empty()) describeShape(summary, scene, record.shapes.front());
            if (record.shapes.size() > 1) summary.icon = kindIcon(Kind::Body);
            if (record.type == BodyType::Dynamic) summary.type.clear();
        } else if constexpr (std::is_same_v<Record, scene::Shape>) {
            describeShape(summary, scene, record);
        } else if constexpr (std::is_same_v<Record, scene::Joint>) {
            summary.icon = toQString(scene::findField(record, "type")->choices[static_cast<std::size_t>(record.type)]);
        } else if constexpr (std::is_same_v<Record, scene::Material>) {
            summary.material = summary.id;
        }
    });
    return summary;
}

} // namespace topple
