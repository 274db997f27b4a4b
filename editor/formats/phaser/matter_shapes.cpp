#include "collision_bits.h"
#include "flattening.h"
#include "matter.h"

#include <fmt/core.h>

namespace topple::phaser {
namespace {

using Layout = JsonWriter::Layout;
using scene::ShapeType;

constexpr double wallThickness = 2; ///< px, for a polyline.
constexpr int capsuleSides = 24;    ///< Of its two ends together.

std::vector<Ring> convexPiecesOf(ExportJob& job, const scene::Body& body, const scene::Shape& shape) {
    std::vector<Ring> pieces = job.piecesOf(shape);
    if (shape.type == ShapeType::Capsule) {
        Ring points;
        for (const Vec2 spoke : regular(shape.radius, shape.radius, capsuleSides, angleOf(shape.to - shape.from)))
            points.insert(points.end(), {shape.from + spoke, shape.to + spoke});
        pieces.push_back(convexHull(points));
    } else if (shape.type == ShapeType::Polyline) {
        const Ring& path = *shape.points;
        for (std::size_t i = 0; i + (shape.closed ? 0 : 1) < path.size(); ++i) {
            const Vec2 from = path[i];
            const Vec2 to = path[(i + 1) % path.size()];
            const Vec2 side = perp(unit(to - from)) * (wallThickness / 2);
            if (from != to) pieces.push_back({from - side, to - side, to + side, from + side});
        }
        job.notice(refTo(body, shape), fmt::format("it is {} px thick, as Matter has no segments", wallThickness));
    }
    return pieces;
}

void writeFixture(JsonWriter& json, ExportJob& job, const scene::Body& body, std::size_t index, Vec2 origin) {
    const scene::Shape& shape = body.shapes[index];
    json.beginObject().key("label").string(scene::shapeName(body, index));
    json.key("isSensor").boolean(roleOf(shape) != InteractionType::Collision);
    // Phaser heeds only a fixture's density, and divides by the mass.
    json.key("density").number(std::max(job.materialOf(shape).density, 1e-6) * densityScale);
    if (!shape.cbTypes.empty() || !shape.custom.empty()) {
        json.key("plugin").beginObject(Layout::Inline).key("topple").beginObject();
        writeLabels(json, job.scene(), tagsOf(job.scene(), shape.cbTypes), shape.custom);
        json.end().end();
    }
    if (shape.type == ShapeType::Circle) {
        const Vec2 centre = shape.center + origin;
        json.key("circle").beginObject(Layout::Inline);
        json.key("x").number(centre.x).key("y").number(centre.y).key("radius").number(shape.radius).end();
    } else {
        json.key("vertices").beginArray();
        for (const Ring& piece : convexPiecesOf(job, body, shape)) {
            json.beginArray(Layout::Inline);
            for (const Vec2 point : piece) writePoint(json, point + origin);
            json.end();
        }
        json.end();
    }
    json.end();
    if (shape.type == ShapeType::Circle || shape.type == ShapeType::Capsule)
        job.notice({}, "circles and capsules are polygons in Matter, so they roll less freely");
    if (roleOf(shape) == InteractionType::Fluid)
        job.notice({Kind::Fluid, shape.fluid}, "its shapes are sensors, as Matter has no fluids");
}

void writeSurface(JsonWriter& json, ExportJob& job, const scene::Body& body, const scene::Shape* main) {
    const Material used = main ? job.materialOf(*main) : Material();
    json.key("density").number(std::max(used.density, 1e-6) * densityScale);
    json.key("restitution").number(std::clamp(used.elasticity, 0.0, 1.0));
    json.key("friction").number(used.dynamicFriction * frictionScale);
    json.key("frictionStatic").number(used.staticFriction * staticFrictionScale);
    json.key("frictionAir").number(job.scene().space.properties.linearDrag / stepsPerSecond);
    if (!main) return;
    if (roleOf(*main) == InteractionType::Collision) {
        job.notice({Kind::Material, main->material},
                   "a pair takes the larger bounce and the smaller friction, which only resembles ours");
    }
    for (const scene::Shape& shape : body.shapes) {
        Material own = job.materialOf(shape);
        own.density = used.density;
        if ((own != used && roleOf(shape) == InteractionType::Collision) || job.filterOf(shape) != job.filterOf(*main))
            job.notice({Kind::Body, body.key}, "all its shapes take the surface and filter of the largest solid one");
    }
}

} // namespace

std::string shapesText(ExportJob& job, const std::map<Key, Vec2>& origins) {
    for (const Kind kind : {Kind::Shape, Kind::Material, Kind::Fluid}) job.handlesAll(kind);
    const CollisionBits filters(job, CollisionBits::Rule::Both);
    // Bodies of one negative group never collide.
    std::map<Key, int> groups;
    int group = 0;
    for (const auto& [key, bodies] : ignoringGroups(job)) {
        --group;
        for (const Key body : bodies) groups[body] = group;
    }

    JsonWriter json;
    json.beginObject();
    for (const scene::Body& body : job.scene().bodies) {
        const scene::Shape* main = mainShape(job, body);
        json.key(body.id).beginObject().key("type").string("fromPhysicsEditor").key("label").string(body.id);
        json.key("isStatic").boolean(body.type != BodyType::Dynamic);
        writeSurface(json, job, body, main);
        // Matter gives a body with no fixtures a square, which must meet nothing.
        const CollisionBits::Bits bits = main ? filters.of(*main) : CollisionBits::Bits{0, 0};
        json.key("collisionFilter").beginObject(Layout::Inline).key("group").integer(groups[body.key]);
        json.key("category").integer(bits.group).key("mask").integer(bits.mask).end();
        json.key("fixtures").beginArray();
        for (std::size_t i = 0; i < body.shapes.size(); ++i) writeFixture(json, job, body, i, origins.at(body.key));
        json.end().end();
    }
    return json.finish();
}

} // namespace topple::phaser
