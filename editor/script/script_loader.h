#pragma once

#include "script_line.h"
#include "scripts.h"

namespace topple {

/// Writes the line to standard error, unless it is the error that ends a run, which is thrown too.
void printScriptLine(const ScriptLine& line);

/// Runs the behaviours of the level in `sceneFile`, whose folder holds all that they may load. Their paths may be
/// absolute or relative to it. For a level that has no file, each script's own folder serves.
///
/// A mistake in a script goes to the console, and then leaves the Simulation as a ScriptError. The console is called on
/// the simulation's thread, and may be empty. A scene with no behaviours starts nothing.
ScriptLoader scriptLoader(const std::filesystem::path& sceneFile, ScriptConsole console = printScriptLine);

} // namespace topple
