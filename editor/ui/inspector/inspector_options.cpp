#include "inspector_model.h"

#include "library.h"
#include "qt_text.h"
#include "record_names.h"
#include "records.h"

// The part of InspectorModel that lists what a row could take, and takes it.
namespace topple {
namespace {

using scene::FieldType;
using scene::Value;

/// Option values that are neither a choice's index nor a key.
constexpr qint64 unsetOption = -1;
constexpr qint64 createOption = -2;
constexpr qint64 firstFluidOption = -3; ///< The ready-made fluids count down from here.

constexpr qsizetype maxOptions = 200;

QVariant option(const QString& text, qint64 value, const QString& icon = {}, const QString& material = {}) {
    return QVariantMap{{"text", text}, {"value", value}, {"icon", icon}, {"material", material}};
}

std::vector<Key> recordsOf(const Scene& scene, Kind kind) {
    std::vector<Key> keys;
    for (const scene::Builtin& builtin : scene::builtins())
        if (builtin.kind == kind && indexOf(scene, {kind, builtin.key}) == countOf(scene, kind))
            keys.push_back(builtin.key);
    // The built-in CbTypes are seldom wanted, where the world and the preset materials often are.
    const auto front = static_cast<std::ptrdiff_t>(keys.size());
    scene::forEachList(scene, [&](std::string_view, Kind listed, const auto& list) {
        if (listed == kind)
            for (const auto& record : list) keys.push_back(record.key);
    });
    if (kind == Kind::CbType) std::ranges::rotate(keys, keys.begin() + front);
    return keys;
}

/// Whether `key` could be added to the field or put in it.
bool isOffered(const Section& section, const SharedField& field, Key key) {
    if (key == scene::builtin::world && section.kind != Kind::Joint) return false;
    if (std::ranges::find(section.records, key, &Ref::key) != section.records.end()) return false;
    const auto* tags = std::get_if<std::vector<Key>>(&field.value);
    if (!tags) return true;
    const bool builtin = std::ranges::find(scene::builtins(), key, &scene::Builtin::key) != scene::builtins().end();
    if (builtin && section.kind != Kind::Listener) return false;
    return field.mixed[0] || std::ranges::find(*tags, key) == tags->end();
}

/// A reference without a target may name a record of any kind. The likeliest come first.
std::vector<Ref> candidatesFor(const Scene& scene, Kind target) {
    std::vector<Ref> refs;
    if (target != Kind::Space) {
        for (const Key key : recordsOf(scene, target)) refs.push_back({target, key});
        return refs;
    }
    scene::forEachList(scene, [&](std::string_view, Kind kind, const auto& list) {
        for (const auto& record : list) refs.push_back({kind, record.key});
    });
    std::ranges::stable_partition(refs, [](Ref ref) { return ref.kind == Kind::Body; });
    return refs;
}

} // namespace

bool InspectorModel::isSearchable(int row) const {
    return rows_.at(row).field.info->type != FieldType::Choice;
}

QVariantList InspectorModel::options(int row, const QString& search) const {
    const SharedField& field = rows_.at(row).field;
    const scene::FieldInfo& info = *field.info;
    const QString name = search.trimmed();
    QVariantList options;
    if (info.type == FieldType::Choice) {
        if (info.optional) options << option(tr("None"), unsetOption);
        for (std::size_t i = 0; i < info.choices.size(); ++i)
            options << option(choiceName(info.choices[i]), static_cast<qint64>(i));
        return options;
    }
    const bool needed = info.target == Kind::Body && rows_[row].section->kind == Kind::Joint;
    if (name.isEmpty() && !needed && info.fallback == Value(Key::None))
        options << option(info.target == Kind::Filter ? tr("Default") : tr("None"), 0);
    bool taken = false;
    for (const Ref ref : candidatesFor(scene_, info.target)) {
        if (name.isEmpty() && options.size() >= maxOptions) break;
        const Key key = ref.key;
        const QString id = toQString(scene_.idOf(key));
        const bool exact = id == name;
        taken |= exact;
        if (!exact && (options.size() >= maxOptions || !id.contains(name, Qt::CaseInsensitive))) continue;
        if (!isOffered(*rows_[row].section, field, key)) continue;
        options.insert(exact ? 0 : options.size(), option(id, static_cast<qint64>(key), kindIcon(ref.kind),
                                                          ref.kind == Kind::Material ? id : QString()));
    }
    for (const FluidPreset& preset : info.target == Kind::Fluid ? fluidPresets() : std::span<const FluidPreset>()) {
        const bool listed = std::ranges::count(scene_.fluids, std::string_view(preset.id), &scene::Fluid::id) > 0;
        if (listed || !QString(preset.id).contains(name, Qt::CaseInsensitive)) continue;
        taken |= name == preset.id;
        options << option(preset.id, firstFluidOption - (&preset - fluidPresets().data()), "fluid");
    }
    const bool nameIsEnough = info.target != Kind::Body && info.target != Kind::Joint && info.target != Kind::Space;
    if (!name.isEmpty() && !taken && nameIsEnough) options << option(tr("Create “%1”").arg(name), createOption, "plus");
    return options;
}

void InspectorModel::choose(int row, qint64 value, const QString& search) {
    edit(row, [&](Scene& scene) {
        const scene::FieldInfo& info = *rows_[row].field.info;
        auto key = static_cast<Key>(value);
        if (value == createOption) key = addRecord(scene, info.target, search.trimmed().toStdString()).key;
        if (value <= firstFluidOption) key = addFluid(scene, fluidPresets()[firstFluidOption - value]).key;
        rows_[row].change(scene, [&](const Value& old) -> Value {
            if (info.type == FieldType::Choice) return value == unsetOption ? Value() : Value(std::int64_t{value});
            if (info.type == FieldType::Reference) return key;
            auto tags = std::get<std::vector<Key>>(old);
            if (std::ranges::find(tags, key) == tags.end()) tags.push_back(key);
            return tags;
        });
    });
}

void InspectorModel::removeTag(int row, int tag) {
    edit(row, [&](Scene& scene) {
        const Key key = std::get<std::vector<Key>>(rows_[row].field.value).at(tag);
        rows_[row].change(scene, [key](const Value& old) {
            auto tags = std::get<std::vector<Key>>(old);
            std::erase(tags, key);
            return tags;
        });
    });
}

} // namespace topple
