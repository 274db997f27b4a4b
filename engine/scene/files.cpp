#include "files.h"

#include "scene_limits.h"
#include "text.h"

#include <topple/error.h>

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <memory>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace topple {
namespace {

namespace fs = std::filesystem;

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

/// Creates a file that nobody else is writing, in the folder of `target`.
File createBeside(const fs::path& target, fs::path& created) {
    for (int attempt = 0;; ++attempt) {
        created = target.parent_path() / fmt::format(".topple-saving-{}", attempt);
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

void writeFileAtomically(const fs::path& path, std::string_view bytes) {
    const auto failure = [&](const std::string& cause) {
        return Error(fmt::format("cannot write {}: {}", toText(path), cause));
    };
    const fs::path target = followLinks(path);
    std::error_code ignored;
    const fs::file_status old = fs::status(target, ignored);
    if (fs::exists(old)) {
        // Renaming would replace either of these without complaint.
        if (!fs::is_regular_file(old)) throw failure("it is not an ordinary file");
        constexpr auto writable = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
        if ((old.permissions() & writable) == fs::perms::none) throw failure("it is read-only");
    }

    fs::path temporary;
    File file = createBeside(target, temporary);
    if (!file) throw failure(lastError().message());
    if (fs::exists(old)) fs::permissions(temporary, old.permissions(), ignored);
    std::error_code error = fillAndClose(std::move(file), bytes);
    if (!error) fs::rename(temporary, target, error);
    if (error) {
        fs::remove(temporary, ignored);
        throw failure(error.message());
    }
}

std::string endingOf(const fs::path& path) {
    return lowerCase(toText(path.extension()));
}

} // namespace topple
