#include "inspector_model.h"

#include "field_text.h"
#include "qt_text.h"
#include "record_names.h"
#include "records.h"
#include "workbench.h"

#include <topple/error.h>

namespace topple {
namespace {

using scene::FieldType;
using scene::Value;

/// Option values that are neither a choice's index nor a key.
constexpr qint64 unsetOption = -1;
constexpr qint64 createOption = -2;

constexpr qsizetype maxOptions = 200;
/// Above this many records, the rows wait for the end of a drag instead of following it.
constexpr std::size_t maxLiveSelection = 200;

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
    for (std::size_t i = 0; i < countOf(scene, kind); ++i) keys.push_back(recordAt(scene, kind, i).key);
    if (kind == Kind::CbType) std::ranges::rotate(keys, keys.begin() + front);
    return keys;
}

/// Whether `key` could be added to the field or put in it.
bool isOffered(const Section& section, const SharedField& field, Key key) {
    if (std::ranges::find(section.records, key, &Ref::key) != section.records.end()) return false;
    const auto* tags = std::get_if<std::vector<Key>>(&field.value);
    if (!tags) return true;
    const bool builtin = std::ranges::find(scene::builtins(), key, &scene::Builtin::key) != scene::builtins().end();
    if (builtin && section.kind != Kind::Listener) return false;
    return field.mixed[0] || std::ranges::find(*tags, key) == tags->end();
}

} // namespace

InspectorModel::InspectorModel(Workbench& bench) : RowModel(InspectorRow::staticMetaObject), bench_(bench) {
    rebuild();
}

void InspectorModel::refresh() {
    const Document& document = bench_.document;
    if (document.selection().size() > maxLiveSelection && bench_.tool().busy()) return;
    if (selection_ != document.selection() || !(scene_ == document.scene())) rebuild();
}

void InspectorModel::rebuild() {
    scene_ = bench_.document.scene();
    selection_ = bench_.document.selection();
    std::vector<Section> sections = inspect(scene_, selection_);
    std::vector<InspectorRow> rows = layOut(sections, bench_.index(), unfolded_);

    // Only the stretch between a common head and a common tail is replaced.
    const auto alike = [](const InspectorRow& a, const InspectorRow& b) { return a.name == b.name; };
    const auto [oldFrom, newFrom] = std::mismatch(rows_.begin(), rows_.end(), rows.begin(), rows.end(), alike);
    const auto [oldTail, newTail] = std::mismatch(rows_.rbegin(), std::reverse_iterator(oldFrom), rows.rbegin(),
                                                  std::reverse_iterator(newFrom), alike);
    const auto first = static_cast<int>(oldFrom - rows_.begin());
    const auto removed = static_cast<int>(oldTail.base() - oldFrom);
    const auto added = static_cast<int>(newTail.base() - newFrom);
    if (removed > 0) {
        beginRemoveRows({}, first, first + removed - 1);
        rows_.erase(oldFrom, oldTail.base());
        endRemoveRows();
    }
    if (added > 0) beginInsertRows({}, first, first + added - 1);
    sections_ = std::move(sections);
    rows_ = std::move(rows);
    if (added > 0) endInsertRows();
    emit dataChanged(index(0), index(rowCount() - 1));
}

void InspectorModel::changeAll(Scene& scene, int row, const ValueChange& change) const {
    for (const Ref ref : sections_[rows_[row].section].records)
        changeField(scene, ref, rows_[row].field->info->key, change);
}

void InspectorModel::edit(int row, const std::function<void(Scene&)>& change) {
    if (!hasIndex(row, 0) || bench_.playback.running()) return;
    rows_[row].error.clear();
    try {
        bench_.interrupt();
        bench_.document.edit(rows_[row].field ? Phrase("Change Property") : Phrase("Rename"),
                             [&](Scene& scene, Selection&) { change(scene); });
    } catch (const Error& error) {
        rows_[row].error = sentence(toQString(error.what()));
    }
    emit dataChanged(index(row), index(row));
    emit edited();
}

void InspectorModel::setText(int row, int part, const QString& text) {
    edit(row, [&](Scene& scene) {
        const SharedField* field = rows_[row].field;
        if (!field) return rename(scene, sections_[rows_[row].section].records.front(), text.trimmed().toStdString());
        changeAll(scene, row, [&](const Value& old) { return parseValue(*field->info, old, part, text); });
    });
}

void InspectorModel::clearError(int row) {
    if (!hasIndex(row, 0)) return;
    rows_[row].error.clear();
    emit dataChanged(index(row), index(row));
}

void InspectorModel::toggle(int row) {
    const InspectorRow& toggled = rows_.at(row);
    if (toggled.field) {
        edit(row, [&](Scene& scene) { changeAll(scene, row, [&](const Value&) { return !toggled.on; }); });
        return;
    }
    const Kind kind = sections_[toggled.section].kind;
    if (unfolded_.erase(kind) == 0) unfolded_.insert(kind);
    rebuild();
}

void InspectorModel::slide(int row, double value) {
    // Once Esc has cancelled the gesture, the rest of the drag is ignored.
    if (std::exchange(sliding_, true) && !bench_.document.inGesture()) return;
    bench_.document.preview(Phrase("Change Property"), [&](Scene& scene, Selection&) {
        changeAll(scene, row, [value](const Value&) { return roundTo(value, 0.1); });
    });
    emit edited();
}

void InspectorModel::endSlide() {
    if (std::exchange(sliding_, false)) bench_.document.commit();
    emit edited();
}

bool InspectorModel::isSearchable(int row) const {
    return rows_.at(row).field->info->type != FieldType::Choice;
}

QVariantList InspectorModel::options(int row, const QString& search) const {
    const SharedField& field = *rows_.at(row).field;
    const scene::FieldInfo& info = *field.info;
    const QString name = search.trimmed();
    QVariantList options;
    if (info.type == FieldType::Choice) {
        if (info.optional) options << option(tr("None"), unsetOption);
        for (std::size_t i = 0; i < info.choices.size(); ++i)
            options << option(choiceName(info.choices[i]), static_cast<qint64>(i));
        return options;
    }
    if (name.isEmpty() && info.target != Kind::Body && info.fallback == Value(Key::None))
        options << option(tr("None"), 0);
    bool taken = false;
    for (const Key key : recordsOf(scene_, info.target)) {
        const QString id = toQString(scene_.idOf(key));
        const bool exact = id == name;
        taken |= exact;
        if (!exact && (options.size() >= maxOptions || !id.contains(name, Qt::CaseInsensitive))) continue;
        if (!isOffered(sections_[rows_[row].section], field, key)) continue;
        options.insert(exact ? 0 : options.size(), option(id, static_cast<qint64>(key), kindIcon(info.target),
                                                          info.target == Kind::Material ? id : QString()));
    }
    if (!name.isEmpty() && !taken && info.target != Kind::Body)
        options << option(tr("Create “%1”").arg(name), createOption, "plus");
    return options;
}

void InspectorModel::choose(int row, qint64 value, const QString& search) {
    edit(row, [&](Scene& scene) {
        const scene::FieldInfo& info = *rows_[row].field->info;
        const Key key = value == createOption ? addRecord(scene, info.target, search.trimmed().toStdString()).key
                                              : static_cast<Key>(value);
        changeAll(scene, row, [&](const Value& old) -> Value {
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
        const Key key = std::get<std::vector<Key>>(rows_[row].field->value).at(tag);
        changeAll(scene, row, [key](const Value& old) {
            auto tags = std::get<std::vector<Key>>(old);
            std::erase(tags, key);
            return tags;
        });
    });
}

} // namespace topple
