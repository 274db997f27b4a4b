#pragma once

#include "colouring.h"
#include "constraint_state.h"
#include "form.h"
#include "joint_model.h"

#include <topple/body.h>

// What a Space stores. A thing is split by how often it is touched, and records refer to each other by index.
// A record whose generation is 0 is free.
namespace topple::detail {

/// What every step reads and writes of an awake body.
struct Motion {
    Stance stance;
    Vec2 localCenter;
    Vec2 velocity;
    double angularVel = 0;
    float invMass = 0; ///< 0 unless it is dynamic and allowed to move.
    float invInertia = 0;
    float gravityScale = 1;
    float innerRadius = 0; ///< The least of its pieces'.
    float boxSlack = 0;    ///< How far it can go before a piece might leave its box in the broad phase.
    Index firstPiece = none;
    std::uint16_t stillSteps = 0;
    BodyType type = BodyType::Static;
    bool bullet : 1 = false;
    bool disableCCD : 1 = false;
    bool driven : 1 = false;   ///< It has a Drive.
    bool boxMoved : 1 = false; ///< Since its pairs were last looked at.
    bool manyPieces : 1 = false;
    bool parked : 1 = false; ///< It has reached the coordinate limit.

    bool dynamic() const { return type == BodyType::Dynamic; }
};

/// What a pair needs to know of a body to tell whether it must look again. In each Quad, z is a turn and w is the
/// most that this turn shifts the surface.
struct Stride {
    Quad moved;      ///< In the last step.
    Quad rate;       ///< In a second, at its present velocity.
    Index slot = 0;  ///< Its index in the solver. Until it is loaded there, planning uses it for notes of its own.
    float reach = 0; ///< The furthest that turning by a radian can shift its surface, in pixels.
    ColourSet contactColours = 0;
};

/// What few bodies have.
struct Drive {
    Vec2 force;
    double torque = 0;
    Impulse once; ///< A force and a torque for the next step only.
    Vec2 surfaceVel;
    Vec2 kinematicVel;
    double kinAngVel = 0;
};

/// What was last decided about refining a body's island.
struct Verdict {
    std::uint32_t since = 0; ///< The step, modulo 2³².
    int level = 0;           ///< Negative if the island is too large.
};

struct BodyRecord {
    std::uint32_t generation = 0;
    Index tags = 0;
    Index compound = none;
    Index group = none;
    Index lastPiece = none;
    Index firstEnd = none;
    Index endCount = 0;
    Index drive = none;
    double mass = 0;
    double inertia = 0;
    double gravityScale = 1;
    std::uint64_t userData = 0;
    ColourSet jointColours = 0;
    Verdict verdict;
    bool massGiven = false;
    bool inertiaGiven = false;
    bool allowMovement = true;
    bool allowRotation = true;
};

/// Never changed, so that like shapes can share one.
struct Substance {
    Material material;
    Filter filter;
    bool sensor = false;
    std::optional<Fluid> fluid;

    friend bool operator==(const Substance&, const Substance&) = default;
};

struct ShapeRecord {
    std::uint32_t generation = 0;
    Index tags = 0;
    Index body = none;
    Index group = none;
    Index firstPiece = none;
    std::shared_ptr<const Form> form;
    std::shared_ptr<const Substance> substance;
    std::uint64_t userData = 0;
};

/// A body's pieces form one list, in which those of a shape are together and the shapes are in order.
struct Piece {
    Convex convex;
    Index body = none;
    Index shape = none;
    Index next = none;
    Index firstLink = none; ///< A link is twice a pair's index, plus the side of it that this piece is on.
};

/// Two pieces whose boxes overlap and that could interact. If only one body is dynamic, it is the second.
struct alignas(64) Pair {
    /// How the pair tells that its last look still holds.
    enum class Watch : std::uint8_t {
        Stale, ///< It does not.
        Far,   ///< `watched` is a separating axis, and a lower bound on the gap along it.
        Near,  ///< `watched` is how far B has shifted and turned against A since, and how far A has turned.
    };

    Index body[2] = {none, none};
    Index piece[2] = {none, none};
    Quad watched;
    Index record = none; ///< Its ContactState or FluidState, while it is engaged.
    InteractionType type = InteractionType::Collision;
    Colour colour = noColour;
    Watch watch = Watch::Stale;
    bool engaged : 1 = false; ///< It has a contact, perhaps a speculative one, or else an overlap.
    bool fresh : 1 = false;
    bool foreseen : 1 = false; ///< The contact is for an impact later in the step.
    bool ignored : 1 = false;
    bool heard : 1 = false;   ///< An interaction listener matches it...
    bool counted : 1 = false; ///< ...and has it tallied as touching.
    bool asked : 1 = false;   ///< A pre-listener matches it, and has it tallied.
    std::uint32_t features[2] = {};
    Index nextLink[2] = {none, none};
    Index previousLink[2] = {none, none};

    bool exists() const { return piece[0] != none; }
    /// Whether the two act on each other, and so wake and sleep together.
    bool binds() const { return engaged && !ignored && type != InteractionType::Sensor; }
    bool collides() const { return engaged && !ignored && type == InteractionType::Collision; }
};

/// The impulses are on body B, over the last step.
struct FluidState {
    double area = 0;
    Vec2 arm; ///< From B's centre to the centre of the overlap.
    Vec2 buoyancy;
    Vec2 drag;
    double angularDrag = 0;
};

/// One of a joint's bodies. It is in the body's list of ends and in the joint's.
struct JointEnd {
    Index joint = none;
    Index body = none; ///< None for a null body.
    Index nextOfJoint = none;
    Index nextOfBody = none;
    Index previousOfBody = none;
    Impulse received; ///< In the last step, if the direct solver had the joint.
};

/// What every step reads of an awake joint.
struct Link {
    Index body[2] = {none, none}; ///< The first two.
    Index firstEnd = none;
    Index assembly = none; ///< None if the wide solver has it.
    Colour colour = noColour;
    bool active = false;
    bool ignore = false;
    bool plain = true; ///< Stiff, with no motor and no way to break, so its settings need not be read.
    bool solvedDirectly = false;
    JointModel model;
};

struct JointRecord {
    std::uint32_t generation = 0;
    Index tags = 0;
    Constraint constraint;
    JointSettings settings; ///< Without its cbTypes.
    double directImpulse = 0;
};

struct CompoundRecord {
    std::uint32_t generation = 0;
    Index tags = 0;
    Index parent = none;
    Index group = none;
    std::uint64_t userData = 0;
    std::vector<Index> bodies, joints, children;
};

struct GroupRecord {
    std::uint32_t generation = 0;
    Index parent = none;
    bool ignore = false;
};

} // namespace topple::detail
