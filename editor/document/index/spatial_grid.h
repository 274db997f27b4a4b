#pragma once

#include "selection.h"

#include <map>

namespace topple {

/// Finds boxes by place. Each box sits in one cell, by its centre, of the finest grid whose cells are as large as it
/// is; the grids double in size. So a change touches one cell, and a query looks half a cell beyond its area.
class SpatialGrid {
public:
    /// An empty box is not stored.
    void insert(Key key, const Aabb& box);
    /// `box` is the one that it was inserted with.
    void erase(Key key, const Aabb& box);
    std::vector<Key> overlapping(const Aabb& area) const;

private:
    struct Item {
        Key key;
        Aabb box;
    };
    using Cell = std::pair<double, double>; ///< Column and row: whole numbers, of any size that a scene allows.

    std::map<double, std::map<Cell, std::vector<Item>>> gridsByCellSize_;
};

} // namespace topple
