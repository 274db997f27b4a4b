#include "draw_list.h"

#include <algorithm>
#include <array>

namespace topple {
namespace {

constexpr Color transparent{0, 0, 0, 0};

Color premultiplied(Color color) {
    const auto scaled = [color](int channel) { return static_cast<std::uint8_t>(channel * color.alpha / 255); };
    return {scaled(color.red), scaled(color.green), scaled(color.blue), color.alpha};
}

/// The offset of a corner for a stroke of half-width 1, shortened at sharp corners so that they grow no spike.
Vec2 mitre(Vec2 incoming, Vec2 outgoing) {
    const Vec2 mean = perp(incoming + outgoing) / 2;
    return mean / std::max(dot(mean, mean), 0.25);
}

} // namespace

// Each joins the latest run of its bitmap, unless triangles or a sprite that it overlaps have come since.
void DrawList::groupSprites() {
    struct Run {
        std::vector<Sprite> sprites;
        std::vector<Aabb> boxes;
        Aabb all;
    };
    std::vector<Run> runs;
    for (Sprite& sprite : sprites) {
        const Aabb box = bounds(sprite.corners);
        const auto overlaps = [&](const Aabb& other) { return box.overlaps(other); };
        auto run = std::find_if(runs.rbegin(), runs.rend(), [&](const Run& earlier) {
            return earlier.sprites[0].bitmap == sprite.bitmap ||
                   earlier.sprites[0].after.indices != sprite.after.indices ||
                   (overlaps(earlier.all) && std::ranges::any_of(earlier.boxes, overlaps));
        });
        const bool joins = run != runs.rend() && run->sprites[0].bitmap == sprite.bitmap &&
                           run->sprites[0].after.indices == sprite.after.indices;
        Run& home = joins ? *run : runs.emplace_back();
        home.boxes.push_back(box);
        home.all.include(box);
        home.sprites.push_back(std::move(sprite));
    }
    sprites.clear();
    for (Run& run : runs) std::ranges::move(run.sprites, std::back_inserter(sprites));
}

Painter Painter::at(Vec2 point, double angle) const {
    return {list_, Transform::pose(map_.point(point), angle), 1 / feather_};
}

void Painter::addVertex(Vec2 screen, Color color) {
    list_.vertices.push_back({static_cast<float>(screen.x), static_cast<float>(screen.y), color});
}

void Painter::fillConvex(std::span<const Vec2> points, Color color) {
    if (points.size() < 3 || color.alpha == 0) return;
    const auto first = static_cast<std::uint32_t>(list_.vertices.size());
    const Color ink = premultiplied(color);
    for (const Vec2 point : points) addVertex(map_.point(point), ink);
    for (std::uint32_t i = 2; i < points.size(); ++i)
        list_.indices.insert(list_.indices.end(), {first, first + i - 1, first + i});
}

// Each point becomes a row of vertices across the stroke: clear, ink, ink, clear. A hairline has one ink vertex.
void Painter::stroke(std::span<const Vec2> points, bool closed, Color color, double width) {
    mapped_.clear();
    for (const Vec2 point : points) {
        const Vec2 screen = map_.point(point);
        if (mapped_.empty() || screen != mapped_.back()) mapped_.push_back(screen);
    }
    const auto count = static_cast<std::uint32_t>(mapped_.size());
    if (count < 2 || color.alpha == 0) return;

    const double core = std::max(width - feather_, 0.0) / 2;
    const std::uint32_t row = core > 0 ? 4 : 3;
    const Color ink = premultiplied(color);
    const auto first = static_cast<std::uint32_t>(list_.vertices.size());
    Vec2 incoming = unit(closed ? mapped_[0] - mapped_.back() : mapped_[1] - mapped_[0]);
    for (std::uint32_t i = 0; i < count; ++i) {
        const Vec2 point = mapped_[i];
        const Vec2 outgoing = closed || i + 1 < count ? unit(mapped_[(i + 1) % count] - point) : incoming;
        const Vec2 across = mitre(incoming, outgoing);
        addVertex(point - across * (core + feather_), transparent);
        addVertex(point - across * core, ink);
        if (core > 0) addVertex(point + across * core, ink);
        addVertex(point + across * (core + feather_), transparent);
        incoming = outgoing;
    }
    for (std::uint32_t i = 0; i < (closed ? count : count - 1); ++i) {
        const std::uint32_t a = first + i * row;
        const std::uint32_t b = first + (i + 1) % count * row;
        for (std::uint32_t k = 0; k + 1 < row; ++k)
            list_.indices.insert(list_.indices.end(), {a + k, a + k + 1, b + k, b + k, a + k + 1, b + k + 1});
    }
}

void Painter::line(Vec2 from, Vec2 to, Color color, double width) {
    strokePath(std::array{from, to}, color, width);
}

void Painter::dashedLine(Vec2 from, Vec2 to, Color color, double width) {
    const int dashes = static_cast<int>(std::clamp(length(to - from) * scale() / 9, 1.0, 500.0));
    const Vec2 period = (to - from) / dashes;
    for (int i = 0; i < dashes; ++i) line(from + period * (i + 0.2), from + period * (i + 0.8), color, width);
}

std::span<const Vec2> Painter::roundOutline(Vec2 from, Vec2 to, double radius) {
    // A chord of angle t strays r t² / 8 from its arc, which this count keeps near a tenth of a pixel.
    const int perHalf = static_cast<int>(std::clamp(3.5 * std::sqrt(radius * scale()), 3.0, 256.0));
    const Vec2 turn = direction(pi / perHalf);
    Vec2 spoke = (from == to ? Vec2{1, 0} : perp(unit(to - from))) * radius;
    round_.clear();
    for (const Vec2 center : {from, to}) {
        for (int i = 0; i < perHalf; ++i) {
            round_.push_back(center + spoke);
            spoke = turn * spoke.x + perp(turn) * spoke.y;
        }
        if (from != to) round_.push_back(center + spoke);
    }
    return round_;
}

void Painter::circle(Vec2 center, double radius, Color fill, Color outline, double width) {
    const auto ring = roundOutline(center, center, radius);
    fillConvex(ring, fill);
    strokeRing(ring, outline, width);
}

void Painter::sprite(std::shared_ptr<const Bitmap> bitmap, std::array<Vec2, 4> corners, double opacity) {
    for (Vec2& corner : corners) corner = map_.point(corner);
    list_.sprites.push_back({std::move(bitmap), corners, opacity, list_.end()});
}

void Painter::box(const Aabb& area, Color fill, Color outline, double width) {
    const std::array corners{area.min, Vec2{area.max.x, area.min.y}, area.max, Vec2{area.min.x, area.max.y}};
    fillConvex(corners, fill);
    strokeRing(corners, outline, width);
}

} // namespace topple
