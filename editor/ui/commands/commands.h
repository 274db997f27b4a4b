#pragma once

#include "command.h"

// The parts of the command table, one file each, and what they are written with.
namespace topple {

using Commands = std::vector<CommandSpec>;

Commands exchangeCommands();
Commands tabCommands();
Commands panelCommands();
Commands ghostCommands();
Commands timeCommands();
Commands arrangeCommands();
Commands windowCommands();
Commands carvingCommands();
Commands imageCommands();
Commands organisingCommands();
Commands listenerCommands();
Commands ruleCommands();
Commands overlayCommands();
Commands symbolicCommands();
Commands sandboxCommands();
Commands scriptCommands();

/// Makes a command's action from one on the current level.
std::function<void(Workspace&)> onLevel(std::function<void(Workbench&)> action);

bool running(Workbench& bench);
/// Whether the level is neither running nor in the middle of a gesture.
bool editable(Workbench& bench);
bool selectionEditable(Workbench& bench);

} // namespace topple
