#include "sandbox.h"

#include "posing.h"
#include "records.h"
#include "scene_changes.h"

namespace topple {
namespace {

/// Posing a large level takes long, so while it plays it is posed less often: this many bodies for each step.
constexpr std::size_t posedPerStep = 500;
/// Steps after which an edit that no frame has shown is taken to have been rewound.
constexpr std::uint64_t longestWait = 120;

} // namespace

Sandbox::Sandbox(const Document& level)
    : scratch({}, level.path()),
      start_(level.scene()),
      sent_(start_),
      wanted_(level.selection()),
      inScratch_(wanted_),
      inLevel_(wanted_) {
    scratch.mirror(start_);
    scratch.select(wanted_);
    scratch.setCurrentLayer(level.currentLayer());
}

// A drag or a scrub acts as it goes, but what a gesture adds waits for its end.
void Sandbox::sendChanges(Playback& playback) {
    const Scene& now = scratch.scene();
    if (scratch.inGesture() && now.lastKey != sent_.lastKey) return;
    if (now != sent_) {
        playback.send(input::Edit{sent_, now, ++serial_});
        awaited_ = {serial_, playback.frame() ? playback.frame()->step : 0};
        shown_.reset();
    }
    sent_ = now;
}

bool Sandbox::isBehind(const Playback& playback, bool everyBody) const {
    if (!shown_ || everyBody != shownWhole_ || (!everyBody && shownFor_ != wanted_)) return true;
    const Frame& frame = *playback.frame();
    if (!everyBody || playback.state() != Playback::State::Playing || frame.step < shown_->step)
        return playback.frame() != shown_;
    return frame.step - shown_->step > frame.bodies.size() / posedPerStep;
}

std::string Sandbox::keepUp(Playback& playback, bool everyBody) {
    sendChanges(playback);
    if (!playback.frame() || scratch.inGesture()) return {};
    const Frame& frame = *playback.frame();
    std::string refusal;
    if (awaited_) {
        if (frame.lastEdit.serial == awaited_->serial) {
            refusal = frame.lastEdit.refusal;
        } else if (frame.step >= awaited_->step && frame.step < awaited_->step + longestWait) {
            return {};
        }
        awaited_.reset();
    }
    if (isBehind(playback, everyBody)) {
        scratch.mirror(everyBody ? sketchAt(frame) : sketchAt(frame, wanted_));
        sent_ = scratch.scene();
        shown_ = playback.frame();
        shownWhole_ = everyBody;
        shownFor_ = wanted_;
        if (Selection left = existingIn(sent_, wanted_); left != inScratch_)
            scratch.select(inScratch_ = std::move(left));
    }
    return refusal;
}

void Sandbox::shareSelection(Document& level) {
    if (scratch.selection() != inScratch_) {
        wanted_ = inScratch_ = scratch.selection();
        level.select(inLevel_ = existingIn(level.scene(), wanted_));
    } else if (level.selection() != inLevel_) {
        wanted_ = inLevel_ = level.selection();
        scratch.select(inScratch_ = existingIn(scratch.scene(), wanted_));
    }
}

// The level may have been changed since it started, and may have given out the keys of what was drawn or spawned.
Scene Sandbox::stateAt(const Frame& frame, Scene level) const {
    scene::applyChanges(level, start_, scene::withKeysAbove(level.lastKey, start_, sceneAt(frame)));
    return level;
}

} // namespace topple
