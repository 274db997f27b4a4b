#pragma once

#include "budget.h"
#include "element.h"

namespace topple::tiled {

/// A tile layer's cells that are not empty, row by row, from any encoding and from chunks too.
/// Nothing is unpacked beyond the size that the layer declares.
std::vector<Cell> cellsOf(const Element& layer, Budget& budget);

} // namespace topple::tiled
