#pragma once

#include "row_model.h"

#include <QPointer>

Q_MOC_INCLUDE("open_level.h")

namespace topple {

class OpenLevel;

/// The rows of a panel that follows an open level. The panel's QML creates it, so it costs nothing until then.
class LevelModel : public topple::RowModel {
    Q_OBJECT
    QML_ANONYMOUS
    Q_PROPERTY(topple::OpenLevel* level READ level WRITE setLevel NOTIFY levelChanged)

public:
    /// It may be null.
    OpenLevel* level() const;
    void setLevel(OpenLevel* level);

signals:
    void levelChanged();

protected:
    using RowModel::RowModel;

    /// Called when a level is set, and whenever anything about it may have changed. There is a level then.
    virtual void refresh() = 0;

private:
    QPointer<QObject> level_;
};

} // namespace topple
