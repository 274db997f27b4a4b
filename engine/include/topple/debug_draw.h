#pragma once

#include <topple/math.h>

#include <cstdint>
#include <span>

namespace topple {

/// What a mark stands for, so that a game can choose its colour.
enum class DebugRole : std::uint8_t {
    Static,
    Kinematic,
    Dynamic,
    Sleeping,
    Sensor,
    Fluid,
    Cut, ///< An edge between two convex pieces of one shape.
    Joint,
    Contact,
    Normal,
    Impulse,
    Submerged,
    Center,
    Velocity,
    Bounds,
};

/// What Space::draw draws on; it may not change the Space. Coordinates arrive transformed, and curves as short lines.
class DebugDraw {
public:
    virtual ~DebugDraw() = default;
    virtual void line(Vec2 from, Vec2 to, DebugRole role) = 0;
    /// A mark of a few screen pixels. By default, a small cross of lines.
    virtual void point(Vec2 at, DebugRole role);
    /// A convex area, drawn before the lines round it. By default, nothing.
    virtual void fill(std::span<const Vec2> ring, DebugRole role);
};

struct DebugOptions {
    Transform transform{}; ///< From the world to the screen. Space::draw throws Error if it has no inverse.
    /// What is visible, in screen coordinates; the rest is left out. The default sees everything.
    Aabb view{{-infinity, -infinity}, {infinity, infinity}};
    bool shapes = true;
    bool cuts = false;       ///< The convex pieces of concave shapes.
    bool joints = true;      ///< The active ones.
    bool contacts = false;   ///< Points and their normals.
    bool impulses = false;   ///< At each contact, the velocity that it gave in a step, drawn as a second's travel.
    bool submerged = false;  ///< The areas that lie in a fluid, and their centres.
    bool centers = false;    ///< Centres of mass.
    bool velocities = false; ///< Each drawn as a tenth of a second's travel.
    bool bounds = false;     ///< The box round each shape.
};

} // namespace topple
