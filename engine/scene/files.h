#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace topple {

/// The whole file. Throws Error, naming it and the cause, if it cannot be read or is over limits::fileBytes.
std::string readFile(const std::filesystem::path& path);

/// A file's new content, on the disk beside it. Until `commit` the file is as it was, and a crash leaves the old one or
/// the new one. A symbolic link is followed and permissions are kept. Errors name the file and the cause.
class StagedFile {
public:
    StagedFile(std::filesystem::path path, std::string_view bytes);
    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;
    ~StagedFile();

    void commit();

private:
    [[noreturn]] void fail(const std::string& cause);

    std::filesystem::path path_;
    std::filesystem::path target_;    ///< Where links lead.
    std::filesystem::path temporary_; ///< Empty unless it exists.
};

inline void writeFileAtomically(const std::filesystem::path& path, std::string_view bytes) {
    StagedFile(path, bytes).commit();
}

/// Removes what crashes have left of StagedFiles there. Saving a file does so only for its own.
void removeAbandonedSaves(const std::filesystem::path& folder);

/// The extension in lower case, with its dot.
std::string endingOf(const std::filesystem::path& path);
/// Whether it ends as a scene of either form does.
bool namesScene(const std::filesystem::path& path);

} // namespace topple
