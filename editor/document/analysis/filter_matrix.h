#pragma once

#include "selection.h"

namespace topple {

/// Whether the bits of two filters agree, for collisions, sensors or fluids. None is the default filter.
bool filtersMeet(const Scene& scene, InteractionType type, Key first, Key second);

/// Changes that answer for one pair, and for no other. It changes only masks if they can say it; then gives as few
/// filters as it can a group bit of their own; and numbers all of them afresh only when the bits run out.
/// Throws Error if 32 bits are too few, or for the default filter with itself.
void setFiltersMeet(Scene& scene, InteractionType type, Key first, Key second, bool meet);

} // namespace topple
