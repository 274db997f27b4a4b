#include "solid.h"

#include "predicates.h"

#include <algorithm>
#include <iterator>

namespace topple {
namespace {

/// Whether `p` is on the segment but for a few rounding errors, as a computed crossing or a typed decimal may be.
bool liesOn(Vec2 a, Vec2 b, Vec2 p) {
    return grazes(a, b, p, 0x1p-49 * std::max({std::abs(a.x), std::abs(a.y), std::abs(b.x), std::abs(b.y)}));
}

/// For a ring that starts at its topmost point, where it turns the way that it winds.
bool isOuter(const Ring& ring) {
    return turn(ring.back(), ring[0], ring[1]) > 0;
}

/// From the top down, an outer ring before its holes. No two rings start with the same edge, so there are no ties.
bool comesFirst(const Ring& a, const Ring& b) {
    if (a[0] != b[0]) return above(a[0], b[0]);
    return isOuter(a) != isOuter(b) ? isOuter(a) : above(a[1], b[1]);
}

} // namespace

Solid::Solid(const Arrangement& arrangement, Rule rule)
    : mesh_(arrangement.mesh()), taken_(arrangement.cover()), passes_(mesh_.vertexCount()) {
    for (std::uint8_t& cover : taken_) cover = (static_cast<unsigned>(rule) >> cover) & 1U;
    for (Half e = 0; e < mesh_.halfCount(); ++e)
        if (borders(e)) ++passes_[mesh_.from(e)];
}

/// It turns through the solid, so it stays with one island where several meet.
Solid::Half Solid::nextBorder(Half e) const {
    e = mesh_.next(e);
    while (!borders(e)) e = mesh_.next(Triangulation::twin(e));
    return e;
}

std::vector<Solid::Half> Solid::bordersOfIsland(Half start, std::vector<bool>& seen) const {
    std::vector<Half> found;
    for (std::vector<Half> reached{start}; !reached.empty();) {
        const Half entry = reached.back();
        reached.pop_back();
        if (seen[entry]) continue;
        for (const Half e : {entry, mesh_.next(entry), mesh_.previous(entry)}) {
            seen[e] = true;
            if (borders(e))
                found.push_back(e);
            else if (!seen[Triangulation::twin(e)])
                reached.push_back(Triangulation::twin(e));
        }
    }
    return found;
}

bool Solid::isStraight(Vertex before, Vertex v, Vertex after) const {
    return passes_[v] == 1 && liesOn(mesh_.point(before), mesh_.point(after), mesh_.point(v));
}

/// The loop's points from its topmost one, less those in straight runs.
Ring Solid::straightened(std::span<const Vertex> loop) const {
    const auto top = std::ranges::min_element(loop, above, [this](Vertex v) { return mesh_.point(v); }) - loop.begin();
    const auto vertex = [&](std::size_t i) { return loop[(i + static_cast<std::size_t>(top)) % loop.size()]; };
    const auto point = [&](std::size_t i) { return mesh_.point(vertex(i)); };
    Ring ring;
    for (std::size_t start = 0, end = 1; start < loop.size(); start = end++) {
        while (end < loop.size() && isStraight(vertex(end - 1), vertex(end), vertex(end + 1))) ++end;
        // A fine curve is straight at each vertex, and yet not as a whole.
        bool straight = true;
        for (std::size_t i = start + 1; i < end && straight; ++i) straight = liesOn(point(start), point(end), point(i));
        ring.push_back(point(start));
        for (std::size_t i = start + 1; i < end && !straight; ++i)
            if (turn(point(i - 1), point(i), point(i + 1)) != 0) ring.push_back(point(i));
    }
    return ring;
}

std::vector<Region> Solid::islands() const {
    std::vector<Region> all;
    std::vector<bool> seen(mesh_.halfCount());
    std::vector<bool> walked(mesh_.halfCount());
    std::vector<bool> onPath(mesh_.vertexCount());
    std::vector<Vertex> path;
    Region island;
    // Coming back to a vertex closes a simple ring: a hole that touches the rest, or the whole of the path.
    const auto visit = [&](Vertex v) {
        if (onPath[v]) {
            const auto first = std::prev(std::find(path.rbegin(), path.rend(), v).base());
            if (Ring ring = straightened({first, path.end()}); ring.size() >= 3) island.push_back(std::move(ring));
            for (auto member = first; member != path.end(); ++member) onPath[*member] = false;
            path.erase(first, path.end());
        }
        onPath[v] = true;
        path.push_back(v);
    };
    for (Half start = 0; start < mesh_.halfCount(); ++start) {
        if (!holds(start) || seen[start]) continue;
        for (Half e : bordersOfIsland(start, seen)) {
            if (walked[e]) continue;
            for (; !walked[e]; e = nextBorder(e)) {
                walked[e] = true;
                visit(mesh_.from(e));
            }
            visit(mesh_.from(e));
            onPath[mesh_.from(e)] = false;
            path.clear();
        }
        std::ranges::sort(island, comesFirst);
        if (!island.empty()) all.push_back(std::move(island));
        island = {};
    }
    std::ranges::sort(all, comesFirst, [](const Region& part) -> const Ring& { return part[0]; });
    return all;
}

Region Solid::boundary() const {
    Region rings;
    for (Region& island : islands()) std::ranges::move(island, std::back_inserter(rings));
    return rings;
}

bool Solid::hasIdleVertex() const {
    for (Half e = 0; e < mesh_.halfCount(); ++e) {
        if (holds(e) && passes_[mesh_.from(e)] == 0) return true;
        if (borders(e) && isStraight(mesh_.from(e), mesh_.to(e), mesh_.to(nextBorder(e)))) return true;
    }
    return false;
}

} // namespace topple
