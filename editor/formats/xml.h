#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace topple {

struct XmlElement {
    std::string name; ///< With its prefix, if it has one: "path", "sodipodi:namedview".
    std::vector<std::pair<std::string, std::string>> attributes;
    std::string text; ///< That which lies directly in it.
    std::vector<XmlElement> children;
    std::int64_t line = 0;

    /// Takes any encoding that the text declares or marks. Nothing that it names is opened or fetched.
    /// Throws Error with the line and the cause, also for nesting over 256 deep and entities that multiply.
    static XmlElement parse(std::string_view bytes);

    std::optional<std::string_view> attribute(std::string_view key) const;
    /// The first child of that name, or null.
    const XmlElement* child(std::string_view childName) const;
    /// `line 12, <object>`.
    std::string place() const;
    /// Throws Error at this element.
    [[noreturn]] void fail(const std::string& cause) const;
};

/// Fit for an attribute in double quotes, or for content. Characters that XML cannot hold become U+FFFD.
std::string escapedForXml(std::string_view text);

} // namespace topple
