#pragma once

#include "box_tree.h"

namespace topple::detail {

/// Pieces are kept apart by how often they move, so that those at rest are never rebuilt or asked for pairs.
enum class Layer : std::uint8_t { Static, Kinematic, Awake, Asleep };

struct PiecePair {
    Index first = 0;
    Index second = 0;

    friend auto operator<=>(const PiecePair&, const PiecePair&) = default;
};

/// Finds the pieces whose roomy boxes have come to overlap.
///
/// Each piece remembers the box that it had when pairs were last found. A pair is new just when the present boxes
/// overlap and those did not, so no table of known pairs is needed, and a rejected pair is not offered again.
class BroadPhase {
public:
    void add(Index piece, const Bounds& box, Layer layer);
    void remove(Index piece);
    void move(Index piece, const Bounds& box);
    void setLayer(Index piece, Layer layer);
    /// Has all the piece's overlaps offered again, as though it were new.
    void forget(Index piece);

    const Bounds& box(Index piece) const { return proxies_[piece].box; }
    /// Whether the two have been offered as a pair, and so will not be again while their boxes overlap.
    bool offered(Index a, Index b) const { return proxies_[a].paired.overlaps(proxies_[b].paired); }

    /// The pieces to call `findPairs` for. Tidies the trees first.
    void listMoved(std::vector<Index>& moved);
    /// Appends the moved piece's new pairs, lower index first. `found` is scratch. Safe on several threads at once.
    void findPairs(Index piece, std::vector<Index>& found, std::vector<PiecePair>& pairs) const;
    /// Marks every overlap as known.
    void settle();

    void query(Layer layer, const Bounds& box, std::vector<Index>& found) const { tree(layer).query(box, found); }
    void query(const Bounds& box, std::vector<Index>& found) const;
    /// As BoxTree::cast, over all layers.
    void cast(Vec2 origin, Vec2 direction, double reach, const std::function<double(Index)>& visit) const;

    std::size_t bytes() const;

private:
    struct Proxy {
        Bounds box;
        Bounds paired;
    };

    BoxTree& tree(Layer layer) { return trees_[static_cast<std::size_t>(layer)]; }
    const BoxTree& tree(Layer layer) const { return trees_[static_cast<std::size_t>(layer)]; }

    std::array<BoxTree, 4> trees_;
    BoxTree::Places places_;
    std::vector<Proxy> proxies_;
    std::vector<Layer> layers_;
    IndexSet moved_;
};

} // namespace topple::detail
