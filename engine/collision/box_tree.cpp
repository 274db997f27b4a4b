#include "box_tree.h"

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>
#define TOPPLE_SSE
#endif

namespace topple::detail {

void BoxTree::Node::setBox(Index lane, const Bounds& box) {
    minX[lane] = box.minX;
    minY[lane] = box.minY;
    maxX[lane] = box.maxX;
    maxY[lane] = box.maxY;
}

Bounds BoxTree::Node::bounds() const {
    Bounds all;
    for (Index lane = 0; lane < count; ++lane) all = all.united(box(lane));
    return all;
}

unsigned BoxTree::Node::overlapping(const Bounds& other) const {
    unsigned lanes = 0;
#ifdef TOPPLE_SSE
    for (Index first = 0; first < width; first += 4) {
        const __m128 x = _mm_and_ps(_mm_cmple_ps(_mm_loadu_ps(&minX[first]), _mm_set1_ps(other.maxX)),
                                    _mm_cmpge_ps(_mm_loadu_ps(&maxX[first]), _mm_set1_ps(other.minX)));
        const __m128 y = _mm_and_ps(_mm_cmple_ps(_mm_loadu_ps(&minY[first]), _mm_set1_ps(other.maxY)),
                                    _mm_cmpge_ps(_mm_loadu_ps(&maxY[first]), _mm_set1_ps(other.minY)));
        lanes |= static_cast<unsigned>(_mm_movemask_ps(_mm_and_ps(x, y))) << first;
    }
#else
    for (Index lane = 0; lane < width; ++lane) lanes |= static_cast<unsigned>(box(lane).overlaps(other)) << lane;
#endif
    return lanes & ((1U << count) - 1);
}

void BoxTree::insert(Index item, const Bounds& box, Places& places) {
    if (item >= places.size()) resizeTightly(places, item + 1);
    if (root_ == none) root_ = nodes_.add();
    Index node = root_;
    while (!nodes_[node].leaf) {
        const Node& parent = nodes_[node];
        const auto growth = [&](Index lane) {
            const float size = parent.box(lane).halfPerimeter();
            // The small share of the size itself favours the smaller of two boxes that need not grow.
            return parent.box(lane).united(box).halfPerimeter() - 0.99F * size;
        };
        Index best = 0;
        for (Index lane = 1; lane < parent.count; ++lane) best = growth(lane) < growth(best) ? lane : best;
        node = parent.children[best];
    }
    stretchAbove(node, box);
    add(node, {box, item}, places);
    ++size_;
    changes_ += 4;
}

void BoxTree::remove(Index item, Places& places) {
    erase(places[item], places);
    --size_;
    ++changes_;
}

void BoxTree::move(Index item, const Bounds& box, const Places& places) {
    nodes_[places[item] / width].setBox(places[item] % width, box);
    stretchAbove(places[item] / width, box);
    ++changes_;
}

void BoxTree::put(Index place, const Entry& entry, Places& places) {
    Node& node = nodes_[place / width];
    node.setBox(place % width, entry.box);
    node.children[place % width] = entry.child;
    (node.leaf ? places[entry.child] : nodes_[entry.child].place) = place;
}

void BoxTree::add(Index node, const Entry& entry, Places& places) {
    if (nodes_[node].count == width)
        split(node, entry, places);
    else
        put(node * width + nodes_[node].count++, entry, places);
}

void BoxTree::split(Index node, const Entry& entry, Places& places) {
    std::array<Entry, width + 1> entries{entry};
    for (Index lane = 0; lane < width; ++lane)
        entries[lane + 1] = {nodes_[node].box(lane), nodes_[node].children[lane]};
    partition(entries.data(), entries.data() + width / 2, entries.data() + entries.size());

    const Index sibling = nodes_.add({.leaf = nodes_[node].leaf});
    nodes_[node].count = 0;
    for (Index i = 0; i < entries.size(); ++i) add(i < width / 2 ? node : sibling, entries[i], places);
    if (node == root_) {
        root_ = nodes_.add({.leaf = false});
        add(root_, {nodes_[node].bounds(), node}, places);
    }
    const Index place = nodes_[node].place;
    nodes_[place / width].setBox(place % width, nodes_[node].bounds());
    add(place / width, {nodes_[sibling].bounds(), sibling}, places);
}

void BoxTree::erase(Index place, Places& places) {
    const Index index = place / width;
    Node& node = nodes_[index];
    const Index last = --node.count;
    if (place % width != last) put(place, {node.box(last), node.children[last]}, places);
    if (node.count > 0) return;
    if (index == root_)
        root_ = none;
    else
        erase(node.place, places);
    nodes_.remove(index);
}

void BoxTree::stretchAbove(Index node, const Bounds& box) {
    for (Index place = nodes_[node].place; place != none; place = nodes_[place / width].place) {
        Node& parent = nodes_[place / width];
        const Bounds old = parent.box(place % width);
        if (old.contains(box)) return;
        parent.setBox(place % width, old.united(box));
    }
}

void BoxTree::tidy(Places& places) {
    if (changes_ < 3 * size_ + 64 || root_ == none) return;
    changes_ = 0;
    entries_.reserve(size_);
    for (Index index = 0; index < nodes_.extent(); ++index) {
        const Node& node = nodes_[index];
        for (Index lane = 0; node.leaf && lane < node.count; ++lane)
            entries_.push_back({node.box(lane), node.children[lane]});
    }
    nodes_.clear();
    root_ = build(entries_.data(), entries_.data() + entries_.size(), places);
    entries_.clear();
}

Index BoxTree::build(Entry* first, Entry* last, Places& places) {
    const auto count = static_cast<std::size_t>(last - first);
    std::size_t childSize = 1;
    while (childSize * width < count) childSize *= width;
    const Index node = nodes_.add({.leaf = childSize == 1});
    if (childSize > 1)
        addChildren(node, first, last, childSize, places);
    else
        for (const Entry* entry = first; entry != last; ++entry) add(node, *entry, places);
    return node;
}

void BoxTree::addChildren(Index node, Entry* first, Entry* last, std::size_t childSize, Places& places) {
    const std::size_t children = (static_cast<std::size_t>(last - first) + childSize - 1) / childSize;
    if (children == 1) {
        const Index child = build(first, last, places);
        add(node, {nodes_[child].bounds(), child}, places);
        return;
    }
    Entry* middle = first + children / 2 * childSize;
    partition(first, middle, last);
    addChildren(node, first, middle, childSize, places);
    addChildren(node, middle, last, childSize, places);
}

void BoxTree::partition(Entry* first, Entry* middle, Entry* last) {
    const auto x = [](const Entry& entry) { return entry.box.minX + entry.box.maxX; };
    const auto y = [](const Entry& entry) { return entry.box.minY + entry.box.maxY; };
    Bounds centers;
    for (const Entry* entry = first; entry != last; ++entry)
        centers = centers.united({x(*entry), y(*entry), x(*entry), y(*entry)});
    if (centers.maxX - centers.minX > centers.maxY - centers.minY)
        std::ranges::nth_element(first, middle, last, {}, x);
    else
        std::ranges::nth_element(first, middle, last, {}, y);
}

void BoxTree::query(const Bounds& box, std::vector<Index>& found) const {
    if (root_ != none) query(root_, box, found);
}

void BoxTree::query(Index index, const Bounds& box, std::vector<Index>& found) const {
    const Node& node = nodes_[index];
    for (unsigned lanes = node.overlapping(box); lanes != 0; lanes &= lanes - 1) {
        const Index child = node.children[static_cast<Index>(std::countr_zero(lanes))];
        if (node.leaf)
            found.push_back(child);
        else
            query(child, box, found);
    }
}

double BoxTree::cast(Vec2 origin, Vec2 direction, double reach, const std::function<double(Index)>& visit) const {
    /// The distance at which the ray enters the box, or infinity.
    const auto entry = [&](const Bounds& box) {
        double enter = 0;
        double leave = infinity;
        const auto slab = [&](double from, double rate, double min, double max) {
            if (rate == 0) {
                leave = from < min || from > max ? -1 : leave;
                return;
            }
            enter = std::max(enter, ((rate > 0 ? min : max) - from) / rate);
            leave = std::min(leave, ((rate > 0 ? max : min) - from) / rate);
        };
        slab(origin.x, direction.x, box.minX, box.maxX);
        slab(origin.y, direction.y, box.minY, box.maxY);
        return enter <= leave ? enter : infinity;
    };
    const auto descend = [&](const auto& self, const Node& node) -> void {
        std::array<double, width> distances{};
        for (Index lane = 0; lane < width; ++lane)
            distances[lane] = lane < node.count ? entry(node.box(lane)) : infinity;
        for (auto nearest = std::ranges::min_element(distances); *nearest <= reach && *nearest < infinity;
             nearest = std::ranges::min_element(distances)) {
            *nearest = infinity;
            const Index child = node.children[static_cast<Index>(nearest - distances.begin())];
            if (node.leaf)
                reach = visit(child);
            else
                self(self, nodes_[child]);
        }
    };
    if (root_ != none) descend(descend, nodes_[root_]);
    return reach;
}

} // namespace topple::detail
