#pragma once

#include "command.h"

// Each is defined in the file of its name.
namespace topple::cli {

std::unique_ptr<Command> convertCommand();

} // namespace topple::cli
