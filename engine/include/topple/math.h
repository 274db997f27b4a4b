#pragma once

#include <cmath>
#include <limits>

// Units throughout: pixels, seconds, kilograms and clockwise radians, with y pointing down.
namespace topple {

inline constexpr double pi = 3.14159265358979323846;
/// An unbounded limit.
inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// A point or a direction.
struct Vec2 {
    double x = 0;
    double y = 0;

    friend constexpr bool operator==(Vec2, Vec2) = default;
    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
    friend constexpr Vec2 operator*(Vec2 a, double s) { return {a.x * s, a.y * s}; }
    friend constexpr Vec2 operator*(double s, Vec2 a) { return a * s; }
    friend constexpr Vec2 operator/(Vec2 a, double s) { return {a.x / s, a.y / s}; }
    constexpr Vec2& operator+=(Vec2 b) { return *this = *this + b; }
    constexpr Vec2& operator-=(Vec2 b) { return *this = *this - b; }
    constexpr Vec2& operator*=(double s) { return *this = *this * s; }
};

constexpr double dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}

/// Positive when `b` lies clockwise of `a` on screen.
constexpr double cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

/// `v` turned a quarter turn clockwise.
constexpr Vec2 perp(Vec2 v) {
    return {-v.y, v.x};
}

inline double length(Vec2 v) {
    return std::sqrt(dot(v, v));
}

/// `v` scaled to length 1. The zero vector stays zero.
inline Vec2 unit(Vec2 v) {
    const double size = length(v);
    return size > 0 ? v / size : Vec2{};
}

/// The unit vector at `angle` radians clockwise of +x. Unlike std::cos, it gives the same bits everywhere.
Vec2 direction(double angle);

/// The angle of `v` in radians, from -pi to pi, or 0 for the zero vector. It gives the same bits everywhere.
double angleOf(Vec2 v);

/// `v` turned clockwise by `angle` radians.
inline Vec2 rotate(Vec2 v, double angle) {
    const Vec2 turn = direction(angle);
    return turn * v.x + perp(turn) * v.y;
}

/// A box whose sides follow the axes. The default one is empty, and grows by `include`.
struct Aabb {
    Vec2 min{infinity, infinity};
    Vec2 max{-infinity, -infinity};

    friend constexpr bool operator==(const Aabb&, const Aabb&) = default;
    constexpr bool empty() const { return min.x > max.x || min.y > max.y; }
    constexpr Vec2 size() const { return max - min; }
    constexpr Vec2 center() const { return (min + max) / 2; }
    constexpr bool contains(Vec2 p) const { return min.x <= p.x && p.x <= max.x && min.y <= p.y && p.y <= max.y; }
    constexpr bool contains(const Aabb& b) const { return contains(b.min) && contains(b.max); }
    constexpr bool overlaps(const Aabb& b) const {
        return min.x <= b.max.x && b.min.x <= max.x && min.y <= b.max.y && b.min.y <= max.y;
    }
    constexpr Aabb inflated(double by) const { return {min - Vec2{by, by}, max + Vec2{by, by}}; }
    constexpr void include(Vec2 p) { include(Aabb{p, p}); }
    constexpr void include(const Aabb& b) {
        min = {b.min.x < min.x ? b.min.x : min.x, b.min.y < min.y ? b.min.y : min.y};
        max = {b.max.x > max.x ? b.max.x : max.x, b.max.y > max.y ? b.max.y : max.y};
    }
};

/// An affine map, given by where it sends the two axes and the origin. The default one changes nothing.
struct Transform {
    Vec2 xAxis{1, 0};
    Vec2 yAxis{0, 1};
    Vec2 origin{};

    static constexpr Transform translation(Vec2 by) { return {.origin = by}; }
    static constexpr Transform scaling(double x, double y) { return {{x, 0}, {0, y}, {}}; }
    /// Turns clockwise by `angle` radians, then moves by `position`: a body's map from local to world.
    static Transform pose(Vec2 position, double angle) {
        const Vec2 turn = direction(angle);
        return {turn, perp(turn), position};
    }

    friend constexpr bool operator==(const Transform&, const Transform&) = default;
    constexpr Vec2 vector(Vec2 v) const { return xAxis * v.x + yAxis * v.y; }
    constexpr Vec2 point(Vec2 p) const { return vector(p) + origin; }
    /// The factor by which areas grow; negative for a mirror.
    constexpr double determinant() const { return cross(xAxis, yAxis); }
    /// Throws Error if the determinant is 0.
    Transform inverse() const;
    /// Applies `b` first, then `a`.
    friend constexpr Transform operator*(const Transform& a, const Transform& b) {
        return {a.vector(b.xAxis), a.vector(b.yAxis), a.point(b.origin)};
    }
};

} // namespace topple
