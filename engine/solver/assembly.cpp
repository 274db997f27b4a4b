#include "assembly.h"

#include "tolerances.h"

namespace topple::detail {
namespace {

/// Far below the 1e-6 of the largest mass ratio that must hold, and far above rounding.
constexpr double regularization = 1e-10;
/// The active set may release rows for this many rounds, then only add them for as many again, so that it ends.
constexpr int freeRounds = 6;
/// The most that a body turns in one position pass, in radians, beyond which the Jacobian misleads.
constexpr double maxCorrectionTurn = 0.4;

double dot(const Gradient& a, const Gradient& b) {
    return dot(a.position, b.position) + a.rotation * b.rotation;
}

Gradient tripleOf(const Quad& quad) {
    return {{quad.x, quad.y}, quad.z};
}

Quad quadOf(Vec2 linear, double angular) {
    return {static_cast<float>(linear.x), static_cast<float>(linear.y), static_cast<float>(angular)};
}

} // namespace

void Assembly::clear() {
    members_.clear();
    joints_.clear();
    ends_.clear();
    rows_.clear();
    jacobian_.clear();
    terms_.clear();
    matrix_.clear();
    serial_ = false;
    failure_ = nullptr;
}

Index Assembly::addBody(Index slot, const Stance& stance, double invMass, double invInertia) {
    members_.push_back({.slot = slot,
                        .start = stance,
                        .localCenter = stance.frame.localPoint(stance.center),
                        .invMass = invMass,
                        .invInertia = invInertia});
    return static_cast<Index>(members_.size() - 1);
}

void Assembly::addJoint(const JointModel& model, JointState& state, std::span<const Index> bodies) {
    const Index firstRow = matrix_.size();
    joints_.push_back(
        {&model, &state, firstRow, static_cast<Index>(ends_.size()), static_cast<Index>(jacobian_.size())});
    ends_.insert(ends_.end(), bodies.begin(), bodies.end());
    serial_ = serial_ || !hasKernel(model.kind);

    Index firstColumn = firstRow;
    for (const Index body : bodies) {
        if (!members_[body].movable()) continue;
        members_[body].anchors += model.kind == JointKind::Angle ? 0 : 1;
        members_[body].firstRow = std::min(members_[body].firstRow, firstRow);
        firstColumn = std::min(firstColumn, members_[body].firstRow);
    }
    for (Index r = 0; r < model.rowCount; ++r) {
        matrix_.addRow(firstColumn);
        rows_.emplace_back();
        for (const Index body : bodies) {
            Member& member = members_[body];
            if (member.movable()) {
                terms_.push_back({firstRow + r, static_cast<Index>(jacobian_.size()), body, member.lastTerm});
                member.lastTerm = static_cast<Index>(terms_.size() - 1);
            }
            jacobian_.emplace_back();
        }
    }
}

void Assembly::start(const KernelContext& context, bool steers) {
    steers_ = steers;
    elapsed_ = 0;
    context_ = &context;
    stances_.resize(members_.size());
    equations_.resize(rows_.size());
    work_.resize(rows_.size());
    received_.assign(ends_.size(), {});
    for (const Link& link : joints_)
        for (Index r = 0; r < std::min<Index>(link.model->rowCount, 3); ++r)
            rows_[link.firstRow + r].impulse = static_cast<double>(link.state->force[r]) * context.h;
    solveAnew();
}

void Assembly::evaluate() {
    for (std::size_t i = 0; i < members_.size(); ++i) {
        const Member& member = members_[i];
        const Triple delta = tripleOf(context_->delta[member.slot]);
        Stance& stance = stances_[i];
        stance.center = member.start.center + delta.position;
        stance.angle = member.start.angle + delta.rotation;
        stance.frame.turn = turned(member.start.frame.turn, turnOf(delta.rotation));
        stance.frame.origin = stance.center - stance.frame.vector(member.localCenter);
    }
    std::array<Stance, maxJointBodies> bodies;
    for (const Link& link : joints_) {
        const JointModel& model = *link.model;
        for (Index end = 0; end < model.bodyCount; ++end) bodies[end] = stances_[ends_[link.firstEnd + end]];
        try {
            model.evaluate(bodies.data(), &equations_[link.firstRow], &jacobian_[link.firstGradient]);
        } catch (...) {
            if (!failure_) failure_ = std::current_exception();
            std::fill_n(&equations_[link.firstRow], model.rowCount, Equation{0, -infinity, infinity});
            std::fill_n(&jacobian_[link.firstGradient], model.rowCount * model.bodyCount, Gradient{});
        }
        if (!link.yields()) adjustStiff(link);
    }
    factored_ = false;
}

void Assembly::adjustStiff(const Link& link) {
    const JointModel& model = *link.model;
    Equation* equations = &equations_[link.firstRow];
    // Both bodies are pushed at B's anchor. Otherwise the least gap in a loop would forbid it to turn as a whole,
    // and the solver would oblige with enormous impulses.
    if (model.kind == JointKind::Pivot || model.kind == JointKind::Weld) {
        jacobian_[link.firstGradient].rotation += equations[1].error;
        jacobian_[link.firstGradient + 2].rotation -= equations[0].error;
    }
    // A limit that has been moved gets there over the step, so that a winch lifts its load and what lies on it.
    equations[model.rowCount - 1].error += model.slide * (1 - elapsed_ / context_->seconds);
    equations[model.rowCount - 1].rate -= model.slide / context_->seconds;
}

void Assembly::setTargets() {
    const double perSecond = 1.0 / context_->h;
    for (const Link& link : joints_) {
        const Index end = link.endRow();
        double biasRate = steers_ ? link.state->softness.biasRate : 0;
        if (link.yields()) {
            double square = 0;
            for (Index r = link.firstRow; r < end; ++r) square += equations_[r].violation() * equations_[r].violation();
            biasRate = link.state->softness.biasRate;
            if (biasRate * std::sqrt(square) > link.state->maxBias) biasRate = link.state->maxBias / std::sqrt(square);
        }
        for (Index r = link.firstRow; r < end; ++r) {
            const Equation& equation = equations_[r];
            RowState& row = rows_[r];
            // Short of a limit a stiff joint may close just the room that is left, and a spring is slack.
            const auto approach = [&](double room) {
                if (room <= 0 || equation.lower == equation.upper) return biasRate * room;
                return link.yields() ? infinity : room * perSecond;
            };
            row.lowerTarget = -approach(equation.error - equation.lower) - equation.rate;
            row.upperTarget = approach(equation.upper - equation.error) - equation.rate;
            row.status = statusByImpulse(r);
        }
    }
}

Assembly::Status Assembly::statusByImpulse(Index r) const {
    const RowState& row = rows_[r];
    if (equations_[r].lower == equations_[r].upper) return Status::Held;
    if (row.impulse > 0 && row.lowerTarget > -infinity) return Status::AtLower;
    return row.impulse < 0 && row.upperTarget < infinity ? Status::AtUpper : Status::Slack;
}

/// Jᵀλ of one joint, on one of its bodies.
Gradient Assembly::impulseAt(const Link& link, Index end) const {
    Triple sum;
    for (Index r = 0; r < link.model->rowCount; ++r) {
        const Gradient& gradient = jacobian_[link.firstGradient + r * link.model->bodyCount + end];
        sum.position += gradient.position * rows_[link.firstRow + r].impulse;
        sum.rotation += gradient.rotation * rows_[link.firstRow + r].impulse;
    }
    return sum;
}

/// A force f on an arm r resists the body's turning with a stiffness of f r, and a rod of length l under f resists
/// its ends' swinging with f / l. A sub-step h is stable against a stiffness k for a mass above h² k.
/// Returns whether the masses in use fall far short.
bool Assembly::findNeededMasses() {
    for (Member& member : members_) member.neededMass = member.neededInertia = 0;
    for (const Link& link : joints_) {
        const JointModel& model = *link.model;
        if (model.kind == JointKind::Angle || model.kind == JointKind::User) continue;
        for (Index end = 0; end < model.bodyCount; ++end) {
            Member& member = members_[ends_[link.firstEnd + end]];
            const Vec2 impulse = impulseAt(link, end).position;
            const Vec2 arm = model.anchors[end] - member.localCenter;
            // A body on a single anchor swings as a pendulum does, and has no faster way to vibrate.
            if (member.anchors > 1)
                member.neededInertia += context_->h * std::sqrt(dot(impulse, impulse) * dot(arm, arm));
            if (model.kind == JointKind::Distance && !link.yields())
                member.neededMass += context_->h * length(impulse) / std::max(equations_[link.firstRow].error, 1.0);
        }
    }
    return std::ranges::any_of(members_, [](const Member& member) {
        return member.neededInertia * member.angularWeight > 2 || member.neededMass * member.linearWeight > 2;
    });
}

void Assembly::applyNeededMasses() {
    for (Member& member : members_) {
        member.linearWeight = member.neededMass * member.invMass > 1 ? 1 / member.neededMass : member.invMass;
        member.angularWeight =
            member.neededInertia * member.invInertia > 1 ? 1 / member.neededInertia : member.invInertia;
    }
    factored_ = false;
}

void Assembly::factor(double damping) {
    matrix_.setZero();
    for (const Term& term : terms_) {
        if (!rows_[term.row].solved()) continue;
        const Member& member = members_[term.member];
        const Gradient& own = jacobian_[term.gradient];
        const Gradient weighted{own.position * member.linearWeight, own.rotation * member.angularWeight};
        matrix_.at(term.row, term.row) += dot(weighted, own);
        for (Index earlier = term.earlier; earlier != none; earlier = terms_[earlier].earlier) {
            const Term& other = terms_[earlier];
            // A body that one row names twice, as a pulley's wheel may be, counts on both sides of the diagonal.
            const double times = other.row == term.row ? 2 : 1;
            if (rows_[other.row].solved())
                matrix_.at(term.row, other.row) += times * dot(weighted, jacobian_[other.gradient]);
        }
    }
    for (const Link& link : joints_) {
        if (!link.yields()) continue;
        for (Index r = 0; r < link.model->rowCount; ++r)
            for (Index c = 0; c <= r; ++c)
                matrix_.at(link.firstRow + r, link.firstRow + c) /= std::max(link.state->softness.massScale, 1e-30F);
    }
    matrix_.factor(damping);
    factored_ = true;
}

/// Sets each member's response to the impulses in `work_`.
void Assembly::respond() {
    for (Member& member : members_) member.response = {};
    for (const Term& term : terms_) {
        Member& member = members_[term.member];
        member.response.position += jacobian_[term.gradient].position * (member.linearWeight * work_[term.row]);
        member.response.rotation += jacobian_[term.gradient].rotation * (member.angularWeight * work_[term.row]);
    }
}

/// J times each body's free velocity plus its response.
double Assembly::velocityOf(const Link& link, Index row) const {
    const Index count = link.model->bodyCount;
    const Gradient* gradients = &jacobian_[link.firstGradient + (row - link.firstRow) * count];
    double sum = 0;
    for (Index end = 0; end < count; ++end) {
        const Member& member = members_[ends_[link.firstEnd + end]];
        sum += dot(gradients[end], {member.free.position + member.response.position,
                                    member.free.rotation * member.spinKept() + member.response.rotation});
    }
    return sum;
}

void Assembly::findImpulses() {
    if (!factored_) factor(regularization);
    for (std::size_t r = 0; r < rows_.size(); ++r) work_[r] = rows_[r].status == Status::Capped ? rows_[r].impulse : 0;
    respond();
    for (const Link& link : joints_)
        for (Index r = link.firstRow; r < link.endRow(); ++r) {
            const RowState& row = rows_[r];
            work_[r] = row.solved()
                           ? (row.status == Status::AtUpper ? row.upperTarget : row.lowerTarget) - velocityOf(link, r)
                           : 0;
        }
    matrix_.solve(work_);
    for (std::size_t r = 0; r < rows_.size(); ++r) {
        if (rows_[r].status == Status::Capped) work_[r] = rows_[r].impulse;
        rows_[r].impulse = work_[r];
    }
    respond();
}

/// The joint's impulse over the most that it may exert; 0 once it is capped.
double Assembly::overload(const Link& link) const {
    if (link.state->maxImpulse == unbounded || rows_[link.firstRow].status == Status::Capped) return 0;
    double square = 0;
    for (Index r = link.firstRow; r < link.endRow(); ++r) square += rows_[r].impulse * rows_[r].impulse;
    return std::sqrt(square) / std::max<double>(link.state->maxImpulse, 1e-200);
}

/// Whether a capped joint has gone past its targets, and so did not need all that it was given.
bool Assembly::overshoots(const Link& link) const {
    double excess = 0;
    for (Index r = link.firstRow; r < link.endRow(); ++r) {
        const RowState& row = rows_[r];
        if (row.impulse != 0)
            excess += row.impulse * (velocityOf(link, r) - (row.impulse > 0 ? row.lowerTarget : row.upperTarget));
    }
    // A spring is meant to fall short of its targets, by (1 / massScale - 1) K λ.
    const Index count = link.model->bodyCount;
    for (Index end = 0; link.yields() && end < count; ++end) {
        const Member& member = members_[ends_[link.firstEnd + end]];
        const Triple given = impulseAt(link, end);
        const double work = dot(given.position, given.position) * member.linearWeight +
                            given.rotation * given.rotation * member.angularWeight;
        excess += work * (1 / std::max<double>(link.state->softness.massScale, 1e-30) - 1);
    }
    return excess > 0;
}

/// Of joints that pull against each other the weakest gives way, and that relieves the others. So while there are
/// rounds to spare, only the most overloaded are capped.
bool Assembly::updateCaps(bool mayRelease) {
    double worst = 0;
    for (const Link& link : joints_) worst = std::max(worst, overload(link));
    bool changed = false;
    for (const Link& link : joints_) {
        const double load = overload(link);
        const bool caps = load > 1 && (!mayRelease || load > worst / 2);
        const bool releases = mayRelease && rows_[link.firstRow].status == Status::Capped && overshoots(link);
        for (Index r = link.firstRow; (caps || releases) && r < link.endRow(); ++r) {
            if (caps) rows_[r].impulse /= load;
            rows_[r].status = caps ? Status::Capped : statusByImpulse(r);
        }
        changed = changed || caps || releases;
    }
    return changed;
}

bool Assembly::updateStatuses(bool mayRelease) {
    constexpr double speedTolerance = 1e-6;
    bool changed = false;
    for (const Link& link : joints_) {
        bool moved = false;
        for (Index r = link.firstRow; r < link.endRow(); ++r) {
            RowState& row = rows_[r];
            const Status before = row.status;
            if (before == Status::Slack) {
                const double velocity = velocityOf(link, r);
                if (velocity < row.lowerTarget - speedTolerance) row.status = Status::AtLower;
                if (velocity > row.upperTarget + speedTolerance) row.status = Status::AtUpper;
            } else if (mayRelease && ((before == Status::AtLower && row.impulse < 0) ||
                                      (before == Status::AtUpper && row.impulse > 0))) {
                row.status = Status::Slack;
            }
            moved = moved || row.status != before;
        }
        changed = changed || moved;
    }
    return changed || updateCaps(mayRelease);
}

void Assembly::converge() {
    for (Member& member : members_) {
        const Triple velocity = tripleOf(context_->velocity[member.slot]);
        member.free = {velocity.position - member.given.position, velocity.rotation - member.given.rotation};
    }
    for (int round = 0;; ++round) {
        findImpulses();
        if (round == 2 * freeRounds) break;
        if (updateStatuses(round < freeRounds))
            factored_ = false;
        else if (round < freeRounds && findNeededMasses())
            applyNeededMasses();
        else
            break;
    }
    for (Member& member : members_) {
        member.given = {member.response.position,
                        member.response.rotation + member.free.rotation * (member.spinKept() - 1)};
        member.solved =
            quadOf(member.free.position + member.given.position, member.free.rotation + member.given.rotation);
        context_->velocity[member.slot] = member.solved;
    }
}

void Assembly::solveAnew() {
    evaluate();
    setTargets();
    findNeededMasses();
    applyNeededMasses();
    converge();
}

void Assembly::solve() {
    const auto disturbed = [&](const Member& member) {
        const Quad& now = context_->velocity[member.slot];
        return now.x != member.solved.x || now.y != member.solved.y || now.z != member.solved.z;
    };
    if (std::ranges::any_of(members_, disturbed)) converge();
}

void Assembly::finishSubstep() {
    elapsed_ += context_->h;
    for (const Link& link : joints_) {
        for (Index r = 0; r < link.model->rowCount; ++r) {
            RowState& row = rows_[link.firstRow + r];
            row.total += row.impulse;
            if (r < 3) link.state->force[r] = static_cast<float>(std::clamp(row.impulse / context_->h, -1e30, 1e30));
        }
        for (Index end = 0; end < link.model->bodyCount; ++end) {
            const Triple given = impulseAt(link, end);
            received_[link.firstEnd + end].linear += given.position;
            received_[link.firstEnd + end].angular += given.rotation;
        }
    }
}

/// Switches in the stiff rows that are violated or bear a load, and puts in `work_` how far each must move.
/// Returns the sum of the squared violations, in units of the slop, or 0 if all are within `enough` of those.
double Assembly::selectViolations(double enough) {
    double sum = 0;
    double worst = 0;
    for (const Link& link : joints_)
        for (Index r = link.firstRow; r < link.endRow(); ++r) {
            const Equation& equation = equations_[r];
            const double slop = link.model->isAngular(r - link.firstRow) ? jointAngleSlop : jointSlop;
            const double room = std::min(equation.error - equation.lower, equation.upper - equation.error);
            const bool holds = !link.yields() && room <= (rows_[r].impulse != 0 ? slop : 0);
            rows_[r].status = holds ? Status::Held : Status::Slack;
            work_[r] = holds ? -equation.violation() : 0;
            sum += work_[r] * work_[r] / (slop * slop);
            worst = std::max(worst, std::abs(work_[r]) / slop);
        }
    return worst > enough ? sum : 0;
}

// Newton's method. A pass that makes things worse, as it may on a taut chain, is undone and damped (Levenberg).
void Assembly::correctPositions(int iterations) {
    const auto move = [&](double share) {
        for (const Member& member : members_) {
            const Triple delta = tripleOf(context_->delta[member.slot]);
            context_->delta[member.slot] = quadOf(delta.position + member.response.position * share,
                                                  delta.rotation + member.response.rotation * share);
        }
    };
    const auto measure = [&](double enough) {
        evaluate();
        return selectViolations(enough);
    };
    // The first pass is spared only for next to no error. Drift that was let build up and then removed at once
    // would pluck a bridge like a string.
    constexpr double negligible = 0.01;
    double error = iterations > 0 ? measure(negligible) : 0;
    double damping = regularization;
    for (int pass = 0; pass < iterations && error > 0; ++pass) {
        factor(damping);
        matrix_.solve(work_);
        respond();
        double share = 1;
        for (const Member& member : members_)
            if (share * std::abs(member.response.rotation) > maxCorrectionTurn)
                share = maxCorrectionTurn / std::abs(member.response.rotation);
        move(share);
        if (const double left = measure(1); left < error) {
            error = left;
            continue;
        }
        move(-share);
        error = measure(negligible);
        damping = std::max(damping * 100, 1e-5);
    }
}

double Assembly::impulse(Index joint) const {
    double square = 0;
    for (const RowState& row : std::span(&rows_[joints_[joint].firstRow], joints_[joint].model->rowCount))
        square += row.total * row.total;
    return std::sqrt(square);
}

std::size_t Assembly::bytes() const {
    return matrix_.bytes() +
           heapBytes(members_, stances_, joints_, ends_, received_, equations_, rows_, jacobian_, terms_, work_);
}

} // namespace topple::detail
