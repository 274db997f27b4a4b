#include "solid.h"

#include "predicates.h"
#include "rings.h"

#include <algorithm>
#include <iterator>

namespace topple {
namespace {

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

/// The loop's points from its topmost one, less those in straight runs that no other ring needs.
Ring Solid::ringOf(std::span<const Vertex> loop) const {
    const auto top = std::ranges::min_element(loop, above, [this](Vertex v) { return mesh_.point(v); }) - loop.begin();
    Ring ring;
    std::vector<bool> shared;
    for (std::size_t i = 0; i < loop.size(); ++i) {
        const Vertex v = loop[(i + static_cast<std::size_t>(top)) % loop.size()];
        ring.push_back(mesh_.point(v));
        shared.push_back(passes_[v] > 1);
    }
    return straightened(ring, shared);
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
            if (Ring ring = ringOf({first, path.end()}); ring.size() >= 3) island.push_back(std::move(ring));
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
        if (!borders(e) || passes_[mesh_.to(e)] > 1) continue;
        if (liesOn(mesh_.point(mesh_.from(e)), mesh_.point(mesh_.to(nextBorder(e))), mesh_.point(mesh_.to(e))))
            return true;
    }
    return false;
}

} // namespace topple
