#include "joint_model.h"

namespace topple::detail {
namespace {

Vector<double> vector(Vec2 v) {
    return {v.x, v.y};
}

Linkage<double> linkAnchors(const Stance& a, Vec2 anchorA, const Stance& b, Vec2 anchorB) {
    const Vec2 armA = a.frame.vector(anchorA) + (a.frame.origin - a.center);
    const Vec2 armB = b.frame.vector(anchorB) + (b.frame.origin - b.center);
    return {vector(armA), vector(armB), vector((b.center - a.center) + (armB - armA)), {1, 0}, 0, 1};
}

void spread(const Row<double>& row, double weight, Gradient* pair) {
    const Vec2 linear = Vec2{row.linear.x, row.linear.y} * weight;
    pair[0] = {-linear, row.angularA * weight};
    pair[1] = {linear, row.angularB * weight};
}

/// min <= |first gap| + ratio * |second gap| <= max
void evaluatePulley(const JointModel& model, const Stance* bodies, Equation& equation, Gradient* jacobian) {
    equation = {0, model.lower, model.upper};
    for (const std::size_t leg : {0U, 2U}) {
        const auto [row] =
            Separation::rows(linkAnchors(bodies[leg], model.anchors[leg], bodies[leg + 1], model.anchors[leg + 1]));
        const double weight = leg == 0 ? 1 : model.ratio;
        equation.error += weight * row.error;
        spread(row, weight, jacobian + leg);
    }
}

void evaluateUser(const JointModel& model, const Stance* bodies, Equation* equations, Gradient* jacobian) {
    const std::size_t count = model.bodyCount;
    std::array<Pose, maxJointBodies> poses;
    std::array<ConstraintRow, maxJointRows> rows;
    for (std::size_t i = 0; i < count; ++i) poses[i] = {bodies[i].frame.origin, bodies[i].angle};
    std::fill_n(jacobian, count * model.rowCount, Gradient{});
    for (std::size_t r = 0; r < model.rowCount; ++r) rows[r].jacobian = {jacobian + r * count, count};
    model.user->evaluate({poses.data(), count}, {rows.data(), model.rowCount});

    for (std::size_t r = 0; r < model.rowCount; ++r) {
        const ConstraintRow& row = rows[r];
        double sum = row.error + row.rate;
        for (std::size_t i = 0; i < count; ++i) {
            // Turning about the centre also carries the origin round it.
            Gradient& gradient = jacobian[r * count + i];
            gradient.rotation += cross(bodies[i].frame.origin - bodies[i].center, gradient.position);
            sum += gradient.position.x + gradient.position.y + gradient.rotation;
        }
        equations[r] =
            model.velocityOnly ? Equation{.rate = row.rate} : Equation{row.error, row.min, row.max, row.rate};
        if (!std::isfinite(sum) || !(row.min <= row.max) || row.min == infinity || row.max == -infinity) {
            equations[r] = {0, -infinity, infinity};
            std::fill_n(jacobian + r * count, count, Gradient{});
        }
    }
}

} // namespace

Linkage<double> JointModel::linkage(const Stance& a, const Stance& b) const {
    Linkage<double> result = linkAnchors(a, anchors[0], b, anchors[1]);
    result.axis = vector(a.frame.vector(axis));
    result.angle = velocityOnly ? 0 : ratio * b.angle - a.angle - phase;
    result.ratio = ratio;
    return result;
}

void JointModel::evaluate(const Stance* bodies, Equation* equations, Gradient* jacobian) const {
    if (kind == JointKind::User) return evaluateUser(*this, bodies, equations, jacobian);
    if (kind == JointKind::Pulley) return evaluatePulley(*this, bodies, equations[0], jacobian);
    withDefinition(kind, [&]<class Definition>(Definition) {
        const auto rows = Definition::rows(linkage(bodies[0], bodies[1]));
        for (std::size_t r = 0; r < rows.size(); ++r) {
            const bool limited = Definition::limited && r + 1 == rows.size();
            equations[r] = limited ? Equation{rows[r].error, lower, upper, rate} : Equation{rows[r].error};
            spread(rows[r], 1, jacobian + 2 * r);
        }
    });
}

} // namespace topple::detail
