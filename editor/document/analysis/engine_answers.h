#pragma once

#include "scene_index.h"

#include <topple/query.h>

// What the engine says of a few objects. Each is asked of a Space that holds only those, so the level's size costs
// nothing.
namespace topple {

struct Mass {
    double mass = 0;    ///< kg.
    double inertia = 0; ///< kg px², about the centre.
    Vec2 center;
};

/// Remembers each body's mass, so that moving bodies about costs little.
class Scales {
public:
    /// Of the dynamic ones among the bodies, taken as one; the centre is in the world. Unset if they weigh nothing.
    std::optional<Mass> weigh(const Scene& scene, std::span<const Key> bodies);

private:
    struct Entry {
        scene::Body body; ///< With only what bears on its mass.
        Mass local;
    };

    scene::List<scene::Material> materials_;
    std::map<Key, Entry> known_;
};

/// What two shapes would do if they met.
struct Verdict {
    std::optional<InteractionType> type; ///< Unset if they pass through each other unnoticed.
    InteractionRule rule = InteractionRule::Collision;
    Key decider{}; ///< The joint or group, if the rule is about one.

    friend bool operator==(const Verdict&, const Verdict&) = default;
};

/// Unset if the engine refuses what they refer to.
std::optional<Verdict> verdictOn(const SceneIndex& index, Ref first, Ref second);

} // namespace topple
