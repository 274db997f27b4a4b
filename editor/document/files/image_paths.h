#pragma once

#include <topple/scene.h>

#include <filesystem>

// In a file, an image's path is relative to that file. In an open level it is absolute, so that it means the same in
// every version of the history, on the clipboard and in a recovery copy, wherever the level is saved.
namespace topple {

std::filesystem::path fileOf(const std::string& imagePath);

/// `path`, which may be relative to the folder of `sceneFile`, as an open level holds it. An empty one stays empty.
/// With no `sceneFile`, the folder is the current one.
std::string absoluteImagePath(const std::string& path, const std::filesystem::path& sceneFile);

/// The other way. A path on another drive stays absolute.
std::string relativeImagePath(const std::string& path, const std::filesystem::path& sceneFile);

/// The scene that was read from `sceneFile`, as an open level holds it. Only images changed since `done` are looked at.
Scene withAbsolutePaths(Scene scene, const std::filesystem::path& sceneFile, const Scene& done = {});

/// An open level's scene, as it should be written to `sceneFile`.
Scene withRelativePaths(Scene scene, const std::filesystem::path& sceneFile);

/// Throws Error if `output` is one of an open level's images, scripts or imported files.
void requireNotPartOf(const Scene& scene, const std::filesystem::path& output);

} // namespace topple
