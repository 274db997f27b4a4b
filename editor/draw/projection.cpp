#include "projection.h"

namespace topple {

DepthAxis DepthAxis::fitting(DepthRange range, double top, double bottom) {
    const auto roomFor = [](double reach, double least) {
        return least * std::exp2(std::ceil(2 * std::log2(std::max(1.0, 1.1 * reach / least))) / 2);
    };
    const double behind = roomFor(range.farthest, eyeDistance);
    const double before = std::max(roomFor(-range.nearest, eyeDistance / 2), behind / 8);
    const double scale = std::max(bottom - top, 1.0) / (behind + before);
    return {std::round(top + behind * scale), scale};
}

} // namespace topple
