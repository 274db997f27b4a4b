#pragma once

#include "draw_list.h"
#include "image_index.h"

namespace topple {

/// Draws the image, or a placeholder if its file cannot be read. The painter's map must be its body's frame.
void drawImage(Painter& painter, const ImageIndex& images, const scene::Image& image, const Palette& palette);

} // namespace topple
