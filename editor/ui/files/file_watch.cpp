#include "file_watch.h"

#include "qt_text.h"

namespace topple {

void FileWatch::watch(const std::filesystem::path& path) {
    version_ = FileVersion(path);
    conflicted_ = false;
    paths_.watch({fromPath(path)});
}

void FileWatch::check() {
    paths_.watch({fromPath(version_.path())});
    const FileVersion::Change change = version_.update();
    if (change == FileVersion::Change::None) return;
    conflicted_ = change == FileVersion::Change::Rewritten;
    if (conflicted_)
        emit rewritten();
    else
        emit removed();
}

} // namespace topple
