#include "tracing.h"

#include "edits.h"
#include "vertices.h"

namespace topple {
namespace {

struct Attempt {
    Region rings;
    double tolerance = 0;
    std::size_t vertices = 0;

    Attempt(const Region& outline, double by) : rings(by > 0 ? simplify(outline, by) : outline), tolerance(by) {
        for (const Ring& ring : rings) vertices += ring.size();
    }
};

/// Doubles the tolerance until it is enough, and then halves the gap to the last that was not.
Attempt withinBudget(const Region& outline, Attempt tooFine, std::size_t budget, const std::stop_token& stop) {
    constexpr int halvings = 7;
    const double coarsest = length(bounds(outline).size());
    std::optional<Attempt> fitting;
    double enough = 0;
    for (int halved = 0; halved < halvings && !stop.stop_requested() && tooFine.tolerance < coarsest;) {
        if (enough > 0) ++halved;
        Attempt next(outline, enough > 0 ? (tooFine.tolerance + enough) / 2 : std::max(tooFine.tolerance * 2, 0.5));
        if (next.vertices > budget) {
            tooFine = std::move(next);
        } else {
            enough = next.tolerance;
            if (next.vertices > 0) fitting = std::move(next);
        }
    }
    return std::move(fitting).value_or(std::move(tooFine));
}

} // namespace

// Whatever lies within a ring is smaller than it, and so goes with it.
Region withoutSpecks(Region outline, double leastArea) {
    std::erase_if(outline, [leastArea](const Ring& ring) { return std::abs(signedArea(ring)) < leastArea; });
    return outline;
}

Trace Trace::of(const Region& outline, double tolerance, std::size_t mostVertices, const Transform& map,
                const std::stop_token& stop) {
    Attempt best(outline, tolerance);
    if (mostVertices > 0 && best.vertices > mostVertices)
        best = withinBudget(outline, std::move(best), mostVertices, stop);
    for (Ring& ring : best.rings)
        for (Vec2& point : ring) point = tidy(map.point(point));

    Trace trace{.tolerance = best.tolerance};
    for (const Region& island : islands(best.rings)) {
        if (stop.stop_requested()) return {};
        scene::Shape shape;
        setOutline(shape, island);
        Figure figure = Figure::of(shape);
        if (figure.pieces.empty()) continue;
        for (const Ring& ring : island) trace.vertices += ring.size();
        trace.pieces += figure.pieces.size();
        trace.holes += island.size() - 1;
        trace.shapes.push_back(std::move(shape));
        trace.figures.push_back(std::move(figure));
    }
    return trace;
}

} // namespace topple
