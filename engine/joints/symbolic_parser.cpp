#include "symbolic_parser.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace topple::detail::symbolic {
namespace {

using namespace std::string_view_literals;
using enum Step::Kind;

constexpr std::array keywords{"body"sv, "scalar"sv, "vector"sv, "constraint"sv, "limit"sv,    "let"sv, "in"sv,
                              "dot"sv,  "cross"sv,  "outer"sv,  "unit"sv,       "relative"sv, "inf"sv, "eps"sv};

struct Infix {
    std::string_view text;
    Step::Kind kind;
    int precedence;
};

constexpr std::array<Infix, 7> infixes{{{"+", Add, 1},
                                        {"-", Subtract, 1},
                                        {"outer", Outer, 2},
                                        {"dot", Dot, 3},
                                        {"cross", Cross, 3},
                                        {"*", Multiply, 4},
                                        {"/", Divide, 4}}};

/// Whether an expression stands by itself, or among others with only spaces between.
enum class Setting : std::uint8_t { Alone, Listed };

bool isKeyword(std::string_view word) {
    return std::ranges::find(keywords, word) != keywords.end();
}

class Parser {
public:
    explicit Parser(const Source& source) : source_(source), tokens_(tokenize(source)) {
        program_.steps.reserve(tokens_.size());
    }

    Program run() {
        while (peek().kind != Token::Kind::End) declaration();
        if (program_.bodies.empty()) source_.fail(peek().text, "no body is declared; add a line such as 'body a, b'");
        if (!hasConstraint_) source_.fail(peek().text, "there is no constraint; add 'constraint' and an expression");
        return std::move(program_);
    }

private:
    const Token& peek() const { return tokens_[next_]; }

    bool accept(std::string_view text) {
        if (peek().text != text) return false;
        ++next_;
        return true;
    }

    [[noreturn]] void expected(std::string_view what) const {
        source_.fail(peek().text, peek().kind == Token::Kind::End
                                      ? fmt::format("expected {}, but the source ends", what)
                                      : fmt::format("expected {}, but found '{}'", what, peek().text));
    }

    void expect(std::string_view text) {
        if (!accept(text)) expected(fmt::format("'{}'", text));
    }

    void emit(Step::Kind kind, std::size_t operands, std::string_view text, double number = 0) {
        program_.steps.push_back({kind, operands, text, number});
    }

    std::string_view plainName() {
        if (peek().kind != Token::Kind::Word || peek().text.find('.') != std::string_view::npos) expected("a name");
        return tokens_[next_++].text;
    }

    std::string_view valueName() {
        if (isKeyword(peek().text))
            source_.fail(peek().text, fmt::format("'{}' is a word of the language; choose another name", peek().text));
        return plainName();
    }

    std::string_view unique(std::string_view name) const {
        if (std::ranges::count(program_.bodies, name) + std::ranges::count(program_.parameters, name, &Parameter::name))
            source_.fail(name, fmt::format("'{}' is declared twice", name));
        return name;
    }

    void declaration() {
        const std::string_view word = peek().text;
        if (accept("body")) {
            // A body's name is always followed by a dot when it is used, so it may be a keyword: `body body`.
            do program_.bodies.push_back(unique(plainName()));
            while (accept(","));
        } else if (accept("scalar") || accept("vector")) {
            do parameter(word == "vector");
            while (accept(","));
        } else if (accept("constraint")) {
            if (hasConstraint_) source_.fail(word, "there is a constraint already; stack the two in braces");
            hasConstraint_ = true;
            program_.constraint = whole(Setting::Alone);
        } else if (accept("limit")) {
            limit(word);
        } else {
            expected("'body', 'scalar', 'vector', 'constraint' or 'limit'");
        }
    }

    void parameter(bool isVector) {
        Parameter declared{unique(valueName()), isVector};
        if (accept("=")) declared.initial = whole(Setting::Alone);
        if (accept("->")) declared.rate = whole(Setting::Alone);
        program_.parameters.push_back(declared);
    }

    void limit(std::string_view word) {
        if (!accept("constraint")) {
            program_.checks.push_back({whole(Setting::Listed), {whole(Setting::Listed), whole(Setting::Listed)}});
            return;
        }
        if (program_.bounds) source_.fail(word, "the constraint has a limit already");
        program_.bounds = Bounds{whole(Setting::Listed), whole(Setting::Listed)};
    }

    Expression whole(Setting setting) {
        const std::size_t begin = program_.steps.size();
        const char* start = peek().text.data();
        expression(setting);
        const std::string_view last = tokens_[next_ - 1].text;
        return {begin, program_.steps.size(), {start, last.data() + last.size()}};
    }

    void expression(Setting setting) {
        const std::string_view start = peek().text;
        int bindings = 0;
        for (; accept("let"); ++bindings) {
            const std::string_view name = valueName();
            expect("=");
            nested(name, [&] { expression(Setting::Alone); });
            expect("in");
            emit(Bind, 1, name);
        }
        operation(setting, 1);
        for (; bindings > 0; --bindings) emit(Unbind, 0, start);
    }

    template <class Parse>
    void nested(std::string_view place, Parse parseInner) {
        if (++depth_ > maxNesting)
            source_.fail(place, fmt::format("this is nested more than {} deep; name a part with 'let'", maxNesting));
        parseInner();
        --depth_;
    }

    /// Whether a minus has a gap before it and none after, as the second in `[1 - x -2]` has.
    bool startsItem() const {
        const auto abuts = [&](std::size_t i) {
            return tokens_[i].text.data() + tokens_[i].text.size() == tokens_[i + 1].text.data();
        };
        return peek().text == "-" && !abuts(next_ - 1) && abuts(next_);
    }

    void operation(Setting setting, int weakest) {
        operand(setting);
        for (;;) {
            const std::string_view text = peek().text;
            const auto infix = std::ranges::find(infixes, text, &Infix::text);
            if (infix == infixes.end() || infix->precedence < weakest) return;
            if (setting == Setting::Listed && startsItem()) return;
            ++next_;
            operation(setting, infix->precedence + 1);
            emit(infix->kind, 2, text);
        }
    }

    void operand(Setting setting) {
        const Token& token = peek();
        if (token.kind == Token::Kind::Number) {
            ++next_;
            emit(Number, 0, token.text, token.number);
        } else if (accept("inf") || accept("eps")) {
            emit(Number, 0, token.text, token.text == "inf" ? infinity : 1e-10);
        } else if (token.kind == Token::Kind::Word && !isKeyword(token.text)) {
            ++next_;
            emit(Name, 0, token.text);
        } else {
            nested(token.text, [&] { compound(setting); });
        }
    }

    void compound(Setting setting) {
        const std::string_view text = peek().text;
        if (text == "let") {
            expression(setting);
        } else if (accept("+")) {
            operand(setting);
        } else if (accept("-") || accept("unit")) {
            operand(setting);
            emit(text == "-" ? Negate : Unit, 1, text);
        } else if (accept("relative")) {
            operand(setting);
            expression(setting);
            emit(Relative, 2, text);
        } else if (accept("(")) {
            expression(Setting::Alone);
            expect(")");
        } else if (accept("|")) {
            expression(Setting::Alone);
            expect("|");
            emit(Magnitude, 1, text);
        } else if (accept("{")) {
            emit(Block, items("}"), text);
            expect("}");
        } else if (accept("[")) {
            brackets(text);
        } else {
            expected("a value");
        }
    }

    /// Reads one expression or more, up to whatever cannot start another.
    std::size_t items(std::string_view closer) {
        constexpr std::array stops{"]"sv, "}"sv,    ")"sv,      ";"sv,      ","sv,          "="sv,
                                   ""sv,  "body"sv, "scalar"sv, "vector"sv, "constraint"sv, "limit"sv};
        std::size_t count = 0;
        do {
            expression(Setting::Listed);
            ++count;
        } while (std::ranges::find(stops, peek().text) == stops.end());
        if (peek().text == ",") expected(fmt::format("a space between items, or '{}'", closer));
        return count;
    }

    void brackets(std::string_view opener) {
        const std::size_t top = items("]");
        const std::size_t bottom = accept(";") ? items("]") : 0;
        expect("]");
        if (top > 2 || (bottom != 0 && bottom != top))
            source_.fail(opener, "brackets hold a vector [x y], a matrix [a b ; c d], or one vector to turn");
        if (bottom == 0) return emit(top == 1 ? Perpendicular : Vector, top, opener);
        emit(top == 1 ? RowVector : Matrix, top + bottom, opener);
    }

    const Source& source_;
    std::vector<Token> tokens_;
    std::size_t next_ = 0;
    int depth_ = 0;
    bool hasConstraint_ = false;
    Program program_;
};

} // namespace

Program parse(const Source& source) {
    return Parser(source).run();
}

} // namespace topple::detail::symbolic
