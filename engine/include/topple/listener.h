#pragma once

#include <topple/arbiter.h>

#include <functional>

namespace topple {

class Space;

/// Matches an object that has an included tag and no excluded one. With nothing included it matches nothing.
struct Options {
    std::vector<CbType> include;
    std::vector<CbType> exclude;

    Options() = default;
    Options(CbType type) : include{type} {}
    Options(std::vector<CbType> included, std::vector<CbType> excluded)
        : include(std::move(included)), exclude(std::move(excluded)) {}
};

/// What a handler is told. An object may have been removed already, by an earlier handler or, for End,
/// since the last step: Space::contains says which.
struct Callback {
    Space& space; ///< The Space that is stepping, which may be a copy of the one that the listener was added to.
    ListenerId listener;
    CbEvent event;
    Interactor first;  ///< Matches options1, or is the body that woke or slept.
    Interactor second; ///< Matches options2. Null unless the event is about a pair.
    JointId joint;     ///< Null unless the event is about a joint.
};

struct PreCallback : Callback {
    /// The first arbiter found between the two; Space::arbiters gives them all.
    mutable Arbiter arbiter;
    /// True if `first` is on the side of the arbiter's second shape, so that its normal points at `first`.
    bool swapped = false;
};

/// Runs after the step, and may do anything to the Space but destroy it or move from it, as std::swap does.
using Handler = std::function<void(const Callback&)>;
/// Runs inside the step, and may change only arbiters. No answer leaves the decision to others, or to AcceptOnce.
using PreHandler = std::function<std::optional<PreFlag>(const PreCallback&)>;

// Of the listeners to one event, the higher precedence runs first, and on a tie the one added earlier.
// A handler may be empty. Space::addListener throws Error for an event other than those named here.

/// Hears of dynamic bodies only. Adding a body does not count as waking it.
struct BodyListener {
    CbEvent event = CbEvent::Wake; ///< Wake or Sleep.
    Options options{};
    Handler handler{};
    int precedence = 0;
};

struct JointListener {
    CbEvent event = CbEvent::Break; ///< Wake, Sleep or Break.
    Options options{};
    Handler handler{}; ///< On Break the joint is still there, inactive. It is removed unless a handler activates it.
    int precedence = 0;
};

/// Hears of each pair of shapes, bodies and compounds that matches, once however many of their shapes touch.
struct InteractionListener {
    CbEvent event = CbEvent::Begin; ///< Begin, Ongoing or End.
    InteractionType interaction = InteractionType::Collision;
    Options options1{};
    Options options2{};
    Handler handler{};
    int precedence = 0;
    bool allowSleepingCallbacks = false; ///< Whether Ongoing goes on while the pair sleeps.
};

/// Is asked, at most once a step for a pair, before it interacts. All that match are asked, and the first
/// answer given decides. A pair that is ignored still raises Begin and End.
struct PreListener {
    InteractionType interaction = InteractionType::Collision;
    Options options1{};
    Options options2{};
    PreHandler handler{};
    int precedence = 0;
    /// Promises that the answer depends on the arbiter alone. Otherwise a pair that is still being asked stays awake.
    bool pure = false;
};

/// The handler for a one-way platform: `first` may pass through `second` in `direction`, which is local to `second`
/// (to the touched body, for a compound). Throws Error for a zero direction.
PreHandler oneWay(Vec2 direction);

} // namespace topple
