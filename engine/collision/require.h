#pragma once

#include <topple/math.h>

#include <string>
#include <string_view>

// Checks on what users pass in. Each throws Error with the subject, the value and the cure.
namespace topple::detail {

/// What a value belongs to, such as "body 7", or "a new body" while it has no index.
struct Subject {
    std::string_view kind;
    long long index = -1;

    std::string name() const;
};

[[noreturn]] void refuse(Subject subject, std::string_view problem);
[[noreturn]] void refuse(Subject subject, std::string_view key, double value, std::string_view cure);

void requireNumber(Subject subject, std::string_view key, double value);
/// Finite, and small enough for the solver's floats.
void requireFinite(Subject subject, std::string_view key, double value);
void requireFinite(Subject subject, std::string_view key, Vec2 value);
/// A point within the coordinate limit.
void requirePlace(Subject subject, std::string_view key, Vec2 value);
void requireDirection(Subject subject, std::string_view key, Vec2 value);
void requirePositive(Subject subject, std::string_view key, double value);
void requireNonNegative(Subject subject, std::string_view key, double value);
/// 0 or more, infinity included.
void requireBound(Subject subject, std::string_view key, double value);
void requireBetween(Subject subject, std::string_view key, double value, double least, double most);

} // namespace topple::detail
