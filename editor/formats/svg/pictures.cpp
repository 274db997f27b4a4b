#include "pictures.h"

#include "image_file.h"
#include "image_paths.h"
#include "syntax.h"

#include <QBuffer>
#include <QImageReader>
#include <QUrl>

namespace topple::svg {
namespace {

QByteArray bytesOf(std::string_view text) {
    return {text.data(), static_cast<qsizetype>(text.size())};
}

/// The path of a link to a file on this machine, still percent-encoded.
std::string localPath(std::string_view link) {
    if (link.starts_with("file:///")) link.remove_prefix(link.size() > 9 && link[9] == ':' ? 8 : 7);
    std::string path(link);
    std::ranges::replace(path, '\\', '/');
    // One letter before a colon is a drive.
    const std::size_t mark = path.find_first_of(":/");
    if (mark != std::string::npos && mark > 1 && path[mark] == ':')
        throw Error("it is not a file here, and nothing is fetched");
    return path;
}

} // namespace

Pictures::File Pictures::unpack(std::string_view uri, const std::string& name) {
    const std::size_t comma = uri.find(',');
    QByteArray bytes = QByteArray::fromPercentEncoding(bytesOf(uri.substr(comma + 1)));
    if (uri.substr(0, comma).ends_with("base64")) bytes = QByteArray::fromBase64(bytes);
    QBuffer buffer(&bytes);
    buffer.open(QIODevice::ReadOnly);
    QImageReader reader(&buffer);
    const std::string format = reader.format().toStdString();
    const QSize size = format.starts_with("svg") ? QSize() : reader.size();
    if (size.isEmpty()) throw Error("its data is not a PNG, JPEG or other bitmap");
    return {job_.addArt(name + "." + format, bytes.toStdString()), {1.0 * size.width(), 1.0 * size.height()}};
}

Pictures::File Pictures::load(const Mark& mark) {
    const std::string_view link = hrefOf(*mark.element);
    try {
        if (link.starts_with("data:")) return unpack(link, mark.name.empty() ? "image" : mark.name.substr(0, 100));
        const std::string written = localPath(link);
        // Some editors encode their links, and some do not.
        for (const std::string& spelling : {QByteArray::fromPercentEncoding(bytesOf(written)).toStdString(), written}) {
            if (spelling.size() > 1 && spelling.find_first_not_of("/\\") > 1)
                throw Error("it is not a file here, and nothing is fetched");
            const std::string path = ImportJob::pathFrom(job_.file(), spelling);
            if (std::error_code ignored; std::filesystem::is_regular_file(fileOf(path), ignored))
                return {path, imageSize(fileOf(path))};
        }
        throw Error("there is no such file");
    } catch (const Error& error) {
        return {.failure = error.what()};
    }
}

std::optional<scene::Image> Pictures::imageOf(const Mark& mark) {
    const XmlElement& element = *mark.element;
    const auto [entry, isNew] = files_.try_emplace(hrefOf(element));
    if (isNew) entry->second = load(mark);
    const File& file = entry->second;
    if (!file.failure.empty()) {
        omissions_.add(element, "the image is left out: " + file.failure);
        return std::nullopt;
    }

    const std::optional<double> width = lengthOf(element, "width", mark.viewport.x);
    const std::optional<double> height = lengthOf(element, "height", mark.viewport.y);
    const Vec2 natural = file.size * (width ? *width / file.size.x : height.value_or(file.size.y) / file.size.y);
    const Vec2 corner = pointOf(element, "x", "y", mark.viewport);
    const Aabb frame{corner, corner + Vec2{width.value_or(natural.x), height.value_or(natural.y)}};
    const Transform map = mark.map * fitting(element, {{}, file.size}, frame);
    if (frame.empty() || map.determinant() == 0) return std::nullopt;
    if (std::abs(dot(unit(map.xAxis), unit(map.yAxis))) > 1e-3) omissions_.add(element, "an image's skew is ignored");

    // A mirror could be in either axis. This takes the one that needs the lesser turn.
    const double across = length(map.xAxis) * (map.determinant() < 0 && map.xAxis.x < 0 ? -1 : 1);
    return scene::Image{.id = mark.name,
                        .path = file.path,
                        .position = map.point(file.size / 2),
                        .rotation = angleOf(map.xAxis / across),
                        .scale = {across, map.determinant() / across},
                        .opacity = mark.opacity};
}

} // namespace topple::svg
