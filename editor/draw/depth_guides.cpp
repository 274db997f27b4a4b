#include "depth_guides.h"

namespace topple {

std::vector<double> ruledDepths(const DepthAxis& axis, double height) {
    const double step = roundStep(28 / axis.scale);
    const double first = std::ceil(axis.toDepth(height) / step);
    std::vector<double> depths;
    for (int i = 0; (first + i) * step <= axis.toDepth(0); ++i) depths.push_back((first + i) * step);
    return depths;
}

void drawDepthGuides(DrawList& list, const Scene& scene, const Camera& camera, const DepthAxis& axis, double fieldWidth,
                     const Palette& palette, double pixelRatio) {
    Painter painter(list, {}, pixelRatio);
    const auto band = [&](double depth, double above, double below, Color color) {
        const double y = std::round(axis.toScreen(depth));
        painter.box({{0, y - above}, {camera.viewport.x, y + below}}, color, color.faded(0), 0);
    };
    for (const double depth : ruledDepths(axis, camera.viewport.y)) band(depth, 0, 1, palette.gridMajor);
    band(0, 6, 6, palette.axis.faded(0.4));
    for (const scene::Layer& layer : scene.layers)
        if (layer.z != 0) band(layer.z, 6, 6, palette.axis.faded(layer.hidden ? 0.15 : 0.4));

    const double farthest = axis.toDepth(0);
    if (!inSight(farthest)) return;
    const Vec2 eye{camera.viewport.x / 2, axis.toScreen(-eyeDistance)};
    const double half = fieldWidth / 2 * camera.zoom / perspectiveScale(farthest);
    const std::array field{Vec2{eye.x - half, 0}, eye, Vec2{eye.x + half, 0}};
    painter.fillConvex(field, palette.accent.faded(0.07));
    painter.strokePath(field, palette.accent.faded(0.55), 1);
    painter.circle(eye, 3, palette.accent, palette.accent, 1);
}

} // namespace topple
