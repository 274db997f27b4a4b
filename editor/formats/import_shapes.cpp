#include "import_shapes.h"

#include <algorithm>

namespace topple {

std::vector<scene::Shape> shapesOf(const Region& region) {
    std::vector<scene::Shape> shapes;
    for (Region& island : islands(region)) {
        const Aabb around = bounds(island);
        const auto isCorner = [&](Vec2 point) {
            return (point.x == around.min.x || point.x == around.max.x) &&
                   (point.y == around.min.y || point.y == around.max.y);
        };
        if (island.size() == 1 && island[0].size() == 4 && std::ranges::all_of(island[0], isCorner)) {
            shapes.push_back({.type = scene::ShapeType::Box, .center = around.center(), .size = around.size()});
        } else {
            shapes.push_back({.type = scene::ShapeType::Polygon,
                              .outline = std::move(island[0]),
                              .holes = Region(island.begin() + 1, island.end())});
        }
    }
    return shapes;
}

scene::Shape withGeometry(scene::Shape settings, const scene::Shape& geometry) {
    settings.type = geometry.type;
    settings.radius = geometry.radius;
    settings.center = geometry.center;
    settings.size = geometry.size;
    settings.rotation = geometry.rotation;
    settings.from = geometry.from;
    settings.to = geometry.to;
    settings.points = geometry.points;
    settings.closed = geometry.closed;
    settings.outline = geometry.outline;
    settings.holes = geometry.holes;
    return settings;
}

Ring shifted(Ring ring, Vec2 by) {
    for (Vec2& point : ring) point += by;
    return ring;
}

scene::Shape shifted(scene::Shape shape, Vec2 by) {
    if (shape.type == scene::ShapeType::Polygon) {
        Region holes;
        for (const Ring& hole : *shape.holes) holes.push_back(shifted(hole, by));
        shape.holes = std::move(holes);
        shape.outline = shifted(*shape.outline, by);
    } else if (shape.type == scene::ShapeType::Polyline) {
        shape.points = shifted(*shape.points, by);
    } else if (shape.type == scene::ShapeType::Capsule) {
        shape.from += by;
        shape.to += by;
    } else {
        shape.center += by;
    }
    return shape;
}

} // namespace topple
