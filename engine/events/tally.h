#pragma once

#include "listener_table.h"

namespace topple::detail {

/// Counts the pairs of convex pieces behind each meeting.
///
/// Changes are gathered and then settled together, so only their net effect shows: a body that passes from one
/// piece to the next within a step neither ends nor begins.
class Tally {
public:
    struct Entry {
        Meeting meeting;
        int count = 0;
        // What a pre-listener last said of the meeting.
        std::optional<PreFlag> answer;
        bool final = false; ///< The two objects have a lasting answer, from this listener or another.
        std::uint64_t askedInStep = 0;
        std::optional<Material> material; ///< If it changed the arbiter's.
    };

    void change(const Meeting& meeting, int by) { changes_.push_back({meeting, by}); }
    /// Applies the changes, and appends the meetings that have begun and ended.
    void settle(std::vector<Meeting>& begun, std::vector<Meeting>& ended);
    void forget(Index listener);

    /// The meeting must be settled and under way.
    Entry& operator[](const Meeting& meeting) {
        return *std::ranges::lower_bound(entries_, meeting, {}, &Entry::meeting);
    }
    std::span<const Entry> entries() const { return entries_; }
    std::size_t bytes() const { return heapBytes(entries_, changes_, merged_); }

private:
    std::vector<Entry> entries_; ///< Sorted.
    std::vector<Entry> changes_;
    std::vector<Entry> merged_; ///< Room for settling; empty between calls.
};

} // namespace topple::detail
