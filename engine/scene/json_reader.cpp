#include "json_reader.h"

#include "scene_limits.h"
#include "text.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace topple {
namespace {

namespace limits = scene::limits;

constexpr std::string_view escapeLetters = "\"\\/bfnrt";
constexpr std::string_view escapeMeanings = "\"\\/\b\f\n\r\t";
constexpr std::size_t unicodeEscapeSize = 6;

bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

bool isWordLetter(char c) {
    return isDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '.' || c == '+' ||
           c == '-';
}

bool startsCharacter(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80;
}

std::string_view leadingWord(std::string_view text) {
    return {text.begin(), std::ranges::find_if_not(text, isWordLetter)};
}

std::optional<char32_t> utf16Escape(std::string_view text) {
    if (text.size() < unicodeEscapeSize || !text.starts_with("\\u")) return {};
    std::uint32_t unit = 0;
    const char* end = text.data() + unicodeEscapeSize;
    if (std::from_chars(text.data() + 2, end, unit, 16).ptr != end) return {};
    return unit;
}

struct Escape {
    char32_t codePoint;
    std::size_t size;
};

std::optional<Escape> readEscape(std::string_view text) {
    if (text.size() < 2) return {};
    if (const std::size_t which = escapeLetters.find(text[1]); which != std::string_view::npos) {
        return Escape{static_cast<char32_t>(escapeMeanings[which]), 2};
    }
    const std::optional<char32_t> first = utf16Escape(text);
    if (!first) return {};
    if (*first >> 11U != 0x1B) return Escape{*first, unicodeEscapeSize};
    const std::optional<char32_t> second = utf16Escape(text.substr(unicodeEscapeSize));
    if (*first >> 10U != 0x36 || !second || *second >> 10U != 0x37) return {};
    return Escape{0x10000 + ((*first & 0x3FFU) << 10U | (*second & 0x3FFU)), 2 * unicodeEscapeSize};
}

} // namespace

/// Recursive descent. It leans on the zero that ends a std::string to stop every scan.
class JsonDocument::Parser {
public:
    explicit Parser(JsonDocument& document) : document_(document), text_(document.text_) {}

    void parse() {
        if (at_ = findBadUtf8(text_); at_ != std::string::npos) fail("this is not valid UTF-8; save the file as UTF-8");
        at_ = 0;
        skipSpace();
        if (atEnd()) fail("the file is empty");
        value(0);
        if (!atEnd()) unexpected("the end of the file");
    }

private:
    char peek() const { return text_[at_]; }
    bool atEnd() const { return at_ == text_.size(); }
    std::string_view rest() const { return std::string_view(text_).substr(at_); }

    bool accept(char wanted) {
        if (peek() != wanted) return false;
        ++at_;
        return true;
    }

    void skipSpace() {
        while (peek() == ' ' || peek() == '\n' || peek() == '\r' || peek() == '\t') ++at_;
    }

    [[noreturn]] void fail(const std::string& cause) const { throw JsonError(document_.placeOf(at_), cause); }

    [[noreturn]] void unexpected(std::string_view wanted) const {
        if (atEnd()) fail(fmt::format("expected {}, but the file ends here; it may have been cut short", wanted));
        for (const std::string_view marker : {"<<<<<<<", "|||||||", "=======", ">>>>>>>"}) {
            if (rest().starts_with(marker)) fail("a merge conflict is left in the file; resolve it first");
        }
        if (rest().starts_with("//") || rest().starts_with("/*") || peek() == '#') fail("JSON does not allow comments");
        std::size_t size = std::max<std::size_t>(leadingWord(rest()).size(), 1);
        while (!startsCharacter(text_[at_ + size])) ++size;
        fail(fmt::format("expected {}, not {}", wanted, inQuotes(rest().substr(0, size))));
    }

    void value(std::size_t depth) {
        std::vector<Token>& tokens = document_.tokens_;
        const std::size_t token = tokens.size();
        if (token == limits::jsonValues) fail(fmt::format("the file is over the limit of {} values", token));
        tokens.push_back({static_cast<std::uint32_t>(at_), 0});
        if (peek() == '{' || peek() == '[') {
            container(depth + 1);
        } else if (peek() == '"') {
            string();
        } else if (peek() == '-' || isDigit(peek())) {
            number();
        } else {
            literal();
        }
        tokens[token].next = static_cast<std::uint32_t>(tokens.size());
        skipSpace();
    }

    void container(std::size_t depth) {
        if (depth > limits::jsonDepth) fail(fmt::format("nesting is over the limit of {} levels", limits::jsonDepth));
        const bool object = text_[at_++] == '{';
        const char closer = object ? '}' : ']';
        skipSpace();
        while (!accept(closer)) {
            if (object) {
                if (peek() != '"') unexpected("a key in double quotes");
                value(depth);
                if (!accept(':')) unexpected("a colon");
                skipSpace();
            }
            value(depth);
            if (accept(closer)) return;
            const std::size_t comma = at_;
            if (!accept(',')) unexpected(object ? "a comma or }" : "a comma or ]");
            skipSpace();
            if (peek() == closer) {
                at_ = comma;
                fail("JSON does not allow a trailing comma");
            }
        }
    }

    void string() {
        ++at_;
        while (!accept('"')) {
            if (atEnd()) unexpected("a closing quote");
            if (peek() == '\n' || peek() == '\r') fail("the string has no closing quote on its line");
            if (static_cast<unsigned char>(peek()) < 0x20) fail("a control character in a string must be escaped");
            if (peek() != '\\') {
                ++at_;
            } else if (const std::optional<Escape> escape = readEscape(rest())) {
                at_ += escape->size;
            } else {
                fail("this is not a valid escape; write a backslash as \\\\");
            }
        }
    }

    bool digits() {
        const std::size_t start = at_;
        while (isDigit(peek())) ++at_;
        return at_ > start;
    }

    void number() {
        const std::size_t start = at_;
        accept('-');
        bool valid = accept('0') || digits();
        if (accept('.')) valid = digits() && valid;
        if (accept('e') || accept('E')) {
            if (!accept('+')) accept('-');
            valid = digits() && valid;
        }
        if (valid && !isWordLetter(peek())) return;
        at_ = start;
        fail(fmt::format("{} is not a number that JSON allows", inQuotes(leadingWord(rest()))));
    }

    void literal() {
        const std::string_view word = leadingWord(rest());
        if (word == "true" || word == "false" || word == "null") {
            at_ += word.size();
            return;
        }
        const std::string lower = lowerCase(word);
        if (lower == "true" || lower == "false" || lower == "null") fail(fmt::format("write {} in lower case", lower));
        if (lower == "nan" || lower == "inf" || lower == "infinity") {
            fail(fmt::format("{} is not a number that JSON allows", inQuotes(word)));
        }
        unexpected("a value");
    }

    JsonDocument& document_;
    const std::string& text_;
    std::size_t at_ = 0;
};

JsonDocument::JsonDocument(std::string_view bytes) {
    if (bytes.size() > limits::fileBytes) {
        throw Error(fmt::format("the file is over the limit of {} MiB", limits::fileBytes >> 20U));
    }
    text_ = toUtf8(bytes);
    Parser(*this).parse();
}

std::string JsonDocument::placeOf(std::size_t offset) const {
    Place& place = lastPlace_;
    if (offset < place.offset) place = {};
    for (const char byte : std::string_view(text_).substr(place.offset, offset - place.offset)) {
        if (byte == '\n') {
            ++place.line;
            place.column = 1;
        } else if (startsCharacter(byte)) {
            ++place.column;
        }
    }
    place.offset = offset;
    return fmt::format("line {}, column {}", place.line, place.column);
}

std::string_view JsonValue::rest() const {
    return std::string_view(document_->text_).substr(document_->tokens_[token_].offset);
}

JsonValue JsonValue::next() const {
    return {document_, document_->tokens_[token_].next};
}

std::string JsonValue::place() const {
    return document_->placeOf(document_->tokens_[token_].offset);
}

void JsonValue::fail(const std::string& cause) const {
    throw JsonError(place(), cause);
}

JsonType JsonValue::type() const {
    switch (rest()[0]) {
    case '{': return JsonType::Object;
    case '[': return JsonType::Array;
    case '"': return JsonType::String;
    case 'n': return JsonType::Null;
    case 't':
    case 'f': return JsonType::Bool;
    default: return JsonType::Number;
    }
}

void JsonValue::expect(JsonType wanted, std::string_view description) const {
    const JsonType actual = type();
    if (actual == wanted) return;
    const std::string found = actual == JsonType::Object   ? "an object"
                              : actual == JsonType::Array  ? "a list"
                              : actual == JsonType::String ? "the text " + inQuotes(asString())
                                                           : std::string(leadingWord(rest().substr(0, 32)));
    fail(fmt::format("expected {}, not {}", description, found));
}

bool JsonValue::asBool() const {
    expect(JsonType::Bool, "true or false");
    return rest()[0] == 't';
}

double JsonValue::asNumber() const {
    expect(JsonType::Number, "a number");
    const std::string_view text = rest();
    double number = 0;
    if (std::from_chars(text.data(), text.data() + text.size(), number).ec != std::errc()) {
        fail(fmt::format("{} is too large or too small for a number", inQuotes(leadingWord(text))));
    }
    return number;
}

std::int64_t JsonValue::asInteger() const {
    const double number = asNumber();
    if (number != std::floor(number)) fail(fmt::format("expected a whole number, not {}", number));
    if (std::abs(number) > 0x1p53) fail(fmt::format("{} is too large for a whole number", number));
    return static_cast<std::int64_t>(number);
}

std::string JsonValue::asString() const {
    expect(JsonType::String, "text in double quotes");
    std::string decoded;
    for (std::string_view text = rest().substr(1);;) {
        std::size_t plain = 0;
        while (text[plain] != '"' && text[plain] != '\\') ++plain;
        decoded += text.substr(0, plain);
        if (text[plain] == '"') return decoded;
        const Escape escape = *readEscape(text.substr(plain));
        appendUtf8(decoded, escape.codePoint);
        text.remove_prefix(plain + escape.size);
    }
}

Vec2 JsonValue::asVector() const {
    expect(JsonType::Array, "[x, y]");
    if (const std::size_t count = size(); count != 2) fail(fmt::format("expected [x, y], not a list of {}", count));
    const JsonValue x(document_, token_ + 1);
    return {x.asNumber(), x.next().asNumber()};
}

JsonValue::Items JsonValue::items() const {
    expect(JsonType::Array, "a list");
    return {{{document_, token_ + 1}}, {next()}};
}

std::size_t JsonValue::size() const {
    std::size_t count = 0;
    for ([[maybe_unused]] const JsonValue item : items()) ++count;
    return count;
}

std::vector<JsonMember> JsonValue::members() const {
    expect(JsonType::Object, "an object");
    constexpr std::size_t usualCount = 8;
    std::vector<JsonMember> found;
    found.reserve(usualCount);
    for (JsonValue key(document_, token_ + 1); key.token_ != next().token_; key = key.next().next()) {
        if (found.size() == limits::records) key.fail(fmt::format("over the limit of {} keys", limits::records));
        found.push_back({key.asString(), key, key.next()});
    }

    std::vector<const JsonMember*> sorted(found.size());
    std::ranges::transform(found, sorted.begin(), [](const JsonMember& member) { return &member; });
    std::ranges::sort(sorted, {}, [](const JsonMember* member) { return std::tie(member->key, member->value.token_); });
    if (const auto twin = std::ranges::adjacent_find(sorted, {}, &JsonMember::key); twin != sorted.end()) {
        twin[1]->keyPlace.fail(fmt::format("the key {} is given twice", inQuotes(twin[1]->key)));
    }
    return found;
}

std::optional<JsonValue> JsonValue::find(std::string_view key) const {
    expect(JsonType::Object, "an object");
    for (JsonValue name(document_, token_ + 1); name.token_ != next().token_; name = name.next().next()) {
        if (name.asString() == key) return name.next();
    }
    return {};
}

} // namespace topple
