#include "fixture_writer.h"

#include "safe_shapes.h"

#include <fmt/core.h>

namespace topple::rube {
namespace {

constexpr std::size_t mostVertices = 8;
constexpr std::uint32_t filterBits = 0xFFFF;
constexpr int lowestGroupIndex = -32768;

double bounceOf(const Material& material) {
    return std::clamp(material.elasticity, 0.0, 1.0);
}

/// Loaders add fixtures one by one, and Box2D asserts if rounding leaves the body no inertia after any of them.
/// A speck that could do that gets no density. The body's mass data still counts it.
bool isFarSpeck(Vec2 place, double size) {
    return size < 0.01 * length(place);
}

} // namespace

FixtureWriter::FixtureWriter(ExportJob& job, const Frames& frames, Output& out)
    : job_(job), frames_(frames), out_(out) {
    job.handles(Kind::Shape,
                {"type", "from", "to", "radius", "size", "center", "rotation", "points", "closed", "outline", "holes",
                 "material", "filter", "sensor", "fluid", "group", "cbTypes", "custom"});
    for (const Kind kind : {Kind::Material, Kind::Filter, Kind::Fluid, Kind::Group}) job.handlesAll(kind);
    numberGroups();
}

void FixtureWriter::write(const scene::Body& body, const scene::Shape& shape) {
    const Source source{body, shape};
    switch (shape.type) {
    case scene::ShapeType::Circle:
        circle(source, frames_.local(body.key, shape.center), frames_.units.metres(shape.radius));
        break;
    case scene::ShapeType::Capsule: capsule(source); break;
    case scene::ShapeType::Polyline: polyline(source); break;
    case scene::ShapeType::Box:
    case scene::ShapeType::Polygon:
        for (const Ring& piece : job_.piecesOf(shape, mostVertices)) convex(source, piece);
    }

    anySensor_ |= shape.sensor;
    if (shape.fluid != Key::None)
        job_.notice(refTo(body, shape), "Box2D has no fluids, so it is a sensor and nothing floats in it");
    if (!isSolid(shape)) return;
    solidMaterials_.insert(shape.material);
    solidFilters_.insert(shape.filter);
    if (shape.type == scene::ShapeType::Circle || shape.type == scene::ShapeType::Capsule)
        rollingMaterials_.insert(shape.material);
}

void FixtureWriter::begin(Source source, double shareOfDensity) {
    const scene::Shape& shape = source.shape;
    const Material material = job_.materialOf(shape);
    out_.json.beginObject();
    if (!shape.id.empty()) out_.text("name", shape.id);
    out_.number("density", material.density * frames_.units.densityFactor() * shareOfDensity);
    out_.number("friction", material.dynamicFriction);
    out_.number("restitution", bounceOf(material));
    if (!isSolid(shape)) out_.flag("sensor", true);
    filter(source);
    std::vector<scene::Property> custom = shape.custom;
    if (const scene::Fluid* fluid = job_.scene().fluids.find(shape.fluid)) {
        custom.push_back({"fluidDensity", fluid->properties.density * frames_.units.densityFactor()});
        custom.push_back({"fluidViscosity", fluid->properties.viscosity});
    }
    out_.properties(std::move(custom), shape.cbTypes);
}

void FixtureWriter::circle(Source source, Vec2 center, double radius, double shareOfDensity) {
    begin(source, source.body.type == BodyType::Dynamic && isFarSpeck(center, radius) ? 0 : shareOfDensity);
    out_.json.key("circle").beginObject(JsonWriter::Layout::Inline);
    out_.vector("center", center);
    out_.number("radius", radius);
    out_.json.end().end();
}

void FixtureWriter::convex(Source source, const Ring& piece) {
    Ring ring;
    for (const Vec2 point : piece) ring.push_back(frames_.local(source.body.key, point));
    std::ranges::reverse(ring);
    const SafePiece safe = safePiece(ring);
    if (safe.repaired) {
        job_.notice(refTo(source.body, source.shape),
                    fmt::format("a part finer than {:.2g} px would stop Box2D, so it is reshaped by up to that much",
                                frames_.units.pixels(weldDistance)));
    }
    if (safe.points.size() == 1) return circle(source, safe.points[0], safe.radius);
    const Aabb around = bounds(safe.points);
    begin(source, source.body.type == BodyType::Dynamic && isFarSpeck(around.center(), length(around.size())) ? 0 : 1);
    if (safe.points.size() == 2) {
        out_.json.key("edge").beginObject(JsonWriter::Layout::Inline);
        out_.vector("vertex1", safe.points[0]);
        out_.vector("vertex2", safe.points[1]);
    } else {
        out_.json.key("polygon").beginObject(JsonWriter::Layout::Inline);
        out_.vertices("vertices", safe.points);
    }
    out_.json.end().end();
}

void FixtureWriter::capsule(Source source) {
    const scene::Shape& shape = source.shape;
    const Vec2 side = perp(unit(shape.to - shape.from)) * shape.radius;
    if (shape.from != shape.to)
        convex(source, {shape.from - side, shape.to - side, shape.to + side, shape.from + side});
    // Half of each circle lies within the rest.
    for (const Vec2 end : {shape.from, shape.to})
        circle(source, frames_.local(source.body.key, end), frames_.units.metres(shape.radius), 0.5);
}

void FixtureWriter::polyline(Source source) {
    Ring points;
    for (const Vec2 point : *source.shape.points) points.push_back(frames_.local(source.body.key, point));
    points = safeChain(points, source.shape.closed);
    if (points.empty()) return job_.notice(refTo(source.body, source.shape), "left out, as it is too short for Box2D");
    // A chain is solid from one side only in Box2D 2.4, so one runs each way.
    for (int side = 0; side < 2; ++side, std::ranges::reverse(points)) {
        begin(source, 0);
        out_.json.key("chain").beginObject(JsonWriter::Layout::Inline);
        out_.vertices("vertices", points);
        if (points.front() == points.back()) {
            out_.flag("hasPrevVertex", true);
            out_.vector("prevVertex", points[points.size() - 2]);
            out_.flag("hasNextVertex", true);
            out_.vector("nextVertex", points[1]);
        }
        out_.json.end().end();
    }
}

void FixtureWriter::filter(Source source) {
    const Filter bits = job_.filterOf(source.shape);
    const auto [category, mask] = source.shape.sensor     ? std::pair(bits.sensorGroup, bits.sensorMask)
                                  : isSolid(source.shape) ? std::pair(bits.collisionGroup, bits.collisionMask)
                                                          : std::pair(bits.fluidGroup, bits.fluidMask);
    if (category > filterBits && category != ~0U)
        job_.notice({Kind::Filter, source.shape.filter}, "Box2D has 16 filter bits, so its higher ones are lost");
    out_.integer("filter-categoryBits", category & filterBits);
    out_.integer("filter-maskBits", mask & filterBits);
    if (const int index = groupIndexOf(source)) out_.integer("filter-groupIndex", index);
}

int FixtureWriter::groupIndexOf(Source source) const {
    const auto& compounds = job_.scene().compounds;
    Key group = source.shape.group != Key::None ? source.shape.group : source.body.group;
    for (const auto* in = compounds.find(source.body.compound); in && group == Key::None;
         in = compounds.find(in->parent))
        group = in->group;
    const auto index = groupIndices_.find(group);
    return index == groupIndices_.end() ? 0 : index->second;
}

/// Box2D's groups do not nest, so each takes the number of the outermost one around it that ignores.
void FixtureWriter::numberGroups() {
    const auto& groups = job_.scene().groups;
    int last = 0;
    for (const scene::Group& group : groups) {
        const scene::Group* outermost = nullptr;
        for (const scene::Group* in = &group; in; in = groups.find(in->parent))
            if (in->ignore) outermost = in;
        if (!outermost) continue;
        if (!group.ignore)
            job_.notice({Kind::Group, group.key}, "Box2D's groups do not nest, so its members never collide");
        if (!groupIndices_.contains(outermost->key) && last == lowestGroupIndex) {
            job_.notice({Kind::Group, group.key}, "left out, as Box2D has only 32,768 groups");
            continue;
        }
        int& index = groupIndices_[outermost->key];
        if (index == 0) index = --last;
        groupIndices_[group.key] = index;
    }
}

void FixtureWriter::noticeMaterial(Key key, double leastBounce) {
    const Material material = job_.scene().material(key);
    std::string text;
    const auto add = [&](const std::string& clause) { text += (text.empty() ? "" : "; ") + clause; };
    if (material.staticFriction != material.dynamicFriction)
        add(fmt::format("its static friction is {:g}, not {:g}", material.dynamicFriction, material.staticFriction));
    const bool resistsRolling = material.rollingFriction > Material().rollingFriction && !rollingMaterials_.empty();
    if (resistsRolling || (material.rollingFriction > 0 && rollingMaterials_.contains(key)))
        add("it has no rolling friction");
    if (bounceOf(material) != material.elasticity) add(fmt::format("its elasticity is {:g}", bounceOf(material)));
    if (bounceOf(material) > leastBounce) add("it bounces higher, as a pair takes the larger elasticity, not the mean");
    if (!text.empty()) job_.notice({Kind::Material, key}, "in Box2D " + text);
}

void FixtureWriter::finish() {
    double leastBounce = 1;
    for (const Key key : solidMaterials_) leastBounce = std::min(leastBounce, bounceOf(job_.scene().material(key)));
    for (const Key key : solidMaterials_) noticeMaterial(key, leastBounce);
    for (const scene::Filter& record : job_.scene().filters) {
        const Filter& bits = record.properties;
        const bool differs = bits.sensorGroup != bits.collisionGroup || bits.sensorMask != bits.collisionMask;
        if (anySensor_ && differs && solidFilters_.contains(record.key))
            job_.notice({Kind::Filter, record.key}, "Box2D has one filter, so sensors go by its collision bits");
    }
}

} // namespace topple::rube
