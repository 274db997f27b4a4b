#pragma once

#include <filesystem>
#include <optional>

namespace topple {

/// What a file held when it was last looked at.
class FileVersion {
public:
    enum class Change : std::uint8_t { None, Rewritten, Removed };

    /// The file need not exist.
    explicit FileVersion(std::filesystem::path path = {});

    const std::filesystem::path& path() const { return path_; }
    /// Looks again. Writing the same bytes is no change, and a file that cannot be read counts as removed.
    Change update();

private:
    std::filesystem::path path_;
    std::filesystem::file_time_type time_;
    std::uintmax_t size_ = 0;
    std::optional<std::size_t> digest_; ///< Unset while there is no file.
};

} // namespace topple
