#include "nonzero.h"

#include <algorithm>
#include <map>

// A level line sweeps down, and stops at each vertex and crossing. Between two stops the edges keep their order, so
// counting windings from the left gives the filled spans. A span grows into a trapezoid for as long as the same two
// edges bound it. The trapezoids do not overlap, so the sides that they share cancel under the even-odd rule.
namespace topple::svg {
namespace {

/// Pixels under which a gap or an overlap is only rounding.
constexpr double hair = 1e-7;

struct Edge {
    Vec2 top;
    Vec2 bottom;
    int winding = 0;

    double xAt(double y) const {
        return y >= bottom.y ? bottom.x : top.x + (bottom.x - top.x) * ((y - top.y) / (bottom.y - top.y));
    }
};

class Sweep {
public:
    Sweep(const Region& rings, Budget& budget) : budget_(budget) {
        for (const Ring& ring : rings) {
            for (std::size_t i = 0; i < ring.size(); ++i) {
                const Vec2 from = ring[i];
                const Vec2 to = ring[(i + 1) % ring.size()];
                if (from.y != to.y) edges_.push_back(from.y < to.y ? Edge{from, to, 1} : Edge{to, from, -1});
            }
        }
        std::ranges::stable_sort(edges_, {}, [](const Edge& edge) { return edge.top.y; });

        std::size_t next = 0;
        for (double y = -infinity; y < infinity;) {
            std::erase_if(active_, [&](std::size_t edge) { return edges_[edge].bottom.y <= y; });
            for (; next < edges_.size() && edges_[next].top.y <= y; ++next) active_.push_back(next);
            double stop = next < edges_.size() ? edges_[next].top.y : infinity;
            for (const std::size_t edge : active_) stop = std::min(stop, edges_[edge].bottom.y);
            for (double limit = infinity; stop < limit;) stop = firstCrossing(y, limit = stop);
            fillSpans(y, stop);
            y = stop;
        }
    }

    /// Whether any area is wound round an even number of times other than none.
    bool differsFromEvenOdd() const { return differs_; }
    Region trapezoids() && { return std::move(trapezoids_); }

private:
    using Span = std::pair<std::size_t, std::size_t>;

    /// Orders the edges half-way down, and gives the highest crossing of two neighbours, or else `bottom`.
    double firstCrossing(double top, double bottom) {
        budget_.spendSteps(4 * active_.size());
        const auto place = [&](std::size_t edge) { return std::pair(edges_[edge].xAt((top + bottom) / 2), edge); };
        if (!std::ranges::is_sorted(active_, {}, place)) std::ranges::stable_sort(active_, {}, place);
        double first = bottom;
        for (std::size_t i = 1; i < active_.size(); ++i) {
            const double above = gapBefore(i, top);
            const double below = gapBefore(i, bottom);
            if (std::min(above, below) > -hair) continue;
            const double y = top + (bottom - top) * above / (above - below);
            if (y > top && y < first) first = y;
        }
        return first;
    }

    double gapBefore(std::size_t i, double y) const {
        return edges_[active_[i]].xAt(y) - edges_[active_[i - 1]].xAt(y);
    }

    void fillSpans(double top, double bottom) {
        std::map<Span, double> spans;
        std::size_t left = 0;
        int winding = 0;
        for (std::size_t i = 0; i < active_.size(); ++i) {
            if (winding == 0) left = active_[i];
            if (winding != 0 && winding % 2 == 0 && gapBefore(i, (top + bottom) / 2) > hair) differs_ = true;
            winding += edges_[active_[i]].winding;
            if (winding != 0) continue;
            if (auto growing = tops_.extract({left, active_[i]})) {
                spans.insert(std::move(growing));
            } else {
                spans[{left, active_[i]}] = top;
            }
        }
        for (const auto& [span, y] : tops_) {
            const Edge& a = edges_[span.first];
            const Edge& b = edges_[span.second];
            budget_.spendSteps(20);
            trapezoids_.push_back({{a.xAt(y), y}, {b.xAt(y), y}, {b.xAt(top), top}, {a.xAt(top), top}});
        }
        tops_ = std::move(spans);
    }

    Budget& budget_;
    std::vector<Edge> edges_;
    std::vector<std::size_t> active_; ///< The edges that the line meets.
    std::map<Span, double> tops_;     ///< Where each unfinished trapezoid starts.
    Region trapezoids_;
    bool differs_ = false;
};

} // namespace

Region filledNonzero(const Region& rings, Budget& budget) {
    if (rings.size() == 1 && isSimple(rings.front())) return rings;
    Sweep sweep(rings, budget);
    return sweep.differsFromEvenOdd() ? std::move(sweep).trapezoids() : rings;
}

} // namespace topple::svg
