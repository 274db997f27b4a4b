#include "point_tree.h"
#include "predicates.h"
#include "rings.h"

#include <topple/error.h>
#include <topple/geometry.h>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>
#include <utility>

// Ramer-Douglas-Peucker replaces chains of the clean boundary by shortcuts. Two shortcuts can cross only if the area
// between one of them and its chain holds a vertex that is kept (Saalfeld, 1999), so such shortcuts are split further.
namespace topple {
namespace {

/// The chain of points from `first` to `last`, and the segment that stands in for it.
struct Shortcut {
    std::size_t first = 0;
    std::size_t last = 0;
    int depth = 0;   ///< How many splits led here.
    double gap = -1; ///< The chain's greatest distance from the segment, once it has been fitted.

    bool skipsPoints() const { return last > first + 1; }
};

double squaredDistance(Vec2 a, Vec2 b, Vec2 p) {
    const Vec2 along = b - a;
    if (dot(p - a, along) <= 0) return dot(p - a, p - a);
    if (dot(p - b, along) >= 0) return dot(p - b, p - b);
    const double offset = cross(along, p - a);
    return offset * offset / dot(along, along);
}

class Simplifier {
public:
    Simplifier(const Region& rings, double tolerance) : tolerance_(tolerance) {
        for (const Ring& ring : rings) {
            points_.insert(points_.end(), ring.begin(), ring.end());
            points_.push_back(ring.front());
            ringEnds_.push_back(points_.size());
        }
        kept_.resize(points_.size());
        hair_ = hairFor(bounds(points_));
    }

    Region run() {
        fitRings();
        std::vector<PointTree::Entry> entries(points_.size());
        for (std::size_t i = 0; i < points_.size(); ++i) entries[i] = {points_[i], i};
        const PointTree everyPoint(std::move(entries));
        // A shortcut that has passed need only be tried against the points that have been kept since.
        std::vector<Shortcut> passed;
        while (!fitted_.empty()) {
            const PointTree newPoints(std::exchange(newlyKept_, {}));
            const std::vector<Shortcut> untried = std::exchange(fitted_, {});
            const std::vector<Shortcut> tried = std::exchange(passed, {});
            for (const Shortcut& shortcut : tried) sift(shortcut, newPoints, passed);
            for (const Shortcut& shortcut : untried) sift(shortcut, everyPoint, passed);
            splitDoubles(passed);
        }
        return keptRings();
    }

private:
    void keep(std::size_t i) {
        kept_[i] = true;
        newlyKept_.push_back({points_[i], i});
    }

    /// Each ring is first divided at its start, and wherever it touches another.
    void fitRings() {
        std::vector<std::size_t> order(points_.size());
        std::iota(order.begin(), order.end(), std::size_t{0});
        std::ranges::sort(order, above, [this](std::size_t i) { return points_[i]; });
        for (std::size_t i = 1; i < order.size(); ++i)
            if (points_[order[i - 1]] == points_[order[i]]) kept_[order[i - 1]] = kept_[order[i]] = true;
        std::size_t first = 0;
        for (const std::size_t end : ringEnds_) {
            for (std::size_t i = first + 1; i < end; ++i)
                if (kept_[i]) fit({std::exchange(first, i), i}, false);
            first = end;
        }
    }

    /// The point between `from` and `to` that strays furthest from the shortcut, and its squared distance.
    std::pair<std::size_t, double> furthest(const Shortcut& shortcut, std::size_t from, std::size_t to) const {
        std::pair<std::size_t, double> best{from + 1, 0};
        for (std::size_t i = from + 1; i < to; ++i) {
            const double distance = squaredDistance(points_[shortcut.first], points_[shortcut.last], points_[i]);
            if (distance > best.second) best = {i, distance};
        }
        return best;
    }

    /// Splits the shortcut until each part is within the tolerance, and at least once if it is `faulty`.
    void fit(Shortcut shortcut, bool faulty) {
        // A zigzag sheds one point a split. From this depth on splits stay near the middle, to keep O(n log n).
        constexpr int freeDepth = 32;
        constexpr std::size_t shortChain = 64;
        if (!shortcut.skipsPoints()) return fitted_.push_back(shortcut);
        auto [split, squared] = furthest(shortcut, shortcut.first, shortcut.last);
        shortcut.gap = std::sqrt(squared);
        const bool closed = points_[shortcut.first] == points_[shortcut.last];
        if (!faulty && !closed && shortcut.gap <= tolerance_) return fitted_.push_back(shortcut);
        const std::size_t count = shortcut.last - shortcut.first;
        if (shortcut.depth >= freeDepth && count > shortChain)
            split = furthest(shortcut, shortcut.first + count / 4, shortcut.last - count / 4).first;
        keep(split);
        fit({shortcut.first, split, shortcut.depth + 1}, false);
        fit({split, shortcut.last, shortcut.depth + 1}, false);
    }

    void sift(const Shortcut& shortcut, const PointTree& tree, std::vector<Shortcut>& passed) {
        if (shortcut.skipsPoints() && sweepsKeptPoint(shortcut, tree))
            fit(shortcut, true);
        else
            passed.push_back(shortcut);
    }

    bool sweepsKeptPoint(const Shortcut& shortcut, const PointTree& tree) {
        // Splitting a long chain with many neighbours is cheaper than trying each of them against it.
        constexpr std::size_t mostWork = 1U << 16U;
        constexpr std::size_t fewNeighbours = 32;
        const Vec2 a = points_[shortcut.first];
        const Vec2 b = points_[shortcut.last];
        nearby_.clear();
        tree.collect(a, b, shortcut.gap + 2 * hair_, nearby_);
        std::erase_if(nearby_, [&](std::size_t i) { return !kept_[i] || points_[i] == a || points_[i] == b; });
        const auto chain = std::span(points_).subspan(shortcut.first, shortcut.last - shortcut.first + 1);
        if (nearby_.size() > fewNeighbours && nearby_.size() * chain.size() > mostWork) return true;
        return std::ranges::any_of(
            nearby_, [&](std::size_t i) { return grazes(a, b, points_[i], hair_) || contains(chain, points_[i]); });
    }

    /// Shortcuts with the same ends would close up the wall or the gap between them. Where that is long, both are
    /// split, so that a thin plank stays a plank and does not become a wedge.
    void splitDoubles(std::vector<Shortcut>& passed) {
        const auto ends = [this](const Shortcut& shortcut) {
            const auto [top, bottom] = std::minmax(points_[shortcut.first], points_[shortcut.last], above);
            return std::array{top.y, top.x, bottom.y, bottom.x};
        };
        if (!fitted_.empty()) return;
        std::ranges::sort(passed, {}, [&](const Shortcut& s) { return std::tuple(ends(s), s.gap, s.first); });
        const std::vector<Shortcut> all = std::exchange(passed, {});
        for (std::size_t i = 0; i < all.size(); ++i) {
            const bool isLong = length(points_[all[i].last] - points_[all[i].first]) > 4 * tolerance_;
            const bool doubled = (i > 0 && ends(all[i - 1]) == ends(all[i])) ||
                                 (isLong && i + 1 < all.size() && ends(all[i + 1]) == ends(all[i]));
            if (doubled && all[i].skipsPoints())
                fit(all[i], true);
            else
                passed.push_back(all[i]);
        }
    }

    Region keptRings() const {
        Region rings;
        std::size_t begin = 0;
        for (const std::size_t end : ringEnds_) {
            Ring& ring = rings.emplace_back();
            for (std::size_t i = begin; i + 1 < end; ++i)
                if (kept_[i]) ring.push_back(points_[i]);
            begin = end;
        }
        return rings;
    }

    double tolerance_;
    double hair_ = 0;
    std::vector<Vec2> points_; ///< Ring after ring, each with its first point again at its end.
    std::vector<std::size_t> ringEnds_;
    std::vector<bool> kept_;
    std::vector<Shortcut> fitted_;
    std::vector<PointTree::Entry> newlyKept_;
    std::vector<std::size_t> nearby_;
};

} // namespace

Region simplify(const Region& region, double tolerance) {
    if (!(tolerance >= 0 && tolerance < infinity))
        throw Error(fmt::format("The tolerance is {}: it must be a finite number of pixels, 0 or more", tolerance));
    Region rings = clean(region);
    if (tolerance == 0 || rings.empty()) return rings;
    const auto isSpeck = [tolerance](const Ring& ring) { return length(bounds(ring).size()) <= tolerance; };
    if (!std::ranges::all_of(rings, isSpeck)) std::erase_if(rings, isSpeck);
    return clean(Simplifier(rings, tolerance).run());
}

} // namespace topple
