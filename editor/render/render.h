#pragma once

#include "scene_picture.h"

#include <QImage>

// Pictures of levels without a window, a display or a graphics card. Any thread may call these.
namespace topple {

/// Blends a list over an image in Format_RGBA8888_Premultiplied, by the rules of a graphics card, so that it looks as
/// on the canvas. `shift` is in screen pixels, of which each is `pixelRatio` of the image's.
void paint(QImage& image, const DrawList& list, Vec2 shift = {}, double pixelRatio = 1);

/// The picture as it was last updated, with this camera and look, on the canvas's colour.
QImage render(const ScenePicture& picture, const Camera& camera, const Look& look, const DrawList& beneath = {});
/// The same in one go. The XZ view gets its guides, and an axis that fits the level.
QImage renderView(const SceneIndex& index, const std::shared_ptr<const Frame>& frame, const Camera& camera, Look look);

/// Reads the files of the scene's images, whose paths are absolute, as in an open level.
SceneIndex indexWithImages(const Scene& scene);

/// A level at rest, as its player sees it. It reads its images likewise.
QImage renderThumbnail(const Scene& scene, QSize size, const Palette& palette);

} // namespace topple
