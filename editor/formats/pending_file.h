#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace topple {

/// A file that is yet to be written.
struct PendingFile {
    std::filesystem::path path;
    std::string bytes;
};

/// Makes the folders that are missing. No file is replaced until all are on the disk, and one
/// that is already the same is left alone. Throws Error, naming the file and the cause.
void writeAll(const std::vector<PendingFile>& files);

} // namespace topple
