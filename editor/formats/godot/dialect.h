#pragma once

#include <string_view>

namespace topple::godot {

/// All that differs between the scenes of Godot 3 and Godot 4.
struct Dialect {
    int format = 0;
    std::string_view padding; ///< Inside brackets, as its own editor writes them.
    std::string_view pointList, texture, sprite, kinematicBody, setupScript;
    /// Properties.
    std::string_view rectangleSize, force, torque;
    /// Whole lines. The last is all that an area needs to add its damping and nothing else.
    std::string_view kinematicMode, freeRotation, lockRotation, addDamping;
    double rectangleShare = 1; ///< Of the full width and height, in `rectangleSize`.
    double capsuleRadii = 0;   ///< How many radii a capsule's `height` counts besides its core.
    /// A spring's damping acts in every second iteration of the solver, so this many times a step by default.
    double dampingPasses = 1;
    bool textIds = false;      ///< Whether resources' ids are strings.
    bool centreOfMass = false; ///< Whether a body can turn about a point that is not its origin.
    bool pinDrives = false;    ///< Whether a pin has limits and a motor.
    bool metadataKeys = false; ///< Whether each entry is a property with an identifier for a name.
};

inline constexpr Dialect godot3{
    .format = 2,
    .padding = " ",
    .pointList = "PoolVector2Array",
    .texture = "Texture",
    .sprite = "Sprite",
    .kinematicBody = "RigidBody2D", // A KinematicBody2D has no material.
    .setupScript = ":/formats/godot/level_setup_3.gd",
    .rectangleSize = "extents",
    .force = "applied_force",
    .torque = "applied_torque",
    .kinematicMode = "mode = 3\n",
    .freeRotation = "mode = 0\n",
    .lockRotation = "mode = 2\n",
    .addDamping = "space_override = 1\ngravity = 0.0\n",
    .rectangleShare = 0.5,
    .capsuleRadii = 0,
    .dampingPasses = 4,
};

inline constexpr Dialect godot4{
    .format = 3,
    .padding = "",
    .pointList = "PackedVector2Array",
    .texture = "Texture2D",
    .sprite = "Sprite2D",
    .kinematicBody = "AnimatableBody2D",
    .setupScript = ":/formats/godot/level_setup_4.gd",
    .rectangleSize = "size",
    .force = "constant_force",
    .torque = "constant_torque",
    .kinematicMode = "",
    .freeRotation = "",
    .lockRotation = "lock_rotation = true\n",
    .addDamping = "linear_damp_space_override = 1\nangular_damp_space_override = 1\n",
    .rectangleShare = 1,
    .capsuleRadii = 2,
    .dampingPasses = 8,
    .textIds = true,
    .centreOfMass = true,
    .pinDrives = true,
    .metadataKeys = true,
};

} // namespace topple::godot
