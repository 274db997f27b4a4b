#include "triangulation.h"

#include "hilbert_curve.h"
#include "predicates.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace topple {
namespace {

/// Random rounds of growing size, each sorted along a curve (Amenta, Choi and Rote's biased randomised order).
/// Chance keeps the flips few, and the curve keeps the walk from one point to the next short.
std::vector<std::pair<std::uint64_t, std::uint32_t>> insertionOrder(std::span<const Vec2> points, Dice& dice) {
    Aabb box;
    for (const Vec2 p : points) box.include(p);
    const HilbertCurve curve(box);
    std::vector<std::pair<std::uint64_t, std::uint32_t>> order(points.size());
    for (std::uint32_t i = 0; i < points.size(); ++i) {
        const auto round = static_cast<std::uint64_t>(std::bit_width(dice.roll(std::size_t{1} << 30U)) + 1) / 2;
        order[i] = {round << HilbertCurve::indexBits | curve.indexOf(points[i]), i};
    }
    std::ranges::sort(order);
    return order;
}

} // namespace

Triangulation::Triangulation(const Aabb& bounds, std::size_t points) {
    const Aabb frame = bounds.inflated(std::max({bounds.size().x, bounds.size().y, 1.0}));
    points_ = {frame.min, {frame.max.x, frame.min.y}, frame.max, {frame.min.x, frame.max.y}};
    points_.reserve(points + frameCorners);
    leaving_.resize(frameCorners);
    halves_.reserve(6 * (points + frameCorners));
    for (Vertex corner = 0; corner < frameCorners; ++corner)
        owners_[addEdge(corner, (corner + 1) % frameCorners) / 2] = held;
    const Half diagonal = addEdge(2, 0);
    link(0, 2, diagonal);
    link(4, 6, twin(diagonal));
}

Triangulation::Half Triangulation::addEdge(Vertex a, Vertex b) {
    halves_.push_back({.from = a});
    halves_.push_back({.from = b});
    owners_.push_back(0);
    return halfCount() - 2;
}

void Triangulation::setEnds(Half e, Vertex a, Vertex b) {
    halves_[e].from = a;
    halves_[twin(e)].from = b;
}

void Triangulation::link(Half a, Half b, Half c) {
    halves_[a].next = b;
    halves_[b].next = c;
    halves_[c].next = a;
    leaving_[from(a)] = a;
    leaving_[from(b)] = b;
    leaving_[from(c)] = c;
}

int Triangulation::sideOf(Half e, Vec2 p) const {
    return turn(point(from(e)), point(to(e)), p);
}

// Points

std::vector<Triangulation::Vertex> Triangulation::insert(std::span<const Vec2> points, double reach) {
    std::vector<Vertex> vertices(points.size());
    Vertex last = 0;
    for (const auto& [key, i] : insertionOrder(points, dice_))
        last = vertices[i] = insertFrom(leaving(last), points[i], reach);
    return vertices;
}

Triangulation::Vertex Triangulation::breach(Half wall, Vec2 point, double reach) {
    owners_[wall / 2] = 0;
    const Vertex vertex = insertFrom(wall, point, reach);
    relax(wall);
    return vertex;
}

/// A half of the triangle that holds `p`. Among walls, a walk that always tried the same side first could circle.
Triangulation::Half Triangulation::locate(Vec2 p, Half start) {
    Half e = sideOf(start, p) < 0 ? twin(start) : start;
    for (;;) {
        Half first = next(e);
        Half second = next(first);
        if (dice_.roll(2) == 0) std::swap(first, second);
        if (sideOf(first, p) < 0)
            e = twin(first);
        else if (sideOf(second, p) < 0)
            e = twin(second);
        else
            return e;
    }
}

Triangulation::Vertex Triangulation::insertFrom(Half start, Vec2 p, double reach) {
    const Half home = locate(p, start);
    Half under = none;
    Vertex nearest = none;
    double least = reach * reach;
    for (const Half e : {home, next(home), previous(home)}) {
        const Vec2 gap = point(from(e)) - p;
        if (dot(gap, gap) <= least) {
            least = dot(gap, gap);
            nearest = from(e);
        }
        if (sideOf(e, p) == 0) under = e;
    }
    if (nearest != none) return nearest;

    const Vertex vertex = vertexCount();
    points_.push_back(p);
    leaving_.push_back(none);
    if (under == none)
        splitTriangle(home, vertex);
    else
        splitEdge(under, vertex);
    // Each suspect faces the new vertex, and only such edges can have stopped being Delaunay.
    while (!suspects_.empty()) {
        const Half e = suspects_.back();
        suspects_.pop_back();
        if (!wantsFlip(e)) continue;
        suspects_.push_back(next(twin(e)));
        suspects_.push_back(previous(twin(e)));
        flip(e);
    }
    return vertex;
}

void Triangulation::splitTriangle(Half e, Vertex v) {
    const std::array sides{e, next(e), previous(e)};
    const std::array spokes{addEdge(v, from(sides[0])), addEdge(v, from(sides[1])), addEdge(v, from(sides[2]))};
    for (std::size_t i = 0; i < 3; ++i) {
        link(spokes[i], sides[i], twin(spokes[(i + 1) % 3]));
        suspects_.push_back(sides[i]);
    }
}

void Triangulation::splitEdge(Half e, Vertex v) {
    const std::array sides{next(e), previous(e), next(twin(e)), previous(twin(e))};
    const std::array spokes{e, addEdge(v, apex(e)), addEdge(v, from(e)), addEdge(v, apex(twin(e)))};
    owners_[spokes[2] / 2] = owners(e);
    halves_[e].from = v;
    for (std::size_t i = 0; i < 4; ++i) {
        link(spokes[i], sides[i], twin(spokes[(i + 1) % 4]));
        suspects_.push_back(sides[i]);
    }
}

// Flips

bool Triangulation::wantsFlip(Half e) const {
    return owners(e) == 0 && surelyInCircle(point(from(e)), point(to(e)), point(apex(e)), point(apex(twin(e))));
}

void Triangulation::flip(Half e) {
    const std::array sides{next(e), previous(e), next(twin(e)), previous(twin(e))};
    setEnds(e, from(sides[3]), from(sides[1]));
    link(e, sides[1], sides[2]);
    link(twin(e), sides[3], sides[0]);
}

/// Lawson's flips, spreading from one edge until all is Delaunay again.
void Triangulation::relax(Half e) {
    suspects_.push_back(e);
    while (!suspects_.empty()) {
        e = suspects_.back();
        suspects_.pop_back();
        if (!wantsFlip(e)) continue;
        suspects_.insert(suspects_.end(), {next(e), previous(e), next(twin(e)), previous(twin(e))});
        flip(e);
    }
}

// Walls

void Triangulation::toggle(Half e, Owners owners) {
    owners_[e / 2] ^= owners;
    if (owners_[e / 2] == 0) relax(e);
}

/// Circles both ends at once, so that a hub of many edges costs no more than its neighbour does.
Triangulation::Half Triangulation::edgeOrSparserEnd(Vertex a, Vertex b, Vertex& sparser) const {
    for (Half fromA = leaving(a), fromB = leaving(b);;) {
        if (to(fromA) == b) return fromA;
        if (to(fromB) == a) return fromB;
        fromA = around(fromA);
        fromB = around(fromB);
        sparser = fromA == leaving(a) ? a : b;
        if (fromA == leaving(a) || fromB == leaving(b)) return none;
    }
}

Triangulation::Vertex Triangulation::grazingApex(Half e, double reach) const {
    for (const Vertex v : {apex(e), apex(twin(e))})
        if (grazes(point(from(e)), point(to(e)), point(v), reach)) return v;
    return none;
}

Triangulation::Half Triangulation::clearEdge(Vertex a, Vertex b, double reach) const {
    Vertex sparser = none;
    const Half e = edgeOrSparserEnd(a, b, sparser);
    return e != none && grazingApex(e, reach) == none ? e : none;
}

/// Walks from a to b, noting the edges crossed and the two rims of the cavity that they would leave.
/// Returns what stopped it, if anything did.
Triangulation::Obstacle Triangulation::survey(Vertex a, Vertex b, double reach) {
    const Vec2 start = point(a);
    const Vec2 goal = point(b);
    Half e = leaving(a);
    while (sideOf(e, goal) < 0 || sideOf(around(e), goal) >= 0) e = around(e);
    if (sideOf(e, goal) == 0 || grazes(start, goal, point(to(e)), reach)) return {.vertex = to(e)};
    if (grazes(start, goal, point(apex(e)), reach)) return {.vertex = apex(e)};

    crossed_.clear();
    outwardRim_.assign(1, e);
    homewardRim_.assign(1, previous(e));
    for (Half ahead = next(e);;) {
        if (owners(ahead) != 0) return {.wall = ahead};
        crossed_.push_back(ahead);
        const Half outward = next(twin(ahead));
        const Half homeward = next(outward);
        const Vertex tip = to(outward);
        if (tip == b) {
            outwardRim_.push_back(outward);
            homewardRim_.push_back(homeward);
            std::ranges::reverse(homewardRim_);
            return {};
        }
        const int side = turn(start, goal, point(tip));
        if (side == 0 || grazes(start, goal, point(tip), reach)) return {.vertex = tip};
        if (side > 0)
            homewardRim_.push_back(homeward);
        else
            outwardRim_.push_back(outward);
        ahead = side > 0 ? outward : homeward;
    }
}

/// Triangulates one side of a cavity with held edges, which it takes from the crossed ones.
/// Every corner of the rim sees the base, so each convex one is an ear.
void Triangulation::fillCavity(std::vector<Half>& rim, Half base, std::size_t& reused) {
    struct RimCorner {
        std::size_t before = 0;
        std::size_t after = 0;
        bool queued = true;
    };
    // Corner i is where rim[i] starts. The first and the last are the ends of the base, and are never queued.
    const std::size_t last = rim.size();
    std::vector<RimCorner> corners(last + 1);
    std::vector<std::size_t> queue;
    for (std::size_t i = 1; i < last; ++i) {
        corners[i] = {i - 1, i + 1};
        queue.push_back(i);
    }
    for (;;) {
        const std::size_t i = dice_.draw(queue);
        const std::size_t before = corners[i].before;
        const std::size_t after = corners[i].after;
        corners[i].queued = false;
        if (before == 0 && after == last) return link(rim[0], rim[i], base);
        if (sideOf(rim[before], point(to(rim[i]))) <= 0) continue;

        const Half chord = crossed_[reused++];
        setEnds(chord, from(rim[before]), to(rim[i]));
        owners_[chord / 2] = held;
        link(rim[before], rim[i], twin(chord));
        rim[before] = chord;
        corners[before].after = after;
        corners[after].before = before;
        for (const std::size_t neighbour : {before, after})
            if (!std::exchange(corners[neighbour].queued, true)) queue.push_back(neighbour);
    }
}

Triangulation::Obstacle Triangulation::connect(Vertex a, Vertex b, Owners owners, double reach) {
    Vertex sparser = none;
    if (const Half e = edgeOrSparserEnd(a, b, sparser); e != none) {
        if (const Vertex v = grazingApex(e, reach); v != none) return {.vertex = v};
        toggle(e, owners);
        return {};
    }
    if (sparser == b) std::swap(a, b);
    if (const Obstacle stop = survey(a, b, reach); stop.vertex != none || stop.wall != none) return stop;

    const Half wall = crossed_.front();
    setEnds(wall, a, b);
    owners_[wall / 2] = owners;
    std::size_t reused = 1;
    fillCavity(outwardRim_, twin(wall), reused);
    fillCavity(homewardRim_, wall, reused);
    // Letting the ears go in reverse is to insert the corners in random order, which takes few flips (Chew, 1990).
    while (--reused > 0) toggle(crossed_[reused], held);
    return {};
}

} // namespace topple
