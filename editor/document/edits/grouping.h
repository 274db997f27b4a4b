#pragma once

#include "kinship.h"

// Compounds and the order of drawing. Each `kinship` is that of the scene before the edit.
namespace topple {

/// Puts the selected bodies, joints and compounds, and the joints between them, in a new compound whose frame is at
/// `origin`. It goes in the innermost compound that held them all.
Ref group(Scene& scene, const Kinship& kinship, const Selection& selection, Vec2 origin);

/// Hands the members of each selected compound to its parent, and removes it. Returns the members.
Selection ungroup(Scene& scene, const Kinship& kinship, const Selection& selection);

/// Moves bodies and images up or down their lists, keeping their own order: just past the nearest of `rivals` on
/// that side, or to the end if none are given.
void restack(Scene& scene, const Selection& moved, bool up, const Selection* rivals);

} // namespace topple
