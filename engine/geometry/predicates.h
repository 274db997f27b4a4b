#pragma once

#include <topple/math.h>

#include <algorithm>
#include <cmath>

// The yes-or-no questions that the outline algorithms ask of points. The forms of the error bounds and the exact sums
// follow Shewchuk, "Adaptive Precision Floating-Point Arithmetic and Fast Robust Geometric Predicates" (1997).
namespace topple {

/// `turn` without the short cut. It is exact unless a product of two coordinates underflows.
int exactTurn(Vec2 a, Vec2 b, Vec2 c);

/// The exact sign of cross(b - a, c - a): 1 when a, b, c run clockwise on screen, and 0 when they lie on one line.
inline int turn(Vec2 a, Vec2 b, Vec2 c) {
    const double first = (b.x - a.x) * (c.y - a.y);
    const double second = (b.y - a.y) * (c.x - a.x);
    const double doubt = 0x1p-51 * (std::abs(first) + std::abs(second));
    if (first - second > doubt) return 1;
    if (second - first > doubt) return -1;
    return doubt == 0 ? 0 : exactTurn(a, b, c);
}

/// Whether `p` is inside the circle through the clockwise a, b, c by more than rounding could explain.
/// A yes is always true, so flipping edges on a yes must come to an end.
inline bool surelyInCircle(Vec2 a, Vec2 b, Vec2 c, Vec2 p) {
    a -= p;
    b -= p;
    c -= p;
    const auto size = [](Vec2 u, Vec2 v) { return std::abs(u.x * v.y) + std::abs(u.y * v.x); };
    const double lifted = dot(a, a) * cross(b, c) + dot(b, b) * cross(c, a) + dot(c, c) * cross(a, b);
    return lifted > 0 && lifted > 0x1p-49 * (dot(a, a) * size(b, c) + dot(b, b) * size(c, a) + dot(c, c) * size(a, b));
}

/// Whether `p` is at most `reach` from the segment, and within the circle that has the segment as its diameter.
/// Both legs of a detour through such a point are shorter than the segment, so detours cannot go on for ever.
inline bool grazes(Vec2 a, Vec2 b, Vec2 p, double reach) {
    const Vec2 along = b - a;
    const double offset = cross(along, p - a);
    return offset * offset <= reach * reach * dot(along, along) && dot(a - p, b - p) < 0;
}

/// Whether `p` is on the segment but for a few rounding errors, as a computed crossing or a typed decimal may be.
inline bool liesOn(Vec2 a, Vec2 b, Vec2 p) {
    return grazes(a, b, p, 0x1p-49 * std::max({std::abs(a.x), std::abs(a.y), std::abs(b.x), std::abs(b.y)}));
}

/// Reading order: by y, then by x. It acts as a horizontal line tilted too little to meet two points at once.
constexpr bool above(Vec2 a, Vec2 b) {
    return a.y < b.y || (a.y == b.y && a.x < b.x);
}

} // namespace topple
