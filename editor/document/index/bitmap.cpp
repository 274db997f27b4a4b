#include "bitmap.h"

namespace topple {

bool Bitmap::covers(Vec2 point) const {
    constexpr int faintest = 16;
    const Vec2 share{point.x / size.x + 0.5, point.y / size.y + 0.5};
    if (!(share.x >= 0 && share.x < 1 && share.y >= 0 && share.y < 1)) return false;
    if (rgba.empty()) return true;
    const auto column = static_cast<std::size_t>(share.x * width);
    const auto row = static_cast<std::size_t>(share.y * height);
    return rgba[(row * static_cast<std::size_t>(width) + column) * 4 + 3] >= faintest;
}

} // namespace topple
