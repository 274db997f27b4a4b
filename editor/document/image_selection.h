#pragma once

#include "scene_index.h"

// What the commands for images make of a selection.
namespace topple {

/// The one selected image, or the topmost art of the one selected body. Null if there is neither.
const scene::Image* imageInHand(const SceneIndex& index, const Selection& selection);

/// The selected images, in order of key.
std::span<const Ref> imagesIn(const Selection& selection);

/// The body that the selected images would become the art of: the one that is selected with them, or else the one
/// under the centre of a lone backdrop. None if there is neither.
Key bodyToAttachTo(const SceneIndex& index, const Selection& selection);

} // namespace topple
