#pragma once

#include "frame.h"

// A running level as a Scene: its bodies where a frame has them, and moving as they do there.
namespace topple {

/// The level that would start from this frame. What has been removed or broken is gone, with all mention of it.
Scene sceneAt(const Frame& frame);

/// The same, but quicker, and only to work on: other records may still name what is gone.
Scene sketchAt(const Frame& frame);
/// The frame's scene, in which only these records are brought up to date.
Scene sketchAt(const Frame& frame, const Selection& records);

} // namespace topple
