#include "pending_file.h"

#include "files.h"

#include <deque>

namespace topple {
namespace {

/// Whether writing it would change nothing but its date, which makes a game's tools import it anew.
bool isOnDisk(const PendingFile& file) {
    std::error_code missing;
    return std::filesystem::file_size(file.path, missing) == file.bytes.size() && readFile(file.path) == file.bytes;
}

} // namespace

void writeAll(const std::vector<PendingFile>& files) {
    std::deque<StagedFile> staged;
    for (const PendingFile& file : files) {
        if (isOnDisk(file)) continue;
        std::error_code reportedBelow;
        std::filesystem::create_directories(file.path.parent_path(), reportedBelow);
        staged.emplace_back(file.path, file.bytes);
    }
    for (StagedFile& file : staged) file.commit();
}

} // namespace topple
