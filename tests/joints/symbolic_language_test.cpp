#include "random_numbers.h"
#include "symbolic.h"
#include "testing.h"

#include <topple/error.h>

using namespace topple;

namespace {

using Poses = std::array<Pose, 2>;
using Parameters = decltype(SymbolicJoint::parameters);

struct Row {
    double error, min, max, rate;
    std::array<Gradient, 2> jacobian;
};

/// The rows of a source with the bodies `a` and `b`.
std::vector<Row> evaluate(const std::string& source, const Poses& poses = {}, const Parameters& parameters = {}) {
    const UserJoint joint =
        detail::compileSymbolic({"body a, b " + source, {{"a", {}}, {"b", {}}}, parameters}, {"it"});
    std::vector<Row> result(static_cast<std::size_t>(joint.constraint->rowCount()));
    std::vector<ConstraintRow> rows(result.size());
    for (std::size_t r = 0; r < rows.size(); ++r) rows[r].jacobian = result[r].jacobian;
    joint.constraint->evaluate(poses, rows);
    for (std::size_t r = 0; r < rows.size(); ++r)
        result[r] = {rows[r].error, rows[r].min, rows[r].max, rows[r].rate, result[r].jacobian};
    return result;
}

std::string errorOf(const SymbolicJoint& joint) {
    try {
        detail::compileSymbolic(joint, {"it"});
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

std::string repeated(const std::string& text, int count) {
    std::string all;
    while (count-- > 0) all += text;
    return all;
}

/// Well-typed expressions, smooth almost everywhere.
class Writer {
public:
    explicit Writer(unsigned seed) : random_(seed) {}

    /// Replaces S, V and M with a scalar, a vector and a matrix.
    std::string expand(std::string_view pattern, int depth) {
        static const std::map<char, std::vector<std::string_view>> leaves{
            {'S', {"a.rotation", "b.rotation", "s", "0.7", "2"}},
            {'V', {"a.position", "b.position", "v", "[1 -2]"}},
            {'M', {"[1 2 ; -3 s]"}}};
        static const std::map<char, std::vector<std::string_view>> forms{
            {'S',
             {"S + S", "S - S", "S * S", "S / (1 + |S|)", "-S", "V dot V", "V cross V", "|V + [9 0]|", "|S + 0.123|",
              "S * unit (S + 0.123)", "[S ; S] * V", "let k = S in k * k + S"}},
            {'V',
             {"V + V", "V - V", "S * V", "V / (1 + |S|)", "[V]", "[S S]", "unit (V + [9 0])", "relative S V",
              "S cross V", "V cross S", "M * V", "let w = V in w * (w dot V)"}},
            {'M', {"[S S ; S S]", "V outer V", "M + M", "M * M", "M * S"}}};
        std::string text;
        for (const char c : pattern) {
            if (!forms.contains(c)) {
                text += c;
                continue;
            }
            const auto& choices = (depth == 0 ? leaves : forms).at(c);
            text.append("(").append(expand(choices[random_.below(choices.size())], depth - 1)).append(")");
        }
        return text;
    }

private:
    RandomNumbers random_;
};

} // namespace

TEST_CASE("expressions have the values worked out by hand") {
    const std::vector<std::pair<std::string, std::vector<double>>> cases{
        {"1 + 2 * 3 - 8 / 4 / 2", {6}},
        {"-1 + 3 -5", {-3}},
        {"1.5e2 + .25 + +1E-2 # + 7", {150.26}},
        {"eps * 1e10", {1}},
        {"{ 1 - 2 -3 4-5 (6 -7) }", {-1, -3, -1, -1}},
        {"2 * p dot [1 1] + 1", {15}},
        {"{ p cross [1 0]  2 cross p  p cross 2  2 dot 3 }", {-4, -8, 6, 8, -6, 6}},
        {"{ [p] |p| ||p| - 7| unit p unit (5 - |p| * 2) unit 0 }", {-4, 3, 5, 2, 0.6, 0.8, -1, 0}},
        {"[1 2 ; 3 4] * p", {11, 25}},
        {"[1 2 ; 3 4] * [0 1 ; 2 0] * p", {16, 36}},
        {"(p outer [1 2]) * [10 1]", {36, 48}},
        {"[1 ; 2] * [1 2 ; 3 4] * p", {61}},
        {"({ p 1 } + { 1 1 1 } * 2) / 2", {2.5, 3, 1.5}},
        {"relative quarter p + [1 0]", {-4, 4}},
        {"let x = 2 in (let x = x * x in x + 1) * x", {10}},
    };
    for (const auto& [expression, values] : cases) {
        // A known value is folded while compiling, and a body's is worked out on the tape.
        for (const std::string inputs : {"let p = [3 4] in let quarter = 1.5707963267948966 in ",
                                         "let p = a.position in let quarter = a.rotation in "}) {
            CAPTURE(expression, inputs);
            const auto rows =
                evaluate(std::string("constraint ").append(inputs).append(expression), {{{{3, 4}, pi / 2}}});
            REQUIRE(rows.size() == values.size());
            for (std::size_t r = 0; r < rows.size(); ++r) CHECK(rows[r].error == within(1e-12, values[r]));
        }
    }
}

TEST_CASE("a parameter is as given, or its default, or 0") {
    const auto rows = evaluate("constraint { x y z v } scalar x = 1, y = 2 * 2, z vector v = [5 6]", {}, {{"x", 9.0}});
    std::vector<double> errors(rows.size());
    std::ranges::transform(rows, errors.begin(), &Row::error);
    CHECK(errors == std::vector<double>{9, 4, 0, 5, 6});
}

TEST_CASE("limits apply to each row, and a scalar serves for all") {
    const auto rows = evaluate("constraint a.position limit constraint -1 { 2 inf }");
    CHECK(std::tuple(rows[0].min, rows[0].max, rows[1].min, rows[1].max) == std::tuple(-1, 2, -1, infinity));
}

TEST_CASE("a row moves against the nearer of its bounds") {
    const std::string winch = "scalar most = 10 -> -4 constraint a.rotation limit constraint b.rotation most";
    const Row high = evaluate(winch, {{{{}, 9}}})[0];
    CHECK(std::tuple(high.rate, high.jacobian[1].rotation) == std::tuple(4, 0));
    const Row low = evaluate(winch, {{{{}, 1}}})[0];
    CHECK(std::tuple(low.rate, low.jacobian[1].rotation) == std::tuple(0, -1));
}

TEST_CASE("velocities in a time derivative join the Jacobian") {
    const Row row = evaluate("scalar slip -> 7 + b.velocity dot a.position - 2 * a.angularVel constraint 10 * slip",
                             {{{{3, 4}, 1}}})[0];
    CHECK(row.rate == 70);
    CHECK(row.jacobian[0].position == Vec2{});
    CHECK(row.jacobian[0].rotation == -20);
    CHECK(row.jacobian[1].position == Vec2{30, 40});
}

TEST_CASE("a length of 0 has a direction, and a row with no value spoils no other") {
    const auto rows = evaluate("constraint { unit a.position |a.position| }");
    CHECK(std::isnan(rows[0].error));
    CHECK(rows[2].jacobian[0].position == Vec2{1, 0});
}

TEST_CASE("derivatives agree with finite differences") {
    for (unsigned seed = 0; seed < 300; ++seed) {
        RandomNumbers random(seed);
        const std::string source = "scalar s -> 0.5 vector v -> [-1 2] constraint " +
                                   Writer(seed).expand("{S V}", 1 + static_cast<int>(seed % 4));
        CAPTURE(source);
        const Poses poses{{{random.point(2), random.between(-4, 4)}, {random.point(2), random.between(-4, 4)}}};
        const double s = random.between(-2, 2);
        const Vec2 v = random.point(2);
        // Axes 0 to 5 are the bodies' coordinates, and 6 is time.
        const auto nudged = [&](std::size_t axis, double by) {
            std::array<double, 7> d{};
            d[axis] = by;
            const Poses moved{{{poses[0].position + Vec2{d[0], d[1]}, poses[0].rotation + d[2]},
                               {poses[1].position + Vec2{d[3], d[4]}, poses[1].rotation + d[5]}}};
            return evaluate(source, moved, {{"s", s + 0.5 * d[6]}, {"v", v + Vec2{-1, 2} * d[6]}});
        };
        const auto rows = nudged(0, 0);
        for (std::size_t axis = 0; axis < 7; ++axis) {
            constexpr double h = 1e-6;
            const auto after = nudged(axis, h), before = nudged(axis, -h);
            for (std::size_t r = 0; r < rows.size(); ++r) {
                const auto& [a, b] = rows[r].jacobian;
                const std::array slopes{a.position.x, a.position.y, a.rotation,  b.position.x,
                                        b.position.y, b.rotation,   rows[r].rate};
                const double margin = 1e-6 * (1 + std::abs(rows[r].error) + std::abs(slopes[axis]));
                REQUIRE(slopes[axis] == within(margin, (after[r].error - before[r].error) / (2 * h)));
            }
        }
    }
}

TEST_CASE("each mistake is reported at its column") {
    // The ^ stands before the place, and is not part of the source.
    const std::vector<std::pair<std::string, std::string>> cases{
        {"constraint 1 ^% 2", "'%' is not part"},
        {"constraint 1 ^\xc3\x97 2", "ASCII"},
        {"constraint ^1.2.3", "'1.2.3' is not a number"},
        {"constraint ^2x", "'2x' is not a number"},
        {"constraint ^.", "'.' is not a number"},
        {"constraint ^1e999", "too large"},
        {"^matrix m", "expected 'body'"},
        {"scalar ^3", "expected a name, but found '3'"},
        {"scalar ^dot", "word of the language"},
        {"scalar x, ^a", "'a' is declared twice"},
        {"scalar x^\n\n", "there is no constraint"},
        {"constraint 1 ^constraint 2", "a constraint already"},
        {"limit constraint 0 1 ^limit constraint 0 1", "a limit already"},
        {"constraint (1 + 2^", "expected ')', but the source ends"},
        {"constraint |1 ^)", "expected '|'"},
        {"constraint { 1 ^limit", "expected '}'"},
        {"constraint { ^}", "expected a value"},
        {"constraint [1^, 2]", "a space between items"},
        {"constraint let x = 1 ^x", "expected 'in'"},
        {"constraint ^[1 2 3]", "brackets hold"},
        {"constraint ^[1 2 ; 3]", "brackets hold"},
        {"constraint ^[a.position 1]", "must be scalars"},
        {"constraint ^[1]", "turns a vector, but this is a scalar"},
        {"constraint (let x = 1 in x) + ^x", "'x' is not declared"},
        {"constraint ^c.rotation", "'c' is not declared as a body"},
        {"constraint a^.angle", "follow it with .position"},
        {"constraint ^a.angularVel", "only in a time derivative"},
        {"constraint a.position ^+ 1", "'+' cannot take a vector and a scalar"},
        {"constraint a.position ^* a.position", "'*' cannot take a vector and a vector"},
        {"constraint 1 ^/ a.position", "'/' cannot take a scalar and a vector"},
        {"constraint 1 ^dot a.position", "'dot' cannot take"},
        {"constraint 1 ^cross 1", "'cross' cannot take"},
        {"constraint {1} ^outer 1", "a block of 1 and a scalar"},
        {"constraint ^unit [1 0 ; 0 1]", "'unit' cannot take a matrix"},
        {"constraint ^relative a.position 1", "an angle and then a vector"},
        {"constraint ^{" + repeated("a.position ", 9) + "}", "at most 16 rows"},
        {"constraint ^[1 0 ; 0 1]", "not a matrix"},
        {"scalar x constraint a.rotation ^/ x", "divides by 0"},
        {"constraint ^unit [0 0]", "has no result"},
        {"scalar x = ^[1 2] constraint x", "'x' is a scalar, but this is a vector"},
        {"vector x -> ^1 constraint x", "'x' is a vector, but this is a scalar"},
        {"scalar x, y = ^x constraint y", "a default is a constant"},
        {"scalar x -> ^|a.velocity| constraint x", "linear"},
        {"constraint 0 limit constraint ^{0 0} 1", "a block of 2, but it limits a scalar"},
        {"constraint 0 limit constraint ^2 1", "from 2 to 1"},
        {"constraint 0 limit ^a.rotation 0 1", "may depend on a body"},
        {"vector v = [1 5] limit ^v 0 [2 2] constraint v", "item 2 of 'v' is 5, but its limit is from 0 to 2"},
        {"body ^b constraint 0", "no body is given for 'b'"},
        {"body b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,^q constraint 0", "at most 16 bodies"},
        {"constraint " + repeated("(", 64) + "^" + repeated("(", 9000), "nested more than 64"},
        {"constraint " + repeated("-", 64) + "^" + repeated("-", 9000), "nested more than 64"},
        {"constraint let x = a.rotation in x" + repeated("*x", 1023) + "^*x", "more than 1024 operations"},
        {repeated(" ", 32768 - 11) + "^ ", "longer than 32768 bytes"},
    };
    for (auto [line, cause] : cases) {
        const std::size_t mark = line.find('^');
        CAPTURE(line.substr(0, 80));
        const std::string error = errorOf({"body a # \r\n" + line.erase(mark, 1), {{"a", {}}}});
        CHECK_THAT(error, mentions("line 2, column " + std::to_string(mark + 1) + ": ") && mentions(cause));
    }
    CHECK_THAT(errorOf({""}), mentions("line 1, column 1: no body is declared"));
}

TEST_CASE("what a joint gives must match what its source declares") {
    const std::string source = "body a scalar x constraint x";
    CHECK_THAT(errorOf({source, {{"a", {}}, {"b", {}}}}), mentions("declares no body 'b'"));
    CHECK_THAT(errorOf({source, {{"a", {}}}, {{"y", 1.0}}}), mentions("declares no parameter 'y'"));
    CHECK_THAT(errorOf({source, {{"a", {}}}, {{"x", Vec2{}}}}),
               mentions("column 15: 'x' is a scalar, but is given a vector"));
    CHECK_THAT(errorOf({source, {{"a", {}}}, {{"x", std::nan("")}}}), mentions("column 15: 'x' is given NaN"));
}

TEST_CASE("a chain of lets that doubles at each link does not expand") {
    const Row row = evaluate("constraint let x = a.rotation in " + repeated("let x = x + x in ", 500) + "x")[0];
    CHECK(row.jacobian[0].rotation == 0x1p500);
}

TEST_CASE("a damaged source compiles or is refused with a place") {
    const std::string source = "body a scalar s = 1 -> a.angularVel vector v limit s 0 2 constraint let p = relative "
                               "s a.position in { |p| [1 s ; 0 1] * [p] unit p dot v } limit constraint -1 inf";
    RandomNumbers random(1);
    for (int trial = 0; trial < 3000; ++trial) {
        std::string damaged = source;
        const std::string graft = source.substr(random.below(source.size()), random.below(6));
        const std::size_t from = 7 + random.below(source.size() - 7);
        damaged.replace(from, random.below(6), graft);
        CAPTURE(damaged);
        REQUIRE_THAT(errorOf({damaged, {{"a", {}}}}), mentions("no error") || mentions("line 1, column"));
    }
}
