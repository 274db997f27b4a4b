#include "game_state.h"

#include "scene_changes.h"

namespace topple {

void Game::update(const Scene& before, const Scene& after) {
    State& state = *state_;
    const Scene was = state.level.scene();
    state.level.update(state.space, before, after);
    const Scene& now = state.level.scene();

    for (const auto& change : now.listeners.changesSince(was.listeners)) {
        if (change.after) {
            // The game may have removed it from the Space.
            if (state.space.contains(state.level.listener(change.key))) state.listen(*change.after);
        } else {
            std::erase_if(state.events, [&](const Event& event) { return event.listener == change.key; });
        }
    }
    for (const auto& change : now.joints.changesSince(was.joints)) {
        if (change.before && change.after && change.before->rate != change.after->rate)
            state.book.forgetDrive(state.level.joint(change.key));
    }
    for (const auto& change : now.rules.changesSince(was.rules)) {
        if (change.after && change.after->type == scene::Action::Count) state.book.counters[change.after->counter];
    }
}

scene::Key Game::spawn(scene::Key prefab, Vec2 position, double rotation) {
    const Scene before = level().scene();
    Scene after = before;
    const scene::Key copy = scene::addCopy(after, prefab, position, rotation);
    update(before, after);
    return copy;
}

} // namespace topple
