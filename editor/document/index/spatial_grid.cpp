#include "spatial_grid.h"

namespace topple {
namespace {

double cellSizeFor(const Aabb& box) {
    double size = 64;
    while (size < std::max(box.size().x, box.size().y)) size *= 2;
    return size;
}

std::pair<double, double> cellAt(Vec2 point, double size) {
    return {std::floor(point.x / size), std::floor(point.y / size)};
}

} // namespace

void SpatialGrid::insert(Key key, const Aabb& box) {
    if (box.empty()) return;
    const double size = cellSizeFor(box);
    gridsByCellSize_[size][cellAt(box.center(), size)].push_back({key, box});
}

void SpatialGrid::erase(Key key, const Aabb& box) {
    if (box.empty()) return;
    const double size = cellSizeFor(box);
    auto& grid = gridsByCellSize_[size];
    const auto cell = grid.find(cellAt(box.center(), size));
    std::erase_if(cell->second, [key](const Item& item) { return item.key == key; });
    if (cell->second.empty()) grid.erase(cell);
}

std::vector<Key> SpatialGrid::overlapping(const Aabb& area) const {
    std::vector<Key> found;
    for (const auto& [size, grid] : gridsByCellSize_) {
        const Aabb reach = area.inflated(size / 2);
        const Cell first = cellAt(reach.min, size);
        const Cell last = cellAt(reach.max, size);
        auto cell = grid.lower_bound(first);
        while (cell != grid.end() && cell->first.first <= last.first) {
            const auto [column, row] = cell->first;
            if (row < first.second) {
                cell = grid.lower_bound({column, first.second});
            } else if (row > last.second) {
                cell = grid.upper_bound({column, infinity});
            } else {
                for (const Item& item : cell->second)
                    if (item.box.overlaps(area)) found.push_back(item.key);
                ++cell;
            }
        }
    }
    return found;
}

} // namespace topple
