#pragma once

#include "convex.h"
#include "joint_kind.h"
#include "require.h"

#include <topple/joint.h>

namespace topple::detail {

inline constexpr std::size_t maxJointBodies = 16;
inline constexpr std::size_t maxJointRows = 16;

/// Where a body is.
struct Stance {
    Frame frame;
    Vec2 center; ///< The world point that it turns about.
    double angle = 0;
};

/// One evaluated row of any joint: lower <= error <= upper.
struct Equation {
    double error = 0;
    double lower = 0;
    double upper = 0;
    double rate = 0; ///< How fast the error changes while the bodies stand still.

    double violation() const { return error - std::clamp(error, lower, upper); }
};

/// A constraint in the one form that the solvers read.
struct JointModel {
    JointKind kind = JointKind::Pivot;
    std::uint8_t rowCount = 0;
    std::uint8_t bodyCount = 2;
    bool velocityOnly = false;
    std::array<Vec2, 4> anchors{};
    Vec2 axis{1, 0};
    double ratio = 1;
    double phase = 0;
    double lower = 0;
    double upper = 0;
    double rate = 0;
    double slide = 0; ///< How far its limits have been moved since the last step.
    std::shared_ptr<const UserConstraint> user;

    /// Of a two-body kind.
    Linkage<double> linkage(const Stance& a, const Stance& b) const;
    /// Fills `rowCount` equations, and for each the gradients about the centres of `bodyCount` bodies.
    /// A user's constraint may throw.
    void evaluate(const Stance* bodies, Equation* equations, Gradient* jacobian) const;
    /// Whether a row's error is in radians.
    bool isAngular(std::size_t row) const { return kind == JointKind::Angle || (kind == JointKind::Weld && row == 2); }
};

struct CompiledJoint {
    JointModel model;
    std::vector<BodyId> bodies;
};

/// Throws Error for a value out of range.
CompiledJoint compile(const Constraint& constraint, Subject subject);

/// The bodies that a constraint names, to be changed in place.
std::vector<BodyId*> bodySlots(Constraint& constraint);
/// Its anchors, in the same order; none for a kind that has no anchors.
std::vector<Vec2*> anchorSlots(Constraint& constraint);

} // namespace topple::detail
