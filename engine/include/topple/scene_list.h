#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <utility>
#include <vector>

// The containers that make a Scene cheap to copy, change and compare.
namespace topple::scene {

/// Names one record of a Scene for as long as the program runs, whatever its id. Files hold ids, never keys.
enum class Key : std::uint32_t { None };

/// A value that copies share. It is read through `*` and `->`, and changed by assigning a whole new one.
template <class T>
class Shared {
public:
    Shared() = default;
    Shared(T value) : value_(std::make_shared<const T>(std::move(value))) {}

    const T& operator*() const {
        static const T blank{};
        return value_ ? *value_ : blank;
    }
    const T* operator->() const { return &**this; }
    /// Whether one is a copy of the other, which takes no time to tell.
    bool sameAs(const Shared& other) const { return value_ == other.value_; }
    friend bool operator==(const Shared& a, const Shared& b) { return a.sameAs(b) || *a == *b; }

private:
    std::shared_ptr<const T> value_;
};

namespace detail {

struct ListNode;

/// The part of List that does not depend on the type of record. Not for direct use.
class UntypedList {
public:
    using Record = std::shared_ptr<const void>;
    struct Change {
        Key key;
        const void* before;
        const void* after;
        bool moved;
    };

    UntypedList() = default;
    explicit UntypedList(std::vector<std::pair<Key, Record>> records);

    std::size_t size() const;
    const void* find(Key key) const;
    const void* at(std::size_t index) const;
    std::size_t indexOf(Key key) const;
    void set(Key key, Record record);
    void insert(std::size_t index, Key key, Record record);
    void erase(Key key);
    bool sameAs(const UntypedList& other) const { return byKey_ == other.byKey_; }
    std::vector<Change> changesSince(const UntypedList& before) const;

private:
    void link(Key key, std::uint64_t rank, Record record);
    std::uint64_t freeRankAt(std::size_t index);

    std::shared_ptr<const ListNode> byKey_;
    std::shared_ptr<const ListNode> byRank_;
};

} // namespace detail

/// How one record differs between two versions of a List. The pointers last as long as those versions.
template <class T>
struct Change {
    Key key;
    const T* before; ///< Null if it was added.
    const T* after;  ///< Null if it was removed.
    bool moved;      ///< True if it was given a new place in the order; now and then true of its neighbours too.
};

/// Records in an order, each found by its `key` member. A copy takes no time and shares everything; a change takes
/// O(log n) and leaves other copies as they were, so they may be read on other threads. A record keeps its address
/// until it is replaced or erased.
template <class T>
class List {
public:
    class Iterator {
    public:
        using iterator_category = std::forward_iterator_tag;
        using value_type = T;
        using difference_type = std::ptrdiff_t;
        using pointer = const T*;
        using reference = const T&;

        Iterator() = default;
        Iterator(const List* list, std::size_t index) : list_(list), index_(index) {}
        const T& operator*() const { return (*list_)[index_]; }
        const T* operator->() const { return &**this; }
        Iterator& operator++() { return ++index_, *this; }
        Iterator operator++(int) { return {list_, index_++}; }
        friend bool operator==(const Iterator&, const Iterator&) = default;

    private:
        const List* list_ = nullptr;
        std::size_t index_ = 0;
    };

    List() = default;
    /// Several times quicker than setting each in turn. Throws Error if a key is None or repeated.
    explicit List(std::vector<T> records) {
        std::vector<std::pair<Key, detail::UntypedList::Record>> shared;
        shared.reserve(records.size());
        for (T& record : records) {
            const Key key = record.key;
            shared.emplace_back(key, std::make_shared<const T>(std::move(record)));
        }
        list_ = detail::UntypedList(std::move(shared));
    }

    std::size_t size() const { return list_.size(); }
    bool empty() const { return size() == 0; }
    Iterator begin() const { return {this, 0}; }
    Iterator end() const { return {this, size()}; }
    /// Throws Error unless `index` is below size().
    const T& operator[](std::size_t index) const { return *static_cast<const T*>(list_.at(index)); }
    /// Null if there is no such record.
    const T* find(Key key) const { return static_cast<const T*>(list_.find(key)); }
    /// size() if there is no such record.
    std::size_t indexOf(Key key) const { return list_.indexOf(key); }

    /// Replaces the record of the same key, or else adds it at the end. Throws Error if its key is None.
    void set(T record) {
        const Key key = record.key;
        list_.set(key, std::make_shared<const T>(std::move(record)));
    }
    /// Puts the record at `index`, or last if that is too great, after removing any of the same key.
    /// Throws Error if its key is None.
    void insert(std::size_t index, T record) {
        const Key key = record.key;
        list_.insert(index, key, std::make_shared<const T>(std::move(record)));
    }
    /// Replaces a record with a copy that `edit(T&)` has changed, in anything but its key. False if there is none.
    template <class Edit>
    bool update(Key key, Edit&& edit) {
        const T* found = find(key);
        if (!found) return false;
        T record = *found;
        std::forward<Edit>(edit)(record);
        record.key = key;
        set(std::move(record));
        return true;
    }
    /// Does nothing if there is no such record.
    void erase(Key key) { list_.erase(key); }

    /// Whether one is an unchanged copy of the other, which takes no time to tell.
    bool sameAs(const List& other) const { return list_.sameAs(other.list_); }
    /// The records that were added, removed, replaced or moved, in order of key. Between two versions of one list it
    /// takes O(log n) for each. A record that was replaced by an equal one is listed too.
    std::vector<Change<T>> changesSince(const List& before) const {
        std::vector<Change<T>> changes;
        for (const auto& change : list_.changesSince(before.list_)) {
            changes.push_back(
                {change.key, static_cast<const T*>(change.before), static_cast<const T*>(change.after), change.moved});
        }
        return changes;
    }
    /// Equal records in the same order. It costs what changesSince does.
    friend bool operator==(const List& a, const List& b) {
        if (a.size() != b.size()) return false;
        for (const Change<T>& change : a.changesSince(b)) {
            if (!change.before || !change.after || !(*change.before == *change.after)) return false;
            if (change.moved && a.indexOf(change.key) != b.indexOf(change.key)) return false;
        }
        return true;
    }

private:
    detail::UntypedList list_;
};

} // namespace topple::scene
