#include "engines.h"
#include "peer_scene.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Box2D 2.4 is in the same program and has other types of the same names. A namespace keeps them apart, and C
// functions link all the same. The standard headers that it needs come first so as to stay outside.
namespace box2d3 {
#include <box2d/box2d.h>
} // namespace box2d3

namespace topple::bench {
namespace {

using namespace box2d3;

b2Vec2 toBox2d(Vec2 v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y)};
}

void addShape(b2BodyId body, const PeerShape& shape) {
    b2ShapeDef def = b2DefaultShapeDef();
    def.density = static_cast<float>(shape.density);
    def.material.friction = static_cast<float>(shape.friction);
    def.material.restitution = static_cast<float>(shape.elasticity);
    if (shape.corners.empty()) {
        const b2Circle circle{toBox2d(shape.center), static_cast<float>(shape.radius)};
        b2CreateCircleShape(body, &def, &circle);
        return;
    }
    std::vector<b2Vec2> corners;
    corners.reserve(shape.corners.size());
    for (const Vec2 corner : shape.corners) corners.push_back(toBox2d(corner));
    const b2Hull hull = b2ComputeHull(corners.data(), static_cast<int>(corners.size()));
    const b2Polygon polygon = b2MakePolygon(&hull, 0);
    b2CreatePolygonShape(body, &def, &polygon);
}

class Box2d3Simulation final : public Simulation {
public:
    Box2d3Simulation(const PeerScene& scene, int threads) {
        b2WorldDef def = b2DefaultWorldDef();
        def.gravity = toBox2d(scene.gravity);
        def.enableSleep = scene.sleep;
        // Given no task callbacks, it uses its own scheduler.
        def.workerCount = threads;
        world_ = b2CreateWorld(&def);
        for (const PeerBody& body : scene.bodies) add(body);
        for (const PeerHinge& hinge : scene.hinges) add(hinge);
    }
    ~Box2d3Simulation() override { b2DestroyWorld(world_); }

    void step(double seconds) override { b2World_Step(world_, static_cast<float>(seconds), 4); }
    Pose pose(std::size_t body) const override {
        const auto position = b2Body_GetPosition(bodies_[body]);
        const b2Rot turn = b2Body_GetRotation(bodies_[body]);
        return {Vec2{position.x, position.y} * pixelsPerMetre, std::atan2(double{turn.s}, double{turn.c})};
    }
    /// The count covers every world in the program, and the benchmark has one at a time.
    std::optional<std::size_t> bytes() const override { return static_cast<std::size_t>(b2GetByteCount()); }

private:
    void add(const PeerBody& body) {
        b2BodyDef def = b2DefaultBodyDef();
        if (body.type != BodyType::Static) {
            def.type = body.type == BodyType::Dynamic ? b2_dynamicBody : b2_kinematicBody;
        }
        def.position = b2ToPos(toBox2d(body.position));
        // b2MakeRot is approximate, which would start joints apart.
        const b2Vec2 turn = toBox2d(direction(body.rotation));
        def.rotation = {turn.x, turn.y};
        def.linearVelocity = toBox2d(body.velocity);
        def.angularVelocity = static_cast<float>(body.angularVel);
        bodies_.push_back(b2CreateBody(world_, &def));
        for (const PeerShape& shape : body.shapes) addShape(bodies_.back(), shape);
    }

    void add(const PeerHinge& hinge) {
        b2RevoluteJointDef def = b2DefaultRevoluteJointDef();
        def.base.bodyIdA = bodies_[hinge.body1];
        def.base.bodyIdB = bodies_[hinge.body2];
        def.base.localFrameA.p = toBox2d(hinge.anchor1);
        def.base.localFrameB.p = toBox2d(hinge.anchor2);
        def.base.collideConnected = hinge.collide;
        if (hinge.limits) {
            def.enableLimit = true;
            def.lowerAngle = static_cast<float>(hinge.limits->min);
            def.upperAngle = static_cast<float>(hinge.limits->max);
        }
        b2CreateRevoluteJoint(world_, &def);
    }

    b2WorldId world_{};
    std::vector<b2BodyId> bodies_;
};

} // namespace

std::unique_ptr<Simulation> startBox2d3(const Scene& scene, int threads) {
    return std::make_unique<Box2d3Simulation>(toPeerScene(scene, pixelsPerMetre), threads);
}

} // namespace topple::bench
