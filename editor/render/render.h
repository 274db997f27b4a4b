#pragma once

#include "scene_picture.h"

#include <QImage>

// Pictures of levels without a window, a display or a graphics card. Any thread may call these.
namespace topple {

/// Blends a list over an image in Format_RGBA8888_Premultiplied, by the rules of a graphics card, so that it looks as
/// on the canvas. `shift` is in screen pixels, of which each is `pixelRatio` of the image's.
void paint(QImage& image, const DrawList& list, Vec2 shift = {}, double pixelRatio = 1);

/// The picture as it was last updated, with this camera and look, on the canvas's colour.
QImage render(const ScenePicture& picture, const Camera& camera, const Look& look);

/// All of a level, at rest. It reads the files of its images, whose paths are absolute, as in an open level.
QImage renderThumbnail(const Scene& scene, QSize size, const Palette& palette);

} // namespace topple
