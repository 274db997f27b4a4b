#pragma once

#include "text.h"

#include "xml.h"

#include <topple/error.h>
#include <topple/math.h>

// The small languages of SVG's attributes. Each function throws Error with the cause alone, and `at` adds the place.
namespace topple::svg {

/// Reads numbers that are parted by blanks, commas or nothing at all, as in "1.5.5-2".
class Scanner {
public:
    explicit Scanner(std::string_view text) : rest_(text) {}

    bool done() { return rest().empty(); }
    bool atNumber();
    double number();
    Vec2 point();
    /// A lone 0 or 1, which the next number may follow at once.
    bool flag();
    /// Takes the text if it comes next.
    bool take(std::string_view text);
    /// There must be one.
    char letter();
    std::string_view rest();
    [[noreturn]] void expected(std::string_view what);

private:
    std::string_view rest_;
};

/// The trimmed parts between any of the separators, less the empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// The element's name, less the prefix "svg:".
std::string_view tagOf(const XmlElement& element);
std::string_view hrefOf(const XmlElement& element);

/// An attribute in user units, at 96 to an inch. `whole` is what 100% stands for. Unset if it is absent or "auto".
std::optional<double> lengthOf(const XmlElement& element, std::string_view key, double whole);
/// Two such lengths, each 0 if it is absent.
Vec2 pointOf(const XmlElement& element, std::string_view x, std::string_view y, Vec2 viewport);

Transform parseTransform(std::string_view text);
std::optional<Aabb> viewBoxOf(const XmlElement& element);
/// The map that fits `content` into `frame`, as the element's preserveAspectRatio asks.
Transform fitting(const XmlElement& element, const Aabb& content, const Aabb& frame);

/// Runs `work`, and puts the element's place before any message.
template <class Work>
auto at(const XmlElement& element, const Work& work) {
    try {
        return work();
    } catch (const Error& error) {
        element.fail(error.what());
    }
}

} // namespace topple::svg
