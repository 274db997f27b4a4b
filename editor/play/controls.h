#pragma once

#include "simulation.h"

#include <set>

namespace topple {

/// What a run of inputs leaves held down.
class Controls {
public:
    void note(const PlayInput& input);
    /// The inputs that would make these into `wanted`.
    std::vector<PlayInput> changesTo(const Controls& wanted) const;
    /// Whether an input is something that the player sets out to do, unlike letting go or moving a free pointer.
    static bool isDeliberate(const PlayInput& input);

private:
    std::set<std::string> keys_;
    std::optional<input::Grab> grab_;
    std::optional<input::Pull> pull_;
    input::Mouse mouse_;
};

} // namespace topple
