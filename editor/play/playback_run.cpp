#include "playback_run.h"

namespace topple {
namespace {

/// A seek gets this long before a newer one may cut in, or else a quick drag would show nothing at all.
constexpr std::chrono::milliseconds seekPatience{100};

/// Whether it changes nothing but the controls, which the next step will show.
bool isControl(const PlayInput& input) {
    return std::holds_alternative<input::Button>(input) || std::holds_alternative<input::Mouse>(input) ||
           std::holds_alternative<input::Grab>(input) || std::holds_alternative<input::Pull>(input) ||
           std::holds_alternative<input::Release>(input);
}

} // namespace

Playback::Run::Run(Scene scene, ScriptLoader scripts, std::optional<std::vector<Stamped>> log, Observer observer,
                   std::function<void()> wake)
    : wake_(std::move(wake)),
      observer_(std::move(observer)),
      thread_([this, scene = std::move(scene), scripts = std::move(scripts), log = std::move(log)]() mutable {
          try {
              Timeline timeline(scene, scripts, std::move(log));
              run(timeline, scene.space.stepRate);
          } catch (const std::exception& error) {
              std::unique_lock lock(mutex_);
              results_.failure = error.what();
              announce(lock);
          }
          ended_ = true;
      }) {}

Playback::Run::~Run() {
    quit();
    thread_.join();
}

void Playback::Run::order(Order order) {
    const std::scoped_lock lock(mutex_);
    if (std::holds_alternative<Seek>(order)) {
        auto waiting = orders_.end();
        while (waiting != orders_.begin()) {
            const auto* input = std::get_if<PlayInput>(&*--waiting);
            if (input && Controls::isDeliberate(*input)) break;
            if (!input && !std::holds_alternative<Observer>(*waiting)) waiting = orders_.erase(waiting);
        }
    }
    if (std::holds_alternative<Back>(order) && !orders_.empty() && std::holds_alternative<Back>(orders_.back())) {
        ++std::get<Back>(orders_.back()).steps;
    } else {
        orders_.push_back(std::move(order));
    }
    ordered_.notify_one();
}

void Playback::Run::setPace(double pace) {
    const std::scoped_lock lock(mutex_);
    pace_ = pace;
    ordered_.notify_one();
}

void Playback::Run::quit() {
    const std::scoped_lock lock(mutex_);
    quit_ = true;
    ordered_.notify_one();
}

Playback::Run::Results Playback::Run::collect() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(results_, {});
}

void Playback::Run::run(Timeline& timeline, double stepRate) {
    publish(timeline, true);
    while (std::optional<Job> job = await(stepRate)) {
        if (Order* order = std::get_if<Order>(&*job)) {
            publish(timeline, obey(timeline, *order));
        } else {
            timeline.step();
            publish(timeline, true, true);
        }
    }
}

std::optional<Playback::Run::Job> Playback::Run::await(double stepRate) {
    std::unique_lock lock(mutex_);
    while (!quit_) {
        if (!orders_.empty()) {
            Job job(std::in_place_type<Order>, std::move(orders_.front()));
            orders_.pop_front();
            return job;
        }
        if (pace_ == 0) {
            ordered_.wait(lock);
            continue;
        }
        const std::chrono::duration<double> seconds(std::min(1 / (stepRate * pace_), 3600.0));
        const auto period = std::chrono::duration_cast<Clock::duration>(seconds);
        const Clock::time_point due = lastTick_ + period;
        const Clock::time_point now = Clock::now();
        if (now >= due) {
            // Time that has been lost is not made up, or a slow scene would never catch up.
            lastTick_ = now - due < period ? due : now;
            return Tick{};
        }
        ordered_.wait_until(lock, due);
    }
    return std::nullopt;
}

bool Playback::Run::obey(Timeline& timeline, Order& order) {
    if (const auto* input = std::get_if<PlayInput>(&order)) {
        timeline.apply(*input);
        return !isControl(*input);
    }
    if (auto* observer = std::get_if<Observer>(&order)) {
        observer_ = std::move(*observer);
        return bool(observer_);
    }
    if (const auto* to = std::get_if<Seek>(&order)) {
        seek(timeline, to->step);
    } else if (const auto* back = std::get_if<Back>(&order)) {
        seek(timeline, timeline.now() - std::min(back->steps, timeline.now()));
    } else {
        timeline.step();
    }
    return true;
}

void Playback::Run::seek(Timeline& timeline, std::uint64_t step) {
    while (true) {
        const Clock::time_point limit = Clock::now() + seekPatience;
        timeline.seek(step, [&] { return quit_ || Clock::now() > limit; });
        if (timeline.now() == step || quit_) return;
        {
            const std::scoped_lock lock(mutex_);
            for (const Order& waiting : orders_) {
                if (std::holds_alternative<Seek>(waiting)) return;
                if (const auto* input = std::get_if<PlayInput>(&waiting); input && Controls::isDeliberate(*input))
                    break;
            }
        }
        // Breaking new ground can take long, and is worth watching.
        if (timeline.now() == timeline.end()) publish(timeline, true);
    }
}

void Playback::Run::publish(Timeline& timeline, bool show, bool played) {
    Timeline::Changes changes = timeline.takeChanges();
    const bool changed = changes.cutAfter || !changes.inputs.empty() || !changes.events.empty();
    if (quit_ || !(show || changed)) return;

    std::shared_ptr<const Frame> previous;
    std::optional<Observation> observation;
    if (show) {
        previous = std::exchange(shown_, std::make_shared<const Frame>(timeline.simulation().frame()));
        if (!played || previous->bodies == shown_->bodies) previous.reset();
        if (observer_) observation.emplace(Observation{timeline.now(), observer_(timeline.simulation())});
    }

    std::unique_lock lock(mutex_);
    if (show) {
        results_.frame = shown_;
        results_.previous = std::move(previous);
        results_.made = Clock::now();
    }
    results_.end = timeline.end();
    if (changed) results_.changes.push_back(std::move(changes));
    if (observation) results_.observations.push_back(std::move(*observation));
    if (results_.observations.size() > maxEvents) results_.observations.pop_front();
    announce(lock);
}

void Playback::Run::announce(std::unique_lock<std::mutex>& lock) {
    const bool announced = std::exchange(results_.announced, true);
    lock.unlock();
    if (!announced && wake_) wake_();
}

} // namespace topple
