#include "codecs.h"
#include "image_file.h"
#include "text.h"

namespace topple {

void readSprite(ImportJob& job) {
    QImage image = readImage(job.file());
    const Vec2 size{static_cast<double>(image.width()), static_cast<double>(image.height())};
    const bool transparent = image.hasAlphaChannel();
    const Coverage coverage = transparent ? alphaOf(image) : differenceFromCorners(image);
    image = {};
    // The difference from a plain background is small beside an alpha's range.
    const int threshold = transparent ? job.settings().threshold : std::max(1, job.settings().threshold / 4);
    const Region outline = coverage.outline(threshold);
    std::vector<scene::Shape> shapes = Trace::of(outline, job.tolerance(), 0, Transform::translation(-size / 2)).shapes;
    if (shapes.empty()) throw Error("no part of it is as opaque as the threshold, so there is nothing to trace");

    const std::string name = toText(job.file().stem());
    const Ref body = job.add(scene::Body{.id = name, .position = size / 2, .shapes = std::move(shapes)}, "body");
    job.add(scene::Image{.id = name, .path = job.settings().path, .body = body.key}, "art");
    if (!transparent) job.notice(body, "the image has no transparency, so the colour of its corners is taken as empty");
}

} // namespace topple
