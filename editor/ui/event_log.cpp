#include "event_log.h"

#include "fields.h"
#include "playback.h"
#include "qt_text.h"
#include "record_names.h"

namespace topple {

void EventLog::add(std::vector<PlayEvent> events) {
    if (events.empty()) return;
    beginInsertRows({}, 0, static_cast<int>(events.size()) - 1);
    std::ranges::move(events, std::front_inserter(events_));
    endInsertRows();
    if (events_.size() <= Playback::maxEvents) return;
    beginRemoveRows({}, Playback::maxEvents, rowCount() - 1);
    events_.resize(Playback::maxEvents);
    endRemoveRows();
}

void EventLog::clear() {
    if (events_.empty()) return;
    beginResetModel();
    events_.clear();
    endResetModel();
}

QVariant EventLog::data(const QModelIndex& index, int role) const {
    const PlayEvent& call = events_.at(index.row());
    const auto eventNames = scene::findField(scene::Listener{}, "event")->choices;
    const QString first = toQString(call.first);
    const EventRow row{call.step, toQString(call.listener),
                       choiceName(eventNames[static_cast<std::size_t>(call.event)]),
                       call.second.empty() ? first : tr("%1 and %2").arg(first, toQString(call.second))};
    return read(&row, role);
}

} // namespace topple
