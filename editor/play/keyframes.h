#pragma once

#include "simulation.h"

namespace topple {

struct KeyframeLimits {
    std::size_t bytes = 220'000'000;
    /// The seconds of computing from one keyframe to the next while memory lasts. It doubles each time that it does
    /// not.
    double spacing = 0.009;
};

/// Snapshots of one run, spaced by what the steps between them cost, so that every seek is about as quick.
///
/// Places for them are numbered as they are reached. When memory runs out the odd ones go first, then every second of
/// the rest, and so on. Those just behind the present are spared, and filled again in passing, for stepping back.
class Keyframes {
public:
    explicit Keyframes(const KeyframeLimits& limits) : limits_(limits) {}

    /// To be called at step 0, and after every step, before its inputs. `seconds` is what that step cost.
    void pass(Simulation& simulation, std::uint64_t step, double seconds);
    /// The step of the last keyframe that is not after this one.
    std::uint64_t lastUpTo(std::uint64_t step) const { return places_[keptUpTo(step)].step; }
    /// Puts the simulation back to that keyframe.
    void restore(Simulation& simulation, std::uint64_t step) const;
    void dropAfter(std::uint64_t step);

    std::size_t bytes() const { return bytes_; }

private:
    struct Place {
        std::uint64_t step = 0;
        std::unique_ptr<const Simulation::Snapshot> snapshot; ///< Null once dropped. The first never is.
        std::size_t bytes = 0;
    };

    std::size_t placeUpTo(std::uint64_t step) const;
    std::size_t keptUpTo(std::uint64_t step) const;
    void fill(Place& place, Simulation& simulation);
    void empty(Place& place);
    void thin(std::size_t present);

    KeyframeLimits limits_;
    std::vector<Place> places_;
    std::size_t bytes_ = 0;
    std::uint64_t timedTo_ = 0;     ///< The furthest step whose cost has been counted...
    double secondsSinceLast_ = 0;   ///< ...in this, which runs from the last place.
    double saveSeconds_ = infinity; ///< The least that a snapshot has taken.
};

} // namespace topple
