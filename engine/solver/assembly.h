#pragma once

#include "blocks.h"
#include "envelope.h"
#include "joint_model.h"

#include <exception>

namespace topple::detail {

/// Joints that are solved together and exactly, whatever their masses: (J W Jᵀ) λ = target - J v, with W the
/// inverse mass. Limits and force caps are met by an active set: rows are switched in and out until they agree.
///
/// An exact solve is not enough for a light chain under a heavy load, whose links vibrate sideways faster than a
/// sub-step can follow. So each body is given at least the inertia that its geometric stiffness calls for
/// (Tournier et al., "Stable Constrained Dynamics", 2015).
/// Stiff rows have no bias; `correctPositions` removes their drift.
class Assembly {
public:
    void clear();
    /// `slot` is the body's index in the solver.
    Index addBody(Index slot, const Stance& stance, double invMass, double invInertia);
    /// `bodies` are from `addBody`. The matrix is narrow when joints that share a body are added close together.
    void addJoint(const JointModel& model, JointState& state, std::span<const Index> bodies);
    /// Whether it must stay on the stepping thread: it may call a user's code, or share a body with another.
    bool serial() const { return serial_; }

    /// With `steers`, for a step that has no position passes, stiff rows take up their error by velocity.
    void start(const KernelContext& context, bool steers);
    /// Looks at how far the bodies have moved, then solves.
    void solveAnew();
    /// Solves again, if other constraints have changed a velocity.
    void solve();
    /// Adds the sub-step's impulses to the step's.
    void finishSubstep();
    void correctPositions(int iterations);

    /// The length of a joint's impulse over the step. Joints are numbered as added.
    double impulse(Index joint) const;
    /// What one of the joint's bodies received from it over the step.
    Impulse impulseOn(Index joint, Index end) const { return received_[joints_[joint].firstEnd + end]; }
    /// The first exception from a user's constraint.
    std::exception_ptr failure() const { return failure_; }
    std::size_t bytes() const;

private:
    /// x, y and the turn, of a velocity, an impulse or a displacement.
    using Triple = Gradient;

    struct Member {
        Index slot = 0;
        Index firstRow = none; ///< The first row that acts on it.
        Index lastTerm = none;
        Index anchors = 0;
        Stance start;
        Vec2 localCenter;
        double invMass = 0, invInertia = 0;
        double linearWeight = 0, angularWeight = 0; ///< W: the inverses, as lowered by geometric stiffness.
        double neededMass = 0, neededInertia = 0;
        Triple free;     ///< Its velocity without these joints.
        Triple given;    ///< What they have added to that.
        Triple response; ///< W Jᵀ λ.
        Quad solved;     ///< The velocity that the last solve left.

        bool movable() const { return invMass > 0 || invInertia > 0; }
        /// The added inertia is at rest, so it takes its share of the body's spin.
        double spinKept() const { return angularWeight < invInertia ? angularWeight / invInertia : 1; }
    };

    struct Link {
        const JointModel* model = nullptr;
        JointState* state = nullptr;
        Index firstRow = 0, firstEnd = 0, firstGradient = 0;

        Index endRow() const { return firstRow + model->rowCount; }
        bool yields() const { return state->yielding > 0; }
    };

    enum class Status : std::uint8_t {
        Slack,   ///< Between its limits.
        Held,    ///< An equality.
        AtLower, ///< It may only push the error up.
        AtUpper,
        Capped, ///< It exerts the most that it may.
    };

    struct RowState {
        Status status = Status::Slack;
        double lowerTarget = 0, upperTarget = 0; ///< The range that J v must stay in.
        double impulse = 0;
        double total = 0;

        bool solved() const { return status != Status::Slack && status != Status::Capped; }
    };

    /// One row's gradient for one movable body. A body's terms form a list, from its last row to its first.
    struct Term {
        Index row, gradient, member, earlier;
    };

    void evaluate();
    void adjustStiff(const Link& link);
    void setTargets();
    bool findNeededMasses();
    void applyNeededMasses();
    void factor(double damping);
    void findImpulses();
    void respond();
    double velocityOf(const Link& link, Index row) const;
    bool updateStatuses(bool mayRelease);
    bool updateCaps(bool mayRelease);
    double overload(const Link& link) const;
    bool overshoots(const Link& link) const;
    Status statusByImpulse(Index row) const;
    Triple impulseAt(const Link& link, Index end) const;
    void converge();
    double selectViolations(double enough);

    const KernelContext* context_ = nullptr;
    std::vector<Member> members_;
    std::vector<Stance> stances_;
    std::vector<Link> joints_;
    std::vector<Index> ends_;
    std::vector<Impulse> received_;
    std::vector<Equation> equations_;
    std::vector<RowState> rows_;
    std::vector<Gradient> jacobian_;
    std::vector<Term> terms_;
    std::vector<double> work_;
    Envelope matrix_;
    double elapsed_ = 0; ///< Seconds of the step.
    bool factored_ = false;
    bool steers_ = false;
    bool serial_ = false;
    std::exception_ptr failure_;
};

} // namespace topple::detail
