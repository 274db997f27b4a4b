#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace topple {

/// The whole file. Throws Error, naming it and the cause, if it cannot be read or is over limits::fileBytes.
std::string readFile(const std::filesystem::path& path);

/// Writes beside the file, flushes to the disk and renames, so that a crash leaves the old file or the new one.
/// A symbolic link is followed and permissions are kept. Throws Error, naming the file and the cause.
void writeFileAtomically(const std::filesystem::path& path, std::string_view bytes);

/// The extension in lower case, with its dot.
std::string endingOf(const std::filesystem::path& path);

} // namespace topple
