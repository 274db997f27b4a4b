#pragma once

#include "selection.h"

// Making play-tests and their checks. Each is meant to be called from a Document::Edit.
namespace topple {

Ref addTest(Scene& scene, scene::Test test);

/// Adds a check to a test, about whatever in the selection suits it. `extent` is the box round the whole level.
Ref addCheck(Scene& scene, Key test, scene::CheckType type, const Selection& selection, const Aabb& extent);

} // namespace topple
