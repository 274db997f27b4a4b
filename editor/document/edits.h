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

/// The selection, and each joint that holds nothing but selected bodies and the world.
Selection withInnerJoints(const SceneIndex& index, const Selection& selection);

/// Moves the bodies and joints. A joint's anchors all move with it, whichever of its bodies do.
void translate(Scene& scene, const Selection& moved, Vec2 shift);

/// Copies the records, moved by `shift`. Copied joints hold the copied bodies. Returns the copies.
Selection duplicate(Scene& scene, const Selection& originals, Vec2 shift);

/// Rounds to a millionth, so that a sum such as 0.1 + 0.2 is saved as it would be written.
double tidy(double value);
Vec2 tidy(Vec2 point);

} // namespace topple
