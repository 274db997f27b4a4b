#pragma once

#include "forecast.h"

namespace topple {

class Painter;
class Workbench;
struct Palette;

/// While a level is edited, shows where its selected dynamic bodies will go.
///
/// Selecting something else, such as a ramp, keeps the bodies that were shown; selecting nothing drops them.
class GhostPaths {
public:
    static constexpr std::size_t maxBodies = 64;

    /// `wake` is Forecaster's.
    explicit GhostPaths(std::function<void()> wake = {}) : forecaster_(std::move(wake)) {}

    /// Asks for a new forecast if anything has changed that bears on it, and takes in the newest.
    void update(Workbench& bench);
    /// The painter takes points of the world.
    void draw(Painter& painter, const Workbench& bench, const Palette& palette) const;

    const std::vector<Key>& bodies() const { return bodies_; }
    /// Null if there is nothing to show. It lags behind the level while `busy`.
    const std::shared_ptr<const Forecast>& forecast() const { return forecast_; }
    bool busy() const { return busy_; }

    /// Whether the bodies stay as they are, whatever is selected.
    bool pinned = false;

private:
    void chooseBodies(Workbench& bench);

    Forecaster forecaster_;
    Selection seen_;
    std::vector<Key> bodies_;
    std::optional<Forecast::Question> asked_;
    std::shared_ptr<const Forecast> forecast_;
    bool busy_ = false;
};

} // namespace topple
