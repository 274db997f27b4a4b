#pragma once

#include "export_job.h"
#include "json_writer.h"
#include "text.h"

// What the parts of the Phaser export, and the import that reads it back, agree on.
namespace topple::phaser {

// Matter's frictions are not coefficients. These scales make its default material ours.
inline constexpr double frictionScale = 0.1;
inline constexpr double staticFrictionScale = 0.25;
inline constexpr double densityScale = 0.001;
inline constexpr double stepsPerSecond = 60;

/// How often Matter is to solve its constraints in each of the two passes of a step.
inline constexpr int constraintIterations = 16;

inline constexpr std::string_view levelFormat = "topple-phaser-level";

/// The name of the file that places the shapes of another.
inline std::string levelFileName(const std::filesystem::path& shapesFile) {
    return toText(shapesFile.stem()) + "-level.json";
}

/// `{"x": 1, "y": 2}`.
void writePoint(JsonWriter& json, Vec2 point);
/// The members `tags` and `properties`.
void writeLabels(JsonWriter& json, const Scene& scene, const std::set<std::string>& tags,
                 const std::vector<scene::Property>& custom);

/// PhysicsEditor's file. `origins` says where each body's origin is to be among its own coordinates.
std::string shapesText(ExportJob& job, const std::map<Key, Vec2>& origins);
/// The members `joints` and `ignoring` of the level's file.
void writeJoints(JsonWriter& json, ExportJob& job);

} // namespace topple::phaser
