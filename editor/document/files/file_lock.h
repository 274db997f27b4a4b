#pragma once

#include <filesystem>

namespace topple {

/// Sole hold on a file, which the system lets go of however the process ends.
class FileLock {
public:
    /// Creates the file if need be. It does not wait for another holder, in this process or any other.
    explicit FileLock(const std::filesystem::path& path);
    ~FileLock();
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;

    /// False if another holds it, or the file cannot be made.
    bool held() const { return descriptor_ >= 0; }

private:
    int descriptor_ = -1;
};

} // namespace topple
