#pragma once

#include "bitmap.h"
#include "tracing.h"

#include <QImage>

#include <filesystem>

// Reading image files, for the editor and the command line alike. Any thread may call these.
namespace topple {

/// Turned upright, if the file says how. Throws Error with the cause; an image of over 16,384 pixels a side is refused
/// before it is decoded.
QImage readImage(const std::filesystem::path& file);

/// Its width and height as `readImage` would give them, without decoding it. Throws Error with the cause.
Vec2 imageSize(const std::filesystem::path& file);

/// Reads a file for showing. If it cannot be read, the bitmap says why.
Bitmap loadBitmap(const std::filesystem::path& file);
/// The bitmap's own pixels, which must outlive the result.
QImage viewOf(const Bitmap& bitmap);

Coverage alphaOf(const QImage& image);
/// For an image with no transparency: how far each pixel is from the colour of the corners, in the channel that
/// differs most. An image of one colour is all covered.
Coverage differenceFromCorners(const QImage& image);

} // namespace topple
