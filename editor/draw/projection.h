#pragma once

#include "camera.h"

#include <cstdint>

namespace topple {

enum class Projection : std::uint8_t {
    Xy,          ///< From the front. Depth only decides what covers what.
    Xz,          ///< From above, with the far side at the top.
    Perspective, ///< As the player sees it.
};

/// Pixels from the eye to depth 0. Only depth over this matters, so one value serves every level.
inline constexpr double eyeDistance = 1000;

/// Whether it is in front of the eye, by at least a pixel.
constexpr bool inSight(double depth) {
    return eyeDistance + depth >= 1;
}

/// How much larger than at depth 0 a thing looks in perspective. It must be in sight.
constexpr double perspectiveScale(double depth) {
    return eyeDistance / (eyeDistance + depth);
}

/// The camera that shows one depth as `camera` does in perspective.
inline Camera atDepth(Camera camera, double depth) {
    camera.zoom *= perspectiveScale(depth);
    return camera;
}

/// The least and greatest of some depths, and of 0.
struct DepthRange {
    double nearest = 0;
    double farthest = 0;
};

/// Where each depth lies in the XZ view.
struct DepthAxis {
    double zero = 0;  ///< The screen y of depth 0.
    double scale = 1; ///< Screen pixels to a pixel of depth.

    /// Shows the range, with room to spare, between two screen heights. Most changes to the range leave it alone.
    static DepthAxis fitting(DepthRange range, double top, double bottom);

    double toScreen(double depth) const { return zero - depth * scale; }
    double toDepth(double y) const { return (zero - y) / scale; }

    friend bool operator==(const DepthAxis&, const DepthAxis&) = default;
};

} // namespace topple
