#pragma once

#include "records.h"
#include "transform.h"

// Copies of what is on the canvas, within a level and between levels.
namespace topple {

/// Copies the load once for each motion. References between the records lead to the copies, so copied joints hold
/// copied bodies. Returns the copies of `chosen`.
Selection duplicate(Scene& scene, const Load& load, const Selection& chosen, std::span<const Motion> motions);

/// Copies the selected materials, listeners and whatever else has no place on the canvas. Returns the copies.
Selection duplicateLibraryRecords(Scene& scene, const Selection& selection);

/// The text of a scene that holds the load, and the materials, layers and so on that it uses.
/// `home` is a name that tells the level from every other.
std::string clip(const Scene& scene, const Load& load, const std::string& home);

/// Adds what a scene's text has on the canvas, and returns the outermost of it. Ids are kept where they are free.
/// A material, layer or the like is added unless the level has one of that id. References to what was not copied
/// hold only in the level that it came from. Throws Error if the text is not a scene.
Selection paste(Scene& scene, std::string_view text, const std::string& home);

} // namespace topple
