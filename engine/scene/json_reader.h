#pragma once

#include <topple/error.h>
#include <topple/math.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace topple {

class JsonDocument;
struct JsonMember;

enum class JsonType : std::uint8_t { Null, Bool, Number, String, Array, Object };

/// A fault at a place in a JSON text. Its message is "line 3, column 7: cause".
class JsonError : public Error {
public:
    JsonError(const std::string& place, const std::string& cause)
        : Error(place + ": " + cause), placeSize_(place.size()) {}

    std::string_view place() const { return {what(), placeSize_}; }
    std::string_view cause() const { return what() + placeSize_ + 2; }

private:
    std::size_t placeSize_;
};

/// A view of one value, valid while its document lasts. Reading it as what it is not throws JsonError.
class JsonValue {
public:
    struct Iterator;
    struct Items;

    JsonType type() const;
    bool asBool() const;
    /// The nearest double, in any locale.
    double asNumber() const;
    /// A whole number of at most 53 bits, however it is written: 100, 100.0 or 1e2.
    std::int64_t asInteger() const;
    std::string asString() const;
    /// `[x, y]`.
    Vec2 asVector() const;
    /// An array's values, for a range-based loop.
    Items items() const;
    /// How many values an array has, by counting them.
    std::size_t size() const;
    /// An object's members in the file's order. A repeated key throws.
    std::vector<JsonMember> members() const;
    /// An object's first member of that key.
    std::optional<JsonValue> find(std::string_view key) const;

    /// "line 3, column 7". It reads the text up to here, so keep it for messages.
    std::string place() const;
    /// Throws JsonError at this value.
    [[noreturn]] void fail(const std::string& cause) const;

private:
    friend class JsonDocument;
    JsonValue(const JsonDocument* document, std::uint32_t token) : document_(document), token_(token) {}
    void expect(JsonType wanted, std::string_view description) const;
    std::string_view rest() const;
    JsonValue next() const;

    const JsonDocument* document_;
    std::uint32_t token_;
};

struct JsonValue::Iterator {
    JsonValue value;

    JsonValue operator*() const { return value; }
    Iterator& operator++() { return value = value.next(), *this; }
    bool operator==(const Iterator& other) const { return value.token_ == other.value.token_; }
};

struct JsonValue::Items {
    Iterator first;
    Iterator last;

    Iterator begin() const { return first; }
    Iterator end() const { return last; }
};

struct JsonMember {
    std::string key;
    JsonValue keyPlace;
    JsonValue value;
};

/// Strict JSON, checked in one pass and indexed at 8 bytes a value. Numbers and strings are decoded when asked for.
/// It is for one thread at a time.
class JsonDocument {
public:
    /// Takes UTF-8 or UTF-16, with or without a byte-order mark. Throws Error with the place and the cause.
    explicit JsonDocument(std::string_view bytes);
    JsonDocument(const JsonDocument&) = delete;
    JsonDocument& operator=(const JsonDocument&) = delete;

    JsonValue root() const { return {this, 0}; }

private:
    friend class JsonValue;
    class Parser;

    /// One for each value and key, in the order of the text.
    struct Token {
        std::uint32_t offset; ///< Of its first character.
        std::uint32_t next;   ///< The first token that is not inside it.
    };

    struct Place {
        std::size_t offset = 0;
        std::size_t line = 1;
        std::size_t column = 1;
    };

    std::string placeOf(std::size_t offset) const;

    std::string text_;
    std::vector<Token> tokens_;
    mutable Place lastPlace_; ///< Counting goes on from here, so a run of warnings reads the text once.
};

} // namespace topple
