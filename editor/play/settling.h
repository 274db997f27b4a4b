#pragma once

#include "selection.h"

#include <stop_token>

namespace topple {

/// The scene with the dynamic bodies among `records` where they come to rest. All else holds still meanwhile, and no
/// rule or script runs. Throws Error if the level cannot be played, or if one of them is still moving after a
/// simulated minute. When asked to stop, it returns the scene as it was.
Scene settled(const Scene& scene, const Selection& records, const std::stop_token& stop = {});

} // namespace topple
