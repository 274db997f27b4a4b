#include "fixture_reader.h"

#include "piece_merging.h"

#include <fmt/core.h>

#include <bit>

namespace topple::rube {
namespace {

using scene::ShapeType;

constexpr std::uint32_t allBits = 0xFFFF;

/// Adds up mass and its moments about the body's origin. Densities are in g/px².
class Weigher {
public:
    void addCircle(Vec2 center, double radius, double density) {
        add(pi * radius * radius * density / 1000, center, radius * radius / 2 + dot(center, center));
    }

    void addPolygon(const Ring& ring, double density) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Vec2 a = ring[i], b = ring[(i + 1) % ring.size()];
            add(cross(a, b) / 2 * density / 1000, (a + b) / 3, (dot(a, a) + dot(a, b) + dot(b, b)) / 6);
        }
    }

    Mass total() const {
        return mass_ > 0 ? Mass{mass_, inertia_ - dot(moment_, moment_) / mass_, moment_ / mass_} : Mass();
    }

private:
    void add(double mass, Vec2 center, double meanSquareRadius) {
        mass_ += mass;
        moment_ += center * mass;
        inertia_ += mass * meanSquareRadius;
    }

    double mass_ = 0, inertia_ = 0;
    Vec2 moment_;
};

/// Polygons that may be the pieces of one outline.
struct Batch {
    scene::Shape settings;
    std::vector<Ring> pieces;
};

/// The points of a chain, loop or edge, or of a polygon with two, which loaders take for an edge. A closed one ends on
/// its first point.
Ring lineOf(const Node& fixture) {
    Ring points;
    if (const auto edge = fixture.child("edge")) points = {edge->point("vertex1"), edge->point("vertex2")};
    for (const char* key : {"chain", "loop", "polygon"})
        if (const auto shape = fixture.child(key)) points = shape->points("vertices");
    if (fixture.find("loop") && points.size() > 2) points.push_back(points.front());
    points.erase(std::unique(points.begin(), points.end()), points.end());
    return points;
}

/// A line that only runs back along the one before is its other side.
void addLine(scene::Shape shape, Ring points, std::vector<scene::Shape>& shapes) {
    shape.type = ShapeType::Polyline;
    shape.closed = points.size() > 3 && points.front() == points.back();
    const std::ptrdiff_t repeated = shape.closed ? 1 : 0;
    shape.points = Ring(points.rbegin(), points.rend() - repeated);
    if (!shapes.empty() && shapes.back() == shape) return;
    shape.points = Ring(points.begin(), points.end() - repeated);
    shapes.push_back(std::move(shape));
}

void addOutlines(Batch batch, std::vector<scene::Shape>& shapes) {
    for (const Region& region : mergePieces(std::move(batch.pieces))) {
        for (const scene::Shape& geometry : shapesOf(region)) {
            scene::Shape& shape = shapes.emplace_back(batch.settings);
            shape.type = geometry.type;
            shape.center = geometry.center;
            shape.size = geometry.size;
            shape.outline = geometry.outline;
            shape.holes = geometry.holes;
        }
    }
}

} // namespace

FixtureReader::FixtureReader(ImportJob& job, const Node& world, Units units) : job_(job), units_(units) {
    const std::optional<Node> planes = world.child("collisionbitplanes");
    if (const auto names = planes ? planes->find("names") : std::nullopt)
        for (const JsonValue name : names->items()) bitNames_.push_back(name.asString());
}

Key FixtureReader::filterOf(const Filter& bits) {
    const auto lowest = static_cast<std::size_t>(std::countr_zero(bits.collisionGroup));
    return job_.filter(bits, bits.collisionMask == 0     ? "untouchable"
                             : lowest < bitNames_.size() ? bitNames_[lowest]
                                                         : "");
}

scene::Shape FixtureReader::settingsOf(const Node& fixture, bool active) {
    scene::Shape shape{.id = fixture.text("name"), .sensor = fixture.flag("sensor")};
    shape.custom = fixture.properties(job_, &shape.cbTypes);

    const double friction = fixture.number("friction"), density = fixture.number("density");
    if (friction < 0 || density < 0) fixture.fail("a fixture's friction and density must not be negative");
    shape.material =
        job_.material({fixture.number("restitution"), friction, friction, 0, density / units_.densityFactor()}, "");

    const std::uint32_t category = static_cast<std::uint32_t>(fixture.integer("filter-categoryBits", 1)) & allBits;
    std::uint32_t mask = active ? static_cast<std::uint32_t>(fixture.integer("filter-maskBits", allBits)) & allBits : 0;
    if (mask == allBits) mask = ~0U;
    shape.filter = filterOf({category, mask, category, mask, category, mask});

    const std::int64_t index = fixture.integer("filter-groupIndex");
    if (index > 0) colliding_[index].emplace(category, mask);
    if (index < 0) shape.group = job_.ignoringGroup(index);
    return shape;
}

Fixtures FixtureReader::read(const Node& body) {
    Fixtures result;
    Weigher weigher;
    std::vector<Batch> batches;
    const bool active = body.flag("active", true);
    for (const Node& fixture : body.children("fixture")) {
        scene::Shape shape = settingsOf(fixture, active);
        const double density = job_.scene().material(shape.material).density;
        const std::optional<Node> circle = fixture.child("circle");
        Ring points = lineOf(fixture);
        const bool isPolygon = fixture.find("polygon") && points.size() > 2;
        if (isPolygon) points = convexHull(points);

        if (circle && circle->number("radius") > 0) {
            shape.center = circle->point("center");
            shape.radius = circle->pixels("radius");
            weigher.addCircle(shape.center, shape.radius, density);
            result.shapes.push_back(std::move(shape));
        } else if (points.size() < 2) {
            result.notices.insert("a fixture with no size is left out");
        } else if (isPolygon) {
            weigher.addPolygon(points, density);
            // The pieces of one outline lie close together in the file.
            const auto recent = batches.end() - std::min<std::ptrdiff_t>(std::ssize(batches), 64);
            auto batch = std::ranges::find(recent, batches.end(), shape, &Batch::settings);
            if (batch == batches.end()) batch = batches.insert(batch, Batch{std::move(shape), {}});
            batch->pieces.push_back(std::move(points));
        } else {
            addLine(std::move(shape), std::move(points), result.shapes);
        }
    }
    for (Batch& batch : batches) addOutlines(std::move(batch), result.shapes);
    result.mass = weigher.total();
    return result;
}

void FixtureReader::finish() {
    double leastBounce = infinity;
    for (const scene::Material& material : job_.scene().materials)
        leastBounce = std::min(leastBounce, material.properties.elasticity);
    for (const scene::Material& material : job_.scene().materials)
        if (material.properties.elasticity > leastBounce)
            job_.notice({Kind::Material, material.key},
                        "it bounces less than in Box2D, as a pair takes the mean elasticity, not the larger");

    for (const auto& [index, filters] : colliding_) {
        std::uint32_t commonMask = ~0U;
        for (const auto& bits : filters) commonMask &= bits.second;
        const auto isMasked = [&](const auto& bits) { return (bits.first & commonMask) == 0; };
        if (std::ranges::any_of(filters, isMasked))
            job_.notice({}, fmt::format("the fixtures of group {} collide only where their filters agree", index));
    }
}

} // namespace topple::rube
