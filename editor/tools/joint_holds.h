#pragma once

#include "edits.h"
#include "joint_ends.h"
#include "workbench.h"

// What the tools that make joints share: where the pointer takes hold, and whether that would do.
namespace topple {

/// The body at `depth` under the pointer, 0 being the topmost; or the world if there are not so many.
Key bodyUnder(Workbench& bench, const Pointer& at, std::size_t depth);

/// That body, at the pointer; or at the topmost one's origin if that is close, so that an axle goes dead centre.
Hold holdAt(Workbench& bench, const Pointer& at, std::size_t depth);
/// The topmost body, at a point that Shift keeps at a round angle from `from`.
Hold holdFrom(Workbench& bench, std::optional<Hold> from, const Pointer& at);

/// A Space refuses a joint that has no dynamic body, and with it the whole level.
bool canJoin(const Workbench& bench, Hold first, Hold second);
/// Why the joint cannot be made, if it holds two bodies and that is not enough; or else `usual`.
Phrase refusalOr(const Workbench& bench, Hold first, Hold second, Phrase usual);

/// Shows the joint that would be made, and the bodies that it would hold.
void drawProposal(Painter& painter, const Palette& palette, Workbench& bench, const scene::Joint& joint, Hold first,
                  Hold second);

} // namespace topple
