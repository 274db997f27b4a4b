#pragma once

#include <topple/scene.h>

#include <filesystem>
#include <map>
#include <memory>

// A Tiled map as plain values, whichever syntax it is in. Lengths are pixels, and paths are absolute once read.
namespace topple::tiled {

/// A property that names an object; 0 is none.
enum class ObjectId : std::int32_t { None };

using Value = std::variant<bool, double, std::string, scene::Color, ObjectId>;
/// Classes and lists are flattened, as in "door.lock.code" and "stops.0".
using Properties = std::map<std::string, Value>;

/// The high bits of a global tile id. The diagonal flip comes first.
namespace flip {
inline constexpr std::uint32_t horizontal = 1U << 31U, vertical = 1U << 30U, diagonal = 1U << 29U, all = 15U << 28U;
} // namespace flip

struct Tileset;

struct TileUse {
    const Tileset* tileset = nullptr;
    std::uint32_t id = 0; ///< Within the tileset.
    std::uint32_t flips = 0;
};

enum class Form : std::uint8_t { Rectangle, Ellipse, Capsule, Point, Polygon, Polyline, Text, Tile };

/// With its template already applied.
struct Object {
    ObjectId id{};
    std::string name;
    std::string type; ///< Also called its class.
    Form form = Form::Rectangle;
    Vec2 position;
    double rotation = 0; ///< Radians about `position`.
    Vec2 size;
    Ring points; ///< From `position`.
    TileUse tile;
    double opacity = 1;
    bool visible = true;
    Properties properties;
};

struct Picture {
    std::string path; ///< Empty for none.
    std::optional<scene::Color> transparent;
};

struct Tile {
    std::string type;
    Properties properties;
    std::vector<Object> collision; ///< From the tile's top left.
    Picture picture;               ///< In a collection of images, as are the next two.
    Vec2 corner;
    Vec2 size; ///< Zero for all of the picture.
    std::optional<std::uint32_t> firstFrame;
};

struct Tileset {
    std::string name;
    Picture sheet;
    Vec2 tileSize;
    int margin = 0;
    int spacing = 0;
    Vec2 offset;
    std::optional<Vec2> alignment; ///< The point of a tile object that is at its position, from 0 to 1 each way.
    bool fitsGrid = false;         ///< Whether a layer's tiles are drawn at the size of its cells.
    bool keepsAspect = false;
    Properties properties;
    std::map<std::uint32_t, Tile> tiles; ///< Just those that say something.

    const Tile& tile(std::uint32_t id) const;
};

struct Cell {
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::uint32_t gid = 0;
};

/// With all that it takes from the groups around it. It has cells, objects or a picture.
struct Layer {
    std::int32_t id = 0; ///< Older maps have none.
    std::string name;
    std::string type;
    Vec2 offset;
    double opacity = 1;
    bool visible = true;
    bool locked = false;
    Vec2 parallax{1, 1};
    scene::Color tint{255, 255, 255};
    Properties properties;

    std::vector<Cell> cells;     ///< Those that are not empty, row by row.
    std::vector<Object> objects; ///< The lowest first.
    Picture picture;
    bool repeats = false;

    /// Its lasting name.
    std::string part() const { return "layer" + (id != 0 ? std::to_string(id) : " " + name); }
};

/// Tilesets by their first global id.
struct TileIndex {
    std::map<std::uint32_t, const Tileset*> starts;

    /// Throws Error if no tileset has it.
    TileUse find(std::uint32_t gid) const;
};

struct Map {
    bool isometric = false;
    std::int32_t columns = 0;
    std::int32_t rows = 0;
    Vec2 cellSize;
    bool drawnLeftwards = false;
    bool drawnUpwards = false;
    Properties properties;
    std::vector<std::unique_ptr<Tileset>> tilesets; ///< Its templates' too.
    TileIndex index;
    std::vector<Layer> layers; ///< The lowest first.

    /// Where a place that is measured in cells is drawn.
    Transform fromCells() const;
    /// Where an object's position is drawn.
    Transform fromObjects() const;
    /// The bottom left corner of the box around a cell, on which its tile stands.
    Vec2 footOf(const Cell& cell) const;
};

/// From a tile's own pixels to where it is drawn, in a box of that size whose bottom left corner is the origin.
Transform placeTile(const TileUse& tile, Vec2 ownSize, Vec2 boxSize);

/// Reads a map in either syntax, with the tilesets and templates that it names. Throws Error with the place and cause.
Map parseMap(const std::filesystem::path& file);
/// An orthogonal map of object layers and at most one tileset, a collection of images, as Tiled's JSON.
std::string jsonOf(const Map& map);

} // namespace topple::tiled
