#include "pile.h"

namespace topple {

const Pile::Item* Pile::find(Key record) const {
    const auto found = places_.find(record);
    return found == places_.end() ? nullptr : &found->second.item;
}

void Pile::append(const Item& item) {
    if (batches_.empty() || batches_.back()->items.size() >= batchSize) batches_.push_back(std::make_unique<Batch>());
    batches_.back()->items.push_back(item);
    batches_.back()->stale = true;
    places_[item.key] = {batches_.back().get(), item};
}

void Pile::insert(const Item& item, const Below& below) {
    const auto home =
        std::ranges::partition_point(batches_, [&](const auto& batch) { return below(batch->items.back(), item); });
    if (home == batches_.end()) return append(item);

    std::vector<Item>& items = (*home)->items;
    items.insert(std::ranges::lower_bound(items, item, below), item);
    (*home)->stale = true;
    places_[item.key] = {home->get(), item};
    if (items.size() < 2 * batchSize) return;

    auto upper = std::make_unique<Batch>(Batch{.items = {items.begin() + batchSize, items.end()}});
    items.resize(batchSize);
    for (const Item& moved : upper->items) places_[moved.key].batch = upper.get();
    batches_.insert(home + 1, std::move(upper));
}

void Pile::remove(Key record) {
    const auto place = places_.extract(record);
    if (!place) return;
    Batch* batch = place.mapped().batch;
    batch->items.erase(std::ranges::find(batch->items, record, &Item::key));
    batch->stale = true;
    if (batch->items.empty()) std::erase_if(batches_, [batch](const auto& held) { return held.get() == batch; });
}

void Pile::touch(Key record) {
    if (const auto found = places_.find(record); found != places_.end()) found->second.batch->stale = true;
}

void Pile::touchAll() {
    for (const auto& batch : batches_) batch->stale = true;
}

} // namespace topple
