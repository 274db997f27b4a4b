#pragma once

#include "controls.h"
#include "keyframes.h"

namespace topple {

/// A Simulation that can go back: keyframes, and the inputs that lead from each to the next. It has no thread.
///
/// The present at step n has taken n steps and every input stamped n. After a rewind, the recorded future repeats bit
/// for bit until the player takes over.
class Timeline {
public:
    /// How the record has changed. First it was cut, if it was, and then the rest was added.
    struct Changes {
        std::optional<std::uint64_t> cutAfter; ///< The inputs and events after this step are void.
        std::vector<Stamped> inputs;
        std::vector<PlayEvent> events;
    };

    /// With a `recording`, that is the future, however far it is played. Throws Error as Simulation does.
    explicit Timeline(const Scene& scene, const ScriptLoader& scripts = {},
                      std::optional<std::vector<Stamped>> recording = std::nullopt, const KeyframeLimits& limits = {});

    std::uint64_t now() const { return now_; }
    /// The furthest step that has been taken.
    std::uint64_t end() const { return end_; }
    /// For looking at. A change that bypasses `apply` is lost in a rewind.
    Simulation& simulation() { return simulation_; }
    const std::vector<Stamped>& log() const { return log_; }
    std::size_t keyframeBytes() const { return keyframes_.bytes(); }
    Changes takeChanges() { return std::exchange(changes_, {}); }

    /// While there is a recorded future, a deliberate input cuts it off, and any other is held back until then.
    /// From there on, the keys, mouse and hand are as the player has them and no longer as they were recorded.
    void apply(const PlayInput& input);
    void step();
    /// Goes to any step, also beyond the end. It stops short if `giveUp`, which is asked after each step, says so.
    void seek(std::uint64_t step, const std::function<bool()>& giveUp = {});

private:
    bool replaying() const { return following_ || now_ < end_; }
    void applyRecorded();
    void record(const PlayInput& input);
    void cutFuture();
    void handOver();

    Simulation simulation_;
    Keyframes keyframes_;
    std::vector<Stamped> log_;
    std::size_t applied_ = 0; ///< How much of the log leads to the present.
    std::uint64_t now_ = 0;
    std::uint64_t end_ = 0;
    bool following_ = false; ///< A recording that was given.
    Controls player_;
    bool playerAhead_ = false; ///< Whether `player_` may differ from what the whole log leaves held.
    Changes changes_;
    std::vector<PlayEvent> stepEvents_;
};

} // namespace topple
