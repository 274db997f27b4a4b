#include "broad_phase.h"

namespace topple::detail {

void BroadPhase::add(Index piece, const Bounds& box, Layer layer) {
    if (piece >= proxies_.size()) {
        resizeTightly(proxies_, piece + 1);
        resizeTightly(layers_, piece + 1);
    }
    proxies_[piece] = {box, {}};
    layers_[piece] = layer;
    tree(layer).insert(piece, box, places_);
    moved_.insert(piece);
}

void BroadPhase::remove(Index piece) {
    tree(layers_[piece]).remove(piece, places_);
    moved_.erase(piece);
}

void BroadPhase::move(Index piece, const Bounds& box) {
    proxies_[piece].box = box;
    tree(layers_[piece]).move(piece, box, places_);
    moved_.insert(piece);
}

void BroadPhase::setLayer(Index piece, Layer layer) {
    if (layer == layers_[piece]) return;
    tree(layers_[piece]).remove(piece, places_);
    layers_[piece] = layer;
    tree(layer).insert(piece, proxies_[piece].box, places_);
}

void BroadPhase::forget(Index piece) {
    proxies_[piece].paired = {};
    moved_.insert(piece);
}

void BroadPhase::listMoved(std::vector<Index>& moved) {
    for (BoxTree& each : trees_) each.tidy(places_);
    moved_.listInto(moved);
}

void BroadPhase::findPairs(Index piece, std::vector<Index>& found, std::vector<PiecePair>& pairs) const {
    const Proxy& own = proxies_[piece];
    found.clear();
    if (layers_[piece] != Layer::Static) query(Layer::Static, own.box, found);
    for (const Layer layer : {Layer::Kinematic, Layer::Awake, Layer::Asleep}) query(layer, own.box, found);
    for (const Index other : found) {
        if (offered(piece, other)) continue;
        // When both have moved, both find the pair.
        if (other <= piece && moved_.contains(other)) continue;
        append(pairs, {std::min(piece, other), std::max(piece, other)});
    }
}

void BroadPhase::settle() {
    moved_.forEach([&](Index piece) { proxies_[piece].paired = proxies_[piece].box; });
    moved_.clear();
}

void BroadPhase::query(const Bounds& box, std::vector<Index>& found) const {
    for (const BoxTree& each : trees_) each.query(box, found);
}

void BroadPhase::cast(Vec2 origin, Vec2 direction, double reach, const std::function<double(Index)>& visit) const {
    for (const BoxTree& each : trees_) reach = each.cast(origin, direction, reach, visit);
}

std::size_t BroadPhase::bytes() const {
    std::size_t total = heapBytes(places_, proxies_, layers_) + moved_.bytes();
    for (const BoxTree& each : trees_) total += each.bytes();
    return total;
}

} // namespace topple::detail
