#include "blast.h"

namespace topple {

void setOff(const input::Blast& blast, Space& space) {
    if (!(blast.radius > 0)) return;
    const auto isWall = [&](ShapeId shape) { return space[space[shape].body()].type() == BodyType::Static; };
    for (const BodyId id : space.bodiesIn({Circle{blast.radius}, blast.point})) {
        Body body = space[id];
        const Vec2 away = body.center() - blast.point;
        if (body.type() != BodyType::Dynamic || away == Vec2{}) continue;

        // Measured to its near side, or a large body would hardly feel a blast that touches it.
        double distance = 0;
        if (!body.contains(blast.point)) {
            const auto isOwn = [&](ShapeId shape) { return space[shape].body() == id; };
            const auto hit = space.rayCast({blast.point, away, length(away)}, {.accept = isOwn});
            distance = hit ? hit->distance : length(away);
        }
        if (distance >= blast.radius) continue;
        if (distance > 0 && space.rayCast({blast.point, away, distance}, {.solidOnly = true, .accept = isWall}))
            continue;
        body.applyImpulse(unit(away) * (body.mass() * blast.strength * (1 - distance / blast.radius)));
    }
}

} // namespace topple
