#include "builder.h"
#include "outlines.h"
#include "text.h"

namespace topple::tiled {
namespace {

using scene::Shape;

/// Merges the shapes of a layer's tiles, wherever they have the same settings.
class TileMerger {
public:
    TileMerger(Builder& builder, const Layer& layer) : builder_(builder), map_(builder.map), layer_(layer) {
        cell_ = {shifted(ringOf({0, 0}, 1), -map_.footOf({}))};
    }

    std::vector<Shape> merge() {
        const std::vector<Cell>& cells = layer_.cells;
        for (std::size_t i = 0; i < cells.size();) {
            const Stamp& stamp = stampOf(cells[i].gid);
            int run = 1;
            const auto continues = [&](const Cell& next) {
                return next.y == cells[i].y && next.x == cells[i].x + run && stampOf(next.gid).fills == stamp.fills;
            };
            if (stamp.fills) {
                while (i + run < cells.size() && continues(cells[i + run])) ++run;
                builder_.corners.spend(4);
                surfaces_[*stamp.fills].apart.push_back(ringOf(cells[i], run));
            } else {
                place(stamp, map_.footOf(cells[i]));
            }
            i += run;
        }
        std::vector<Shape> shapes;
        for (Surface& surface : surfaces_) {
            surface.overlapping.push_back(std::move(surface.apart));
            for (const Shape& island : shapesOf(uniteAll(surface.overlapping)))
                shapes.push_back(withGeometry(copyOf(surface.dress), island));
        }
        shapes.insert(shapes.end(), unmerged_.begin(), unmerged_.end());
        return shapes;
    }

private:
    struct Surface {
        Shape dress;
        /// Those that keep to their own cells. As they cannot overlap, one even-odd fill unites them all.
        Region apart;
        std::vector<Region> overlapping;
    };

    struct Patch {
        std::size_t surface = 0;
        Region region;
        bool keepsToCell = false;
    };

    /// What one tile adds, from the foot of its cell.
    struct Stamp {
        std::optional<std::size_t> fills; ///< The surface, if the tile is nothing but its whole cell.
        std::vector<Patch> patches;
        std::vector<Shape> unmerged; ///< Round shapes and lines.
    };

    /// Around a run of cells.
    Ring ringOf(const Cell& first, int count) const {
        Ring ring = rect(first.x, first.y, count, 1);
        for (Vec2& corner : ring) corner = map_.fromCells().point(corner);
        return ring;
    }

    std::vector<Shape> shapesFor(const TileUse& tile) {
        const std::optional<Art::Cutout> cutout = builder_.art.cutoutOf(tile);
        if (!cutout) return {};
        const Tile& own = tile.tileset->tile(tile.id);
        const std::string subject = fmt::format("tile {} of {}", tile.id, inQuotes(tile.tileset->name));
        Traits traits(builder_.glossary, subject, {&own.properties, &tile.tileset->properties}, &layer_.properties);
        const std::optional<bool> solid = solidity(traits);
        if (solid == false) return {};
        const Transform placed = builder_.art.placeInCell(tile, *cutout);
        std::vector<Shape> shapes = builder_.shapesOfTile(tile, placed, subject, layer_, nullptr);
        if (shapes.empty() && !solid) return {};
        if (shapes.empty())
            traits.dress(shapes.emplace_back(Shape{.type = scene::ShapeType::Polygon, .outline = cell_[0]}));

        const std::vector<Key> cbTypes = traits.cbTypes(own.type);
        traits.dropPhysics();
        const std::vector<scene::Property> custom = traits.custom();
        for (Shape& shape : shapes) {
            for (const Key key : cbTypes)
                if (std::ranges::count(shape.cbTypes, key) == 0) shape.cbTypes.push_back(key);
            for (const scene::Property& property : custom)
                if (std::ranges::count(shape.custom, property.name, &scene::Property::name) == 0)
                    shape.custom.push_back(property);
        }
        return shapes;
    }

    std::size_t surfaceOf(const Shape& shape) {
        const Shape dress = withGeometry(shape, {});
        const auto found = std::ranges::find(surfaces_, dress, &Surface::dress);
        if (found != surfaces_.end()) return found - surfaces_.begin();
        surfaces_.push_back({dress});
        return surfaces_.size() - 1;
    }

    const Stamp& stampOf(std::uint32_t gid) {
        const auto [entry, isNew] = stamps_.try_emplace(gid);
        Stamp& stamp = entry->second;
        if (!isNew) return stamp;
        std::map<std::size_t, std::vector<Region>> areas;
        for (Shape& shape : shapesFor(map_.index.find(gid))) {
            if (Region region = regionOf(shape); region.empty()) {
                stamp.unmerged.push_back(std::move(shape));
            } else {
                areas[surfaceOf(shape)].push_back(std::move(region));
            }
        }
        for (const auto& [surface, parts] : areas) {
            const Region region = uniteAll(parts);
            stamp.patches.push_back({surface, region, subtract(region, cell_).empty()});
        }
        const bool plain = stamp.unmerged.empty() && stamp.patches.size() == 1 && stamp.patches[0].keepsToCell;
        if (plain && subtract(cell_, stamp.patches[0].region).empty()) stamp.fills = stamp.patches[0].surface;
        return stamp;
    }

    void place(const Stamp& stamp, Vec2 foot) {
        for (const Patch& patch : stamp.patches) {
            Surface& surface = surfaces_[patch.surface];
            Region& region = patch.keepsToCell ? surface.apart : surface.overlapping.emplace_back();
            for (const Ring& ring : patch.region) {
                builder_.corners.spend(static_cast<double>(ring.size()));
                region.push_back(shifted(ring, foot));
            }
        }
        for (const Shape& shape : stamp.unmerged) {
            builder_.corners.spend(static_cast<double>(cornersOf(shape)));
            unmerged_.push_back(shifted(copyOf(shape), foot));
        }
    }

    Shape copyOf(const Shape& shape) {
        builder_.glossary.willCopy(shape.cbTypes.size() * sizeof(Key));
        for (const scene::Property& property : shape.custom) {
            const auto* text = std::get_if<std::string>(&property.value);
            builder_.glossary.willCopy(sizeof(property) + property.name.size() + (text ? text->size() : 0));
        }
        return shape;
    }

    Builder& builder_;
    const Map& map_;
    const Layer& layer_;
    Region cell_; ///< From its foot.
    std::map<std::uint32_t, Stamp> stamps_;
    std::vector<Surface> surfaces_;
    std::vector<Shape> unmerged_;
};

} // namespace

Key addTileBody(Builder& builder, const Layer& layer) {
    scene::Body body{.id = layer.name, .type = BodyType::Static, .position = layer.offset};
    body.shapes = TileMerger(builder, layer).merge();
    if (body.shapes.empty()) return Key::None;
    Traits traits(builder.glossary, "layer " + inQuotes(layer.name), {}, &layer.properties);
    traits.fill(body, words::body);
    body.compound = traits.compound();
    body.group = traits.group();
    body.cbTypes = traits.cbTypes(layer.type);
    body.layer = builder.layers.at(&layer);
    return builder.add(std::move(body), layer.part());
}

} // namespace topple::tiled
