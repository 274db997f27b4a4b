#include "point_tree.h"

#include <algorithm>
#include <bit>

namespace topple {
namespace {

constexpr std::size_t leafSize = 8;

} // namespace

struct PointTree::Query {
    Aabb box;
    Vec2 origin;
    Vec2 normal;
    double reach;
    std::vector<std::size_t>& ids;

    bool meets(const Aabb& other) const {
        const double radius = (std::abs(normal.x) * other.size().x + std::abs(normal.y) * other.size().y) / 2;
        return box.overlaps(other) && std::abs(dot(normal, other.center() - origin)) <= reach + radius;
    }
};

PointTree::PointTree(std::vector<Entry> entries)
    : entries_(std::move(entries)), boxes_(2 * std::bit_ceil(entries_.size() / leafSize + 1)) {
    build(1, entries_);
}

void PointTree::build(std::size_t node, std::span<Entry> entries) {
    Aabb& box = boxes_[node];
    for (const Entry& entry : entries) box.include(entry.point);
    if (entries.size() <= leafSize) return;
    const std::size_t half = entries.size() / 2;
    const auto axis = box.size().x > box.size().y ? &Vec2::x : &Vec2::y;
    std::ranges::nth_element(entries, entries.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [axis](const Entry& entry) { return entry.point.*axis; });
    build(2 * node, entries.first(half));
    build(2 * node + 1, entries.subspan(half));
}

void PointTree::collect(Vec2 a, Vec2 b, double reach, std::vector<std::size_t>& ids) const {
    Aabb box{a, a};
    box.include(b);
    search(1, entries_, {box.inflated(reach), a, perp(unit(b - a)), reach, ids});
}

void PointTree::search(std::size_t node, std::span<const Entry> entries, const Query& query) const {
    if (!query.meets(boxes_[node])) return;
    if (entries.size() > leafSize) {
        search(2 * node, entries.first(entries.size() / 2), query);
        search(2 * node + 1, entries.subspan(entries.size() / 2), query);
        return;
    }
    for (const Entry& entry : entries)
        if (query.meets({entry.point, entry.point})) query.ids.push_back(entry.id);
}

} // namespace topple
