#pragma once

#include "lanes.h"

// The wide solver for one kind of two-body joint, generated from its definition (see linkage.h).
// The rows that are held at zero are solved as a block, and then the limited row, if there is one.
namespace topple::detail {

/// The cosine and sine of an angle, to float precision.
template <class F>
TOPPLE_INLINE Vector<F> turnsOf(const F& angle) {
    // Adding and taking away 1.5 * 2²³ rounds to a whole number.
    const F turns = (angle * F(0.159154943F) + F(12582912.F)) - F(12582912.F);
    const F quarter = (angle - turns * F(6.28318531F)) * F(0.25F);
    const F square = quarter * quarter;
    const F sine = quarter * (F(1.F) + square * (F(-1 / 6.F) + square * (F(1 / 120.F) + square * F(-1 / 5040.F))));
    const F cosine =
        F(1.F) + square * (F(-0.5F) + square * (F(1 / 24.F) + square * (F(-1 / 720.F) + square * F(1 / 40320.F))));
    const auto doubled = [](const F& c, const F& s) { return Vector<F>{F(1.F) - (s + s) * s, (s + s) * c}; };
    const Vector<F> half = doubled(cosine, sine);
    return doubled(half.x, half.y);
}

template <class F, class Definition>
class JointKernel {
public:
    static TOPPLE_INLINE void start(const KernelContext& context, JointBlock& block, Strip<F> strip) {
        const auto copy = [&](const Four<F>& row, Lanes& x, Lanes& y, Lanes& z, Lanes& w) {
            strip.set(x, row.x);
            strip.set(y, row.y);
            strip.set(z, row.z);
            strip.set(w, row.w);
        };
        const auto row = [&](std::size_t offset) { return strip.read(context.joints, block.record, offset); };
        const Four<F> massA = strip.read(context.mass, block.bodyA);
        const Four<F> massB = strip.read(context.mass, block.bodyB);
        copy({massA.x, massA.y, massB.x, massB.y}, block.invMassA, block.invInertiaA, block.invMassB,
             block.invInertiaB);
        copy(row(offsetof(JointState, armA)), block.armAX, block.armAY, block.armBX, block.armBY);
        copy(row(offsetof(JointState, gap)), block.gapX, block.gapY, block.axisX, block.axisY);
        copy(row(offsetof(JointState, angle)), block.angle, block.ratio, block.lower, block.upper);
        copy(row(offsetof(JointState, softness)), block.biasRate, block.massScale, block.maxImpulse, block.maxBias);
        strip.set(block.yielding, row(offsetof(JointState, impulse)).w);
        const Four<F> force = row(offsetof(JointState, force));
        const F forces[3] = {force.x, force.y, force.z};
        strip.set(block.rate, force.w);
        for (std::size_t r = 0; r < rowCount; ++r) {
            strip.set(block.rows[r].impulse, forces[r] * F(context.h));
            strip.set(block.rows[r].total, F(0.F));
        }
        for (std::size_t i = 0; i < 4; ++i) {
            strip.set(block.applied[i], F(0.F));
            strip.set(block.appliedTotal[i], F(0.F));
        }

        BodyPair<F> bodies(context.velocity, block, strip);
        adopt(startingLinkage(block, strip), bodies, block, strip);
        bodies.save(context.velocity, block, strip);
    }

    template <bool anew, bool relaxing, bool sum>
    static TOPPLE_INLINE void solve(const KernelContext& context, JointBlock& block, Strip<F> strip) {
        BodyPair<F> bodies(context.velocity, block, strip);
        if (anew) adopt(movedLinkage(context, block, strip), bodies, block, strip);

        // Relaxing makes a stiff joint rigid and forget its error. A spring is the same in both passes.
        const auto yielding = strip(block.yielding) > F(0.F);
        const F biasRate = relaxing ? select(yielding, strip(block.biasRate), F(0.F)) : strip(block.biasRate);
        const F massScale = relaxing ? select(yielding, strip(block.massScale), F(1.F)) : strip(block.massScale);
        F spare = strip(block.maxImpulse);
        if constexpr (held > 0) solveHeld(bodies, block, strip, biasRate, massScale, spare);
        if constexpr (Definition::limited) solveLimited(bodies, block, strip, biasRate, massScale, spare, context.h);
        bodies.save(context.velocity, block, strip);
        if (!sum) return;

        const Four<F> applied = spread(block, strip);
        const F parts[4] = {applied.x, applied.y, applied.z, applied.w};
        for (std::size_t i = 0; i < 4; ++i) {
            strip.set(block.applied[i], parts[i]);
            strip.add(block.appliedTotal[i], parts[i]);
        }
        for (std::size_t r = 0; r < rowCount; ++r) strip.add(block.rows[r].total, strip(block.rows[r].impulse));
    }

    static TOPPLE_INLINE void store(const KernelContext& context, JointBlock& block, Strip<F> strip) {
        F force[3] = {F(0.F), F(0.F), F(0.F)};
        F total[3] = {F(0.F), F(0.F), F(0.F)};
        for (std::size_t r = 0; r < rowCount; ++r) {
            force[r] = strip(block.rows[r].impulse) * F(1 / context.h);
            total[r] = strip(block.rows[r].total);
        }
        const auto write = [&](std::size_t offset, const Four<F>& row) {
            strip.write(row, context.joints, block.record, offset);
        };
        const Lanes* applied = block.appliedTotal;
        write(offsetof(JointState, force), {force[0], force[1], force[2], strip(block.rate)});
        write(offsetof(JointState, impulse), {total[0], total[1], total[2], strip(block.yielding)});
        write(offsetof(JointState, linearOnB),
              {strip(applied[0]), strip(applied[1]), strip(applied[2]), strip(applied[3])});
    }

private:
    static constexpr std::size_t rowCount = std::tuple_size_v<decltype(Definition::rows(Linkage<F>{}))>;
    static constexpr std::size_t held = rowCount - (Definition::limited ? 1 : 0);

    static TOPPLE_INLINE Linkage<F> startingLinkage(const JointBlock& block, Strip<F> strip) {
        return {{strip(block.armAX), strip(block.armAY)},
                {strip(block.armBX), strip(block.armBY)},
                {strip(block.gapX), strip(block.gapY)},
                {strip(block.axisX), strip(block.axisY)},
                strip(block.angle),
                strip(block.ratio)};
    }

    static TOPPLE_INLINE Linkage<F> movedLinkage(const KernelContext& context, const JointBlock& block,
                                                 Strip<F> strip) {
        const Linkage<F> from = startingLinkage(block, strip);
        const BodyPair<F> moved(context.delta, block, strip);
        const auto turned = [](const Vector<F>& v, const Vector<F>& turn) { return v * turn.x + perp(v) * turn.y; };
        const Vector<F> turnA = turnsOf(moved.a.z);
        const Vector<F> armA = turned(from.armA, turnA);
        const Vector<F> armB = turned(from.armB, turnsOf(moved.b.z));
        return {armA,
                armB,
                from.gap + moved.relative() + ((armB - from.armB) - (armA - from.armA)),
                turned(from.axis, turnA),
                from.angle + (from.ratio * moved.b.z - moved.a.z),
                from.ratio};
    }

    /// Jᵀλ.
    static TOPPLE_INLINE Four<F> spread(const JointBlock& block, Strip<F> strip) {
        Four<F> sum{F(0.F), F(0.F), F(0.F), F(0.F)};
        TOPPLE_UNROLL
        for (std::size_t r = 0; r < rowCount; ++r) {
            const JointBlock::RowLanes& row = block.rows[r];
            const F impulse = strip(row.impulse);
            sum = {sum.x + strip(row.linearX) * impulse, sum.y + strip(row.linearY) * impulse,
                   sum.z + strip(row.angularA) * impulse, sum.w + strip(row.angularB) * impulse};
        }
        return sum;
    }

    /// Takes on the rows of a new linkage: factors their K, and swings the impulse that the bodies already hold
    /// from the old rows to the new.
    static TOPPLE_INLINE void adopt(const Linkage<F>& linkage, BodyPair<F>& bodies, JointBlock& block, Strip<F> strip) {
        const auto rows = Definition::rows(linkage);
        const auto k = [&](std::size_t i, std::size_t j) {
            return (bodies.invMassA + bodies.invMassB) * dot(rows[i].linear, rows[j].linear) +
                   bodies.invInertiaA * rows[i].angularA * rows[j].angularA +
                   bodies.invInertiaB * rows[i].angularB * rows[j].angularB;
        };
        // A row that the earlier ones already decide has a pivot of rounding noise, and is left out.
        const auto invert = [&](std::size_t r, const F& pivot) {
            const F inverse = massOf(select(pivot > k(r, r) * F(1e-6F), pivot, F(0.F)));
            strip.set(block.rows[r].invPivot, inverse);
            return inverse;
        };
        TOPPLE_UNROLL
        for (std::size_t r = 0; r < rowCount; ++r) {
            JointBlock::RowLanes& row = block.rows[r];
            strip.set(row.error, rows[r].error);
            strip.set(row.linearX, rows[r].linear.x);
            strip.set(row.linearY, rows[r].linear.y);
            strip.set(row.angularA, rows[r].angularA);
            strip.set(row.angularB, rows[r].angularB);
        }
        if constexpr (Definition::limited && held == 0) invert(0, k(0, 0));
        if constexpr (held > 0) {
            [[maybe_unused]] const F inverse0 = invert(0, k(0, 0));
            if constexpr (Definition::limited) {
                // A stiff limit pushes in the way that leaves the held row alone, so one pass satisfies both.
                static_assert(held == 1);
                const F l10 = select(strip(block.yielding) > F(0.F), F(0.F), k(1, 0) * inverse0);
                invert(1, k(1, 1) - l10 * k(1, 0));
                strip.set(block.below[0], l10);
            }
            if constexpr (held > 1) {
                const F l10 = k(1, 0) * inverse0;
                [[maybe_unused]] const F inverse1 = invert(1, k(1, 1) - l10 * k(1, 0));
                strip.set(block.below[0], l10);
                if constexpr (held > 2) {
                    const F l20 = k(2, 0) * inverse0;
                    const F k21 = k(2, 1) - l20 * k(1, 0);
                    invert(2, k(2, 2) - l20 * k(2, 0) - k21 * k21 * inverse1);
                    strip.set(block.below[1], l20);
                    strip.set(block.below[2], k21 * inverse1);
                }
            }
        }
        const Four<F> now = spread(block, strip);
        bodies.push({now.x - strip(block.applied[0]), now.y - strip(block.applied[1])});
        bodies.twist(now.z - strip(block.applied[2]), now.w - strip(block.applied[3]));
    }

    static TOPPLE_INLINE F velocityOf(const JointBlock::RowLanes& row, const BodyPair<F>& bodies, Strip<F> strip) {
        return dot({strip(row.linearX), strip(row.linearY)}, bodies.relative()) +
               (strip(row.angularA) * bodies.a.z + strip(row.angularB) * bodies.b.z);
    }

    static TOPPLE_INLINE void setImpulse(JointBlock::RowLanes& row, BodyPair<F>& bodies, Strip<F> strip,
                                         const F& impulse) {
        const F change = impulse - strip(row.impulse);
        strip.set(row.impulse, impulse);
        bodies.push({strip(row.linearX) * change, strip(row.linearY) * change});
        bodies.twist(strip(row.angularA) * change, strip(row.angularB) * change);
    }

    /// Scales the values down to a length of at most `limit`, and returns the square of what is left of the limit.
    static TOPPLE_INLINE F limitLength(F (&values)[3], const F& limit) {
        F square(0.F);
        for (std::size_t r = 0; r < held; ++r) square += values[r] * values[r];
        const F size = sqrt(square);
        const F scale = select(size > limit, limit / max(size, F(1e-30F)), F(1.F));
        for (std::size_t r = 0; r < held; ++r) values[r] *= scale;
        return max(limit * limit - square, F(0.F));
    }

    static TOPPLE_INLINE void solveHeld(BodyPair<F>& bodies, JointBlock& block, Strip<F> strip, const F& biasRate,
                                        const F& massScale, F& spare) {
        F x[3] = {F(0.F), F(0.F), F(0.F)};
        TOPPLE_UNROLL
        for (std::size_t r = 0; r < held; ++r) x[r] = biasRate * strip(block.rows[r].error);
        if (block.hasExtras) limitLength(x, strip(block.maxBias));
        TOPPLE_UNROLL
        for (std::size_t r = 0; r < held; ++r) x[r] += velocityOf(block.rows[r], bodies, strip);

        if constexpr (held > 1) x[1] -= strip(block.below[0]) * x[0];
        if constexpr (held > 2) x[2] -= strip(block.below[1]) * x[0] + strip(block.below[2]) * x[1];
        TOPPLE_UNROLL
        for (std::size_t r = 0; r < held; ++r) x[r] *= strip(block.rows[r].invPivot);
        if constexpr (held > 2) x[1] -= strip(block.below[2]) * x[2];
        if constexpr (held > 2) x[0] -= strip(block.below[1]) * x[2];
        if constexpr (held > 1) x[0] -= strip(block.below[0]) * x[1];

        TOPPLE_UNROLL
        for (std::size_t r = 0; r < held; ++r) x[r] = massScale * (strip(block.rows[r].impulse) - x[r]);
        if (block.hasExtras) spare = sqrt(limitLength(x, spare));
        TOPPLE_UNROLL
        for (std::size_t r = 0; r < held; ++r) setImpulse(block.rows[r], bodies, strip, x[r]);
    }

    static TOPPLE_INLINE void solveLimited(BodyPair<F>& bodies, JointBlock& block, Strip<F> strip, const F& biasRate,
                                           const F& massScale, const F& spare, float h) {
        JointBlock::RowLanes& row = block.rows[held];
        const F zero(0.F);
        const F velocity = velocityOf(row, bodies, strip) + strip(block.rate);
        const auto locked = strip(block.lower) == strip(block.upper);
        const auto yielding = strip(block.yielding) > zero;
        // The impulse, 0 or more, with which one limit pushes in the direction `sign`. Short of the limit a stiff
        // joint may close just the room that is left, and a spring is slack.
        const auto pushFrom = [&](const F& sign, const F& room) {
            const auto pressed = (room <= zero) | locked;
            const F bias = select(pressed, within(biasRate * room, strip(block.maxBias)), room * F(1 / h));
            const F rigid = sign * strip(row.impulse) - strip(row.invPivot) * (sign * velocity + bias);
            return max(select(pressed, massScale * rigid, select(yielding, zero, rigid)), zero);
        };
        const F impulse = pushFrom(F(1.F), strip(row.error) - strip(block.lower)) -
                          pushFrom(F(-1.F), strip(block.upper) - strip(row.error));
        if constexpr (held > 0) {
            const F change = within(impulse, spare) - strip(row.impulse);
            setImpulse(block.rows[0], bodies, strip, strip(block.rows[0].impulse) - strip(block.below[0]) * change);
        }
        setImpulse(row, bodies, strip, within(impulse, spare));
    }
};

/// Sends each block to the kernel of its kind.
template <class F>
class JointKernels {
public:
    static constexpr ConstraintKernels table() {
        constexpr auto blocks = &KernelContext::jointBlocks;
        return {forEachStrip<F, blocks, start>,
                forEachStrip<F, blocks, solve<true, false, false>>,
                forEachStrip<F, blocks, solve<false, false, false>>,
                forEachStrip<F, blocks, solve<false, true, false>>,
                forEachStrip<F, blocks, solve<false, true, true>>,
                forEachStrip<F, blocks, store>};
    }

private:
    static void start(const KernelContext& context, JointBlock& block, Strip<F> strip) {
        withDefinition(block.kind,
                       [&]<class Definition>(Definition) { JointKernel<F, Definition>::start(context, block, strip); });
    }

    template <bool anew, bool relaxing, bool sum>
    static void solve(const KernelContext& context, JointBlock& block, Strip<F> strip) {
        withDefinition(block.kind, [&]<class Definition>(Definition) {
            JointKernel<F, Definition>::template solve<anew, relaxing, sum>(context, block, strip);
        });
    }

    static void store(const KernelContext& context, JointBlock& block, Strip<F> strip) {
        withDefinition(block.kind,
                       [&]<class Definition>(Definition) { JointKernel<F, Definition>::store(context, block, strip); });
    }
};

} // namespace topple::detail
