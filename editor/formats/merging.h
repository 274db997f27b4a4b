#pragma once

#include "importing.h"

namespace topple {

struct Merged {
    Key import{};    ///< The record that remembers the file.
    Selection parts; ///< All of the level that is now the file's.
    std::vector<Notice> notices;
};

/// Brings a file into a level, and lists it there as an Import, which is new unless `settings.key` is in the level.
///
/// The first time, all of it is added. After that it is a three-way merge. Outlines and anchors become the file's, and
/// each object moves by as much as it has moved in the file. All else that the designer has set or added stays, and
/// what they have deleted stays deleted. What has left the file leaves the level.
Merged mergeImport(Scene& level, scene::Import settings, const Imported& fresh);

/// The level's Import of that file, or else new settings for it.
scene::Import importSettingsFor(const Scene& level, const std::filesystem::path& file, scene::ImportType type);

/// Where the pictures that are made for a file go: in a folder named after it, beside the level.
std::filesystem::path artFolderFor(const scene::Import& settings, const std::filesystem::path& levelFile);

} // namespace topple
