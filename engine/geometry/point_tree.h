#pragma once

#include <topple/math.h>

#include <cstddef>
#include <span>
#include <vector>

namespace topple {

/// A k-d tree that finds the points near a segment, however long and slanted that is.
class PointTree {
public:
    struct Entry {
        Vec2 point;
        std::size_t id = 0;
    };

    explicit PointTree(std::vector<Entry> entries);

    /// Adds the id of each point within `reach` of the segment, and of a few more, in no set order.
    void collect(Vec2 a, Vec2 b, double reach, std::vector<std::size_t>& ids) const;

private:
    struct Query;

    void build(std::size_t node, std::span<Entry> entries);
    void search(std::size_t node, std::span<const Entry> entries, const Query& query) const;

    std::vector<Entry> entries_;
    std::vector<Aabb> boxes_; ///< Node n has the children 2n and 2n + 1, which share its entries by halves.
};

} // namespace topple
