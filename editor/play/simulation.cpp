#include "simulation.h"

#include "blast.h"

namespace topple {
namespace {

/// The hand is a stiff spring, with a limit that keeps it from forcing a body through a wall or tearing joints.
constexpr double handFrequency = 6;     // Hz
constexpr double handStrength = 40'000; // px/s² that it can give the body

} // namespace

Simulation::Simulation(const Scene& scene, const ScriptLoader& loadScripts)
    : game_(scene), scripts_(loadScripts ? loadScripts(scene) : nullptr) {}

void Simulation::apply(const PlayInput& input) {
    std::visit([this](const auto& given) { take(given); }, input);
}

void Simulation::take(const input::Grab& grab) {
    take(input::Release{});
    Space& space = game_.space();
    const BodyId id = game_.level().body(grab.body);
    if (!space.contains(id) || space[id].type() != BodyType::Dynamic) return;
    hand_ = space.addJoint(PivotJoint{space.world(), id, grab.point, space[id].toLocal(grab.point)},
                           {.stiff = false, .frequency = handFrequency, .maxForce = handStrength * space[id].mass()});
}

void Simulation::take(const input::Pull& pull) {
    Space& space = game_.space();
    if (!space.contains(hand_)) return;
    auto pivot = space[hand_].as<PivotJoint>();
    pivot.anchor1 = pull.target;
    space[hand_].set(pivot);
}

void Simulation::take(const input::Release&) {
    if (game_.space().contains(hand_)) game_.space().remove(hand_);
}

void Simulation::take(const input::Blast& blast) {
    setOff(blast, game_.space());
}

void Simulation::take(const input::Edit& edit) {
    lastEdit_ = {edit.serial};
    try {
        game_.update(*edit.before, *edit.after);
    } catch (const Error& error) {
        lastEdit_.refusal = error.what();
    }
    const Space& space = game_.space();
    if (space.contains(hand_) && space[space[hand_].as<PivotJoint>().body2].type() != BodyType::Dynamic)
        take(input::Release{});
}

void Simulation::step() {
    const std::uint64_t restarts = game_.restarts();
    if (scripts_) scripts_->beforeStep(*this);
    game_.step();
    if (game_.restarts() != restarts) hand_ = {};
    if (scripts_) scripts_->afterStep(*this);
}

void Simulation::step(std::vector<PlayEvent>& events) {
    step();
    nameEvents(events);
}

void Simulation::nameEvents(std::vector<PlayEvent>& events) const {
    const Level& level = game_.level();
    for (const Game::Event& event : game_.events()) {
        const scene::Listener& listener = *level.scene().listeners.find(event.listener);
        events.push_back({game_.steps(), listener.event, listener.id,
                          event.joint ? level.idOf(event.joint) : level.idOf(event.first), level.idOf(event.second)});
    }
}

Frame Simulation::frame() {
    const Space& space = game_.space();
    const Level& level = game_.level();
    Frame frame{.step = game_.steps(),
                .scene = level.scene(),
                .counters = game_.counters(),
                .message = game_.message(),
                .outcome = game_.outcome(),
                .lastEdit = lastEdit_};
    frame.bodies.reserve(frame.scene.bodies.size());
    for (const scene::Body& record : frame.scene.bodies) {
        const BodyId id = level.body(record.key);
        if (!space.contains(id)) continue;
        const Body body = space[id];
        if (body.parked()) frame.parked = record.key;
        frame.bodies.push_back({record.key, body.position(), body.rotation(), body.sleeping(), record.z,
                                body.velocity(), body.angularVel()});
    }
    for (const scene::Joint& record : frame.scene.joints) {
        const JointId id = level.joint(record.key);
        if (!space.contains(id) || !space[id].active()) frame.idleJoints.push_back(record.key);
    }
    std::ranges::sort(frame.bodies, {}, &Frame::Body::key);
    std::ranges::sort(frame.idleJoints);
    if (scripts_) scripts_->describe(*this, frame);
    return frame;
}

Simulation::Snapshot Simulation::save() const {
    return {game_, hand_, mouse_, scripts_ ? scripts_->save() : nullptr};
}

void Simulation::restore(const Snapshot& snapshot) {
    game_ = snapshot.game;
    hand_ = snapshot.hand;
    mouse_ = snapshot.mouse;
    if (scripts_) scripts_->restore(*this, snapshot.scripts);
}

std::string whyUnplayable(const Scene& scene) {
    try {
        const Game trial(scene);
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

} // namespace topple
