#pragma once

#include "testing.h"

#include <topple/space.h>

#include <algorithm>
#include <ostream>

namespace topple {

inline std::ostream& operator<<(std::ostream& out, Vec2 v) {
    return out << '(' << v.x << ", " << v.y << ')';
}

/// Compares equal to any point within `margin` of `value`.
struct Around {
    double margin;
    Vec2 value;

    friend bool operator==(Vec2 v, const Around& around) { return length(v - around.value) <= around.margin; }
    friend std::ostream& operator<<(std::ostream& out, const Around& around) {
        return out << around.value << " +- " << around.margin;
    }
};

inline constexpr double tick = 1.0 / 60;
inline constexpr double g = 500;

/// Without drag, so that closed forms hold.
inline constexpr SpaceDef vacuum{.gravity = {0, g}, .linearDrag = 0, .angularDrag = 0};
inline constexpr SpaceDef weightless{.gravity = {}, .linearDrag = 0, .angularDrag = 0};

constexpr Material surface(double friction, double elasticity = 0) {
    return {elasticity, friction, friction, 0, 1};
}
inline constexpr Material slick = surface(0);

inline void run(Space& space, int steps) {
    for (int i = 0; i < steps; ++i) space.step(tick);
}

inline BodyId add(Space& space, const ShapeDef& shape, BodyDef body = {}) {
    body.shapes.push_back(shape);
    return space.addBody(body);
}

inline BodyId addStatic(Space& space, const ShapeDef& shape, Vec2 position = {}) {
    return add(space, shape, {.type = BodyType::Static, .position = position});
}

/// A wide slab whose top passes through `top`.
inline BodyId addFloor(Space& space, const Material& material = {}, Vec2 top = {}) {
    return addStatic(space, {Box{{20000, 100}, {0, 50}}, material}, top);
}

/// 20 pixels square and 0.4 kg.
inline BodyId addCrate(Space& space, Vec2 position, const Material& material = {}) {
    return add(space, {Box{{20, 20}}, material}, {.position = position});
}

/// 10 pixels in radius.
inline BodyId addBall(Space& space, Vec2 position, Vec2 velocity = {}, const Material& material = {}) {
    return add(space, {Circle{10}, material}, {.position = position, .velocity = velocity});
}

inline ShapeId shapeOf(const Space& space, BodyId body) {
    return space[body].shapes().front();
}

/// Gives the body a tag of its own.
inline CbType tag(Space& space, BodyId body) {
    const CbType type = space.addCbType();
    space[body].setCbTypes({type});
    return type;
}

} // namespace topple
