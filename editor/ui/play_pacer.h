#pragma once

#include "watching.h"

#include <QAbstractAnimation>

namespace topple {

/// Moves a running level's bodies and camera on between its steps. It is an animation so that the display's refresh
/// drives it, and runs only while something is on its way.
class PlayPacer : public QAbstractAnimation {
    Q_OBJECT

public:
    PlayPacer(Workbench& bench, QObject* parent) : QAbstractAnimation(parent), bench_(bench) {}

    /// To be called after any change, before the views hear of it.
    void refresh();

    int duration() const override { return -1; }

signals:
    /// The canvas should be drawn again. Nothing else has changed.
    void moved();

protected:
    void updateCurrentTime(int) override;

private:
    bool advance();

    Workbench& bench_;
    FollowCamera camera_;
};

} // namespace topple
