#pragma once

#include "simulation.h"

#include <any>
#include <chrono>
#include <deque>
#include <functional>

namespace topple {

/// Runs a scene in real time on a thread of its own, along a Timeline. A slow scene slows the simulation and never the
/// caller. All its functions are for one thread, the interface's.
class Playback {
public:
    enum class State : std::uint8_t { Stopped, Playing, Paused };
    using Clock = std::chrono::steady_clock;

    /// Looks at the simulation, on its thread, and must leave it as it is.
    using Observer = std::function<std::any(Simulation&)>;
    struct Observation {
        std::uint64_t step = 0;
        std::any value;
    };

    /// What has happened since the last `poll`.
    struct News {
        /// Those that lead up to the frame. After a rewind they start afresh, and replace all that came before.
        std::vector<PlayEvent> events;
        bool rewound = false;
        std::vector<Observation> observations; ///< In the order they were made, so their steps may jump either way.
        std::string failure;                   ///< If not empty, why the run has stopped.
    };

    /// The most events, and the most observations, in one News; older ones are left out.
    static constexpr std::size_t maxEvents = 2000;
    /// The most that `events` keeps; older ones are dropped.
    static constexpr std::size_t maxEventsKept = 200'000;

    /// `wake` is called on the simulation thread when there is something to poll, once until the next `poll`.
    explicit Playback(std::function<void()> wake = {});
    /// Waits for the step that is under way.
    ~Playback();

    State state() const { return state_; }
    bool running() const { return state_ != State::Stopped; }
    /// What to show: the newest frame at the last `poll`, with its poses as `blend` has left them.
    /// Null while stopped, and until the run has begun.
    const std::shared_ptr<const Frame>& frame() const { return frame_; }
    /// What the run began with.
    const Scene& started() const { return started_; }
    /// The furthest step that the run has reached. Up to there, playing repeats what was recorded.
    std::uint64_t end() const { return end_; }
    /// The run's inputs and listener calls at the last `poll`, in order of step. After a rewind, some lie ahead.
    const std::vector<Stamped>& log() const { return log_; }
    const std::deque<PlayEvent>& events() const { return events_; }
    /// Changes whenever `events` does.
    std::uint64_t eventsRevision() const { return eventsRevision_; }

    /// For the runs that start from now on. `quiet`, if given, loads the same scripts with no console.
    void setScripts(ScriptLoader loader, ScriptLoader quiet = {}) {
        quietScripts_ = quiet ? std::move(quiet) : loader;
        scripts_ = std::move(loader);
    }
    /// For runs behind the scenes: the quiet loader once the level has been played, and until then an empty one.
    ScriptLoader startedScripts() const { return played_ ? quietScripts_ : ScriptLoader(); }
    /// It is called at once, and then after every step, seek and input that is shown; not for the steps within a seek.
    /// It lasts from run to run. An empty one costs nothing.
    void observe(Observer observer);
    /// Simulated seconds to a real one, above 0.
    double speed() const { return speed_; }
    void setSpeed(double speed);

    /// Goes on in real time. If stopped, it starts from `scene`.
    void play(const Scene& scene);
    /// Starts afresh and plays, with `log` as the inputs until the player takes over.
    void replay(const Scene& scene, std::vector<Stamped> log);
    void pause();
    /// Pauses and takes one step. If stopped, it starts from `scene`.
    void step(const Scene& scene);
    /// These pause, and are ignored while stopped. A seek may go beyond the end, and overrules those before it.
    void stepBack();
    void seek(std::uint64_t step);
    /// Returns at once, and leaves the thread to end by itself.
    void stop();
    /// It takes effect before the next step, as Timeline::apply says. Ignored while stopped.
    void send(const PlayInput& input);

    News poll();
    /// While playing, moves the poses of `frame` from the step before towards the newest, which they reach one step's
    /// time after it was made. Returns whether they have further to go.
    bool blend(Clock::time_point now);

private:
    class Run;

    void start(const Scene& scene, std::optional<std::vector<Stamped>> log = std::nullopt);
    void tellEvents(News& news);

    std::function<void()> wake_;
    ScriptLoader scripts_;
    ScriptLoader quietScripts_;
    Observer observer_;
    Scene started_;
    double speed_ = 1;
    bool played_ = false;
    State state_ = State::Stopped;

    std::shared_ptr<const Frame> frame_;
    std::shared_ptr<const Frame> newest_;
    std::shared_ptr<const Frame> previous_; ///< Null unless there is a way from it to `newest_` to show.
    Clock::time_point made_;
    std::uint64_t end_ = 0;
    std::vector<Stamped> log_;
    std::deque<PlayEvent> events_;
    std::uint64_t eventsRevision_ = 0;
    std::uint64_t eventsToldTo_ = 0; ///< A step.

    std::unique_ptr<Run> run_;
    std::vector<std::unique_ptr<Run>> ending_;
};

} // namespace topple
