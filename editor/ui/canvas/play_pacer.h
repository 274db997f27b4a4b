#pragma once

#include "watching.h"

#include <QTimer>

namespace topple {

/// Moves a running level's bodies and camera on between its steps. It ticks at the display's rate, and
/// only while something is on its way.
class PlayPacer : public QObject {
    Q_OBJECT

public:
    PlayPacer(Workbench& bench, QObject* parent);

    /// To be called after any change, before the views hear of it.
    void refresh();

signals:
    /// The canvas should be drawn again. Nothing else has changed.
    void moved();

private:
    bool advance();

    Workbench& bench_;
    FollowCamera camera_;
    QTimer timer_;
};

} // namespace topple
