#pragma once

#include <topple/math.h>

#include <cstdint>
#include <string>
#include <vector>

namespace topple {

/// What was read from an image file, for showing and picking. A large image is held scaled down.
struct Bitmap {
    Vec2 size{64, 64}; ///< Of the file's own image in pixels, or of the placeholder for it.
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgba; ///< Rows from the top, premultiplied.
    std::string failure;            ///< Why it could not be read. With no pixels and no failure, it is yet to be.

    /// Whether it shows at a point, in pixels of `size` from its centre. A placeholder is solid.
    bool covers(Vec2 point) const;
};

} // namespace topple
