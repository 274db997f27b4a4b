#pragma once

#include "require.h"
#include "storage.h"

#include <topple/listener.h>

#include <array>
#include <map>
#include <memory>
#include <span>

namespace topple::detail {

/// An Interactor or a joint in one word. Generations only grow, so the older object has the smaller key.
using ObjectKey = std::uint64_t;

ObjectKey keyOf(Interactor interactor);
ObjectKey keyOf(JointId joint);
Interactor interactorOf(ObjectKey key);
JointId jointOf(ObjectKey key);

struct ListenerRecord {
    std::uint32_t generation = 0;
    CbEvent event = CbEvent::Begin;
    InteractionType interaction = InteractionType::Any;
    Options options1;
    Options options2;
    int precedence = 0;
    bool aboutJoints = false;
    bool pure = false;
    bool allowSleepingCallbacks = false;
    // Shared, so that a handler may remove its own listener, and a copy of the Space stays cheap.
    std::shared_ptr<const Handler> handler;
    std::shared_ptr<const PreHandler> preHandler;

    bool aboutPairs() const { return event <= CbEvent::Pre; }
};

/// One level of one side of a pair: a shape, its body, or a compound round it.
struct Party {
    ObjectKey key = 0;
    Index tags = 0;
};

/// Two objects that a listener cares about. `first` matches its options1.
struct Meeting {
    ObjectKey first = 0;
    ObjectKey second = 0;
    Index listener = 0;

    friend auto operator<=>(const Meeting&, const Meeting&) = default;
};

/// The listeners, and the sets of tags that objects carry. Each distinct set is stored once, with the listeners
/// that it matches, so matching a pair only compares two short lists.
class ListenerTable {
public:
    CbType addCbType() { return {nextCbType_++}; }
    void check(Subject subject, const std::vector<CbType>& cbTypes) const;
    /// The set of `cbTypes` and `kind`, which is one of the four built-in tags.
    Index tagSet(std::vector<CbType> cbTypes, CbType kind);
    /// What was given for the set.
    const std::vector<CbType>& cbTypes(Index tags) const { return sets_[tags].given; }

    Index add(ListenerRecord listener);
    void remove(Index listener);
    void removeAll();
    ListenerRecord& operator[](Index listener) { return listeners_[listener]; }
    const ListenerRecord& operator[](Index listener) const { return listeners_[listener]; }
    Index extent() const { return listeners_.extent(); }
    bool hasAny(CbEvent event) const { return counts_[static_cast<std::size_t>(event)] > 0; }
    bool hasAnyAboutPairs() const;
    bool runsBefore(Index a, Index b) const;

    /// Appends the listeners to `event` that match a body or a joint.
    void match(CbEvent event, bool joint, Index tags, std::vector<Index>& found) const;
    /// Appends a meeting for each listener and each pair of parties that it matches.
    void match(std::span<const Party> a, std::span<const Party> b, InteractionType type,
               std::vector<Meeting>& found) const;
    /// Whether a pre-listener would be asked about a collision between objects with these tags.
    bool asksAboutCollision(Index tagsA, Index tagsB) const;

    std::size_t bytes() const;

private:
    struct Role {
        Index listener;
        bool first, second; ///< Which of its options the set matches.
    };
    struct TagSet {
        std::vector<CbType> given; ///< Sorted.
        CbType kind;
        std::vector<Role> roles; ///< By listener.
    };

    /// visit(listener, whether `a` is its first), preferring that order.
    template <class Visit>
    void forEachMatch(Index a, Index b, InteractionType type, Visit visit) const;
    void enrol(TagSet& set, Index listener) const;

    Pool<ListenerRecord> listeners_;
    std::vector<TagSet> sets_;
    std::map<std::pair<CbType, std::vector<CbType>>, Index> setsByContent_;
    std::array<Index, 7> counts_{}; ///< By CbEvent.
    std::uint32_t nextCbType_ = anyConstraint.index + 1;
};

} // namespace topple::detail
