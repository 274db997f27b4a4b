#include "settling.h"

#include "edits.h"

#include <topple/level.h>

namespace topple {
namespace {

constexpr double patience = 60; // s

/// Whatever is not written back must not move, or the rest would be left lying on where it had gone.
void holdOthersStill(Space& space, const Level& level, const Selection& records) {
    for (const BodyId body : space.bodies()) {
        if (space[body].type() == BodyType::Kinematic || !records.contains({Kind::Body, level.keyOf(body)}))
            space[body].setType(BodyType::Static);
    }
    const auto isDynamic = [&](BodyId body) { return space[body].type() == BodyType::Dynamic; };
    for (const JointId joint : space.joints())
        if (std::ranges::none_of(space[joint].bodies(), isDynamic)) space[joint].setActive(false);
}

} // namespace

Scene settled(const Scene& scene, const Selection& records, const std::stop_token& stop) {
    SpaceDef def = scene.space.properties;
    def.sleep = true;
    Space space(def);
    const Level level(space, scene);
    holdOthersStill(space, level, records);

    for (std::vector<BodyId> awake; !(awake = space.awakeBodies()).empty(); space.step(level.stepSeconds())) {
        if (stop.stop_requested()) return scene;
        if (space.elapsed() < patience) continue;
        const BodyId fastest = std::ranges::max(awake, {}, [&](BodyId body) { return length(space[body].velocity()); });
        throw Error("\"" + level.idOf(fastest) +
                    "\" was still moving after a minute; give it something to rest on, or leave it out");
    }

    Scene result = scene;
    for (const Ref ref : records) {
        const scene::Body* record = scene.bodies.find(ref.key);
        if (!record || record->type != BodyType::Dynamic) continue;
        result.bodies.update(ref.key, [&, rested = space[level.body(ref.key)]](scene::Body& body) {
            body.position = tidy(rested.position());
            body.rotation = tidy(rested.rotation());
            body.velocity = {};
            body.angularVel = 0;
        });
    }
    return result;
}

} // namespace topple
