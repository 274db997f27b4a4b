#pragma once

#include "world.h"

namespace topple::detail {

/// Dynamic bodies that can be solved apart from the rest, with their pairs and joints.
struct Island {
    std::span<const Index> bodies, pairs, joints;
    int refinement = 1; ///< Multiplies the sub-steps.
};

} // namespace topple::detail
