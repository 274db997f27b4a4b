#pragma once

#include "edits.h"

namespace topple {

/// A level of textbook cases side by side, with no drag.
struct Exhibits {
    Scene scene;
    Ref floor = addBox("floor", {400, 520}, {700, 40}, BodyType::Static);
    Ref crate = addBox("crate", {150, 470}, {60, 60});                   ///< At rest on the floor.
    Ref bob = addBox("bob", {300, 300}, {40, 40});                       ///< Hanging from the rope.
    Ref ball = addBody(scene, "ball", {450, 180}, {.radius = 20});       ///< It falls 300 px, which takes a second.
    Ref pool = addBox("pool", {650, 420}, {160, 160}, BodyType::Static); ///< Twice as dense as the raft.
    Ref raft = addBox("raft", {650, 340}, {80, 40});
    Ref rope = addJoint(scene, scene::JointType::Distance, {scene::builtin::world, {300, 150}}, {bob.key, {300, 300}});

    /// Of the crate, the bob and the ball, in kg.
    static constexpr double mass = 2;
    static constexpr double gravity = 600;
    static constexpr double weight = mass * gravity;

    Exhibits() {
        scene.space.properties.linearDrag = scene.space.properties.angularDrag = 0;
        for (const Ref ref : {crate, bob, ball})
            scene.bodies.update(ref.key, [](scene::Body& body) { body.mass = mass; });
        scene.bodies.update(ball.key, [](scene::Body& body) { body.id = "ball"; });
        const Key water = scene.newKey();
        scene.fluids.set({water, "brine", {.density = 2 * Material{}.density}});
        scene.bodies.update(pool.key, [&](scene::Body& body) { body.shapes[0].fluid = water; });
        scene.joints.update(rope.key, [](scene::Joint& joint) {
            joint.id = "rope";
            joint.breakUnderForce = true;
            joint.maxForce = 4 * weight;
        });
        const scene::Options any{{scene::builtin::anyBody}};
        scene.listeners.set({.key = scene.newKey(), .id = "touch", .options1 = any, .options2 = any});
        scene.listeners.set({.key = scene.newKey(), .id = "doze", .event = CbEvent::Sleep, .options1 = any});
    }

    Ref addBox(std::string_view stem, Vec2 at, Vec2 size, BodyType type = BodyType::Dynamic) {
        const Ref ref = addBody(scene, stem, at, {.type = scene::ShapeType::Box, .size = size});
        scene.bodies.update(ref.key, [&](scene::Body& body) { body.type = type, body.id = stem; });
        return ref;
    }
};

} // namespace topple
