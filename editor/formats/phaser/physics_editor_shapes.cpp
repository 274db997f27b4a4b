#include "physics_editor_shapes.h"

#include "matter.h"

#include <fmt/core.h>

namespace topple::phaser {
namespace {

constexpr std::size_t mostPoints = 250'000; ///< In the whole file.

double coordinateOf(JsonValue value) {
    const double number = value.asNumber();
    if (!(std::abs(number) <= maxCoordinate))
        value.fail(fmt::format("a coordinate may be at most {:g} in size", maxCoordinate));
    return number;
}

bool flagOf(JsonValue object, std::string_view key) {
    const auto flag = object.find(key);
    return flag && flag->asBool();
}

/// Both engines test sensors with the same bits as solids.
Filter filterOf(std::optional<JsonValue> bits, std::string_view groupKey, std::string_view maskKey) {
    const auto read = [&](std::string_view key, std::uint32_t fallback) {
        const auto value = bits ? bits->find(key) : std::nullopt;
        return value ? static_cast<std::uint32_t>(value->asInteger()) : fallback;
    };
    const std::uint32_t group = read(groupKey, 1);
    const std::uint32_t mask = read(maskKey, ~0U);
    return {.collisionGroup = group, .collisionMask = mask, .sensorGroup = group, .sensorMask = mask};
}

/// `traits` has all but the geometry.
void addOutlines(scene::Body& body, const std::vector<Region>& pieces, const scene::Shape& traits) {
    for (const scene::Shape& island : shapesOf(uniteAll(pieces))) body.shapes.push_back(withGeometry(traits, island));
}

void addCircle(scene::Body& body, JsonValue circle, scene::Shape traits) {
    const auto position = circle.find("position");
    const JsonValue radius = required(circle, "radius");
    traits.center = position ? position->asVector() : pointOf(circle);
    traits.radius = coordinateOf(radius);
    if (traits.radius <= 0) radius.fail("a radius must be above 0");
    body.shapes.push_back(std::move(traits));
}

/// A fixture's label is worth keeping unless it only repeats its body's name.
std::string labelOf(JsonValue fixture, std::string_view key, const std::string& bodyName) {
    const auto label = fixture.find(key);
    const std::string text = label ? label->asString() : "";
    return text == bodyName || text.starts_with(bodyName + "/") ? "" : text;
}

} // namespace

JsonValue required(JsonValue object, std::string_view key) {
    const auto value = object.find(key);
    if (!value) object.fail(fmt::format("\"{}\" is missing", key));
    return *value;
}

double numberOr(JsonValue object, std::string_view key, double fallback) {
    const auto value = object.find(key);
    return value ? value->asNumber() : fallback;
}

Vec2 pointOf(JsonValue value) {
    return {coordinateOf(required(value, "x")), coordinateOf(required(value, "y"))};
}

std::optional<scene::Body> EntryReader::read(const std::string& name, JsonValue entry) {
    scene::Body body{.id = name};
    if (entry.type() == JsonType::Object && entry.find("fixtures")) {
        readMatter(body, entry);
    } else if (entry.type() == JsonType::Array) {
        readP2(body, entry);
    } else {
        return std::nullopt;
    }
    return body;
}

void EntryReader::readMatter(scene::Body& body, JsonValue entry) {
    const Material usual;
    Material material{.elasticity = numberOr(entry, "restitution", 0),
                      .dynamicFriction =
                          numberOr(entry, "friction", usual.dynamicFriction * frictionScale) / frictionScale,
                      .staticFriction = numberOr(entry, "frictionStatic", usual.staticFriction * staticFrictionScale) /
                                        staticFrictionScale};
    const auto bits = entry.find("collisionFilter");
    if (const auto group = bits ? bits->find("group") : std::nullopt) body.group = groupOf(*group);
    if (flagOf(entry, "isStatic")) body.type = BodyType::Static;
    if (flagOf(entry, "ignoreGravity")) body.gravityScale = 0;
    if (numberOr(entry, "frictionAir", 0) != 0)
        job_.notice({}, "frictionAir is left out, as a level has one drag for all");

    for (const JsonValue fixture : required(entry, "fixtures").items()) {
        material.density = numberOr(fixture, "density", densityScale) / densityScale;
        if (!fixture.find("density") && numberOr(entry, "density", densityScale) != densityScale)
            job_.notice({}, "a density counts only on a fixture, as in Phaser");
        const scene::Shape traits{.id = labelOf(fixture, "label", body.id),
                                  .material = job_.material(material, body.id),
                                  .filter = job_.filter(filterOf(bits, "category", "mask"), body.id),
                                  .sensor = flagOf(fixture, "isSensor") || flagOf(entry, "isSensor")};
        if (const auto circle = fixture.find("circle")) {
            addCircle(body, *circle, traits);
            continue;
        }
        const auto vertices = fixture.find("vertices");
        if (!vertices) fixture.fail(R"(a fixture needs "circle" or "vertices")");
        std::vector<Region> pieces;
        for (const JsonValue piece : vertices->items()) addPiece(pieces, piece);
        addOutlines(body, pieces, traits);
    }
}

// Each item is one convex piece, or else a whole fixture. Pieces that are alike in all else make one outline.
void EntryReader::readP2(scene::Body& body, JsonValue entry) {
    std::map<std::tuple<std::string, Key, Key, bool>, std::vector<Region>> outlines;
    for (const JsonValue item : entry.items()) {
        const double friction = numberOr(item, "friction", 0);
        const Material material{.elasticity = numberOr(item, "bounce", 0),
                                .dynamicFriction = friction,
                                .staticFriction = friction,
                                .density = numberOr(item, "density", 1)};
        const scene::Shape traits{.id = labelOf(item, "fixtureKey", body.id),
                                  .material = job_.material(material, body.id),
                                  .filter =
                                      job_.filter(filterOf(item.find("filter"), "categoryBits", "maskBits"), body.id),
                                  .sensor = flagOf(item, "isSensor")};
        std::vector<Region>& pieces = outlines[{traits.id, traits.material, traits.filter, traits.sensor}];
        if (const auto circle = item.find("circle")) {
            addCircle(body, *circle, traits);
        } else if (const auto polygons = item.find("polygons")) {
            for (const JsonValue piece : polygons->items()) addPiece(pieces, piece);
        } else {
            addPiece(pieces, required(item, "shape"));
        }
    }
    for (const auto& [traits, pieces] : outlines) {
        const auto& [id, material, filter, sensor] = traits;
        addOutlines(body, pieces, {.id = id, .material = material, .filter = filter, .sensor = sensor});
    }
}

Key EntryReader::groupOf(JsonValue number) {
    const std::int64_t group = number.asInteger();
    if (group > 0) job_.notice({}, "groups that always collide are left out; the filters' bits decide");
    return group < 0 ? job_.ignoringGroup(group) : Key::None;
}

/// The list holds points, or their coordinates one after another.
void EntryReader::addPiece(std::vector<Region>& pieces, JsonValue list) {
    Ring points;
    bool awaitsY = false;
    for (const JsonValue item : list.items()) {
        if (item.type() == JsonType::Object) {
            points.push_back(pointOf(item));
        } else if (awaitsY) {
            points.back().y = coordinateOf(item);
            awaitsY = false;
        } else {
            points.push_back({coordinateOf(item), 0});
            awaitsY = true;
        }
        if (points_ + points.size() > mostPoints)
            item.fail(fmt::format("the file has over {} points, which is the limit", mostPoints));
    }
    if (awaitsY) list.fail("the last x has no y");
    points_ += points.size();
    // Both engines take a piece to be convex, in whatever order its points come.
    if (Ring hull = convexHull(points); !hull.empty()) {
        pieces.push_back({std::move(hull)});
    } else {
        job_.notice({}, "pieces with no area are left out");
    }
}

} // namespace topple::phaser
