#pragma once

#include "selection.h"

namespace topple {

/// Adds a listener. One that hears of single objects starts by hearing of them all.
Ref addListener(Scene& scene, CbEvent event);

/// Tags the selected bodies PLATFORM, and gives the listener that lets any body up through what has that tag. The
/// CbType and the listener are added if the scene lacks them.
Ref addOneWayPlatform(Scene& scene, const Selection& platforms);

} // namespace topple
