#pragma once

#include "playback.h"
#include "timeline.h"

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace topple {

/// The simulation thread, and the two mailboxes through which alone it is reached.
class Playback::Run {
public:
    struct Seek {
        std::uint64_t step = 0;
    };
    struct Back {
        std::uint64_t steps = 1;
    };
    struct Forward {};
    using Order = std::variant<PlayInput, Seek, Back, Forward, Observer>;

    struct Results {
        std::shared_ptr<const Frame> frame;
        std::shared_ptr<const Frame> previous; ///< Of the step before, if `frame` was played and differs from it.
        Clock::time_point made;
        std::uint64_t end = 0;
        std::vector<Timeline::Changes> changes;
        std::deque<Observation> observations;
        std::string failure;
        bool announced = false;
    };

    Run(Scene scene, ScriptLoader scripts, std::optional<std::vector<Stamped>> log, Observer observer,
        std::function<void()> wake);
    ~Run();

    /// Orders are carried out in turn, but a seek drops the moves that it makes pointless.
    void order(Order order);
    /// Simulated seconds to a real one. At 0 it is paused.
    void setPace(double pace);
    void quit();
    bool ended() const { return ended_; }
    Results collect();

private:
    /// The next step of playing.
    struct Tick {};
    using Job = std::variant<Order, Tick>;

    void run(Timeline& timeline, double stepRate);
    /// Sleeps until there is something to do; or returns nothing, to end the run.
    std::optional<Job> await(double stepRate);
    /// Returns whether there is something new to show.
    bool obey(Timeline& timeline, Order& order);
    void seek(Timeline& timeline, std::uint64_t step);
    void publish(Timeline& timeline, bool show, bool played = false);
    void announce(std::unique_lock<std::mutex>& lock);

    std::function<void()> wake_;
    std::atomic<bool> quit_ = false;
    std::atomic<bool> ended_ = false;

    std::mutex mutex_; ///< For the next four.
    std::condition_variable ordered_;
    std::deque<Order> orders_;
    double pace_ = 0;
    Results results_;

    // The thread's own.
    Observer observer_;
    Clock::time_point lastTick_;
    std::shared_ptr<const Frame> shown_;

    std::thread thread_; ///< Last, so that all it uses is there when it starts.
};

} // namespace topple
