#include "simulation.h"

#include <topple/error.h>
#include <topple/level.h>

namespace topple {
namespace {

/// The hand is a stiff spring, with a limit that keeps it from forcing a body through a wall or tearing joints.
constexpr double handFrequency = 6;     // Hz
constexpr double handStrength = 40'000; // px/s² that it can give the body

template <class Record>
std::vector<Key> sortedKeys(const scene::List<Record>& list) {
    std::vector<Key> keys;
    keys.reserve(list.size());
    for (const Record& record : list) keys.push_back(record.key);
    std::ranges::sort(keys);
    return keys;
}

} // namespace

struct Simulation::State {
    explicit State(const Scene& scene) : space(scene.space.properties), level(space, scene) {
        for (const Key key : sortedKeys(scene.bodies)) bodies.emplace_back(key, level.body(key));
        for (const Key key : sortedKeys(scene.joints)) joints.emplace_back(key, level.joint(key));
        for (const scene::Listener& listener : scene.listeners) listen(listener);
    }

    void listen(const scene::Listener& listener) {
        const ListenerId id = level.listener(listener.id);
        const auto note = [this, name = listener.id, event = listener.event](std::string first, std::string second) {
            events.push_back({step, event, name, std::move(first), std::move(second)});
        };
        if (listener.event == CbEvent::Pre) {
            space.setPreHandler(id, [this, note, answer = level.preHandler(listener.id)](auto&& call) {
                note(level.idOf(call.first), level.idOf(call.second));
                return answer(call);
            });
        } else {
            space.setHandler(id, [this, note](const Callback& call) {
                note(call.joint ? level.idOf(call.joint) : level.idOf(call.first), level.idOf(call.second));
            });
        }
    }

    void operator()(const input::Grab& grab) {
        (*this)(input::Release{});
        const BodyId id = level.body(grab.body);
        if (!space.contains(id) || space[id].type() != BodyType::Dynamic) return;
        hand =
            space.addJoint(PivotJoint{space.world(), id, grab.point, space[id].toLocal(grab.point)},
                           {.stiff = false, .frequency = handFrequency, .maxForce = handStrength * space[id].mass()});
    }

    void operator()(const input::Pull& pull) {
        if (!space.contains(hand)) return;
        auto pivot = space[hand].as<PivotJoint>();
        pivot.anchor1 = pull.target;
        space[hand].set(pivot);
    }

    void operator()(const input::Release&) {
        if (space.contains(hand)) space.remove(hand);
    }

    Space space;
    Level level;
    std::vector<std::pair<Key, BodyId>> bodies;
    std::vector<std::pair<Key, JointId>> joints;
    JointId hand;
    std::uint64_t step = 0;
    std::vector<PlayEvent> events;
};

Simulation::Simulation(const Scene& scene) : state_(std::make_unique<State>(scene)) {}

Simulation::~Simulation() = default;

void Simulation::apply(const PlayInput& input) {
    std::visit(*state_, input);
}

void Simulation::step(std::vector<PlayEvent>& events) {
    ++state_->step;
    state_->space.step(state_->level.stepSeconds());
    std::ranges::move(state_->events, std::back_inserter(events));
    state_->events.clear();
}

Frame Simulation::frame() const {
    const Space& space = state_->space;
    Frame frame{.step = state_->step};
    frame.bodies.reserve(state_->bodies.size());
    for (const auto& [key, id] : state_->bodies) {
        if (!space.contains(id)) continue;
        const Body body = space[id];
        frame.bodies.push_back({key, body.position(), body.rotation(), body.sleeping()});
    }
    for (const auto& [key, id] : state_->joints)
        if (!space.contains(id) || !space[id].active()) frame.idleJoints.push_back(key);
    return frame;
}

std::string whyUnplayable(const Scene& scene) {
    try {
        const Simulation trial(scene);
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

} // namespace topple
