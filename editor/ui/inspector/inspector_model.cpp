#include "inspector_model.h"

#include "field_text.h"
#include "image_paths.h"
#include "qt_text.h"
#include "rule_makers.h"
#include "symbolic_joints.h"
#include "workbench.h"

#include <topple/error.h>

namespace topple {
namespace {

using scene::Value;

/// Above this many records, the rows wait for the end of a drag instead of following it.
constexpr std::size_t maxLiveSelection = 200;
constexpr std::chrono::milliseconds livePeriod(100);

/// A play-test is no part of a run, so a change to one is for good, even while it is being replayed.
Document& subjectOf(Workbench& bench) {
    const auto judges = [](Ref ref) { return ref.kind == Kind::Test || ref.kind == Kind::Check; };
    const Selection& selection = bench.document.selection();
    return !selection.empty() && std::ranges::all_of(selection, judges) ? bench.document : bench.working();
}

} // namespace

InspectorModel::InspectorModel(Workbench& bench) : RowModel(InspectorRow::staticMetaObject), bench_(bench) {
    rebuild();
}

void InspectorModel::refresh() {
    const Document& document = subjectOf(bench_);
    if (document.selection().size() > maxLiveSelection && bench_.tool().busy()) return;
    if (bench_.playback.running() && selection_ == document.selection() && !document.inGesture()) {
        // A running level would otherwise wipe a refusal, and change its numbers, faster than they can be read.
        if (std::ranges::any_of(rows_, [](const InspectorRow& row) { return !row.error.isEmpty(); })) return;
        if (bench_.playback.state() == Playback::State::Playing && !nextLook_.hasExpired()) return;
    }
    if (selection_ != document.selection() || !(scene_ == document.scene())) rebuild();
}

void InspectorModel::rebuild() {
    nextLook_.setRemainingTime(livePeriod);
    scene_ = subjectOf(bench_).scene();
    selection_ = subjectOf(bench_).selection();
    std::vector<Section> sections = inspect(scene_, selection_);
    insight_.update(scene_, selection_);
    InspectorRows rows = layOut(sections, selection_, bench_.index(), insight_, unfolded_);
    if (const std::filesystem::path& file = bench_.document.path(); !file.empty()) {
        for (InspectorRow& row : rows)
            if (row.name == "image.path" || row.name == "behaviour.script")
                row.texts = {toQString(relativeImagePath(row.texts[0].toStdString(), file))};
    }

    // Only the stretch between a common head and a common tail is replaced.
    const auto alike = [](const InspectorRow& a, const InspectorRow& b) {
        return a.name == b.name && a.editor == b.editor;
    };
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

void InspectorModel::edit(int row, const std::function<void(Scene&)>& change) {
    if (!hasIndex(row, 0)) return;
    rows_[row].error.clear();
    nextLook_ = {};
    try {
        bench_.interrupt();
        const bool renames = rows_[row].field.info && rows_[row].field.info->key == "id";
        subjectOf(bench_).edit(renames ? Phrase("Rename") : Phrase("Change Property"),
                               [&](Scene& scene, Selection&) { change(scene); });
    } catch (const Error& error) {
        rows_[row].error = sentence(toQString(error.what()));
    }
    emit dataChanged(index(row), index(row));
    emit edited();
}

void InspectorModel::editValue(int row, const ValueChange& change) {
    edit(row, [&](Scene& scene) { rows_[row].change(scene, change); });
}

void InspectorModel::setText(int row, int part, const QString& text) {
    editValue(row, [&](const Value& old) { return parseValue(*rows_[row].field.info, old, part, text); });
}

void InspectorModel::clearError(int row) {
    if (!hasIndex(row, 0)) return;
    rows_[row].error.clear();
    emit dataChanged(index(row), index(row));
}

void InspectorModel::toggle(int row) {
    const InspectorRow& toggled = rows_.at(row);
    if (toggled.editor == "Flag") return editValue(row, [&](const Value&) { return !toggled.on; });
    if (unfolded_.erase(toggled.name) == 0) unfolded_.insert(toggled.name);
    rebuild();
}

void InspectorModel::step(int row, int part, double steps) {
    editValue(row, [&](const Value& old) { return stepValue(*rows_[row].field.info, old, part, steps); });
}

void InspectorModel::preview(int row, const ValueChange& change) {
    if (!hasIndex(row, 0)) return;
    if (!dragging_) bench_.interrupt();
    // Once Esc has cancelled the gesture, the rest of the drag is ignored.
    if (std::exchange(dragging_, true) && !subjectOf(bench_).inGesture()) return;
    try {
        subjectOf(bench_).preview(Phrase("Change Property"),
                                  [&](Scene& scene, Selection&) { rows_[row].change(scene, change); });
    } catch (const Error& error) {
        rows_[row].error = sentence(toQString(error.what()));
        emit dataChanged(index(row), index(row));
    }
    emit edited();
}

void InspectorModel::dragBy(int row, int part, double steps) {
    preview(row, [&](const Value& old) { return stepValue(*rows_[row].field.info, old, part, steps); });
}

void InspectorModel::dragTo(int row, const QString& text) {
    preview(row, [&](const Value& old) { return parseValue(*rows_[row].field.info, old, 0, text); });
}

void InspectorModel::cancelDrag() {
    subjectOf(bench_).cancel();
    emit edited();
}

void InspectorModel::endDrag() {
    try {
        if (std::exchange(dragging_, false)) subjectOf(bench_).commit();
    } catch (const Error& error) {
        emit refused(toQString(error.what()));
    }
    emit edited();
}

void InspectorModel::chooseShape(int row, int chip, bool add) {
    if (!hasIndex(row, 0) || rows_[row].editor != "Shapes" || chip >= rows_[row].texts.size()) return;
    if (rows_[row].section->kind == Kind::Listener) return chooseAction(rows_[row].links, chip);
    const Key owner = rows_.at(row).section->records.front().owner;
    Selection chosen{{Kind::Body, owner}};
    if (chip > 0) {
        const Ref shape{Kind::Shape, scene_.bodies.find(owner)->shapes.at(chip - 1).key, owner};
        chosen = add && !selection_.contains({Kind::Body, owner}) ? selection_.toggled(shape) : Selection{shape};
    }
    bench_.interrupt();
    subjectOf(bench_).select(chosen);
    emit edited();
}

void InspectorModel::chooseAction(const std::vector<Ref>& rules, int chip) {
    const auto add = [](Scene& scene, Selection& selection) {
        selection = {addRule(scene, selection, scene::Action::Message)};
    };
    try {
        chip < std::ssize(rules) ? subjectOf(bench_).select({rules[chip]})
                                 : subjectOf(bench_).edit(Phrase("Add Rule"), add);
    } catch (const Error& error) {
        emit refused(toQString(error.what()));
    }
    emit edited();
}

QStringList InspectorModel::propertyTypes() {
    return {tr("Flag"), tr("Number"), tr("Text"), tr("Colour"), tr("Vector"), tr("Object")};
}

void InspectorModel::editProperties(int row, const std::function<void(Properties&)>& change) {
    edit(row, [&](Scene& scene) { rows_[row].properties(scene, change); });
}

void InspectorModel::setPropertyType(int row, int type) {
    const bool adds = rows_.at(row).extra != "property";
    const QString prefix = rows_[row].name + '.';
    QString name = rows_[row].label;
    for (int number = 1; adds; ++number) {
        name = "property" + QString::number(number);
        if (std::ranges::count(rows_, prefix + name, &InspectorRow::name) == 0) break;
    }
    editProperties(
        row, [&](Properties& list) { ensureProperty(list, name.toStdString(), static_cast<PropertyType>(type)); });
    if (adds) emit propertyAdded(prefix + name);
}

void InspectorModel::setPropertyName(int row, const QString& name) {
    editProperties(row, [&](Properties& list) {
        renameProperty(list, rows_[row].label.toStdString(), name.trimmed().toStdString());
    });
}

void InspectorModel::removeProperty(int row) {
    editProperties(row, [&](Properties& list) {
        std::erase_if(list,
                      [&](const scene::Property& property) { return toQString(property.name) == rows_[row].label; });
    });
}

QVariantMap InspectorModel::checkSource(int row, const QString& source) const {
    if (!hasIndex(row, 0) || rows_[row].editor != "Source") return {};
    scene::Joint joint = *scene_.joints.find(rows_[row].section->records.front().key);
    setSource(joint, source.toStdString());
    const std::optional<SourceFault> fault = findFault(joint);
    if (!fault) return {};
    if (fault->line == 0) return {{"message", sentence(toQString(fault->cause))}, {"offset", -1}};
    std::size_t lineStart = 0;
    for (int line = 1; line < fault->line; ++line) lineStart = joint.source.find('\n', lineStart) + 1;
    return {{"message", tr("Line %1, column %2: %3").arg(fault->line).arg(fault->column).arg(toQString(fault->cause))},
            {"offset", toQString(joint.source.substr(0, lineStart + fault->column - 1)).size()}};
}

} // namespace topple
