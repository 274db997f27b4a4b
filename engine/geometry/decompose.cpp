#include "partition.h"
#include "rings.h"

#include <topple/geometry.h>

#include <algorithm>

namespace topple {
namespace {

/// Square pixels. A piece this small has no usable normals or mass.
constexpr double noArea = 2e-10;

std::vector<Ring> piecesOf(const Solid& solid, Decomposition kind) {
    Partition partition(solid);
    switch (kind) {
    case Decomposition::Convex: partition.mergeConvex(); break;
    case Decomposition::Monotone: partition.mergeMonotone(); break;
    case Decomposition::Simple: partition.mergeSimple(); break;
    case Decomposition::Triangular: break;
    }
    std::vector<Ring> pieces = partition.pieces();
    std::erase_if(pieces, [](const Ring& piece) { return signedArea(piece) <= noArea; });
    return pieces;
}

} // namespace

std::vector<Ring> decompose(const Region& region, Decomposition kind) {
    requireInRange(region);
    if (kind != Decomposition::Triangular && region.size() == 1 && isConvex(region[0])) {
        Ring piece = cornersOf(region[0]);
        const double size = signedArea(piece);
        if (std::abs(size) <= noArea) return {};
        if (size < 0) std::reverse(piece.begin() + 1, piece.end());
        return {std::move(piece)};
    }
    Region boundary;
    {
        const Arrangement drawn(region);
        const Solid solid(drawn);
        if (!solid.hasIdleVertex()) return piecesOf(solid, kind);
        boundary = solid.boundary();
    }
    // Edges that cancelled have left vertices behind, each of which would cost pieces.
    const Arrangement cleaned(boundary);
    return piecesOf(Solid(cleaned), kind);
}

} // namespace topple
