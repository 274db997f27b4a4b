#pragma once

#include "recovery_file.h"

#include <QThreadPool>
#include <QTimer>

namespace topple {

/// Keeps a RecoveryFile of a document for as long as it is unsaved, writing on another thread.
/// Destroying it leaves the file, as a crash would.
class Autosave : public QObject {
    Q_OBJECT

public:
    explicit Autosave(const std::filesystem::path& folder);

    /// To be called whenever the document may have changed.
    void follow(const Document& document);
    void discard();
    /// Goes on in a file that has been recovered from, so that the work is never without a copy.
    void adopt(std::shared_ptr<RecoveryFile> file);

signals:
    /// Not repeated until a write has succeeded.
    void failed(const QString& reason);

private:
    struct Work {
        Scene scene;
        std::filesystem::path origin;

        friend bool operator==(const Work&, const Work&) = default;
    };

    void write();
    void retry();

    std::shared_ptr<RecoveryFile> file_; ///< Only the worker uses what it points to.
    std::optional<Work> unsaved_;
    bool failing_ = false; ///< The worker's.
    QTimer delay_;
    QThreadPool worker_; ///< Last, so that its jobs have ended before anything else is destroyed.
};

} // namespace topple
