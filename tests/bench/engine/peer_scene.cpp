#include "peer_scene.h"

#include <topple/error.h>

#include <map>

namespace topple::bench {
namespace {

bool isSmallAndConvex(const Ring& ring) {
    const std::size_t count = ring.size();
    bool left = false, right = false;
    for (std::size_t i = 0; i < count; ++i) {
        for (const Vec2 corner : ring) {
            const double side = cross(ring[(i + 1) % count] - ring[i], corner - ring[i]);
            left |= side < 0;
            right |= side > 0;
        }
    }
    return count <= 8 && left != right;
}

PeerShape toPeerShape(const scene::Shape& shape, const Material& material, double pixelsPerUnit,
                      const std::string& bodyId) {
    PeerShape peer{.density = material.density / 1000 * pixelsPerUnit * pixelsPerUnit,
                   .friction = material.dynamicFriction,
                   .elasticity = material.elasticity};
    if (shape.sensor || shape.fluid != scene::Key::None) throw Error(bodyId + ": peers take only solid shapes");
    if (shape.type == scene::ShapeType::Circle) {
        peer.center = shape.center / pixelsPerUnit;
        peer.radius = shape.radius / pixelsPerUnit;
    } else if (shape.type == scene::ShapeType::Box) {
        const Transform pose = Transform::pose(shape.center, shape.rotation);
        const auto [x, y] = shape.size / 2;
        peer.corners = {pose.point({-x, -y}), pose.point({x, -y}), pose.point({x, y}), pose.point({-x, y})};
    } else if (shape.type == scene::ShapeType::Polygon && shape.holes->empty() && isSmallAndConvex(*shape.outline)) {
        peer.corners = *shape.outline;
    } else {
        throw Error(bodyId + ": peers take only circles, boxes and convex polygons of up to 8 corners");
    }
    for (Vec2& corner : peer.corners) corner = corner / pixelsPerUnit;
    return peer;
}

std::vector<PeerHinge> toHinges(const Scene& scene, double pixelsPerUnit) {
    std::vector<PeerHinge> hinges;
    std::map<std::pair<scene::Key, scene::Key>, std::size_t> hingeOfPair;
    for (const scene::Joint& joint : scene.joints) {
        if (joint.type != scene::JointType::Pivot) continue;
        hingeOfPair[{joint.body1, joint.body2}] = hinges.size();
        hinges.push_back({bodyIndex(scene, joint.body1), bodyIndex(scene, joint.body2), joint.anchor1 / pixelsPerUnit,
                          joint.anchor2 / pixelsPerUnit, !joint.ignore});
    }
    for (const scene::Joint& joint : scene.joints) {
        if (!joint.active || !joint.stiff) throw Error(joint.id + ": peers take only active, stiff joints");
        if (joint.type == scene::JointType::Pivot) continue;
        const auto found = hingeOfPair.find({joint.body1, joint.body2});
        const bool isLimit = joint.type == scene::JointType::Angle && joint.min && joint.max && joint.ratio == 1;
        if (!isLimit || found == hingeOfPair.end()) {
            throw Error(joint.id + ": peers take only pivots, and angle joints that limit a pivot both ways");
        }
        hinges[found->second].limits = AngleLimits{*joint.min, *joint.max};
        hinges[found->second].collide &= !joint.ignore;
    }
    return hinges;
}

} // namespace

std::size_t bodyIndex(const Scene& scene, scene::Key body) {
    const std::size_t index = scene.bodies.indexOf(body);
    if (index == scene.bodies.size() && body != scene::builtin::world) {
        throw Error("a joint holds the missing body " + std::string(scene.idOf(body)));
    }
    return index;
}

PeerScene toPeerScene(const Scene& scene, double pixelsPerUnit) {
    PeerScene peer{.gravity = scene.space.properties.gravity / pixelsPerUnit,
                   .sleep = scene.space.properties.sleep,
                   .hinges = toHinges(scene, pixelsPerUnit)};
    for (const scene::Body& body : scene.bodies) {
        peer.bodies.push_back(
            {body.type, body.position / pixelsPerUnit, body.rotation, body.velocity / pixelsPerUnit, body.angularVel});
        for (const scene::Shape& shape : body.shapes) {
            const Material material = scene.material(shape.material);
            peer.bodies.back().shapes.push_back(toPeerShape(shape, material, pixelsPerUnit, body.id));
        }
    }
    peer.bodies.push_back({.type = BodyType::Static});
    return peer;
}

} // namespace topple::bench
