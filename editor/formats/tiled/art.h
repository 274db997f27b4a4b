#pragma once

#include "budget.h"
#include "import_job.h"
#include "map.h"

#include <QImage>

namespace topple::tiled {

/// A map's pictures. Each function throws Error, naming the file, for an image that cannot be read.
class Art {
public:
    /// Part of an image.
    struct Cutout {
        const Picture* picture = nullptr;
        QRect area;

        Vec2 size() const { return {1.0 * area.width(), 1.0 * area.height()}; }
    };

    /// The part of a tile layer that lies in one square of a fixed grid.
    struct Chunk {
        std::string name; ///< It lasts when the layer is edited.
        QRect area;       ///< Pixels from the layer's origin.
        std::vector<const Cell*> cells;
    };

    Art(ImportJob& job, const Map& map) : job_(job), map_(map) {}

    Cutout wholeOf(const Picture& picture);
    /// Unset, with a notice, if its tileset has no such tile.
    std::optional<Cutout> cutoutOf(const TileUse& tile);
    /// From a layer's tile's own pixels to where it is drawn, from the foot of its cell.
    Transform placeInCell(const TileUse& tile, const Cutout& cutout) const;

    /// A file that holds just that, as an Image names it: the map's own if it will do, or else a new one.
    std::string fileFor(const Cutout& cutout, scene::Color tint);

    /// Costs little, and throws Error if painting them would be over a limit.
    std::vector<Chunk> chunksOf(const Layer& layer);
    /// The path of its new picture, or "" if nothing of it can be seen.
    std::string paint(const Chunk& chunk, scene::Color tint);

private:
    struct Stamp {
        Cutout cutout;
        Transform place;
        Aabb bounds;
    };

    const std::optional<Stamp>& stampOf(std::uint32_t gid);
    const QImage& pixelsOf(const Picture& picture, scene::Color tint);

    ImportJob& job_;
    const Map& map_;
    std::map<std::string, Vec2> sizes_;
    std::map<std::string, QImage> pixels_;
    std::map<std::string, std::string> files_;
    std::map<std::uint32_t, std::optional<Stamp>> stamps_;
    std::map<const Tileset*, std::uint32_t> firstMissing_;
    Budget loaded_ = Budget::sheetPixels();
    Budget made_ = Budget::artPixels();
    Budget drawn_ = Budget::drawnPixels();
};

} // namespace topple::tiled
