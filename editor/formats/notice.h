#pragma once

#include "selection.h"

namespace topple {

/// Something that did not carry over as it was, to or from another tool's file.
struct Notice {
    Ref subject;      ///< The default one is the level as a whole.
    std::string text; ///< Lower case, with no full stop, and not naming the subject.

    /// The subject's id.
    std::string name(const Scene& scene) const;
    /// All in one line: `body "raft": fluids are left out`.
    std::string message(const Scene& scene) const;
};

} // namespace topple
