#pragma once

#include "broad_phase.h"
#include "manifold.h"
#include "records.h"
#include "refinement.h"
#include "solver.h"
#include "tally.h"

#include <topple/space.h>

namespace topple::detail {

/// Something that happened to one body or joint, for its listeners.
struct Notice {
    CbEvent event = CbEvent::Wake;
    ObjectKey object = 0;
    Index tags = 0;
};

struct PendingCallback {
    CbEvent event = CbEvent::Begin;
    ListenerId listener;
    ObjectKey first = 0;
    ObjectKey second = 0;
};

/// All that decides what a Space does next. The compiler's own copy of it is a snapshot.
struct State {
    static constexpr Index worldBody = 0;

    SpaceDef def;
    std::uint64_t stepCount = 0;
    double elapsed = 0;
    double stepSeconds = 1.0 / 60; ///< Of the present step or else the last, which is the best guess at the next.
    std::uint32_t lastGeneration = 0;

    Pool<BodyRecord> bodies;
    std::vector<Motion> motions; ///< By body.
    std::vector<Stride> strides; ///< By body.
    Pool<Drive> drives;
    IndexSet awakeBodies;
    IndexSet refinedBodies;   ///< Those that took extra sub-steps in the last step.
    IndexSet uncheckedBodies; ///< Those whose mass has changed since the last step.

    Pool<ShapeRecord> shapes;
    Pool<Piece> pieces;
    BroadPhase broadPhase;
    /// The last few that were made, since like shapes tend to be added together.
    std::array<std::shared_ptr<const Form>, 8> recentForms;
    std::array<std::shared_ptr<const Substance>, 8> recentSubstances;

    OrderedPool<Pair> pairs;
    OrderedPool<ContactState> contacts;
    Pool<FluidState> fluids;
    IndexSet awakePairs;
    IndexSet awakeContacts;       ///< The awake ones that are engaged in a collision.
    IndexSet specialPairs;        ///< The awake, engaged ones that are fluid or that a listener matches.
    std::vector<Index> idlePairs; ///< New ones between sleepers, which are awake for one look.
    IndexSet unmatchedPairs;      ///< Engaged ones to be matched against the listeners again.

    Pool<JointRecord> joints;
    std::vector<Link> links;             ///< By joint.
    std::vector<JointState> jointStates; ///< By joint.
    Pool<JointEnd> jointEnds;
    IndexSet awakeJoints;
    IndexSet uncheckedJoints;
    /// The joints of each assembly, in solving order: those from `assemblyStarts[i]` up to the next start.
    std::vector<Index> assemblyJoints, assemblyStarts;
    /// By body, as far as it goes: the first of the dynamic bodies that stiff welds make it one with, or none.
    std::vector<Index> weldedTo;
    bool assembliesStale = false;

    Pool<CompoundRecord> compounds;
    Pool<GroupRecord> groups;

    ListenerTable listeners;
    Tally touches;   ///< For interaction listeners.
    Tally questions; ///< For pre-listeners.
    std::vector<Notice> notices;
    /// What is left of the last step while its handlers run, so that a copy made by one of them finishes it too.
    std::vector<PendingCallback> callbacks;
    std::size_t callbacksDelivered = 0;
    std::vector<JointId> brokenJoints;

    std::uint32_t nextGeneration() { return ++lastGeneration != 0 ? lastGeneration : ++lastGeneration; }
};

/// What the narrow phase found and must leave to one thread.
struct PairChange {
    enum class Kind : std::uint8_t { Engage, Disengage, Remove };
    Index pair = none;
    Kind kind = Kind::Remove;
};

struct BoxChange {
    Index piece = none;
    Bounds box;
};

/// A fast body, and where it must stop.
struct Stop {
    Index body = none;
    float time = 1; ///< The share of the step that it keeps.
    Float2 carried; ///< How far what it hit goes on moving.
};

/// One thread's output. Slices cover a list in order, so reading them in order does not depend on their number.
struct alignas(64) Slice {
    std::vector<Index> found;
    std::vector<PiecePair> newPairs;
    std::vector<Index> due; ///< The pairs that need a proper look.
    std::vector<PairChange> pairChanges;
    std::vector<ContactState> newContacts; ///< One for each change that engages a collision.
    std::vector<BoxChange> boxChanges;
    std::vector<Stop> fastBodies;
    std::vector<Index> stillBodies;
};

/// Memory that a step works in. Nothing in it outlasts a step, so a copy of a Space starts without.
struct Scratch {
    std::vector<Slice> slices{1};
    std::vector<Index> bodies, pieces, otherPairs, specialPairs, freshPairs;
    std::vector<Index> island, stack, found;
    std::vector<std::uint32_t> marks; ///< By body: the last search that reached it.
    std::uint32_t lastMark = 0;
    std::vector<Party> parties[2];
    std::vector<Meeting> meetings, begun, ended;
    std::vector<Vec2> rings[3];
    std::vector<Impulse> fluidGains; ///< By body: the velocity that fluids add in this step.
    IslandsByLevel levels;
    Islands candidate;
    std::vector<IslandSpans> batches;
    std::vector<Index> roots, batchOfRoot, cursors;
    Solver solver;
};

struct World : State {
    enum class Phase : std::uint8_t { Idle, Stepping, Asking };

    Scratch scratch;
    Workers workers;
    StepProfile profile;
    Phase phase = Phase::Idle;
    int handlersRunning = 0;    ///< More than one if a handler steps the Space.
    std::uint64_t era = 0;      ///< Grows with each step and each assignment, which is when arbiters expire.
    std::exception_ptr failure; ///< The first exception from a user's code in this step.

    Placed placed(Index piece) const { return {pieces[piece].convex, motions[pieces[piece].body].stance.frame}; }
    const Substance& substanceOf(Index piece) const { return *shapes[pieces[piece].shape].substance; }
    bool asleep(Index body) const { return motions[body].dynamic() && !awakeBodies.contains(body); }
    /// Of a pair that has a contact, whose colour mostly spares reading the body.
    bool hasDynamicA(const Pair& pair) const {
        return pair.colour < firstAnchoredColour || motions[pair.body[0]].dynamic();
    }
    bool welded(Index a, Index b) const {
        return std::max(a, b) < weldedTo.size() && weldedTo[a] != none && weldedTo[a] == weldedTo[b];
    }
    const Drive& driveOf(Index body) const {
        static constexpr Drive undriven;
        return motions[body].driven ? drives[bodies[body].drive] : undriven;
    }

    BodyId bodyId(Index index) const { return idIn<BodyId>(bodies, index); }
    ShapeId shapeId(Index index) const { return idIn<ShapeId>(shapes, index); }
    JointId jointId(Index index) const { return idIn<JointId>(joints, index); }
    CompoundId compoundId(Index index) const { return idIn<CompoundId>(compounds, index); }
    GroupId groupId(Index index) const { return idIn<GroupId>(groups, index); }
    ListenerId listenerId(Index index) const { return idIn<ListenerId>(listeners, index); }

    // In each of these `visit` may remove what it is given, and nothing else of the list.

    template <class Visit>
    void forEachPiece(Index body, Visit&& visit) const {
        for (Index piece = motions[body].firstPiece; piece != none;) visit(std::exchange(piece, pieces[piece].next));
    }
    template <class Visit>
    void forEachPieceOfShape(Index shape, Visit&& visit) const {
        for (Index piece = shapes[shape].firstPiece; piece != none && pieces[piece].shape == shape;)
            visit(std::exchange(piece, pieces[piece].next));
    }
    template <class Visit>
    void forEachShape(Index body, Visit&& visit) const {
        forEachPiece(body, [&](Index piece) {
            if (shapes[pieces[piece].shape].firstPiece == piece) visit(pieces[piece].shape);
        });
    }
    /// visit(pair, the other side of it)
    template <class Visit>
    void forEachPairOfPiece(Index piece, Visit&& visit) const {
        for (Index link = pieces[piece].firstLink; link != none;) {
            const Index current = std::exchange(link, pairs[link / 2].nextLink[link % 2]);
            visit(current / 2, 1 - current % 2);
        }
    }
    template <class Visit>
    void forEachPair(Index body, Visit&& visit) const {
        forEachPiece(body, [&](Index piece) { forEachPairOfPiece(piece, visit); });
    }
    /// A joint that names the body twice comes twice.
    template <class Visit>
    void forEachJoint(Index body, Visit&& visit) const {
        for (Index end = bodies[body].firstEnd; end != none; end = jointEnds[end].nextOfBody)
            visit(jointEnds[end].joint);
    }
    /// Leaves out null bodies.
    template <class Visit>
    void forEachBodyOfJoint(Index joint, Visit&& visit) const {
        for (Index end = links[joint].firstEnd; end != none; end = jointEnds[end].nextOfJoint)
            if (jointEnds[end].body != none) visit(jointEnds[end].body);
    }

private:
    template <class Handle, class Records>
    static Handle idIn(const Records& records, Index index) {
        return index == none ? Handle{} : Handle{index, records[index].generation};
    }
};

} // namespace topple::detail
