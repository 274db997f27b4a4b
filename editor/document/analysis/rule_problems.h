#pragma once

#include "level_problems.h"

namespace topple {

/// Adds a warning for each rule that can never run, or has nothing to act on.
void findRuleProblems(const Scene& scene, std::vector<LevelProblem>& problems);

} // namespace topple
