#include <topple/scene_list.h>

#include <topple/error.h>

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <span>

// A list is two radix trees over the same leaves: one sorted by key, to find a record, and one by rank, a sparse
// number that gives the order. A change copies the path from the root to one leaf, and shares all the rest.
namespace topple::scene::detail {

struct ListNode {
    std::uint64_t key;  ///< A branch has that of its first leaf.
    std::uint64_t rank; ///< Likewise.
    std::size_t size;   ///< Leaves beneath.
    int shift;          ///< Where the digit that tells a branch's children apart starts; negative for a leaf.
    UntypedList::Record record;
    std::vector<std::shared_ptr<const ListNode>> children; ///< A branch has two or more, sorted.

    bool leaf() const { return shift < 0; }
};

namespace {

using Node = std::shared_ptr<const ListNode>;
/// What a tree is sorted by: &ListNode::key or &ListNode::rank.
using Label = std::uint64_t ListNode::*;

constexpr int digitBits = 4;
constexpr std::uint64_t rankStep = std::uint64_t{1} << 32U;
constexpr std::uint64_t firstRank = std::uint64_t{1} << 62U;
constexpr std::uint64_t lastRank = ~std::uint64_t{0};

std::uint64_t numberOf(Key key) {
    return static_cast<std::uint64_t>(key);
}

Node makeLeaf(Key key, std::uint64_t rank, UntypedList::Record record) {
    return std::make_shared<const ListNode>(ListNode{numberOf(key), rank, 1, -digitBits, std::move(record), {}});
}

Node makeBranch(int shift, std::vector<Node> children) {
    std::size_t size = 0;
    for (const Node& child : children) size += child->size;
    const ListNode& first = *children.front();
    return std::make_shared<const ListNode>(ListNode{first.key, first.rank, size, shift, {}, std::move(children)});
}

/// Where the highest digit in which two numbers differ starts; negative if they are equal.
int partingShift(std::uint64_t a, std::uint64_t b) {
    return a == b ? -digitBits : (static_cast<int>(std::bit_width(a ^ b)) - 1) / digitBits * digitBits;
}

/// The first child whose digit is not below that of `number`.
std::size_t slotFor(const ListNode& branch, Label label, std::uint64_t number) {
    const auto digits = [&](const Node& child) { return (*child).*label >> branch.shift; };
    return std::ranges::lower_bound(branch.children, number >> branch.shift, {}, digits) - branch.children.begin();
}

Node build(std::span<const Node> sorted, Label label) {
    if (sorted.size() <= 1) return sorted.empty() ? nullptr : sorted[0];
    const int shift = partingShift((*sorted.front()).*label, (*sorted.back()).*label);
    const auto digits = [&](const Node& leaf) { return (*leaf).*label >> shift; };
    std::vector<Node> children;
    while (!sorted.empty()) {
        const std::size_t count = std::ranges::upper_bound(sorted, digits(sorted[0]), {}, digits) - sorted.begin();
        children.push_back(build(sorted.first(count), label));
        sorted = sorted.subspan(count);
    }
    return makeBranch(shift, std::move(children));
}

/// The tree with the leaf added, or in place of the one of the same label.
Node with(const Node& node, const Node& leaf, Label label) {
    if (!node) return leaf;
    const std::uint64_t number = (*leaf).*label;
    if (const int parting = partingShift((*node).*label, number); parting > node->shift) {
        return number < (*node).*label ? makeBranch(parting, {leaf, node}) : makeBranch(parting, {node, leaf});
    }
    if (node->leaf()) return leaf;
    std::vector<Node> children = node->children;
    const auto slot = children.begin() + slotFor(*node, label, number);
    if (slot != children.end() && partingShift((**slot).*label, number) < node->shift) {
        *slot = with(*slot, leaf, label);
    } else {
        children.insert(slot, leaf);
    }
    return makeBranch(node->shift, std::move(children));
}

/// The tree less a leaf that it holds.
Node without(const Node& node, std::uint64_t number, Label label) {
    if (node->leaf()) return nullptr;
    std::vector<Node> children = node->children;
    const auto slot = children.begin() + slotFor(*node, label, number);
    *slot = without(*slot, number, label);
    if (!*slot) children.erase(slot);
    return children.size() == 1 ? children[0] : makeBranch(node->shift, std::move(children));
}

const ListNode* leafOf(const Node& byKey, Key key) {
    const ListNode* node = byKey.get();
    while (node && !node->leaf()) {
        const std::size_t slot = slotFor(*node, &ListNode::key, numberOf(key));
        node = slot < node->children.size() ? node->children[slot].get() : nullptr;
    }
    return node && node->key == numberOf(key) ? node : nullptr;
}

const ListNode& leafAt(const Node& byRank, std::size_t index) {
    const ListNode* node = byRank.get();
    while (!node->leaf()) {
        auto child = node->children.begin();
        for (; index >= (*child)->size; ++child) index -= (*child)->size;
        node = child->get();
    }
    return *node;
}

void requireKey(Key key) {
    if (key == Key::None) throw Error("a record needs a key before it goes in a list; take one from Scene::newKey");
}

/// Walks a tree in order, opening branches only when told to.
class Walk {
public:
    explicit Walk(const Node& root) {
        if (root) pending_.push_back(root.get());
    }
    const ListNode* front() const { return pending_.empty() ? nullptr : pending_.back(); }
    void skip() { pending_.pop_back(); }
    void open() {
        const std::vector<Node>& children = front()->children;
        skip();
        for (std::size_t i = children.size(); i-- > 0;) pending_.push_back(children[i].get());
    }

private:
    std::vector<const ListNode*> pending_;
};

} // namespace

UntypedList::UntypedList(std::vector<std::pair<Key, Record>> records) {
    std::vector<Node> leaves;
    leaves.reserve(records.size());
    for (auto& [key, record] : records) {
        requireKey(key);
        leaves.push_back(makeLeaf(key, firstRank + leaves.size() * rankStep, std::move(record)));
    }
    byRank_ = build(leaves, &ListNode::rank);
    if (!std::ranges::is_sorted(leaves, {}, &ListNode::key)) std::ranges::sort(leaves, {}, &ListNode::key);
    if (const auto twin = std::ranges::adjacent_find(leaves, {}, &ListNode::key); twin != leaves.end()) {
        throw Error(fmt::format("two records have the key {}; take each from Scene::newKey", (*twin)->key));
    }
    byKey_ = build(leaves, &ListNode::key);
}

std::size_t UntypedList::size() const {
    return byKey_ ? byKey_->size : 0;
}

const void* UntypedList::find(Key key) const {
    const ListNode* leaf = leafOf(byKey_, key);
    return leaf ? leaf->record.get() : nullptr;
}

const void* UntypedList::at(std::size_t index) const {
    if (index >= size()) throw Error(fmt::format("there is no record at index {} in a list of {}", index, size()));
    return leafAt(byRank_, index).record.get();
}

std::size_t UntypedList::indexOf(Key key) const {
    const ListNode* leaf = leafOf(byKey_, key);
    if (!leaf) return size();
    std::size_t index = 0;
    for (const ListNode* node = byRank_.get(); !node->leaf();) {
        const std::size_t slot = slotFor(*node, &ListNode::rank, leaf->rank);
        for (std::size_t i = 0; i < slot; ++i) index += node->children[i]->size;
        node = node->children[slot].get();
    }
    return index;
}

void UntypedList::link(Key key, std::uint64_t rank, Record record) {
    const Node leaf = makeLeaf(key, rank, std::move(record));
    Node byKey = with(byKey_, leaf, &ListNode::key);
    byRank_ = with(byRank_, leaf, &ListNode::rank);
    byKey_ = std::move(byKey);
}

std::uint64_t UntypedList::freeRankAt(std::size_t index) {
    const std::size_t count = size();
    if (count == 0) return firstRank;
    const auto rankBefore = [&](std::size_t i) { return i == 0 ? 0 : leafAt(byRank_, i - 1).rank; };
    const auto rankAt = [&](std::size_t i) { return i == count ? lastRank : leafAt(byRank_, i).rank; };
    if (const std::uint64_t half = (rankAt(index) - rankBefore(index)) / 2; half > 0) {
        const std::uint64_t step = std::min(half, rankStep);
        return index == 0 ? rankAt(0) - step : rankBefore(index) + step;
    }

    // Spread out the nearest neighbours that have room. Asking a wider stretch for wider gaps keeps the amortised
    // cost logarithmic, as in Dietz and Sleator's order maintenance.
    std::size_t first = index;
    std::size_t last = index;
    std::uint64_t gap = 0;
    for (std::size_t reach = 1; gap <= last - first + 2; reach *= 2) {
        first = index - std::min(index, reach);
        last = std::min(count, index + reach);
        gap = (rankAt(last) - rankBefore(first)) / (last - first + 2);
    }
    const std::uint64_t base = rankBefore(first);
    std::vector<std::pair<Key, Record>> spread;
    for (std::size_t i = first; i < last; ++i) {
        const ListNode& leaf = leafAt(byRank_, i);
        spread.emplace_back(static_cast<Key>(leaf.key), leaf.record);
    }
    for (const auto& entry : spread) erase(entry.first);
    for (std::size_t i = 0; i < spread.size(); ++i) {
        const std::size_t place = first + i < index ? i + 1 : i + 2;
        link(spread[i].first, base + place * gap, std::move(spread[i].second));
    }
    return base + (index - first + 1) * gap;
}

void UntypedList::set(Key key, Record record) {
    requireKey(key);
    const ListNode* old = leafOf(byKey_, key);
    link(key, old ? old->rank : freeRankAt(size()), std::move(record));
}

void UntypedList::insert(std::size_t index, Key key, Record record) {
    requireKey(key);
    erase(key);
    link(key, freeRankAt(std::min(index, size())), std::move(record));
}

void UntypedList::erase(Key key) {
    const ListNode* leaf = leafOf(byKey_, key);
    if (!leaf) return;
    Node byKey = without(byKey_, leaf->key, &ListNode::key);
    byRank_ = without(byRank_, leaf->rank, &ListNode::rank);
    byKey_ = std::move(byKey);
}

std::vector<UntypedList::Change> UntypedList::changesSince(const UntypedList& before) const {
    std::vector<Change> changes;
    Walk oldWalk(before.byKey_);
    Walk newWalk(byKey_);
    while (oldWalk.front() || newWalk.front()) {
        const ListNode* was = oldWalk.front();
        const ListNode* now = newWalk.front();
        if (!was || !now || was->key != now->key) {
            // Whichever starts first starts with a leaf that the other lacks.
            const bool removed = !now || (was && was->key < now->key);
            Walk& walk = removed ? oldWalk : newWalk;
            while (!walk.front()->leaf()) walk.open();
            const void* record = walk.front()->record.get();
            changes.push_back(
                {static_cast<Key>(walk.front()->key), removed ? record : nullptr, removed ? nullptr : record, false});
            walk.skip();
        } else if (was == now || (was->leaf() && now->leaf())) {
            if (was->record != now->record || was->rank != now->rank) {
                changes.push_back(
                    {static_cast<Key>(now->key), was->record.get(), now->record.get(), was->rank != now->rank});
            }
            oldWalk.skip();
            newWalk.skip();
        } else {
            (was->shift >= now->shift ? oldWalk : newWalk).open();
        }
    }
    return changes;
}

} // namespace topple::scene::detail
