#pragma once

#include <testing.h>
#include <topple/space.h>

// In a namespace of its own, so that its names hide any that a later release adds.
namespace release1 {

using namespace topple;

inline const SpaceDef vacuum{.gravity = {0, 0}, .linearDrag = 0, .angularDrag = 0};

inline bool closeTo(Vec2 a, Vec2 b, double margin = 1e-3) {
    return length(a - b) <= margin;
}

inline void run(Space& space, int steps) {
    for (int i = 0; i < steps; ++i) space.step(1.0 / 60);
}

/// Its top is at y = 0.
inline BodyId addFloor(Space& space) {
    return space.addBody({.type = BodyType::Static, .position = {0, 50}, .shapes = {{Box{{2000, 100}}}}});
}

/// 20 px square, 0.4 kg.
inline BodyId addCrate(Space& space, Vec2 position) {
    return space.addBody({.position = position, .shapes = {{.geometry = Box{.size = {20, 20}}}}});
}

} // namespace release1
