#include "filter_table.h"

#include "filter_matrix.h"
#include "open_level.h"
#include "qt_text.h"
#include "records.h"

#include <topple/error.h>

namespace topple {

void FilterTable::refresh() {
    Workbench& bench = level()->bench();
    const Document& document = bench.document;
    if (rows_.empty() ||
        (!bench.tool().busy() && (selection_ != document.selection() || !(scene_ == document.scene()))))
        rebuild();
}

Selection FilterTable::assignees() const {
    Workbench& bench = level()->bench();
    return bench.load().records;
}

void FilterTable::rebuild() {
    scene_ = level()->bench().document.scene();
    selection_ = level()->bench().document.selection();
    std::set<Key> inUse;
    for (const Ref ref : shapesIn(scene_, assignees()))
        inUse.insert(std::ranges::find(scene_.bodies.find(ref.owner)->shapes, ref.key, &scene::Shape::key)->filter);
    canAssign_ = !inUse.empty();

    std::vector<FilterRow> rows{{.name = tr("Default")}};
    for (const scene::Filter& filter : scene_.filters)
        rows.push_back({.name = toQString(filter.id), .key = filter.key});
    for (FilterRow& row : rows) {
        row.assigned = inUse == std::set{row.key};
        for (const FilterRow& column : rows) row.ticks << filtersMeet(scene_, interaction_, row.key, column.key);
    }

    const QStringList before = names();
    const bool resized = rows.size() != rows_.size();
    if (resized) beginResetModel();
    rows_ = std::move(rows);
    if (resized)
        endResetModel();
    else
        emit dataChanged(index(0), index(rowCount() - 1));
    if (names() != before) emit namesChanged();
    emit changed();
}

void FilterTable::setInteraction(int interaction) {
    interaction_ = static_cast<InteractionType>(interaction);
    if (level()) rebuild();
}

QStringList FilterTable::names() const {
    QStringList names;
    for (const FilterRow& row : rows_) names << row.name;
    return names;
}

void FilterTable::edit(Phrase label, const std::function<void(Scene&, Selection&)>& change) {
    error_.clear();
    level()->act([&](Workbench& bench) {
        if (bench.playback.running()) return;
        try {
            bench.interrupt();
            bench.document.edit(label, change);
        } catch (const Error& error) {
            error_ = sentence(toQString(error.what()));
        }
    });
    emit changed();
}

void FilterTable::toggle(int row, int column) {
    edit(Phrase("Change Filters"), [&](Scene& scene, Selection&) {
        setFiltersMeet(scene, interaction_, rows_.at(row).key, rows_.at(column).key, !rows_[row].ticks[column]);
    });
}

void FilterTable::add(const QString& name) {
    edit(Phrase("Add"), [&](Scene& scene, Selection&) {
        const std::string id = name.trimmed().toStdString();
        addRecord(scene, Kind::Filter, id.empty() ? IdMaker(scene).next("filter") : id);
    });
}

void FilterTable::setName(int row, const QString& name) {
    if (!hasIndex(row, 0)) return;
    edit(Phrase("Rename"), [&](Scene& scene, Selection&) {
        rename(scene, {Kind::Filter, rows_[row].key}, name.trimmed().toStdString());
    });
}

void FilterTable::remove(int row) {
    edit(Phrase("Delete"), [&](Scene& scene, Selection& selection) {
        const Ref ref{Kind::Filter, rows_.at(row).key};
        eraseRecords(scene, {ref});
        if (selection.contains(ref)) selection = selection.toggled(ref);
    });
}

void FilterTable::assign(int row) {
    edit(Phrase("Assign Filter"), [&](Scene& scene, Selection&) {
        for (const Ref ref : shapesIn(scene, assignees()))
            changeField(scene, ref, "filter", [&](const scene::Value&) { return rows_.at(row).key; });
    });
}

} // namespace topple
