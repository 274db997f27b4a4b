#include "cells.h"
#include "files.h"
#include "image_paths.h"
#include "import_job.h"
#include "text.h"

namespace topple::tiled {
namespace {

using Path = std::filesystem::path;

constexpr std::int64_t mostId = 0x7FFFFFFF;
constexpr std::int64_t mostSide = 1 << 16; ///< Pixels, of a tile or a cell.
constexpr int mostFilesDeep = 8;

/// Gives `read` the root of a file in either syntax.
template <class Read>
void withRoot(const std::string& bytes, std::string_view kind, const Read& read) {
    const auto checked = [&](const Element& root) {
        if (const std::string found = root.kind(); !found.empty() && found != kind)
            root.fail(fmt::format("this is a {}, not a {}", inQuotes(found), kind));
        read(root);
    };
    const std::size_t start = bytes.find_first_of("<{");
    if (start == std::string::npos) throw Error("this is neither XML nor JSON");
    if (bytes[start] == '<') {
        const XmlElement root = XmlElement::parse(bytes);
        checked(Element(root));
    } else {
        const JsonDocument document(bytes);
        checked(Element(document.root()));
    }
}

/// Tiled 1.9 alone calls it "class".
std::string typeOf(const Element& element, const std::string& fallback = {}) {
    const std::string type = element.text("type", element.text("class"));
    return type.empty() ? fallback : type;
}

Vec2 tileSizeOf(const Element& element, std::int64_t least) {
    return {static_cast<double>(element.integer("tilewidth", least, mostSide)),
            static_cast<double>(element.integer("tileheight", least, mostSide))};
}

Picture pictureOf(const Element& owner, const Path& file) {
    if (owner.json()) return {ImportJob::pathFrom(file, owner.text("image")), owner.color("transparentcolor")};
    const std::optional<Element> image = owner.child("image");
    if (!image) return {};
    if (image->child("data")) image->fail("an image that is embedded cannot be read; save it as a file");
    return {ImportJob::pathFrom(file, image->text("source")), image->color("trans")};
}

std::optional<Vec2> alignmentOf(std::string_view word) {
    if (word.empty() || word == "unspecified") return {};
    const auto along = [](bool first, bool last) { return first ? 0 : last ? 1 : 0.5; };
    return Vec2{along(word.ends_with("left"), word.ends_with("right")),
                along(word.starts_with("top"), word.starts_with("bottom"))};
}

scene::Color multiplied(scene::Color a, scene::Color b) {
    const auto times = [](int x, int y) { return static_cast<std::uint8_t>((x * y + 127) / 255); };
    return {times(a.red, b.red), times(a.green, b.green), times(a.blue, b.blue), times(a.alpha, b.alpha)};
}

class Parser {
public:
    explicit Parser(Map& map) : map_(map) {}

    void readMap(const Element& root, const Path& file) {
        const std::string orientation = root.text("orientation", "orthogonal");
        map_.isometric = orientation == "isometric";
        if (!map_.isometric && orientation != "orthogonal")
            root.fail(fmt::format("only orthogonal and isometric maps can be read; this is {}", inQuotes(orientation)));
        map_.columns = static_cast<int>(root.integer("width", 0, mostId));
        map_.rows = static_cast<int>(root.integer("height", 0, mostId));
        map_.cellSize = tileSizeOf(root, 1);
        map_.drawnLeftwards = root.text("renderorder").starts_with("left");
        map_.drawnUpwards = root.text("renderorder").ends_with("up");
        root.readProperties(map_.properties);
        for (const Element& entry : root.list("tileset", "tilesets")) enter(entry, file, map_.index);
        readLayers(root, {}, file);
    }

private:
    /// A tileset's or template's file, whose name goes before any message.
    template <class Read>
    void open(const std::string& path, std::string_view kind, const Read& read) {
        try {
            if (++depth_ > mostFilesDeep) throw Error("tilesets and templates name each other too deeply");
            std::error_code missing;
            if (std::filesystem::is_other(fileOf(path), missing)) throw Error("it is not an ordinary file");
            withRoot(readFile(fileOf(path)), kind, read);
            --depth_;
        } catch (const Error& error) {
            const bool named = std::string_view(error.what()).starts_with(path);
            throw Error(fmt::format("{} {}{}", kind, named ? "" : path + ": ", error.what()));
        }
    }

    void enter(const Element& entry, const Path& file, TileIndex& index) {
        const auto firstGid = static_cast<std::uint32_t>(entry.integer("firstgid", 1, ~flip::all, 1));
        const std::string path = ImportJob::pathFrom(file, entry.text("source"));
        if (path.empty()) {
            index.starts[firstGid] = &readTileset(entry, file);
            return;
        }
        if (!tilesets_.contains(path))
            open(path, "tileset", [&](const Element& root) { tilesets_[path] = &readTileset(root, fileOf(path)); });
        index.starts[firstGid] = tilesets_.at(path);
    }

    const Tileset& readTileset(const Element& element, const Path& file) {
        Tileset& tileset = *map_.tilesets.emplace_back(std::make_unique<Tileset>());
        tileset.name = element.text("name");
        tileset.sheet = pictureOf(element, file);
        tileset.tileSize = tileSizeOf(element, tileset.sheet.path.empty() ? 0 : 1);
        tileset.margin = static_cast<int>(element.integer("margin", 0, mostSide));
        tileset.spacing = static_cast<int>(element.integer("spacing", 0, mostSide));
        if (const auto offset = element.child("tileoffset")) tileset.offset = offset->vector("x", "y");
        tileset.alignment = alignmentOf(element.text("objectalignment"));
        tileset.fitsGrid = element.text("tilerendersize") == "grid";
        tileset.keepsAspect = element.text("fillmode") == "preserve-aspect-fit";
        element.readProperties(tileset.properties);
        for (const Element& tile : element.list("tile", "tiles"))
            tileset.tiles[tile.integer("id", 0, mostId)] = readTile(tile, file);
        return tileset;
    }

    Tile readTile(const Element& element, const Path& file) {
        Tile tile{.type = typeOf(element), .picture = pictureOf(element, file)};
        const auto side = [&](std::string_view key) { return static_cast<double>(element.integer(key, 0, mostSide)); };
        tile.corner = {side("x"), side("y")};
        tile.size = {side("width"), side("height")};
        element.readProperties(tile.properties);
        if (const auto group = element.child("objectgroup")) {
            for (const Element& shape : group->list("object", "objects")) {
                tile.collision.push_back(readObject(shape, file, map_.index));
                tile.collision.back().position += group->vector("offsetx", "offsety");
            }
        }
        if (const auto animation = element.xml() ? element.child("animation") : element) {
            const std::vector<Element> frames = animation->list("frame", "animation");
            if (!frames.empty()) tile.firstFrame = frames.front().integer("tileid", 0, mostId);
        }
        return tile;
    }

    const Object& templateAt(const std::string& path) {
        if (!templates_.contains(path)) {
            open(path, "template", [&](const Element& root) {
                TileIndex own;
                if (const auto entry = root.child("tileset")) enter(*entry, fileOf(path), own);
                const std::optional<Element> object = root.child("object");
                if (!object) root.fail("it has no object");
                templates_[path] = readObject(*object, fileOf(path), own);
            });
        }
        const Object& model = templates_.at(path);
        copies_.spend(bytesOf(model.properties));
        copies_.spend(static_cast<double>(model.points.size() * sizeof(Vec2) + model.name.size() + model.type.size()));
        return model;
    }

    Object readObject(const Element& element, const Path& file, const TileIndex& index) {
        const std::string model = ImportJob::pathFrom(file, element.text("template"));
        Object object = model.empty() ? Object() : templateAt(model);
        object.id = ObjectId{static_cast<int>(element.integer("id", 0, mostId))};
        object.name = element.text("name", object.name);
        object.type = typeOf(element, object.type);
        object.position = element.vector("x", "y");
        if (element.has("rotation")) object.rotation = element.number("rotation") * pi / 180;
        object.size = element.vector("width", "height", object.size);
        object.opacity = std::clamp(element.number("opacity", object.opacity), 0.0, 1.0);
        object.visible = element.flag("visible", object.visible);
        element.readProperties(object.properties);
        for (const auto& [mark, form] : marks) {
            if (!element.marked(mark)) continue;
            object.form = form;
            if (form == Form::Polygon || form == Form::Polyline) object.points = element.points(mark);
        }
        if (const auto gid = static_cast<std::uint32_t>(element.integer("gid", 0, 0xFFFFFFFF)); gid != 0) {
            object.form = Form::Tile;
            try {
                object.tile = index.find(gid);
            } catch (const Error& error) {
                element.fail(error.what());
            }
        }
        return object;
    }

    void readLayers(const Element& parent, const Layer& group, const Path& file) {
        for (const Element& element : parent.list({}, "layers")) {
            const std::string kind = element.kind();
            if (kind != "group" && kind != "tilelayer" && kind != "objectgroup" && kind != "imagelayer") continue;
            Layer layer = within(group, element);
            if (kind == "group") {
                readLayers(element, layer, file);
                continue;
            }
            if (kind == "tilelayer") layer.cells = cellsOf(element, cells_);
            if (kind == "imagelayer") {
                layer.picture = pictureOf(element, file);
                layer.offset += element.vector("x", "y");
                layer.repeats = element.flag("repeatx") || element.flag("repeaty");
            }
            for (const Element& object : element.list("object", "objects"))
                layer.objects.push_back(readObject(object, file, map_.index));
            if (element.text("draworder") != "index") {
                const auto height = [&](const Object& object) { return map_.fromObjects().point(object.position).y; };
                std::ranges::stable_sort(layer.objects, {}, height);
            }
            map_.layers.push_back(std::move(layer));
        }
    }

    Layer within(const Layer& group, const Element& element) {
        copies_.spend(bytesOf(group.properties));
        const Vec2 parallax = element.vector("parallaxx", "parallaxy", {1, 1});
        Layer layer{.id = static_cast<int>(element.integer("id", 0, mostId)),
                    .name = element.text("name"),
                    .type = element.text("class"),
                    .offset = group.offset + element.vector("offsetx", "offsety"),
                    .opacity = group.opacity * std::clamp(element.number("opacity", 1), 0.0, 1.0),
                    .visible = group.visible && element.flag("visible", true),
                    .locked = group.locked || element.flag("locked"),
                    .parallax = {group.parallax.x * parallax.x, group.parallax.y * parallax.y},
                    .tint = multiplied(group.tint, element.color("tintcolor").value_or(Layer().tint)),
                    .properties = group.properties};
        element.readProperties(layer.properties);
        return layer;
    }

    static constexpr std::array<std::pair<std::string_view, Form>, 6> marks{{
        {"ellipse", Form::Ellipse},
        {"capsule", Form::Capsule},
        {"point", Form::Point},
        {"polygon", Form::Polygon},
        {"polyline", Form::Polyline},
        {"text", Form::Text},
    }};

    Map& map_;
    std::map<std::string, const Tileset*> tilesets_; ///< By path, as is the next.
    std::map<std::string, Object> templates_;
    int depth_ = 0;
    Budget cells_ = Budget::cells();
    Budget copies_ = Budget::copiedBytes();
};

} // namespace

Map parseMap(const std::filesystem::path& file) {
    Map map;
    withRoot(readFile(file), "map", [&](const Element& root) { Parser(map).readMap(root, file); });
    return map;
}

} // namespace topple::tiled
