#include "script_line.h"

#include "text.h"

namespace topple {

std::string ScriptLine::place() const {
    return toText(file.filename()) + (line > 0 ? ":" + std::to_string(line) : "");
}

ScriptError::ScriptError(const std::string& cause, const std::filesystem::path& file, int line)
    : ScriptError({.tone = ScriptLine::Tone::Failure, .text = cause, .file = file, .line = line}) {}

ScriptError::ScriptError(ScriptLine line)
    : Error(line.file.empty() ? line.text : line.place() + ": " + line.text),
      line_(std::make_shared<const ScriptLine>(std::move(line))) {}

} // namespace topple
