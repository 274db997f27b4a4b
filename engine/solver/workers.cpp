#include "workers.h"

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <thread>
#include <vector>

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#endif

namespace topple::detail {
namespace {

/// Waits a moment. A long wait gives up the core, in case the awaited thread needs it.
class Backoff {
public:
    void pause() {
        if (++spins_ > 2000) return std::this_thread::yield();
#if defined(__SSE2__) || defined(_M_X64)
        _mm_pause();
#endif
    }

private:
    std::uint64_t spins_ = 0;
};

} // namespace

struct Workers::Shared {
    enum State : std::uint8_t { Done, Open, Claimed };

    /// Each on a cache line of its own. `loop` is written only while the slice is Done, and read only once claimed.
    struct alignas(64) Slice {
        std::atomic<State> state{Done};
        Loop loop;
    };

    explicit Shared(std::size_t count) : slices(count) {}

    bool tryRun(std::size_t index) {
        Slice& slice = slices[index];
        State open = Open;
        if (slice.state.load(std::memory_order_relaxed) != Open ||
            !slice.state.compare_exchange_strong(open, Claimed, std::memory_order_acquire))
            return false;
        const Loop& loop = slice.loop;
        loop.call(loop.context, loop.size * index / loop.slices, loop.size * (index + 1) / loop.slices, index);
        slice.state.store(Done, std::memory_order_release);
        return true;
    }

    void help(std::size_t home, std::uint64_t ofShift) {
        for (Backoff backoff; shift.load(std::memory_order_relaxed) == ofShift; backoff.pause())
            if (tryRun(home)) backoff = {};
    }

    std::vector<Slice> slices;
    /// Odd while a step wants help. It only grows, so a job that starts late sees that its step is over.
    alignas(64) std::atomic<std::uint64_t> shift{0};
};

class Workers::Threads {
public:
    Threads(Shared& shared, std::size_t count) : shared_(shared) {
        try {
            for (std::size_t home = 1; home < count; ++home) threads_.emplace_back([this, home] { serve(home); });
        } catch (...) {
            close();
            throw;
        }
    }
    Threads(const Threads&) = delete;
    Threads& operator=(const Threads&) = delete;
    ~Threads() { close(); }

    void announce(std::uint64_t shift) {
        {
            const std::scoped_lock lock(mutex_);
            announced_ = shift;
        }
        changed_.notify_all();
    }

private:
    static constexpr std::uint64_t closing = ~std::uint64_t{0};
    /// A game that steps several times in a row finds the helpers still awake.
    static constexpr int lingeringSpins = 2000;

    void close() {
        announce(closing);
        for (std::thread& thread : threads_) thread.join();
    }

    void serve(std::size_t home) {
        for (std::uint64_t served = 0;;) {
            Backoff backoff;
            for (int spin = 0; spin < lingeringSpins && shared_.shift.load(std::memory_order_relaxed) <= served + 1;
                 ++spin)
                backoff.pause();
            {
                std::unique_lock lock(mutex_);
                changed_.wait(lock, [&] { return announced_ != served; });
                served = announced_;
            }
            if (served == closing) return;
            shared_.help(home, served);
        }
    }

    Shared& shared_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::uint64_t announced_ = 0;
    std::vector<std::thread> threads_;
};

Workers::Workers() = default;

Workers::~Workers() {
    rest();
}

void Workers::configure(std::size_t count, Launcher launcher) {
    auto shared = count > 1 ? std::make_shared<Shared>(count) : nullptr;
    auto threads = count > 1 && !launcher ? std::make_unique<Threads>(*shared, count) : nullptr;
    rest();
    threads_ = std::move(threads);
    shared_ = std::move(shared);
    launcher_ = std::move(launcher);
    count_ = count;
}

void Workers::callHelpers() {
    helpersCalled_ = true;
    const std::uint64_t shift = ++shared_->shift;
    if (threads_) return threads_->announce(shift);
    try {
        for (std::size_t home = 1; home < count_; ++home)
            launcher_([shared = shared_, home, shift, caller = std::this_thread::get_id()] {
                // A job system whose queue is full may run the job on the spot, where it would wait for ever.
                if (std::this_thread::get_id() != caller) shared->help(home, shift);
            });
    } catch (...) { // NOLINT(bugprone-empty-catch): a helper that could not be started is only a late one.
    }
}

void Workers::rest() {
    if (helpersCalled_) ++shared_->shift;
    helpersCalled_ = false;
}

void Workers::share(const Loop& loop) {
    if (!helpersCalled_) callHelpers();
    for (std::size_t index = 1; index < loop.slices; ++index) {
        shared_->slices[index].loop = loop;
        shared_->slices[index].state.store(Shared::Open, std::memory_order_release);
    }
    loop.call(loop.context, 0, loop.size / loop.slices, 0);
    for (std::size_t index = 1; index < loop.slices; ++index) shared_->tryRun(index);
    Backoff backoff;
    for (std::size_t index = 1; index < loop.slices; ++index)
        while (shared_->slices[index].state.load(std::memory_order_acquire) != Shared::Done) backoff.pause();
}

} // namespace topple::detail
