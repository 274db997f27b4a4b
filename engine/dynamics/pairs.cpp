#include "operations.h"

namespace topple::detail {
namespace {

Index ignoringJoint(const World& world, Index bodyA, Index bodyB) {
    if (world.bodies[bodyA].endCount > world.bodies[bodyB].endCount) std::swap(bodyA, bodyB);
    Index found = none;
    world.forEachJoint(bodyA, [&](Index joint) {
        const Link& link = world.links[joint];
        if (!link.ignore) return;
        if (link.body[0] == bodyB || link.body[1] == bodyB) found = joint;
        if (link.model.bodyCount > 2)
            world.forEachBodyOfJoint(joint, [&](Index body) { found = body == bodyB ? joint : found; });
    });
    return found;
}

/// Two walkers that each climb their own line and then the other's meet at the nearest common group, or at none.
Index commonGroup(const World& world, Index groupA, Index groupB) {
    if (groupA == none || groupB == none) return none;
    Index a = groupA;
    for (Index b = groupB; a != b;) {
        a = a == none ? groupB : world.groups[a].parent;
        b = b == none ? groupA : world.groups[b].parent;
    }
    return a;
}

ColourSet* coloursOf(World& world, Index body) {
    return world.motions[body].dynamic() ? &world.strides[body].contactColours : nullptr;
}

void addPair(World& world, Index pieceA, Index pieceB) {
    const auto type = interactionOf(world, world.pieces[pieceA].shape, world.pieces[pieceB].shape).type;
    if (!type) return;
    if (!world.motions[world.pieces[pieceB].body].dynamic()) std::swap(pieceA, pieceB);
    const Index index =
        world.pairs.add({{world.pieces[pieceA].body, world.pieces[pieceB].body}, {pieceA, pieceB}, {}, none, *type},
                        pieceB, world.pieces.extent());
    for (const Index side : {0U, 1U}) {
        const Index next = std::exchange(world.pieces[world.pairs[index].piece[side]].firstLink, 2 * index + side);
        world.pairs[index].nextLink[side] = next;
        if (next != none) world.pairs[next / 2].previousLink[next % 2] = 2 * index + side;
    }
    // Even between sleepers a new pair gets one look.
    world.awakePairs.insert(index);
    if (!world.awakeBodies.contains(world.pieces[pieceA].body) &&
        !world.awakeBodies.contains(world.pieces[pieceB].body))
        world.idlePairs.push_back(index);
}

void dropPair(World& world, Index pair) {
    for (const Index body : world.pairs[pair].body)
        if (world.pairs[pair].binds() && world.motions[body].dynamic()) wake(world, body);
    removePair(world, pair);
}

} // namespace

Index nearestGroup(const World& world, Index shape) {
    const BodyRecord& body = world.bodies[world.shapes[shape].body];
    Index group = world.shapes[shape].group != none ? world.shapes[shape].group : body.group;
    for (Index compound = body.compound; group == none && compound != none; compound = world.compounds[compound].parent)
        group = world.compounds[compound].group;
    return group;
}

Interaction interactionOf(const World& world, Index shapeA, Index shapeB) {
    using enum InteractionRule;
    const Index bodyA = world.shapes[shapeA].body;
    const Index bodyB = world.shapes[shapeB].body;
    const BodyType typeA = world.motions[bodyA].type;
    const BodyType typeB = world.motions[bodyB].type;
    if (bodyA == bodyB) return {{}, SameBody};
    if (typeA == BodyType::Static && typeB == BodyType::Static) return {{}, BothStatic};
    if (const Index joint = world.joints.count() > 0 ? ignoringJoint(world, bodyA, bodyB) : none; joint != none)
        return {{}, JointIgnores, world.jointId(joint)};
    const Index group =
        world.groups.count() > 0 ? commonGroup(world, nearestGroup(world, shapeA), nearestGroup(world, shapeB)) : none;
    if (group != none && world.groups[group].ignore) return {{}, GroupIgnores, {}, world.groupId(group)};

    const Substance& a = *world.shapes[shapeA].substance;
    const Substance& b = *world.shapes[shapeB].substance;
    if ((a.sensor || b.sensor) && a.filter.senses(b.filter)) return {InteractionType::Sensor, Sensor};
    if (typeA != BodyType::Dynamic && typeB != BodyType::Dynamic) return {{}, NeitherDynamic};
    if ((a.fluid || b.fluid) && a.filter.flowsWith(b.filter)) return {InteractionType::Fluid, Fluid};
    if (a.filter.collidesWith(b.filter)) return {InteractionType::Collision, Collision};
    return {{}, FiltersDisagree};
}

void findNewPairs(World& world) {
    std::vector<Index>& moved = world.scratch.pieces;
    world.broadPhase.listMoved(moved);
    world.workers.run(moved.size(), 64, [&](std::size_t first, std::size_t last, std::size_t sliceIndex) {
        Slice& slice = world.scratch.slices[sliceIndex];
        for (const Index piece : std::span(moved).subspan(first, last - first)) {
            const auto known = static_cast<std::ptrdiff_t>(slice.newPairs.size());
            world.broadPhase.findPairs(piece, slice.found, slice.newPairs);
            // The order found depends on the trees' shapes, which may differ between standard libraries.
            std::sort(slice.newPairs.begin() + known, slice.newPairs.end());
        }
    });
    world.broadPhase.settle();
    for (Slice& slice : world.scratch.slices) {
        for (const auto [first, second] : slice.newPairs) addPair(world, first, second);
        slice.newPairs.clear();
    }
}

void removePair(World& world, Index index) {
    disengage(world, index);
    const Pair& pair = world.pairs[index];
    for (const Index side : {0U, 1U}) {
        const Index next = pair.nextLink[side];
        const Index previous = pair.previousLink[side];
        (previous == none ? world.pieces[pair.piece[side]].firstLink
                          : world.pairs[previous / 2].nextLink[previous % 2]) = next;
        if (next != none) world.pairs[next / 2].previousLink[next % 2] = previous;
    }
    world.awakePairs.erase(index);
    world.pairs.remove(index);
}

void engage(World& world, Index index, const ContactState* contact) {
    Pair& pair = world.pairs[index];
    pair.engaged = true;
    pair.fresh = true;
    if (pair.type == InteractionType::Collision) {
        pair.record = world.contacts.add(*contact, pair.piece[1], world.pieces.extent());
        world.awakeContacts.insert(index);
        pair.colour = claimColour(coloursOf(world, pair.body[0]), coloursOf(world, pair.body[1]));
    } else if (pair.type == InteractionType::Fluid) {
        pair.record = world.fluids.add();
        world.specialPairs.insert(index);
    }
    if (world.listeners.hasAnyAboutPairs()) world.unmatchedPairs.insert(index);
}

void disengage(World& world, Index index) {
    Pair& pair = world.pairs[index];
    if (!pair.engaged) return;
    pair.engaged = false;
    unmatch(world, index);
    if (pair.type == InteractionType::Collision) {
        world.contacts.remove(pair.record);
        world.awakeContacts.erase(index);
        releaseColour(pair.colour, coloursOf(world, pair.body[0]), coloursOf(world, pair.body[1]));
    } else if (pair.type == InteractionType::Fluid) {
        world.fluids.remove(pair.record);
    }
    pair.record = none;
    pair.fresh = pair.foreseen = pair.ignored = false;
    world.specialPairs.erase(index);
    world.unmatchedPairs.erase(index);
}

void setPairAwake(World& world, Index index, bool awake) {
    const Pair& pair = world.pairs[index];
    world.awakePairs.set(index, awake);
    world.awakeContacts.set(index, awake && pair.engaged && pair.type == InteractionType::Collision);
    world.specialPairs.set(index,
                           awake && pair.engaged && (pair.heard || pair.asked || pair.type == InteractionType::Fluid));
}

void dropPairs(World& world, Index piece) {
    world.forEachPairOfPiece(piece, [&](Index pair, Index) { dropPair(world, pair); });
}

void refilterBetween(World& world, Index bodyA, Index bodyB) {
    // A static body may have a great many pieces and pairs.
    if (world.motions[bodyA].type == BodyType::Static) std::swap(bodyA, bodyB);
    if (world.motions[bodyA].type == BodyType::Static || world.motions[bodyB].firstPiece == none) return;
    world.forEachPair(bodyA, [&](Index pair, Index otherSide) {
        if (world.pairs[pair].body[otherSide] == bodyB) dropPair(world, pair);
    });
    std::vector<Index> near;
    world.forEachPiece(bodyA, [&](Index piece) {
        near.clear();
        world.broadPhase.query(layerOf(world, bodyB), world.broadPhase.box(piece), near);
        std::ranges::sort(near);
        for (const Index other : near)
            if (world.pieces[other].body == bodyB && world.broadPhase.offered(piece, other))
                addPair(world, std::min(piece, other), std::max(piece, other));
    });
}

void refilterShape(World& world, Index shape) {
    world.forEachPieceOfShape(shape, [&](Index piece) {
        dropPairs(world, piece);
        world.broadPhase.forget(piece);
    });
}

void refilterBody(World& world, Index body) {
    world.forEachShape(body, [&](Index shape) { refilterShape(world, shape); });
}

} // namespace topple::detail
