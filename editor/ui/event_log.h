#pragma once

#include "frame.h"
#include "row_model.h"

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

/// The latest listener calls of a run, newest first.
class EventLog : public topple::RowModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("An open level has one")

public:
    EventLog() : RowModel(EventRow::staticMetaObject) {}

    void add(std::vector<PlayEvent> events);
    void clear();

    int rowCount(const QModelIndex& = {}) const override { return static_cast<int>(events_.size()); }
    QVariant data(const QModelIndex& index, int role) const override;

private:
    std::deque<PlayEvent> events_;
};

} // namespace topple
