#include "mark_painter.h"

#include <QFontMetrics>
#include <QGuiApplication>
#include <QPainter>

#include <clocale>

namespace topple {
namespace {

// Larger text is scaled up, and longer text is cut short, so that no label's bitmap is huge.
constexpr double tallestType = 128;
constexpr QSize largestLabel{4096, 1024};
constexpr qsizetype longestText = 2000;

std::shared_ptr<const Bitmap> typeset(const std::string& words, int height, QRgb color) {
    QFont font;
    font.setPixelSize(height);
    font.setWeight(QFont::DemiBold);
    const QString text = QString::fromStdString(words).left(longestText);
    const QSize size = (QFontMetrics(font).size(0, text) + QSize(2, 0)).boundedTo(largestLabel).expandedTo({1, 1});
    Bitmap bitmap{.size = {1.0 * size.width(), 1.0 * size.height()}, .width = size.width(), .height = size.height()};
    bitmap.rgba.resize(std::size_t{4} * size.width() * size.height());
    {
        QImage image(bitmap.rgba.data(), size.width(), size.height(), QImage::Format_RGBA8888_Premultiplied);
        QPainter painter(&image);
        font.setStyleStrategy(QFont::NoSubpixelAntialias);
        painter.setFont(font);
        painter.setPen(QColor::fromRgba(color));
        painter.drawText(image.rect().adjusted(1, 0, 0, 0), 0, text);
    }
    return std::make_shared<const Bitmap>(std::move(bitmap));
}

void fill(Painter& painter, const Mark& mark) {
    if (isConvex(mark.points)) {
        painter.fillConvex(mark.points, mark.color);
    } else {
        try {
            for (const Ring& piece : decompose({mark.points})) painter.fillConvex(piece, mark.color);
        } catch (const Error&) { // It crosses itself too often to fill.
            return painter.strokeRing(mark.points, mark.color, 1);
        }
    }
    if (mark.color.alpha == 255) painter.strokeRing(mark.points, mark.color, 1);
}

} // namespace

void startFonts() {
    if (QCoreApplication::instance()) return;
    static std::array<std::string, 3> words{"topple", "-platform", "offscreen"};
    static std::array arguments{words[0].data(), words[1].data(), words[2].data()};
    static int count = 3;
    // Qt takes up the user's locale, and warns of that and of folders which only a desktop needs.
    const std::string locale = std::setlocale(LC_ALL, nullptr);
    const QtMessageHandler handler = qInstallMessageHandler([](QtMsgType type, const auto&, const QString& text) {
        if (type == QtFatalMsg) std::fputs(qPrintable(text), stderr);
    });
    new QGuiApplication(count, arguments.data());
    qInstallMessageHandler(handler);
    std::setlocale(LC_ALL, locale.c_str());
}

void MarkPainter::draw(DrawList& list, const Frame* frame, const Camera& camera, double pixelRatio) {
    lastLabels_ = std::exchange(labels_, {});
    Painter painter(list, {}, pixelRatio);
    for (const Mark& mark : frame ? std::span(frame->marks) : std::span<const Mark>()) {
        painter.setMap(mark.onScreen ? Transform() : camera.view());
        const bool filled = mark.width == 0;
        switch (mark.form) {
        case Mark::Form::Path: painter.strokePath(mark.points, mark.color, mark.width); break;
        case Mark::Form::Polygon:
            filled ? fill(painter, mark) : painter.strokeRing(mark.points, mark.color, mark.width);
            break;
        case Mark::Form::Circle:
            painter.circle(mark.points[0], mark.size, mark.color.faded(filled ? 1 : 0), mark.color,
                           filled ? 1 : mark.width);
            break;
        case Mark::Form::Text: drawText(list, mark, camera, pixelRatio); break;
        }
    }
    lastLabels_.clear();
}

void MarkPainter::drawText(DrawList& list, const Mark& mark, const Camera& camera, double pixelRatio) {
    const double wanted = mark.size * (mark.onScreen ? 1 : camera.zoom) * pixelRatio;
    const Vec2 anchor = mark.onScreen ? mark.points[0] : camera.toScreen(mark.points[0]);
    const double reach = wanted * static_cast<double>(mark.text.size());
    if (wanted < 2 || mark.text.empty() || !Aabb{{}, camera.viewport}.inflated(2 * reach).contains(anchor)) return;
    if (!qobject_cast<QGuiApplication*>(QCoreApplication::instance())) return;

    const int height = qRound(std::min(wanted, tallestType));
    const QRgb color = qRgba(mark.color.red, mark.color.green, mark.color.blue, mark.color.alpha);
    const Labels::key_type key{mark.text, height, color};
    std::shared_ptr<const Bitmap>& label = labels_[key];
    if (!label) label = lastLabels_.contains(key) ? lastLabels_[key] : typeset(mark.text, height, color);

    const Vec2 size = label->size * std::max(1.0, wanted / tallestType) / pixelRatio;
    const Vec2 loose = (mark.onScreen ? anchor : anchor - size / 2) * pixelRatio;
    const Vec2 corner = Vec2{std::round(loose.x), std::round(loose.y)} / pixelRatio; // Whole pixels keep it sharp.
    Painter(list, {}, pixelRatio)
        .sprite(label, {corner, corner + Vec2{size.x, 0}, corner + size, corner + Vec2{0, size.y}}, 1);
}

} // namespace topple
