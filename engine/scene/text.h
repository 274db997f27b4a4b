#pragma once

#include <charconv>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace topple {

/// The offset of the first byte that is not well-formed UTF-8, or npos.
std::size_t findBadUtf8(std::string_view text);

void appendUtf8(std::string& text, char32_t codePoint);

/// Whether it starts with either byte-order mark of UTF-16.
inline bool isUtf16(std::string_view bytes) {
    return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
}

/// A text file's content as UTF-8 with no byte-order mark. UTF-16 of either order is converted; throws Error if
/// that is malformed. Other bytes pass unchecked.
std::string toUtf8(std::string_view bytes);

/// Appends the text as a JSON string. Malformed UTF-8 becomes U+FFFD.
void appendQuoted(std::string& out, std::string_view text);

/// A user's text made fit for a message: quoted, escaped and cut short.
std::string inQuotes(std::string_view text);

/// The candidate that is the fewest edits from `word`, whatever the letter case. There must be one.
std::string_view nearestWord(std::string_view word, std::span<const std::string_view> candidates);

std::string lowerCase(std::string_view ascii);

inline constexpr std::string_view blanks = " \t\r\n\f";
/// Less the blanks at either end.
std::string_view trimmed(std::string_view text);

/// The number that is all of the text, in any locale. A double may be NaN or infinite.
template <class Number>
std::optional<Number> asNumber(std::string_view text) {
    Number number{};
    const char* const begin = text.data();
    const auto [stop, error] = std::from_chars(begin, begin + text.size(), number);
    return error == std::errc() && stop == begin + text.size() ? std::optional(number) : std::nullopt;
}

/// A path as UTF-8, on any system.
std::string toText(const std::filesystem::path& path);

} // namespace topple
