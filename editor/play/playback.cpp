#include "playback.h"

#include "playback_run.h"

namespace topple {
namespace {

/// Pixels. A body that has gone further in one step was put there, and is not shown on the way.
constexpr double teleport = 200;

Frame between(const Frame& from, Frame to, double share) {
    auto before = from.bodies.begin();
    for (Frame::Body& body : to.bodies) {
        while (before != from.bodies.end() && before->key < body.key) ++before;
        if (before == from.bodies.end()) break;
        if (before->key != body.key || length(body.position - before->position) > teleport) continue;
        body.position = before->position + (body.position - before->position) * share;
        body.rotation = std::lerp(before->rotation, body.rotation, share);
        body.z = std::lerp(before->z, body.z, share);
    }
    return to;
}

} // namespace

Playback::Playback(std::function<void()> wake) : wake_(std::move(wake)) {}

Playback::~Playback() = default;

void Playback::observe(Observer observer) {
    observer_ = std::move(observer);
    if (run_) run_->order(Run::Order(std::in_place_type<Observer>, observer_));
}

void Playback::setSpeed(double speed) {
    speed_ = speed;
    if (state_ == State::Playing) run_->setPace(speed_);
}

void Playback::start(const Scene& scene, std::optional<std::vector<Stamped>> log) {
    if (run_) return;
    played_ = true;
    started_ = scene;
    run_ = std::make_unique<Run>(scene, scripts_, std::move(log), observer_, wake_);
}

void Playback::play(const Scene& scene) {
    start(scene);
    state_ = State::Playing;
    run_->setPace(speed_);
}

void Playback::replay(const Scene& scene, std::vector<Stamped> log) {
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): it may be the frame's, which stopping drops.
    const Scene kept = scene;
    stop();
    start(kept, std::move(log));
    play(kept);
}

void Playback::pause() {
    if (!run_) return;
    state_ = State::Paused;
    run_->setPace(0);
    frame_ = newest_;
    previous_.reset();
}

void Playback::step(const Scene& scene) {
    start(scene);
    pause();
    run_->order(Run::Forward{});
}

void Playback::stepBack() {
    pause();
    if (run_) run_->order(Run::Back{});
}

void Playback::seek(std::uint64_t step) {
    pause();
    if (run_) run_->order(Run::Seek{step});
}

void Playback::stop() {
    std::erase_if(ending_, [](const std::unique_ptr<Run>& run) { return run->ended(); });
    if (!run_) return;
    run_->quit();
    ending_.push_back(std::move(run_));
    state_ = State::Stopped;
    frame_ = newest_ = previous_ = nullptr;
    end_ = 0;
    log_ = {};
    events_ = {};
    ++eventsRevision_;
}

void Playback::send(const PlayInput& input) {
    if (run_) run_->order(Run::Order(std::in_place_type<PlayInput>, input));
}

Playback::News Playback::poll() {
    if (!run_) return {};
    Run::Results results = run_->collect();
    if (!results.announced) return {};
    News news{.failure = std::move(results.failure)};
    std::ranges::move(results.observations, std::back_inserter(news.observations));
    end_ = results.end;
    if (results.frame) {
        // A run's first frame follows on from nothing that was told.
        if (!newest_) news.rewound = std::exchange(eventsToldTo_, 0) > 0;
        frame_ = newest_ = std::move(results.frame);
        previous_ = state_ == State::Playing ? std::move(results.previous) : nullptr;
        made_ = results.made;
    }
    for (Timeline::Changes& changes : results.changes) {
        if (changes.cutAfter) {
            log_.erase(firstAfter(log_, *changes.cutAfter), log_.end());
            events_.erase(firstAfter(events_, *changes.cutAfter), events_.end());
            news.rewound = news.rewound || *changes.cutAfter < eventsToldTo_;
        }
        if (changes.cutAfter || !changes.events.empty()) ++eventsRevision_;
        std::ranges::move(changes.inputs, std::back_inserter(log_));
        std::ranges::move(changes.events, std::back_inserter(events_));
    }
    while (events_.size() > maxEventsKept) events_.pop_front();
    if (newest_) tellEvents(news);
    if (!news.failure.empty()) stop();
    return news;
}

void Playback::tellEvents(News& news) {
    news.rewound = news.rewound || newest_->step < eventsToldTo_;
    const auto last = firstAfter(events_, newest_->step);
    const auto first = news.rewound ? events_.begin() : firstAfter(events_, eventsToldTo_);
    news.events.assign(last - std::min<std::ptrdiff_t>(last - first, maxEvents), last);
    eventsToldTo_ = newest_->step;
}

bool Playback::blend(Clock::time_point now) {
    if (!previous_) return false;
    const double share = std::chrono::duration<double>(now - made_).count() * speed_ * newest_->scene.space.stepRate;
    if (share < 1) {
        frame_ = std::make_shared<const Frame>(between(*previous_, *newest_, std::max(share, 0.0)));
        return true;
    }
    frame_ = newest_;
    previous_.reset();
    return false;
}

} // namespace topple
