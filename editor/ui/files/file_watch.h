#pragma once

#include "file_version.h"
#include "path_watch.h"

namespace topple {

/// Tells when another program changes one file.
class FileWatch : public QObject {
    Q_OBJECT

public:
    /// Takes the file as it now is for unchanged. An empty path watches nothing.
    void watch(const std::filesystem::path& path);
    /// Looks at once, since some file systems send no word.
    void check();
    /// Whether it has been rewritten, and the user has not yet agreed to replace that.
    bool conflicted() const { return conflicted_; }
    void setConflicted(bool conflicted) { conflicted_ = conflicted; }

signals:
    void rewritten();
    void removed();

private:
    FileVersion version_;
    bool conflicted_ = false;
    PathWatch paths_{[this] { check(); }};
};

} // namespace topple
