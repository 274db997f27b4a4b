#pragma once

#include "level_model.h"

#include <unordered_map>

namespace topple {

struct HistoryRow {
    Q_GADGET
    Q_PROPERTY(QString label MEMBER label)
    Q_PROPERTY(QString touched MEMBER touched)
    Q_PROPERTY(bool saved MEMBER saved)

public:
    QString label;
    QString touched;
    bool saved = false;
};

/// The level as it was opened, and then each step. A row's number is how many steps are done in it.
class HistoryModel : public topple::LevelModel {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(int position READ position NOTIFY moved)

public:
    HistoryModel() : LevelModel(HistoryRow::staticMetaObject) {}

    int rowCount(const QModelIndex& = {}) const override { return state_.rows; }
    QVariant data(const QModelIndex& index, int role) const override;

    int position() const { return state_.position; }
    /// Goes to the nearest row that there is. It stops the level if it is running.
    Q_INVOKABLE void goTo(int row);

signals:
    void moved();

private:
    struct State {
        int rows = 0;
        int position = 0;
        int saved = -1;
        std::uint64_t lastSerial = 0;

        friend bool operator==(const State&, const State&) = default;
    };

    void refresh() override;

    QPointer<QObject> shown_;
    State state_;
    /// By each step's serial, since telling costs as much as the step changed.
    mutable std::unordered_map<std::uint64_t, QString> touched_;
};

} // namespace topple
