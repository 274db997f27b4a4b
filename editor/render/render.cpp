#include "render.h"

#include "depth.h"
#include "depth_guides.h"
#include "image_file.h"
#include "image_paths.h"
#include "mark_painter.h"

#include <topple/error.h>

#include <QPainter>

namespace topple {
namespace {

/// A triangle's side, as a function of a point that is positive within the triangle.
class Edge {
public:
    // The ends are put in one order, so that two triangles which share the side get exactly opposite values.
    Edge(Vec2 from, Vec2 to, Vec2 inside) {
        if (std::tie(to.y, to.x) < std::tie(from.y, from.x)) std::swap(from, to);
        from_ = from;
        along_ = to - from;
        height_ = cross(along_, inside - from_);
    }

    bool degenerate() const { return height_ == 0; }
    /// 0 on the side, and 1 at the opposite corner.
    double weight(Vec2 point) const { return cross(along_, point - from_) / height_; }
    /// A point exactly on a shared side belongs to one triangle only.
    bool admits(double weight) const { return weight > 0 || (weight == 0 && height_ > 0); }

private:
    Vec2 from_;
    Vec2 along_;
    double height_ = 0;
};

void paintTriangle(QImage& image, const std::array<Vec2, 3>& at, const std::array<Color, 3>& colors) {
    const std::array edges{Edge(at[1], at[2], at[0]), Edge(at[2], at[0], at[1]), Edge(at[0], at[1], at[2])};
    if (std::ranges::any_of(edges, &Edge::degenerate)) return;
    const auto pixelsOf = [&](double Vec2::* axis, int size) {
        const auto [least, most] = std::minmax({at[0].*axis, at[1].*axis, at[2].*axis});
        return std::pair(static_cast<int>(std::clamp<double>(least, 0, size)),
                         static_cast<int>(std::clamp<double>(most + 1, 0, size)));
    };
    const auto [left, right] = pixelsOf(&Vec2::x, image.width());
    const auto [top, bottom] = pixelsOf(&Vec2::y, image.height());

    for (int y = top; y < bottom; ++y) {
        uchar* const line = image.scanLine(y);
        for (int x = left; x < right; ++x) {
            const Vec2 center{x + 0.5, y + 0.5};
            const std::array weights{edges[0].weight(center), edges[1].weight(center), edges[2].weight(center)};
            if (!edges[0].admits(weights[0]) || !edges[1].admits(weights[1]) || !edges[2].admits(weights[2])) continue;
            const auto shade = [&](std::uint8_t Color::* channel) {
                return weights[0] * colors[0].*channel + weights[1] * colors[1].*channel +
                       weights[2] * colors[2].*channel;
            };
            const double through = 1 - shade(&Color::alpha) / 255;
            uchar* byte = line + std::ptrdiff_t{4} * x;
            for (const auto channel : {&Color::red, &Color::green, &Color::blue, &Color::alpha}) {
                *byte = static_cast<uchar>(std::min(255.0, shade(channel) + *byte * through + 0.5));
                ++byte;
            }
        }
    }
}

void paintSprite(QImage& image, const DrawList::Sprite& sprite, Vec2 shift, double pixelRatio) {
    const QImage pixels = viewOf(*sprite.bitmap);
    const Vec2 origin = (sprite.corners[0] + shift) * pixelRatio;
    const Vec2 across = (sprite.corners[1] - sprite.corners[0]) * pixelRatio / pixels.width();
    const Vec2 down = (sprite.corners[3] - sprite.corners[0]) * pixelRatio / pixels.height();
    QPainter painter(&image);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.setOpacity(sprite.opacity);
    painter.setTransform({across.x, across.y, down.x, down.y, origin.x, origin.y});
    painter.drawImage(0, 0, pixels);
}

} // namespace

void paint(QImage& image, const DrawList& list, Vec2 shift, double pixelRatio) {
    auto sprite = list.sprites.begin();
    const auto paintSpritesUpTo = [&](std::size_t index) {
        for (; sprite != list.sprites.end() && sprite->after.indices <= index; ++sprite)
            paintSprite(image, *sprite, shift, pixelRatio);
    };
    for (std::size_t first = 0; first < list.indices.size(); first += 3) {
        paintSpritesUpTo(first);
        std::array<Vec2, 3> corners;
        std::array<Color, 3> colors;
        for (std::size_t i = 0; i < 3; ++i) {
            const DrawList::Vertex& vertex = list.vertices[list.indices[first + i]];
            corners[i] = (Vec2{vertex.x, vertex.y} + shift) * pixelRatio;
            colors[i] = vertex.color;
        }
        paintTriangle(image, corners, colors);
    }
    paintSpritesUpTo(list.indices.size());
}

QImage render(const ScenePicture& picture, const Camera& camera, const Look& look, const DrawList& beneath) {
    const Vec2 size = camera.viewport * look.pixelRatio;
    QImage image(qRound(size.x), qRound(size.y), QImage::Format_RGBA8888_Premultiplied);
    if (image.isNull()) throw Error("there is no memory for a picture of that size");
    const Color ground = look.palette.canvas;
    image.fill(QColor(ground.red, ground.green, ground.blue, ground.alpha));
    paint(image, beneath, {}, look.pixelRatio);
    for (const Sheet* sheet : picture.sheets())
        paint(image, sheet->list, picture.shift() + sheet->drift, look.pixelRatio);
    return image;
}

QImage renderView(const SceneIndex& index, const std::shared_ptr<const Frame>& frame, const Camera& camera, Look look) {
    ScenePicture picture;
    DrawList guides;
    if (look.projection == Projection::Xz) {
        look.axis = DepthAxis::fitting(picture.follow(index, frame), 0, camera.viewport.y);
        drawDepthGuides(guides, index.scene(), camera, look.axis, camera.visible().size().x, look.palette,
                        look.pixelRatio);
    }
    picture.update(index, frame, camera, look);
    QImage image = render(picture, camera, look, guides);
    if (frame && look.projection != Projection::Xz) {
        DrawList marks;
        MarkPainter().draw(marks, frame.get(), camera, look.pixelRatio);
        paint(image, marks, {}, look.pixelRatio);
    }
    return image;
}

SceneIndex indexWithImages(const Scene& scene) {
    SceneIndex index;
    index.update(scene);
    for (const std::string& path : index.images().paths())
        index.images().setBitmap(path, std::make_shared<const Bitmap>(loadBitmap(fileOf(path))));
    return index;
}

QImage renderThumbnail(const Scene& scene, QSize size, const Palette& palette) {
    // It is drawn as for a canvas this wide, or outlines, which keep their width, would hide the rest.
    constexpr double canvasWidth = 720;
    const SceneIndex index = indexWithImages(scene);
    Camera camera{.viewport = Vec2{1, 1.0 * size.height() / size.width()} * canvasWidth};
    camera.fit(index.boundsInPlay());
    const Look look{
        .palette = palette, .pixelRatio = 2 * size.width() / canvasWidth, .projection = Projection::Perspective};
    return renderView(index, nullptr, camera, look).scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

} // namespace topple
