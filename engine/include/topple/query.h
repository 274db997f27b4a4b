#pragma once

#include <topple/shape.h>

#include <functional>

namespace topple {

/// Which shapes a query sees. The default sees them all.
struct QueryFilter {
    std::optional<Filter> filter{};        ///< Only shapes whose filter collides with this one.
    bool solidOnly = false;                ///< Leaves out sensors and fluids.
    std::function<bool(ShapeId)> accept{}; ///< Only shapes for which it is true. It may not change the Space.
};

/// Geometry placed in the world, to look for shapes with.
struct Probe {
    Geometry geometry{}; ///< Local to `position`, in the ranges that a shape's has.
    Vec2 position{};     ///< Within 1e9 pixels of the origin.
    double rotation = 0; ///< Radians about `position`.
};

enum class Overlap : std::uint8_t {
    Touching,  ///< Shares any point with the probe.
    Contained, ///< Lies wholly inside the probe.
};

struct Ray {
    Vec2 origin{};                 ///< In the world; each coordinate within 1e9 pixels.
    Vec2 direction{};              ///< Any length above 0.
    double maxDistance = infinity; ///< Pixels; 0 or more.
    bool inner = false;            ///< Whether it also hits where it leaves a shape.
};

struct RayHit {
    ShapeId shape{};
    BodyId body{};
    double distance = 0; ///< Pixels from the ray's origin.
    Vec2 point{};        ///< In the world.
    Vec2 normal{};       ///< The surface's unit normal, on the side that the ray came from.
    bool inner = false;  ///< Whether the ray was leaving the shape.
};

/// A probe in motion. A shape that it touches at the start is hit at time 0. A hit is never late, but one that it
/// clears by under 0.02 px may count, as may one that it clears by under 1/100,000 of the way its spin carries it.
struct Sweep {
    Probe probe{};
    Vec2 velocity{};            ///< px/s.
    double angularVel = 0;      ///< rad/s about the probe's position.
    double seconds = 1;         ///< 0 or more.
    bool movingTargets = false; ///< Whether bodies go on at their velocities meanwhile.
};

struct SweepHit {
    ShapeId shape{};
    BodyId body{};
    double time = 0; ///< Seconds from the start.
    Vec2 point{};    ///< In the world, at that time.
    Vec2 normal{};   ///< The unit normal of the shape that was hit.
};

struct Distance {
    /// Pixels between the closest points. When negative, the depth of the deepest overlap of two convex pieces.
    double distance = 0;
    Vec2 point1{}; ///< On the first object, in the world.
    Vec2 point2{}; ///< On the second.
};

/// The rule that settles how two shapes interact, in the order that they are tried.
enum class InteractionRule : std::uint8_t {
    SameBody,        ///< Shapes of one body never interact.
    BothStatic,      ///< Nor do those of two static bodies.
    JointIgnores,    ///< A joint between the bodies says `ignore`.
    GroupIgnores,    ///< Their nearest common group says `ignore`.
    Sensor,          ///< One is a sensor, and the sensor groups and masks agree.
    NeitherDynamic,  ///< Only sensors work without a dynamic body.
    Fluid,           ///< One is a fluid, and the fluid groups and masks agree.
    Collision,       ///< The collision groups and masks agree.
    FiltersDisagree, ///< They do not.
};

/// What two shapes would do if they met, before any pre-listener is asked.
struct Interaction {
    std::optional<InteractionType> type{}; ///< Unset if they pass through each other unnoticed.
    InteractionRule rule = InteractionRule::Collision;
    JointId joint{}; ///< The joint that decided, for JointIgnores.
    GroupId group{}; ///< The group that decided, for GroupIgnores.
};

} // namespace topple
