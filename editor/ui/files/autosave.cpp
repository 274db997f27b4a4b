#include "autosave.h"

#include "qt_text.h"

namespace topple {
namespace {

constexpr int delayMs = 1000;
constexpr int retryMs = 5000;

} // namespace

Autosave::Autosave(const std::filesystem::path& folder) : file_(std::make_shared<RecoveryFile>(folder)) {
    worker_.setMaxThreadCount(1);
    delay_.setSingleShot(true);
    connect(&delay_, &QTimer::timeout, this, &Autosave::write);
}

void Autosave::follow(const Document& document) {
    if (document.inGesture()) return;
    if (!document.modified()) return discard();
    const Work work{document.scene(), document.path()};
    // The delay is not restarted, or steady editing would put the write off for ever.
    if (std::exchange(unsaved_, work) != work && !delay_.isActive()) delay_.start(delayMs);
}

void Autosave::write() {
    if (worker_.activeThreadCount() > 0) return delay_.start(delayMs);
    worker_.start([this, file = file_, work = *unsaved_] {
        try {
            file->write(work.scene, work.origin);
            failing_ = false;
        } catch (const std::exception& error) {
            if (!std::exchange(failing_, true)) emit failed(toQString(error.what()));
            QMetaObject::invokeMethod(this, &Autosave::retry, Qt::QueuedConnection);
        }
    });
}

void Autosave::retry() {
    if (unsaved_ && !delay_.isActive()) delay_.start(retryMs);
}

void Autosave::discard() {
    if (!unsaved_) return;
    unsaved_.reset();
    delay_.stop();
    worker_.start([file = file_] { file->discard(); });
}

void Autosave::adopt(std::shared_ptr<RecoveryFile> file) {
    discard();
    file_ = std::move(file);
}

} // namespace topple
