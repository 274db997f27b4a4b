#pragma once

#include "notice.h"
#include "pending_file.h"
#include "phrase.h"

#include <span>

namespace topple {

struct ExportFormat {
    scene::ExportType type;
    std::string_view name; ///< For `--format`, and in a scene's file.
    Phrase title;
    std::string_view ending; ///< The usual one.
};

std::span<const ExportFormat> exportFormats();
const ExportFormat& formatOf(scene::ExportType type);
/// The format that a file's ending stands for, if it stands for just one.
std::optional<scene::ExportType> exportTypeOf(const std::filesystem::path& file);

/// All that an export would write, and what the designer should know first.
struct ExportPlan {
    std::vector<PendingFile> files; ///< The one that was asked for is last.
    std::vector<Notice> notices;
};

/// Touches no file. The paths of the scene and the settings are absolute, as in an open level.
/// Throws Error if the format cannot be written from this level, as when it would not play.
ExportPlan planExport(const Scene& scene, const scene::Export& settings);

/// Those that the level remembers for the format, or else the defaults.
scene::Export exportSettingsFor(const Scene& scene, scene::ExportType type);

/// The scene, with these settings as its latest, in place of any others for that format.
Scene withExport(Scene scene, scene::Export settings);
Scene withoutExportPaths(Scene scene);

} // namespace topple
