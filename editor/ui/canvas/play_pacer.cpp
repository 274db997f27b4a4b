#include "play_pacer.h"

#include "workbench.h"

#include <QGuiApplication>
#include <QScreen>

namespace topple {

// Qt 6.4's animation driver warns when an animation starts and stops as often as this would, so it is a timer.
PlayPacer::PlayPacer(Workbench& bench, QObject* parent) : QObject(parent), bench_(bench) {
    const QScreen* screen = QGuiApplication::primaryScreen();
    timer_.setTimerType(Qt::PreciseTimer);
    timer_.setInterval(static_cast<int>(1000 / std::clamp(screen ? screen->refreshRate() : 60.0, 60.0, 240.0)));
    connect(&timer_, &QTimer::timeout, this, [this] {
        if (!advance()) timer_.stop();
        emit moved();
    });
}

bool PlayPacer::advance() {
    const bool underWay = bench_.playback.blend(Playback::Clock::now());
    camera_.update(bench_);
    return underWay;
}

void PlayPacer::refresh() {
    if (bench_.playback.speed() != bench_.options.speed) bench_.playback.setSpeed(bench_.options.speed);
    if (advance() && !timer_.isActive()) timer_.start();
}

} // namespace topple
