#pragma once

#include "selection.h"

#include <array>
#include <deque>
#include <map>

namespace topple {

class Game;

/// What is measured of a body, a joint or the level, at one step. The enums below index `values`.
struct Reading {
    std::uint64_t step = 0;
    std::array<double, 8> values{};
    bool afresh =
        false; ///< Whether the level has just started or restarted, so that this does not follow from the last.
};

namespace gauge {
/// In px, px/s and kg px²/s². Potential energy is 0 where the level places the body.
enum OfBody : std::uint8_t { X, Y, Speed, VelocityX, VelocityY, Kinetic, Potential, Energy };
/// In kg px/s², or kg px²/s² for rotation.
enum OfJoint : std::uint8_t { Force };
/// The milliseconds of each phase of the step, as in StepProfile, and their sum.
enum OfStep : std::uint8_t { Pairs, Contacts, Solve, Move, Sleep, Callbacks, Total };
} // namespace gauge

/// Of a body, a joint, or for the default Ref the step. Unset if it has been removed or switched off.
std::optional<Reading> readGauges(const Game& game, Ref subject);

/// The readings of a run. Steps may be missing.
class Readings {
public:
    using Track = std::deque<Reading>;

    /// The most that a track holds, which is ten minutes at the usual rate. The oldest go first.
    static constexpr std::size_t capacity = 36'000;

    /// It replaces any other of that step.
    void add(Ref subject, const Reading& reading);
    void dropAfter(std::uint64_t step);
    /// Takes the other's readings up to `last`, for the steps that it has none of.
    void fillIn(Ref subject, const Readings& other, std::uint64_t last);

    /// In order of step. It lasts until the next change.
    const Track& of(Ref subject) const;
    /// Null if there is none.
    const Reading* at(Ref subject, std::uint64_t step) const;

private:
    std::map<Ref, Track> tracks_;
};

} // namespace topple
