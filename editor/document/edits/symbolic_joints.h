#pragma once

#include "selection.h"

namespace topple {

/// Adds a joint whose source keeps two bodies as far apart as they are, or one on a circle about a point above it.
Ref addSymbolicJoint(Scene& scene, std::span<const Key> bodies);

/// Sets the source, and makes the bodies and parameters follow what it declares. A new body is the world.
/// They are left alone if it cannot be read.
void setSource(scene::Joint& joint, std::string source);

/// Each parameter that the source declares, with the joint's value for it or else its default.
std::vector<scene::Parameter> parametersOf(const scene::Joint& joint);

struct SourceFault {
    int line = 0; ///< From 1, as is the column, which counts bytes. Both are 0 for a fault that has no place.
    int column = 0;
    std::string cause;
};

/// What the engine would refuse in the joint's source and parameters.
std::optional<SourceFault> findFault(const scene::Joint& joint);

} // namespace topple
