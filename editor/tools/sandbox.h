#pragma once

#include "document.h"
#include "playback.h"

namespace topple {

/// Stands in for the document while the level runs. Tools and the inspector edit `scratch`, which shows the running
/// level, and each change to it goes to the simulation as an input.
class Sandbox {
public:
    explicit Sandbox(const Document& level);

    Document scratch;

    /// Sends what has changed in `scratch`, and then catches up with the frame. With `everyBody` all are put where they
    /// are, so that they can be picked; otherwise only the selected. Returns why the last change was refused, if it
    /// was.
    std::string keepUp(Playback& playback, bool everyBody);
    /// Gives each of the two documents what has been selected in the other, as far as it has those records.
    void shareSelection(Document& level);
    /// `level` with all that has happened to it up to the frame.
    Scene stateAt(const Frame& frame, Scene level) const;

private:
    /// An edit that no frame shows yet.
    struct Awaited {
        std::uint64_t serial = 0;
        std::uint64_t step = 0;
    };

    void sendChanges(Playback& playback);
    bool isBehind(const Playback& playback, bool everyBody) const;

    Scene start_;
    Scene sent_; ///< The version of `scratch` that the simulation knows of.
    std::uint64_t serial_ = 0;
    std::optional<Awaited> awaited_;

    std::shared_ptr<const Frame> shown_; ///< With the next two, what `scratch` was last made from.
    bool shownWhole_ = false;
    Selection shownFor_;

    Selection wanted_; ///< It outlasts records that come and go with the timeline.
    Selection inScratch_;
    Selection inLevel_;
};

} // namespace topple
