#pragma once

#include "row_model.h"
#include "script_line.h"

#include <deque>
#include <memory>

namespace topple {

struct ConsoleRow {
    Q_GADGET
    Q_PROPERTY(int tone MEMBER tone)
    Q_PROPERTY(QString message MEMBER message)
    Q_PROPERTY(QString place MEMBER place)
    Q_PROPERTY(quint64 step MEMBER step)

public:
    int tone = 0; ///< A ScriptLine::Tone.
    QString message;
    QString place;
    quint64 step = 0;
};

/// The latest lines that a run's scripts have written, oldest first.
class ConsoleModel : public topple::RowModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("An open level's scripts have one")

public:
    ConsoleModel();
    ~ConsoleModel() override;

    /// For any thread, even once this is gone. Lines wait for `collect`, and `posted` tells of the first.
    ScriptConsole inlet() const;
    /// Lists the lines that are waiting, or with `keep` false drops them.
    void collect(bool keep);
    Q_INVOKABLE void clear();

    const std::deque<ScriptLine>& lines() const { return lines_; }
    int rowCount(const QModelIndex& = {}) const override { return static_cast<int>(lines_.size()); }
    QVariant data(const QModelIndex& index, int role) const override;

signals:
    void posted();

private:
    struct Inbox;

    std::shared_ptr<Inbox> inbox_;
    std::deque<ScriptLine> lines_;
};

} // namespace topple
