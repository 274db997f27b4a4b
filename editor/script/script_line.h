#pragma once

#include <topple/error.h>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>

namespace topple {

/// One line of the console.
struct ScriptLine {
    enum class Tone : std::uint8_t {
        Log,
        Warning,
        Error,
        Failure, ///< It has ended the run.
    };

    Tone tone = Tone::Log;
    std::string text;
    std::filesystem::path file;
    int line = 0; ///< From 1; 0 if it is not known.
    std::uint64_t step = 0;

    /// "hop.js:12", or as much of that as is known.
    std::string place() const;
};

using ScriptConsole = std::function<void(const ScriptLine&)>;

class ScriptError : public Error {
public:
    ScriptError(const std::string& cause, const std::filesystem::path& file, int line);

    const ScriptLine& line() const { return *line_; }

private:
    explicit ScriptError(ScriptLine line);

    std::shared_ptr<const ScriptLine> line_; ///< Shared, so that copying the exception cannot throw.
};

} // namespace topple
