#include "access.h"
#include "operations.h"
#include "sweep.h"

namespace topple {

using namespace detail;

namespace {

constexpr Subject theQuery{"a query"};
/// Pixels within which a query takes two things to touch.
constexpr double touching = 1e-6;

bool sees(const World& world, Index shape, const QueryFilter& filter) {
    const Substance& substance = *world.shapes[shape].substance;
    return !(filter.solidOnly && (substance.sensor || substance.fluid)) &&
           (!filter.filter || filter.filter->collidesWith(substance.filter)) &&
           (!filter.accept || filter.accept(world.shapeId(shape)));
}

/// The shapes with a piece near the box that passes `test`, and that the filter sees; by index.
template <class Test>
void collectShapes(const World& world, const Aabb& box, const QueryFilter& filter, std::vector<Index>& shapes,
                   Test test) {
    std::vector<Index> pieces;
    world.broadPhase.query(Bounds::around(box), pieces);
    for (const Index piece : pieces)
        if (test(piece) && sees(world, world.pieces[piece].shape, filter)) shapes.push_back(world.pieces[piece].shape);
}

void collectTouching(const World& world, const Placed& probe, const QueryFilter& filter, std::vector<Index>& shapes) {
    collectShapes(world, probe.bounds(), filter, shapes,
                  [&](Index piece) { return closestPoints(probe, world.placed(piece)).distance <= touching; });
}

std::vector<BodyId> bodiesOf(const World& world, const std::vector<ShapeId>& shapes) {
    std::vector<Index> bodies;
    bodies.reserve(shapes.size());
    for (const ShapeId shape : shapes) bodies.push_back(world.shapes[shape.index].body);
    return handlesOf<BodyId>(world.bodies, std::move(bodies));
}

Frame frameOf(const Probe& probe) {
    requirePlace(theQuery, "the probe's position", probe.position);
    requireFinite(theQuery, "the probe's rotation", probe.rotation);
    return {probe.position, direction(probe.rotation)};
}

/// Whether the parts between them cover a bare segment.
bool covers(std::span<const Convex> parts, const Frame& frame, Vec2 from, Vec2 to) {
    std::vector<Crossing> stretches;
    for (const Convex& part : parts)
        if (const auto crossing = crossLine({part, frame}, from, unit(to - from))) stretches.push_back(*crossing);
    std::ranges::sort(stretches, {}, &Crossing::enter);
    double reached = 0;
    for (const Crossing& stretch : stretches)
        if (stretch.enter <= reached + touching) reached = std::max(reached, stretch.leave);
    return reached + touching >= length(to - from);
}

bool encloses(const Form& form, const Frame& frame, const Placed& piece) {
    const std::span parts = form.pieces();
    if (parts.size() == 1) {
        const Placed whole{parts.front(), frame};
        for (Index i = 0; i < piece.convex.count; ++i)
            if (whole.distanceTo(piece.vertex(i)) > touching - piece.convex.radius) return false;
        return true;
    }
    // A segment can leave by a corner without passing through any edge.
    if (piece.convex.count == 2 && piece.convex.radius == 0)
        return covers(parts, frame, piece.vertex(0), piece.vertex(1));
    // It is inside a concave probe if a point of it is, and the probe's outline does not pass through it.
    const Vec2 middle = piece.frame.point(piece.convex.middle());
    bool inside = std::ranges::any_of(parts, [&](const Convex& part) { return Placed{part, frame}.holds(middle); });
    form.forEachEdge([&](const Edge& edge) {
        const Vec2 normal = -perp(unit(edge.to - edge.from));
        const Vertex ends[2] = {{edge.from, normal}, {edge.to, -normal}};
        inside = inside && closestPoints({{ends, 2}, frame}, piece).distance >= -touching;
    });
    return inside;
}

/// A ray with a unit direction, and the stretches of it that lie in each shape.
class RayCaster {
public:
    RayCaster(const World& world, const Ray& ray, const QueryFilter& filter)
        : world_(world), ray_(ray), filter_(filter) {
        requirePlace(theQuery, "the ray's origin", ray.origin);
        requireDirection(theQuery, "the ray's direction", ray.direction);
        requireBound(theQuery, "the ray's maxDistance", ray.maxDistance);
        ray_.direction = unit(ray.direction);
    }

    std::vector<RayHit> cast(bool nearestOnly) {
        double reach = ray_.maxDistance;
        world_.broadPhase.cast(ray_.origin, ray_.direction, reach, [&](Index piece) {
            const auto crossing = crossLine(world_.placed(piece), ray_.origin, ray_.direction);
            if (!crossing || crossing->leave < 0 || !sees(world_, world_.pieces[piece].shape, filter_)) return reach;
            for (const bool leaving : {false, true}) {
                const double distance = leaving ? crossing->leave : crossing->enter;
                const bool bare = world_.pieces[piece].convex.innerRadius == 0;
                if ((leaving && (!ray_.inner || bare)) || distance < 0 || distance > reach ||
                    (!bare && isCut(piece, distance, leaving)))
                    continue;
                hits_.push_back({world_.shapeId(world_.pieces[piece].shape), world_.bodyId(world_.pieces[piece].body),
                                 distance, ray_.origin + ray_.direction * distance,
                                 leaving ? -crossing->leaveNormal : crossing->enterNormal, leaving});
                if (nearestOnly) reach = distance;
            }
            return reach;
        });
        std::ranges::sort(hits_, {}, [](const RayHit& hit) {
            return std::tuple(hit.shape, hit.inner, hit.distance, hit.normal.x, hit.normal.y);
        });
        // Two pieces that share a vertex are both hit by a ray through it.
        const auto repeats = std::ranges::unique(hits_, [](const RayHit& a, const RayHit& b) {
            return a.shape == b.shape && a.inner == b.inner && b.distance - a.distance <= touching;
        });
        hits_.erase(repeats.begin(), repeats.end());
        std::ranges::stable_sort(hits_, {}, &RayHit::distance);
        return std::move(hits_);
    }

private:
    /// Whether another piece of the shape carries on where this one starts or stops.
    bool isCut(Index piece, double distance, bool leaving) const {
        const Index shape = world_.pieces[piece].shape;
        if (world_.shapes[shape].form->pieces().size() == 1) return false;
        const Vec2 point = ray_.origin + ray_.direction * distance;
        const double beyond = leaving ? distance + touching : distance - touching;
        std::vector<Index> near;
        world_.broadPhase.query(layerOf(world_, world_.pieces[piece].body), Bounds::around({point, point}), near);
        return std::ranges::any_of(near, [&](Index other) {
            const auto crossing = world_.pieces[other].shape == shape
                                      ? crossLine(world_.placed(other), ray_.origin, ray_.direction)
                                      : std::nullopt;
            return crossing && crossing->enter <= beyond && beyond <= crossing->leave;
        });
    }

    const World& world_;
    Ray ray_;
    const QueryFilter& filter_;
    std::vector<RayHit> hits_;
};

/// The pieces that the path might meet.
std::vector<Index> piecesAlong(const World& world, const Path& path, bool movingTargets) {
    Aabb box = path.start.bounds();
    if (path.turn != 0)
        box = Aabb{path.center, path.center}.inflated(path.start.convex.reachFrom({}) + path.start.convex.radius);
    box.include({box.min + path.travel, box.max + path.travel});
    std::vector<Index> pieces;
    world.broadPhase.query(Bounds::around(box), pieces);
    if (movingTargets)
        world.awakeBodies.forEach(
            [&](Index body) { world.forEachPiece(body, [&](Index piece) { pieces.push_back(piece); }); });
    return pieces;
}

/// The point and normal of two pieces that have just met.
Gap meeting(const Placed& a, const Placed& b) {
    Gap gap = closestPoints(a, b);
    // Sharp pieces that touch have no direction between their closest points, so a face gives it.
    if (a.convex.radius + b.convex.radius == 0) gap.normal = findGap(a, b).normal;
    return gap;
}

} // namespace

std::vector<ShapeId> Space::shapesAt(Vec2 point, const QueryFilter& filter) const {
    requireFinite(theQuery, "the point", point);
    std::vector<Index> shapes;
    collectShapes(*world_, {point, point}, filter, shapes,
                  [&](Index piece) { return world_->placed(piece).holds(point); });
    return handlesOf<ShapeId>(world_->shapes, std::move(shapes));
}

std::vector<BodyId> Space::bodiesAt(Vec2 point, const QueryFilter& filter) const {
    return bodiesOf(*world_, shapesAt(point, filter));
}

std::vector<ShapeId> Space::shapesIn(const Probe& probe, Overlap overlap, const QueryFilter& filter) const {
    const Form form(probe.geometry);
    const Frame frame = frameOf(probe);
    std::vector<Index> touched;
    for (const Convex& part : form.pieces()) collectTouching(*world_, {part, frame}, filter, touched);
    std::vector<ShapeId> shapes = handlesOf<ShapeId>(world_->shapes, std::move(touched));
    if (overlap == Overlap::Contained)
        std::erase_if(shapes, [&](ShapeId shape) {
            bool inside = true;
            world_->forEachPieceOfShape(
                shape.index, [&](Index piece) { inside = inside && encloses(form, frame, world_->placed(piece)); });
            return !inside;
        });
    return shapes;
}

std::vector<BodyId> Space::bodiesIn(const Probe& probe, Overlap overlap, const QueryFilter& filter) const {
    const std::vector<ShapeId> shapes = shapesIn(probe, overlap, filter);
    std::vector<BodyId> bodies = bodiesOf(*world_, shapes);
    if (overlap == Overlap::Contained)
        std::erase_if(bodies, [&](BodyId body) {
            return std::ranges::any_of((*this)[body].shapes(), [&](ShapeId shape) {
                return sees(*world_, shape.index, filter) && !std::ranges::binary_search(shapes, shape);
            });
        });
    return bodies;
}

std::vector<ShapeId> Space::shapesTouching(BodyId body, const QueryFilter& filter) const {
    std::vector<Index> shapes;
    world_->forEachPiece(indexOf(world_.get(), body),
                         [&](Index piece) { collectTouching(*world_, world_->placed(piece), filter, shapes); });
    std::erase_if(shapes, [&](Index shape) { return world_->shapes[shape].body == body.index; });
    return handlesOf<ShapeId>(world_->shapes, std::move(shapes));
}

std::optional<RayHit> Space::rayCast(const Ray& ray, const QueryFilter& filter) const {
    const std::vector<RayHit> hits = RayCaster(*world_, ray, filter).cast(true);
    return hits.empty() ? std::nullopt : std::optional(hits.front());
}

std::vector<RayHit> Space::rayCastAll(const Ray& ray, const QueryFilter& filter) const {
    return RayCaster(*world_, ray, filter).cast(false);
}

std::optional<SweepHit> Space::shapeCast(const Sweep& sweep, const QueryFilter& filter) const {
    const std::vector<SweepHit> hits = shapeCastAll(sweep, filter);
    return hits.empty() ? std::nullopt : std::optional(hits.front());
}

std::vector<SweepHit> Space::shapeCastAll(const Sweep& sweep, const QueryFilter& filter) const {
    constexpr double tolerance = 1e-4;
    // Only spin needs many: about as many as the pixels that a corner sweeps, over those by which it clears.
    constexpr int iterations = 100'000;
    requireNonNegative(theQuery, "the sweep's seconds", sweep.seconds);
    requireFinite(theQuery, "the sweep's velocity", sweep.velocity);
    requireFinite(theQuery, "the sweep's angularVel", sweep.angularVel);
    const Form form(sweep.probe.geometry);
    const Frame frame = frameOf(sweep.probe);
    const double targetSeconds = sweep.movingTargets ? sweep.seconds : 0;

    std::vector<SweepHit> hits;
    for (const Convex& part : form.pieces()) {
        const Path path{{part, frame}, frame.origin, sweep.velocity * sweep.seconds, sweep.angularVel * sweep.seconds};
        for (const Index piece : piecesAlong(*world_, path, sweep.movingTargets)) {
            const Motion& motion = world_->motions[world_->pieces[piece].body];
            const Path target{world_->placed(piece), motion.stance.center, motion.velocity * targetSeconds,
                              motion.angularVel * targetSeconds};
            const auto time = firstTouch(target, path, 0, tolerance, iterations);
            if (!time || !sees(*world_, world_->pieces[piece].shape, filter)) continue;
            const Gap gap = meeting(target.at(*time), path.at(*time));
            hits.push_back({world_->shapeId(world_->pieces[piece].shape), world_->bodyId(world_->pieces[piece].body),
                            *time * sweep.seconds, gap.point, gap.normal});
        }
    }
    std::ranges::sort(hits, {}, [](const SweepHit& hit) {
        return std::tuple(hit.time, hit.shape, hit.normal.y, hit.normal.x, hit.point.x, hit.point.y);
    });
    IndexSet seen;
    std::erase_if(hits, [&](const SweepHit& hit) {
        const bool repeated = seen.contains(hit.shape.index);
        seen.insert(hit.shape.index);
        return repeated;
    });
    return hits;
}

Distance Space::distance(Interactor first, Interactor second, const QueryFilter& filter) const {
    const auto piecesOf = [&](Interactor interactor) {
        std::vector<std::pair<Placed, Aabb>> pieces;
        for (const Index shape : shapesOf(*world_, interactor))
            if (sees(*world_, shape, filter))
                world_->forEachPieceOfShape(shape, [&](Index piece) {
                    pieces.emplace_back(world_->placed(piece), world_->placed(piece).bounds());
                });
        if (pieces.empty())
            refuse(theQuery, "one of the two objects has no shape to measure from; give it one, or widen the filter");
        return pieces;
    };
    const auto others = piecesOf(second);
    Gap best{infinity};
    for (const auto& [piece, box] : piecesOf(first))
        for (const auto& [other, otherBox] : others) {
            if (!box.inflated(std::max(best.distance, 0.0)).overlaps(otherBox)) continue;
            if (const Gap gap = closestPoints(piece, other); gap.distance < best.distance) best = gap;
        }
    return {best.distance, best.point - best.normal * (best.distance / 2),
            best.point + best.normal * (best.distance / 2)};
}

} // namespace topple
