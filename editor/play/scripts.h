#pragma once

#include "frame.h"

#include <functional>
#include <memory>

namespace topple {

class Simulation;

/// The behaviours of one run. They need Qt and this layer has none, so they are handed in from above.
class Scripts {
public:
    /// Their state between two steps. It is never changed once made.
    using Saved = std::shared_ptr<const void>;

    virtual ~Scripts() = default;

    virtual void beforeStep(Simulation& simulation) = 0;
    virtual void afterStep(Simulation& simulation) = 0;
    /// Adds what they draw, and the depths that they have set. It must leave the run as it was.
    virtual void describe(Simulation& simulation, Frame& frame) = 0;
    virtual Saved save() = 0;
    /// The simulation has already been put back.
    virtual void restore(Simulation& simulation, const Saved& saved) = 0;
};

/// Called on the simulation's thread. It may give null, and with an empty one no script runs.
using ScriptLoader = std::function<std::unique_ptr<Scripts>(const Scene&)>;

} // namespace topple
