#include "outliner_model.h"

#include "qt_text.h"
#include "record_names.h"
#include "records.h"
#include "workbench.h"

namespace topple {

OutlinerModel::OutlinerModel(Workbench& bench)
    : RowModel(OutlinerRow::staticMetaObject), bench_(bench), groups_{{Kind::Body}, {Kind::Joint}, {Kind::Listener}} {
    scene::forEachList(scene_, [&](std::string_view, Kind kind, const auto&) {
        if (std::ranges::find(groups_, kind, &Group::kind) == groups_.end()) groups_.push_back({kind});
    });
    refresh();
}

void OutlinerModel::refresh() {
    const Document& document = bench_.document;
    const bool reselected = selection_ != document.selection();
    if (!reselected && (document.inGesture() || scene_ == document.scene())) return;
    scene_ = document.scene();
    selection_ = document.selection();
    resizeGroups();
    if (!reselected || selection_.size() != 1) return;

    const Ref ref = *selection_.begin();
    int first = 0;
    for (const Group& group : groups_) {
        if (group.kind == ref.kind && !group.folded) {
            anchor_ = first + 1 + static_cast<int>(indexOf(scene_, ref));
            emit revealed(anchor_);
        }
        first += group.rows;
    }
}

// Rows come and go at the end of their group and all are then read again, which keeps the view where it was.
void OutlinerModel::resizeGroups() {
    int first = 0;
    for (Group& group : groups_) {
        const auto count = static_cast<int>(countOf(scene_, group.kind));
        const int rows = count == 0 ? 0 : group.folded ? 1 : count + 1;
        if (rows > group.rows) {
            beginInsertRows({}, first + group.rows, first + rows - 1);
            group.rows = rows;
            endInsertRows();
        } else if (rows < group.rows) {
            beginRemoveRows({}, first + rows, first + group.rows - 1);
            group.rows = rows;
            endRemoveRows();
        }
        first += rows;
    }
    if (first > 0) emit dataChanged(index(0), index(first - 1));
}

int OutlinerModel::rowCount(const QModelIndex&) const {
    int rows = 0;
    for (const Group& group : groups_) rows += group.rows;
    return rows;
}

std::pair<std::size_t, int> OutlinerModel::locate(int row) const {
    std::size_t group = 0;
    while (group + 1 < groups_.size() && row >= groups_[group].rows) row -= groups_[group++].rows;
    return {group, row - 1};
}

std::optional<Ref> OutlinerModel::recordIn(int row) const {
    const auto [group, index] = locate(row);
    const Kind kind = groups_[group].kind;
    if (index < 0 || static_cast<std::size_t>(index) >= countOf(scene_, kind)) return std::nullopt;
    return recordAt(scene_, kind, index);
}

QVariant OutlinerModel::data(const QModelIndex& index, int role) const {
    const Group& group = groups_[locate(index.row()).first];
    OutlinerRow row{.kind = toQString(scene::nameOf(group.kind))};
    if (const auto ref = recordIn(index.row())) {
        const RecordSummary summary = summarize(scene_, *ref);
        row = {false, row.kind, summary.id, summary.type, summary.icon, summary.material, selection_.contains(*ref)};
    } else {
        row = {true, row.kind, kindName(group.kind, true), QString::number(countOf(scene_, group.kind)),
               group.folded ? "right" : "down"};
    }
    return read(&row, role);
}

void OutlinerModel::activate(int row, int modifiers) {
    const auto ref = recordIn(row);
    if (!ref) {
        groups_[locate(row).first].folded ^= true;
        return resizeGroups();
    }
    bench_.interrupt();
    if (modifiers & Qt::ShiftModifier) {
        std::vector<Ref> range;
        for (int i = std::min(anchor_, row); i <= std::max(anchor_, row); ++i)
            if (const auto between = recordIn(i)) range.push_back(*between);
        bench_.document.select(Selection(std::move(range)));
    } else {
        anchor_ = row;
        bench_.document.select(modifiers & Qt::ControlModifier ? selection_.toggled(*ref) : Selection{*ref});
    }
    emit selected();
}

void OutlinerModel::selectNext(int direction) {
    for (int row = anchor_ + direction; row >= 0 && row < rowCount(); row += direction)
        if (recordIn(row)) return activate(row, Qt::NoModifier);
}

} // namespace topple
