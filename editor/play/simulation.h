#pragma once

#include "play_input.h"
#include "scripts.h"

namespace topple {

/// A Game with a player's hand on it and its scripts running, on whichever thread owns it. It knows no clock: the same
/// inputs before the same steps give the same frames.
class Simulation {
public:
    /// All that it needs to go on from between two steps.
    struct Snapshot {
        Game game;
        JointId hand;
        input::Mouse mouse;
        Scripts::Saved scripts;
    };

    /// Throws Error if the scene cannot be placed in a Space, or its scripts cannot be loaded.
    explicit Simulation(const Scene& scene, const ScriptLoader& loadScripts = {});

    void apply(const PlayInput& input);
    /// Takes one step. `game().events()` has its listener calls.
    void step();
    /// The same, and adds those calls to `events` by name.
    void step(std::vector<PlayEvent>& events);
    /// Adds the last step's listener calls to `events`.
    void nameEvents(std::vector<PlayEvent>& events) const;
    Frame frame();

    Game& game() { return game_; }
    const Game& game() const { return game_; }
    const input::Mouse& mouse() const { return mouse_; }

    Snapshot save() const;
    /// The snapshot must be one of its own.
    void restore(const Snapshot& snapshot);

private:
    void take(const input::Grab& grab);
    void take(const input::Pull& pull);
    void take(const input::Release& release);
    void take(const input::Button& button) { game_.setKey(button.name, button.down); }
    void take(const input::Mouse& mouse) { mouse_ = mouse; }
    void take(const input::Blast& blast);
    void take(const input::Edit& edit);

    Game game_;
    JointId hand_;
    input::Mouse mouse_;
    Frame::EditReport lastEdit_;
    std::unique_ptr<Scripts> scripts_;
};

/// Why a Space would refuse the scene, naming the object; or "" if it can be played.
std::string whyUnplayable(const Scene& scene);

} // namespace topple
