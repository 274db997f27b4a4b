#include "commands.h"

#include "files.h"
#include "piece_report.h"
#include "text.h"

#include <topple/error.h>

#include <QBuffer>
#include <QImage>
#include <QImageReader>
#include <fmt/core.h>

namespace topple::cli {
namespace {

constexpr int longestSide = 16'384;

QImage decode(const std::string& bytes) {
    QByteArray data = QByteArray::fromRawData(bytes.data(), static_cast<qsizetype>(bytes.size()));
    QBuffer buffer(&data);
    QImageReader reader(&buffer);
    reader.setAutoTransform(true);
    if (const QSize size = reader.size(); size.width() > longestSide || size.height() > longestSide)
        throw Error(fmt::format("the image is {} by {} pixels; scale it down to at most {} a side", size.width(),
                                size.height(), longestSide));
    QImageReader::setAllocationLimit(1025); // Megabytes: the largest image, at four bytes a pixel.
    QImage image = reader.read();
    if (image.isNull()) throw Error(fmt::format("cannot read it as an image: {}", reader.errorString().toStdString()));
    return image;
}

/// Converts a row at a time, so that a large image is never held twice.
std::vector<std::uint8_t> alphaOf(const QImage& image) {
    std::vector<std::uint8_t> alpha;
    alpha.reserve(static_cast<std::size_t>(image.width()) * static_cast<std::size_t>(image.height()));
    for (int y = 0; y < image.height(); ++y) {
        const QImage row = image.copy(0, y, image.width(), 1).convertToFormat(QImage::Format_Alpha8);
        alpha.insert(alpha.end(), row.constBits(), row.constBits() + row.width());
    }
    return alpha;
}

class Trace final : public Command {
public:
    std::string name() const override { return "trace"; }
    std::string summary() const override { return "Turn the opaque part of an image into convex pieces"; }

    void declare(Parameters& parameters) override {
        parameters.file("IMAGE", "An image with transparency, such as a PNG", input_);
        parameters.integer("--threshold", "The least alpha that counts as opaque", threshold_, 0, 255);
        declareTolerance(parameters, tolerance_);
    }

    Outcome run(bool json) override {
        const std::string bytes = readFile(input_);
        try {
            QImage image = decode(bytes);
            if (!image.hasAlphaChannel())
                warn(fmt::format("{} has no transparency, so it is all solid", toText(input_)));
            const auto width = static_cast<std::size_t>(image.width());
            const std::vector<std::uint8_t> alpha = alphaOf(image);
            image = {};
            reportPieces([&] { return marchingSquares(alpha, width, static_cast<std::uint8_t>(threshold_)); },
                         tolerance_, Decomposition::Convex, json);
        } catch (const Error& error) {
            throw Error(fmt::format("{}: {}", toText(input_), error.what()));
        }
        return Outcome::Success;
    }

private:
    std::filesystem::path input_;
    int threshold_ = 128;
    double tolerance_ = 0;
};

} // namespace

std::unique_ptr<Command> traceCommand() {
    return std::make_unique<Trace>();
}

} // namespace topple::cli
