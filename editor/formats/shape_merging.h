#pragma once

#include "import_memory.h"

namespace topple {

struct MergedShapes {
    std::vector<scene::Shape> shapes; ///< Those that are new have no key.
    bool conflict = false;            ///< The designer and the file have both changed one, and both are there.
};

/// The shapes of a body that both the designer and its file may have changed. Shapes are known by their geometry:
/// `before` is that of each that the file last had. One that the file has redrawn keeps the designer's settings.
/// `back` maps the designer's shapes into the frame of the file's.
MergedShapes mergeShapes(const std::vector<scene::Shape>& designers, const std::vector<scene::Shape>& files,
                         const std::vector<Checksum>& before, const Transform& back);

} // namespace topple
