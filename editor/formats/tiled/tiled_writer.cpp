#include "codecs.h"
#include "joint_ends.h"
#include "property_writer.h"

namespace topple {
namespace {

using namespace tiled;
using scene::ShapeType;

constexpr double cellSide = 32;

/// An object of that size whose top left corner, which it turns about, is placed so that its centre is at `center`.
Object around(Form form, const scene::Body& body, Vec2 center, Vec2 size, double rotation) {
    const double turn = body.rotation + rotation;
    const Vec2 middle = Transform::pose(body.position, body.rotation).point(center);
    return {.form = form, .position = middle - rotate(size / 2, turn), .rotation = turn, .size = size};
}

Object atOrigin(Form form, const scene::Body& body, Ring points = {}) {
    return {.form = form, .position = body.position, .rotation = body.rotation, .points = std::move(points)};
}

/// Tiled has no holes, and games take a polygon to be simple.
bool needsSplitting(const scene::Shape& shape) {
    return shape.type == ShapeType::Polygon && (!shape.holes->empty() || !isSimple(*shape.outline));
}

/// Whether one object can be both the body and its shape: an import then finds the same origin, and nothing clashes.
bool isOneObject(const scene::Body& body) {
    if (body.shapes.size() != 1) return false;
    const scene::Shape& shape = body.shapes[0];
    if (!shape.id.empty() || !shape.cbTypes.empty() || !shape.custom.empty() || shape.group != Key::None) return false;
    switch (shape.type) {
    case ShapeType::Circle: return shape.center == Vec2();
    case ShapeType::Box: return shape.center == Vec2() && shape.rotation == 0;
    case ShapeType::Capsule: return false;
    default: return !needsSplitting(shape);
    }
}

class MapWriter {
public:
    explicit MapWriter(ExportJob& job) : job_(job), scene_(job.scene()), writer_(job, objects_) {}

    std::string write() {
        declareKeys();
        for (const scene::Body& body : scene_.bodies) objects_[body.key] = newId();
        for (const scene::Image& image : scene_.images) objects_[image.key] = newId();
        for (const scene::Joint& joint : scene_.joints) objects_[joint.key] = newId();
        writer_.fields(map_.properties, scene_.space, words::space);
        writer_.custom(map_.properties, {}, scene_.space.custom);

        addLayers();
        std::map<Key, std::vector<const scene::Image*>> art;
        for (const scene::Image& image : scene_.images) art[image.body].push_back(&image);
        for (const scene::Image* image : art[Key::None]) objectsIn(image->layer).push_back(objectFor(*image));
        for (const scene::Body& body : scene_.bodies) {
            for (const scene::Image* image : art[body.key]) objectsIn(body.layer).push_back(objectFor(*image));
            addBody(body);
        }
        Layer& joints = addOwnLayer("joints");
        for (const scene::Joint& joint : scene_.joints) joints.objects.push_back(objectFor(joint));
        finishMap();
        return jsonOf(map_);
    }

private:
    void declareKeys() {
        const auto declare = [&](Kind kind, words::List list, std::initializer_list<std::string_view> more) {
            for (const std::string_view word : list) job_.handles(kind, {words::keyOf(word)});
            job_.handles(kind, more);
        };
        declare(Kind::Space, words::space, {"custom"});
        declare(Kind::Material, words::material, {});
        declare(Kind::Filter, words::filter, {});
        declare(Kind::Fluid, words::fluid, {});
        declare(Kind::Group, words::group, {});
        declare(Kind::CbType, {}, {});
        declare(Kind::Compound, {}, {"group"});
        declare(Kind::Layer, words::layer, {"hidden", "custom"});
        declare(Kind::Image, words::image, {"path", "body", "position", "rotation", "scale", "layer", "custom"});
        declare(Kind::Joint, words::joint, {"compound", "cbTypes", "custom"});
        declare(Kind::Body, words::body, {"position", "rotation", "compound", "group", "cbTypes", "layer", "custom"});
        declare(Kind::Shape, words::shape,
                {"type", "radius", "center", "size", "rotation", "from", "to", "points", "closed", "outline", "holes",
                 "material", "filter", "fluid", "group", "cbTypes", "custom"});
    }

    ObjectId newId() { return ObjectId{++lastId_}; }

    /// One that is none of the level's.
    Layer& addOwnLayer(const std::string& name) {
        return map_.layers.emplace_back(Layer{.name = layerNames_.claim(name), .properties = {{"baseLayer", true}}});
    }

    void addLayers() {
        for (const scene::Layer& layer : scene_.layers) layerNames_.claim(layer.id);
        addOwnLayer("base");
        for (const scene::Layer& record : scene_.layers) {
            layerPlaces_[record.key] = map_.layers.size();
            Layer& layer =
                map_.layers.emplace_back(Layer{.name = record.id, .visible = !record.hidden, .locked = record.locked});
            if (const Vec2* parallax = scene::findProperty<Vec2>(record.custom, "parallax")) layer.parallax = *parallax;
            writer_.fields(layer.properties, record, words::layer);
            writer_.custom(layer.properties, {Kind::Layer, record.key}, record.custom);
        }
    }

    std::vector<Object>& objectsIn(Key layer) { return map_.layers[layerPlaces_[layer]].objects; }

    std::vector<Object> objectsFor(const scene::Body& body, const scene::Shape& shape) const {
        const double width = 2 * shape.radius;
        switch (shape.type) {
        case ShapeType::Circle: return {around(Form::Ellipse, body, shape.center, {width, width}, 0)};
        case ShapeType::Box: return {around(Form::Rectangle, body, shape.center, shape.size, shape.rotation)};
        case ShapeType::Capsule: {
            const Vec2 axis = shape.to - shape.from;
            Object capsule =
                around(Form::Capsule, body, shape.from + axis / 2, {length(axis) + width, width}, angleOf(axis));
            capsule.properties["capsule"] = true; // Before 1.12, Tiled takes it for a rectangle but keeps this.
            return {capsule};
        }
        case ShapeType::Polyline: {
            Ring points = *shape.points;
            if (shape.closed && !points.empty()) points.push_back(shape.points->front());
            return {atOrigin(Form::Polyline, body, std::move(points))};
        }
        case ShapeType::Polygon: break;
        }
        if (!needsSplitting(shape)) return {atOrigin(Form::Polygon, body, *shape.outline)};
        std::vector<Object> pieces;
        for (Ring& piece : job_.piecesOf(shape)) pieces.push_back(atOrigin(Form::Polygon, body, std::move(piece)));
        return pieces;
    }

    /// Its own, or else that of the nearest compound that has one.
    Key groupOf(const scene::Body& body) const {
        Key group = body.group;
        for (auto* compound = scene_.compounds.find(body.compound); compound;
             compound = scene_.compounds.find(compound->parent)) {
            if (group == Key::None) group = compound->group;
        }
        return group;
    }

    void addBody(const scene::Body& body) {
        const bool alone = isOneObject(body);
        Object object = alone ? objectsFor(body, body.shapes[0])[0] : atOrigin(Form::Point, body);
        object.id = objects_.at(body.key);
        object.name = body.id;
        if (alone) writer_.surface(object.properties, body.shapes[0]);
        writer_.fields(object.properties, body, words::body);
        writer_.compound(object.properties, body.compound);
        writer_.group(object.properties, groupOf(body));
        writer_.cbTypes(object, body.cbTypes);
        writer_.custom(object.properties, {Kind::Body, body.key}, body.custom);
        objectsIn(body.layer).push_back(std::move(object));
        if (alone) return;
        for (const scene::Shape& shape : body.shapes) addShape(body, shape);
    }

    void addShape(const scene::Body& body, const scene::Shape& shape) {
        std::vector<Object> pieces = objectsFor(body, shape);
        for (Object& piece : pieces) {
            piece.id = newId();
            piece.name = shape.id;
            piece.properties["body"] = objects_.at(body.key);
            if (piece.id != pieces[0].id) piece.properties["pieceOf"] = pieces[0].id;
            writer_.surface(piece.properties, shape);
            if (needsSplitting(shape)) piece.properties.erase("simplify"); // Pieces are simplified already.
            writer_.group(piece.properties, shape.group);
            writer_.cbTypes(piece, shape.cbTypes);
            writer_.custom(piece.properties, refTo(body, shape), shape.custom);
            objectsIn(body.layer).push_back(piece);
        }
    }

    TileUse tileFor(const scene::Image& image) {
        const ExportJob::Picture& picture = job_.pictureOf(image);
        if (map_.tilesets.empty()) map_.tilesets.push_back(std::make_unique<Tileset>(Tileset{.name = "images"}));
        Tileset& tileset = *map_.tilesets[0];
        const std::uint32_t id = tiles_.try_emplace(picture.path, tiles_.size()).first->second;
        tileset.tiles[id] = {.picture = {picture.path}, .size = picture.size};
        tileset.tileSize = {std::max(tileset.tileSize.x, picture.size.x), std::max(tileset.tileSize.y, picture.size.y)};
        return {&tileset, id, (image.scale.x < 0 ? flip::horizontal : 0) | (image.scale.y < 0 ? flip::vertical : 0)};
    }

    Object objectFor(const scene::Image& image) {
        const scene::Body* body = scene_.bodies.find(image.body);
        Object object{.id = objects_.at(image.key), .name = image.id, .form = Form::Tile, .tile = tileFor(image)};
        const Vec2 own = job_.pictureOf(image).size;
        object.size = {own.x * std::abs(image.scale.x), own.y * std::abs(image.scale.y)};
        object.rotation = image.rotation + (body ? body->rotation : 0);
        const Vec2 toBottomLeft = rotate(Vec2{-object.size.x, object.size.y} / 2, object.rotation);
        object.position = job_.poseOf(image.body).point(image.position) + toBottomLeft;
        object.opacity = image.opacity;
        object.visible = object.size.x > 0 && object.size.y > 0;
        if (body) object.properties["body"] = objects_.at(body->key);
        writer_.fields(object.properties, image, words::image);
        writer_.custom(object.properties, {Kind::Image, image.key}, image.custom);
        return object;
    }

    Object objectFor(const scene::Joint& joint) const {
        Object object{.id = objects_.at(joint.key), .name = joint.id, .form = Form::Point};
        if (const std::vector<Vec2> places = placesOf(scene_, joint); !places.empty()) object.position = places[0];
        writer_.fields(object.properties, joint, words::joint);
        writer_.compound(object.properties, joint.compound);
        writer_.cbTypes(object, joint.cbTypes);
        writer_.custom(object.properties, {Kind::Joint, joint.key}, joint.custom);
        return object;
    }

    /// The grid reaches to the furthest object. The origin stays, so objects may lie above it or to its left.
    void finishMap() {
        std::erase_if(map_.layers, [](const Layer& layer) {
            return layer.objects.empty() && layer.properties.contains("baseLayer");
        });
        Aabb extent;
        extent.include(Vec2{cellSide, cellSide});
        int layerCount = 0;
        for (Layer& layer : map_.layers) {
            layer.id = ++layerCount;
            for (const Object& object : layer.objects) {
                const Transform pose = Transform::pose(object.position, object.rotation);
                const Vec2 opposite{object.size.x, object.form == Form::Tile ? -object.size.y : object.size.y};
                for (const Vec2 corner : {Vec2(), opposite, Vec2{opposite.x, 0}, Vec2{0, opposite.y}})
                    extent.include(pose.point(corner));
                for (const Vec2 point : object.points) extent.include(pose.point(point));
            }
        }
        const auto cells = [](double pixels) {
            return static_cast<int>(std::ceil(std::min(pixels, maxCoordinate) / cellSide));
        };
        map_.cellSize = {cellSide, cellSide};
        map_.columns = cells(extent.max.x);
        map_.rows = cells(extent.max.y);
    }

    ExportJob& job_;
    const Scene& scene_;
    std::map<Key, ObjectId> objects_;
    PropertyWriter writer_;
    Map map_;
    UniqueNames layerNames_;
    std::map<Key, std::size_t> layerPlaces_; ///< The base layer's is 0.
    std::map<std::string, std::uint32_t> tiles_;
    int lastId_ = 0;
};

} // namespace

void writeTiled(ExportJob& job) {
    job.write(MapWriter(job).write());
}

} // namespace topple
