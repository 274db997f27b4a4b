#include "camera.h"

#include <algorithm>

namespace topple {

double roundStep(double least) {
    for (double decade = 1;; decade *= 10)
        for (const double step : {1, 2, 5})
            if (decade * step >= least) return decade * step;
}

double Camera::gridCell() const {
    if (gridSize > 0) return gridSize * std::exp2(std::max(0.0, std::ceil(std::log2(4 / (gridSize * zoom)))));
    return roundStep(10 / zoom);
}

void Camera::zoomAt(Vec2 screen, double factor) {
    const Vec2 held = toWorld(screen);
    zoom = std::clamp(zoom * factor, minZoom, maxZoom);
    center += held - toWorld(screen);
}

void Camera::fit(const Aabb& box) {
    if (box.empty()) return;
    const Vec2 room = viewport * 0.9;
    const Vec2 size = box.inflated(1).size();
    center = box.center();
    zoom = std::clamp(std::min(room.x / size.x, room.y / size.y), minZoom, 4.0);
}

} // namespace topple
