#pragma once

#include "event_filter.h"
#include "level_model.h"

#include <deque>

namespace topple {

struct EventRow {
    Q_GADGET
    Q_PROPERTY(quint64 step MEMBER step)
    Q_PROPERTY(QString listener MEMBER listener)
    Q_PROPERTY(QString event MEMBER event)
    Q_PROPERTY(QString objects MEMBER objects)

public:
    quint64 step = 0;
    QString listener;
    QString event;
    QString objects;
};

/// The latest listener calls of a run that pass a filter, newest first. After a rewind, some lie ahead of `now`.
class EventLog : public topple::LevelModel {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QString text MEMBER text_ NOTIFY filterChanged)
    Q_PROPERTY(int kind MEMBER kind_ NOTIFY filterChanged)
    Q_PROPERTY(bool onlySelection MEMBER onlySelection_ NOTIFY filterChanged)
    Q_PROPERTY(QStringList kinds READ kinds CONSTANT)
    Q_PROPERTY(quint64 now MEMBER now_ NOTIFY nowChanged)
    Q_PROPERTY(bool anyHeard MEMBER anyHeard_ NOTIFY nowChanged)

public:
    static constexpr std::size_t maxRows = 2000;

    EventLog();

    /// What `kind` chooses from: all, and then each CbEvent.
    static QStringList kinds();
    /// Selects the objects of a call, and goes to its step.
    Q_INVOKABLE void activate(int row);

    int rowCount(const QModelIndex& = {}) const override { return static_cast<int>(rows_.size()); }
    QVariant data(const QModelIndex& index, int role) const override;

signals:
    void filterChanged();
    void nowChanged();

private:
    void refresh() override;
    void refilter();
    void clear();
    void addNew(const std::deque<PlayEvent>& calls);

    QString text_;
    int kind_ = 0;
    bool onlySelection_ = false;
    Selection filteredBy_;
    EventFilter filter_;
    std::deque<PlayEvent> rows_;
    std::optional<PlayEvent> lastSeen_;
    quint64 now_ = 0;
    bool anyHeard_ = false;
};

} // namespace topple
