#include "text.h"

#include <topple/error.h>

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <vector>

namespace topple {
namespace {

/// The length of the character that starts the text, or 0 if it is malformed, overlong or a surrogate.
std::size_t characterLength(std::string_view text) {
    const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(text[i]); };
    const unsigned lead = byte(0);
    if (lead < 0x80) return 1;
    if (lead < 0xC2 || lead > 0xF4) return 0;
    const std::size_t size = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if (text.size() < size) return 0;
    char32_t code = lead & (0x7FU >> size);
    for (std::size_t i = 1; i < size; ++i) {
        if ((byte(i) & 0xC0U) != 0x80) return 0;
        code = code << 6U | (byte(i) & 0x3FU);
    }
    const char32_t least = size == 2 ? 0x80 : size == 3 ? 0x800 : 0x10000;
    const bool surrogate = code >= 0xD800 && code < 0xE000;
    return code >= least && code <= 0x10FFFF && !surrogate ? size : 0;
}

std::string fromUtf16(std::string_view bytes, bool bigEndian) {
    if (bytes.size() % 2 != 0) throw Error("the file is UTF-16 but ends in the middle of a character");
    const auto unit = [&](std::size_t at) -> char32_t {
        const unsigned first = static_cast<unsigned char>(bytes[at]);
        const unsigned second = static_cast<unsigned char>(bytes[at + 1]);
        return bigEndian ? first << 8U | second : second << 8U | first;
    };
    std::string text;
    text.reserve(bytes.size() / 2);
    for (std::size_t at = 0; at < bytes.size(); at += 2) {
        char32_t code = unit(at);
        if (code >> 10U == 0x36 && at + 2 < bytes.size() && unit(at + 2) >> 10U == 0x37) {
            at += 2;
            code = 0x10000 + ((code & 0x3FFU) << 10U | (unit(at) & 0x3FFU));
        } else if (code >> 11U == 0x1B) {
            throw Error(fmt::format("line {}: the file is not valid UTF-16", 1 + std::ranges::count(text, '\n')));
        }
        appendUtf8(text, code);
    }
    return text;
}

std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 0; j < b.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == b[j] ? 0 : 1);
            diagonal = row[j + 1];
            row[j + 1] = std::min({replaced, row[j] + 1, diagonal + 1});
        }
    }
    return row.back();
}

constexpr std::size_t longestInMessage = 80;

} // namespace

std::size_t findBadUtf8(std::string_view text) {
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t size = characterLength(text.substr(at));
        if (size == 0) return at;
        at += size;
    }
    return std::string_view::npos;
}

void appendUtf8(std::string& text, char32_t codePoint) {
    if (codePoint < 0x80) return text.push_back(static_cast<char>(codePoint));
    unsigned trailing = codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
    text += static_cast<char>(0xFF80U >> trailing | codePoint >> (6 * trailing));
    while (trailing-- > 0) text += static_cast<char>(0x80U | (codePoint >> (6 * trailing) & 0x3FU));
}

std::string toUtf8(std::string_view bytes) {
    if (bytes.starts_with("\xEF\xBB\xBF")) return std::string(bytes.substr(3));
    if (isUtf16(bytes)) return fromUtf16(bytes.substr(2), bytes[0] == '\xFE');
    // Without a mark, UTF-16 shows by the zero half of a first character that is ASCII.
    if (bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0)) return fromUtf16(bytes, bytes[0] == 0);
    return std::string(bytes);
}

void appendQuoted(std::string& out, std::string_view text) {
    constexpr std::string_view special = "\"\\\n\r\t";
    constexpr std::string_view escaped = "\"\\nrt";
    out += '"';
    while (!text.empty()) {
        const std::size_t size = characterLength(text);
        const auto lead = static_cast<unsigned char>(text[0]);
        if (size == 0) {
            appendUtf8(out, 0xFFFD);
        } else if (lead >= 0x20 && lead != 0x7F && lead != '"' && lead != '\\') {
            out += text.substr(0, size);
        } else if (const std::size_t which = special.find(text[0]); which != std::string_view::npos) {
            out += {'\\', escaped[which]};
        } else {
            out += fmt::format("\\u{:04x}", lead);
        }
        text.remove_prefix(std::max<std::size_t>(size, 1));
    }
    out += '"';
}

std::string inQuotes(std::string_view text) {
    std::string out;
    appendQuoted(out, text.substr(0, longestInMessage));
    return text.size() > longestInMessage ? out + "..." : out;
}

std::string_view nearestWord(std::string_view word, std::span<const std::string_view> candidates) {
    const std::string wanted = lowerCase(word.substr(0, longestInMessage));
    return *std::ranges::min_element(candidates, {}, [&](std::string_view candidate) {
        const std::string known = lowerCase(candidate);
        // "friction" is nearer to "staticFriction" than to a short word that shares nothing with it.
        const bool within = wanted.size() > 2 && known.find(wanted) != std::string::npos;
        const std::size_t edits = editDistance(wanted, known);
        return std::pair(within ? std::min<std::size_t>(edits, 2) : edits, edits);
    });
}

std::string lowerCase(std::string_view ascii) {
    std::string lower(ascii);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string toText(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

} // namespace topple
