#include "symbolic_lexer.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace topple::detail::symbolic {
namespace {

bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

bool isLetter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

std::size_t endOfWord(std::string_view text, std::size_t from) {
    while (from < text.size() && (isLetter(text[from]) || isDigit(text[from]) || text[from] == '.')) ++from;
    return from;
}

Token readNumber(const Source& source, std::string_view rest) {
    Token token{Token::Kind::Number};
    const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), token.number);
    const auto size = static_cast<std::size_t>(end - rest.data());
    token.text = rest.substr(0, endOfWord(rest, size));
    if (token.text.size() > size) source.fail(rest, fmt::format("'{}' is not a number", token.text));
    if (error != std::errc()) source.fail(rest, fmt::format("{} is too large or too small for a number", token.text));
    return token;
}

Token readToken(const Source& source, std::string_view rest) {
    const char first = rest.front();
    if (isLetter(first)) return {Token::Kind::Word, rest.substr(0, endOfWord(rest, 1))};
    if (isDigit(first) || first == '.') return readNumber(source, rest);
    if (rest.starts_with("->")) return {Token::Kind::Symbol, rest.substr(0, 2)};
    if (std::string_view("+-*/|()[]{};,=").find(first) != std::string_view::npos)
        return {Token::Kind::Symbol, rest.substr(0, 1)};
    if (first > ' ' && first <= '~') source.fail(rest, fmt::format("'{}' is not part of the language", first));
    source.fail(rest, "only printable ASCII may stand outside a comment");
}

} // namespace

void Source::fail(std::string_view place, std::string_view cause) const {
    const std::string_view before = text.substr(0, static_cast<std::size_t>(place.data() - text.data()));
    const std::size_t lineStart = before.rfind('\n') + 1; // 0 on the first line, since npos wraps round.
    refuse(subject, fmt::format("line {}, column {}: {}", std::ranges::count(before, '\n') + 1,
                                before.size() - lineStart + 1, cause));
}

std::vector<Token> tokenize(const Source& source) {
    std::string_view rest = source.text;
    if (rest.size() > maxSourceBytes)
        source.fail(rest.substr(maxSourceBytes), fmt::format("the source is longer than {} bytes", maxSourceBytes));
    std::vector<Token> tokens;
    tokens.reserve(rest.size() / 3 + 1);
    // What is missing at the end is reported after the last token, not after the blank lines that follow it.
    std::string_view end = rest.substr(0, 0);
    while (!rest.empty()) {
        const char first = rest.front();
        if (first == ' ' || first == '\t' || first == '\r' || first == '\n') {
            rest.remove_prefix(1);
        } else if (first == '#') {
            rest.remove_prefix(std::min(rest.find('\n'), rest.size()));
        } else {
            rest.remove_prefix(tokens.emplace_back(readToken(source, rest)).text.size());
            end = rest.substr(0, 0);
        }
    }
    tokens.push_back({Token::Kind::End, end});
    return tokens;
}

} // namespace topple::detail::symbolic
