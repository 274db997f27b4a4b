#pragma once

#include <topple/math.h>

#include <string_view>

// Box2D has metres, y up and anticlockwise angles. So an angle, spin or torque changes its sign on the way.
namespace topple::rube {

struct Units {
    double pixelsPerMetre = 32;

    double metres(double pixels) const { return pixels / pixelsPerMetre; }
    Vec2 metres(Vec2 pixels) const { return {metres(pixels.x), -metres(pixels.y)}; }
    double pixels(double metres) const { return metres * pixelsPerMetre; }
    Vec2 pixels(Vec2 metres) const { return {pixels(metres.x), -pixels(metres.y)}; }

    /// For inertia and torque.
    double squareMetres(double squarePixels) const { return metres(metres(squarePixels)); }
    double squarePixels(double squareMetres) const { return pixels(pixels(squareMetres)); }

    /// kg/m² to one g/px².
    double densityFactor() const { return pixelsPerMetre * pixelsPerMetre / 1000; }
};

/// What stands for a limit that is not there, in metres or radians.
inline constexpr double noLimit = 1e6;
/// What stands for an unbounded force or torque.
inline constexpr double anyForce = 1e12;

/// The custom property that lists CbTypes, parted by commas.
inline constexpr std::string_view tagsProperty = "cbTypes";

} // namespace topple::rube
