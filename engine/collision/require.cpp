#include "require.h"

#include <topple/error.h>
#include <topple/geometry.h>

#include <fmt/core.h>

namespace topple::detail {
namespace {

constexpr double largestValue = 1e30;

[[noreturn]] void refuse(Subject subject, std::string_view key, Vec2 value, std::string_view cure) {
    detail::refuse(subject, fmt::format("{} is ({}, {}); {}", key, value.x, value.y, cure));
}

} // namespace

std::string Subject::name() const {
    return index < 0 ? std::string(kind) : fmt::format("{} {}", kind, index);
}

void refuse(Subject subject, std::string_view problem) {
    throw Error(fmt::format("{}: {}", subject.name(), problem));
}

void refuse(Subject subject, std::string_view key, double value, std::string_view cure) {
    refuse(subject, fmt::format("{} is {}; {}", key, value, cure));
}

void requireNumber(Subject subject, std::string_view key, double value) {
    if (std::isnan(value)) refuse(subject, key, value, "use a number");
}

void requireFinite(Subject subject, std::string_view key, double value) {
    if (!(std::abs(value) <= largestValue)) refuse(subject, key, value, "use a finite number, at most 1e30 in size");
}

void requireFinite(Subject subject, std::string_view key, Vec2 value) {
    if (!(std::abs(value.x) <= largestValue && std::abs(value.y) <= largestValue))
        refuse(subject, key, value, "use finite numbers, at most 1e30 in size");
}

void requirePlace(Subject subject, std::string_view key, Vec2 value) {
    if (!(std::abs(value.x) <= maxCoordinate && std::abs(value.y) <= maxCoordinate))
        refuse(subject, key, value, "use a point within 1e9 pixels of the origin");
}

void requireDirection(Subject subject, std::string_view key, Vec2 value) {
    requireFinite(subject, key, value);
    if (length(value) == 0) refuse(subject, key, value, "use a vector with some length");
}

void requirePositive(Subject subject, std::string_view key, double value) {
    requireFinite(subject, key, value);
    if (value <= 0) refuse(subject, key, value, "use a number above 0");
}

void requireNonNegative(Subject subject, std::string_view key, double value) {
    requireFinite(subject, key, value);
    requireBound(subject, key, value);
}

void requireBound(Subject subject, std::string_view key, double value) {
    if (!(value >= 0)) refuse(subject, key, value, "use 0 or more");
}

void requireBetween(Subject subject, std::string_view key, double value, double least, double most) {
    if (!(least <= value && value <= most))
        refuse(subject, key, value, fmt::format("use a number from {} to {}", least, most));
}

} // namespace topple::detail
