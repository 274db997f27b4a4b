#pragma once

#include <optional>
#include <string>

namespace topple {

/// The value of a number or a sum as people type it: + - * / and brackets, with a point or a comma for decimals.
/// Unset if it is neither, or has no value.
std::optional<double> evaluate(std::string text);

} // namespace topple
