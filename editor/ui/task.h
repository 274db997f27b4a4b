#pragma once

#include <topple/error.h>

#include <QObject>
#include <QTimer>
#include <QtQml/qqmlregistration.h>

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>

namespace topple {

/// Does work on another thread, and hands its result back on this one. `TaskStrip` shows it, with Cancel.
///
/// The newest request wins: an earlier one is asked to stop, and its result is dropped. Cancelling or destroying a
/// Task never waits. The work may outlive it, so it must hold its own copy of all that it reads.
class Task : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Whatever has long work to do owns one")
    Q_PROPERTY(bool busy READ busy NOTIFY changed)
    Q_PROPERTY(bool slow READ slow NOTIFY changed)
    Q_PROPERTY(QString label READ label NOTIFY changed)
    Q_PROPERTY(double progress READ progress NOTIFY changed)

public:
    /// The work's side of a request.
    struct Progress {
        std::stop_token stop;
        std::atomic<double> share = -1; ///< Done so far, 0 to 1; negative while that is not known.
    };
    using Failed = std::function<void(const QString& reason)>;

    explicit Task(QObject* parent = nullptr);
    ~Task() override;

    /// Calls `work(Progress&)` on another thread, and then `done` with what it returns, or `failed` with what it
    /// throws. Either may start another request, or destroy the Task.
    template <class Work, class Done>
    void start(const QString& label, Work work, Done done, Failed failed) {
        using Result = std::invoke_result_t<Work&, Progress&>;
        const auto result = std::make_shared<std::unique_ptr<Result>>();
        submit(
            label,
            [result, work = std::move(work)](Progress& progress) mutable {
                *result = std::make_unique<Result>(work(progress));
            },
            [result, done = std::move(done)]() mutable { done(std::move(**result)); }, std::move(failed));
    }
    /// As `start` if the work is `big`, and otherwise at once. `work` takes no arguments.
    template <class Work, class Done>
    void perform(bool big, const QString& label, const Work& work, const Done& done, const Failed& failed) {
        if (big) return start(label, [work = work](Progress&) mutable { return work(); }, done, failed);
        std::optional<std::invoke_result_t<Work&>> result;
        try {
            result.emplace(Work(work)());
        } catch (const Error& error) {
            return failed(QString::fromUtf8(error.what()));
        }
        done(std::move(*result));
    }
    /// Drops the request, if there is one, and emits `cancelled`.
    Q_INVOKABLE void cancel();

    bool busy() const { return running_ != nullptr; }
    /// Whether it has been busy for long enough to be worth showing.
    bool slow() const { return slow_; }
    QString label() const { return label_; }
    double progress() const;

signals:
    void changed();
    void cancelled();

private:
    struct Job;

    void submit(const QString& label, std::function<void(Progress&)> work, std::function<void()> done, Failed failed);
    void launch(const std::shared_ptr<Job>& job);
    void finish();
    void rest();

    std::shared_ptr<Job> running_;
    std::shared_ptr<Job> waiting_; ///< Behind `running_`, so that a stream of requests takes one thread.
    std::function<void()> done_;   ///< The newest request's, as is the next.
    Failed failed_;
    QString label_;
    QTimer tick_;
    bool slow_ = false;
};

} // namespace topple
