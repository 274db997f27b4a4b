#pragma once

#include "joint_model.h"
#include "symbolic_parser.h"
#include "symbolic_tape.h"

namespace topple::detail::symbolic {

enum class Type : std::uint8_t { Scalar, Vector, RowVector, Matrix, Block };

/// What an expression stands for. A matrix runs row by row, and a block is flattened.
struct Value {
    Type type = Type::Scalar;
    std::size_t size = 1;
    std::array<Term, maxJointRows> terms;

    static Value scalar(Term term) { return {Type::Scalar, 1, {term}}; }
    static Value vector(Term x, Term y) { return {Type::Vector, 2, {x, y}}; }

    std::span<const Term> all() const { return {terms.data(), size}; }
    /// Whether its numbers can be the rows of a constraint.
    bool isColumn() const { return type != Type::RowVector && type != Type::Matrix; }
    /// Such as "a vector".
    std::string describe() const;
};

/// Checks the types of an operator's operands, and spells it out in scalars on the tape.
Value operate(const Step& step, std::span<const Value> operands, Tape& tape, const Source& source);

} // namespace topple::detail::symbolic
