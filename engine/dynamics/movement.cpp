#include "operations.h"
#include "sweep.h"
#include "tolerances.h"

// Moves the bodies to where the solver sent them.
//
// The narrow phase has foreseen the impacts of the velocities that the step began with. A body that was struck or
// that rebounded within the step may still be on its way through a wall, so each fast body is swept once more and
// stopped at the first thing that it would sink deep into. It keeps its velocity, and collides in the next step.
namespace topple::detail {
namespace {

/// px/s. A body is still while no part of it moves faster.
constexpr double stillSpeed = 0.2;
/// The share of its inner radius that a piece may sink in by, and so may travel without a sweep.
constexpr double sinkShare = 0.5;
/// px/s and rad/s. Faster than this, floats would overflow.
constexpr double topSpeed = 1e9;
constexpr int sweepIterations = 24;

float extentOf(const Quad& stride) {
    return std::abs(stride.x) + std::abs(stride.y) + stride.w;
}

void shift(Motion& motion, Vec2 travel, double turn) {
    Stance& stance = motion.stance;
    const Vec2 arm = stance.frame.vector(motion.localCenter);
    stance.center += travel;
    stance.angle += turn;
    stance.frame.turn = turned(stance.frame.turn, turnOf(turn));
    stance.frame.origin += travel + (arm - stance.frame.vector(motion.localCenter));
}

void keepSane(Motion& motion, Quad& moved) {
    if (std::abs(motion.velocity.x) + std::abs(motion.velocity.y) + std::abs(motion.angularVel) + extentOf(moved) +
            std::abs(moved.z) <=
        topSpeed)
        return;
    const auto sane = [](double value) { return std::isnan(value) ? 0 : std::clamp(value, -topSpeed, topSpeed); };
    motion.velocity = {sane(motion.velocity.x), sane(motion.velocity.y)};
    motion.angularVel = sane(motion.angularVel);
    moved = quadOf({sane(moved.x), sane(moved.y)}, sane(moved.z));
}

void halt(Motion& motion, Quad& moved) {
    motion.velocity = {};
    motion.angularVel = 0;
    moved = {};
}

/// Stops a body at the limit that it has just crossed, beyond which no pose can be set or saved.
void park(Motion& motion, Quad& moved, Vec2 start) {
    const auto within = [](double value) { return std::clamp(value, -maxCoordinate, maxCoordinate); };
    Frame& frame = motion.stance.frame;
    frame.origin = {within(frame.origin.x), within(frame.origin.y)};
    motion.stance.center = frame.point(motion.localCenter);
    motion.parked = true;
    const float turn = moved.z;
    halt(motion, moved);
    moved = quadOf(frame.origin - start, turn);
}

void refitBoxes(World& world, Index body, Slice& slice) {
    Motion& motion = world.motions[body];
    const Stride& stride = world.strides[body];
    motion.boxSlack -= extentOf(stride.moved);
    if (motion.boxSlack < extentOf(stride.rate) * world.stepSeconds) checkBoxes(world, body, slice.boxChanges);
}

bool isStill(const Motion& motion, const Stride& stride, double seconds) {
    if (!motion.dynamic()) return motion.velocity == Vec2{} && motion.angularVel == 0;
    const double across = 2.0 * std::max(stride.reach, std::min(motion.innerRadius, 1e3F));
    const auto slow = [&](const Quad& motionOver, double limit) {
        return dot(vectorOf(motionOver), vectorOf(motionOver)) <= limit * limit &&
               std::abs(motionOver.z) * across <= limit;
    };
    return slow(stride.rate, stillSpeed) && slow(stride.moved, stillSpeed * seconds);
}

void advance(World& world, Index body, Slice& slice) {
    Motion& motion = world.motions[body];
    Stride& stride = world.strides[body];
    const Vec2& origin = motion.stance.frame.origin;
    const Vec2 start = origin;
    if (motion.parked) {
        halt(motion, stride.moved);
    } else if (motion.dynamic()) {
        keepSane(motion, stride.moved);
        shift(motion, vectorOf(stride.moved), stride.moved.z);
    } else {
        stride.moved = quadOf(motion.velocity * world.stepSeconds, motion.angularVel * world.stepSeconds);
        shift(motion, motion.velocity * world.stepSeconds, motion.angularVel * world.stepSeconds);
    }
    if (std::max(std::abs(origin.x), std::abs(origin.y)) > maxCoordinate) park(motion, stride.moved, start);
    stride.moved.w = std::abs(stride.moved.z) * stride.reach;
    stride.rate = quadOf(motion.velocity, motion.angularVel, std::abs(motion.angularVel) * stride.reach);
    motion.boxMoved = false;

    const bool counts = (world.def.sleep || !motion.dynamic()) && isStill(motion, stride, world.stepSeconds);
    motion.stillSteps = counts ? static_cast<std::uint16_t>(std::min(motion.stillSteps + 1, 0xffff)) : 0;
    if (counts) append(slice.stillBodies, body);

    if (motion.dynamic() && !motion.disableCCD && !motion.parked &&
        extentOf(stride.moved) > sinkShare * motion.innerRadius)
        append(slice.fastBodies, {body});
    else
        refitBoxes(world, body, slice);
}

/// The way that a piece came in this step.
Path pathTaken(const World& world, Index piece) {
    const Index body = world.pieces[piece].body;
    const Quad& moved = world.strides[body].moved;
    const Vec2 center = world.motions[body].stance.center;
    const Path back{world.placed(piece), center, -vectorOf(moved), -moved.z};
    return {back.at(1), center + back.travel, vectorOf(moved), moved.z};
}

bool blocks(const World& world, Index piece, Index obstacle) {
    if (world.motions[world.pieces[obstacle].body].disableCCD) return false;
    if (interactionOf(world, world.pieces[piece].shape, world.pieces[obstacle].shape).type !=
        InteractionType::Collision)
        return false;
    // What a body is passing through may be many pieces, or a row of tiles, of which the next has yet to be met.
    const bool asked = hasPreListener(world, piece, obstacle);
    bool ignored = false;
    bool accepted = false;
    world.forEachPairOfPiece(piece, [&](Index index, Index otherSide) {
        const Pair& pair = world.pairs[index];
        const bool same = pair.piece[otherSide] == obstacle;
        ignored = ignored || (pair.ignored && (same || asked));
        accepted = accepted || (same && pair.collides());
    });
    return accepted || !ignored;
}

void sweepPiece(const World& world, Index piece, Stop& stop, std::vector<Index>& found) {
    const Quad& moved = world.strides[stop.body].moved;
    const Motion& motion = world.motions[stop.body];
    // A disc round a lone piece spares reading its vertices, which are seldom in the cache.
    const double around = world.strides[stop.body].reach + world.pieces[piece].convex.radius;
    Aabb swept = motion.manyPieces
                     ? world.placed(piece).bounds().inflated(std::min(moved.w, world.strides[stop.body].reach))
                     : Aabb{motion.stance.center, motion.stance.center}.inflated(around);
    swept.include({swept.min - vectorOf(moved), swept.max - vectorOf(moved)});
    const Bounds box = Bounds::around(swept);
    found.clear();
    for (const Layer layer : {Layer::Static, Layer::Kinematic, Layer::Awake, Layer::Asleep})
        if (layer <= Layer::Kinematic || motion.bullet) world.broadPhase.query(layer, box, found);
    if (found.empty()) return;

    std::ranges::sort(found);
    const Path path = pathTaken(world, piece);
    const double allowed = std::max(sinkShare * path.start.convex.innerRadius, contactSlop);
    for (const Index obstacle : found) {
        if (world.pieces[obstacle].body == stop.body) continue;
        const Path other = pathTaken(world, obstacle);
        const double gap = findGap(other.start, path.start).distance;
        auto time = firstTouch(other, path, std::min(gap, 0.0) - allowed, allowed / 4, sweepIterations);
        // Running out of iterations, as a spinning body that hugs a surface does, is no sign of a hit.
        if (!time || findGap(other.at(*time), path.at(*time)).distance > std::min(gap, 0.0) - allowed / 2 ||
            !blocks(world, piece, obstacle))
            continue;
        if (gap > contactSlop) time = firstTouch(other, path, 0, sweepTolerance, sweepIterations).value_or(*time);
        if (*time < stop.time) stop = {stop.body, static_cast<float>(*time), floatsOf(other.travel * (1 - *time))};
    }
}

void applyStop(World& world, const Stop& stop) {
    Quad& moved = world.strides[stop.body].moved;
    const Vec2 back = vectorOf(moved) * (stop.time - 1) + vectorOf(stop.carried);
    shift(world.motions[stop.body], back, moved.z * (stop.time - 1));
    moved = quadOf(vectorOf(moved) + back, moved.z * stop.time, moved.w * stop.time);
}

} // namespace

void moveBodies(World& world) {
    std::vector<Index>& bodies = world.scratch.bodies;
    std::vector<Slice>& slices = world.scratch.slices;
    world.awakeBodies.listInto(bodies);
    world.workers.run(bodies.size(), 256, [&](std::size_t first, std::size_t last, std::size_t slice) {
        for (const Index body : std::span(bodies).subspan(first, last - first)) advance(world, body, slices[slice]);
    });

    std::vector<Stop>& fast = slices.front().fastBodies;
    for (Slice& slice : std::span(slices).subspan(1)) {
        for (const Stop& stop : slice.fastBodies) append(fast, stop);
        slice.fastBodies.clear();
    }
    // Every sweep sees the bodies where the solver left them, so none is stopped until all are swept.
    world.workers.run(fast.size(), 64, [&](std::size_t first, std::size_t last, std::size_t slice) {
        for (Stop& stop : std::span(fast).subspan(first, last - first))
            world.forEachPiece(stop.body, [&](Index piece) { sweepPiece(world, piece, stop, slices[slice].found); });
    });
    world.workers.run(fast.size(), 128, [&](std::size_t first, std::size_t last, std::size_t slice) {
        for (const Stop& stop : std::span(fast).subspan(first, last - first)) {
            if (stop.time < 1) applyStop(world, stop);
            checkBoxes(world, stop.body, slices[slice].boxChanges);
        }
    });
    fast.clear();
    for (Slice& slice : slices) applyBoxChanges(world, slice.boxChanges);
}

} // namespace topple::detail
