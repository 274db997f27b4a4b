#pragma once

#include "document.h"
#include "file_lock.h"

namespace topple {

/// A copy of one level's unsaved work, kept apart from its own file.
///
/// It is three files of one name: the scene, the path that it came from, and a lock that is held for as long as this
/// object lives. A scene whose lock is free was left by an editor that ended without calling `discard`.
class RecoveryFile {
public:
    /// Nothing is made until the first `write`.
    explicit RecoveryFile(const std::filesystem::path& folder);

    /// Takes hold of those in the folder that no running editor has, newest first.
    static std::vector<RecoveryFile> abandonedIn(const std::filesystem::path& folder);

    /// `origin` is the level's own file, or empty. Throws Error if it cannot write; the last copy then stays.
    void write(const Scene& scene, const std::filesystem::path& origin);
    /// Removes the copy, if there is one.
    void discard();

    /// Of the scene, which is an ordinary `.topple` file.
    const std::filesystem::path& path() const { return path_; }
    /// The level's own file; empty if it had none.
    std::filesystem::path origin() const;
    /// The level as it was last written, marked unsaved. Throws Error if it cannot be read.
    Document recover() const;

private:
    std::filesystem::path beside(const char* ending) const;
    bool takeLock();

    std::filesystem::path path_;
    std::unique_ptr<FileLock> lock_;
};

} // namespace topple
