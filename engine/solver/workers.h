#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <memory>

namespace topple::detail {

/// Shares the loops of a step between threads.
///
/// A step is a hundred loops of some microseconds each, too short to wake a thread for. So helpers are started
/// once a step and spin between loops. Each has a home slice of every loop, which keeps its bodies in its own cache,
/// and the caller takes over any slice that is not claimed in time, so it never waits for a helper to start.
class Workers {
public:
    using Launcher = std::function<void(std::function<void()>)>;

    Workers();
    ~Workers();
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;

    /// An empty launcher stands for a pool of our own.
    void configure(std::size_t count, Launcher launcher);
    std::size_t count() const { return count_; }

    /// Calls body(first, last, slice) over 0..size, in slices of at least `grain` that are numbered in order and
    /// are fewer than count(). The body may not throw.
    template <class Body>
    void run(std::size_t size, std::size_t grain, const Body& body) {
        if (count_ == 1 || size < 2 * grain) return body(std::size_t{0}, size, std::size_t{0});
        share({&body, size, std::min(count_, size / grain),
               [](const void* context, std::size_t first, std::size_t last, std::size_t slice) {
                   (*static_cast<const Body*>(context))(first, last, slice);
               }});
    }

    /// Lets the helpers go, at the end of a step.
    void rest();

private:
    struct Loop {
        const void* context = nullptr;
        std::size_t size = 0;
        std::size_t slices = 0;
        void (*call)(const void*, std::size_t, std::size_t, std::size_t) = nullptr;
    };
    struct Shared;
    class Threads;

    void share(const Loop& loop);
    void callHelpers();

    std::size_t count_ = 1;
    Launcher launcher_;
    std::shared_ptr<Shared> shared_; ///< Outlives us while a game's job still holds it.
    std::unique_ptr<Threads> threads_;
    bool helpersCalled_ = false;
};

} // namespace topple::detail
