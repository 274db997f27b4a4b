#pragma once

#include <topple/arbiter.h>
#include <topple/error.h>

#include <map>
#include <memory>
#include <span>
#include <string>
#include <variant>

// An anchor is a point in pixels, local to its body's origin. A limit may be infinite, and `min` is at most `max`.
// The two bodies differ. They may be null only while the joint is inactive. Every other number is at most 1e30 in
// size, and a ratio has no unit and may be negative.
namespace topple {

/// Holds two anchors together, and lets the bodies turn about them.
struct PivotJoint {
    BodyId body1{}, body2{};
    Vec2 anchor1{}, anchor2{};
};

/// A pivot that also holds rotation2 - rotation1 at `phase` radians.
struct WeldJoint {
    BodyId body1{}, body2{};
    Vec2 anchor1{}, anchor2{};
    double phase = 0;
};

/// Keeps two anchors from `min` to `max` pixels apart; both are 0 or more.
struct DistanceJoint {
    BodyId body1{}, body2{};
    Vec2 anchor1{}, anchor2{};
    double min = 0, max = infinity;
};

/// Keeps ratio * rotation2 - rotation1 from `min` to `max` radians.
struct AngleJoint {
    BodyId body1{}, body2{};
    double min = -infinity, max = infinity;
    double ratio = 1;
};

/// Keeps anchor2 on the line through anchor1, from `min` to `max` pixels along it.
struct LineJoint {
    BodyId body1{}, body2{};
    Vec2 anchor1{}, anchor2{};
    Vec2 direction{1, 0}; ///< Local to body1; any length above 0.
    double min = -infinity, max = infinity;
};

/// Holds ratio * angularVel2 - angularVel1 at `rate` rad/s. It is never elastic, and `maxForce` always caps it.
struct MotorJoint {
    BodyId body1{}, body2{};
    double rate = 0;
    double ratio = 1;
};

/// Keeps |anchor2 - anchor1| + ratio * |anchor4 - anchor3| from `min` to `max` pixels; both are 0 or more.
/// The third and fourth bodies differ, but either may be the first or the second.
struct PulleyJoint {
    BodyId body1{}, body2{}, body3{}, body4{};
    Vec2 anchor1{}, anchor2{}, anchor3{}, anchor4{};
    double min = 0, max = infinity;
    double ratio = 1;
};

/// A body's origin, in world pixels, and its rotation in radians.
struct Pose {
    Vec2 position{};
    double rotation = 0;
};

/// How much a value changes for each pixel that a body moves, and each radian that it turns about its origin.
struct Gradient {
    Vec2 position{};
    double rotation = 0;
};

/// One equation of a UserJoint: min <= error <= max, best stated in pixels or radians. Each member starts at zero.
struct ConstraintRow {
    double error = 0;
    std::span<Gradient> jacobian{}; ///< The error's gradient for each of the joint's bodies, in their order.
    double min = 0, max = 0;
    /// How much the error changes in a second while the bodies stand still.
    double rate = 0;
};

/// The equations of a joint of your own. Elasticity, limits, breaking, warm starting and sleep follow from them.
/// Copies of a Space share it, so it does not change: to alter a joint, set a new one.
class UserConstraint {
public:
    virtual ~UserConstraint() = default;
    /// The number of equations; 1 to 16.
    virtual int rowCount() const = 0;
    /// True if only the rate of each error is held at zero, as a motor's is.
    virtual bool velocityOnly() const { return false; }
    /// Fills in the rows for these poses. It is called several times in a step, on the stepping thread.
    /// If it throws, the joint is slack for that call and the step rethrows. A row that is not finite is slack.
    virtual void evaluate(std::span<const Pose> bodies, std::span<ConstraintRow> rows) const = 0;
};

struct UserJoint {
    std::vector<BodyId> bodies{};                       ///< 1 to 16.
    std::shared_ptr<const UserConstraint> constraint{}; ///< Not null.
};

/// A joint written in the language of docs/symbolic.md. A mistake in it throws Error with the line and column.
struct SymbolicJoint {
    std::string source{};
    std::map<std::string, BodyId> bodies{};                         ///< One for each body that the source declares.
    std::map<std::string, std::variant<double, Vec2>> parameters{}; ///< Those left out take their defaults, or else 0.
};

using Constraint = std::variant<PivotJoint, WeldJoint, DistanceJoint, AngleJoint, LineJoint, MotorJoint, PulleyJoint,
                                UserJoint, SymbolicJoint>;

/// What every kind of joint has.
struct JointSettings {
    bool active = true;    ///< False, it holds nothing. True, one of its bodies must be dynamic by the next step.
    bool ignore = false;   ///< Its bodies do not interact with each other, even while it is inactive.
    bool stiff = true;     ///< False, it is a spring.
    double frequency = 10; ///< Of the spring, in Hz; above 0.
    double damping = 1;    ///< The spring's damping ratio, where 1 is critical; 0 or more.
    /// The most that a spring or a motor exerts, and the load that breaks a joint; kg px/s², or kg px²/s² for
    /// rotation; 0 or more.
    double maxForce = infinity;
    /// The fastest that a spring takes up its error, in px/s or rad/s, and the error that breaks a joint, in px or
    /// rad; 0 or more.
    double maxError = infinity;
    bool breakUnderForce = false;  ///< Breaks at a load above `maxForce`.
    bool breakUnderError = false;  ///< Breaks at an error above `maxError`.
    bool removeOnBreak = true;     ///< False, a broken joint only becomes inactive.
    CompoundId compound{};         ///< Null for none. It need not be that of its bodies.
    std::vector<CbType> cbTypes{}; ///< Besides anyConstraint.
    std::uint64_t userData = 0;    ///< For the game; the engine never reads it.
};

/// A view of one joint. Each setter throws Error for a value outside its range, or inside a pre-listener,
/// and otherwise wakes the joint's bodies.
class Joint : public detail::View<Joint> {
public:
    /// Valid until a joint is added, changed or removed.
    const Constraint& constraint() const;
    /// A copy to change and pass to `set`. Throws Error for another kind.
    template <class Kind>
    Kind as() const {
        if (const Kind* kind = std::get_if<Kind>(&constraint())) return *kind;
        throw Error("the joint is of another kind; look at constraint() first");
    }
    /// Changes its values, its bodies, or even its kind.
    void set(const Constraint& constraint);
    JointSettings settings() const;
    void setSettings(const JointSettings& settings);
    bool active() const;
    /// Throws Error for true while a body is null.
    void setActive(bool active);

    /// From body1 on, or as a UserJoint lists them, or as a SymbolicJoint's source declares them.
    std::vector<BodyId> bodies() const;
    /// False while it is inactive.
    bool sleeping() const;
    /// How far it is outside its limits now, in px or rad; 0 while a body is null.
    double error() const;
    /// The length of its impulse over the last step, in kg px/s, or kg px²/s for rotation.
    double impulse() const;
    /// What one of its bodies received from it in the last step. Throws Error for any other body.
    Impulse impulseOn(BodyId body) const;
};

} // namespace topple
