#pragma once

#include "frame.h"

#include <memory>
#include <variant>

namespace topple {

/// What a player does to a running level. Points are in the world.
namespace input {
/// Takes hold of a dynamic body.
struct Grab {
    Key body{};
    Vec2 point;
};
/// Pulls what is held towards a point.
struct Pull {
    Vec2 target;
};
struct Release {};
} // namespace input

using PlayInput = std::variant<input::Grab, input::Pull, input::Release>;

/// A scene in motion, on whichever thread owns it. It knows no clock: the same inputs before the same steps give
/// the same frames.
class Simulation {
public:
    /// Throws Error if the scene cannot be placed in a Space.
    explicit Simulation(const Scene& scene);
    ~Simulation();

    void apply(const PlayInput& input);
    /// Takes one step, and adds its listener calls to `events`.
    void step(std::vector<PlayEvent>& events);
    Frame frame() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Why a Space would refuse the scene, naming the object; or "" if it can be played.
std::string whyUnplayable(const Scene& scene);

} // namespace topple
