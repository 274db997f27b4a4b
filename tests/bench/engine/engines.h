#pragma once

#include <topple/scene.h>
#include <topple/space.h>

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

namespace topple::bench {

struct Pose {
    Vec2 position;       ///< px, of the body's own origin.
    double rotation = 0; ///< Radians; some engines wrap it.
};

/// One scene running in one engine.
class Simulation {
public:
    Simulation() = default;
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;
    virtual ~Simulation() = default;

    virtual void step(double seconds) = 0;
    /// `body` is a place in the scene's list.
    virtual Pose pose(std::size_t body) const = 0;
    /// The heap that it holds, if the engine keeps count.
    virtual std::optional<std::size_t> bytes() const { return std::nullopt; }
    /// Of the last step. Only Topple has one.
    virtual std::optional<StepProfile> profile() const { return std::nullopt; }
};

struct Engine {
    std::string_view name;
    /// Throws Error for a scene that the engine cannot be given faithfully.
    std::unique_ptr<Simulation> (*start)(const Scene& scene, int threads);
};

/// Topple, then the peers that this build found.
std::vector<Engine> availableEngines();

std::unique_ptr<Simulation> startBox2d3(const Scene& scene, int threads);
/// These two always step on one thread.
std::unique_ptr<Simulation> startBox2d2(const Scene& scene, int threads);
std::unique_ptr<Simulation> startChipmunk(const Scene& scene, int threads);

} // namespace topple::bench
