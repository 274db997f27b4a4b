#include "pieces.h"

#include <topple/shape.h>

namespace topple::scene {

std::vector<Ring> piecesOf(const Shape& polygon) {
    return convexPieces({*polygon.outline, *polygon.holes, polygon.simplify, polygon.decomposition});
}

Shared<std::vector<Ring>> piecesOf(const Scene& scene, const Shape& polygon) {
    if (scene.baked) {
        if (const auto found = scene.baked->byShape.find(polygon.key); found != scene.baked->byShape.end()) {
            const BakedPieces::Entry& entry = found->second;
            if (entry.outline.sameAs(polygon.outline) && entry.holes.sameAs(polygon.holes) &&
                entry.simplify == polygon.simplify && entry.decomposition == polygon.decomposition) {
                return entry.pieces;
            }
        }
    }
    return piecesOf(polygon);
}

bool sameGeometry(const Shape& a, const Shape& b) {
    const auto geometry = [](const Shape& it) {
        return std::tie(it.type, it.radius, it.center, it.size, it.rotation, it.from, it.to, it.points, it.closed,
                        it.outline, it.holes, it.simplify, it.decomposition);
    };
    return geometry(a) == geometry(b);
}

} // namespace topple::scene
