#pragma once

#include <topple/arbiter.h>
#include <topple/shape.h>

namespace topple {

/// Every number is at most 1e30 in size, and a position is within 1e9 pixels of the origin.
struct BodyDef {
    BodyType type = BodyType::Dynamic;
    Vec2 position{};       ///< Of the body's own origin, in pixels.
    double rotation = 0;   ///< Radians; never wrapped.
    Vec2 velocity{};       ///< Of the centre of mass, in px/s. Zero for a static body.
    double angularVel = 0; ///< rad/s. Zero for a static body.
    Vec2 force{};          ///< kg px/s² in world axes, acting on every step. Only for a dynamic body.
    double torque = 0;     ///< kg px²/s², acting on every step. Only for a dynamic body.
    /// px/s in each contact's frame: x runs clockwise round the body like a belt, and y pushes away from it.
    Vec2 surfaceVel{};
    /// px/s in world axes that contacts, joints and fluids feel, though it never moves the body.
    Vec2 kinematicVel{};
    double kinAngVel = 0;            ///< The same for spin, in rad/s.
    bool allowMovement = true;       ///< False, nothing in the simulation changes its velocity.
    bool allowRotation = true;       ///< False, nothing in the simulation changes its spin.
    bool bullet = false;             ///< Swept against dynamic bodies as well as static and kinematic ones.
    bool disableCCD = false;         ///< Never swept, and nothing is swept against it.
    double gravityScale = 1;         ///< Multiplies its weight; any number.
    std::optional<double> mass{};    ///< kg, above 0. Unset, it comes from the shapes.
    std::optional<double> inertia{}; ///< kg px² about the centre of mass, above 0. Unset, it comes from the shapes.
    CompoundId compound{};           ///< Null for none.
    GroupId group{};                 ///< Null for that of its compound.
    std::vector<CbType> cbTypes{};   ///< Besides anyBody.
    std::vector<ShapeDef> shapes{};
    std::uint64_t userData = 0; ///< For the game; the engine never reads it.
};

/// A view of one body, in the units of BodyDef. Whatever changes it throws Error for a value outside the range given
/// there, on the world body, or inside a pre-listener, and otherwise wakes whatever it affects.
/// Whatever would move, turn or reshape a static body throws Error too.
class Body : public detail::View<Body> {
public:
    /// All that is needed to make a copy, with its shapes but not its joints.
    BodyDef def() const;

    BodyType type() const;
    /// A body that becomes static stops, and one that is no longer dynamic loses its force and torque.
    void setType(BodyType type);
    Vec2 position() const;
    /// Jumps there, through whatever is in the way.
    void setPosition(Vec2 position);
    double rotation() const;
    /// Turns it about its origin.
    void setRotation(double rotation);
    Vec2 velocity() const;
    void setVelocity(Vec2 velocity);
    double angularVel() const;
    void setAngularVel(double angularVel);
    Vec2 force() const;
    void setForce(Vec2 force);
    double torque() const;
    void setTorque(double torque);
    Vec2 surfaceVel() const;
    void setSurfaceVel(Vec2 surfaceVel);
    Vec2 kinematicVel() const;
    void setKinematicVel(Vec2 kinematicVel);
    double kinAngVel() const;
    void setKinAngVel(double kinAngVel);
    bool allowMovement() const;
    void setAllowMovement(bool allow);
    bool allowRotation() const;
    void setAllowRotation(bool allow);
    bool bullet() const;
    void setBullet(bool bullet);
    bool disableCCD() const;
    void setDisableCCD(bool disable);
    double gravityScale() const;
    void setGravityScale(double scale);
    /// kg; 0 unless the body is dynamic.
    double mass() const;
    /// Unset, it comes from the shapes again. Leaves the inertia as it is.
    void setMass(std::optional<double> mass);
    /// kg px² about the centre of mass; 0 unless the body is dynamic.
    double inertia() const;
    /// Unset, it comes from the shapes again.
    void setInertia(std::optional<double> inertia);
    CompoundId compound() const;
    void setCompound(CompoundId compound);
    /// Its own; null if it takes its compound's.
    GroupId group() const;
    void setGroup(GroupId group);
    std::vector<CbType> cbTypes() const;
    void setCbTypes(const std::vector<CbType>& cbTypes);
    std::uint64_t userData() const;
    void setUserData(std::uint64_t data);

    /// Whether it is a dynamic body that has come to rest, and costs nothing until it is disturbed.
    bool sleeping() const;
    /// Whether it has flown to the coordinate limit. It stands still there, and soon sleeps, until it is given a pose.
    bool parked() const;
    /// The world point that it turns about: the centre of mass if it is dynamic, and otherwise its origin.
    Vec2 center() const;
    /// The map from its local coordinates to the world's.
    Transform transform() const;
    /// These two convert points. For a direction, use transform().vector.
    Vec2 toWorld(Vec2 localPoint) const;
    Vec2 toLocal(Vec2 worldPoint) const;
    /// The velocity of the body's material at a world point, in px/s.
    Vec2 velocityAt(Vec2 point) const;
    /// The tightest box round its shapes, in the world. Throws Error if it has none.
    Aabb bounds() const;
    /// Whether a world point lies in one of its shapes.
    bool contains(Vec2 point) const;

    /// In the order they were added.
    std::vector<ShapeId> shapes() const;
    /// The centre of mass follows, and so do the mass and inertia unless they were set.
    ShapeId addShape(const ShapeDef& def);
    /// Applies `map` to all its shapes, in local coordinates. Fails as `transformed` does.
    void transformShapes(const Transform& map);
    /// Moves its origin to its centre of mass. Shapes and the anchors of built-in joints stay where they are.
    void align();
    /// Turns it by `angle` radians about a world point. Its velocity keeps its direction.
    void rotateAbout(Vec2 point, double angle);
    /// Moves it by its velocities for `seconds`, alone and through whatever is in the way.
    void integrate(double seconds);
    /// Gives it the velocities that would bring it to this pose in `seconds`, which is above 0.
    void setVelocityFromTarget(Vec2 position, double rotation, double seconds);

    /// kg px/s at a world point, or through the centre of mass. It has no effect unless the body is dynamic.
    /// With `wake` false a sleeping body is left alone.
    void applyImpulse(Vec2 impulse, std::optional<Vec2> point = {}, bool wake = true);
    /// The same for spin, in kg px²/s.
    void applyAngularImpulse(double impulse, bool wake = true);
    /// kg px/s² at a world point, or through the centre of mass, for the next step only.
    /// It has no effect unless the body is dynamic.
    void applyForce(Vec2 force, std::optional<Vec2> point = {});
    /// The same for spin, in kg px²/s².
    void applyTorque(double torque);

    /// The joints that use it, active or not.
    std::vector<JointId> joints() const;
    /// Its interactions in the last step.
    std::vector<Arbiter> arbiters() const;
    /// The other bodies within `depth` joints of it. A negative depth has no limit, and a static body ends a path.
    std::vector<BodyId> connectedBodies(int depth = -1) const;
    /// The same for interactions of that type.
    std::vector<BodyId> interactingBodies(InteractionType type = InteractionType::Any, int depth = 1) const;
    /// The sum of those impulses that it received in the last step; while it sleeps, in its last step awake.
    Impulse impulse(ImpulseKind kind = ImpulseKind::Total) const;
    /// How hard contacts and joints squeezed it in the last step: the forces that cancelled, over its mass, in px/s².
    double crushFactor() const;
};

} // namespace topple
