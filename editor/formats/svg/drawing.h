#pragma once

#include "outline.h"

namespace topple::svg {

/// An element where it is drawn. <use> can draw one in many places.
struct Instance {
    const XmlElement* element = nullptr;
    const XmlElement* layer = nullptr; ///< The nearest Inkscape layer that it is in.
    std::string name;                  ///< For people. It may be empty.
    std::string part;                  ///< The name that lasts when the file is edited.
    Transform map;                     ///< To the file's pixels; or, in an exported body, to that body's frame.
};

/// A shape or an <image>.
struct Mark : Instance {
    std::optional<std::size_t> body; ///< Which of the exported bodies it is in.
    std::size_t bodiesBelow = 0;     ///< How many of them start before it.
    Outline outline;
    std::optional<scene::Color> color;
    Vec2 viewport; ///< What its percentages are of.
    double opacity = 1;
};

/// What a level cannot follow, told once for each cause however often it occurs.
class Omissions {
public:
    void add(const XmlElement& element, const std::string& cause);
    std::vector<std::string> messages() const;

private:
    std::map<std::string, std::pair<const XmlElement*, std::size_t>> causes_; ///< The first, and how many.
};

/// All that a document shows, from the bottom up, with its styles, transforms and references worked out.
struct Drawing {
    std::vector<const XmlElement*> layers;
    std::vector<Instance> bodies; ///< The groups that an export made of bodies. Each map is a pose.
    std::vector<Mark> marks;
    Omissions omissions;

    /// The document must outlive the result. Throws Error with the place and the cause.
    static Drawing of(const XmlElement& root, double tolerance, Budget& budget);
};

/// Its label in Inkscape or Illustrator, or else its id, or else "".
std::string_view nameOf(const XmlElement& element);

} // namespace topple::svg
