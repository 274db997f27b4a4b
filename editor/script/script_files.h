#pragma once

#include <topple/scene.h>

#include <QString>

#include <filesystem>

// Which files a script is made of. Nothing here runs one.
namespace topple {

struct ScriptFile {
    std::filesystem::path path;
    QString source;

    /// The line, from 1, on which `pattern` first matches; or 0.
    int lineOf(const QString& pattern) const;
};

/// The script, and all that it imports at any depth. Throws ScriptError if one of them cannot be read, or lies outside
/// the folder of `sceneFile` once links are followed. With no `sceneFile`, the folder is the script's own.
std::vector<ScriptFile> readScript(const std::filesystem::path& script, const std::filesystem::path& sceneFile);

/// For an open level that moves from the file `from`, which may be empty, to `to`. Copies the scripts that it would
/// leave behind, and has the scene name the copies. It replaces no file. Throws Error if it cannot write.
void takeScriptsAlong(Scene& scene, const std::filesystem::path& from, const std::filesystem::path& to);

/// Writes the template into a new file beside `sceneFile`, named `id` or else like it, and returns its path as an open
/// level holds it. Throws Error if it cannot.
std::string writeNewScript(const std::string& id, const std::filesystem::path& sceneFile);

} // namespace topple
