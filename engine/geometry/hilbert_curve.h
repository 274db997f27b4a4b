#pragma once

#include <topple/math.h>

#include <algorithm>
#include <cstdint>

namespace topple {

/// A curve that fills a box. Points that are close along it are close in the plane.
class HilbertCurve {
public:
    static constexpr unsigned indexBits = 56;

    explicit HilbertCurve(const Aabb& box)
        : corner_(box.min), scale_(((1U << axisBits) - 1) / std::max({box.size().x, box.size().y, 1e-9})) {}

    /// How far along it a point of the box lies.
    std::uint64_t indexOf(Vec2 point) const {
        const Vec2 cell = (point - corner_) * scale_;
        auto x = static_cast<std::uint32_t>(cell.x);
        auto y = static_cast<std::uint32_t>(cell.y);
        std::uint64_t index = 0;
        for (unsigned bit = axisBits; bit-- > 0;) {
            const std::uint32_t right = (x >> bit) & 1U;
            const std::uint32_t low = (y >> bit) & 1U;
            index = index << 2U | ((3 * right) ^ low);
            // The curve's first quarter is transposed, and its last is also mirrored. Masks spare a branch a bit.
            const std::uint32_t transposed = (x ^ y) & (low - 1);
            const std::uint32_t mirrored = (0 - right) & (low - 1);
            x ^= transposed ^ mirrored;
            y ^= transposed ^ mirrored;
        }
        return index;
    }

private:
    static constexpr unsigned axisBits = indexBits / 2;

    Vec2 corner_;
    double scale_; ///< Cells to a pixel.
};

} // namespace topple
