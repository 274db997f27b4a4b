#include "engines.h"
#include "peer_scene.h"

#include <chipmunk/chipmunk.h>
#include <unistd.h>

#include <cstdio>

namespace topple::bench {
namespace {

cpVect toChipmunk(Vec2 v) {
    return cpv(v.x, v.y);
}

/// A Chipmunk with assertions on prints a banner with its first space, which must stay out of our JSON.
cpSpace* newSpaceWithBannerOnStderr() {
    std::fflush(stdout);
    const int output = dup(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    cpSpace* space = cpSpaceNew();
    std::fflush(stdout);
    dup2(output, STDOUT_FILENO);
    close(output);
    return space;
}

cpShape* newShape(cpBody* body, const PeerShape& shape) {
    if (shape.corners.empty()) return cpCircleShapeNew(body, shape.radius, toChipmunk(shape.center));
    std::vector<cpVect> corners;
    corners.reserve(shape.corners.size());
    for (const Vec2 corner : shape.corners) corners.push_back(toChipmunk(corner));
    return cpPolyShapeNew(body, static_cast<int>(corners.size()), corners.data(), cpTransformIdentity, 0);
}

class ChipmunkSimulation final : public Simulation {
public:
    explicit ChipmunkSimulation(const PeerScene& scene) : space_(newSpaceWithBannerOnStderr()) {
        cpSpaceSetGravity(space_, toChipmunk(scene.gravity));
        if (scene.sleep) cpSpaceSetSleepTimeThreshold(space_, 0.5);
        for (const PeerBody& body : scene.bodies) add(body);
        for (const PeerHinge& hinge : scene.hinges) add(hinge);
    }
    ~ChipmunkSimulation() override {
        cpSpaceFree(space_);
        for (cpConstraint* joint : joints_) cpConstraintFree(joint);
        for (cpShape* shape : shapes_) cpShapeFree(shape);
        for (cpBody* body : bodies_) cpBodyFree(body);
    }

    void step(double seconds) override { cpSpaceStep(space_, seconds); }
    Pose pose(std::size_t body) const override {
        const cpVect position = cpBodyGetPosition(bodies_[body]);
        return {{position.x, position.y}, cpBodyGetAngle(bodies_[body])};
    }

private:
    void add(const PeerBody& body) {
        cpBody* made = body.type == BodyType::Dynamic  ? cpBodyNew(0, 0)
                       : body.type == BodyType::Static ? cpBodyNewStatic()
                                                       : cpBodyNewKinematic();
        bodies_.push_back(cpSpaceAddBody(space_, made));
        cpBodySetAngle(made, body.rotation);
        cpBodySetPosition(made, toChipmunk(body.position));
        cpBodySetVelocity(made, toChipmunk(body.velocity));
        cpBodySetAngularVelocity(made, body.angularVel);
        for (const PeerShape& shape : body.shapes) {
            shapes_.push_back(cpSpaceAddShape(space_, newShape(made, shape)));
            cpShapeSetDensity(shapes_.back(), shape.density);
            // Chipmunk multiplies the two coefficients of a pair, where the others take a mean.
            cpShapeSetFriction(shapes_.back(), std::sqrt(shape.friction));
            cpShapeSetElasticity(shapes_.back(), shape.elasticity > 0 ? std::sqrt(shape.elasticity) : 0);
        }
    }

    void add(const PeerHinge& hinge) {
        const auto join = [&](cpConstraint* joint) {
            cpConstraintSetCollideBodies(joint, hinge.collide);
            joints_.push_back(cpSpaceAddConstraint(space_, joint));
        };
        cpBody* first = bodies_[hinge.body1];
        cpBody* second = bodies_[hinge.body2];
        join(cpPivotJointNew2(first, second, toChipmunk(hinge.anchor1), toChipmunk(hinge.anchor2)));
        if (hinge.limits) join(cpRotaryLimitJointNew(first, second, hinge.limits->min, hinge.limits->max));
    }

    cpSpace* space_;
    std::vector<cpBody*> bodies_;
    std::vector<cpShape*> shapes_;
    std::vector<cpConstraint*> joints_;
};

} // namespace

std::unique_ptr<Simulation> startChipmunk(const Scene& scene, int /*threads*/) {
    // Its tolerances are tuned for pixels.
    return std::make_unique<ChipmunkSimulation>(toPeerScene(scene, 1));
}

} // namespace topple::bench
