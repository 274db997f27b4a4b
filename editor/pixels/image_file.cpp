#include "image_file.h"

#include <topple/error.h>

#include <QFile>
#include <QFileInfo>
#include <QImageReader>

#include <algorithm>
#include <array>
#include <mutex>

namespace topple {
namespace {

constexpr int longestSide = 16'384;
/// Every graphics card takes a texture of this size.
constexpr int longestSideShown = 4096;

/// Converts a row at a time, so that a large image is never held twice.
template <class Measure>
Coverage measureEach(const QImage& image, Measure measure) {
    Coverage coverage{.width = static_cast<std::size_t>(image.width())};
    coverage.values.resize(coverage.width * static_cast<std::size_t>(image.height()));
    auto out = coverage.values.begin();
    for (int y = 0; y < image.height(); ++y) {
        const QImage row = image.copy(0, y, image.width(), 1).convertToFormat(QImage::Format_ARGB32);
        const auto* pixels = reinterpret_cast<const QRgb*>(row.constBits());
        out = std::transform(pixels, pixels + row.width(), out,
                             [&](QRgb pixel) { return static_cast<std::uint8_t>(measure(pixel)); });
    }
    return coverage;
}

int difference(QRgb a, QRgb b) {
    return std::max({std::abs(qRed(a) - qRed(b)), std::abs(qGreen(a) - qGreen(b)), std::abs(qBlue(a) - qBlue(b))});
}

/// Lets `use` have a reader that is ready for the file.
template <class Use>
auto withReader(const std::filesystem::path& file, const Use& use) {
    const QFileInfo info(file);
    if (!info.isFile()) throw Error(info.exists() ? "it is not a file" : "there is no such file");
    QFile source(file);
    if (!source.open(QIODevice::ReadOnly)) throw Error("cannot open it: " + source.errorString().toStdString());
    QImageReader reader(&source);
    reader.setDecideFormatFromContent(true);
    reader.setAutoTransform(true);
    return use(reader);
}

QImage decode(QImageReader& reader) {
    if (const QSize size = reader.size(); size.width() > longestSide || size.height() > longestSide)
        throw Error("the image is " + std::to_string(size.width()) + " by " + std::to_string(size.height()) +
                    " pixels; scale it down to at most " + std::to_string(longestSide) + " a side");
    static std::once_flag limited;
    // Megabytes: the largest image, at eight bytes a pixel.
    std::call_once(limited, [] { QImageReader::setAllocationLimit(2049); });
    QImage image = reader.read();
    if (image.isNull()) throw Error("cannot read it as an image: " + reader.errorString().toStdString());
    return image;
}

} // namespace

QImage readImage(const std::filesystem::path& file) {
    return withReader(file, decode);
}

Vec2 imageSize(const std::filesystem::path& file) {
    const QSize size = withReader(file, [](QImageReader& reader) {
        const QSize stored = reader.size();
        if (!stored.isValid()) return decode(reader).size();
        return reader.transformation().testFlag(QImageIOHandler::TransformationRotate90) ? stored.transposed() : stored;
    });
    return {static_cast<double>(size.width()), static_cast<double>(size.height())};
}

Bitmap loadBitmap(const std::filesystem::path& file) {
    try {
        QImage image = readImage(file);
        Bitmap bitmap{.size = {static_cast<double>(image.width()), static_cast<double>(image.height())}};
        if (std::max(image.width(), image.height()) > longestSideShown) {
            const QSize shown = image.size().scaled(longestSideShown, longestSideShown, Qt::KeepAspectRatio);
            // In place, where scaling would make a copy.
            if (image.hasAlphaChannel()) image.convertTo(QImage::Format_ARGB32_Premultiplied);
            image = image.scaled(shown.expandedTo({1, 1}), Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        }
        image.convertTo(QImage::Format_RGBA8888_Premultiplied);
        if (image.isNull()) throw Error("there is not enough memory for it");
        bitmap.width = image.width();
        bitmap.height = image.height();
        bitmap.rgba.assign(image.constBits(), image.constBits() + image.sizeInBytes());
        return bitmap;
    } catch (const Error& error) {
        return {.failure = error.what()};
    }
}

QImage viewOf(const Bitmap& bitmap) {
    return {bitmap.rgba.data(), bitmap.width, bitmap.height, QImage::Format_RGBA8888_Premultiplied};
}

Coverage alphaOf(const QImage& image) {
    return measureEach(image, [](QRgb pixel) { return qAlpha(pixel); });
}

Coverage differenceFromCorners(const QImage& image) {
    const int right = image.width() - 1;
    const int bottom = image.height() - 1;
    const std::array corners{image.pixel(0, 0), image.pixel(right, 0), image.pixel(0, bottom),
                             image.pixel(right, bottom)};
    // The one most like the others, since the subject may reach into a corner.
    const QRgb ground = std::ranges::min(corners, {}, [&](QRgb corner) {
        int total = 0;
        for (const QRgb other : corners) total += difference(corner, other);
        return total;
    });
    Coverage coverage = measureEach(image, [ground](QRgb pixel) { return difference(pixel, ground); });
    if (std::ranges::max(coverage.values) == 0) std::ranges::fill(coverage.values, 255);
    return coverage;
}

} // namespace topple
