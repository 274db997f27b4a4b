#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace topple {

/// Leads from a hash to the places in some list that were added under it. It keeps no keys, so adding allocates only
/// to grow: the caller tells which of those places are a match, and need never remove one.
class PlaceIndex {
public:
    void add(std::uint64_t hash, std::size_t place) {
        if (2 * ++count_ > slots_.size()) grow();
        put({shorten(hash), static_cast<std::uint32_t>(place)});
    }

    /// The highest place of that hash for which `matches(place)` holds.
    template <class Matches>
    std::optional<std::size_t> find(std::uint64_t hash, const Matches& matches) const {
        std::optional<std::size_t> found;
        if (slots_.empty()) return found;
        const std::uint32_t wanted = shorten(hash);
        for (std::size_t i = wrap(wanted); slots_[i].place != vacant; i = wrap(i + 1)) {
            const std::size_t place = slots_[i].place;
            if (slots_[i].hash == wanted && (!found || place > *found) && matches(place)) found = place;
        }
        return found;
    }

private:
    static constexpr std::uint32_t vacant = ~std::uint32_t{0};
    struct Slot {
        std::uint32_t hash = 0;
        std::uint32_t place = vacant;
    };

    /// Fibonacci hashing, which spreads out consecutive numbers.
    static std::uint32_t shorten(std::uint64_t hash) {
        return static_cast<std::uint32_t>(hash * 0x9E3779B97F4A7C15 >> 32U);
    }
    std::size_t wrap(std::size_t index) const { return index & (slots_.size() - 1); }

    void put(Slot slot) {
        std::size_t i = wrap(slot.hash);
        while (slots_[i].place != vacant) i = wrap(i + 1);
        slots_[i] = slot;
    }

    void grow() {
        const std::size_t size = slots_.empty() ? 16 : 2 * slots_.size();
        for (const Slot slot : std::exchange(slots_, std::vector<Slot>(size)))
            if (slot.place != vacant) put(slot);
    }

    std::vector<Slot> slots_; ///< A power of two of them, at most half full, probed in order.
    std::size_t count_ = 0;
};

} // namespace topple
