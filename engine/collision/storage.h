#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

// Containers whose contents are plain indices, so that copying one copies the state and nothing points back.
namespace topple::detail {

using Index = std::uint32_t;
inline constexpr Index none = ~Index{0};

/// Resizes with a sixteenth to spare, where std::vector would double.
template <class T>
void resizeTightly(std::vector<T>& items, std::size_t size) {
    if (size > items.capacity()) items.reserve(size + size / 16 + 16);
    items.resize(size);
}

template <class T>
void append(std::vector<T>& items, const T& item) {
    // A short list doubles, so that it soon stops allocating. A long one is worth keeping tight.
    if (items.size() == items.capacity())
        items.reserve(items.size() + std::max(items.size() / 4, std::min(items.size(), 16384 / sizeof(T))) + 16);
    items.push_back(item);
}

template <class... Vectors>
std::size_t heapBytes(const Vectors&... vectors) {
    return (... + (vectors.capacity() * sizeof(typename Vectors::value_type)));
}

/// Records that keep their index for life. A freed index is the next to be used.
template <class T>
class Pool {
public:
    Index add(T item = {}) {
        auto index = static_cast<Index>(items_.size());
        if (free_.empty()) {
            resizeTightly(items_, items_.size() + 1);
        } else {
            index = free_.back();
            free_.pop_back();
        }
        items_[index] = std::move(item);
        return index;
    }
    void remove(Index index) {
        items_[index] = {};
        append(free_, index);
    }
    void clear() {
        items_.clear();
        free_.clear();
    }

    T& operator[](Index index) { return items_[index]; }
    const T& operator[](Index index) const { return items_[index]; }
    /// One past the highest index ever used.
    Index extent() const { return static_cast<Index>(items_.size()); }
    std::size_t count() const { return items_.size() - free_.size(); }
    std::size_t bytes() const { return heapBytes(items_, free_); }

private:
    std::vector<T> items_;
    std::vector<Index> free_;
};

/// A set of indices that is walked in ascending order, in time that follows its size and hardly its range.
class IndexSet {
public:
    bool contains(Index index) const { return index / 64 < words_.size() && (words_[index / 64] & bit(index)) != 0; }
    bool empty() const { return size_ == 0; }
    std::size_t size() const { return size_; }

    void insert(Index index) {
        if (contains(index)) return;
        if (index / 64 >= words_.size()) {
            words_.resize(index / 64 + 1);
            summary_.resize(index / 4096 + 1);
        }
        words_[index / 64] |= bit(index);
        summary_[index / 4096] |= bit(index / 64);
        ++size_;
    }
    void erase(Index index) {
        if (!contains(index)) return;
        words_[index / 64] &= ~bit(index);
        if (words_[index / 64] == 0) summary_[index / 4096] &= ~bit(index / 64);
        --size_;
    }
    void set(Index index, bool present) { present ? insert(index) : erase(index); }
    void clear() {
        forEachBit(summary_, [&](Index word) { words_[word] = 0; });
        std::ranges::fill(summary_, 0);
        size_ = 0;
    }

    /// The least member that is `from` or above, or none.
    Index firstFrom(Index from) const {
        if (from / 64 >= words_.size()) return none;
        if (const std::uint64_t bits = words_[from / 64] & ~(bit(from) - 1)) return from / 64 * 64 + lowest(bits);
        const Index next = from / 64 + 1;
        for (Index group = next / 64; group < summary_.size(); ++group)
            if (const std::uint64_t words = summary_[group] & (group == next / 64 ? ~(bit(next) - 1) : ~0ULL))
                return (group * 64 + lowest(words)) * 64 + lowest(words_[group * 64 + lowest(words)]);
        return none;
    }

    /// `visit` may not change the set.
    template <class Visit>
    void forEach(Visit&& visit) const {
        forEachBit(summary_, [&](Index word) {
            for (std::uint64_t bits = words_[word]; bits != 0; bits &= bits - 1) visit(word * 64 + lowest(bits));
        });
    }
    void listInto(std::vector<Index>& list) const {
        resizeTightly(list, size_);
        Index* next = list.data();
        forEach([&](Index index) { *next++ = index; });
    }
    /// Leaves out the indices of a subset.
    void listInto(std::vector<Index>& list, const IndexSet& except) const {
        resizeTightly(list, size_ - except.size_);
        Index* next = list.data();
        forEachBit(summary_, [&](Index word) {
            const std::uint64_t excepted = word < except.words_.size() ? except.words_[word] : 0;
            for (std::uint64_t bits = words_[word] & ~excepted; bits != 0; bits &= bits - 1)
                *next++ = word * 64 + lowest(bits);
        });
    }
    std::size_t bytes() const { return heapBytes(words_, summary_); }

private:
    static Index lowest(std::uint64_t bits) { return static_cast<Index>(std::countr_zero(bits)); }
    static std::uint64_t bit(Index index) { return std::uint64_t{1} << (index % 64); }

    template <class Visit>
    static void forEachBit(const std::vector<std::uint64_t>& words, Visit&& visit) {
        for (Index word = 0; word < words.size(); ++word)
            for (std::uint64_t bits = words[word]; bits != 0; bits &= bits - 1) visit(word * 64 + lowest(bits));
    }

    std::vector<std::uint64_t> words_;
    std::vector<std::uint64_t> summary_; ///< A bit for each word that is not 0.
    std::size_t size_ = 0;
};

/// A pool for records that come and go in every step. Each goes in near a place that the caller chooses, so a walk
/// through the pool meets their bodies roughly in order, where a free list would soon have shuffled them.
template <class T>
class OrderedPool {
public:
    /// Aims `place` parts in `places` of the way through the pool.
    Index add(const T& item, Index place, Index places) {
        if (free_.size() <= items_.size() / 32) {
            const Index first = extent();
            items_.reserve(first + first / 16 + 16);
            items_.resize(first + first / 16 + 16);
            for (Index index = first; index < extent(); ++index) free_.insert(index);
        }
        Index index = free_.firstFrom(static_cast<Index>(std::uint64_t{place} * extent() / places));
        if (index == none) index = free_.firstFrom(0);
        free_.erase(index);
        items_[index] = item;
        return index;
    }
    void remove(Index index) {
        items_[index] = {};
        free_.insert(index);
    }

    T& operator[](Index index) { return items_[index]; }
    const T& operator[](Index index) const { return items_[index]; }
    T* data() { return items_.data(); }
    Index extent() const { return static_cast<Index>(items_.size()); }
    std::size_t bytes() const { return heapBytes(items_) + free_.bytes(); }

private:
    std::vector<T> items_;
    IndexSet free_;
};

} // namespace topple::detail
