#include "symbolic_algebra.h"

#include <fmt/core.h>

namespace topple::detail::symbolic {
namespace {

bool isPair(const Value& value) {
    return value.type == Type::Vector || value.type == Type::RowVector;
}

Value transposed(Value value) {
    if (isPair(value)) value.type = value.type == Type::Vector ? Type::RowVector : Type::Vector;
    return value;
}

/// The operators. Each gives nothing for types that it does not take.
class Algebra {
public:
    using Result = std::optional<Value>;

    explicit Algebra(Tape& tape) : tape_(tape) {}

    Result apply(Step::Kind kind, std::span<const Value> operands) {
        const Value& a = operands.front();
        const Value& b = operands.back();
        switch (kind) {
        case Step::Kind::Negate: return each(Op::Multiply, a, {-1});
        case Step::Kind::Unit: return unit(a);
        case Step::Kind::Magnitude: return magnitude(a);
        case Step::Kind::Perpendicular: return isPair(a) ? Result(perpendicular(a)) : std::nullopt;
        case Step::Kind::Add: return pairwise(Op::Add, a, b);
        case Step::Kind::Subtract: return pairwise(Op::Subtract, a, b);
        case Step::Kind::Multiply: return product(a, b);
        case Step::Kind::Divide: return b.type == Type::Scalar ? Result(each(Op::Divide, a, b.terms[0])) : std::nullopt;
        case Step::Kind::Dot: return a.type == b.type && isSmall(a) ? product(transposed(a), b) : std::nullopt;
        case Step::Kind::Cross: return cross(a, b);
        case Step::Kind::Outer: return isSmall(a) && isSmall(b) ? product(a, transposed(b)) : std::nullopt;
        case Step::Kind::Relative: return relative(a, b);
        case Step::Kind::Vector: return gather(Type::Vector, operands);
        case Step::Kind::RowVector: return gather(Type::RowVector, operands);
        case Step::Kind::Matrix: return gather(Type::Matrix, operands);
        default: return gather(Type::Block, operands);
        }
    }

private:
    static bool isSmall(const Value& value) { return value.type == Type::Scalar || isPair(value); }

    static Result gather(Type type, std::span<const Value> parts) {
        Value whole{type, 0};
        for (const Value& part : parts) {
            if (type == Type::Block ? !part.isColumn() : part.type != Type::Scalar) return {};
            if (whole.size + part.size > whole.terms.size()) return {};
            for (const Term term : part.all()) whole.terms[whole.size++] = term;
        }
        return whole;
    }

    Value each(Op op, Value value, Term by) {
        for (std::size_t i = 0; i < value.size; ++i) value.terms[i] = tape_.apply(op, value.terms[i], by);
        return value;
    }

    Result pairwise(Op op, Value a, const Value& b) {
        if (a.type != b.type || a.size != b.size) return {};
        for (std::size_t i = 0; i < a.size; ++i) a.terms[i] = tape_.apply(op, a.terms[i], b.terms[i]);
        return a;
    }

    Result product(const Value& a, const Value& b) {
        if (b.type == Type::Scalar) return each(Op::Multiply, a, b.terms[0]);
        if (a.type == Type::Scalar) return each(Op::Multiply, b, a.terms[0]);
        if (a.type == Type::Block || b.type == Type::Block) return {};
        const std::size_t inner = a.type == Type::Vector ? 1 : 2;
        if (inner != (b.type == Type::RowVector ? 1U : 2U)) return {};
        const std::size_t rows = a.size / inner;
        const std::size_t columns = b.size / inner;
        constexpr Type types[2][2] = {{Type::Scalar, Type::RowVector}, {Type::Vector, Type::Matrix}};
        Value result{types[rows - 1][columns - 1], rows * columns};
        for (std::size_t i = 0; i < result.size; ++i)
            for (std::size_t k = 0; k < inner; ++k) {
                const Term part =
                    tape_.apply(Op::Multiply, a.terms[i / columns * inner + k], b.terms[k * columns + i % columns]);
                result.terms[i] = tape_.apply(Op::Add, result.terms[i], part);
            }
        return result;
    }

    Value perpendicular(const Value& v) { return {v.type, 2, {tape_.apply(Op::Subtract, {}, v.terms[1]), v.terms[0]}}; }

    /// A scalar stands for a vector out of the plane.
    Result cross(const Value& a, const Value& b) {
        if (a.type == Type::Scalar && b.type == Type::Vector) return product(perpendicular(b), a);
        if (a.type != Type::Vector) return {};
        if (b.type == Type::Scalar) return product(perpendicular(a), each(Op::Multiply, b, {-1}));
        return b.type == Type::Vector ? product(transposed(perpendicular(a)), b) : std::nullopt;
    }

    Result magnitude(const Value& v) {
        if (!isSmall(v)) return {};
        return Value::scalar(tape_.apply(Op::Length, v.terms[0], isPair(v) ? v.terms[1] : Term{}));
    }

    Result unit(const Value& v) {
        if (v.type == Type::Scalar) return each(Op::Sign, v, {});
        return isPair(v) ? Result(each(Op::Divide, v, magnitude(v)->terms[0])) : std::nullopt;
    }

    Result relative(const Value& angle, const Value& v) {
        if (angle.type != Type::Scalar || v.type != Type::Vector) return {};
        const auto [cosine, sine] = tape_.turn(angle.terms[0]);
        const Value along = each(Op::Multiply, v, cosine);
        return pairwise(Op::Add, along, each(Op::Multiply, perpendicular(v), sine));
    }

    Tape& tape_;
};

std::string complaint(const Step& step, std::span<const Value> operands) {
    const std::string first = operands.front().describe();
    switch (step.kind) {
    case Step::Kind::Block:
        return fmt::format("a block holds scalars, vectors and blocks, with at most {} rows in all", maxJointRows);
    case Step::Kind::Vector:
    case Step::Kind::RowVector:
    case Step::Kind::Matrix: return "the items of a vector or a matrix must be scalars; stack others in braces";
    case Step::Kind::Perpendicular: return fmt::format("[ ] round one item turns a vector, but this is {}", first);
    case Step::Kind::Relative:
        return fmt::format("'relative' takes an angle and then a vector, not {} and {}", first, operands[1].describe());
    default: break;
    }
    if (operands.size() == 1) return fmt::format("'{}' cannot take {}", step.text, first);
    return fmt::format("'{}' cannot take {} and {}", step.text, first, operands[1].describe());
}

} // namespace

std::string Value::describe() const {
    constexpr std::array names{"a scalar", "a vector", "a row vector", "a matrix"};
    return type == Type::Block ? fmt::format("a block of {}", size) : names[static_cast<std::size_t>(type)];
}

Value operate(const Step& step, std::span<const Value> operands, Tape& tape, const Source& source) {
    const std::optional<Value> result = Algebra(tape).apply(step.kind, operands);
    if (!result) source.fail(step.text, complaint(step, operands));
    if (step.kind == Step::Kind::Divide && operands[1].terms[0].is(0)) source.fail(step.text, "this divides by 0");
    for (const Term term : result->all())
        if (std::isnan(term.constant))
            source.fail(step.text, fmt::format("'{}' has no result for these values", step.text));
    return *result;
}

} // namespace topple::detail::symbolic
