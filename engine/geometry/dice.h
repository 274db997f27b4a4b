#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace topple {

/// Chance for randomised algorithms. Unlike the standard distributions, it gives the same numbers everywhere.
class Dice {
public:
    /// From 0 to `sides` - 1, for up to 2^32 sides.
    std::size_t roll(std::size_t sides) {
        state_ = state_ * 6364136223846793005U + 1442695040888963407U; // Knuth's MMIX generator
        return static_cast<std::size_t>(((state_ >> 32U) * sides) >> 32U);
    }

    /// Removes one item of a list that is not empty, and returns it.
    template <typename T>
    T draw(std::vector<T>& items) {
        std::swap(items[roll(items.size())], items.back());
        const T item = items.back();
        items.pop_back();
        return item;
    }

private:
    std::uint64_t state_ = 1;
};

} // namespace topple
