#include "tally.h"

namespace topple::detail {

void Tally::settle(std::vector<Meeting>& begun, std::vector<Meeting>& ended) {
    if (changes_.empty()) return;
    std::ranges::sort(changes_, {}, &Entry::meeting);
    auto old = entries_.begin();
    for (auto change = changes_.begin(); change != changes_.end();) {
        const auto place = std::ranges::lower_bound(old, entries_.end(), change->meeting, {}, &Entry::meeting);
        merged_.insert(merged_.end(), old, place);
        const bool known = place != entries_.end() && place->meeting == change->meeting;
        Entry entry = known ? *place : Entry{change->meeting};
        old = known ? place + 1 : place;
        for (; change != changes_.end() && change->meeting == entry.meeting; ++change) entry.count += change->count;
        if (entry.count > 0) merged_.push_back(entry);
        if (known != (entry.count > 0)) (known ? ended : begun).push_back(entry.meeting);
    }
    merged_.insert(merged_.end(), old, entries_.end());
    entries_.swap(merged_);
    merged_.clear();
    changes_.clear();
}

void Tally::forget(Index listener) {
    for (std::vector<Entry>* list : {&entries_, &changes_})
        std::erase_if(*list, [&](const Entry& entry) { return entry.meeting.listener == listener; });
}

} // namespace topple::detail
