#include "map.h"

#include <topple/error.h>

#include <fmt/core.h>

namespace topple::tiled {

const Tile& Tileset::tile(std::uint32_t id) const {
    static const Tile plain;
    const auto found = tiles.find(id);
    return found == tiles.end() ? plain : found->second;
}

TileUse TileIndex::find(std::uint32_t gid) const {
    const std::uint32_t number = gid & ~flip::all;
    auto start = starts.upper_bound(number);
    if (start == starts.begin()) throw Error(fmt::format("tile {} is in no tileset", number));
    --start;
    return {start->second, number - start->first, gid & flip::all};
}

Transform Map::fromCells() const {
    if (!isometric) return Transform::scaling(cellSize.x, cellSize.y);
    const Vec2 half = cellSize / 2;
    return {half, {-half.x, half.y}, {std::floor(rows * half.x), 0}};
}

Transform Map::fromObjects() const {
    // On an isometric map, a cell's height is the unit along both axes.
    return isometric ? fromCells() * Transform::scaling(1 / cellSize.y, 1 / cellSize.y) : Transform();
}

Vec2 Map::footOf(const Cell& cell) const {
    const Vec2 top = fromCells().point({1.0 * cell.x, 1.0 * cell.y});
    return top + Vec2{isometric ? -cellSize.x / 2 : 0, cellSize.y};
}

Transform placeTile(const TileUse& tile, Vec2 ownSize, Vec2 boxSize) {
    Vec2 scale{boxSize.x / ownSize.x, boxSize.y / ownSize.y};
    if (tile.tileset->keepsAspect) scale.x = scale.y = std::min(scale.x, scale.y);
    Transform aboutCenter = Transform::scaling(scale.x, scale.y) * Transform::translation(-ownSize / 2);
    if ((tile.flips & flip::diagonal) != 0) {
        aboutCenter = Transform{{0, 1}, {1, 0}, {}} * aboutCenter;
        std::swap(boxSize.x, boxSize.y);
    }
    const auto sign = [&](std::uint32_t bit) { return (tile.flips & bit) != 0 ? -1.0 : 1.0; };
    const Vec2 offset{tile.tileset->offset.x * scale.x, tile.tileset->offset.y * scale.y};
    return Transform::translation(offset + Vec2{boxSize.x, -boxSize.y} / 2) *
           Transform::scaling(sign(flip::horizontal), sign(flip::vertical)) * aboutCenter;
}

} // namespace topple::tiled
