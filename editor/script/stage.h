#pragma once

#include "simulation.h"

#include <set>

namespace topple {

/// What the calls of scripts act on.
struct ScriptStage {
    struct Depth {
        double z = 0;
        double speed = 0;
        double acceleration = 0;
    };

    /// What they have set that a Game does not hold. A copy is a snapshot.
    struct State {
        std::map<Key, Depth> depths;
        std::set<Key> unphysical;
        std::vector<Mark> marks;
        bool mouseWasDown = false;
    };

    Game& game() const { return simulation->game(); }
    Space& space() const { return game().space(); }
    const Level& level() const { return game().level(); }
    const Scene& scene() const { return level().scene(); }

    /// Whether the body, a shape of it or a compound round it has the CbType. It may have been removed.
    bool hasCbType(Key body, Key cbType) const;
    /// Makes the body's shapes sensors if it is `unphysical`, and otherwise what the scene says.
    void applyPhysical(Key body) const;

    Simulation* simulation = nullptr; ///< Null until the first step.
    State state;
    bool inPreListener = false;
    bool drawing = false;
};

} // namespace topple
