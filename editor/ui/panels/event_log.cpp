#include "event_log.h"

#include "open_level.h"
#include "qt_text.h"
#include "record_names.h"

namespace topple {
namespace {

using Calls = std::deque<PlayEvent>;

/// Whether it is still the last of its step. If not, the run has been rewound and played otherwise.
bool stillEndsItsStep(const Calls& calls, const PlayEvent& call) {
    const auto parts = [](const PlayEvent& of) { return std::tie(of.step, of.listener, of.first, of.second); };
    const auto next = firstAfter(calls, call.step);
    return next != calls.begin() && parts(*std::prev(next)) == parts(call);
}

} // namespace

EventLog::EventLog() : LevelModel(EventRow::staticMetaObject) {
    connect(this, &EventLog::filterChanged, this, &EventLog::refilter);
    connect(this, &LevelModel::levelChanged, this, &EventLog::refilter);
}

QStringList EventLog::kinds() {
    QStringList names{tr("All events")};
    for (const std::string_view word : scene::findField(scene::Listener{}, "event")->choices) names << choiceName(word);
    return names;
}

void EventLog::refilter() {
    if (!level()) return;
    Workbench& bench = level()->bench();
    filter_ = {};
    filter_.setText(text_.toStdString());
    if (kind_ > 0) filter_.event = static_cast<CbEvent>(kind_ - 1);
    if (onlySelection_) {
        filteredBy_ = bench.working().selection();
        filter_.setRecords(bench.working().scene(), bench.selectionWithLoad());
    }
    clear();
    refresh();
}

void EventLog::refresh() {
    const Workbench& bench = level()->bench();
    if (onlySelection_ && bench.working().selection() != filteredBy_) return refilter();
    const Calls& calls = bench.playback.events();
    if (lastSeen_ && !stillEndsItsStep(calls, *lastSeen_)) clear();
    addNew(calls);
    const std::pair<quint64, bool> state(bench.playback.frame() ? bench.playback.frame()->step : 0, !calls.empty());
    if (state == std::pair(now_, anyHeard_)) return;
    std::tie(now_, anyHeard_) = state;
    emit nowChanged();
}

void EventLog::clear() {
    lastSeen_.reset();
    if (rows_.empty()) return;
    beginResetModel();
    rows_.clear();
    endResetModel();
}

void EventLog::addNew(const Calls& calls) {
    const auto first = lastSeen_ ? firstAfter(calls, lastSeen_->step) : calls.begin();
    if (first == calls.end()) return;
    lastSeen_ = calls.back();
    std::vector<PlayEvent> passed;
    for (auto call = calls.end(); call != first && passed.size() < maxRows;)
        if (filter_.passes(*--call)) passed.push_back(*call);
    if (passed.empty()) return;
    beginInsertRows({}, 0, static_cast<int>(passed.size()) - 1);
    rows_.insert(rows_.begin(), passed.begin(), passed.end());
    endInsertRows();
    if (rows_.size() <= maxRows) return;
    beginRemoveRows({}, maxRows, rowCount() - 1);
    rows_.resize(maxRows);
    endRemoveRows();
}

void EventLog::activate(int row) {
    if (row < 0 || row >= rowCount()) return;
    level()->act([call = rows_[row]](Workbench& bench) {
        bench.interrupt();
        bench.working().select(objectsOf(bench.working().scene(), call));
        bench.playback.seek(call.step);
    });
}

QVariant EventLog::data(const QModelIndex& index, int role) const {
    const PlayEvent& call = rows_.at(index.row());
    const QString first = toQString(call.first);
    const EventRow row{call.step, toQString(call.listener), kinds().at(static_cast<int>(call.event) + 1),
                       call.second.empty() ? first : tr("%1 and %2").arg(first, toQString(call.second))};
    return read(&row, role);
}

} // namespace topple
