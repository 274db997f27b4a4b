#include "arrangement.h"

#include "hilbert_curve.h"
#include "predicates.h"
#include "rings.h"

#include <topple/error.h>

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

namespace topple {
namespace {

constexpr auto none = Triangulation::none;

/// Coordinates too small for their products to be exact become 0.
Vec2 flushed(Vec2 p) {
    const auto flush = [](double value) { return std::abs(value) < 1e-60 ? 0.0 : value; };
    return {flush(p.x), flush(p.y)};
}

/// Where the line through a and b meets the segment from c to d. Level and upright lines keep their coordinate.
Vec2 meetingPoint(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    const double before = std::abs(cross(b - a, c - a));
    const double after = std::abs(cross(b - a, d - a));
    Vec2 p = before + after > 0 ? c + (d - c) * before / (before + after) : (c + d) / 2;
    if (a.x == b.x) p.x = a.x;
    if (a.y == b.y) p.y = a.y;
    return flushed(p);
}

[[noreturn]] void refuseTangle() {
    throw Error(fmt::format("The outline crosses or runs over itself more than {} times: untangle it, or split it up",
                            maxCrossings));
}

struct PlacedEdge {
    std::uint64_t place; ///< Of its middle, along a HilbertCurve.
    Vec2 from;           ///< The upper end.
    Vec2 to;

    auto key() const { return std::tuple(place, from.x, from.y, to.x, to.y); }
    bool crosses(const PlacedEdge& other) const {
        return from.y < other.to.y && other.from.y < to.y &&
               turn(from, to, other.from) * turn(from, to, other.to) < 0 &&
               turn(other.from, other.to, from) * turn(other.from, other.to, to) < 0;
    }
};

/// In order of place. Edges that coincide are listed once, as where a region meets its own copy.
std::vector<PlacedEdge> placedEdges(std::span<const Vec2> points, std::span<const std::size_t> ringEnds,
                                    const HilbertCurve& curve) {
    std::vector<PlacedEdge> edges;
    edges.reserve(points.size());
    std::size_t begin = 0;
    for (const std::size_t end : ringEnds) {
        for (std::size_t i = begin; i < end; ++i) {
            const auto [from, to] = std::minmax(points[i], points[i + 1 < end ? i + 1 : begin], above);
            edges.push_back({curve.indexOf((from + to) / 2), from, to});
        }
        begin = end;
    }
    std::ranges::sort(edges, {}, &PlacedEdge::key);
    edges.erase(std::ranges::unique(edges, {}, &PlacedEdge::key).begin(), edges.end());
    return edges;
}

/// Compares each edge with the `window` before it.
void refuseIfManyCross(std::span<const PlacedEdge> edges, std::size_t window) {
    std::size_t crossings = 0;
    for (std::size_t i = 0; i < edges.size(); ++i) {
        for (std::size_t j = i - std::min(i, window); j < i; ++j) crossings += edges[i].crosses(edges[j]) ? 1 : 0;
        if (crossings > maxCrossings) refuseTangle();
    }
}

/// Triangulating a long outline takes seconds, and most tangles show too many crossings among a few of their pairs.
/// Short edges cross their neighbours. Long ones, as in hatching, cross enough of a sample from all over.
void refuseIfPlainlyTangled(std::span<const Vec2> points, std::span<const std::size_t> ringEnds, const Aabb& box) {
    constexpr std::size_t longOutline = 90'000;
    constexpr std::size_t neighbours = 32;
    constexpr std::size_t sampleSize = 3000;
    if (points.size() < longOutline) return;
    const std::vector<PlacedEdge> edges = placedEdges(points, ringEnds, HilbertCurve(box));
    refuseIfManyCross(edges, neighbours);
    std::vector<PlacedEdge> sample;
    for (std::size_t i = 0; i < edges.size(); i += edges.size() / sampleSize + 1) sample.push_back(edges[i]);
    refuseIfManyCross(sample, sample.size());
}

} // namespace

Arrangement::Input Arrangement::gather(const Region& first, const Region& second, Goal goal) {
    Input input;
    const auto add = [&](const Region& region) {
        for (const Ring& ring : region) {
            for (const Vec2 p : goal == Goal::Fill ? straightened(cornersOf(ring)) : withoutRepeats(ring))
                input.points.push_back(flushed(p));
            input.ringEnds.push_back(input.points.size());
        }
    };
    add(first);
    input.firstRegionEnd = input.points.size();
    add(second);
    input.bounds = input.points.empty() ? Aabb{{}, {}} : bounds(input.points);
    if (goal != Goal::FirstContact) refuseIfPlainlyTangled(input.points, input.ringEnds, input.bounds);
    return input;
}

Arrangement::Arrangement(const Region& first, const Region& second, Goal goal)
    : Arrangement(gather(first, second, goal), goal) {}

Arrangement::Arrangement(Input input, Goal goal)
    : mesh_(input.bounds, input.points.size()),
      goal_(goal),
      hair_(hairFor(input.bounds)),
      vertices_(mesh_.insert(input.points, hair_)),
      ringEnds_(std::move(input.ringEnds)) {
    // Most segments are Delaunay edges already. The rest go in random order, which keeps their cavities small.
    std::vector<Segment> missing;
    std::size_t begin = 0;
    std::size_t segments = 0;
    for (const std::size_t end : ringEnds_) {
        const Owners owner = begin < input.firstRegionEnd ? firstRegion : secondRegion;
        for (std::size_t i = begin; i < end; ++i) {
            const Segment segment{vertices_[i], vertices_[i + 1 < end ? i + 1 : begin], owner};
            if (segment.from == segment.to) continue;
            ++segments;
            if (const Half e = mesh_.clearEdge(segment.from, segment.to, hair_); e != none)
                mesh_.toggle(e, owner);
            else
                missing.push_back(segment);
        }
        begin = end;
    }
    contact_ = segments > mesh_.vertexCount() - Triangulation::frameCorners;
    for (Dice dice; !missing.empty() && !(contact_ && goal_ == Goal::FirstContact);) lay(dice.draw(missing));
    std::ranges::sort(detours_);
}

void Arrangement::lay(Segment segment) {
    // In a knot the size of a hair, each snap can bend an edge across another. A finer reach sees the knot as it is.
    constexpr int snapsPerHalving = 8;
    double reach = hair_;
    int snaps = 0;
    pending_.push_back(segment);
    while (!pending_.empty()) {
        segment = pending_.back();
        pending_.pop_back();
        const auto [vertex, wall] = mesh_.connect(segment.from, segment.to, segment.owner, reach);
        if (vertex == none && wall == none) continue;
        contact_ = true;
        if (goal_ == Goal::FirstContact) return;
        if (vertex != none)
            reroute(segment, vertex);
        else if (!cross(segment, wall, reach) && ++snaps % snapsPerHalving == 0)
            reach = std::max(reach / 2, hair_ / 256);
    }
}

/// Routes both through their crossing point, and tells whether that is a new vertex.
bool Arrangement::cross(Segment segment, Half wall, double reach) {
    if (++crossingCount_ > maxCrossings) refuseTangle();
    const Segment broken{mesh_.from(wall), mesh_.to(wall), mesh_.owners(wall)};
    const Vec2 point = meetingPoint(mesh_.point(segment.from), mesh_.point(segment.to), mesh_.point(broken.from),
                                    mesh_.point(broken.to));
    const Vertex fresh = mesh_.vertexCount();
    const Vertex vertex = mesh_.breach(wall, point, reach);
    reroute(segment, vertex);
    reroute(broken, vertex);
    return vertex == fresh;
}

void Arrangement::reroute(Segment segment, Vertex through) {
    if (++detourCount_ > 8 * maxCrossings + 2 * vertices_.size()) refuseTangle();
    if (through == segment.from || through == segment.to) return pending_.push_back(segment);
    pending_.push_back({segment.from, through, segment.owner});
    pending_.push_back({through, segment.to, segment.owner});
    if (goal_ == Goal::Routes)
        detours_.push_back({std::min(segment.from, segment.to), std::max(segment.from, segment.to),
                            static_cast<std::uint32_t>(detourCount_), through});
}

std::vector<Arrangement::Owners> Arrangement::cover() const {
    constexpr Owners unknown = 0xff;
    std::vector<Owners> covering(mesh_.halfCount(), unknown);
    std::fill_n(covering.begin(), Triangulation::frameHalves, Owners{0});
    std::vector<Half> reached;
    const auto enter = [&](Half e, Owners owners) {
        covering[e] = covering[mesh_.next(e)] = covering[mesh_.previous(e)] = owners;
        reached.push_back(e);
    };
    for (Half e = 0; e < Triangulation::frameHalves; e += 2) enter(e, 0);
    while (!reached.empty()) {
        const Half entry = reached.back();
        reached.pop_back();
        for (const Half e : {mesh_.next(entry), mesh_.previous(entry)})
            if (covering[Triangulation::twin(e)] == unknown)
                enter(Triangulation::twin(e), covering[e] ^ mesh_.owners(e));
    }
    return covering;
}

std::vector<std::vector<Arrangement::Vertex>> Arrangement::routes() const {
    struct Leg {
        Vertex from;
        Vertex to;
        std::uint32_t since; ///< Only later detours apply, so the expansion cannot circle.
    };
    std::vector<std::vector<Vertex>> all;
    std::vector<Leg> legs;
    std::size_t begin = 0;
    for (const std::size_t end : ringEnds_) {
        std::vector<Vertex>& route = all.emplace_back();
        for (std::size_t i = end; i-- > begin;)
            legs.push_back({vertices_[i], vertices_[i + 1 < end ? i + 1 : begin], 0});
        while (!legs.empty()) {
            const Leg leg = legs.back();
            legs.pop_back();
            const auto [low, high] = std::minmax(leg.from, leg.to);
            const auto found = std::ranges::lower_bound(detours_, Detour{low, high, leg.since, 0});
            if (found != detours_.end() && (*found)[0] == low && (*found)[1] == high) {
                const auto [lowEnd, highEnd, serial, through] = *found;
                legs.push_back({through, leg.to, serial + 1});
                legs.push_back({leg.from, through, serial + 1});
            } else if (low != high) {
                route.push_back(leg.from);
            }
        }
        begin = end;
    }
    return all;
}

} // namespace topple
