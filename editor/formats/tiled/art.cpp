#include "art.h"

#include "fields.h"
#include "image_file.h"
#include "image_paths.h"
#include "text.h"

#include <QBuffer>
#include <QPainter>

namespace topple::tiled {
namespace {

constexpr int chunkSide = 2048;

template <class Read>
auto reading(const std::string& path, const Read& read) {
    try {
        return read(fileOf(path));
    } catch (const Error& error) {
        throw Error(fmt::format("image {}: {}", path, error.what()));
    }
}

bool isRecoloured(const Picture& picture, scene::Color tint) {
    return picture.transparent || tint != Layer().tint;
}

/// Tells apart the ways in which one file is recoloured.
std::string lookOf(const Picture& picture, scene::Color tint) {
    return (picture.transparent ? "-less-" + scene::colorText(*picture.transparent).substr(1) : "") +
           (tint != Layer().tint ? "-" + scene::colorText(tint).substr(1) : "");
}

std::span<QRgb> allOf(QImage& image) {
    return {reinterpret_cast<QRgb*>(image.bits()), static_cast<std::size_t>(image.sizeInBytes()) / sizeof(QRgb)};
}

void recolour(QImage& image, const std::optional<scene::Color>& transparent, scene::Color tint) {
    const QRgb hole = transparent ? qRgb(transparent->red, transparent->green, transparent->blue) : 0;
    for (QRgb& pixel : allOf(image)) {
        pixel = pixel == hole ? 0
                              : qRgba(qRed(pixel) * tint.red / 255, qGreen(pixel) * tint.green / 255,
                                      qBlue(pixel) * tint.blue / 255, qAlpha(pixel) * tint.alpha / 255);
    }
}

std::string pngOf(const QImage& image) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    if (!image.save(&buffer, "PNG")) throw Error("there is no room for the pictures of its tiles");
    return buffer.data().toStdString();
}

int chunkOf(int pixel) {
    return static_cast<int>(std::floor(1.0 * pixel / chunkSide));
}

/// The pixels that a box touches.
QRect pixelsUnder(Vec2 min, Vec2 max) {
    if (std::max({-min.x, -min.y, max.x, max.y}) > maxCoordinate)
        throw Error("a tile lies over 1e9 px from the origin");
    return QRectF(QPointF(min.x, min.y), QPointF(max.x, max.y)).toAlignedRect();
}

} // namespace

Art::Cutout Art::wholeOf(const Picture& picture) {
    if (!sizes_.contains(picture.path)) sizes_.emplace(picture.path, reading(picture.path, imageSize));
    const Vec2 size = sizes_.at(picture.path);
    return {&picture, QRect(0, 0, static_cast<int>(size.x), static_cast<int>(size.y))};
}

std::optional<Art::Cutout> Art::cutoutOf(const TileUse& tile) {
    const Tileset& set = *tile.tileset;
    const std::uint32_t id = set.tile(tile.id).firstFrame.value_or(tile.id);
    if (const Tile& own = set.tile(id); !own.picture.path.empty()) {
        Cutout cutout = wholeOf(own.picture);
        if (own.size != Vec2()) cutout.area &= pixelsUnder(own.corner, own.corner + own.size);
        if (!cutout.area.isEmpty()) return cutout;
    } else if (!set.sheet.path.empty()) {
        const Vec2 pitch = set.tileSize + Vec2{1.0 * set.spacing, 1.0 * set.spacing};
        const Vec2 sheet = wholeOf(set.sheet).size();
        const auto fitting = [&](double side, double step) {
            return std::floor((side - set.margin + set.spacing) / step);
        };
        const double columns = fitting(sheet.x, pitch.x);
        if (columns > 0 && id < columns * fitting(sheet.y, pitch.y)) {
            const Vec2 corner{set.margin + std::fmod(id, columns) * pitch.x,
                              set.margin + std::floor(id / columns) * pitch.y};
            return Cutout{&set.sheet, pixelsUnder(corner, corner + set.tileSize)};
        }
    }
    if (firstMissing_.emplace(&set, id).second)
        job_.notice({}, fmt::format("tiles that tileset {} lacks are left out, such as {}", inQuotes(set.name), id));
    return {};
}

Transform Art::placeInCell(const TileUse& tile, const Cutout& cutout) const {
    return placeTile(tile, cutout.size(), tile.tileset->fitsGrid ? map_.cellSize : cutout.size());
}

const QImage& Art::pixelsOf(const Picture& picture, scene::Color tint) {
    QImage& image = pixels_[picture.path + lookOf(picture, tint)];
    if (image.isNull()) {
        const Vec2 size = wholeOf(picture).size();
        loaded_.spend(size.x * size.y);
        image = reading(picture.path, readImage);
        image.convertTo(QImage::Format_ARGB32);
        if (isRecoloured(picture, tint)) recolour(image, picture.transparent, tint);
    }
    return image;
}

std::string Art::fileFor(const Cutout& cutout, scene::Color tint) {
    const Picture& picture = *cutout.picture;
    const QRect& area = cutout.area;
    const bool whole = area == wholeOf(picture).area;
    if (whole && !isRecoloured(picture, tint)) return picture.path;
    const std::string part = whole ? "" : fmt::format("-{}-{}-{}x{}", area.x(), area.y(), area.width(), area.height());
    const std::string ending = part + lookOf(picture, tint) + ".png";
    std::string& file = files_[picture.path + ending];
    if (file.empty()) {
        made_.spend(1.0 * area.width() * area.height());
        file = job_.addArt(toText(fileOf(picture.path).stem()) + ending, pngOf(pixelsOf(picture, tint).copy(area)));
    }
    return file;
}

const std::optional<Art::Stamp>& Art::stampOf(std::uint32_t gid) {
    const auto [entry, isNew] = stamps_.try_emplace(gid);
    if (isNew) {
        const TileUse tile = map_.index.find(gid);
        if (const std::optional<Cutout> cutout = cutoutOf(tile)) {
            const Transform place = placeInCell(tile, *cutout);
            entry->second = Stamp{*cutout, place, bounds(Ring{place.origin, place.point(cutout->size())})};
        }
    }
    return entry->second;
}

std::vector<Art::Chunk> Art::chunksOf(const Layer& layer) {
    std::map<std::pair<int, int>, Chunk> grid;
    for (const Cell& cell : layer.cells) {
        const std::optional<Stamp>& stamp = stampOf(cell.gid);
        if (!stamp) continue;
        const Vec2 foot = map_.footOf(cell);
        const QRect area = pixelsUnder(foot + stamp->bounds.min, foot + stamp->bounds.max);
        drawn_.spend(1.0 * area.width() * area.height());
        for (int row = chunkOf(area.top()); row <= chunkOf(area.bottom()); ++row) {
            for (int column = chunkOf(area.left()); column <= chunkOf(area.right()); ++column) {
                Chunk& chunk = grid[{row, column}];
                const QRect grown =
                    chunk.area | (area & QRect(column * chunkSide, row * chunkSide, chunkSide, chunkSide));
                made_.spend(grown.width() * grown.height() - chunk.area.width() * chunk.area.height());
                chunk.area = grown;
                chunk.cells.push_back(&cell);
            }
        }
    }
    std::vector<Chunk> chunks;
    for (auto& [place, chunk] : grid) {
        chunk.name = fmt::format("{}_{}_{}", layer.part(), place.second, place.first);
        chunks.push_back(std::move(chunk));
    }
    return chunks;
}

std::string Art::paint(const Chunk& chunk, scene::Color tint) {
    std::vector<const Cell*> cells = chunk.cells;
    std::ranges::sort(cells, {}, [&](const Cell* cell) {
        if (map_.isometric) return std::pair(cell->x + cell->y, cell->x);
        return std::pair(map_.drawnUpwards ? -cell->y : cell->y, map_.drawnLeftwards ? -cell->x : cell->x);
    });
    QImage canvas(chunk.area.size(), QImage::Format_ARGB32_Premultiplied);
    canvas.fill(Qt::transparent);
    QPainter painter(&canvas);
    for (const Cell* cell : cells) {
        const Stamp& stamp = *stampOf(cell->gid);
        const auto [across, down, origin] = Transform::translation(map_.footOf(*cell)) * stamp.place;
        painter.setTransform(
            QTransform(across.x, across.y, down.x, down.y, origin.x - chunk.area.x(), origin.y - chunk.area.y()));
        painter.drawImage(QPoint(), pixelsOf(*stamp.cutout.picture, tint), stamp.cutout.area);
    }
    painter.end();
    if (std::ranges::all_of(allOf(canvas), [](QRgb pixel) { return pixel == 0; })) return {};
    return job_.addArt(chunk.name + ".png", pngOf(canvas));
}

} // namespace topple::tiled
