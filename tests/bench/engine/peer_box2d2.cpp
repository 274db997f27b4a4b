#include "engines.h"
#include "peer_scene.h"

#include <box2d/b2_body.h>
#include <box2d/b2_circle_shape.h>
#include <box2d/b2_fixture.h>
#include <box2d/b2_polygon_shape.h>
#include <box2d/b2_revolute_joint.h>
#include <box2d/b2_world.h>

namespace topple::bench {
namespace {

b2Vec2 toBox2d(Vec2 v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y)};
}

void addShape(b2Body& body, const PeerShape& shape) {
    b2FixtureDef def;
    def.density = static_cast<float>(shape.density);
    def.friction = static_cast<float>(shape.friction);
    def.restitution = static_cast<float>(shape.elasticity);
    b2CircleShape circle;
    b2PolygonShape polygon;
    if (shape.corners.empty()) {
        circle.m_p = toBox2d(shape.center);
        circle.m_radius = static_cast<float>(shape.radius);
        def.shape = &circle;
    } else {
        std::vector<b2Vec2> corners;
        corners.reserve(shape.corners.size());
        for (const Vec2 corner : shape.corners) corners.push_back(toBox2d(corner));
        polygon.Set(corners.data(), static_cast<int>(corners.size()));
        def.shape = &polygon;
    }
    body.CreateFixture(&def);
}

class Box2d2Simulation final : public Simulation {
public:
    explicit Box2d2Simulation(const PeerScene& scene) : world_(toBox2d(scene.gravity)) {
        world_.SetAllowSleeping(scene.sleep);
        for (const PeerBody& body : scene.bodies) add(body);
        for (const PeerHinge& hinge : scene.hinges) add(hinge);
    }

    void step(double seconds) override { world_.Step(static_cast<float>(seconds), 8, 3); }
    Pose pose(std::size_t body) const override {
        const b2Vec2 position = bodies_[body]->GetPosition();
        return {Vec2{position.x, position.y} * pixelsPerMetre, bodies_[body]->GetAngle()};
    }

private:
    void add(const PeerBody& body) {
        b2BodyDef def;
        if (body.type != BodyType::Static) {
            def.type = body.type == BodyType::Dynamic ? b2_dynamicBody : b2_kinematicBody;
        }
        def.position = toBox2d(body.position);
        def.angle = static_cast<float>(body.rotation);
        def.linearVelocity = toBox2d(body.velocity);
        def.angularVelocity = static_cast<float>(body.angularVel);
        bodies_.push_back(world_.CreateBody(&def));
        for (const PeerShape& shape : body.shapes) addShape(*bodies_.back(), shape);
    }

    void add(const PeerHinge& hinge) {
        b2RevoluteJointDef def;
        def.bodyA = bodies_[hinge.body1];
        def.bodyB = bodies_[hinge.body2];
        def.localAnchorA = toBox2d(hinge.anchor1);
        def.localAnchorB = toBox2d(hinge.anchor2);
        def.collideConnected = hinge.collide;
        if (hinge.limits) {
            def.enableLimit = true;
            def.lowerAngle = static_cast<float>(hinge.limits->min);
            def.upperAngle = static_cast<float>(hinge.limits->max);
        }
        world_.CreateJoint(&def);
    }

    b2World world_;
    std::vector<b2Body*> bodies_;
};

} // namespace

std::unique_ptr<Simulation> startBox2d2(const Scene& scene, int /*threads*/) {
    return std::make_unique<Box2d2Simulation>(toPeerScene(scene, pixelsPerMetre));
}

} // namespace topple::bench
