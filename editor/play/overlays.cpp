#include "overlays.h"

#include "joint_ends.h"

#include <topple/game.h>

#include <set>

namespace topple {
namespace {

/// Takes down what the engine draws, and undoes the scales that it draws at.
class Tracing final : public DebugDraw {
public:
    Tracing(Sketch& sketch, Overlays wanted) : sketch_(sketch), wanted_(wanted) {}

    void line(Vec2 from, Vec2 to, DebugRole role) override {
        switch (role) {
        case DebugRole::Normal: return add(Overlay::Normals, from, unit(to - from));
        case DebugRole::Impulse: return add(Overlay::Impulses, from, to - from);
        case DebugRole::Velocity: return add(Overlay::Velocities, from, (to - from) * 10);
        case DebugRole::Bounds: return add(Overlay::Boxes, from, to - from);
        default: return;
        }
    }

    void point(Vec2 at, DebugRole role) override {
        const Overlay overlay = role == DebugRole::Contact  ? Overlay::Contacts
                                : role == DebugRole::Center ? Overlay::Centers
                                                            : Overlay::Submerged;
        if (wanted_.has(overlay)) sketch_.dots.push_back({overlay, at});
    }

    void fill(std::span<const Vec2> ring, DebugRole) override {
        sketch_.submerged.emplace_back(ring.begin(), ring.end());
    }

private:
    void add(Overlay overlay, Vec2 from, Vec2 value) {
        if (wanted_.has(overlay) && value != Vec2{}) sketch_.vectors.push_back({overlay, from, value});
    }

    Sketch& sketch_;
    Overlays wanted_;
};

void traceEngine(Sketch& sketch, const Space& space, Overlays wanted, const Aabb& view) {
    const DebugOptions options{.view = view,
                               .shapes = false,
                               .joints = false,
                               .contacts = wanted.has(Overlay::Contacts) || wanted.has(Overlay::Normals),
                               .impulses = wanted.has(Overlay::Impulses),
                               .submerged = wanted.has(Overlay::Submerged),
                               .centers = wanted.has(Overlay::Centers),
                               .velocities = wanted.has(Overlay::Velocities),
                               .bounds = wanted.has(Overlay::Boxes)};
    if (!(options.contacts || options.impulses || options.submerged || options.centers || options.velocities ||
          options.bounds))
        return;
    Tracing tracing(sketch, wanted);
    space.draw(tracing, options);
}

/// The mean of the contact points, each weighted by its load.
Vec2 centerOfPressure(const Arbiter& arbiter) {
    const std::vector<Contact> contacts = arbiter.contacts();
    const Contact& first = contacts.front();
    const Contact& last = contacts.back();
    const double load = first.normalImpulse + last.normalImpulse;
    return first.position + (last.position - first.position) * (load > 0 ? last.normalImpulse / load : 0);
}

/// Where a joint holds a body, which is its centre unless the scene gives an anchor.
Vec2 holdOf(const Level& level, JointId joint, const Body& body) {
    if (const scene::Joint* record = level.scene().joints.find(level.keyOf(joint)))
        for (const JointEnd& end : endsOf(*record))
            if (end.member && level.body(end.body) == body.id()) return body.toWorld(end.anchor);
    return body.center();
}

/// A free-body diagram.
void addForces(Sketch& sketch, const Game& game, const Body& body) {
    const Space& space = game.space();
    const auto add = [&](Vec2 at, Vec2 acceleration) {
        if (acceleration != Vec2{}) sketch.vectors.push_back({Overlay::Forces, at, acceleration});
    };
    add(body.center(), space.gravity() * body.gravityScale());
    add(body.center(), body.force() / body.mass());
    const double perImpulse = 1 / (body.mass() * game.level().stepSeconds());
    for (const Arbiter& arbiter : body.arbiters()) {
        if (arbiter.type() == InteractionType::Sensor) continue;
        add(arbiter.type() == InteractionType::Fluid ? arbiter.position() : centerOfPressure(arbiter),
            arbiter.impulseOn(body.id()).linear * perImpulse);
    }
    for (const JointId joint : body.joints())
        if (space[joint].active())
            add(holdOf(game.level(), joint, body), space[joint].impulseOn(body.id()).linear * perImpulse);
}

/// The dynamic bodies that contacts and active joints tie to this one, which comes first.
std::vector<BodyId> islandOf(const Space& space, BodyId start) {
    std::vector<BodyId> island{start};
    std::set<BodyId> found{start};
    const auto reach = [&](BodyId other) {
        if (space[other].type() == BodyType::Dynamic && found.insert(other).second) island.push_back(other);
    };
    for (std::size_t next = 0; next < island.size();) {
        const Body body = space[island[next++]];
        for (const Arbiter& arbiter : body.arbiters())
            if (arbiter.type() == InteractionType::Collision && !arbiter.ignored())
                reach(arbiter.body1() == body.id() ? arbiter.body2() : arbiter.body1());
        for (const JointId joint : body.joints())
            if (space[joint].active()) std::ranges::for_each(space[joint].bodies(), reach);
    }
    return island;
}

void addIslands(Sketch& sketch, const Game& game, std::span<const BodyId> bodies) {
    std::map<BodyId, std::uint32_t> islands;
    for (const BodyId body : bodies) {
        if (!islands.contains(body)) {
            const std::vector<BodyId> members = islandOf(game.space(), body);
            const std::uint32_t name = std::ranges::min(members).index;
            for (const BodyId member : members) islands[member] = name;
        }
        sketch.islands.push_back({game.level().keyOf(body), islands[body]});
    }
}

void addLoads(Sketch& sketch, const Game& game, const Aabb& view) {
    const Space& space = game.space();
    const Level& level = game.level();
    const std::function<Transform(Key)> pose = [&](Key key) {
        return space.contains(level.body(key)) ? space[level.body(key)].transform() : Transform{};
    };
    for (const scene::Joint& record : level.scene().joints) {
        const JointId id = level.joint(record.key);
        if (!space.contains(id) || !space[id].active()) continue;
        Sketch::Load load{record.key, placesOf(record, pose), space[id].impulse() / level.stepSeconds()};
        if (!bounds(load.places).overlaps(view)) continue;
        const JointSettings settings = space[id].settings();
        if (settings.breakUnderForce && settings.maxForce > 0 && settings.maxForce < infinity)
            load.share = load.force / settings.maxForce;
        sketch.loads.push_back(std::move(load));
    }
}

std::vector<BodyId> dynamicBodiesIn(const Space& space, const Aabb& view) {
    constexpr double reach = 4e8; // A probe must lie within 1e9 px of the origin.
    const auto inReach = [=](Vec2 v) { return Vec2{std::clamp(v.x, -reach, reach), std::clamp(v.y, -reach, reach)}; };
    const Aabb area = Aabb{inReach(view.min), inReach(view.max)}.inflated(1);
    std::vector<BodyId> bodies = space.bodiesIn({Box{area.size()}, area.center()});
    std::erase_if(bodies, [&](BodyId body) { return space[body].type() != BodyType::Dynamic; });
    return bodies;
}

} // namespace

Sketch sketch(const Game& game, Overlays overlays, const Aabb& view) {
    Sketch made;
    if (view.empty()) return made;
    const Space& space = game.space();
    traceEngine(made, space, overlays, view);
    if (overlays.has(Overlay::JointLoad)) addLoads(made, game, view);
    if (!overlays.has(Overlay::Forces) && !overlays.has(Overlay::Sleep) && !overlays.has(Overlay::Islands)) return made;

    const std::vector<BodyId> bodies = dynamicBodiesIn(space, view);
    if (overlays.has(Overlay::Islands)) addIslands(made, game, bodies);
    for (const BodyId id : bodies) {
        const Body body = space[id];
        if (overlays.has(Overlay::Forces) && body.mass() > 0) addForces(made, game, body);
        if (overlays.has(Overlay::Sleep) && body.sleeping()) made.sleepers.push_back(game.level().keyOf(id));
    }
    return made;
}

} // namespace topple
