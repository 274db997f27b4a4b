#pragma once

#include "selection.h"

namespace topple {

/// From pixels of its file, counted from the centre, to its body's frame; or to the world's, for a backdrop.
Transform frameOf(const scene::Image& image);

/// Adds a backdrop centred on `position`, with an id from the file's name.
Ref addImage(Scene& scene, const std::string& path, Vec2 position);
/// Makes the image a body's art, or a backdrop if `body` is None. It keeps its place in the world.
void attachImage(Scene& scene, Key image, Key body);
/// Points every image that has the path of `image` at another file.
void relinkImage(Scene& scene, Key image, const std::string& path);

/// Gives the image's body these shapes, which are local to it, in place of its solid ones. They take over their ids,
/// material, filter and tags. A backdrop first becomes the art of a new body, whose frame is its position and rotation.
Ref giveTracedShapes(Scene& scene, Key image, const std::vector<scene::Shape>& shapes);

} // namespace topple
