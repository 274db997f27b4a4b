#pragma once

#include "selection.h"

#include <map>

// What a level keeps of an imported file, so that the next import can tell the file's changes from the designer's.
namespace topple {

using Checksum = std::uint32_t;

/// One object of the file.
struct Part {
    Key key{}; ///< None if the designer has deleted it.
    Vec2 position;
    double rotation = 0;
    Checksum inLevel = 0;         ///< Of the record as it was brought in, or 0 once the designer has changed it.
    Checksum inFile = 0;          ///< Of the record as the file last had it.
    std::vector<Checksum> shapes; ///< Of each shape's geometry, likewise.
};

/// By the file's names for them.
using Parts = std::map<std::string, Part>;

Parts partsOf(const scene::Import& import);
void remember(scene::Import& import, const Parts& parts);

/// Of its type and size, and its place on its body.
Checksum geometryChecksum(const scene::Shape& shape);
/// Of all but its id, and the pose of a body or backdrop. A material or filter counts by its values, and anything else
/// that it names by its id, so it is the same after saving and opening.
template <class Record>
Checksum checksumOf(const Scene& scene, const Record& record);

} // namespace topple
