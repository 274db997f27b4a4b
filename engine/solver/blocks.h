#pragma once

#include "constraint_state.h"
#include "joint_kind.h"

#include <cstddef>
#include <cstdint>

// Constraints as the kernels see them: eight at a time, one in each lane. The layout is the same for every
// instruction set; a narrower one takes a block in two halves.
namespace topple::detail {

inline constexpr std::uint32_t blockWidth = 8;

struct alignas(32) Lanes {
    float value[blockWidth];
};

/// Spare lanes repeat the last constraint, so they compute and store just what it does.
struct BlockHeader {
    std::uint32_t bodyA[blockWidth];
    std::uint32_t bodyB[blockWidth];
    std::uint32_t record[blockWidth];
    std::uint32_t count;
    std::uint32_t extras; ///< A contact block's place among the ContactExtras.
    JointKind kind;
    bool readsA;    ///< Some body A moves.
    bool writesA;   ///< Every body A is dynamic.
    bool twoPoints; ///< Some contact has them.
    bool hasExtras; ///< Some contact bounces, rolls or is driven; or some joint has a force limit.
    bool bounced;   ///< Some contact did in this sub-step.
};

struct ContactBlock : BlockHeader {
    struct Point {
        Lanes leverA, leverB; ///< cross(arm, normal)
        Lanes separation;     ///< At the start of the step.
        Lanes target;         ///< The least normal velocity that relaxing leaves.
        Lanes mass;           ///< The impulse that makes a unit velocity here.
        Lanes impulse, total;
    };

    Lanes normalX, normalY;
    Lanes invMassA, invInertiaA, invMassB, invInertiaB;
    Lanes tangentLeverA, tangentLeverB, tangentMass, friction, tangentImpulse, tangentTotal;
    Point points[2];
    Lanes k12;                  ///< The velocity that a unit impulse at one point makes at the other.
    Lanes inverse11, inverse12; ///< The first row of K⁻¹.
};

/// What most contacts do without.
struct ContactExtras {
    Lanes elasticity, surfaceTangent, surfaceNormal;
    Lanes rollingFriction, rollingMass, rollingImpulse, rollingTotal;
};

struct JointBlock : BlockHeader {
    struct RowLanes {
        Lanes error, linearX, linearY, angularA, angularB;
        Lanes invPivot; ///< 1 / D of K = L D Lᵀ.
        Lanes impulse, total;
    };

    Lanes invMassA, invInertiaA, invMassB, invInertiaB;
    Lanes armAX, armAY, armBX, armBY, gapX, gapY, axisX, axisY, angle, ratio;
    Lanes biasRate, massScale, yielding, maxBias;
    Lanes applied[4], appliedTotal[4]; ///< Jᵀλ: x and y on B, then the turns on A and B.
    Lanes below[3];                    ///< L10, L20 and L21.
    RowLanes rows[3];
    Lanes lower, upper, rate, maxImpulse;
};

/// All that a kernel works on. A body is an index into four arrays, and index 0 is at rest and immovable.
struct KernelContext {
    Quad* velocity; ///< x, y and spin.
    Quad* previous; ///< The velocity at the start of the sub-step.
    Quad* delta;    ///< The change in x, y and angle since the step began.
    Quad* mass;     ///< The inverse mass, the inverse inertia, and the inertia that its joints call for.
    ContactState* contacts;
    ContactBlock* contactBlocks;
    ContactExtras* contactExtras;
    JointState* joints;
    JointBlock* jointBlocks;
    float h;       ///< The sub-step, in seconds.
    float seconds; ///< The step.
    Softness contactSoftness, anchoredSoftness;
};

/// Works on blocks, or on pairs of bodies, from `first` up to `last`.
using Kernel = void (*)(const KernelContext&, std::size_t first, std::size_t last);

struct ConstraintKernels {
    Kernel start;       ///< Fills the blocks from the records, and applies the last step's impulses.
    Kernel solveAnew;   ///< The first pass of a later sub-step, which looks at how far the bodies have moved.
    Kernel solve;       ///< A pass that pushes errors out.
    Kernel relax;       ///< A pass that takes out the velocity that pushing added.
    Kernel relaxAndSum; ///< The last pass of a sub-step, which adds its impulses to the step's.
    Kernel store;       ///< Writes the impulses back to the records.
};

struct Kernels {
    ConstraintKernels contacts, joints;
    Kernel advance;     ///< Moves the bodies by a sub-step.
    Kernel extrapolate; ///< Repeats the last sub-step's change in velocity.
};

const Kernels& avx2Kernels();
/// The widest that this processor runs, unless the environment says TOPPLE_SIMD=baseline.
const Kernels& chooseKernels();

} // namespace topple::detail
