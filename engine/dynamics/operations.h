#pragma once

#include "world.h"

// What the parts of a Space do for each other, by file. Arguments are indices that have been checked.
namespace topple::detail {

// bodies.cpp
Index createBody(World& world, const BodyDef& def);
void destroyBody(World& world, Index body);
struct MassMoments {
    double mass = 0;
    Vec2 centroid;      ///< Local to the body.
    double inertia = 0; ///< About the centroid.
};
MassMoments massOfShapes(const World& world, Index body);
/// Works out the mass, centre and reach from the shapes. The origin stays where it is.
void weigh(World& world, Index body);
/// Puts the body's origin at a pose, without passing through what lies between.
void place(World& world, Index body, Vec2 position, double rotation);
/// To be called when a body's velocity, or anything that acts on it, has changed.
void disturb(World& world, Index body);
Drive& driveToChange(World& world, Index body);
void requireMovable(const World& world, Index body);

// shapes.cpp
/// The part of making a shape that can fail. It changes nothing that matters.
ShapeRecord prepareShape(World& world, const ShapeDef& def);
std::shared_ptr<const Form> makeForm(World& world, const Geometry& geometry);
std::shared_ptr<const Substance> makeSubstance(World& world, const Substance& substance, Subject subject);
/// The caller then weighs the body.
Index attachShape(World& world, Index body, ShapeRecord shape);
void detachShape(World& world, Index shape);
void reshape(World& world, Index shape, std::shared_ptr<const Form> form);
void detachAllShapes(World& world, Index body);

// joints.cpp
Index createJoint(World& world, const Constraint& constraint, const JointSettings& settings);
void changeJoint(World& world, Index joint, const Constraint& constraint, const JointSettings& settings);
void destroyJoint(World& world, Index joint);
void setJointActive(World& world, Index joint, bool active);
JointSettings settingsOf(const World& world, Index joint);
double jointError(const World& world, Index joint);
double jointImpulse(const World& world, Index joint);
Impulse jointImpulseOn(const World& world, Index joint, Index body);
/// Breaks the awake joints that are stretched too far, or else those that bore too much in this step.
void breakJoints(World& world, bool underForce);

// assemblies.cpp
/// Chooses which joints the direct solver takes, and their order.
void planAssemblies(World& world);

// api/compound.cpp
void leave(std::vector<Index>& members, Index member);
/// The compound and all those inside it, each after its parent.
std::vector<Index> compoundsWithin(const World& world, Index compound);

// boxes.cpp
Layer layerOf(const World& world, Index body);
Bounds roomyBox(const World& world, const Placed& piece, Index body);
/// Appends the new boxes that the body's pieces need. Safe on several threads for different bodies.
void checkBoxes(World& world, Index body, std::vector<BoxChange>& changes);
void applyBoxChanges(World& world, std::vector<BoxChange>& changes);

// pairs.cpp
/// The shape's own group, or else its body's, or else that of the nearest compound with one.
Index nearestGroup(const World& world, Index shape);
Interaction interactionOf(const World& world, Index shapeA, Index shapeB);
void findNewPairs(World& world);
void removePair(World& world, Index pair);
/// `contact` is read only for a collision.
void engage(World& world, Index pair, const ContactState* contact);
void disengage(World& world, Index pair);
void setPairAwake(World& world, Index pair, bool awake);
/// Removes the piece's pairs, and wakes what it acted on.
void dropPairs(World& world, Index piece);
/// Has a shape's or a body's pairs found and judged afresh, after a change to the rules between them.
void refilterShape(World& world, Index shape);
void refilterBody(World& world, Index body);
void refilterBetween(World& world, Index bodyA, Index bodyB);

// narrow_phase.cpp
void updateContacts(World& world);
/// Wakes the sleepers that new and newly accepted contacts act on.
void wakeTouched(World& world);
/// Only a `round` pair has rolling friction.
void mixMaterials(const Material& a, const Material& b, bool round, ContactState& contact);
void mixMaterials(const World& world, const Pair& pair, ContactState& contact);
void mixSurfaces(const World& world, const Pair& pair, ContactState& contact);
/// Whether an engaged pair really met in the last step, rather than just came near.
bool touches(const World& world, const Pair& pair);

// seams.cpp
/// The manifold across the gap, as it would be if each piece and those that it adjoins were one solid.
/// `found` is scratch.
Manifold seamlessManifold(const World& world, const Pair& pair, const Placed& a, const Placed& b, const Gap& gap,
                          std::vector<Index>& found);

// fluids.cpp
void measureOverlaps(World& world);
/// Works out buoyancy and drag, and leaves their effect in Scratch::fluidGains.
void applyFluids(World& world);

// solve.cpp
/// What gravity, forces and the space's drag do to a body's velocity in a second.
Impulse accelerationOf(const World& world, Index body);
/// Sets each awake body's new velocity, and leaves in its Stride how far it is to move.
void solveConstraints(World& world);

// movement.cpp
void moveBodies(World& world);

// islands.cpp
/// Wakes a dynamic body's island, or a kinematic body and what it acts on, or just what a static body acts on.
void wake(World& world, Index body);
void sleepStillIslands(World& world);
/// Starts a search: no body bears the mark that this returns.
std::uint32_t newMark(World& world);

// hearing.cpp
/// Takes a pair out of the listeners' tallies. If it is still engaged, the next step matches it again.
void unmatch(World& world, Index pair);
void unmatchBody(World& world, Index body);
void unmatchAll(World& world);
bool hasPreListener(const World& world, Index pieceA, Index pieceB);
void askPreListeners(World& world, Space& space);
void notice(World& world, CbEvent event, ObjectKey object, Index tags);
/// Tallies what touches, and lists the step's callbacks in their order.
void gatherCallbacks(World& world);
void deliverCallbacks(World& world, Space& space);

// step.cpp
void step(World& world, Space& space, double seconds);

/// Calls `visit` with each body that acts on this one through a contact, a fluid or an active joint.
template <class Visit>
void forEachNeighbour(const World& world, Index body, Visit&& visit) {
    world.forEachPair(body, [&](Index pair, Index otherSide) {
        if (world.pairs[pair].binds()) visit(world.pairs[pair].body[otherSide]);
    });
    world.forEachJoint(body, [&](Index joint) {
        if (world.links[joint].active) world.forEachBodyOfJoint(joint, visit);
    });
}

inline Quad quadOf(Vec2 linear, double angular, double last = 0) {
    return {static_cast<float>(linear.x), static_cast<float>(linear.y), static_cast<float>(angular),
            static_cast<float>(last)};
}

inline Float2 floatsOf(Vec2 v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y)};
}

template <class Floats>
Vec2 vectorOf(const Floats& floats) {
    return {floats.x, floats.y};
}

} // namespace topple::detail
