#include "forecast.h"

#include <topple/game.h>

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace topple {
namespace {

using Clock = std::chrono::steady_clock;

/// A question gets this long before a newer one may cut in, so that paths keep coming during a drag.
constexpr std::chrono::milliseconds patience{100};
/// A level of more bodies than this is too slow for that, and waits for a lull in the edits instead.
constexpr std::size_t manyBodies = 3000;
constexpr std::chrono::milliseconds lull{300};

} // namespace

Forecast Forecast::of(const Question& question, const std::function<bool()>& giveUp) {
    Forecast forecast{.stepRate = question.scene.space.stepRate};
    try {
        Simulation simulation(question.scene, question.scripts);
        for (const Key body : question.bodies) forecast.paths.push_back({body});
        std::vector<PlayEvent> events;
        const double steps = std::round(question.seconds * forecast.stepRate);
        for (std::size_t step = 0; simulation.game().restarts() == 0; ++step) {
            const Game& game = simulation.game();
            for (Path& path : forecast.paths) {
                const BodyId id = game.level().body(path.body);
                if (path.poses.size() == step && game.space().contains(id))
                    path.poses.push_back({game.space()[id].position(), game.space()[id].rotation()});
            }
            if (static_cast<double>(step) >= steps || (giveUp && giveUp())) break;
            events.clear();
            simulation.step(events);
        }
    } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): the Problems panel and Play say what is wrong.
    }
    return forecast;
}

class Forecaster::Worker {
public:
    explicit Worker(std::function<void()> wake) : wake_(std::move(wake)), thread_(&Worker::run, this) {}

    ~Worker() {
        {
            const std::scoped_lock lock(mutex_);
            quit_ = true;
        }
        pose(std::nullopt);
        thread_.join();
    }

    /// Without a question, it cancels.
    void pose(std::optional<Forecast::Question> question) {
        const std::scoped_lock lock(mutex_);
        ++asked_;
        if (!question) {
            cancelled_ = answered_ = asked_;
            answer_.reset();
        }
        question_ = std::move(question);
        posed_.notify_one();
    }

    std::shared_ptr<const Forecast> answer() {
        const std::scoped_lock lock(mutex_);
        return answer_;
    }

    bool busy() {
        const std::scoped_lock lock(mutex_);
        return answered_ != asked_;
    }

private:
    void run() {
        std::unique_lock lock(mutex_);
        while (true) {
            posed_.wait(lock, [this] { return quit_ || question_; });
            if (quit_) return;
            const std::uint64_t number = asked_;
            if (question_->scene.bodies.size() > manyBodies &&
                posed_.wait_for(lock, lull, [&] { return asked_ != number; }))
                continue;
            std::shared_ptr<const Forecast> forecast = work(lock, number);
            if (cancelled_ > number) continue;
            answer_ = std::move(forecast);
            answered_ = number;
            lock.unlock();
            if (wake_) wake_();
            lock.lock();
        }
    }

    std::shared_ptr<const Forecast> work(std::unique_lock<std::mutex>& lock, std::uint64_t number) {
        const Forecast::Question question = *std::exchange(question_, std::nullopt);
        lock.unlock();
        const Clock::time_point start = Clock::now();
        auto forecast = std::make_shared<const Forecast>(Forecast::of(question, [&] {
            return cancelled_ > number || Clock::now() - start > (asked_ == number ? maxWork : patience);
        }));
        lock.lock();
        return forecast;
    }

    std::function<void()> wake_;
    std::mutex mutex_;
    std::condition_variable posed_;
    std::optional<Forecast::Question> question_;
    std::shared_ptr<const Forecast> answer_;
    // Questions are numbered, and so is each cancelling.
    std::atomic<std::uint64_t> asked_ = 0;
    std::atomic<std::uint64_t> cancelled_ = 0;
    std::uint64_t answered_ = 0;
    bool quit_ = false;
    std::thread thread_; ///< Last, so that all it uses is there when it starts.
};

Forecaster::Forecaster(std::function<void()> wake) : wake_(std::move(wake)) {}

Forecaster::~Forecaster() = default;

void Forecaster::ask(Forecast::Question question) {
    if (!worker_) worker_ = std::make_unique<Worker>(wake_);
    worker_->pose(std::move(question));
}

void Forecaster::cancel() {
    if (worker_) worker_->pose(std::nullopt);
}

std::shared_ptr<const Forecast> Forecaster::answer() const {
    return worker_ ? worker_->answer() : nullptr;
}

bool Forecaster::busy() const {
    return worker_ && worker_->busy();
}

} // namespace topple
