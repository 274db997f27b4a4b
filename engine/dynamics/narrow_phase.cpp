#include "operations.h"
#include "sweep.h"
#include "tolerances.h"

// Most pairs need no geometry in a step. A far pair keeps a separating axis and a bound on the gap along it, and a
// near pair keeps its contact until the bodies have shifted (contact recycling, after Erin Catto's Box2D 3.2).
//
// A pair that would meet later in the step gets the contact of that moment, with the distance still to go as its
// separation. The solver then lands the impact in the right sub-step, with the right normal and no time lost.
namespace topple::detail {
namespace {

constexpr int sweepIterations = 16;
/// Radians. A contact is carried round by a short series, which holds this far.
constexpr float mostCarriedTurn = 0.1F;

/// Looks at the pairs of one slice, and writes to nothing but them, their contacts and the slice.
class Examiner {
public:
    Examiner(World& world, Slice& slice)
        : world_(world),
          slice_(slice),
          seconds_(static_cast<float>(world.stepSeconds)),
          anyBoxMoved_(!world.scratch.pieces.empty()) {}

    /// Sifting comes first and apart, so that it runs with hardly a branch to mispredict.
    void examine(std::span<const Index> pairs) {
        constexpr std::size_t batch = 512;
        slice_.due.resize(batch);
        for (; !pairs.empty(); pairs = pairs.subspan(std::min(batch, pairs.size()))) {
            Index* next = slice_.due.data();
            for (const Index index : pairs.first(std::min(batch, pairs.size()))) {
                *next = index;
                next += stillHolds(world_.pairs[index]) ? 0 : 1;
            }
            for (const Index index : std::span(slice_.due.data(), next)) look(index, world_.pairs[index]);
        }
    }

private:
    bool boxesOverlap(const Pair& pair) const {
        return !anyBoxMoved_ || world_.broadPhase.box(pair.piece[0]).overlaps(world_.broadPhase.box(pair.piece[1]));
    }

    bool stillHolds(Pair& pair) const {
        const Stride& a = world_.strides[pair.body[0]];
        const Stride& b = world_.strides[pair.body[1]];
        if (pair.fresh) pair.fresh = !touches(world_, pair);
        const bool holds = pair.watch == Pair::Watch::Near ? recycle(pair, a, b) : staysFar(pair, a, b);
        const bool overlap = boxesOverlap(pair);
        return holds & overlap & (pair.watch != Pair::Watch::Stale);
    }

    void look(Index index, Pair& pair) {
        if (!boxesOverlap(pair)) return append(slice_.pairChanges, {index, PairChange::Kind::Remove});
        pair.type == InteractionType::Collision ? collide(index, pair) : overlap(index, pair);
    }

    /// The most that the gap along an axis from A to B shrinks by, over a stride.
    static float closing(float axisX, float axisY, const Quad& a, const Quad& b) {
        return axisX * (a.x - b.x) + axisY * (a.y - b.y) + (a.w + b.w);
    }

    bool staysFar(Pair& pair, const Stride& a, const Stride& b) const {
        Quad& axis = pair.watched;
        axis.z -= closing(axis.x, axis.y, a.moved, b.moved);
        return axis.z > std::max(static_cast<float>(contactMargin), closing(axis.x, axis.y, a.rate, b.rate) * seconds_);
    }

    /// Carries the contact along with A, and moves its points by how B has moved against A.
    bool recycle(Pair& pair, const Stride& a, const Stride& b) const {
        const float turn = a.moved.z;
        const float sine = turn - turn * turn * turn / 6;
        const float versine = turn * turn / 2;
        const auto swing = [&](Float2 v) { return Float2{-versine * v.x - sine * v.y, sine * v.x - versine * v.y}; };
        const Float2 apart =
            pair.engaged
                ? world_.contacts[pair.record].offset
                : floatsOf(world_.motions[pair.body[1]].stance.center - world_.motions[pair.body[0]].stance.center);
        const Float2 shift{b.moved.x - a.moved.x, b.moved.y - a.moved.y};
        const Float2 slip{shift.x - swing(apart).x, shift.y - swing(apart).y};
        const float twist = b.moved.z - turn;

        Quad& drift = pair.watched;
        drift = {drift.x + slip.x, drift.y + slip.y, drift.z + twist, drift.w + turn};
        const float slid = std::abs(drift.x) + std::abs(drift.y) + std::abs(drift.z) * b.reach;
        const bool holds =
            slid <= recycleDistance && std::abs(drift.z) <= recycleAngle && std::abs(drift.w) <= mostCarriedTurn;
        if (!pair.engaged)
            return holds &&
                   (std::abs(b.rate.x - a.rate.x) + std::abs(b.rate.y - a.rate.y) + a.rate.w + b.rate.w) * seconds_ <
                       recycleDistance;

        ContactState& contact = world_.contacts[pair.record];
        const auto carry = [&](Float2& v) { v = {v.x + swing(v).x, v.y + swing(v).y}; };
        carry(contact.normal);
        carry(contact.arm[0]);
        carry(contact.arm[1]);
        const Float2 normal = contact.normal;
        for (const int i : {0, 1})
            contact.separation[i] += normal.x * slip.x + normal.y * slip.y +
                                     twist * (contact.arm[i].x * normal.y - contact.arm[i].y * normal.x);
        contact.offset = {apart.x + shift.x, apart.y + shift.y};
        return holds;
    }

    void watchFromAfar(Pair& pair, const Gap& gap) const {
        pair.watch = Pair::Watch::Far;
        pair.watched = quadOf(gap.normal, std::min<double>(gap.distance, unbounded));
    }

    Path pathOf(const Placed& piece, Index body, const Quad& stride, double scale) const {
        return {piece, world_.motions[body].stance.center, vectorOf(stride) * scale, stride.z * scale};
    }

    /// Whether the pair is swept however fast it closes.
    bool continuous(const Pair& pair) const {
        const Motion& a = world_.motions[pair.body[0]];
        const Motion& b = world_.motions[pair.body[1]];
        return !a.disableCCD && !b.disableCCD && (!a.dynamic() || a.bullet || b.bullet);
    }

    void overlap(Index index, Pair& pair) {
        const Placed a = world_.placed(pair.piece[0]);
        const Placed b = world_.placed(pair.piece[1]);
        const Gap gap = findGap(a, b);
        const bool overlaps =
            gap.distance < 0 || (!pair.engaged && pair.type == InteractionType::Sensor && crossed(pair, a, b, gap));
        watchFromAfar(pair, gap);
        if (overlaps) pair.watch = Pair::Watch::Stale;
        if (overlaps != pair.engaged)
            append(slice_.pairChanges, {index, overlaps ? PairChange::Kind::Engage : PairChange::Kind::Disengage});
    }

    /// Whether the pieces passed through each other in the last step.
    bool crossed(const Pair& pair, const Placed& a, const Placed& b, const Gap& gap) const {
        const Quad& movedA = world_.strides[pair.body[0]].moved;
        const Quad& movedB = world_.strides[pair.body[1]].moved;
        const double opened = dot(gap.normal, vectorOf(movedB) - vectorOf(movedA)) + movedA.w + movedB.w;
        if (opened < gap.distance + 2 * sweepTolerance || !continuous(pair)) return false;
        const Path backA = pathOf(a, pair.body[0], movedA, -1);
        const Path backB = pathOf(b, pair.body[1], movedB, -1);
        const auto time = firstTouch(backA, backB, -2 * sweepTolerance, sweepTolerance, sweepIterations);
        return time && findGap(backA.at(*time), backB.at(*time)).distance < 0;
    }

    void collide(Index index, Pair& pair) {
        const Placed a = world_.placed(pair.piece[0]);
        const Placed b = world_.placed(pair.piece[1]);
        const Gap gap = findGap(a, b, 2 * contactMargin);
        pair.foreseen = false;
        if (gap.distance <= contactMargin) {
            pair.watch = Pair::Watch::Near;
            pair.watched = {};
            const Manifold manifold = seamlessManifold(world_, pair, a, b, gap, slice_.found);
            if (manifold.count > 0)
                return keep(index, pair, manifold, world_.motions[pair.body[0]].stance.center,
                            world_.motions[pair.body[1]].stance.center);
        } else {
            watchFromAfar(pair, gap);
        }
        if (!foresee(index, pair, a, b, gap) && pair.engaged)
            append(slice_.pairChanges, {index, PairChange::Kind::Disengage});
    }

    bool foresee(Index index, Pair& pair, const Placed& a, const Placed& b, const Gap& gap) {
        const Quad& rateA = world_.strides[pair.body[0]].rate;
        const Quad& rateB = world_.strides[pair.body[1]].rate;
        const Float2 axis = floatsOf(gap.normal);
        if (closing(axis.x, axis.y, rateA, rateB) * seconds_ < std::max(gap.distance, 0.0) + contactSlop) return false;
        // Other pairs look ahead only far enough to keep an impact from starting deep.
        const Motion& motionA = world_.motions[pair.body[0]];
        const Motion& motionB = world_.motions[pair.body[1]];
        if (!continuous(pair) && (motionA.disableCCD || motionB.disableCCD ||
                                  gap.distance > 2 * std::min(a.convex.innerRadius, b.convex.innerRadius)))
            return false;

        const Path pathA = pathOf(a, pair.body[0], rateA, seconds_);
        const Path pathB = pathOf(b, pair.body[1], rateB, seconds_);
        // Corners that would slip past each other where they are may still meet once they overlap.
        const double target = gap.distance > contactMargin ? 0 : std::min(gap.distance, 0.0) - contactSlop;
        const auto time = firstTouch(pathA, pathB, target, sweepTolerance, sweepIterations);
        if (!time) return false;
        const Placed thenA = pathA.at(*time);
        const Placed thenB = pathB.at(*time);
        const Gap then = findGap(thenA, thenB);
        if (then.distance > contactMargin) return false;
        Manifold manifold = seamlessManifold(world_, pair, thenA, thenB, then, slice_.found);
        if (manifold.count == 0) return false;

        const Vec2 centerA = pathA.center + pathA.travel * *time;
        const Vec2 centerB = pathB.center + pathB.travel * *time;
        for (ManifoldPoint& point : manifold.points) {
            const Vec2 travel = pathB.travel + perp(point.position - centerB) * pathB.turn - pathA.travel -
                                perp(point.position - centerA) * pathA.turn;
            point.separation -= dot(manifold.normal, travel) * *time;
        }
        // Only a spin that the contact's straight line cannot follow makes a gap look like an overlap.
        for (ManifoldPoint& point : manifold.points)
            point.separation = std::max(point.separation, std::min(gap.distance, 0.0));
        pair.foreseen = true;
        pair.watch = Pair::Watch::Stale;
        keep(index, pair, manifold, centerA, centerB);
        return true;
    }

    /// Puts the manifold into the pair's contact, or a new one. A point that was there before keeps its force.
    void keep(Index index, Pair& pair, const Manifold& manifold, Vec2 centerA, Vec2 centerB) {
        if (!pair.engaged) {
            append(slice_.pairChanges, {index, PairChange::Kind::Engage});
            append(slice_.newContacts, {});
            mixMaterials(world_, pair, slice_.newContacts.back());
        }
        ContactState& contact = pair.engaged ? world_.contacts[pair.record] : slice_.newContacts.back();
        const ContactLoads before = contact.force;
        const std::uint32_t features[2] = {pair.features[0], pair.features[1]};
        contact.normal = floatsOf(manifold.normal);
        contact.offset = floatsOf(centerB - centerA);
        for (const Index i : {0U, 1U}) {
            const bool present = i < manifold.count;
            const ManifoldPoint& point = manifold.points[present ? i : 0];
            contact.arm[i] = floatsOf(point.position - centerB);
            contact.separation[i] = present ? static_cast<float>(point.separation) : absentPoint;
            pair.features[i] = present ? point.features : none;
            contact.force.normal[i] = !present                        ? 0
                                      : point.features == features[0] ? before.normal[0]
                                      : point.features == features[1] ? before.normal[1]
                                                                      : 0;
        }
    }

    World& world_;
    Slice& slice_;
    float seconds_;
    bool anyBoxMoved_;
};

void applyChanges(World& world, Slice& slice) {
    const ContactState* contact = slice.newContacts.data();
    for (const auto [pair, kind] : slice.pairChanges) {
        if (kind == PairChange::Kind::Remove) removePair(world, pair);
        if (kind == PairChange::Kind::Disengage) disengage(world, pair);
        if (kind != PairChange::Kind::Engage) continue;
        engage(world, pair, world.pairs[pair].type == InteractionType::Collision ? contact++ : nullptr);
        append(world.scratch.freshPairs, pair);
    }
    slice.pairChanges.clear();
    slice.newContacts.clear();
}

/// Minus infinity beats plus infinity.
double mixElasticity(double a, double b) {
    return a == -infinity || b == -infinity ? 0 : std::clamp(a / 2 + b / 2, 0.0, 1.0);
}

float mixFriction(double a, double b) {
    return static_cast<float>(std::min(a == b ? a : std::sqrt(a * b), 1e12));
}

} // namespace

void mixMaterials(const Material& a, const Material& b, bool round, ContactState& contact) {
    contact.elasticity = static_cast<float>(mixElasticity(a.elasticity, b.elasticity));
    contact.staticFriction = mixFriction(a.staticFriction, b.staticFriction);
    contact.dynamicFriction = mixFriction(a.dynamicFriction, b.dynamicFriction);
    contact.rollingFriction = round ? mixFriction(a.rollingFriction, b.rollingFriction) : 0;
}

void mixMaterials(const World& world, const Pair& pair, ContactState& contact) {
    const bool round = world.pieces[pair.piece[0]].convex.radius > 0 || world.pieces[pair.piece[1]].convex.radius > 0;
    mixMaterials(world.substanceOf(pair.piece[0]).material, world.substanceOf(pair.piece[1]).material, round, contact);
    mixSurfaces(world, pair, contact);
}

void mixSurfaces(const World& world, const Pair& pair, ContactState& contact) {
    const Vec2 surface = world.driveOf(pair.body[0]).surfaceVel + world.driveOf(pair.body[1]).surfaceVel;
    contact.surfaceTangent = static_cast<float>(surface.x);
    contact.surfaceNormal = static_cast<float>(surface.y);
}

void updateContacts(World& world) {
    Scratch& scratch = world.scratch;
    world.awakeContacts.listInto(scratch.levels[0].pairs);
    world.awakePairs.listInto(scratch.otherPairs, world.awakeContacts);
    scratch.freshPairs.clear();
    for (const std::span<const Index> pairs : {std::span(scratch.levels[0].pairs), std::span(scratch.otherPairs)}) {
        world.workers.run(pairs.size(), 256, [&](std::size_t first, std::size_t last, std::size_t slice) {
            Examiner(world, scratch.slices[slice]).examine(pairs.subspan(first, last - first));
        });
        for (Slice& slice : scratch.slices) applyChanges(world, slice);
    }
}

void wakeTouched(World& world) {
    for (const std::vector<Index>* pairs : {&world.scratch.freshPairs, &world.scratch.specialPairs})
        for (const Index pair : *pairs)
            for (const Index body : world.pairs[pair].body)
                if (world.pairs[pair].binds() && world.asleep(body)) wake(world, body);
}

bool touches(const World& world, const Pair& pair) {
    if (!pair.engaged || pair.type != InteractionType::Collision) return pair.engaged;
    if (pair.foreseen && pair.ignored) return true;
    const ContactState& contact = world.contacts[pair.record];
    return contact.impulse.normal[0] + contact.impulse.normal[1] > 0 ||
           (!pair.foreseen && std::min(contact.separation[0], contact.separation[1]) <= contactSlop);
}

} // namespace topple::detail
