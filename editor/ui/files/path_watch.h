#pragma once

#include <QFileSystemWatcher>
#include <QTimer>

#include <functional>
#include <memory>

namespace topple {

/// Calls back shortly after some files may have changed, come or gone.
class PathWatch {
public:
    explicit PathWatch(const std::function<void()>& look);

    /// A watch ends when its file is replaced, so call this again after each look.
    void watch(const QStringList& files);
    void lookSoon() { quiet_.start(0); }

private:
    QTimer quiet_;
    std::unique_ptr<QFileSystemWatcher> watcher_; ///< Null until it is needed, as a user may have only so many.
};

} // namespace topple
