#pragma once

#include "scene_index.h"

// Changes to a Scene that tools and commands share. Each is meant to be called from a Document::Edit.
namespace topple {

/// Adds a dynamic body of one shape, with an id such as "box3".
Ref addBody(Scene& scene, std::string_view stem, Vec2 position, scene::Shape shape);

/// A polygon shape for an outline drawn in the world, and the origin that it is local to.
std::pair<scene::Shape, Vec2> polygonAround(Ring outline, double simplify);

/// Where a new joint takes hold.
struct Hold {
    Key body = scene::builtin::world;
    Vec2 point; ///< In the world.
};

/// Adds a joint between two bodies, which they already satisfy as they stand. A motor makes a quarter turn a second.
Ref addJoint(Scene& scene, scene::JointType type, Hold first, Hold second);

/// Rounds to a millionth, so that a sum such as 0.1 + 0.2 is saved as it would be written.
double tidy(double value);
Vec2 tidy(Vec2 point);
/// Each point under `map`, and then tidy.
Ring tidilyMapped(const Transform& map, Ring ring);

} // namespace topple
