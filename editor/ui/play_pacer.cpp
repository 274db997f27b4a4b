#include "play_pacer.h"

#include "workbench.h"

namespace topple {

bool PlayPacer::advance() {
    const bool underWay = bench_.playback.blend(Playback::Clock::now());
    camera_.update(bench_);
    return underWay;
}

void PlayPacer::refresh() {
    if (bench_.playback.speed() != bench_.options.speed) bench_.playback.setSpeed(bench_.options.speed);
    if (advance() && state() != Running) start();
}

void PlayPacer::updateCurrentTime(int) {
    if (!advance()) stop();
    emit moved();
}

} // namespace topple
