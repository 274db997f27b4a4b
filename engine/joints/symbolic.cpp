#include "symbolic.h"

#include "symbolic_algebra.h"
#include "symbolic_declarations.h"

#include <fmt/core.h>

#include <ranges>

namespace topple::detail {
namespace symbolic {
namespace {

/// What an expression is for, which settles the names that it may use.
enum class Role : std::uint8_t {
    Default,  ///< None.
    Check,    ///< Parameters.
    Equation, ///< Parameters, with their rates, and poses.
    Rate,     ///< Parameters, poses and velocities.
};

/// Gives the names of a Program the joint's values, and writes its equations on a tape.
class Compiler {
public:
    Compiler(const SymbolicJoint& joint, Subject subject)
        : joint_(joint), source_{joint.source, subject}, program_(parse(source_)) {
        stack_.reserve(8);
        bindings_.reserve(8);
    }

    UserJoint run() {
        std::vector<BodyId> bodies = bindBodies();
        bindParameters();
        for (const Check& check : program_.checks) enforce(check);
        for (std::size_t i = 0; i < arguments_.size(); ++i) bindRate(program_.parameters[i], arguments_[i]);
        std::vector<RowSlots> rows = writeRows();
        requireRoom(program_.constraint.text);
        return {std::move(bodies), std::move(tape_).finish(std::move(rows))};
    }

    Declarations declare() {
        bindParameters();
        Declarations declared{{program_.bodies.begin(), program_.bodies.end()}, {}};
        for (std::size_t i = 0; i < arguments_.size(); ++i) {
            const auto& [x, y] = arguments_[i].value;
            declared.parameters.emplace_back(program_.parameters[i].name, x.constant);
            if (program_.parameters[i].isVector) declared.parameters.back().second = Vec2{x.constant, y.constant};
        }
        return declared;
    }

private:
    /// A parameter's numbers. A scalar has the first of each.
    struct Argument {
        std::array<Term, 2> value;
        std::array<Term, 2> drifting; ///< The same, carrying its time derivative.
    };

    static Value shaped(const Parameter& parameter, const std::array<Term, 2>& terms) {
        return parameter.isVector ? Value::vector(terms[0], terms[1]) : Value::scalar(terms[0]);
    }

    std::vector<BodyId> bindBodies() const {
        if (program_.bodies.size() > maxJointBodies)
            source_.fail(program_.bodies[maxJointBodies], fmt::format("a joint has at most {} bodies", maxJointBodies));
        for (const auto& [name, body] : joint_.bodies)
            if (std::ranges::count(program_.bodies, name) == 0)
                refuse(source_.subject, fmt::format("its source declares no body '{}'; declare it or drop it", name));
        std::vector<BodyId> bodies;
        bodies.reserve(program_.bodies.size());
        for (const std::string_view name : program_.bodies) {
            const auto given = joint_.bodies.find(std::string(name));
            if (given == joint_.bodies.end())
                source_.fail(name, fmt::format("no body is given for '{}'; add it to the joint's bodies", name));
            bodies.push_back(given->second);
        }
        return bodies;
    }

    void bindParameters() {
        for (const auto& [name, value] : joint_.parameters)
            if (std::ranges::count(program_.parameters, name, &Parameter::name) == 0)
                refuse(source_.subject,
                       fmt::format("its source declares no parameter '{}'; declare it or drop it", name));
        arguments_.reserve(program_.parameters.size());
        for (const Parameter& parameter : program_.parameters) {
            std::array<Term, 2> value;
            if (parameter.initial) value = evaluateFor(parameter, *parameter.initial, Role::Default);
            if (const auto given = joint_.parameters.find(std::string(parameter.name));
                given != joint_.parameters.end())
                value = termsOf(parameter, given->second);
            arguments_.push_back({value, value});
        }
    }

    std::array<Term, 2> termsOf(const Parameter& parameter, const std::variant<double, Vec2>& given) const {
        if (std::holds_alternative<Vec2>(given) != parameter.isVector)
            source_.fail(parameter.name, fmt::format("'{}' is {}", parameter.name,
                                                     parameter.isVector ? "a vector, but is given a scalar"
                                                                        : "a scalar, but is given a vector"));
        const Vec2 value = parameter.isVector ? std::get<Vec2>(given) : Vec2{std::get<double>(given), 0};
        if (std::isnan(value.x) || std::isnan(value.y))
            source_.fail(parameter.name, fmt::format("'{}' is given NaN; give it a number", parameter.name));
        return {{{value.x}, {value.y}}};
    }

    void bindRate(const Parameter& parameter, Argument& argument) {
        if (!parameter.rate) return;
        const std::array<Term, 2> rate = evaluateFor(parameter, *parameter.rate, Role::Rate);
        for (std::size_t i = 0; i < rate.size(); ++i) {
            if (!tape_.isLinearInSpeeds(rate[i]))
                source_.fail(parameter.rate->text, "a time derivative must be linear in the bodies' velocities");
            argument.drifting[i] = tape_.apply(Op::Drift, argument.value[i], rate[i]);
        }
    }

    std::array<Term, 2> evaluateFor(const Parameter& parameter, const Expression& expression, Role role) {
        const Value value = evaluate(expression, role);
        if (const Value wanted = shaped(parameter, {}); value.type != wanted.type)
            source_.fail(expression.text, fmt::format("'{}' is {}, but this is {}", parameter.name, wanted.describe(),
                                                      value.describe()));
        return {value.terms[0], parameter.isVector ? value.terms[1] : Term{}};
    }

    /// A number for each of the subject's. A scalar serves for them all.
    Value evaluateBound(const Expression& expression, const Value& subject, Role role) {
        Value bound = evaluate(expression, role);
        if (bound.type == Type::Scalar)
            bound.terms.fill(Term(bound.terms[0]));
        else if (bound.size != subject.size || bound.isColumn() != subject.isColumn())
            source_.fail(expression.text,
                         fmt::format("this bound is {}, but it limits {}", bound.describe(), subject.describe()));
        return bound;
    }

    void enforce(const Check& check) {
        const Value subject = evaluate(check.subject, Role::Check);
        const Value lower = evaluateBound(check.bounds.lower, subject, Role::Check);
        const Value upper = evaluateBound(check.bounds.upper, subject, Role::Check);
        for (std::size_t i = 0; i < subject.size; ++i) {
            const double value = subject.terms[i].constant;
            if (value < lower.terms[i].constant || value > upper.terms[i].constant)
                source_.fail(check.subject.text,
                             fmt::format("{}'{}' is {}, but its limit is from {} to {}",
                                         subject.size > 1 ? fmt::format("item {} of ", i + 1) : "", check.subject.text,
                                         value, lower.terms[i].constant, upper.terms[i].constant));
        }
    }

    std::vector<RowSlots> writeRows() {
        const Value error = evaluate(program_.constraint, Role::Equation);
        if (!error.isColumn())
            source_.fail(program_.constraint.text,
                         fmt::format("a constraint is a scalar, a vector or a block, not {}", error.describe()));
        const auto& bounds = program_.bounds;
        const Value lower = bounds ? evaluateBound(bounds->lower, error, Role::Equation) : Value{};
        const Value upper = bounds ? evaluateBound(bounds->upper, error, Role::Equation) : Value{};
        std::vector<RowSlots> rows(error.size);
        for (std::size_t i = 0; i < error.size; ++i) {
            const double least = lower.terms[i].slot ? -infinity : lower.terms[i].constant;
            const double most = upper.terms[i].slot ? infinity : upper.terms[i].constant;
            if (least > most || least == infinity || most == -infinity)
                source_.fail(bounds->lower.text,
                             fmt::format("row {} is limited from {} to {}, which leaves no room", i + 1, least, most));
            rows[i] = {tape_.slotOf(error.terms[i]), tape_.slotOf(lower.terms[i]), tape_.slotOf(upper.terms[i])};
        }
        return rows;
    }

    void requireRoom(std::string_view place) const {
        if (tape_.size() > maxTapeLength)
            source_.fail(place, fmt::format("the joint takes more than {} operations; name what repeats with 'let', "
                                            "or split it into two joints",
                                            maxTapeLength));
    }

    Value evaluate(const Expression& expression, Role role) {
        stack_.clear();
        for (const Step& step : std::span(program_.steps).first(expression.end).subspan(expression.begin)) {
            if (step.kind == Step::Kind::Number) {
                stack_.push_back(Value::scalar({step.number}));
            } else if (step.kind == Step::Kind::Name) {
                stack_.push_back(lookUp(step.text, role));
            } else if (step.kind == Step::Kind::Bind) {
                bindings_.emplace_back(step.text, stack_.back());
                stack_.pop_back();
            } else if (step.kind == Step::Kind::Unbind) {
                bindings_.pop_back();
            } else {
                const std::size_t first = stack_.size() - step.operands;
                stack_[first] = operate(step, std::span(stack_).subspan(first), tape_, source_);
                stack_.resize(first + 1);
            }
            requireRoom(step.text);
        }
        return stack_.back();
    }

    Value lookUp(std::string_view name, Role role) {
        for (const auto& [bound, value] : std::views::reverse(bindings_))
            if (bound == name) return value;
        if (role == Role::Default) source_.fail(name, fmt::format("a default is a constant, so cannot use '{}'", name));
        for (std::size_t i = 0; i < arguments_.size(); ++i)
            if (const Parameter& parameter = program_.parameters[i]; parameter.name == name)
                return shaped(parameter, role == Role::Equation ? arguments_[i].drifting : arguments_[i].value);
        return lookUpMember(name, role);
    }

    Value lookUpMember(std::string_view name, Role role) {
        const std::string_view owner = name.substr(0, name.find('.'));
        const auto found = std::ranges::find(program_.bodies, owner);
        if (found == program_.bodies.end())
            source_.fail(name, fmt::format("'{}' is not declared{}", owner, owner == name ? "" : " as a body"));
        const std::string_view member = name.substr(owner.size());
        const bool isSpeed = member == ".velocity" || member == ".angularVel";
        if (!isSpeed && member != ".position" && member != ".rotation")
            source_.fail(member, fmt::format("'{}' is a body; follow it with .position, .rotation, .velocity or "
                                             ".angularVel",
                                             owner));
        if (role == Role::Check) source_.fail(name, "only the constraint's limit may depend on a body");
        if (isSpeed && role != Role::Rate)
            source_.fail(name, fmt::format("'{}' may stand only in a time derivative, after '->'", name));

        const auto body = static_cast<std::size_t>(found - program_.bodies.begin());
        const Op op = isSpeed ? Op::Speed : Op::Coordinate;
        if (member == ".rotation" || member == ".angularVel") return Value::scalar(tape_.input(op, body, 2));
        const Term x = tape_.input(op, body, 0);
        return Value::vector(x, tape_.input(op, body, 1));
    }

    const SymbolicJoint& joint_;
    Source source_;
    Program program_;
    Tape tape_;
    std::vector<Argument> arguments_; ///< One for each of the program's parameters.
    std::vector<Value> stack_;
    std::vector<std::pair<std::string_view, Value>> bindings_; ///< The `let`s in force, innermost last.
};

} // namespace
} // namespace symbolic

UserJoint compileSymbolic(const SymbolicJoint& joint, Subject subject) {
    return symbolic::Compiler(joint, subject).run();
}

Declarations declarationsOf(const std::string& source) {
    const SymbolicJoint joint{.source = source};
    return symbolic::Compiler(joint, {"joint"}).declare();
}

} // namespace topple::detail
