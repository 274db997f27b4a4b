#pragma once

#include "exchange.h"
#include "joint_ends.h"
#include "testing.h"

#include <topple/level.h>

#include <QImage>
#include <QPainter>

inline QString nameOf(const std::filesystem::path& file) {
    return QString::fromStdString(topple::toText(file));
}

/// No two pixels are alike, so any wrong cut, flip or shift shows. The top left one is magenta.
inline void savePattern(const std::filesystem::path& file, int width, int height) {
    QImage image(width, height, QImage::Format_ARGB32);
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < width; ++x) image.setPixel(x, y, qRgb(x * 37 % 256, y * 53 % 256, (x + y) * 11 % 256));
    image.setPixel(0, 0, qRgb(255, 0, 255));
    REQUIRE(image.save(nameOf(file)));
}

/// Runs one of Tiled's programs with a home of its own, in which it is told to keep off the network.
inline void runTiled(const TempFolder& folder, const std::string& command) {
    std::filesystem::create_directories(folder / "config/mapeditor.org");
    folder.write("config/mapeditor.org/tiled.conf", "[Install]\nDisplayNews=false\nCheckForUpdates=false\n");
    runIn(folder, R"(env -u XDG_DATA_HOME -u XDG_CACHE_HOME HOME="$PWD" XDG_CONFIG_HOME="$PWD/config" )"
                  "QT_QPA_PLATFORM=offscreen " +
                      command);
}

/// The images of a level as its format defines them, over the area from the origin.
inline QImage artOf(const topple::Scene& scene, QSize size) {
    using namespace topple;
    QImage canvas(size, QImage::Format_ARGB32_Premultiplied);
    canvas.fill(Qt::transparent);
    QPainter painter(&canvas);
    for (const scene::Layer& layer : scene.layers) {
        for (const scene::Image& image : scene.images) {
            const scene::Body* body = scene.bodies.find(image.body);
            if (layer.hidden || (body ? body->layer : image.layer) != layer.key) continue;
            const QImage pixels(QString::fromStdString(image.path));
            const auto [x, y, origin] = poseOf(scene, image.body) * Transform::pose(image.position, image.rotation) *
                                        Transform::scaling(image.scale.x, image.scale.y);
            painter.setTransform(QTransform(x.x, x.y, y.x, y.y, origin.x, origin.y));
            painter.setOpacity(image.opacity);
            painter.drawImage(QPointF(pixels.width(), pixels.height()) / -2, pixels);
        }
    }
    return canvas;
}

inline QImage tiledsPicture(const TempFolder& folder, const std::string& map) {
    runTiled(folder, "tmxrasterizer --no-smoothing " + map + " tiled.png");
    return QImage(nameOf(folder / "tiled.png")).convertToFormat(QImage::Format_ARGB32_Premultiplied);
}

/// How many pixels differ by more than rounding.
inline int differences(const QImage& a, const QImage& b) {
    int count = 0;
    for (int y = 0; y < a.height(); ++y) {
        for (int x = 0; x < a.width(); ++x) {
            const QRgb p = a.pixel(x, y);
            const QRgb q = b.pixel(x, y);
            count += std::max({std::abs(qRed(p) - qRed(q)), std::abs(qGreen(p) - qGreen(q)),
                               std::abs(qBlue(p) - qBlue(q)), std::abs(qAlpha(p) - qAlpha(q))}) > 3;
        }
    }
    return count;
}

/// A folder with "sheet.png", which has four by two tiles of 16 px.
struct Maps : TempFolder {
    Maps() { savePattern(*this / "sheet.png", 64, 32); }

    static std::string tileset(const std::string& tiles = {}) {
        return R"(<tileset firstgid="1" name="sheet" tilewidth="16" tileheight="16"><image source="sheet.png"/>)" +
               tiles + "</tileset>";
    }

    /// A tile layer of that size.
    static std::string layer(int width, int height, const std::string& inside) {
        return R"(<layer id="1" name="ground" width=")" + std::to_string(width) + R"(" height=")" +
               std::to_string(height) + R"(">)" + inside + "</layer>";
    }

    static std::string csv(const std::string& cells) { return R"(<data encoding="csv">)" + cells + "</data>"; }

    /// Writes "map.tmx", of ten by ten cells, and reads it.
    topple::Imported import(const std::string& inside, topple::scene::Import settings = {},
                            const std::string& grid = R"(orientation="orthogonal" tileheight="16")") const {
        const std::string map = R"(<map version="1.8" width="10" height="10" tilewidth="16" )" + grid + ">" + inside;
        return importFrom(write("map.tmx", map + "</map>"), std::move(settings));
    }
};

inline const std::string solid = R"(<properties><property name="solid" type="bool" value="true"/></properties>)";

inline bool same(topple::Vec2 a, topple::Vec2 b) {
    return length(a - b) < 1e-3;
}
