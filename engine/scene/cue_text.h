#pragma once

#include "linker.h"

// A play-test's input as both formats hold it: a line a cue, such as "30 press Right".
namespace topple::scene {

struct CueLines {
    std::vector<std::string> lines;
};

CueLines encode(const Scene& scene, const std::vector<Cue>& cues);
/// Throws Error, quoting the line and saying what it should look like.
std::vector<Cue> decode(Linker& linker, const CueLines& text);

} // namespace topple::scene
