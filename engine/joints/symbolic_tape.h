#pragma once

#include <topple/joint.h>

#include <optional>

namespace topple::detail::symbolic {

/// It bounds the arrays that an evaluation keeps on the stack.
inline constexpr std::size_t maxTapeLength = 1024;

using Slot = std::uint16_t;

enum class Op : std::uint8_t {
    Constant,
    Coordinate, ///< Of body `a`: x, y or rotation as `b` is 0, 1 or 2.
    Speed,      ///< The rate of a coordinate. It is evaluated at 0, since only the slope in it is wanted.
    Drift,      ///< The value `a`, which changes at the rate `b`.
    Add,
    Subtract,
    Multiply,
    Divide,
    Length, ///< Of the vector (a, b).
    Sign,
    Cosine, ///< Its Sine comes next, and the two are worked out together.
    Sine,
};

struct Instruction {
    Op op = Op::Constant;
    /// The power of the bodies' speeds in it: 0, 1, or 2 for anything that is not linear.
    std::uint8_t degree = 0;
    Slot a = 0;
    Slot b = 0;
    double constant = 0;
};

/// A number: either known while compiling, or the result of an instruction.
struct Term {
    double constant = 0;
    std::optional<Slot> slot;

    bool is(double value) const { return !slot && constant == value; }
};

/// Where an equation's numbers are: lower <= error <= upper.
struct RowSlots {
    Slot error = 0;
    Slot lower = 0;
    Slot upper = 0;
};

/// Straight-line code over scalars, in which an instruction reads only those before it. Arithmetic on known numbers is
/// done at once, so parameters cost nothing when it runs.
class Tape {
public:
    Tape() { code_.reserve(64); }

    std::size_t size() const { return code_.size(); }
    bool isLinearInSpeeds(Term term) const { return !term.slot || code_[*term.slot].degree < 2; }

    /// Coordinate or Speed.
    Term input(Op op, std::size_t body, Slot axis);
    /// Drift to Sign.
    Term apply(Op op, Term a, Term b = {});
    /// The cosine and the sine.
    std::pair<Term, Term> turn(Term angle);
    Slot slotOf(Term term);

    /// The equations, differentiated in reverse mode. The tape is at most `maxTapeLength` long.
    std::shared_ptr<const UserConstraint> finish(std::vector<RowSlots> rows) &&;

private:
    Term append(Instruction instruction);
    std::optional<Slot> find(Op op, Slot a, Slot b) const;

    std::vector<Instruction> code_;
};

} // namespace topple::detail::symbolic
