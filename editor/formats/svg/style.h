#pragma once

#include "budget.h"
#include "xml.h"

#include <topple/scene.h>

#include <map>

namespace topple::svg {

/// The properties that bear on a level, as they apply to one element. The views are into the document.
struct Style {
    std::string_view fill = "black";
    std::string_view stroke = "none";
    std::string_view color = "black"; ///< What "currentColor" stands for.
    double fillOpacity = 1;
    double strokeOpacity = 1;
    double opacity = 1; ///< Its own, times that of all that it is in.
    bool evenOdd = false;
    bool visible = true;

    // These are not inherited.
    bool displayed = true;
    std::string_view stopColor = "black";
    std::vector<std::string_view> effects; ///< The properties that it sets and a level cannot follow.

    bool filled() const { return fill != "none" && fill != "transparent" && fillOpacity > 0; }
    bool stroked() const { return stroke != "none" && stroke != "transparent" && strokeOpacity > 0; }
};

/// An opaque colour from a name, #rgb, #rrggbb, rgb() or hsl(). Any alpha is dropped.
std::optional<scene::Color> parseCssColor(std::string_view text);

/// The rules of a document's <style> elements. A selector is a tag, classes and an id, in any mix.
class StyleSheet {
public:
    /// The text must outlive the sheet. Returns whether all its selectors are understood.
    bool add(std::string_view css);

    /// From the weakest: what it inherits, its attributes, the rules, its `style`, and whatever is !important.
    Style styleOf(const XmlElement& element, const Style& parent, Budget& budget) const;

private:
    struct Rule {
        std::vector<std::string_view> needs; ///< Such as "rect", ".wall" and "#door".
        std::string_view declarations;
        std::pair<int, std::size_t> rank; ///< Specificity, then order.
    };

    bool addRule(std::string_view selector, std::string_view declarations);

    std::multimap<std::string_view, Rule> rules_; ///< By the last of their needs.
};

} // namespace topple::svg
