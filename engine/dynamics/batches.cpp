#include "operations.h"

#include <numeric>

namespace topple::detail {
namespace {

/// A batch is closed once it has this many bodies: about two megabytes of the solver's memory.
constexpr Index batchBodies = 3072;
/// Fewer bodies than this fit in the cache as they are, and are not worth sorting.
constexpr std::size_t leastToSplit = 3 * batchBodies;

/// Union-find over the places of the bodies in their list. The root of a set is its first member.
class Sets {
public:
    Sets(std::vector<Index>& parents, std::size_t size) : parents_(parents) {
        resizeTightly(parents_, size);
        std::iota(parents_.begin(), parents_.end(), 0);
    }
    Index root(Index member) {
        while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
        return member;
    }
    void join(Index a, Index b) {
        const auto [first, second] = std::minmax({root(a), root(b)});
        parents_[second] = first;
    }

private:
    std::vector<Index>& parents_;
};

} // namespace

std::span<const IslandSpans> splitIntoBatches(World& world, Islands& all) {
    Scratch& scratch = world.scratch;
    scratch.batches.assign(all.bodies.empty() ? 0 : 1, {all.bodies, all.pairs, all.joints});
    if (all.bodies.size() < leastToSplit) return scratch.batches;

    const auto count = static_cast<Index>(all.bodies.size());
    const auto placeOf = [&](Index body) -> Index& { return world.strides[body].slot; };
    const auto dynamicBodyOf = [&](Index joint) {
        Index found = none;
        world.forEachBodyOfJoint(joint, [&](Index body) { found = world.motions[body].dynamic() ? body : found; });
        return found;
    };
    for (Index place = 0; place < count; ++place) placeOf(all.bodies[place]) = place;
    Sets sets(scratch.roots, count);
    for (const Index index : all.pairs) {
        const Pair& pair = world.pairs[index];
        if (pair.collides() && world.hasDynamicA(pair)) sets.join(placeOf(pair.body[0]), placeOf(pair.body[1]));
    }
    for (const Index joint : all.joints)
        world.forEachBodyOfJoint(joint, [&, some = placeOf(dynamicBodyOf(joint))](Index body) {
            if (world.motions[body].dynamic()) sets.join(some, placeOf(body));
        });

    // Each root holds the size of its island, until that is replaced by its batch. Later members copy it.
    std::vector<Index>& batchAt = scratch.batchOfRoot;
    batchAt.assign(count, 0);
    for (Index place = 0; place < count; ++place) ++batchAt[sets.root(place)];
    Index batch = 0;
    for (Index place = 0, filled = 0; place < count; ++place) {
        const Index size = batchAt[place];
        if (size > 0 && filled >= batchBodies) {
            ++batch;
            filled = 0;
        }
        filled += size;
        batchAt[place] = size > 0 ? batch : batchAt[sets.root(place)];
    }
    if (batch == 0) return scratch.batches;

    scratch.batches.resize(batch + 1);
    const auto sortByBatch = [&](std::vector<Index> Islands::* list, std::span<const Index> IslandSpans::* span,
                                 auto bodyOf) {
        std::vector<Index>& keys = scratch.roots;
        std::vector<Index>& sorted = scratch.candidate.*list;
        const std::vector<Index>& items = all.*list;
        resizeTightly(keys, items.size());
        resizeTightly(sorted, items.size());
        scratch.cursors.assign(batch + 2, 0);
        for (std::size_t i = 0; i < items.size(); ++i) {
            keys[i] = batchAt[placeOf(bodyOf(items[i]))];
            ++scratch.cursors[keys[i] + 1];
        }
        std::partial_sum(scratch.cursors.begin(), scratch.cursors.end(), scratch.cursors.begin());
        for (Index i = 0; i <= batch; ++i)
            scratch.batches[i].*span = {sorted.data() + scratch.cursors[i], sorted.data() + scratch.cursors[i + 1]};
        for (std::size_t i = 0; i < items.size(); ++i) sorted[scratch.cursors[keys[i]]++] = items[i];
    };
    sortByBatch(&Islands::bodies, &IslandSpans::bodies, [](Index body) { return body; });
    sortByBatch(&Islands::pairs, &IslandSpans::pairs, [&](Index pair) {
        // An ignored pair may lie against a sleeper, and is passed over in whichever batch it lands.
        return world.pairs[pair].ignored ? all.bodies.front() : world.pairs[pair].body[1];
    });
    sortByBatch(&Islands::joints, &IslandSpans::joints, dynamicBodyOf);
    return scratch.batches;
}

} // namespace topple::detail
