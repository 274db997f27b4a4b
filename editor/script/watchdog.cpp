#include "watchdog.h"

#include <QJSEngine>

namespace topple {
namespace {

// Rounds are counted, and no clock is read, so that a machine which was suspended does not blame the script.
constexpr std::chrono::milliseconds roundTime{50};
constexpr int roundsAllowed = 14;

} // namespace

Watchdog::Watchdog(QJSEngine& engine) : engine_(engine), thread_(&Watchdog::patrol, this) {}

Watchdog::~Watchdog() {
    {
        const std::scoped_lock lock(mutex_);
        quit_ = true;
    }
    stirred_.notify_one();
    thread_.join();
}

void Watchdog::patrol() {
    std::unique_lock lock(mutex_);
    int rounds = 0;
    while (!quit_) {
        const std::uint64_t seen = calls_;
        stirred_.wait_for(lock, roundTime, [this] { return quit_; });
        if (calls_ != seen) {
            rounds = 0;
        } else if (!inCall_) {
            rounds = 0;
            asleep_ = true;
            stirred_.wait(lock, [this] { return quit_ || !asleep_; });
        } else if (++rounds >= roundsAllowed) {
            engine_.setInterrupted(true);
        }
    }
}

Watchdog::Watch::Watch(Watchdog& dog) : dog_(dog) {
    const std::scoped_lock lock(dog_.mutex_);
    ++dog_.calls_;
    dog_.inCall_ = true;
    if (std::exchange(dog_.asleep_, false)) dog_.stirred_.notify_one();
}

Watchdog::Watch::~Watch() {
    const std::scoped_lock lock(dog_.mutex_);
    dog_.inCall_ = false;
    dog_.engine_.setInterrupted(false);
}

} // namespace topple
