#pragma once

#include "fields.h"

#include <array>

// The names of the properties that hold physics in a map, for import and export alike. Most are the keys of a scene
// file. A vector is two properties, such as "velocity.x" and "velocity.y".
namespace topple::tiled::words {

using List = std::span<const std::string_view>;

inline constexpr auto space =
    std::to_array<std::string_view>({"gravity", "linearDrag", "angularDrag", "stepRate", "sleep", "seed", "substeps",
                                     "velocityIterations", "positionIterations"});
inline constexpr auto body = std::to_array<std::string_view>(
    {"bodyType", "velocity", "angularVel", "force", "torque", "surfaceVel", "kinematicVel", "kinAngVel",
     "allowMovement", "allowRotation", "bullet", "disableCCD", "gravityScale", "mass", "inertia", "z"});
inline constexpr auto shape = std::to_array<std::string_view>({"sensor", "simplify", "decomposition"});
inline constexpr auto material =
    std::to_array<std::string_view>({"friction", "staticFriction", "rollingFriction", "elasticity", "density"});
inline constexpr auto filter = std::to_array<std::string_view>(
    {"collisionGroup", "collisionMask", "sensorGroup", "sensorMask", "fluidGroup", "fluidMask"});
inline constexpr auto fluid = std::to_array<std::string_view>({"fluidDensity", "viscosity", "fluidGravity"});
inline constexpr auto group = std::to_array<std::string_view>({"groupIgnore"});
inline constexpr auto image = std::to_array<std::string_view>({"opacity", "z"});
inline constexpr auto layer = std::to_array<std::string_view>({"z"});
inline constexpr auto joint = std::to_array<std::string_view>(
    {"jointType", "body1",           "body2",           "body3",        "body4", "anchor1",   "anchor2", "anchor3",
     "anchor4",   "phase",           "direction",       "min",          "max",   "rate",      "ratio",   "source",
     "bodies",    "parameters",      "active",          "ignore",       "stiff", "frequency", "damping", "maxForce",
     "maxError",  "breakUnderForce", "breakUnderError", "removeOnBreak"});
/// Those that are no plain field of a record.
inline constexpr auto others =
    std::to_array<std::string_view>({"solid", "body", "pieceOf", "capsule", "material", "filter", "fluid", "group",
                                     "compound", "cbTypes", "baseLayer", "jointType"});

/// Goes before the name of a custom property that would be taken for one of these.
inline constexpr std::string_view escape = "custom.";

/// The key of the field that a word sets.
constexpr std::string_view keyOf(std::string_view word) {
    if (word == "bodyType" || word == "jointType") return "type";
    if (word == "friction") return "dynamicFriction";
    if (word == "fluidDensity") return "density";
    if (word == "fluidGravity") return "gravity";
    return word == "groupIgnore" ? "ignore" : word;
}

/// Whether an import may take a word for physics, where it stands for a record of that kind.
inline bool means(std::string_view word, scene::Kind kind) {
    const auto in = [&](auto... lists) { return ((std::ranges::find(lists, word) != lists.end()) || ...); };
    if (kind == scene::Kind::Space) return in(space);
    if (kind == scene::Kind::Joint) return in(joint, others);
    return in(body, shape, material, filter, fluid, group, image, others);
}

} // namespace topple::tiled::words
