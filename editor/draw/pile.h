#pragma once

#include "draw_list.h"
#include "selection.h"

#include <functional>
#include <map>
#include <unordered_map>

namespace topple {

/// A draw list that is kept from one frame to the next.
struct Sheet {
    DrawList list;
    std::uint64_t revision = 0; ///< No two contents of any sheets of one picture have the same.
};

/// Records in the order of their list, in a run of batches for each layer. A batch is drawn as one sheet.
class Pile {
public:
    struct Batch {
        Sheet sheet;
        Key layer{};
        std::vector<Key> records; ///< Never empty.
        bool stale = true;
    };
    using Batches = std::vector<std::unique_ptr<Batch>>;

    /// Catches up with a list, and marks the batches that changed. It holds the records that pass `belongs`.
    template <class Record, class Belongs>
    void follow(const scene::List<Record>& list, const std::vector<scene::Change<Record>>& changes, Belongs belongs) {
        std::vector<const Record*> arrivals;
        for (const auto& change : changes) {
            const bool wanted = change.after && belongs(*change.after);
            if (Batch* batch = find(change.key)) {
                batch->stale = true;
                if (wanted && !change.moved && change.after->layer == batch->layer) continue;
                remove(change.key);
            }
            if (wanted) arrivals.push_back(change.after);
        }
        if (arrivals.size() <= batchSize) {
            for (const Record* record : arrivals)
                insert(record->key, record->layer, [&](Key key) { return list.indexOf(key); });
            return;
        }
        *this = {};
        for (const Record& record : list)
            if (belongs(record)) append(record.key, record.layer);
    }

    /// Marks the batch of a record, if it is here.
    void touch(Key record) {
        if (Batch* batch = find(record)) batch->stale = true;
    }
    void touchAll();
    const std::map<Key, Batches>& byLayer() const { return byLayer_; }

private:
    static constexpr std::size_t batchSize = 256;

    Batch* find(Key record) const;
    void remove(Key record);
    void append(Key record, Key layer);
    void insert(Key record, Key layer, const std::function<std::size_t(Key)>& placeOf);

    std::map<Key, Batches> byLayer_;
    std::unordered_map<Key, Batch*> batchOf_;
};

} // namespace topple
