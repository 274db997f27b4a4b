#include "file_lock.h"

#include <fcntl.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <io.h>
#include <share.h>
#else
#include <sys/file.h>
#include <unistd.h>

#include <utility>
#endif

namespace topple {

#ifdef _WIN32
FileLock::FileLock(const std::filesystem::path& path) {
    _wsopen_s(&descriptor_, path.c_str(), _O_RDWR | _O_CREAT | _O_NOINHERIT, _SH_DENYRW, _S_IREAD | _S_IWRITE);
}

FileLock::~FileLock() {
    if (held()) _close(descriptor_);
}
#else
FileLock::FileLock(const std::filesystem::path& path)
    : descriptor_(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR)) {
    if (held() && flock(descriptor_, LOCK_EX | LOCK_NB) != 0) close(std::exchange(descriptor_, -1));
}

FileLock::~FileLock() {
    if (held()) close(descriptor_);
}
#endif

} // namespace topple
