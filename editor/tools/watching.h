#pragma once

#include "playback.h"

// Getting about a run: in space with the camera, and in time by its events.
namespace topple {

class Workbench;

/// Keeps the selected bodies of a running level in the middle of the view, if the options say so.
class FollowCamera {
public:
    /// To be called whenever the frame on show may have changed. The view can still be panned and zoomed meanwhile.
    void update(Workbench& bench);

private:
    Selection followed_;
    std::optional<Vec2> last_; ///< Where they were.
};

using PlayEvents = std::deque<PlayEvent>;

/// The events from step `first` to step `last`.
std::ranges::subrange<PlayEvents::const_iterator> eventsIn(const PlayEvents& events, std::uint64_t first,
                                                           std::uint64_t last);
/// The step of the nearest event before the frame on show, or after it.
std::optional<std::uint64_t> previousEvent(const Playback& playback);
std::optional<std::uint64_t> nextEvent(const Playback& playback);
/// The step of the event that is nearest to `step`, if that is within `reach`.
std::optional<std::uint64_t> eventNear(const PlayEvents& events, std::uint64_t step, std::uint64_t reach);

} // namespace topple
