#pragma once

#include "gauges.h"
#include "simulation.h"

#include <atomic>
#include <thread>

namespace topple {

/// Reads gauges for steps that were taken while nobody watched, by playing the run again on a thread of its own.
class Recollection {
public:
    struct Request {
        Scene scene; ///< As the run began.
        ScriptLoader scripts;
        std::vector<Stamped> log;
        std::vector<Ref> subjects;
        std::uint64_t end = 0;
    };

    /// `wake` is called on that thread once it is done.
    Recollection(Request request, std::function<void()> wake);

    /// Returns at once. It is done after the step that is under way.
    void cancel() { thread_.request_stop(); }
    bool done() const { return done_; }
    // These two are for when it is done.
    /// Whether the run failed before its end, as a script may make it.
    bool failed() const { return failed_; }
    const Readings& readings() const { return readings_; }

private:
    void replay(const Request& request, const std::stop_token& stop);

    Readings readings_;
    bool failed_ = false;
    std::atomic<bool> done_ = false;
    std::jthread thread_; ///< Last, so that all it uses is there while it runs.
};

} // namespace topple
