#pragma once

#include <topple/scene.h>

#include <map>

namespace topple::scene {

/// The convex pieces that a polygon is simulated as: its outline and holes, simplified and decomposed.
std::vector<Ring> piecesOf(const Shape& polygon);

/// The same, without the work if the scene came with them.
Shared<std::vector<Ring>> piecesOf(const Scene& scene, const Shape& polygon);

/// Whether the two differ at most in what has no bearing on the space that they take up.
bool sameGeometry(const Shape& a, const Shape& b);

struct BakedPieces {
    struct Entry {
        /// What the pieces were made from.
        Shared<Ring> outline;
        Shared<Region> holes;
        double simplify;
        Decomposition decomposition;

        Shared<std::vector<Ring>> pieces;
    };
    std::map<Key, Entry> byShape;
};

} // namespace topple::scene
