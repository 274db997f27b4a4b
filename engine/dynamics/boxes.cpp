#include "operations.h"
#include "tolerances.h"

// A piece's box in the broad phase holds it now and through the coming step, with room to spare so that it
// seldom has to change. More room means fewer searches and more idle pairs.
namespace topple::detail {
namespace {

/// The spare room on every side, in pixels: this share of the piece's inner radius, within these bounds.
constexpr double roomShare = 0.15, leastRoom = 0.5, mostRoom = 4;
/// The steps of travel, after the coming one, that a box leaves room for, and the most pixels that it does.
constexpr double spareSteps = 2, mostSpareTravel = 12;
/// The most pixels of a step that a box covers. A faster body is stopped by its sweep after the solve.
constexpr double mostTravel = 512;

Vec2 limited(Vec2 travel, double most) {
    const double size = std::max(std::abs(travel.x), std::abs(travel.y));
    return size > most ? travel * (most / size) : travel;
}

void stretch(Aabb& box, Vec2 by) {
    box.include({box.min + by, box.max + by});
}

Aabb neededBox(const World& world, Aabb tight, Index body) {
    const Stride& stride = world.strides[body];
    const Motion& motion = world.motions[body];
    Aabb box = tight;
    stretch(box, limited(vectorOf(stride.rate) * world.stepSeconds, mostTravel));
    // A sensor that was crossed in one step is found in the next, by looking back.
    const Vec2 back = -vectorOf(stride.moved);
    if (std::abs(back.x) + std::abs(back.y) > motion.innerRadius) box.include({tight.min + back, tight.max + back});
    return box.inflated(contactMargin / 2 + std::min<double>(stride.rate.w * world.stepSeconds, stride.reach));
}

Bounds withRoom(const World& world, Aabb box, const Convex& convex, Index body) {
    stretch(box, limited(vectorOf(world.strides[body].rate) * (spareSteps * world.stepSeconds), mostSpareTravel));
    return Bounds::around(box.inflated(std::clamp(roomShare * convex.innerRadius, leastRoom, mostRoom)));
}

/// How far `inner` can move in any direction and stay inside `outer`; negative if it is not inside.
double clearance(const Bounds& outer, const Aabb& inner) {
    return std::min(std::min(inner.min.x - outer.minX, inner.min.y - outer.minY),
                    std::min(outer.maxX - inner.max.x, outer.maxY - inner.max.y));
}

} // namespace

Layer layerOf(const World& world, Index body) {
    if (world.motions[body].dynamic()) return world.awakeBodies.contains(body) ? Layer::Awake : Layer::Asleep;
    return world.motions[body].type == BodyType::Static ? Layer::Static : Layer::Kinematic;
}

Bounds roomyBox(const World& world, const Placed& piece, Index body) {
    if (world.motions[body].type == BodyType::Static) return Bounds::around(piece.bounds().inflated(contactMargin / 2));
    return withRoom(world, neededBox(world, piece.bounds(), body), piece.convex, body);
}

void checkBoxes(World& world, Index body, std::vector<BoxChange>& changes) {
    Motion& motion = world.motions[body];
    double slack = unbounded;
    world.forEachPiece(body, [&](Index piece) {
        const Convex& convex = world.pieces[piece].convex;
        const Aabb tight = Placed{convex, motion.stance.frame}.bounds();
        const Aabb needed = neededBox(world, tight, body);
        const Bounds roomy = withRoom(world, needed, convex, body);
        const Bounds* box = &world.broadPhase.box(piece);
        // A box also shrinks when its body has slowed down.
        if (clearance(*box, needed) < 0 || box->halfPerimeter() > 1.5F * roomy.halfPerimeter()) {
            append(changes, {piece, roomy});
            world.motions[body].boxMoved = true;
            box = &roomy;
        }
        slack = std::min(slack, clearance(*box, tight) - contactMargin / 2);
    });
    motion.boxSlack = static_cast<float>(slack);
}

void applyBoxChanges(World& world, std::vector<BoxChange>& changes) {
    for (const auto& [piece, box] : changes) world.broadPhase.move(piece, box);
    changes.clear();
}

} // namespace topple::detail
