#include "watching.h"

#include "workbench.h"

namespace topple {
namespace {

auto firstFrom(const PlayEvents& events, std::uint64_t step) {
    return std::ranges::lower_bound(events, step, {}, &PlayEvent::step);
}

std::optional<Vec2> middleOf(const Frame& frame, const Selection& records) {
    Vec2 sum;
    double count = 0;
    for (const Ref ref : records) {
        const Frame::Body* body = ref.kind == Kind::Body ? frame.find(ref.key) : nullptr;
        if (!body) continue;
        sum += body->position;
        ++count;
    }
    return count > 0 ? std::optional(sum / count) : std::nullopt;
}

} // namespace

void FollowCamera::update(Workbench& bench) {
    const Frame* frame = bench.playback.frame().get();
    if (!bench.options.follow || !frame) {
        // Stop puts the bodies back, and the view goes with them.
        if (last_ && bench.options.follow) {
            const Aabb home = bench.index().bounds(bench.load().records);
            if (!home.empty()) bench.camera.center = home.center();
        }
        last_.reset();
        return;
    }
    const std::optional<Vec2> middle = middleOf(*frame, bench.load().records);
    if (followed_ != bench.working().selection()) {
        followed_ = bench.working().selection();
        last_.reset();
    }
    // A view that moved with a held body would pull it ever further.
    if (!middle || bench.tool().busy()) return;
    bench.camera.center = last_ ? bench.camera.center + (*middle - *last_) : *middle;
    last_ = middle;
}

std::ranges::subrange<PlayEvents::const_iterator> eventsIn(const PlayEvents& events, std::uint64_t first,
                                                           std::uint64_t last) {
    return {firstFrom(events, first), firstFrom(events, std::max(first, last + 1))};
}

std::optional<std::uint64_t> previousEvent(const Playback& playback) {
    if (!playback.frame()) return std::nullopt;
    const auto from = firstFrom(playback.events(), playback.frame()->step);
    return from == playback.events().begin() ? std::nullopt : std::optional(std::prev(from)->step);
}

std::optional<std::uint64_t> nextEvent(const Playback& playback) {
    if (!playback.frame()) return std::nullopt;
    const auto next = firstFrom(playback.events(), playback.frame()->step + 1);
    return next == playback.events().end() ? std::nullopt : std::optional(next->step);
}

std::optional<std::uint64_t> eventNear(const PlayEvents& events, std::uint64_t step, std::uint64_t reach) {
    const auto after = firstFrom(events, step);
    std::optional<std::uint64_t> found;
    if (after != events.end() && after->step - step <= reach) {
        found = after->step;
        reach = after->step - step;
    }
    if (after != events.begin() && step - std::prev(after)->step <= reach) found = std::prev(after)->step;
    return found;
}

} // namespace topple
