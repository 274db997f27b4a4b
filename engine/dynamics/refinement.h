#pragma once

#include "storage.h"

#include <array>
#include <span>

namespace topple::detail {

struct World;

/// Dynamic bodies that can be solved apart from the rest, with their pairs and joints.
struct Islands {
    std::vector<Index> bodies, pairs, joints;
};

/// Some whole islands, as the solver takes them.
struct IslandSpans {
    std::span<const Index> bodies, pairs, joints;
};

/// Level n takes 2ⁿ times the sub-steps, which makes its contacts 4ⁿ times as stiff. Level 0 is everything else.
using IslandsByLevel = std::array<Islands, 6>;

/// Sorts the awake bodies, pairs and joints into Scratch::levels.
void sortIntoLevels(World& world);

/// Regroups a great many bodies into batches of whole islands, each small enough to stay in the cache through
/// all its sub-steps. They are valid until the next call.
std::span<const IslandSpans> splitIntoBatches(World& world, Islands& all);

} // namespace topple::detail
