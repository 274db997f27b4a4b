#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <thread>

class QJSEngine;

namespace topple {

/// Interrupts a call into a script that has run for most of a second. It sleeps while no call is made.
class Watchdog {
public:
    explicit Watchdog(QJSEngine& engine);
    ~Watchdog();

    /// Times one call, for as long as it lives, and leaves the engine fit for the next.
    class Watch {
    public:
        explicit Watch(Watchdog& dog);
        ~Watch();
        Watch(const Watch&) = delete;
        Watch& operator=(const Watch&) = delete;

    private:
        Watchdog& dog_;
    };

private:
    void patrol();

    QJSEngine& engine_;
    std::mutex mutex_;
    std::condition_variable stirred_;
    std::uint64_t calls_ = 0;
    bool inCall_ = false;
    bool asleep_ = false;
    bool quit_ = false;
    std::thread thread_;
};

} // namespace topple
