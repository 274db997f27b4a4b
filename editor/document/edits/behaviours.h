#pragma once

#include "selection.h"

#include <filesystem>

namespace topple {

/// Whether the file is in the folder, at any depth, once links are followed. Neither need exist.
bool liesIn(const std::filesystem::path& file, const std::filesystem::path& folder);

/// False if an open level, saved as `sceneFile`, has left the script outside its folder.
bool mayRun(const scene::Behaviour& behaviour, const std::filesystem::path& sceneFile);

/// Adds a behaviour, and lists it on the selected bodies, and on those of selected shapes and compounds. If there are
/// none, it lists it on the level. Throws Error if the id is taken.
Ref addBehaviour(Scene& scene, const Selection& selection, const std::string& id, const std::string& script);

} // namespace topple
