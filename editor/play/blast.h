#pragma once

#include "play_input.h"

#include <topple/space.h>

namespace topple {

/// Throws each dynamic body in reach away from the blast, whatever its mass, unless a solid static shape shields it.
void setOff(const input::Blast& blast, Space& space);

} // namespace topple
