#include "recovery_file.h"

#include "files.h"
#include "text.h"

#include <topple/scene_file.h>

#include <random>

namespace topple {

namespace fs = std::filesystem;

RecoveryFile::RecoveryFile(const fs::path& folder) {
    std::random_device random;
    path_ = folder / (std::to_string(random()) + '-' + std::to_string(random()) + ".topple");
}

std::vector<RecoveryFile> RecoveryFile::abandonedIn(const fs::path& folder) {
    removeAbandonedSaves(folder);
    std::error_code ignored;
    std::vector<std::pair<fs::file_time_type, fs::path>> scenes;
    for (fs::directory_iterator entry(folder, ignored); entry != fs::directory_iterator(); entry.increment(ignored))
        if (entry->path().extension() == ".topple") scenes.emplace_back(entry->last_write_time(ignored), entry->path());
    std::ranges::sort(scenes, std::greater{});

    std::vector<RecoveryFile> abandoned;
    for (const auto& [time, path] : scenes) {
        RecoveryFile file(folder);
        file.path_ = path;
        if (!file.takeLock()) continue;
        // Its editor may have discarded it since the folder was read.
        if (fs::exists(path, ignored)) {
            abandoned.push_back(std::move(file));
        } else {
            file.discard();
        }
    }
    return abandoned;
}

fs::path RecoveryFile::beside(const char* ending) const {
    return fs::path(path_).replace_extension(ending);
}

bool RecoveryFile::takeLock() {
    if (!lock_) lock_ = std::make_unique<FileLock>(beside(".lock"));
    if (!lock_->held()) lock_.reset();
    return lock_ != nullptr;
}

void RecoveryFile::write(const Scene& scene, const fs::path& origin) {
    std::error_code error;
    fs::create_directories(path_.parent_path(), error);
    if (!takeLock())
        throw Error("cannot write in " + toText(path_.parent_path()) + (error ? ": " + error.message() : ""));
    if (origin != this->origin()) writeFileAtomically(beside(".origin"), toText(origin));
    saveScene(scene, path_);
}

void RecoveryFile::discard() {
    if (!lock_) return;
    std::error_code ignored;
    fs::remove(path_, ignored);
    fs::remove(beside(".origin"), ignored);
    lock_.reset();
    fs::remove(beside(".lock"), ignored);
}

fs::path RecoveryFile::origin() const {
    try {
        const std::string text = readFile(beside(".origin"));
        return findBadUtf8(text) == std::string::npos ? std::u8string(text.begin(), text.end()) : std::u8string();
    } catch (const Error&) {
        return {};
    }
}

Document RecoveryFile::recover() const {
    Document document(loadScene(path_), origin());
    document.markUnsaved();
    return document;
}

} // namespace topple
