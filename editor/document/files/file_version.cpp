#include "file_version.h"

#include "files.h"

#include <topple/error.h>

#include <utility>

namespace topple {
namespace {

std::optional<std::size_t> digestOf(const std::filesystem::path& path) {
    try {
        return std::hash<std::string>()(readFile(path));
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace

FileVersion::FileVersion(std::filesystem::path path) : path_(std::move(path)) {
    update();
}

FileVersion::Change FileVersion::update() {
    std::error_code absent;
    const auto time = std::filesystem::last_write_time(path_, absent);
    const auto size = std::filesystem::file_size(path_, absent);
    if (time == time_ && size == size_) return Change::None;
    time_ = time;
    size_ = size;
    const auto before = std::exchange(digest_, absent ? std::nullopt : digestOf(path_));
    if (digest_ == before) return Change::None;
    return digest_ ? Change::Rewritten : Change::Removed;
}

} // namespace topple
