#include "engines.h"

#include <topple/level.h>

namespace topple::bench {
namespace {

class ToppleSimulation final : public Simulation {
public:
    ToppleSimulation(const Scene& scene, int threads) : space_(scene.space.properties) {
        const Level level(space_, scene);
        for (const scene::Body& body : scene.bodies) bodies_.push_back(level.body(body.key));
        space_.setThreads(threads);
    }

    void step(double seconds) override { space_.step(seconds); }
    Pose pose(std::size_t body) const override {
        return {space_[bodies_[body]].position(), space_[bodies_[body]].rotation()};
    }
    std::optional<std::size_t> bytes() const override { return space_.bytes(); }
    std::optional<StepProfile> profile() const override { return space_.profile(); }

private:
    Space space_;
    std::vector<BodyId> bodies_;
};

std::unique_ptr<Simulation> startTopple(const Scene& scene, int threads) {
    return std::make_unique<ToppleSimulation>(scene, threads);
}

} // namespace

std::vector<Engine> availableEngines() {
    std::vector<Engine> engines{{"topple", startTopple}};
#ifdef TOPPLE_HAS_BOX2D3
    engines.push_back({"box2d3", startBox2d3});
#endif
#ifdef TOPPLE_HAS_BOX2D2
    engines.push_back({"box2d2", startBox2d2});
#endif
#ifdef TOPPLE_HAS_CHIPMUNK
    engines.push_back({"chipmunk", startChipmunk});
#endif
    return engines;
}

} // namespace topple::bench
