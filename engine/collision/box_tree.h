#pragma once

#include "storage.h"

#include <topple/math.h>

#include <array>
#include <functional>

namespace topple::detail {

/// A box in floats, rounded outwards. The default one is empty.
struct Bounds {
    static constexpr float far = std::numeric_limits<float>::infinity();
    float minX = far, minY = far, maxX = -far, maxY = -far;

    static Bounds around(const Aabb& box) {
        // Down by a few units in the last place.
        const auto below = [](double value) { return static_cast<float>(value - std::abs(value) * 2.4e-7 - 1e-30); };
        return {below(box.min.x), below(box.min.y), -below(-box.max.x), -below(-box.max.y)};
    }

    bool overlaps(const Bounds& b) const {
        return (minX <= b.maxX) & (b.minX <= maxX) & (minY <= b.maxY) & (b.minY <= maxY);
    }
    bool contains(const Bounds& b) const {
        return (minX <= b.minX) & (minY <= b.minY) & (b.maxX <= maxX) & (b.maxY <= maxY);
    }
    Bounds united(const Bounds& b) const {
        return {std::min(minX, b.minX), std::min(minY, b.minY), std::max(maxX, b.maxX), std::max(maxY, b.maxY)};
    }
    float halfPerimeter() const { return (maxX - minX) + (maxY - minY); }
};

/// An R-tree of boxes with eight children a node, so that a visit is one wide comparison.
///
/// A box that moves only stretches its ancestors, and the tree is built afresh once enough have. Its shape
/// therefore depends on history, and a caller that needs a definite order sorts what it finds.
class BoxTree {
public:
    /// Where each item sits. Trees that never hold the same item at once can share one.
    using Places = std::vector<Index>;

    void insert(Index item, const Bounds& box, Places& places);
    void remove(Index item, Places& places);
    void move(Index item, const Bounds& box, const Places& places);
    /// Rebuilds the tree if it has changed enough to repay the work.
    void tidy(Places& places);

    /// Appends the items whose boxes overlap `box`.
    void query(const Bounds& box, std::vector<Index>& found) const;
    /// Visits the items whose boxes the ray meets within `reach`. `visit` returns the reach to go on with.
    double cast(Vec2 origin, Vec2 direction, double reach, const std::function<double(Index)>& visit) const;

    bool empty() const { return root_ == none; }
    std::size_t bytes() const { return nodes_.bytes() + heapBytes(entries_); }

private:
    static constexpr Index width = 8;

    struct Entry {
        Bounds box;
        Index child = none;
    };

    struct Node {
        using Lanes = std::array<float, width>;
        Lanes minX{}, minY{}, maxX{}, maxY{};
        std::array<Index, width> children{}; ///< Items in a leaf, and otherwise nodes.
        Index place = none;                  ///< Its parent times `width`, plus its lane there.
        std::uint8_t count = 0;
        bool leaf = true;

        Bounds box(Index lane) const { return {minX[lane], minY[lane], maxX[lane], maxY[lane]}; }
        void setBox(Index lane, const Bounds& box);
        Bounds bounds() const;
        /// A bit for each child that overlaps the box.
        unsigned overlapping(const Bounds& box) const;
    };

    void put(Index place, const Entry& entry, Places& places);
    void add(Index node, const Entry& entry, Places& places);
    void split(Index node, const Entry& entry, Places& places);
    void erase(Index place, Places& places);
    void stretchAbove(Index node, const Bounds& box);
    void query(Index node, const Bounds& box, std::vector<Index>& found) const;
    Index build(Entry* first, Entry* last, Places& places);
    void addChildren(Index node, Entry* first, Entry* last, std::size_t childSize, Places& places);
    static void partition(Entry* first, Entry* middle, Entry* last);

    Pool<Node> nodes_;
    std::vector<Entry> entries_; ///< Room for rebuilding; empty between calls.
    Index root_ = none;
    std::size_t size_ = 0;
    std::size_t changes_ = 0;
};

} // namespace topple::detail
