#pragma once

#include <topple/math.h>

namespace topple {

/// The least of 1, 2, 5, 10, 20 and so on that is at least `least`.
double roundStep(double least);

/// What part of the level a view shows. Screen coordinates are device-independent pixels from its top left.
struct Camera {
    static constexpr double minZoom = 1.0 / 256;
    static constexpr double maxZoom = 64;

    Vec2 center{400, 300};   ///< The point of the level in the middle of the view.
    double zoom = 1;         ///< Screen pixels to a pixel of the level.
    Vec2 viewport{800, 600}; ///< The view's size on screen.
    double gridSize = 0;     ///< Level pixels. At 0, the grid follows the zoom.

    friend bool operator==(const Camera&, const Camera&) = default;

    Vec2 toScreen(Vec2 world) const { return (world - center) * zoom + viewport / 2; }
    Vec2 toWorld(Vec2 screen) const { return (screen - viewport / 2) / zoom + center; }
    /// `toScreen` as a map.
    Transform view() const { return {{zoom, 0}, {0, zoom}, toScreen({})}; }
    Aabb visible() const { return {toWorld({}), toWorld(viewport)}; }
    /// The side of a grid cell in level pixels: `gridSize`, doubled until it can be seen; or else a round number that
    /// is 10 to 25 pixels on screen.
    double gridCell() const;

    void pan(Vec2 screenShift) { center -= screenShift / zoom; }
    /// Multiplies the zoom, within its range, keeping what lies under `screen` there.
    void zoomAt(Vec2 screen, double factor);
    /// Shows all of `box` with a margin, at 400% at most. An empty box changes nothing.
    void fit(const Aabb& box);
};

} // namespace topple
