#pragma once

#include "selection.h"

namespace topple {

/// What differs between two versions of a scene.
struct StepChanges {
    std::vector<std::string> ids; ///< Of the first few records that were added, removed, changed or moved.
    std::size_t count = 0;        ///< Of all of them.
    bool settings = false;
};

StepChanges changesBetween(const Scene& before, const Scene& after, std::size_t mostIds);

} // namespace topple
