#pragma once

#include "bench_driver.h"
#include "edits.h"
#include "joint_ends.h"

#include <topple/level.h>
#include <topple/space.h>

namespace topple {

/// Boxes in a row, each held by a different kind of joint, with no gravity and each set moving.
inline Scene machine() {
    using enum scene::JointType;
    Scene scene;
    scene.space.properties.gravity = {};
    std::vector<Key> boxes;
    for (int i = 0; i < 6; ++i) {
        const scene::Shape shape{.type = scene::ShapeType::Box, .center = {4, 2}, .size = {40, 16}, .rotation = 0.2};
        boxes.push_back(addBody(scene, "part", {100.0 * i, 10.0 * i}, shape).key);
        scene.bodies.update(boxes.back(), [&](scene::Body& body) {
            body.rotation = 0.1 * i;
            body.velocity = {20, 15.0 * i - 30};
            body.angularVel = 0.5;
        });
    }
    const Key world = scene::builtin::world;
    const auto join = [&](scene::JointType type, Hold first, Hold second,
                          const std::function<void(scene::Joint&)>& set) {
        scene.joints.update(addJoint(scene, type, first, second).key, set);
    };
    const auto plain = [](scene::Joint&) {};
    join(Pivot, {world, {-15, 0}}, {boxes[0], {-15, 0}}, plain);
    join(Angle, {world}, {boxes[0]},
         [](scene::Joint& joint) { joint.min = -20 * pi / 180, joint.max = 45 * pi / 180; });
    join(Motor, {world}, {boxes[0]}, [](scene::Joint& joint) { joint.maxForce = 1e5; });
    join(Weld, {boxes[1], {150, 15}}, {boxes[2], {150, 15}}, plain);
    join(Distance, {boxes[2], {210, 20}}, {boxes[3], {290, 33}}, plain);
    join(Line, {boxes[3], {400, 40}}, {boxes[4], {400, 40}}, [](scene::Joint& joint) {
        joint.direction = {1, 2};
        joint.min = -3, joint.max = 8;
    });
    join(Weld, {world, {500, 50}}, {boxes[5], {500, 50}},
         [](scene::Joint& joint) { joint.stiff = false, joint.frequency = 1; });
    return scene;
}

/// Where a point off each body's axes is, after a second of play.
inline Ring placesAfterPlay(const Scene& scene) {
    Space space(scene.space.properties);
    const Level level(space, scene);
    for (int i = 0; i < 60; ++i) space.step(level.stepSeconds());
    Ring places;
    for (const scene::Body& record : scene.bodies) {
        const Body body = space[level.body(record.key)];
        places.push_back(Transform::pose(body.position(), body.rotation()).point(record.shapes[0].center * 10));
    }
    return places;
}

} // namespace topple
