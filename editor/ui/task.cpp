#include "task.h"

#include <QCoreApplication>
#include <QPointer>
#include <QThreadPool>

#include <optional>

namespace topple {
namespace {

constexpr int slowAfterMs = 200;
constexpr int tickMs = 50;

} // namespace

struct Task::Job {
    std::function<void(Progress&)> work;
    std::stop_source stopper;
    Progress progress{stopper.get_token()};
    std::optional<QString> failure;
};

Task::Task(QObject* parent) : QObject(parent) {
    connect(&tick_, &QTimer::timeout, this, [this] {
        slow_ = true;
        tick_.setInterval(tickMs);
        emit changed();
    });
}

Task::~Task() {
    if (running_) running_->stopper.request_stop();
}

double Task::progress() const {
    return running_ && !waiting_ ? running_->progress.share.load() : -1;
}

void Task::submit(const QString& label, std::function<void(Progress&)> work, std::function<void()> done,
                  Failed failed) {
    auto job = std::make_shared<Job>();
    job->work = std::move(work);
    done_ = std::move(done);
    failed_ = std::move(failed);
    label_ = label;
    if (running_) {
        running_->stopper.request_stop();
        waiting_ = std::move(job);
    } else {
        tick_.start(slowAfterMs);
        launch(job);
    }
    emit changed();
}

void Task::launch(const std::shared_ptr<Job>& job) {
    running_ = job;
    // The application waits for this pool before it ends, so it is there to take the result.
    QThreadPool& pool = *QThreadPool::globalInstance();
    // A save must not wait its turn behind a long play-test.
    pool.setMaxThreadCount(std::max(pool.maxThreadCount(), pool.activeThreadCount() + 1));
    pool.start([job, self = QPointer(this), application = QCoreApplication::instance()] {
        try {
            if (!job->stopper.stop_requested()) job->work(job->progress);
        } catch (const std::exception& error) {
            job->failure = QString::fromUtf8(error.what());
        }
        job->work = {};
        const auto deliver = [job, self] {
            if (self && self->running_ == job) self->finish();
        };
        QMetaObject::invokeMethod(application, deliver, Qt::QueuedConnection);
    });
}

void Task::finish() {
    if (waiting_) return launch(std::exchange(waiting_, nullptr));
    const std::optional<QString> failure = running_->failure;
    const auto done = std::move(done_);
    const auto failed = std::move(failed_);
    rest();
    failure ? failed(*failure) : done();
}

void Task::cancel() {
    if (!running_) return;
    running_->stopper.request_stop();
    rest();
    emit cancelled();
}

void Task::rest() {
    running_ = waiting_ = nullptr;
    done_ = {};
    failed_ = {};
    slow_ = false;
    tick_.stop();
    emit changed();
}

} // namespace topple
