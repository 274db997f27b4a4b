#pragma once

#include "frame.h"

#include <set>

namespace topple {

/// Which listener calls to list. The default one passes them all.
struct EventFilter {
    std::vector<std::string> words; ///< In lower case. Each must be in the id of the listener or of an object.
    std::optional<CbEvent> event;
    std::optional<std::set<std::string>> ids; ///< The listener or an object must have one of these.

    void setText(std::string_view text);
    /// Passes just what concerns these records: a body's shapes and a shape's body too.
    void setRecords(const Scene& scene, const Selection& records);
    bool passes(const PlayEvent& call) const;
};

/// The bodies, joints and compounds that a call names, as far as the scene has them. A shape gives its body.
Selection objectsOf(const Scene& scene, const PlayEvent& call);

/// A record's id. A shape with none goes by BODY/INDEX.
std::string idOf(const Scene& scene, Ref ref);

} // namespace topple
