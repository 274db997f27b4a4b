#pragma once

#include "import_job.h"
#include "json_reader.h"
#include "units.h"

namespace topple::rube {

/// An object in a RUBE file. A member that is missing or null is zero, false or empty, unless a fallback is given.
/// One of the wrong type throws Error with its place.
class Node {
public:
    Node(JsonValue value, Units units);

    std::optional<JsonValue> find(std::string_view key) const;
    std::optional<Node> child(std::string_view key) const;
    std::vector<Node> children(std::string_view key) const;

    bool flag(std::string_view key, bool fallback = false) const;
    std::int64_t integer(std::string_view key, std::int64_t fallback = 0) const;
    /// A number, or the bits of a float as 8 hexadecimal digits.
    double number(std::string_view key, double fallback = 0) const;
    std::string text(std::string_view key) const;
    /// As the file has it.
    Vec2 vector(std::string_view key) const;
    /// A place in a list of that many `things`.
    std::size_t index(std::string_view key, std::size_t count, std::string_view things) const;

    // These are in our units.
    double pixels(std::string_view key) const { return units_.pixels(number(key)); }
    double angle(std::string_view key) const { return 0 - number(key); }
    Vec2 point(std::string_view key) const;
    Ring points(std::string_view key) const;

    /// Its custom properties. If there is a place for `cbTypes`, the one that lists them goes there.
    std::vector<scene::Property> properties(ImportJob& job, std::vector<Key>* cbTypes = nullptr) const;
    /// A name for it that lasts when others are added to the file. `stopgap` serves if it has none of its own.
    std::string part(std::string_view kind, const std::string& stopgap = {}) const;

    [[noreturn]] void fail(const std::string& cause) const { value_.fail(cause); }

private:
    Vec2 inPixels(Vec2 metres, JsonValue place) const;

    JsonValue value_;
    Units units_;
};

} // namespace topple::rube
