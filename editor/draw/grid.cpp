#include "grid.h"

namespace topple {

void drawGrid(DrawList& list, const Camera& camera, const Palette& palette, double pixelRatio) {
    Painter painter(list, Transform::scaling(1 / pixelRatio, 1 / pixelRatio));
    const Vec2 size = camera.viewport * pixelRatio;
    const double cell = camera.gridCell();
    const Aabb visible = camera.visible();

    const auto rule = [&](double period, Color color) {
        const Vec2 first{std::ceil(visible.min.x / period), std::ceil(visible.min.y / period)};
        const Vec2 start = camera.toScreen(first * period) * pixelRatio;
        const double gap = period * camera.zoom * pixelRatio;
        for (int i = 0; i * gap < size.x; ++i) {
            const double x = std::floor(start.x + i * gap);
            painter.box({{x, 0}, {x + 1, size.y}}, color, color.faded(0), 0);
        }
        for (int i = 0; i * gap < size.y; ++i) {
            const double y = std::floor(start.y + i * gap);
            painter.box({{0, y}, {size.x, y + 1}}, color, color.faded(0), 0);
        }
    };
    rule(cell, palette.gridMinor);
    rule(cell * 5, palette.gridMajor);

    const Vec2 origin = camera.toScreen({}) * pixelRatio;
    const Vec2 axes{std::floor(origin.x), std::floor(origin.y)};
    painter.box({{axes.x, 0}, {axes.x + 1, size.y}}, palette.axis, palette.axis.faded(0), 0);
    painter.box({{0, axes.y}, {size.x, axes.y + 1}}, palette.axis, palette.axis.faded(0), 0);
}

} // namespace topple
