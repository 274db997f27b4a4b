#pragma once

#include <topple/scene.h>

#include <optional>
#include <vector>

// The part of a Scene that every peer can express, in the peer's own unit of length.
namespace topple::bench {

/// Box2D's tolerances are tuned for bodies about a metre across.
inline constexpr double pixelsPerMetre = 60;

/// A convex polygon of up to 8 corners or, with none, a circle.
struct PeerShape {
    Ring corners;
    Vec2 center;
    double radius = 0;
    double density = 0; ///< kg per square unit.
    double friction = 0;
    double elasticity = 0;
};

struct PeerBody {
    BodyType type = BodyType::Dynamic;
    Vec2 position;
    double rotation = 0;
    Vec2 velocity;
    double angularVel = 0;
    std::vector<PeerShape> shapes;
};

/// Radians from the first body to the second.
struct AngleLimits {
    double min = 0;
    double max = 0;
};

/// A pivot, with the limits of any angle joint on the same pair.
struct PeerHinge {
    std::size_t body1 = 0, body2 = 0;
    Vec2 anchor1, anchor2;
    bool collide = true;
    std::optional<AngleLimits> limits;
};

struct PeerScene {
    Vec2 gravity;
    bool sleep = true;
    /// The scene's bodies in order, then a static one that stands for the world.
    std::vector<PeerBody> bodies;
    std::vector<PeerHinge> hinges;
};

/// Throws Error, naming the object, for any other shape or joint. Drag, filters, forces and the like are left out.
PeerScene toPeerScene(const Scene& scene, double pixelsPerUnit);

/// The place of a joint's body in `scene.bodies`, or their count for the world. Throws Error if it dangles.
std::size_t bodyIndex(const Scene& scene, scene::Key body);

} // namespace topple::bench
