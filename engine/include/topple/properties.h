#pragma once

#include <topple/math.h>

#include <cstdint>
#include <optional>

// The plain values that a Space and a Scene both speak in.
namespace topple {

/// Settings for a whole Space. A Space throws Error for a value outside its range, here and in the structs below.
/// A number is at most 1e30 in size unless it says otherwise.
struct SpaceDef {
    Vec2 gravity{0, 600};       ///< px/s².
    double linearDrag = 0.015;  ///< The rate, per second, at which a dynamic body's velocity decays; 0 or more.
    double angularDrag = 0.015; ///< The same for its spin.
    bool sleep = true;          ///< Whether bodies fall asleep after 60 steps below 0.2 px/s.
    int substeps = 4;           ///< Solver sub-steps in a step; 1 to 256.
    int velocityIterations = 1; ///< Solver passes in a sub-step; 1 to 256.
    int positionIterations = 4; ///< The most passes that remove what error stiff joints have left; 0 to 256.

    friend bool operator==(const SpaceDef&, const SpaceDef&) = default;
};

enum class BodyType : std::uint8_t {
    Dynamic,   ///< Moved by gravity, forces, contacts and joints.
    Static,    ///< Never moves.
    Kinematic, ///< Follows its velocity, whatever is in the way.
};

/// What a shape is made of. A pair takes the geometric mean of each friction, and the mean of
/// the elasticities clamped to 0..1. A rebound slower than 20 px/s is dropped.
struct Material {
    double elasticity = 0;          ///< Rebound speed over approach speed; any number, even infinite.
    double dynamicFriction = 1;     ///< Coefficient while slipping faster than 2 px/s; 0 or more.
    double staticFriction = 2;      ///< Coefficient below that speed; 0 or more.
    double rollingFriction = 0.001; ///< The lever arm in pixels that resists a round shape's rolling; 0 or more.
    double density = 1;             ///< Grams per square pixel; 0 or more.

    static constexpr Material wood() { return {0.4, 0.2, 0.38, 0.005, 0.7}; }
    static constexpr Material steel() { return {0.2, 0.57, 0.74, 0.001, 7.8}; }
    static constexpr Material ice() { return {0.3, 0.03, 0.1, 0.0001, 0.9}; }
    static constexpr Material rubber() { return {0.8, 1, 1.4, 0.01, 1.5}; }
    static constexpr Material glass() { return {0.4, 0.4, 0.94, 0.002, 2.6}; }
    static constexpr Material sand() { return {-1, 0.45, 0.6, 16, 1.6}; }

    friend bool operator==(const Material&, const Material&) = default;
};

/// Two shapes may interact in a way when each one's group for it shares a bit with the other's mask.
/// A sensor or a fluid that may not act as one collides, if the collision bits let it.
struct Filter {
    std::uint32_t collisionGroup = 1;
    std::uint32_t collisionMask = ~0U;
    std::uint32_t sensorGroup = 1;
    std::uint32_t sensorMask = ~0U;
    std::uint32_t fluidGroup = 1;
    std::uint32_t fluidMask = ~0U;

    constexpr bool collidesWith(const Filter& other) const {
        return (collisionGroup & other.collisionMask) != 0 && (other.collisionGroup & collisionMask) != 0;
    }
    constexpr bool senses(const Filter& other) const {
        return (sensorGroup & other.sensorMask) != 0 && (other.sensorGroup & sensorMask) != 0;
    }
    constexpr bool flowsWith(const Filter& other) const {
        return (fluidGroup & other.fluidMask) != 0 && (other.fluidGroup & fluidMask) != 0;
    }

    friend bool operator==(const Filter&, const Filter&) = default;
};

/// What a fluid shape is filled with.
struct Fluid {
    double density = 1;            ///< Grams per square pixel; 0 or more.
    double viscosity = 1;          ///< The rate, per second, at which it slows a submerged circle; 0 or more.
    std::optional<Vec2> gravity{}; ///< What buoyancy opposes, in px/s². Unset, it is the space's gravity.

    friend bool operator==(const Fluid&, const Fluid&) = default;
};

/// How two shapes affect each other. Sensor outranks Fluid, which outranks Collision.
enum class InteractionType : std::uint8_t {
    Collision,
    Sensor,
    Fluid,
    Any, ///< For listeners: each of the three.
};

/// What a listener waits for.
enum class CbEvent : std::uint8_t {
    Begin,   ///< A pair starts to touch.
    Ongoing, ///< A pair touches in this step, the first one included.
    End,     ///< A pair has parted.
    Pre,     ///< A pair is about to interact, and the handler may prevent it.
    Wake,    ///< A dynamic body or a joint wakes.
    Sleep,   ///< A dynamic body or a joint falls asleep.
    Break,   ///< A joint breaks.
};

/// A pre-listener's answer. The first two hold until the pair parts; after the others it is asked again.
enum class PreFlag : std::uint8_t { Accept, Ignore, AcceptOnce, IgnoreOnce };

} // namespace topple
