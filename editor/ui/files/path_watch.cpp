#include "path_watch.h"

#include <QFileInfo>
#include <QSet>

namespace topple {
namespace {

/// Long enough for another program to finish replacing a file.
constexpr int quietMs = 200;

} // namespace

PathWatch::PathWatch(const std::function<void()>& look) {
    quiet_.setSingleShot(true);
    quiet_.callOnTimeout(look);
}

void PathWatch::watch(const QStringList& files) {
    QSet<QString> wanted;
    for (const QString& file : files) {
        if (file.isEmpty()) continue;
        if (QFileInfo(file).isFile()) wanted << file;
        // The nearest folder hears of a file that takes its place.
        QFileInfo folder(QFileInfo(file).path());
        while (!folder.isDir() && folder.path() != folder.filePath()) folder.setFile(folder.path());
        wanted << folder.filePath();
    }
    if (!watcher_) {
        if (wanted.isEmpty()) return;
        watcher_ = std::make_unique<QFileSystemWatcher>();
        QObject::connect(watcher_.get(), &QFileSystemWatcher::fileChanged, &quiet_, [this] { quiet_.start(quietMs); });
        // A busy folder must not put the look off for ever.
        QObject::connect(watcher_.get(), &QFileSystemWatcher::directoryChanged, &quiet_, [this] {
            if (!quiet_.isActive()) quiet_.start(quietMs);
        });
    }
    if (const QStringList old = watcher_->files() + watcher_->directories(); !old.isEmpty()) watcher_->removePaths(old);
    if (!wanted.isEmpty()) watcher_->addPaths(wanted.values());
}

} // namespace topple
