#pragma once

#include "notice.h"
#include "pending_file.h"

#include <map>

namespace topple {

/// What kind of file it is, by its content and its ending. Unset for one of our own scenes.
/// Throws Error if it cannot be read, or is nothing that we know.
std::optional<scene::ImportType> importTypeOf(const std::filesystem::path& file);

/// Another tool's file as a level of its own.
struct Imported {
    Scene scene; ///< Its paths are absolute, as in an open level.
    /// The file's own name for each body, joint, image and compound, which stays the same when the file is changed.
    std::map<Key, std::string> parts;
    std::vector<PendingFile> art; ///< Pictures that were made for it, such as those of a map's tile layers.
    std::vector<Notice> notices;
};

/// The level's Import of that file, or else new settings for it.
scene::Import importSettingsFor(const Scene& level, const std::filesystem::path& file, scene::ImportType type);

/// Where the pictures that are made for a file go: in a folder of its own, within one that is named after the level.
std::filesystem::path artFolderFor(const scene::Import& settings, const std::filesystem::path& levelFile);

/// Reads the file that `settings` names, and writes nothing. Pictures that it makes are to go in `artFolder`.
/// Throws Error, naming the file, the place in it and the cause.
Imported readImport(const scene::Import& settings, const std::filesystem::path& artFolder);

} // namespace topple
