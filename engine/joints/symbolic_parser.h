#pragma once

#include "symbolic_lexer.h"

#include <optional>

namespace topple::detail::symbolic {

inline constexpr int maxNesting = 64;

/// One move of a stack machine: it takes its operands off the stack, and puts its result on.
struct Step {
    enum class Kind : std::uint8_t {
        Number,
        Name,
        Bind,   ///< Gives its operand a name...
        Unbind, ///< ...until here.
        Negate,
        Unit,
        Magnitude,
        Perpendicular,
        Add,
        Subtract,
        Multiply,
        Divide,
        Dot,
        Cross,
        Outer,
        Relative,
        Vector,
        RowVector,
        Matrix,
        Block,
    };

    Kind kind = Kind::Number;
    std::size_t operands = 0;
    std::string_view text; ///< The name or the operator, in the source.
    double number = 0;
};

/// A run of steps that leaves one value. Being postfix, it is walked without recursion however long it is.
struct Expression {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::string_view text;
};

struct Parameter {
    std::string_view name;
    bool isVector = false;
    std::optional<Expression> initial;
    std::optional<Expression> rate;
};

struct Bounds {
    Expression lower;
    Expression upper;
};

/// A limit on parameters.
struct Check {
    Expression subject;
    Bounds bounds;
};

/// The declarations of a source, into which its views point. Names are unique, but not yet looked up.
struct Program {
    std::vector<Step> steps;
    std::vector<std::string_view> bodies; ///< At least one.
    std::vector<Parameter> parameters;
    std::vector<Check> checks;
    Expression constraint;
    std::optional<Bounds> bounds;
};

Program parse(const Source& source);

} // namespace topple::detail::symbolic
