#pragma once

#include "draw_list.h"
#include "selection.h"

#include <functional>
#include <unordered_map>

namespace topple {

/// A draw list that is kept from one frame to the next.
struct Sheet {
    DrawList list;
    std::uint64_t revision = 0; ///< No two contents of any sheets of one picture have the same.
    Vec2 drift;                 ///< Screen pixels to add to its vertices, beyond the picture's shift: its parallax.
};

/// Bodies and images from the bottom up, in batches of neighbours. A batch is drawn as one sheet.
class Pile {
public:
    struct Item {
        Key key{};
        Key layer{};
        double depth = 0;
        bool isBody = false;

        friend bool operator==(const Item&, const Item&) = default;
    };
    struct Batch {
        Sheet sheet;
        std::vector<Item> items; ///< Never empty.
        bool stale = true;

        /// Whether all of it is at one depth.
        bool flat() const { return items.front().depth == items.back().depth; }
    };
    using Below = std::function<bool(const Item&, const Item&)>;

    static constexpr std::size_t batchSize = 256;

    /// Null if the record is not here.
    const Item* find(Key record) const;
    std::size_t size() const { return places_.size(); }
    const std::vector<std::unique_ptr<Batch>>& batches() const { return batches_; }

    // Each of these marks the batches that it concerns as stale.
    void append(const Item& item);
    /// All that is here must be in the order of `below`.
    void insert(const Item& item, const Below& below);
    /// Does nothing if the record is not here; as with the next.
    void remove(Key record);
    void touch(Key record);
    void touchAll();

private:
    struct Place {
        Batch* batch;
        Item item;
    };

    std::vector<std::unique_ptr<Batch>> batches_;
    std::unordered_map<Key, Place> places_;
};

} // namespace topple
