#include "builder.h"
#include "edits.h"
#include "image_paths.h"
#include "joint_ends.h"
#include "outlines.h"
#include "text.h"

namespace topple::tiled {
namespace {

using scene::Shape;

/// An object, and where it is drawn.
struct Item {
    const Layer& layer;
    const Object& object;
    Traits traits;
    std::string type; ///< Its own class, or its tile's.
    std::optional<Art::Cutout> cutout;
    Vec2 position;       ///< Of the point that it turns about.
    Transform drawn;     ///< From its own frame, or its tile's pixels, to pixels from `position` before it is turned.
    Vec2 center;         ///< In those pixels: its body's origin, if it has a body of its own.
    bool isPart = false; ///< Of another object's body.
    std::vector<Item*> parts;

    Vec2 origin() const { return tidy(position + rotate(center, object.rotation)); }
    /// From its own frame, or its tile's pixels, to the frame of the body that `host` makes.
    Transform within(const Item& host) const {
        const Vec2 shift = rotate(position - host.position, -host.object.rotation) - host.center;
        return Transform::pose(shift, object.rotation - host.object.rotation) * drawn;
    }
};

std::string subjectOf(const Object& object) {
    return fmt::format("object {}{}", static_cast<int>(object.id),
                       object.name.empty() ? "" : " " + inQuotes(object.name));
}

std::string partOf(const Item& item) {
    const auto id = static_cast<int>(item.object.id);
    return id != 0 ? fmt::format("object{}", id) : "object " + item.object.name;
}

std::string idOf(const Item& item) {
    if (!item.object.name.empty()) return item.object.name;
    const bool ownFile = item.cutout && item.cutout->picture != &item.object.tile.tileset->sheet;
    const std::string sort = !item.type.empty() ? item.type
                             : ownFile          ? toText(fileOf(item.cutout->picture->path).stem())
                                                : "object";
    return fmt::format("{}-{}", sort, static_cast<int>(item.object.id));
}

class ObjectReader {
public:
    explicit ObjectReader(Builder& builder) : builder_(builder), job_(builder.job) {}

    void read() {
        for (const Layer& layer : builder_.map.layers)
            for (const Object& object : layer.objects) survey(layer, object);
        findParts();
        for (Item& item : items_) {
            if (item.isPart || item.traits.has("jointType")) continue;
            try {
                if (isDecoration(item)) {
                    records_[item.object.id] = addImage(item, nullptr, Key::None);
                } else {
                    addBody(item);
                }
            } catch (const Error& error) {
                throw Error(subjectOf(item.object) + ": " + error.what());
            }
        }
        for (Item& item : items_)
            if (item.traits.has("jointType")) addJoint(item);
        builder_.glossary.settle(records_);
    }

private:
    void survey(const Layer& layer, const Object& object) {
        if (object.form == Form::Text) return job_.notice({}, subjectOf(object) + ": text is left out");
        const Map& map = builder_.map;
        const Transform projection = map.fromObjects();
        std::vector<const Properties*> sources{&object.properties};
        std::string type = object.type;
        std::optional<Art::Cutout> cutout;
        Transform drawn{projection.xAxis, projection.yAxis, {}};
        Vec2 center = object.points.empty() && object.form != Form::Point ? drawn.point(object.size / 2) : Vec2();
        if (object.form == Form::Tile) {
            cutout = builder_.art.cutoutOf(object.tile);
            if (!cutout) return;
            const Tileset& tileset = *object.tile.tileset;
            const Tile& tile = tileset.tile(object.tile.id);
            sources.insert(sources.end(), {&tile.properties, &tileset.properties});
            builder_.glossary.willCopy(tile.type.size());
            if (type.empty()) type = tile.type;
            const Vec2 size = object.size.x == 0 || object.size.y == 0 ? cutout->size() : object.size;
            const Vec2 held = tileset.alignment.value_or(Vec2{map.isometric ? 0.5 : 0, 1});
            drawn = Transform::translation({-held.x * size.x, (1 - held.y) * size.y}) *
                    placeTile(object.tile, cutout->size(), size);
            center = drawn.point(cutout->size() / 2);
        }
        Traits traits(builder_.glossary, subjectOf(object), std::move(sources), &layer.properties);
        const Vec2 position = layer.offset + projection.point(object.position);
        items_.push_back({layer, object, std::move(traits), type, cutout, position, drawn, center});
    }

    void findParts() {
        std::map<ObjectId, Item*> hosts;
        for (Item& item : items_)
            if (item.traits.object("body") == ObjectId::None && !item.traits.has("jointType"))
                hosts.emplace(item.object.id, &item);
        for (Item& item : items_) {
            const ObjectId wanted = item.traits.object("body");
            if (wanted == ObjectId::None || item.traits.has("jointType")) continue;
            const auto host = hosts.find(wanted);
            const bool isPoint = item.object.form == Form::Point && !item.cutout;
            item.isPart = host != hosts.end() && !isPoint;
            if (item.isPart) {
                host->second->parts.push_back(&item);
            } else {
                job_.notice({}, subjectOf(item.object) + ": it stands alone, as " +
                                    (isPoint ? "a point is no shape" : "the object that it names is no body"));
            }
        }
    }

    static bool isDecoration(Item& item) {
        if (!item.cutout || !item.parts.empty() || !item.type.empty()) return false;
        return !solidity(item.traits).value_or(!item.object.tile.tileset->tile(item.object.tile.id).collision.empty());
    }

    std::vector<Shape> shapesFor(Item& item, const Item& host) {
        const std::optional<bool> solid = solidity(item.traits);
        Object outline{.form = item.object.form, .size = item.object.size, .points = item.object.points};
        if (item.traits.flag("capsule") == true && outline.form == Form::Rectangle) outline.form = Form::Capsule;
        std::vector<Shape> shapes;
        bool senses = solid == false;
        if (item.cutout) {
            shapes = builder_.shapesOfTile(item.object.tile, item.within(host), subjectOf(item.object), item.layer,
                                           &item.object);
            // Where other objects give the body its shapes, a tile is only art unless it says otherwise.
            if (item.isPart && (solid == false || (shapes.empty() && item.traits.flag("solid") != true))) return {};
            if (shapes.empty() && !item.parts.empty() && item.traits.flag("solid") != true) return {};
            senses = senses || (shapes.empty() && !solid);
            outline.size = item.cutout->size();
        }
        std::optional<Shape> whole = shapeOf(outline, item.within(host), job_.tolerance());
        if (whole) item.traits.dress(*whole);
        if (whole && shapes.empty()) {
            builder_.corners.spend(static_cast<double>(cornersOf(*whole)));
            shapes.push_back(std::move(*whole));
        } else if (shapes.empty() && !outline.points.empty()) {
            job_.notice({}, subjectOf(item.object) + ": its outline encloses nothing, so it is only a marker");
        }
        for (Shape& shape : shapes) shape.sensor = shape.sensor || (senses && shape.fluid == Key::None);
        return shapes;
    }

    /// Pieces that name the same first piece are joined into one shape again.
    void addPartShapes(scene::Body& body, const Item& host) {
        std::map<ObjectId, std::size_t> places;
        std::map<std::size_t, std::vector<Region>> pieces;
        for (Item* part : host.parts) {
            const auto first = places.find(part->traits.object("pieceOf"));
            for (Shape& shape : shapesFor(*part, host)) {
                if (first != places.end() && shape.type == scene::ShapeType::Polygon) {
                    pieces[first->second].push_back(regionOf(shape));
                    continue;
                }
                if (!part->cutout) {
                    shape.id = part->object.name;
                    shape.group = part->traits.group();
                    shape.cbTypes = part->traits.cbTypes(part->type);
                    shape.custom = part->traits.custom();
                }
                if (shape.type == scene::ShapeType::Polygon && part->object.id != ObjectId::None)
                    places.emplace(part->object.id, body.shapes.size());
                body.shapes.push_back(std::move(shape));
            }
        }
        for (auto& [place, regions] : pieces) {
            Shape& shape = body.shapes[place];
            regions.push_back(regionOf(shape));
            const Region rings = uniteAll(regions);
            if (rings.empty()) continue;
            const auto outer = std::ranges::max_element(rings, {}, [](const Ring& ring) { return signedArea(ring); });
            Region holes(rings.begin(), outer);
            holes.insert(holes.end(), outer + 1, rings.end());
            shape.outline = *outer;
            shape.holes = std::move(holes);
        }
    }

    void addBody(Item& item) {
        scene::Body body{.id = idOf(item), .type = BodyType::Static, .position = item.origin()};
        body.rotation = item.object.rotation;
        body.shapes = shapesFor(item, item);
        addPartShapes(body, item);
        item.traits.fill(body, words::body);
        body.compound = item.traits.compound();
        body.group = item.traits.group();
        body.cbTypes = item.traits.cbTypes(item.type);
        body.layer = builder_.layers.at(&item.layer);
        body.custom = item.traits.custom();
        const Key key = records_[item.object.id] = builder_.add(std::move(body), partOf(item));
        if (item.cutout) addImage(item, &item, key);
        for (Item* part : item.parts) records_[part->object.id] = part->cutout ? addImage(*part, &item, key) : key;
    }

    Key addImage(Item& item, const Item* host, Key body) {
        const Transform& drawn = item.drawn;
        const bool sideways = drawn.xAxis.x == 0;
        scene::Image image{.id = idOf(item), .path = builder_.art.fileFor(*item.cutout, item.layer.tint), .body = body};
        image.position = host ? tidy(item.within(*host).point(item.cutout->size() / 2)) : item.origin();
        image.rotation = item.object.rotation - (host ? host->object.rotation : 0) + (sideways ? pi / 2 : 0);
        image.scale = sideways ? Vec2{drawn.xAxis.y, -drawn.yAxis.x} : Vec2{drawn.xAxis.x, drawn.yAxis.y};
        image.opacity = item.object.opacity;
        if (host != &item) {
            item.traits.fill(image, words::image);
            image.custom = item.traits.custom();
        }
        image.opacity *= item.object.visible ? item.layer.opacity : 0;
        if (!host) image.layer = builder_.layers.at(&item.layer);
        return job_.add(std::move(image), partOf(item) + " art").key;
    }

    void addJoint(Item& item) {
        scene::Joint joint{.id = idOf(item)};
        item.traits.fill(joint, words::joint);
        bool whole = true;
        replaceBodies(joint, [&](Key standIn) {
            if (standIn == Key::None) return scene::builtin::world;
            const auto record = records_.find(builder_.glossary.objectFor(standIn));
            whole = whole && record != records_.end() && job_.scene().bodies.find(record->second);
            return whole ? record->second : Key::None;
        });
        if (!whole) return job_.notice({}, subjectOf(item.object) + ": left out, as it joins what is no body");
        if (joint.type != scene::JointType::Pulley) joint.body3 = joint.body4 = Key::None;
        if (joint.type == scene::JointType::Symbolic) joint.body1 = joint.body2 = Key::None;

        int number = 0;
        for (const JointEnd& end : endsOf(joint))
            if (end.member && !item.traits.has(fmt::format("anchor{}", ++number)))
                joint.*end.member = tidy(poseOf(job_.scene(), end.body).inverse().point(item.position));
        joint.compound = item.traits.compound();
        joint.cbTypes = item.traits.cbTypes(item.type);
        joint.custom = item.traits.custom();
        records_[item.object.id] = job_.add(std::move(joint), partOf(item)).key;
    }

    Builder& builder_;
    ImportJob& job_;
    std::vector<Item> items_;
    std::map<ObjectId, Key> records_;
};

} // namespace

void addObjects(Builder& builder) {
    ObjectReader(builder).read();
}

} // namespace topple::tiled
