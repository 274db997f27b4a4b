#include "file_watch.h"

#include "qt_text.h"

#include <QFileInfo>

namespace topple {
namespace {

/// Long enough for another program to finish replacing the file.
constexpr int quietMs = 250;

} // namespace

FileWatch::FileWatch() {
    quiet_.setSingleShot(true);
    connect(&quiet_, &QTimer::timeout, this, &FileWatch::check);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, this, [this] { quiet_.start(quietMs); });
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, [this] {
        if (!quiet_.isActive()) quiet_.start(quietMs);
    });
}

void FileWatch::watch(const std::filesystem::path& path) {
    version_ = FileVersion(path);
    subscribe();
}

// A watch ends when its file is replaced or removed. The one on the folder hears of the file that takes its place.
void FileWatch::subscribe() {
    for (const QString& path : watcher_.files() + watcher_.directories()) watcher_.removePath(path);
    for (const std::filesystem::path& path : {version_.path(), version_.path().parent_path()})
        if (QFileInfo::exists(fromPath(path))) watcher_.addPath(fromPath(path));
}

bool FileWatch::check() {
    subscribe();
    const FileVersion::Change change = version_.update();
    if (change == FileVersion::Change::Removed) emit removed();
    if (change == FileVersion::Change::Rewritten) emit rewritten();
    return change == FileVersion::Change::Rewritten;
}

} // namespace topple
