#pragma once

// What the solver reads and writes for each constraint. Both records are rows of four floats, so that the kernels
// can load eight records at a time and transpose them into lanes.
//
// Warm-starting values are kept as forces, so they stay right when the length of a sub-step changes.
namespace topple::detail {

struct alignas(16) Quad {
    float x = 0, y = 0, z = 0, w = 0;
};

struct Float2 {
    float x = 0, y = 0;
};

/// Along the normal at each point, along perp(normal), and against rolling. They act on B, and on A in reverse.
struct ContactLoads {
    float normal[2] = {};
    float tangent = 0;
    float rolling = 0;
};

/// The separation that marks a second point as absent.
inline constexpr float absentPoint = 1e9F;

/// A manifold in world axes. B is always dynamic.
struct alignas(16) ContactState {
    Float2 normal; ///< From A to B.
    Float2 offset; ///< From A's centre to B's.

    Float2 arm[2]; ///< From B's centre to each point.

    float separation[2] = {};
    float staticFriction = 0;
    float dynamicFriction = 0;

    float elasticity = 0;
    float rollingFriction = 0;
    float surfaceTangent = 0; ///< The speeds at which the two surfaces drive B along and away from A.
    float surfaceNormal = 0;

    ContactLoads force;
    ContactLoads impulse; ///< Over the whole step.

    bool hasTwoPoints() const { return separation[1] < absentPoint / 2; }
    bool hasExtras() const {
        return (elasticity != 0) | (rollingFriction != 0) | (surfaceTangent != 0) | (surfaceNormal != 0);
    }
};

/// How a joint's error turns into an impulse: λ = massScale * (λ - K⁻¹ (Jv + biasRate * error)).
/// This is an implicit spring whose stiffness is in proportion to the mass K⁻¹ (Catto, "Soft Constraints", 2011).
struct Softness {
    float biasRate = 0;
    float massScale = 1;

    /// `omega` is in rad/s, and `h` is the sub-step.
    static Softness of(double omega, double dampingRatio, double h) {
        const double damped = 2 * dampingRatio + h * omega;
        const double stiffness = h * omega * damped;
        return {static_cast<float>(omega / damped), static_cast<float>(stiffness / (1 + stiffness))};
    }
};

/// Stands for infinity where a product with 0 must stay 0.
inline constexpr float unbounded = 1e18F;

/// A joint at the start of a step. See Linkage for the first three rows, which only the wide solver reads.
struct alignas(16) JointState {
    Float2 armA, armB;

    Float2 gap, axis;

    float angle = 0, ratio = 1, lower = 0, upper = 0;

    Softness softness;
    float maxImpulse = unbounded; ///< In one sub-step.
    float maxBias = unbounded;

    float force[3] = {};
    float rate = 0;

    float impulse[3] = {}; ///< Over the whole step.
    /// 1 for a spring or a motor, whose softness is its behaviour; 0 where softness only steers away the error.
    float yielding = 0;

    Float2 linearOnB; ///< Over the whole step.
    float angularOnA = 0, angularOnB = 0;
};

} // namespace topple::detail
