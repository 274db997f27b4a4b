#pragma once

#include "draw_list.h"
#include "gauges.h"
#include "phrase.h"

// Readings as curves, and as a table.
namespace topple {

enum class Quantity : std::uint8_t { Position, Speed, Energy, Force, StepTime };

/// One curve.
struct Series {
    Ref subject;
    std::size_t gauge = 0; ///< Its place in a Reading.
    std::string id;        ///< The subject's; empty for the step.
    Phrase name;
    std::string_view unit;
};

/// For the subjects that have the quantity. One body alone shows the parts of its speed and energy too.
std::vector<Series> seriesOf(const Scene& scene, std::span<const Ref> subjects, Quantity quantity);

/// An axis whose ends and ticks are multiples of 1, 2 or 5 times a power of ten.
struct Scale {
    double min = 0;
    double max = 1;
    double tick = 1;

    /// It covers the range, in about `parts` parts or fewer.
    static Scale around(double low, double high, double parts);

    std::vector<double> ticks() const;
    /// 0 at `min` and 1 at `max`.
    double shareOf(double value) const { return (value - min) / (max - min); }
    double valueAt(double share) const { return min + (max - min) * share; }
};

struct Chart {
    std::vector<Series> series;
    double stepRate = 60;
    Vec2 size;  ///< Screen pixels.
    Scale time; ///< Seconds.
    Scale value;

    /// Sets both scales to hold every reading, and the run as far as `end`.
    void fit(const Readings& readings, std::uint64_t end);
    double xOf(std::uint64_t step) const { return time.shareOf(static_cast<double>(step) / stepRate) * size.x; }
    double yOf(double reading) const { return (1 - value.shareOf(reading)) * size.y; }
    /// The nearest step.
    std::uint64_t stepAt(double x) const;

    /// The grid and the curves, faint after `now`, with a dot on each at `cursor`.
    void draw(Painter& painter, const Readings& readings, std::uint64_t now, std::uint64_t cursor,
              const Palette& palette) const;
    /// A row for each step that has a reading, and a column for each series; as in RFC 4180, with every digit.
    std::string csv(const Readings& readings) const;
};

/// A field that a spreadsheet reads as this text: quoted if need be, and never taken for a formula.
std::string csvText(std::string_view text);

} // namespace topple
