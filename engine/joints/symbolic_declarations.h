#pragma once

#include <topple/math.h>

#include <string>
#include <variant>
#include <vector>

namespace topple::detail {

/// The names that a symbolic joint's source asks for, in its order.
struct Declarations {
    std::vector<std::string> bodies;
    std::vector<std::pair<std::string, std::variant<double, Vec2>>> parameters; ///< Each with its default.
};

/// Throws Error with the line and column of a mistake in the syntax or in a default.
Declarations declarationsOf(const std::string& source);

} // namespace topple::detail
