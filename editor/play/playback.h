#pragma once

#include "simulation.h"

#include <functional>

namespace topple {

/// Runs a scene in real time on a thread of its own. A slow scene slows the simulation and never the caller.
/// All its functions are for one thread, the interface's.
class Playback {
public:
    enum class State : std::uint8_t { Stopped, Playing, Paused };

    /// What has happened since the last `poll`.
    struct News {
        std::vector<PlayEvent> events;
        std::string failure; ///< If not empty, why the run has stopped.
    };

    /// The most events that wait for a `poll`; older ones are dropped.
    static constexpr std::size_t maxEvents = 2000;

    /// `wake` is called on the simulation thread when there is something to poll, once until the next `poll`.
    explicit Playback(std::function<void()> wake = {});
    ~Playback();

    State state() const { return state_; }
    bool running() const { return state_ != State::Stopped; }
    /// The newest frame at the last `poll`. Null while stopped, and until the run has begun.
    const std::shared_ptr<const Frame>& frame() const { return frame_; }

    /// For the runs that start after this.
    void setScripts(ScriptLoader loader) { scripts_ = std::move(loader); }

    /// Goes on in real time. If stopped, it starts from `scene`.
    void play(const Scene& scene);
    void pause();
    /// Pauses and takes one step. If stopped, it starts from `scene`.
    void step(const Scene& scene);
    void stop();
    /// It takes effect before the next step. Ignored while stopped.
    void send(const PlayInput& input);

    News poll();

private:
    class Run;

    void start(const Scene& scene);

    std::function<void()> wake_;
    ScriptLoader scripts_;
    std::unique_ptr<Run> run_;
    State state_ = State::Stopped;
    std::shared_ptr<const Frame> frame_;
};

} // namespace topple
