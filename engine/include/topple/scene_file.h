#pragma once

#include <topple/error.h>
#include <topple/scene.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace topple {

enum class SceneFormat {
    Text,   ///< `.topple`: JSON for people and diffs.
    Binary, ///< `.topplebin`: for games, with polygons' convex pieces already worked out.
};

/// Reads a scene in either format, which it tells by the content. Adds a line to `warnings`, if given, for each key
/// that it passes over. Dangling references and cycles are kept, for an editor to mend; a Level refuses them.
/// Throws Error, naming the line and column or the object and key at fault.
Scene parseScene(std::string_view bytes, std::vector<std::string>* warnings = nullptr);

/// The same from a file, whose name starts each message.
Scene loadScene(const std::filesystem::path& path, std::vector<std::string>* warnings = nullptr);

/// The bytes of a file; the same scene always gives the same ones. Throws Error, naming the object and key, rather
/// than write what could not be read back: a value out of range, or a repeated or malformed id.
std::string serializeScene(const Scene& scene, SceneFormat format);

/// Writes Binary if the name ends in `.topplebin`, in either case, and otherwise Text. Whatever happens, the file is
/// afterwards either the old one or the whole new one. Throws Error as serializeScene does, or if it cannot write.
void saveScene(const Scene& scene, const std::filesystem::path& path);

} // namespace topple
