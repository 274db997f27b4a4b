#pragma once

#include "file_version.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace topple {

/// Tells when another program changes one file.
class FileWatch : public QObject {
    Q_OBJECT

public:
    FileWatch();

    /// Takes the file as it now is for unchanged. An empty path watches nothing.
    void watch(const std::filesystem::path& path);
    /// Looks at once, since some file systems send no word. Returns whether it has emitted `rewritten`.
    bool check();

signals:
    void rewritten();
    void removed();

private:
    void subscribe();

    FileVersion version_;
    QFileSystemWatcher watcher_;
    QTimer quiet_;
};

} // namespace topple
