#pragma once

#include "bitmap.h"
#include "palette.h"

#include <topple/math.h>

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace topple {

/// Coloured triangles and sprites in screen pixels, to be blended in order. Smooth edges are part of the
/// geometry, so whatever shows it needs no multisampling.
struct DrawList {
    struct Vertex {
        float x = 0;
        float y = 0;
        Color color; ///< Premultiplied by its alpha.
    };

    /// A place in the list: how many vertices and indices come before it. No triangle spans one.
    struct Mark {
        std::uint32_t vertices = 0;
        std::uint32_t indices = 0;
    };
    /// A whole bitmap on a parallelogram.
    struct Sprite {
        std::shared_ptr<const Bitmap> bitmap;
        std::array<Vec2, 4> corners; ///< Where its top left, top right, bottom right and bottom left go.
        double opacity = 1;
        Mark after; ///< Its place among the triangles.
    };

    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices; ///< Three to a triangle.
    std::vector<Sprite> sprites;

    Mark end() const {
        return {static_cast<std::uint32_t>(vertices.size()), static_cast<std::uint32_t>(indices.size())};
    }
    /// Brings sprites of one bitmap together, wherever that leaves the picture the same.
    void groupSprites();
    void clear() {
        vertices.clear();
        indices.clear();
        sprites.clear();
    }
};

/// Appends to a DrawList. Points go through `map`; widths and the sizes of marks are screen pixels.
class Painter {
public:
    /// `pixelRatio` is device pixels to a screen pixel: edges fade over one device pixel.
    Painter(DrawList& list, const Transform& map, double pixelRatio = 1)
        : list_(list), map_(map), feather_(1 / pixelRatio) {}

    const Transform& map() const { return map_; }
    void setMap(const Transform& map) { map_ = map; }
    /// Screen pixels to a unit of the mapped space.
    double scale() const { return length(map_.xAxis); }
    /// A painter on the same list whose unit is a screen pixel and whose origin is `point`, for glyphs.
    Painter at(Vec2 point, double angle = 0) const;

    /// Hard-edged, so that pieces which share an edge show no seam. Stroke the outline to smooth it.
    void fillConvex(std::span<const Vec2> points, Color color);
    void strokeRing(std::span<const Vec2> points, Color color, double width) { stroke(points, true, color, width); }
    void strokePath(std::span<const Vec2> points, Color color, double width) { stroke(points, false, color, width); }
    void line(Vec2 from, Vec2 to, Color color, double width);
    void dashedLine(Vec2 from, Vec2 to, Color color, double width);
    void circle(Vec2 center, double radius, Color fill, Color outline, double width);
    void box(const Aabb& area, Color fill, Color outline, double width);
    void sprite(std::shared_ptr<const Bitmap> bitmap, std::array<Vec2, 4> corners, double opacity);
    /// The outline of all that lies within `radius` of a segment, as fine as the scale calls for.
    /// It lasts until the next call of this or of `circle`.
    std::span<const Vec2> roundOutline(Vec2 from, Vec2 to, double radius);

private:
    void stroke(std::span<const Vec2> points, bool closed, Color color, double width);
    void addVertex(Vec2 screen, Color premultiplied);

    DrawList& list_;
    Transform map_;
    double feather_;
    std::vector<Vec2> mapped_;
    std::vector<Vec2> round_;
};

} // namespace topple
