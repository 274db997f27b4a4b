#include "random_world.h"
#include "testing.h"

#include <set>

using namespace topple;

namespace {

using Item = RandomWorld::Item;

constexpr unsigned worldCount = 40;
/// Pixels that rounding may account for.
constexpr double exact = 1e-6;

/// Runs `check` with a new filter each time, on fresh worlds and on aged ones.
template <class Check>
void forRandomWorlds(int trials, Check check) {
    for (unsigned seed = 0; seed < worldCount; ++seed) {
        RandomWorld world(seed, seed % 2 == 1);
        for (int trial = 0; trial < trials; ++trial) {
            CAPTURE(seed, trial);
            check(world, world.filter());
        }
    }
}

template <class Test>
std::vector<ShapeId> shapesWhere(const RandomWorld& world, const QueryFilter& filter, Test test) {
    std::vector<ShapeId> shapes;
    for (const Item* item : world.seenBy(filter))
        if (test(*item)) shapes.push_back(item->shape);
    return shapes;
}

std::vector<BodyId> ownersOf(const Space& space, const std::vector<ShapeId>& shapes) {
    std::set<BodyId> bodies;
    for (const ShapeId shape : shapes) bodies.insert(space[shape].body());
    return {bodies.begin(), bodies.end()};
}

Outline outlineOf(const Probe& probe) {
    return {probe.geometry, Transform::pose(probe.position, probe.rotation)};
}

/// The distances at which a ray with a unit direction passes through the surface, in order.
std::vector<double> surfaceCrossings(const Outline& outline, const Ray& ray) {
    std::vector<double> found;
    if (outline.radius == 0) {
        for (const auto& [from, to] : outline.edges)
            if (cross(ray.direction, from - ray.origin) * cross(ray.direction, to - ray.origin) < 0)
                found.push_back(cross(from - ray.origin, to - from) / cross(ray.direction, to - from));
    } else if (const auto [from, to] = outline.edges.front();
               Outline::Segment{ray.origin, ray.origin + ray.direction * 1e4}.distanceTo({from, to}) < outline.radius) {
        // The distance to a round shape is convex along a line: find its least, then bisect each way.
        const auto height = [&](double along) { return outline.distanceTo(ray.origin + ray.direction * along); };
        double low = -1e4, high = 1e4;
        while (high - low > 1e-6) {
            const double third = (high - low) / 3;
            if (height(low + third) < height(high - third))
                high -= third;
            else
                low += third;
        }
        for (double outside : {-1e4, 1e4}) {
            double inside = low;
            for (int i = 0; i < 50; ++i)
                (height((inside + outside) / 2) < 0 ? inside : outside) = (inside + outside) / 2;
            found.push_back(inside);
        }
    }
    std::erase_if(found, [&](double along) { return along < 0 || along > ray.maxDistance; });
    std::ranges::sort(found);
    return found;
}

/// A shape or a probe that goes on at its velocities.
struct Mover {
    Geometry geometry;
    Transform pose;
    Vec2 center, velocity;
    double angularVel = 0;

    Outline at(double time) const {
        return {geometry,
                Transform::pose(center + velocity * time, angularVel * time) * Transform::translation(-center) * pose};
    }
    /// No point of it goes faster.
    double topSpeed() const {
        const Aabb box = at(0).box;
        return length(velocity) + std::abs(angularVel) * (length(box.center() - center) + length(box.size()));
    }
};

/// Samples the gap at least once in each half pixel of approach.
bool staysClear(const Mover& a, const Mover& b, double seconds) {
    const double speed = a.topSpeed() + b.topSpeed();
    for (double time = 0; time < seconds;) {
        const Outline first = a.at(time), second = b.at(time);
        const double apart = length(first.box.center() - second.box.center()) - first.radius - second.radius -
                             (length(first.box.size()) + length(second.box.size())) / 2;
        const double gap = apart > 5 ? apart : first.gapTo(second, 10);
        if (gap <= 0) return false;
        time += std::max(gap, 0.5) / speed;
    }
    return true;
}

void checkSweepHit(const SweepHit& hit, const Mover& probe, const Mover& target) {
    constexpr double near = 0.021;
    const Outline moved = probe.at(hit.time), struck = target.at(hit.time);
    REQUIRE(moved.gapTo(struck, 1) < near);
    REQUIRE(length(hit.normal) == Approx(1));
    if (hit.time == 0) return;
    REQUIRE(staysClear(probe, target, hit.time - 1e-6));
    REQUIRE(moved.distanceTo(hit.point) == within(near, 0));
    REQUIRE(struck.distanceTo(hit.point) == within(near, 0));
    REQUIRE(struck.distanceTo(hit.point + hit.normal * 0.2) == within(near, 0.2));
    REQUIRE(moved.distanceTo(hit.point - hit.normal * 0.2) == within(near, 0.2));
}

} // namespace

TEST_CASE("an aged world has bodies both asleep and moving") {
    const RandomWorld world(1, true);
    CHECK(std::ranges::count_if(world.items, [&](const Item& item) { return world.space[item.body].sleeping(); }) > 1);
    CHECK(world.space.awakeBodies().size() > 5);
}

TEST_CASE("point queries agree with the outlines") {
    std::size_t found = 0;
    forRandomWorlds(150, [&](RandomWorld& world, const QueryFilter& filter) {
        const auto& edges = world.items[world.random.below(world.items.size())].outline.edges;
        const Vec2 point = edges[world.random.below(edges.size())].from + world.random.point(15);
        const auto expected = shapesWhere(world, filter, [&](const Item& item) {
            return item.outline.box.inflated(item.outline.radius).contains(point) &&
                   item.outline.distanceTo(point) <= 0;
        });
        REQUIRE(world.space.shapesAt(point, filter) == expected);
        REQUIRE(world.space.bodiesAt(point, filter) == ownersOf(world.space, expected));
        found += expected.size();
    });
    CHECK(found > 500);
}

TEST_CASE("probes find what they touch and what they contain") {
    std::size_t enclosed = 0;
    forRandomWorlds(40, [&](RandomWorld& world, const QueryFilter& filter) {
        const Space& space = world.space;
        const Probe probe = world.probe(world.random.between(5, 200));
        const Outline outline = outlineOf(probe);
        const auto touched =
            shapesWhere(world, filter, [&](const Item& item) { return item.outline.gapTo(outline, 1) <= 0; });
        REQUIRE(space.shapesIn(probe, Overlap::Touching, filter) == touched);
        REQUIRE(space.bodiesIn(probe, Overlap::Touching, filter) == ownersOf(space, touched));

        const auto inside =
            shapesWhere(world, filter, [&](const Item& item) { return outline.encloses(item.outline); });
        REQUIRE(space.shapesIn(probe, Overlap::Contained, filter) == inside);
        std::vector<BodyId> whole = ownersOf(space, inside);
        for (const Item* item : world.seenBy(filter))
            if (std::ranges::count(inside, item->shape) == 0) std::erase(whole, item->body);
        REQUIRE(space.bodiesIn(probe, Overlap::Contained, filter) == whole);
        enclosed += inside.size();
    });
    CHECK(enclosed > 100);
}

TEST_CASE("shapesTouching finds the shapes of other bodies that meet a body") {
    std::size_t found = 0;
    forRandomWorlds(30, [&](RandomWorld& world, const QueryFilter& filter) {
        const BodyId body = world.items[world.random.below(world.items.size())].body;
        const auto expected = shapesWhere(world, filter, [&](const Item& item) {
            return item.body != body && std::ranges::any_of(world.items, [&](const Item& own) {
                       return own.body == body && own.outline.gapTo(item.outline, 1) <= exact;
                   });
        });
        REQUIRE(world.space.shapesTouching(body, filter) == expected);
        found += expected.size();
    });
    CHECK(found > 100);
}

TEST_CASE("rays hit each surface that they cross") {
    std::size_t found = 0;
    forRandomWorlds(60, [&](RandomWorld& world, const QueryFilter& filter) {
        RandomNumbers& random = world.random;
        const Vec2 heading = random.oneIn(5) ? Vec2{0, -1} : direction(random.between(-pi, pi));
        const Ray ray{random.point(RandomWorld::reach), heading, random.oneIn(2) ? infinity : random.between(0, 400),
                      random.oneIn(2)};
        const Ray scaled{ray.origin, heading * random.between(0.01, 50), ray.maxDistance, ray.inner};
        const std::vector<RayHit> hits = world.space.rayCastAll(scaled, filter);
        REQUIRE(std::ranges::is_sorted(hits, {}, &RayHit::distance));

        std::size_t matched = 0;
        for (const Item* item : world.seenBy(filter)) {
            const Outline& outline = item->outline;
            auto hit = hits.begin();
            for (const double along : surfaceCrossings(outline, ray)) {
                const Vec2 point = ray.origin + heading * along;
                const bool leaving = outline.distanceTo(point - heading * 1e-5) < 0;
                if (leaving && !ray.inner) continue;
                hit = std::ranges::find(hit, hits.end(), item->shape, &RayHit::shape);
                REQUIRE(hit != hits.end());
                REQUIRE(hit->distance == within(exact, along));
                REQUIRE(length(hit->point - point) < exact);
                REQUIRE(hit->inner == leaving);
                REQUIRE(dot(hit->normal, heading) < 0);
                REQUIRE(outline.distanceTo(hit->point + hit->normal * 1e-4) == within(1e-9, leaving ? -1e-4 : 1e-4));
                ++hit;
                ++matched;
            }
        }
        REQUIRE(matched == hits.size());
        const auto nearest = world.space.rayCast(scaled, filter);
        REQUIRE(nearest.has_value() == !hits.empty());
        if (nearest)
            REQUIRE(std::tuple(nearest->shape, nearest->distance) == std::tuple(hits[0].shape, hits[0].distance));
        found += matched;
    });
    CHECK(found > 1000);
}

TEST_CASE("shape casts stop at the first touch of each shape") {
    std::size_t found = 0;
    forRandomWorlds(12, [&](RandomWorld& world, const QueryFilter& filter) {
        RandomNumbers& random = world.random;
        const Sweep sweep{world.probe(random.between(5, 30)), random.point(250),
                          random.oneIn(2) ? 0 : random.between(-6, 6), random.between(0, 1.5), random.oneIn(2)};
        const Mover probe{sweep.probe.geometry, Transform::pose(sweep.probe.position, sweep.probe.rotation),
                          sweep.probe.position, sweep.velocity, sweep.angularVel};
        const std::vector<SweepHit> hits = world.space.shapeCastAll(sweep, filter);
        REQUIRE(std::ranges::is_sorted(hits, {}, &SweepHit::time));

        std::size_t matched = 0;
        for (const Item* item : world.seenBy(filter)) {
            const Body body = world.space[item->body];
            const double going = sweep.movingTargets ? 1 : 0;
            const Mover target{world.space[item->shape].geometry(), body.transform(), body.center(),
                               body.velocity() * going, body.angularVel() * going};
            CAPTURE(item->shape.index, probe.geometry.index(), target.geometry.index());
            if (const auto hit = std::ranges::find(hits, item->shape, &SweepHit::shape); hit != hits.end()) {
                REQUIRE(hit->time <= sweep.seconds);
                checkSweepHit(*hit, probe, target);
                ++matched;
            } else {
                REQUIRE(staysClear(probe, target, sweep.seconds));
            }
        }
        REQUIRE(matched == hits.size());
        const auto nearest = world.space.shapeCast(sweep, filter);
        REQUIRE(nearest.has_value() == !hits.empty());
        if (nearest) REQUIRE(std::tuple(nearest->shape, nearest->time) == std::tuple(hits[0].shape, hits[0].time));
        found += matched;
    });
    CHECK(found > 150);
}

TEST_CASE("distances and closest points agree with the outlines") {
    forRandomWorlds(80, [&](RandomWorld& world, const QueryFilter& filter) {
        const Item& first = world.items[world.random.below(world.items.size())];
        const auto near = world.space.bodiesIn({Circle{10}, first.outline.edges.front().from});
        const BodyId second = world.random.oneIn(2) ? near[world.random.below(near.size())]
                                                    : world.items[world.random.below(world.items.size())].body;
        if (second == first.body) return;
        std::vector<const Item*> seen = world.seenBy(filter);
        const bool firstSeen = std::ranges::count(seen, &first) > 0;
        std::erase_if(seen, [&](const Item* item) { return item->body != second; });
        if (!firstSeen || seen.empty()) {
            REQUIRE_THROWS_WITH(world.space.distance(first.shape, second, filter), mentions("no shape"));
            return;
        }

        const Distance result = world.space.distance(first.shape, second, filter);
        double gap = infinity, fromPoint2 = infinity;
        for (const Item* item : seen) {
            gap = std::min(gap, first.outline.gapTo(item->outline));
            fromPoint2 = std::min(fromPoint2, item->outline.distanceTo(result.point2));
        }
        REQUIRE(std::max(result.distance, 0.0) == within(exact, std::max(gap, 0.0)));
        REQUIRE(length(result.point2 - result.point1) == within(exact, std::abs(result.distance)));
        REQUIRE(first.outline.distanceTo(result.point1) < exact);
        REQUIRE(fromPoint2 < exact);
    });
}

TEST_CASE("the depth of an overlap is the least move that parts two convex shapes") {
    RandomWorld world(0, false);
    int checked = 0;
    while (checked < 200) {
        const Probe a{world.geometry(30), {}, world.random.between(-3, 3)},
            b{world.geometry(30), world.random.point(25)};
        const Outline first = outlineOf(a), second = outlineOf(b);
        const auto isPiece = [](const Outline& o) {
            return o.edges.size() == 1 || (o.solid.size() == 1 && isConvex(o.solid[0]));
        };
        if (!isPiece(first) || !isPiece(second) || first.gapTo(second, 1) > 0) continue;
        CAPTURE(++checked);
        Space space;
        const auto add = [&](const Probe& probe) {
            return space.addBody(
                {.position = probe.position, .rotation = probe.rotation, .shapes = {{probe.geometry}}});
        };
        // The shapes overlap by as much as the origin lies inside the hull of their differences.
        Ring differences;
        for (const auto& p : first.edges)
            for (const auto& q : second.edges)
                differences.insert(differences.end(), {p.from - q.from, p.from - q.to, p.to - q.from, p.to - q.to});
        const Ring hull = convexHull(differences);
        const Outline sum(hull.empty() ? Geometry(Polyline{differences}) : Polygon{hull}, {});
        const BodyId one = add(a);
        const Distance result = space.distance(one, add(b));
        REQUIRE(result.distance == within(exact, sum.distanceTo({}) - first.radius - second.radius));
        REQUIRE(first.distanceTo(result.point1) == within(exact, 0));
        REQUIRE(second.distanceTo(result.point2) == within(exact, 0));
    }
}
