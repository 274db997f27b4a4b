#include "partition.h"

#include "predicates.h"

#include <algorithm>
#include <utility>

namespace topple {
namespace {

constexpr auto none = Triangulation::none;

constexpr Triangulation::Half twin(Triangulation::Half e) {
    return Triangulation::twin(e);
}

/// Pixels. A piece thinner than this is a sliver, which the search will not make just to save a piece.
constexpr double sliver = 0.5;
/// The search looks this many corners each way, so that a piece with very many costs no more than any other.
constexpr int horizon = 12;
/// How often the search visits each cut. In the first rounds cuts move for the sake of it, to find new chances.
constexpr int rounds = 5;
constexpr int restlessRounds = 3;

} // namespace

Partition::Partition(const Solid& solid) {
    // Numbering the edges afresh, triangle by triangle, drops those outside and puts neighbours close in memory.
    const Triangulation& mesh = solid.mesh();
    std::vector<Half> renamed(mesh.halfCount(), none);
    const auto name = [&](Half e) {
        if (renamed[e] == none) {
            renamed[e] = static_cast<Half>(halves_.size());
            renamed[twin(e)] = twin(renamed[e]);
            halves_.push_back({mesh.point(mesh.from(e))});
            halves_.push_back({mesh.point(mesh.to(e))});
        }
        return renamed[e];
    };
    halves_.reserve(4 * std::size_t{mesh.vertexCount()});
    for (Half e = 0; e < mesh.halfCount(); ++e) {
        if (!solid.holds(e)) continue;
        const Half first = name(e);
        join(first, name(mesh.next(e)));
    }

    std::vector<std::pair<double, Half>> byLength;
    for (Half e = 0; e < halves_.size(); e += 2)
        if (isCut(e)) byLength.emplace_back(-dot(end(e) - start(e), end(e) - start(e)), e);
    std::ranges::sort(byLength);
    for (const auto& [key, e] : byLength) cuts_.push_back(e);
}

bool Partition::isCut(Half e) const {
    return next(e) != none && next(twin(e)) != none;
}

void Partition::join(Half first, Half second) {
    halves_[first].next = second;
    halves_[second].previous = first;
}

void Partition::remove(Half cut) {
    join(previous(cut), next(twin(cut)));
    join(previous(twin(cut)), next(cut));
    halves_[cut].next = halves_[twin(cut)].next = none;
}

/// Puts a removed cut back, between the starts of two halves of one piece.
void Partition::insert(Half cut, Half atStart, Half atEnd) {
    halves_[cut].start = start(atStart);
    halves_[twin(cut)].start = start(atEnd);
    join(previous(atStart), cut);
    join(previous(atEnd), twin(cut));
    join(cut, atEnd);
    join(twin(cut), atStart);
}

/// The turn that the merged piece would make at the cut's start: negative for a dent.
int Partition::turnWithout(Half cut) const {
    const Half onward = next(twin(cut));
    return twin(onward) == previous(cut) ? -1 : turn(start(previous(cut)), start(cut), end(onward));
}

bool Partition::isSpare(Half cut) const {
    return isCut(cut) && turnWithout(cut) >= 0 && turnWithout(twin(cut)) >= 0;
}

void Partition::mergeMonotone() {
    // A piece is monotone unless it has a dent whose neighbours are both above it or both below.
    const auto leavesCusp = [this](Half cut) {
        return above(start(previous(cut)), start(cut)) == above(end(next(twin(cut))), start(cut)) &&
               turnWithout(cut) < 0;
    };
    for (const Half cut : cuts_)
        if (!leavesCusp(cut) && !leavesCusp(twin(cut))) remove(cut);
}

void Partition::mergeSimple() {
    std::vector<Half> leader(halves_.size());
    for (Half e = 0; e < halves_.size(); ++e) leader[e] = next(e) == none ? e : std::min({e, next(e), previous(e)});
    const auto pieceOf = [&leader](Half e) {
        while (leader[e] != e) e = leader[e] = leader[leader[e]];
        return e;
    };
    for (const Half cut : cuts_) {
        const Half piece = pieceOf(cut);
        const Half other = pieceOf(twin(cut));
        if (piece == other) continue;
        leader[std::max(piece, other)] = std::min(piece, other);
        remove(cut);
    }
}

void Partition::mergeConvex() {
    for (const Half cut : cuts_)
        if (isSpare(cut)) remove(cut);
    for (int round = 0; round < rounds; ++round) {
        std::erase_if(cuts_, [this](Half cut) { return !isCut(cut); });
        std::ranges::sort(cuts_);
        for (const Half cut : cuts_) {
            if (!isCut(cut)) continue;
            const bool holdsStart = turnWithout(cut) < 0;
            const bool holdsEnd = turnWithout(twin(cut)) < 0;
            if (!holdsStart && !holdsEnd) remove(cut);
            if (holdsStart != holdsEnd) swing(holdsStart ? cut : twin(cut), round < restlessRounds);
        }
    }
}

/// Area over length, which is the width of a strip and half that of a triangle. Far corners are left out.
double Partition::stoutness(Half e) const {
    const Vec2 origin = start(e);
    Aabb box{origin, origin};
    double doubled = 0;
    Half side = e;
    for (int step = 0; step < 2 * horizon && (side = next(side)) != e; ++step) {
        doubled += cross(start(side) - origin, end(side) - origin);
        box.include(start(side));
    }
    return doubled / (2 * length(box.size()));
}

/// Whether a cut from a piece's only dent to another of its corners would leave two convex pieces.
bool Partition::fits(Half atStart, Half atEnd) const {
    const Vec2 dent = start(atStart);
    const Vec2 corner = start(atEnd);
    return turn(start(previous(atStart)), dent, corner) >= 0 && turn(corner, dent, end(atStart)) >= 0 &&
           turn(dent, corner, end(atEnd)) > 0 && turn(start(previous(atEnd)), corner, dent) > 0;
}

Partition::Half Partition::spareBeside(Half cut) const {
    for (const Half e : {next(cut), previous(twin(cut)), previous(cut), next(twin(cut))})
        if (isSpare(e)) return e;
    return none;
}

/// Moves the far end of a cut that only its start needs: to a corner where it makes another cut spare if there is one,
/// or else to where the pieces are stoutest. A restless cut moves even if it is best where it is.
void Partition::swing(Half cut, bool restless) {
    const Half atStart = next(twin(cut));
    const Half home = next(cut);
    const auto thinnerSide = [&] { return std::min(stoutness(cut), stoutness(twin(cut))); };
    Half best = home;
    double atHome = -1;
    double bestScore = 0;
    remove(cut);
    for (const bool forwards : {true, false}) {
        Half atEnd = home;
        for (int step = 0; step < horizon; ++step) {
            atEnd = forwards ? next(atEnd) : previous(atEnd);
            if (!fits(atStart, atEnd)) break;
            if (atHome < 0) {
                insert(cut, atStart, home);
                atHome = std::max(thinnerSide(), 0.0);
                bestScore = restless ? std::min(atHome, sliver) : atHome;
                remove(cut);
            }
            insert(cut, atStart, atEnd);
            if (const Half spare = spareBeside(cut); spare != none) {
                const Half spareStart = next(twin(spare));
                const Half spareEnd = next(spare);
                remove(spare);
                if (thinnerSide() >= std::min(atHome, sliver)) return;
                insert(spare, spareStart, spareEnd);
            } else if (const double score = thinnerSide(); score > bestScore) {
                best = atEnd;
                bestScore = score;
            }
            remove(cut);
        }
    }
    insert(cut, atStart, best);
}

std::vector<Ring> Partition::pieces() const {
    std::vector<Ring> all;
    std::vector<bool> walked(halves_.size());
    Ring piece;
    for (Half first = 0; first < halves_.size(); ++first) {
        if (walked[first] || next(first) == none) continue;
        piece.clear();
        for (Half e = first; !walked[e]; e = next(e)) {
            walked[e] = true;
            piece.push_back(start(e));
        }
        all.push_back(piece);
    }
    return all;
}

} // namespace topple
