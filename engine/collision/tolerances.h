#pragma once

// Every length at which the engine stops telling two things apart, in pixels. They suit shapes of 2 to 200 pixels.
namespace topple::detail {

/// Shapes this close count as touching.
inline constexpr double contactSlop = 0.2;
/// Shapes this close get a contact, which lets them close the gap and no more. Raising it costs solver time.
inline constexpr double contactMargin = 1;
/// A contact is carried over, not found again, until its shapes have shifted this far against each other...
inline constexpr float recycleDistance = 0.4F;
/// ...or turned this many radians, which is the most that a normal can be out of date.
inline constexpr float recycleAngle = 0.01F;
/// Edges this close form one surface.
inline constexpr double seamWidth = 0.05;
/// A sweep stops when it is this close to its target.
inline constexpr double sweepTolerance = 0.05;
/// Stiff joints are left alone once their error is this small...
inline constexpr double jointSlop = 0.02;
/// ...or this many radians.
inline constexpr double jointAngleSlop = 0.0005;

} // namespace topple::detail
