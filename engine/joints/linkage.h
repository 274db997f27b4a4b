#pragma once

#include <array>
#include <cmath>
#include <cstddef>

// The terms in which every built-in joint is defined. A definition is written once, for any number type T:
// a double in the direct solver, and a batch of floats in the wide one.
//
// A definition is a struct with
//   rows(linkage)  its equations, each an error and the Jacobian of that error;
//   limited        whether the last row is kept between the joint's limits. The others are held at zero.
// Stiffness, springs, force limits, breaking and warm starting all follow from those.
namespace topple::detail {

template <class T>
struct Vector {
    T x, y;

    friend Vector operator+(const Vector& a, const Vector& b) { return {a.x + b.x, a.y + b.y}; }
    friend Vector operator-(const Vector& a, const Vector& b) { return {a.x - b.x, a.y - b.y}; }
    friend Vector operator*(const Vector& a, const T& s) { return {a.x * s, a.y * s}; }
    friend T dot(const Vector& a, const Vector& b) { return a.x * b.x + a.y * b.y; }
    friend T cross(const Vector& a, const Vector& b) { return a.x * b.y - a.y * b.x; }
    friend Vector perp(const Vector& a) { return {-a.y, a.x}; }
};

/// The scalar twin of the batches' own `select`.
inline double select(bool condition, double ifTrue, double ifFalse) {
    return condition ? ifTrue : ifFalse;
}

/// How two bodies stand, in world axes.
template <class T>
struct Linkage {
    Vector<T> armA; ///< From A's centre to its anchor.
    Vector<T> armB;
    Vector<T> gap;  ///< From A's anchor to B's.
    Vector<T> axis; ///< A unit vector that turns with A.
    T angle;        ///< ratio * rotationB - rotationA - phase.
    T ratio;
};

/// An error, which changes at the rate dot(linear, vB - vA) + angularA * wA + angularB * wB.
template <class T>
struct Row {
    T error;
    Vector<T> linear;
    T angularA;
    T angularB;
};

/// The gap along a direction that stays fixed in the world.
template <class T>
Row<T> gapAlongFixed(const Linkage<T>& linkage, const Vector<T>& direction) {
    return {dot(linkage.gap, direction), direction, -cross(linkage.armA, direction), cross(linkage.armB, direction)};
}

template <class T>
Row<T> angleRow(const Linkage<T>& linkage) {
    return {linkage.angle, {T(0), T(0)}, T(-1), linkage.ratio};
}

} // namespace topple::detail
