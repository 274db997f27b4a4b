#pragma once

#include "command.h"

// Each is defined in the file of its name.
namespace topple::cli {

std::unique_ptr<Command> checkCommand();
std::unique_ptr<Command> convertCommand();
std::unique_ptr<Command> decomposeCommand();
std::unique_ptr<Command> renderCommand();
std::unique_ptr<Command> runCommand();
std::unique_ptr<Command> testCommand();
std::unique_ptr<Command> traceCommand();

} // namespace topple::cli
