#include "timeline.h"

#include <chrono>

namespace topple {

Timeline::Timeline(const Scene& scene, const ScriptLoader& scripts, std::optional<std::vector<Stamped>> recording,
                   const KeyframeLimits& limits)
    : simulation_(scene, scripts), keyframes_(limits), following_(recording.has_value()) {
    if (recording) log_ = std::move(*recording);
    std::ranges::stable_sort(log_, {}, &Stamped::step);
    changes_.inputs = log_;
    keyframes_.pass(simulation_, 0, 0);
    applyRecorded();
}

void Timeline::apply(const PlayInput& input) {
    if (replaying() && Controls::isDeliberate(input)) cutFuture();
    if (!replaying()) {
        handOver();
        record(input);
    }
    playerAhead_ = replaying();
    player_.note(input);
}

void Timeline::step() {
    using Clock = std::chrono::steady_clock;
    if (!replaying()) handOver();
    const Clock::time_point start = Clock::now();
    stepEvents_.clear();
    simulation_.step(stepEvents_);
    if (++now_ > end_) {
        end_ = now_;
        for (PlayEvent& event : stepEvents_) event.step = now_;
        std::ranges::move(stepEvents_, std::back_inserter(changes_.events));
    }
    keyframes_.pass(simulation_, now_, std::chrono::duration<double>(Clock::now() - start).count());
    applyRecorded();
}

void Timeline::seek(std::uint64_t step, const std::function<bool()>& giveUp) {
    if (const std::uint64_t keyframe = keyframes_.lastUpTo(step); step < now_ || keyframe > now_) {
        keyframes_.restore(simulation_, keyframe);
        now_ = keyframe;
        applied_ = std::ranges::lower_bound(log_, now_, {}, &Stamped::step) - log_.begin();
        applyRecorded();
    }
    while (now_ < step) {
        this->step();
        if (giveUp && giveUp()) return;
    }
}

void Timeline::applyRecorded() {
    for (; applied_ < log_.size() && log_[applied_].step == now_; ++applied_) simulation_.apply(log_[applied_].input);
}

void Timeline::record(const PlayInput& input) {
    simulation_.apply(input);
    log_.push_back({now_, input});
    changes_.inputs.push_back(log_.back());
    ++applied_;
}

void Timeline::cutFuture() {
    const auto ahead = [this](const auto& item) { return item.step > now_; };
    std::erase_if(log_, ahead);
    std::erase_if(changes_.inputs, ahead);
    std::erase_if(changes_.events, ahead);
    changes_.cutAfter = std::min(changes_.cutAfter.value_or(now_), now_);
    keyframes_.dropAfter(now_);
    end_ = now_;
    following_ = false;
    playerAhead_ = true;
}

void Timeline::handOver() {
    if (!std::exchange(playerAhead_, false)) return;
    Controls recorded;
    for (const Stamped& stamped : log_) recorded.note(stamped.input);
    for (const PlayInput& change : recorded.changesTo(player_)) record(change);
}

} // namespace topple
