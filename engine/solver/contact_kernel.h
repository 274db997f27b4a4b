#pragma once

#include "lanes.h"

// A contact keeps its normal and lever arms for the whole step, so with J the row of a point,
//   velocity = J v   and   separation = separation₀ + J Δ.
// Its two points are solved together, which keeps a stack upright and a flat landing flat. They lie on one face,
// so a single friction row serves both.
namespace topple::detail {

template <class F>
class ContactKernel {
public:
    static constexpr ConstraintKernels table() {
        constexpr auto blocks = &KernelContext::contactBlocks;
        return {forEachStrip<F, blocks, start>,       forEachStrip<F, blocks, solve>,
                forEachStrip<F, blocks, solve>,       forEachStrip<F, blocks, relax<false>>,
                forEachStrip<F, blocks, relax<true>>, forEachStrip<F, blocks, store>};
    }

private:
    using Point = ContactBlock::Point;

    /// px/s. Overlaps are undone no faster than this, so that nothing is thrown.
    static constexpr float maxPushSpeed = 180;
    /// px/s. A rebound slower than this is dropped.
    static constexpr float leastBounce = 20;
    /// Pixels. A point that ends a sub-step this close has struck. Round numbers often land a body exactly on the
    /// end of one, where rounding would have one of its corners rebound before the other.
    static constexpr float strikeMargin = 0.0073F;
    /// px/s. Static friction holds up to this slip.
    static constexpr float stickingSpeed = 2;

    static TOPPLE_INLINE Vector<F> normalOf(const ContactBlock& block, Strip<F> strip) {
        return {strip(block.normalX), strip(block.normalY)};
    }

    /// J times the bodies' velocities, or their deltas, given the part that does not depend on the point.
    static TOPPLE_INLINE F rowTimes(const F& linear, const BodyPair<F>& bodies, const Point& point, Strip<F> strip) {
        return linear + (strip(point.leverB) * bodies.b.z - strip(point.leverA) * bodies.a.z);
    }

    static TOPPLE_INLINE F slip(const BodyPair<F>& bodies, const ContactBlock& block, Strip<F> strip) {
        return cross(normalOf(block, strip), bodies.relative()) +
               (strip(block.tangentLeverB) * bodies.b.z - strip(block.tangentLeverA) * bodies.a.z);
    }

    static TOPPLE_INLINE void applyFriction(BodyPair<F>& bodies, const ContactBlock& block, Strip<F> strip,
                                            const F& impulse) {
        bodies.push(perp(normalOf(block, strip)) * impulse);
        bodies.twist(-(strip(block.tangentLeverA) * impulse), strip(block.tangentLeverB) * impulse);
    }

    static TOPPLE_INLINE F coupling(const BodyPair<F>& bodies, const Point& a, const Point& b, Strip<F> strip) {
        return bodies.invMassA + bodies.invMassB + bodies.invInertiaA * strip(a.leverA) * strip(b.leverA) +
               bodies.invInertiaB * strip(a.leverB) * strip(b.leverB);
    }

    static TOPPLE_INLINE void startPoint(Point& point, Strip<F> strip, const BodyPair<F>& bodies, const F& leverA,
                                         const F& leverB, const F& separation, const F& impulse) {
        strip.set(point.leverA, leverA);
        strip.set(point.leverB, leverB);
        strip.set(point.separation, separation);
        strip.set(point.mass, massOf(coupling(bodies, point, point, strip)));
        strip.set(point.impulse, impulse);
        strip.set(point.total, F(0.F));
    }

    static TOPPLE_INLINE void couplePoints(ContactBlock& block, Strip<F> strip, const BodyPair<F>& bodies) {
        const auto& [first, second] = block.points;
        const F k12 = coupling(bodies, first, second, strip);
        const F k22 = coupling(bodies, second, second, strip);
        const F product = coupling(bodies, first, first, strip) * k22;
        const F determinant = product - k12 * k12;
        // Points that act almost as one are taken in turn, the deeper first.
        const auto distinct = determinant > product * F(1e-3F);
        const F inverse = F(1.F) / select(distinct, determinant, F(1.F));
        strip.set(block.k12, k12);
        strip.set(block.inverse11, select(distinct, k22 * inverse, strip(first.mass)));
        strip.set(block.inverse12, select(distinct, -(k12 * inverse), F(0.F)));
    }

    static TOPPLE_INLINE void start(const KernelContext& context, ContactBlock& block, Strip<F> strip) {
        const auto row = [&](std::size_t offset) { return strip.read(context.contacts, block.record, offset); };
        const Four<F> massA = strip.read(context.mass, block.bodyA);
        const Four<F> massB = strip.read(context.mass, block.bodyB);
        strip.set(block.invMassA, massA.x);
        strip.set(block.invInertiaA, massA.y);
        strip.set(block.invMassB, massB.x);
        strip.set(block.invInertiaB, massB.y);
        BodyPair<F> bodies(context.velocity, block, strip);

        const auto [normalX, normalY, offsetX, offsetY] = row(offsetof(ContactState, normal));
        const auto [arm0X, arm0Y, arm1X, arm1Y] = row(offsetof(ContactState, arm));
        const auto [separation0, separation1, staticFriction, dynamicFriction] =
            row(offsetof(ContactState, separation));
        const Four<F> force = row(offsetof(ContactState, force));
        const Vector<F> normal{normalX, normalY};
        const Vector<F> offset{offsetX, offsetY};
        const F h(context.h);
        strip.set(block.normalX, normalX);
        strip.set(block.normalY, normalY);

        const F shift = cross(offset, normal);
        const auto startAt = [&](Point& point, const F& leverB, const F& separation, const F& impulse) {
            startPoint(point, strip, bodies, leverB + shift, leverB, separation, impulse);
            bodies.push(normal * impulse);
            bodies.twist(-((leverB + shift) * impulse), leverB * impulse);
        };
        startAt(block.points[0], cross({arm0X, arm0Y}, normal), separation0, force.x * h);
        if (block.twoPoints) {
            startAt(block.points[1], cross({arm1X, arm1Y}, normal), separation1, force.y * h);
            couplePoints(block, strip, bodies);
        }

        const F leverB = dot({arm0X, arm0Y}, normal);
        const F leverA = leverB + dot(offset, normal);
        strip.set(block.tangentLeverA, leverA);
        strip.set(block.tangentLeverB, leverB);
        strip.set(block.tangentMass, massOf(massA.x + massB.x + massA.y * leverA * leverA + massB.y * leverB * leverB));
        strip.set(block.tangentImpulse, force.z * h);
        strip.set(block.tangentTotal, F(0.F));
        applyFriction(bodies, block, strip, force.z * h);

        F slipping = slip(BodyPair<F>(context.previous, block, strip), block, strip);
        if (block.hasExtras) {
            ContactExtras& extras = context.contactExtras[block.extras];
            const auto [elasticity, rollingFriction, surfaceTangent, surfaceNormal] =
                row(offsetof(ContactState, elasticity));
            strip.set(extras.elasticity, elasticity);
            strip.set(extras.surfaceTangent, surfaceTangent);
            strip.set(extras.surfaceNormal, surfaceNormal);
            strip.set(extras.rollingFriction, rollingFriction);
            strip.set(extras.rollingMass, massOf(massA.y + massB.y));
            strip.set(extras.rollingImpulse, force.w * h);
            strip.set(extras.rollingTotal, F(0.F));
            bodies.twist(-(force.w * h), force.w * h);
            slipping -= surfaceTangent;
        }
        strip.set(block.friction, select(abs(slipping) > F(stickingSpeed), dynamicFriction, staticFriction));
        bodies.save(context.velocity, block, strip);
    }

    /// What one point asks for: λ = scale * (λ₀ + K⁻¹ (target - J v)), with λ >= 0.
    struct Demand {
        F target;
        F scale;
    };

    template <bool soft>
    static TOPPLE_INLINE void solveNormals(BodyPair<F>& bodies, ContactBlock& block, Strip<F> strip,
                                           const Demand* demands) {
        auto& [first, second] = block.points;
        const Vector<F> normal = normalOf(block, strip);
        const F linear = dot(normal, bodies.relative());
        const F zero(0.F);
        const auto scaled = [&](int i, const F& value) { return soft ? demands[i].scale * value : value; };
        const auto wanted = [&](int i) {
            return scaled(i, demands[i].target - rowTimes(linear, bodies, block.points[i], strip));
        };
        const F old0 = strip(first.impulse);
        const F kept0 = scaled(0, old0);
        const F wanted0 = wanted(0);
        if (!block.twoPoints) {
            const F impulse = max(kept0 + wanted0 * strip(first.mass), zero);
            strip.set(first.impulse, impulse);
            bodies.push(normal * (impulse - old0));
            bodies.twist(strip(first.leverA) * (old0 - impulse), strip(first.leverB) * (impulse - old0));
            return;
        }
        const F old1 = strip(second.impulse);
        const F k12 = strip(block.k12);
        const F kept1 = scaled(1, old1);
        const F wanted1 = wanted(1);
        // From the unconstrained answer for the first point, one clamped step for each settles all four cases.
        // An absent second point asks for a huge negative velocity, and so takes nothing.
        const F guess = max(strip(block.inverse11) * wanted0 + strip(block.inverse12) * wanted1, -kept0);
        const F new1 = max(kept1 + (wanted1 - k12 * guess) * strip(second.mass), zero);
        const F new0 = max(kept0 + (wanted0 - k12 * (new1 - kept1)) * strip(first.mass), zero);
        strip.set(first.impulse, new0);
        strip.set(second.impulse, new1);
        const F change0 = new0 - old0;
        const F change1 = new1 - old1;
        bodies.push(normal * (change0 + change1));
        bodies.twist(-(strip(first.leverA) * change0 + strip(second.leverA) * change1),
                     strip(first.leverB) * change0 + strip(second.leverB) * change1);
    }

    /// Raises the relaxing target of each point that is struck in this sub-step to its rebound.
    static TOPPLE_INLINE void aimBounces(const KernelContext& context, const BodyPair<F>& bodies, ContactBlock& block,
                                         Strip<F> strip) {
        const F elasticity = strip(context.contactExtras[block.extras].elasticity);
        if (strip.first == 0) block.bounced = false;
        if (!any(elasticity > F(0.F))) return;
        const BodyPair<F> before(context.previous, block, strip);
        const F linear = dot(normalOf(block, strip), before.relative());
        for (int i = 0; i < (block.twoPoints ? 2 : 1); ++i) {
            Point& point = block.points[i];
            const F velocity = rowTimes(linear, before, point, strip);
            const F rebound = -(elasticity * velocity);
            const F solved = rowTimes(dot(normalOf(block, strip), bodies.relative()), bodies, point, strip);
            const auto arrives = min(velocity, solved) < strip(point.target) + F(strikeMargin / context.h);
            const auto struck = (strip(point.impulse) > F(0.F)) | arrives;
            const auto bounces = struck & (rebound >= F(leastBounce));
            strip.set(point.target, select(bounces, max(rebound, strip(point.target)), strip(point.target)));
            block.bounced = block.bounced || any(bounces);
        }
    }

    static TOPPLE_INLINE void solve(const KernelContext& context, ContactBlock& block, Strip<F> strip) {
        const Softness softness = block.writesA ? context.contactSoftness : context.anchoredSoftness;
        const BodyPair<F> moved(context.delta, block, strip);
        const F linear = dot(normalOf(block, strip), moved.relative());
        const F driven = block.hasExtras ? strip(context.contactExtras[block.extras].surfaceNormal) : F(0.F);
        const auto demandAt = [&](Point& point) {
            // A gap may be closed exactly, and an overlap is eased out by a stiff, overdamped spring.
            const F separation = strip(point.separation) + rowTimes(linear, moved, point, strip);
            const F closing = driven - max(separation, F(0.F)) * F(1 / context.h);
            const F push = min(max(separation * F(-softness.biasRate), F(0.F)), F(maxPushSpeed));
            strip.set(point.target, closing);
            return Demand{closing + push, select(separation > F(0.F), F(1.F), F(softness.massScale))};
        };
        const Demand first = demandAt(block.points[0]);
        const Demand demands[2] = {first, block.twoPoints ? demandAt(block.points[1]) : first};

        BodyPair<F> bodies(context.velocity, block, strip);
        solveNormals<true>(bodies, block, strip, demands);
        bodies.save(context.velocity, block, strip);
        if (block.hasExtras) aimBounces(context, bodies, block, strip);
    }

    template <bool sum>
    static TOPPLE_INLINE void relax(const KernelContext& context, ContactBlock& block, Strip<F> strip) {
        auto& [first, second] = block.points;
        BodyPair<F> bodies(context.velocity, block, strip);
        const Demand demands[2] = {{strip(first.target), F(1.F)},
                                   {strip(block.twoPoints ? second.target : first.target), F(1.F)}};
        solveNormals<false>(bodies, block, strip, demands);
        F load = strip(first.impulse);
        if (sum) strip.add(first.total, load);
        if (block.twoPoints) {
            if (sum) strip.add(second.total, strip(second.impulse));
            load += strip(second.impulse);
        }

        F driven(0.F);
        if (block.hasExtras) {
            ContactExtras& extras = context.contactExtras[block.extras];
            const F old = strip(extras.rollingImpulse);
            const F impulse = within(old - strip(extras.rollingMass) * (bodies.b.z - bodies.a.z),
                                     strip(extras.rollingFriction) * load);
            strip.set(extras.rollingImpulse, impulse);
            if (sum) strip.add(extras.rollingTotal, impulse);
            bodies.twist(old - impulse, impulse - old);
            driven = strip(extras.surfaceTangent);
        }

        const F old = strip(block.tangentImpulse);
        const F impulse = within(old - strip(block.tangentMass) * (slip(bodies, block, strip) - driven),
                                 strip(block.friction) * load);
        strip.set(block.tangentImpulse, impulse);
        if (sum) strip.add(block.tangentTotal, impulse);
        applyFriction(bodies, block, strip, impulse - old);
        bodies.save(context.velocity, block, strip);
    }

    static TOPPLE_INLINE void store(const KernelContext& context, ContactBlock& block, Strip<F> strip) {
        const F zero(0.F);
        const F rate(1 / context.h);
        Four<F> force{strip(block.points[0].impulse) * rate, zero, strip(block.tangentImpulse) * rate, zero};
        Four<F> total{strip(block.points[0].total), zero, strip(block.tangentTotal), zero};
        if (block.twoPoints) {
            force.y = strip(block.points[1].impulse) * rate;
            total.y = strip(block.points[1].total);
        }
        if (block.hasExtras) {
            force.w = strip(context.contactExtras[block.extras].rollingImpulse) * rate;
            total.w = strip(context.contactExtras[block.extras].rollingTotal);
        }
        strip.write(force, context.contacts, block.record, offsetof(ContactState, force));
        strip.write(total, context.contacts, block.record, offsetof(ContactState, impulse));
    }
};

} // namespace topple::detail
