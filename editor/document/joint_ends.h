#pragma once

#include "selection.h"

namespace topple {

/// Where a joint holds one body.
struct JointEnd {
    Key body{};
    Vec2 anchor;                           ///< Local to the body; its origin for a joint that has no anchors.
    Vec2 scene::Joint::* member = nullptr; ///< Where the anchor is stored, if it is.
};

std::vector<JointEnd> endsOf(const scene::Joint& joint);

/// A body's map from local to world. The world's, and a missing body's, changes nothing.
Transform poseOf(const Scene& scene, Key body);
double rotationOf(const Scene& scene, Key body);
bool isDynamic(const Scene& scene, Key body);

/// Where in the world to show each end, given each body's pose. An end on the world with no anchor has no place.
std::vector<Vec2> placesOf(const scene::Joint& joint, const std::function<Transform(Key)>& pose);
std::vector<Vec2> placesOf(const Scene& scene, const scene::Joint& joint);

/// Points every end that holds a body at what `replace` gives for it.
void replaceBodies(scene::Joint& joint, const std::function<Key(Key)>& replace);

} // namespace topple
