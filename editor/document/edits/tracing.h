#pragma once

#include "figure.h"

#include <stop_token>

namespace topple {

/// How surely each pixel of an image belongs to the thing that it shows, from 0 to 255.
struct Coverage {
    std::vector<std::uint8_t> values; ///< Rows from the top.
    std::size_t width = 0;

    /// Around the pixels of at least `threshold`, where pixel x spans x to x + 1. Throws as marchingSquares does.
    Region outline(int threshold) const { return marchingSquares(values, width, static_cast<std::uint8_t>(threshold)); }
};

/// The outline, which must be as from `clean`, less its islands and holes of under `leastArea` square pixels.
Region withoutSpecks(Region outline, double leastArea);

/// An outline made ready for a body.
struct Trace {
    std::vector<scene::Shape> shapes; ///< A polygon for each island.
    std::vector<Figure> figures;      ///< One for each of them.
    double tolerance = 0;             ///< As used, in pixels of the image.
    std::size_t vertices = 0;
    std::size_t pieces = 0;
    std::size_t holes = 0;

    /// Simplifies `outline` by `tolerance`, or by as much more as brings it down to `mostVertices` (0 for any number),
    /// and bakes `map` into it. If no tolerance does, it has the fewest that were found.
    /// Once `stop` is requested it may return nothing.
    static Trace of(const Region& outline, double tolerance, std::size_t mostVertices, const Transform& map,
                    const std::stop_token& stop = {});
};

} // namespace topple
