#include "playback.h"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

namespace topple {

/// The simulation thread, and the two mailboxes through which alone it is reached.
class Playback::Run {
public:
    struct Orders {
        bool playing = false;
        bool quit = false;
        int singleSteps = 0;
        std::vector<PlayInput> inputs;
    };
    struct Results {
        std::shared_ptr<const Frame> frame;
        News news;
        bool announced = false;
    };

    Run(const Scene& scene, const ScriptLoader& scripts, std::function<void()> wake)
        : wake_(std::move(wake)), thread_(&Run::run, this, scene, scripts) {}

    ~Run() {
        order([](Orders& orders) { orders.quit = true; });
        thread_.join();
    }

    template <class Change>
    void order(Change&& change) {
        const std::scoped_lock lock(mutex_);
        change(orders_);
        ordered_.notify_one();
    }

    Results collect() {
        const std::scoped_lock lock(mutex_);
        return std::exchange(results_, {});
    }

private:
    using Clock = std::chrono::steady_clock;

    void run(const Scene& scene, const ScriptLoader& scripts) {
        try {
            Simulation simulation(scene, scripts);
            publish(std::make_shared<const Frame>(simulation.frame()), {});
            const std::chrono::duration<double> period(std::min(1 / scene.space.stepRate, 3600.0));
            Clock::time_point due = Clock::now();
            while (const auto inputs = awaitStep(due)) {
                // Time that has been lost is not made up, or a slow scene would never catch up.
                due = std::max(due + std::chrono::duration_cast<Clock::duration>(period), Clock::now());
                for (const PlayInput& input : *inputs) simulation.apply(input);
                News news;
                simulation.step(news.events);
                publish(std::make_shared<const Frame>(simulation.frame()), std::move(news));
            }
        } catch (const std::exception& error) {
            publish(nullptr, {.failure = error.what()});
        }
    }

    /// Sleeps until a step is due, and returns the inputs that come before it; or nothing, to end the run.
    std::optional<std::vector<PlayInput>> awaitStep(Clock::time_point& due) {
        std::unique_lock lock(mutex_);
        while (!orders_.quit) {
            if (orders_.singleSteps > 0) {
                --orders_.singleSteps;
                due = Clock::now();
            } else if (!orders_.playing) {
                ordered_.wait(lock);
                continue;
            } else if (Clock::now() < due) {
                ordered_.wait_until(lock, due);
                continue;
            }
            return std::exchange(orders_.inputs, {});
        }
        return std::nullopt;
    }

    void publish(std::shared_ptr<const Frame> frame, News news) {
        std::unique_lock lock(mutex_);
        results_.frame = std::move(frame);
        results_.news.failure = std::move(news.failure);
        auto& events = results_.news.events;
        std::ranges::move(news.events, std::back_inserter(events));
        if (events.size() > maxEvents) events.erase(events.begin(), events.end() - maxEvents);
        const bool announced = std::exchange(results_.announced, true);
        lock.unlock();
        if (!announced && wake_) wake_();
    }

    std::function<void()> wake_;
    std::mutex mutex_;
    std::condition_variable ordered_;
    Orders orders_;
    Results results_;
    std::thread thread_; ///< Last, so that all it uses is there when it starts.
};

Playback::Playback(std::function<void()> wake) : wake_(std::move(wake)) {}

Playback::~Playback() = default;

void Playback::start(const Scene& scene) {
    if (!run_) run_ = std::make_unique<Run>(scene, scripts_, wake_);
}

void Playback::play(const Scene& scene) {
    start(scene);
    state_ = State::Playing;
    run_->order([](Run::Orders& orders) { orders.playing = true; });
}

void Playback::pause() {
    if (!run_) return;
    state_ = State::Paused;
    run_->order([](Run::Orders& orders) { orders.playing = false; });
}

void Playback::step(const Scene& scene) {
    start(scene);
    pause();
    run_->order([](Run::Orders& orders) { ++orders.singleSteps; });
}

void Playback::stop() {
    run_.reset();
    frame_.reset();
    state_ = State::Stopped;
}

void Playback::send(const PlayInput& input) {
    if (run_) run_->order([&](Run::Orders& orders) { orders.inputs.push_back(input); });
}

Playback::News Playback::poll() {
    if (!run_) return {};
    Run::Results results = run_->collect();
    if (results.frame) frame_ = std::move(results.frame);
    if (!results.news.failure.empty()) stop();
    return std::move(results.news);
}

} // namespace topple
