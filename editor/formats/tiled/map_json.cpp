#include "json_writer.h"
#include "map.h"

#include <fmt/core.h>

namespace topple::tiled {
namespace {

using enum JsonWriter::Layout;

struct TypedValue {
    JsonWriter& json;

    JsonWriter& typed(std::string_view type) const { return json.key("type").string(type).key("value"); }
    void operator()(bool flag) const { typed("bool").boolean(flag); }
    void operator()(const std::string& text) const { typed("string").string(text); }
    void operator()(ObjectId id) const { typed("object").integer(static_cast<int>(id)); }
    void operator()(scene::Color color) const {
        typed("color").string(
            fmt::format("#{:02x}{:02x}{:02x}{:02x}", color.alpha, color.red, color.green, color.blue));
    }
    void operator()(double number) const {
        if (std::isfinite(number)) {
            typed("float").number(number);
        } else {
            typed("string").string(number > 0 ? "infinity" : "-infinity");
        }
    }
};

void write(JsonWriter& json, const Properties& properties) {
    if (properties.empty()) return;
    json.key("properties").beginArray();
    for (const auto& [name, value] : properties) {
        json.beginObject(Inline).key("name").string(name);
        std::visit(TypedValue{json}, value);
        json.end();
    }
    json.end();
}

void write(JsonWriter& json, const Object& object) {
    json.beginObject().key("id").integer(static_cast<int>(object.id));
    json.key("name").string(object.name).key("type").string(object.type);
    json.key("x").number(object.position.x).key("y").number(object.position.y);
    json.key("width").number(object.size.x).key("height").number(object.size.y);
    json.key("rotation").number(object.rotation * 180 / pi).key("visible").boolean(object.visible);
    if (object.opacity != 1) json.key("opacity").number(object.opacity);
    switch (object.form) {
    case Form::Rectangle:
    case Form::Text: break;
    case Form::Ellipse: json.key("ellipse").boolean(true); break;
    case Form::Capsule: json.key("capsule").boolean(true); break;
    case Form::Point: json.key("point").boolean(true); break;
    case Form::Tile: json.key("gid").integer((object.tile.id + 1) | object.tile.flips); break;
    case Form::Polygon:
    case Form::Polyline:
        json.key(object.form == Form::Polygon ? "polygon" : "polyline").beginArray();
        for (const Vec2 point : object.points)
            json.beginObject(Inline).key("x").number(point.x).key("y").number(point.y).end();
        json.end();
        break;
    }
    write(json, object.properties);
    json.end();
}

void write(JsonWriter& json, const Layer& layer) {
    json.beginObject().key("type").string("objectgroup").key("id").integer(layer.id).key("name").string(layer.name);
    json.key("x").integer(0).key("y").integer(0).key("opacity").number(layer.opacity);
    json.key("visible").boolean(layer.visible).key("draworder").string("index");
    if (layer.locked) json.key("locked").boolean(true);
    if (layer.parallax != Vec2{1, 1})
        json.key("parallaxx").number(layer.parallax.x).key("parallaxy").number(layer.parallax.y);
    write(json, layer.properties);
    json.key("objects").beginArray();
    for (const Object& object : layer.objects) write(json, object);
    json.end().end();
}

void write(JsonWriter& json, const Tileset& tileset) {
    json.beginObject().key("firstgid").integer(1).key("name").string(tileset.name);
    json.key("tilewidth").number(tileset.tileSize.x).key("tileheight").number(tileset.tileSize.y);
    json.key("tilecount").integer(std::ssize(tileset.tiles)).key("columns").integer(0);
    json.key("margin").integer(0).key("spacing").integer(0).key("tiles").beginArray();
    for (const auto& [id, tile] : tileset.tiles) {
        json.beginObject(Inline).key("id").integer(id).key("image").string(tile.picture.path);
        json.key("imagewidth").number(tile.size.x).key("imageheight").number(tile.size.y).end();
    }
    json.end().end();
}

} // namespace

std::string jsonOf(const Map& map) {
    int lastObject = 0;
    for (const Layer& layer : map.layers)
        for (const Object& object : layer.objects) lastObject = std::max(lastObject, static_cast<int>(object.id));

    JsonWriter json;
    json.beginObject().key("type").string("map").key("version").string("1.10");
    json.key("orientation").string("orthogonal").key("renderorder").string("right-down").key("infinite").boolean(false);
    json.key("width").integer(map.columns).key("height").integer(map.rows);
    json.key("tilewidth").number(map.cellSize.x).key("tileheight").number(map.cellSize.y);
    json.key("nextlayerid").integer(std::ssize(map.layers) + 1).key("nextobjectid").integer(lastObject + 1);
    write(json, map.properties);
    json.key("tilesets").beginArray();
    for (const auto& tileset : map.tilesets) write(json, *tileset);
    json.end().key("layers").beginArray();
    for (const Layer& layer : map.layers) write(json, layer);
    return json.finish();
}

} // namespace topple::tiled
