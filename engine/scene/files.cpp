#include "files.h"

#include "scene_limits.h"
#include "text.h"

#include <topple/error.h>

#include <fmt/core.h>

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <memory>
#include <utility>

#ifdef _WIN32
#include <io.h>
#else
#include <fcntl.h>
#include <unistd.h>
#endif

namespace topple {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view stagedPrefix = ".topple-saving-";

struct Closer {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Closer>;

#ifdef _WIN32
File openToRead(const fs::path& path) {
    return File(_wfopen(path.c_str(), L"rb"));
}
File createNew(const fs::path& path) {
    return File(_wfopen(path.c_str(), L"wbx"));
}
bool reachDisk(std::FILE* file) {
    return _commit(_fileno(file)) == 0;
}
void flushNames(const fs::path&) {}
#else
File openToRead(const fs::path& path) {
    return File(std::fopen(path.c_str(), "rb"));
}
File createNew(const fs::path& path) {
    return File(std::fopen(path.c_str(), "wbx"));
}
bool reachDisk(std::FILE* file) {
    // EINVAL: this file system has no way to.
    return fsync(fileno(file)) == 0 || errno == EINVAL;
}
/// Until then a power cut can take back a rename, though the autosave has gone. Not every file system can.
void flushNames(const fs::path& folder) {
    const int descriptor = open((folder / ".").c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return;
    fsync(descriptor);
    close(descriptor);
}
#endif

std::error_code lastError() {
    return {errno, std::generic_category()};
}

fs::path followLinks(fs::path path) {
    constexpr int mostLinks = 40;
    std::error_code error;
    for (int i = 0; i < mostLinks && fs::is_symlink(path, error); ++i) {
        path = path.parent_path() / fs::read_symlink(path, error);
    }
    return path;
}

/// No save takes this long, so it is what a crash has left.
void removeIfAbandoned(const fs::path& temporary) {
    std::error_code missing;
    const fs::file_time_type written = fs::last_write_time(temporary, missing);
    if (!missing && fs::file_time_type::clock::now() - written > std::chrono::minutes(10))
        fs::remove(temporary, missing);
}

/// Creates a file that nobody else is writing, in the folder of `target`.
File createBeside(const fs::path& target, fs::path& created) {
    const std::size_t nameHash = fs::hash_value(target.filename());
    for (int attempt = 0;; ++attempt) {
        created = target.parent_path() / fmt::format("{}{:08x}-{}", stagedPrefix, nameHash & 0xFFFFFFFFU, attempt);
        removeIfAbandoned(created);
        if (File file = createNew(created); file || errno != EEXIST) return file;
    }
}

std::error_code fillAndClose(File file, std::string_view bytes) {
    const bool written = bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size();
    if (!written || std::fflush(file.get()) != 0 || !reachDisk(file.get())) return lastError();
    return std::fclose(file.release()) == 0 ? std::error_code() : lastError();
}

} // namespace

std::string readFile(const fs::path& path) {
    const auto failure = [&](const std::string& cause) {
        return Error(fmt::format("cannot read {}: {}", toText(path), cause));
    };
    const std::string tooLarge = fmt::format("it is over the limit of {} MiB", scene::limits::fileBytes >> 20U);
    const File file = openToRead(path);
    if (!file) throw failure(lastError().message());

    std::string bytes;
    std::error_code sizeUnknown;
    if (const std::uintmax_t size = fs::file_size(path, sizeUnknown); !sizeUnknown) {
        if (size > scene::limits::fileBytes) throw failure(tooLarge);
        bytes.reserve(size);
    }
    std::string chunk(std::size_t{1} << 16U, '\0');
    while (const std::size_t count = std::fread(chunk.data(), 1, chunk.size(), file.get())) {
        if (bytes.size() + count > scene::limits::fileBytes) throw failure(tooLarge);
        bytes.append(chunk, 0, count);
    }
    if (std::ferror(file.get()) != 0) throw failure(lastError().message());
    return bytes;
}

StagedFile::StagedFile(fs::path path, std::string_view bytes) : path_(std::move(path)), target_(followLinks(path_)) {
    std::error_code ignored;
    const fs::file_status old = fs::status(target_, ignored);
    if (fs::exists(old)) {
        // Renaming would replace either of these without complaint.
        if (!fs::is_regular_file(old)) fail("it is not an ordinary file");
        constexpr auto writable = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
        if ((old.permissions() & writable) == fs::perms::none) fail("it is read-only");
    }

    fs::path created;
    File file = createBeside(target_, created);
    if (!file) fail(lastError().message());
    temporary_ = created;
    if (fs::exists(old)) fs::permissions(temporary_, old.permissions(), ignored);
    if (const std::error_code error = fillAndClose(std::move(file), bytes)) fail(error.message());
}

StagedFile::~StagedFile() {
    std::error_code ignored;
    if (!temporary_.empty()) fs::remove(temporary_, ignored);
}

void StagedFile::commit() {
    std::error_code error;
    fs::rename(temporary_, target_, error);
    if (error) fail(error.message());
    temporary_.clear();
    flushNames(target_.parent_path());
}

void StagedFile::fail(const std::string& cause) {
    std::error_code ignored;
    if (!temporary_.empty()) fs::remove(std::exchange(temporary_, {}), ignored);
    throw Error(fmt::format("cannot write {}: {}", toText(path_), cause));
}

void removeAbandonedSaves(const fs::path& folder) {
    std::error_code ignored;
    for (fs::directory_iterator entry(folder, ignored); entry != fs::directory_iterator(); entry.increment(ignored))
        if (toText(entry->path().filename()).starts_with(stagedPrefix)) removeIfAbandoned(entry->path());
}

std::string endingOf(const fs::path& path) {
    return lowerCase(toText(path.extension()));
}

bool namesScene(const fs::path& path) {
    return endingOf(path) == ".topple" || endingOf(path) == ".topplebin";
}

} // namespace topple
