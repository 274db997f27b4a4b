#pragma once

#include "require.h"

#include <topple/joint.h>

namespace topple::detail {

/// Turns the joint's text into equations, with its bodies in the order declared.
/// Throws Error with the line and column of a mistake.
UserJoint compileSymbolic(const SymbolicJoint& joint, Subject subject);

} // namespace topple::detail
