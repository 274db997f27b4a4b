#pragma once

#include "selection.h"

#include <filesystem>
#include <stop_token>

namespace topple {

enum class Severity : std::uint8_t {
    Error,   ///< The level cannot be played, or loaded by a game.
    Warning, ///< It can, but is unlikely to do what was meant.
};

struct LevelProblem {
    Severity severity = Severity::Error;
    Ref ref;           ///< The record at fault.
    std::string id;    ///< A shape with none goes by BODY/INDEX.
    std::string field; ///< Its key in the file, or "" for the whole record.
    std::string cause;

    /// All in one line: `joint "hinge", key "body2": there is no body "door"`.
    std::string message() const;

    friend bool operator==(const LevelProblem&, const LevelProblem&) = default;
};

/// All that is wrong with a level as it starts, errors first. There is an error just when a Level would refuse it.
/// It may be called on any thread. Once `stop` is requested it returns early, with only some of them.
std::vector<LevelProblem> findProblems(const Scene& scene, const std::filesystem::path& file = {},
                                       const std::stop_token& stop = {});

} // namespace topple
