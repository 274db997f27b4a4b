#pragma once

#include "path.h"
#include "style.h"

namespace topple::svg {

/// The geometry of one <path>, <rect>, <circle>, <ellipse>, <line>, <polyline> or <polygon>.
class Outline {
public:
    static bool suits(std::string_view tag);

    Outline() = default;
    /// `viewport` is what percentages are of. Throws Error with the cause.
    Outline(const XmlElement& element, const Style& style, Vec2 viewport, const Transform& map, double tolerance,
            Budget& budget);

    /// A solid for each island of its fill; or, if it fills nothing, a polyline for each stroke.
    /// With `asDrawn`, an even-odd fill is one polygon of just its rings.
    std::vector<scene::Shape> shapes(bool asDrawn, Budget& budget) const;

private:
    std::optional<scene::Shape> primitive_; ///< The circle, box or capsule that it is, if it is one.
    std::vector<Line> lines_;
    bool filled_ = false;
    bool stroked_ = false;
    bool evenOdd_ = false;
};

} // namespace topple::svg
