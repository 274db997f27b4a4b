#pragma once

#include <span>
#include <string_view>

/// Gives any bytes to one reader. It may refuse them; what it accepts is checked, and a fault throws std::logic_error.
struct FuzzTarget {
    std::string_view name;
    void (*run)(std::string_view bytes);
};

std::span<const FuzzTarget> fuzzTargets();
