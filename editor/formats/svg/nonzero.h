#pragma once

#include "budget.h"

#include <topple/geometry.h>

namespace topple::svg {

/// A region that fills, even-odd, all that the rings wind round on balance: SVG's fill rule "nonzero".
/// Where the two rules agree, it is the rings themselves.
Region filledNonzero(const Region& rings, Budget& budget);

} // namespace topple::svg
