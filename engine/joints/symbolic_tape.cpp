#include "symbolic_tape.h"

#include <algorithm>
#include <array>

namespace topple::detail::symbolic {
namespace {

using Numbers = std::array<double, maxTapeLength>;

double calculate(Op op, double a, double b) {
    switch (op) {
    case Op::Add: return a + b;
    case Op::Subtract: return a - b;
    case Op::Multiply: return a * b;
    case Op::Divide: return a / b;
    case Op::Length: return length({a, b});
    case Op::Sign: return (a > 0 ? 1 : 0) - (a < 0 ? 1 : 0);
    default: return a;
    }
}

std::uint8_t degreeOf(Op op, int a, int b) {
    if (op == Op::Add || op == Op::Subtract) return static_cast<std::uint8_t>(std::max(a, b));
    if (op == Op::Multiply || (op == Op::Divide && b == 0)) return static_cast<std::uint8_t>(std::min(a + b, 2));
    return a + b > 0 ? 2 : 0;
}

/// The x, y or rotation of a Pose or a Gradient.
template <class Triple>
auto& component(Triple& triple, Slot axis) {
    if (axis == 2) return triple.rotation;
    return axis == 0 ? triple.position.x : triple.position.y;
}

class TapedConstraint final : public UserConstraint {
public:
    TapedConstraint(std::vector<Instruction> code, std::vector<RowSlots> rows)
        : code_(std::move(code)),
          rows_(std::move(rows)),
          hasSpeeds_(std::ranges::count(code_, Op::Speed, &Instruction::op) > 0) {}

    int rowCount() const override { return static_cast<int>(rows_.size()); }

    void evaluate(std::span<const Pose> bodies, std::span<ConstraintRow> rows) const override {
        Numbers values;
        run(bodies, values);
        for (std::size_t r = 0; r < rows_.size(); ++r) differentiate(rows_[r], values, rows[r]);
    }

private:
    void run(std::span<const Pose> bodies, Numbers& values) const {
        for (std::size_t i = 0; i < code_.size(); ++i) {
            const Instruction& step = code_[i];
            switch (step.op) {
            case Op::Constant:
            case Op::Speed: values[i] = step.constant; break;
            case Op::Coordinate: values[i] = component(bodies[step.a], step.b); break;
            case Op::Cosine: {
                const Vec2 turn = direction(values[step.a]);
                values[i] = turn.x;
                values[++i] = turn.y;
                break;
            }
            default: values[i] = calculate(step.op, values[step.a], values[step.b]);
            }
        }
    }

    // The error's rate is Σ ∂error/∂coordinate * speed + Σ ∂error/∂parameter * the parameter's rate. A parameter's rate
    // may itself be linear in the speeds, and that part of it belongs in the Jacobian.
    void differentiate(RowSlots slots, const Numbers& values, ConstraintRow& row) const {
        row.error = values[slots.error];
        row.min = values[slots.lower];
        row.max = values[slots.upper];

        Numbers slopes;
        Numbers rateSlopes;
        std::fill_n(slopes.begin(), code_.size(), 0);
        std::fill_n(rateSlopes.begin(), code_.size(), 0);
        // A bound may move too, and what matters is how the error moves against the nearer one.
        slopes[slots.error] += 1;
        slopes[row.error - row.min < row.max - row.error ? slots.lower : slots.upper] -= 1;
        propagate(values, slopes, [&](const Instruction& input, double slope) {
            if (input.op == Op::Coordinate) component(row.jacobian[input.a], input.b) += slope;
            if (input.op != Op::Drift) return;
            row.rate += slope * values[input.b];
            rateSlopes[input.b] += slope;
        });
        if (!hasSpeeds_) return;
        propagate(values, rateSlopes, [&](const Instruction& input, double slope) {
            if (input.op == Op::Speed) component(row.jacobian[input.a], input.b) += slope;
        });
    }

    /// The chain rule, from results back to inputs.
    template <class Collect>
    void propagate(const Numbers& values, Numbers& slopes, Collect collect) const {
        for (std::size_t i = code_.size(); i-- > 0;) {
            const double slope = slopes[i];
            // This also keeps what is not finite in one row out of the others.
            if (slope == 0) continue;
            const Instruction& step = code_[i];
            const auto pass = [&](double toA, double toB) {
                slopes[step.a] += slope * toA;
                slopes[step.b] += slope * toB;
            };
            switch (step.op) {
            case Op::Add: pass(1, 1); break;
            case Op::Subtract: pass(1, -1); break;
            case Op::Multiply: pass(values[step.b], values[step.a]); break;
            case Op::Divide: pass(1 / values[step.b], -values[i] / values[step.b]); break;
            case Op::Length:
                // Points that coincide have no direction between them, so they part along x.
                if (values[i] == 0)
                    pass(1, 0);
                else
                    pass(values[step.a] / values[i], values[step.b] / values[i]);
                break;
            case Op::Cosine: pass(-values[i + 1], 0); break;
            case Op::Sine: pass(values[i - 1], 0); break;
            case Op::Coordinate:
            case Op::Speed:
            case Op::Drift: collect(step, slope); break;
            case Op::Constant:
            case Op::Sign: break;
            }
        }
    }

    std::vector<Instruction> code_;
    std::vector<RowSlots> rows_;
    bool hasSpeeds_;
};

} // namespace

Term Tape::append(Instruction instruction) {
    code_.push_back(instruction);
    return {.slot = static_cast<Slot>(code_.size() - 1)};
}

std::optional<Slot> Tape::find(Op op, Slot a, Slot b) const {
    for (std::size_t i = 0; i < code_.size(); ++i)
        if (code_[i].op == op && code_[i].a == a && code_[i].b == b) return static_cast<Slot>(i);
    return {};
}

Slot Tape::slotOf(Term term) {
    return term.slot ? *term.slot : *append({.constant = term.constant}).slot;
}

Term Tape::input(Op op, std::size_t body, Slot axis) {
    if (const auto slot = find(op, static_cast<Slot>(body), axis)) return {.slot = slot};
    return append({op, static_cast<std::uint8_t>(op == Op::Speed), static_cast<Slot>(body), axis});
}

Term Tape::apply(Op op, Term a, Term b) {
    if (op == Op::Drift) return b.is(0) ? a : append({op, 0, slotOf(a), slotOf(b)});
    if (!a.slot && !b.slot) return {calculate(op, a.constant, b.constant)};
    if (op == Op::Multiply && (a.is(0) || b.is(0))) return {};
    if ((op == Op::Add && a.is(0)) || (op == Op::Multiply && a.is(1))) return b;
    if ((op == Op::Add || op == Op::Subtract) && b.is(0)) return a;
    if ((op == Op::Multiply || op == Op::Divide) && b.is(1)) return a;
    const Slot first = slotOf(a);
    const Slot second = slotOf(b);
    return append({op, degreeOf(op, code_[first].degree, code_[second].degree), first, second});
}

std::pair<Term, Term> Tape::turn(Term angle) {
    if (!angle.slot) {
        const Vec2 known = direction(angle.constant);
        return {{known.x}, {known.y}};
    }
    const Slot of = *angle.slot;
    std::optional<Slot> cosine = find(Op::Cosine, of, of);
    if (!cosine) {
        const std::uint8_t degree = degreeOf(Op::Cosine, code_[of].degree, 0);
        cosine = append({Op::Cosine, degree, of, of}).slot;
        append({Op::Sine, degree, of, of});
    }
    return {{.slot = cosine}, {.slot = static_cast<Slot>(*cosine + 1)}};
}

std::shared_ptr<const UserConstraint> Tape::finish(std::vector<RowSlots> rows) && {
    return std::make_shared<TapedConstraint>(std::move(code_), std::move(rows));
}

} // namespace topple::detail::symbolic
