#pragma once

#include "play_input.h"

// Between a run's inputs and a play-test's cues.
namespace topple {

struct Recording {
    std::vector<scene::Cue> cues;
    /// How many inputs no cue can hold: edits of the running level, and grabs of bodies that `scene` lacks.
    std::size_t leftOut = 0;
};

/// The cues that play `scene` as `log` did, without those that change nothing.
Recording recordingOf(const Scene& scene, std::span<const Stamped> log);

/// In order of step.
std::vector<Stamped> inputsOf(const scene::Test& test);

} // namespace topple
