#pragma once

#include "json_reader.h"
#include "map.h"
#include "xml.h"

namespace topple::tiled {

/// An XML element or a JSON object, valid while its document lasts. Tiled's two syntaxes mostly use the same names.
/// Reading a value as what it is not throws Error with its place.
class Element {
public:
    explicit Element(const XmlElement& xml) : xml_(&xml) {}
    explicit Element(JsonValue json, std::string key = {}) : json_(json), key_(std::move(key)) {}

    /// One of these two is set.
    const XmlElement* xml() const { return xml_; }
    const std::optional<JsonValue>& json() const { return json_; }

    /// "map", "tileset", "tilelayer" and so on, as JSON has them; empty if it does not say.
    std::string kind() const;
    bool has(std::string_view key) const;
    std::string text(std::string_view key, const std::string& fallback = {}) const;
    /// Within a coordinate's range.
    double number(std::string_view key, double fallback = 0) const;
    std::int64_t integer(std::string_view key, std::int64_t least, std::int64_t most, std::int64_t fallback = 0) const;
    Vec2 vector(std::string_view xKey, std::string_view yKey, Vec2 fallback = {}) const;
    bool flag(std::string_view key, bool fallback = false) const;
    std::optional<scene::Color> color(std::string_view key) const;

    /// Whether it has that child in XML, or that member in JSON and it is not false.
    bool marked(std::string_view key) const;
    std::optional<Element> child(std::string_view key) const;
    /// The children of that name, or all for none, or the items of that member.
    std::vector<Element> list(std::string_view xmlName, std::string_view jsonKey) const;
    /// Of a "polygon" or "polyline".
    Ring points(std::string_view key) const;
    /// Adds its own to those given, replacing namesakes.
    void readProperties(Properties& properties) const;

    [[noreturn]] void fail(const std::string& cause) const;

private:
    std::optional<double> anyNumber(std::string_view key) const;

    const XmlElement* xml_ = nullptr;
    std::optional<JsonValue> json_;
    std::string key_; ///< Before Tiled 1.2, JSON lists tiles by their ids.
};

/// All of the text as a number, but for white space around it.
std::optional<double> numberIn(std::string_view text);

/// Roughly the memory that a copy takes.
double bytesOf(const Properties& properties);

} // namespace topple::tiled
