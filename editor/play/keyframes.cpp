#include "keyframes.h"

#include <bit>
#include <chrono>

namespace topple {
namespace {

constexpr std::size_t sparedPlaces = 8;
/// Stepping gets at least this many times the time that saving does, however large the level.
constexpr double stepsToSaving = 4;

} // namespace

void Keyframes::pass(Simulation& simulation, std::uint64_t step, double seconds) {
    if (step > timedTo_) secondsSinceLast_ += seconds;
    if (places_.empty() ||
        (step > timedTo_ && secondsSinceLast_ >= std::max(limits_.spacing, stepsToSaving * saveSeconds_))) {
        places_.push_back({step});
        secondsSinceLast_ = 0;
    }
    timedTo_ = std::max(timedTo_, step);

    const std::size_t present = placeUpTo(step);
    if (places_[present].step != step || places_[present].snapshot) return;
    fill(places_[present], simulation);
    thin(present);
}

void Keyframes::restore(Simulation& simulation, std::uint64_t step) const {
    simulation.restore(*places_[keptUpTo(step)].snapshot);
}

void Keyframes::dropAfter(std::uint64_t step) {
    if (step >= timedTo_) return;
    for (; places_.back().step > step; places_.pop_back()) empty(places_.back());
    timedTo_ = step;
    // What the steps since the last place cost is forgotten, so the most is assumed.
    secondsSinceLast_ = infinity;
}

std::size_t Keyframes::placeUpTo(std::uint64_t step) const {
    return std::ranges::upper_bound(places_, step, {}, &Place::step) - places_.begin() - 1;
}

std::size_t Keyframes::keptUpTo(std::uint64_t step) const {
    std::size_t place = placeUpTo(step);
    while (!places_[place].snapshot) --place;
    return place;
}

void Keyframes::fill(Place& place, Simulation& simulation) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point start = Clock::now();
    place.snapshot = std::make_unique<const Simulation::Snapshot>(simulation.save());
    place.bytes = place.snapshot->game.space().bytes();
    bytes_ += place.bytes;
    saveSeconds_ = std::min(saveSeconds_, std::chrono::duration<double>(Clock::now() - start).count());
}

void Keyframes::empty(Place& place) {
    place.snapshot.reset();
    bytes_ -= std::exchange(place.bytes, 0);
}

void Keyframes::thin(std::size_t present) {
    // Of a level so large that few fit, sparing would leave none for the rest of the run.
    const std::size_t spared = std::min(sparedPlaces, limits_.bytes / places_[present].bytes / 4);
    const auto worth = [&](std::size_t place) {
        return std::pair{place <= present && present - place < spared, std::countr_zero(place)};
    };
    while (bytes_ > limits_.bytes) {
        std::size_t least = 0;
        for (std::size_t place = 1; place < places_.size(); ++place)
            if (places_[place].snapshot && (least == 0 || worth(place) < worth(least))) least = place;
        if (least == 0) return;
        empty(places_[least]);
    }
}

} // namespace topple
