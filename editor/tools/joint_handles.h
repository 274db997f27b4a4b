#pragma once

#include "workbench.h"

namespace topple {

/// A grip on one of a joint's values.
struct JointHandle {
    enum class Part : std::uint8_t { Anchor, Axis, Least, Most };

    Key joint{};
    Part part = Part::Anchor;
    Vec2 origin; ///< What a limit or the axis is measured from. Like the next two, it is in the world.
    Vec2 point;  ///< Where the value is.
    Vec2 grip;   ///< Where it is taken hold of: aside from `point` if another handle may be there too.
    Vec2 scene::Joint::* anchor = nullptr;
};

/// The handles of the selected joints, if just a few joints are selected and nothing else.
std::vector<JointHandle> jointHandles(Workbench& bench);
std::optional<JointHandle> jointHandleAt(Workbench& bench, Vec2 point);
void drawJointHandles(Painter& painter, const Palette& palette, Workbench& bench);

/// Previews the joint with its grip at the pointer. The caller commits the gesture.
void dragJointHandle(Workbench& bench, const JointHandle& handle, Pointer at);
Phrase hintFor(const JointHandle& handle);

/// The angle in the world that stands for how `body` is turned about `hinge`: towards its middle, or along its x axis.
double armAngle(const SceneIndex& index, Key body, Vec2 hinge);
/// To a whole degree, or with Shift to 15.
double snappedAngle(double angle, const Pointer& at);

} // namespace topple
