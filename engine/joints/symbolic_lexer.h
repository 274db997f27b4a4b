#pragma once

#include "require.h"

#include <cstdint>
#include <vector>

namespace topple::detail::symbolic {

inline constexpr std::size_t maxSourceBytes = 32768;

/// A joint's text. A view into it serves both as a word and as the place of that word.
struct Source {
    std::string_view text;
    Subject subject;

    /// Throws Error with the line and column at which `place` starts.
    [[noreturn]] void fail(std::string_view place, std::string_view cause) const;
};

struct Token {
    enum class Kind : std::uint8_t { Word, Number, Symbol, End };

    Kind kind = Kind::End;
    std::string_view text; ///< A word takes in its dots, as `wheel.rotation` does.
    double number = 0;
};

/// The tokens without spaces and comments, and then an End.
std::vector<Token> tokenize(const Source& source);

} // namespace topple::detail::symbolic
