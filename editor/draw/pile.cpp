#include "pile.h"

namespace topple {

void Pile::touchAll() {
    for (const auto& [layer, batches] : byLayer_)
        for (const auto& batch : batches) batch->stale = true;
}

Pile::Batch* Pile::find(Key record) const {
    const auto found = batchOf_.find(record);
    return found == batchOf_.end() ? nullptr : found->second;
}

void Pile::remove(Key record) {
    Batch* batch = batchOf_.extract(record).mapped();
    std::erase(batch->records, record);
    if (!batch->records.empty()) return;
    const auto layer = byLayer_.find(batch->layer);
    std::erase_if(layer->second, [batch](const auto& held) { return held.get() == batch; });
    if (layer->second.empty()) byLayer_.erase(layer);
}

void Pile::append(Key record, Key layer) {
    Batches& batches = byLayer_[layer];
    if (batches.empty() || batches.back()->records.size() >= batchSize)
        batches.push_back(std::make_unique<Batch>(Batch{.layer = layer}));
    batches.back()->records.push_back(record);
    batches.back()->stale = true;
    batchOf_[record] = batches.back().get();
}

void Pile::insert(Key record, Key layer, const std::function<std::size_t(Key)>& placeOf) {
    Batches& batches = byLayer_[layer];
    const std::size_t place = placeOf(record);
    const auto home =
        std::ranges::lower_bound(batches, place, {}, [&](const auto& batch) { return placeOf(batch->records.back()); });
    if (home == batches.end()) return append(record, layer);

    std::vector<Key>& records = (*home)->records;
    records.insert(std::ranges::lower_bound(records, place, {}, placeOf), record);
    (*home)->stale = true;
    batchOf_[record] = home->get();
    if (records.size() < 2 * batchSize) return;

    auto upper =
        std::make_unique<Batch>(Batch{.layer = layer, .records = {records.begin() + batchSize, records.end()}});
    records.resize(batchSize);
    for (const Key moved : upper->records) batchOf_[moved] = upper.get();
    batches.insert(home + 1, std::move(upper));
}

} // namespace topple
