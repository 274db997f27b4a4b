#include "image_glyphs.h"

namespace topple {

void drawImage(Painter& painter, const ImageIndex& images, const scene::Image& image, const Palette& palette) {
    const std::shared_ptr<const Bitmap>& bitmap = images.bitmap(image.path);
    const std::array<Vec2, 4> corners = images.corners(image);
    if (!bitmap->rgba.empty()) return painter.sprite(bitmap, corners, image.opacity);
    if (bitmap->failure.empty()) return painter.strokeRing(corners, palette.faintText, 1);
    painter.fillConvex(corners, palette.danger.faded(0.12));
    painter.strokeRing(corners, palette.danger, 1.5);
    painter.line(corners[0], corners[2], palette.danger.faded(0.6), 1);
    painter.line(corners[1], corners[3], palette.danger.faded(0.6), 1);
}

} // namespace topple
