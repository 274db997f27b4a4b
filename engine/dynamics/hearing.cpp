#include "access.h"
#include "operations.h"

// From pairs of pieces to the shapes, bodies and compounds that listeners speak of.
namespace topple::detail {
namespace {

void listParties(const World& world, Index piece, std::vector<Party>& parties) {
    const Index shape = world.pieces[piece].shape;
    const Index body = world.pieces[piece].body;
    parties.clear();
    parties.push_back({keyOf(world.shapeId(shape)), world.shapes[shape].tags});
    parties.push_back({keyOf(world.bodyId(body)), world.bodies[body].tags});
    for (Index compound = world.bodies[body].compound; compound != none; compound = world.compounds[compound].parent)
        parties.push_back({keyOf(world.compoundId(compound)), world.compounds[compound].tags});
}

/// The pair's meetings, valid until the next call. It leaves both sides' parties in the scratch.
std::vector<Meeting>& meetingsOf(World& world, const Pair& pair) {
    auto& [a, b] = world.scratch.parties;
    listParties(world, pair.piece[0], a);
    listParties(world, pair.piece[1], b);
    // A compound that holds both sides does not meet itself.
    while (a.back().key == b.back().key) {
        a.pop_back();
        b.pop_back();
    }
    world.scratch.meetings.clear();
    world.listeners.match(a, b, pair.type, world.scratch.meetings);
    return world.scratch.meetings;
}

bool isQuestion(const World& world, const Meeting& meeting) {
    return world.listeners[meeting.listener].event == CbEvent::Pre;
}

void countTouch(World& world, Pair& pair, bool touching) {
    if (pair.counted == touching) return;
    pair.counted = touching;
    for (const Meeting& meeting : meetingsOf(world, pair))
        if (!isQuestion(world, meeting)) world.touches.change(meeting, touching ? 1 : -1);
}

void match(World& world, Index index) {
    Pair& pair = world.pairs[index];
    for (const Meeting& meeting : meetingsOf(world, pair)) {
        if (isQuestion(world, meeting)) world.questions.change(meeting, 1);
        pair.asked = pair.asked || isQuestion(world, meeting);
        pair.heard = pair.heard || !isQuestion(world, meeting);
    }
    const bool awake = world.awakePairs.contains(index);
    if (!awake && pair.heard) countTouch(world, pair, touches(world, pair));
    setPairAwake(world, index, awake);
    if (!pair.asked && pair.ignored) {
        pair.ignored = false;
        world.scratch.freshPairs.push_back(index);
    }
}

bool lasts(std::optional<PreFlag> answer) {
    return answer == PreFlag::Accept || answer == PreFlag::Ignore;
}

std::optional<PreFlag> callPreHandler(World& world, Space& space, Index pair, const Meeting& meeting) {
    const std::shared_ptr<const PreHandler>& handler = world.listeners[meeting.listener].preHandler;
    if (!handler) return {};
    const bool swapped = std::ranges::count(world.scratch.parties[1], meeting.first, &Party::key) > 0;
    try {
        return (*handler)({{space, world.listenerId(meeting.listener), CbEvent::Pre, interactorOf(meeting.first),
                            interactorOf(meeting.second)},
                           Access::arbiter(world, pair),
                           swapped});
    } catch (...) {
        if (!world.failure) world.failure = std::current_exception();
        return {};
    }
}

std::optional<Material> materialOf(World& world, Index pair) {
    if (world.pairs[pair].type != InteractionType::Collision) return {};
    return Access::arbiter(world, pair).material();
}

void ask(World& world, Space& space, Index index) {
    Pair& pair = world.pairs[index];
    std::vector<Meeting>& meetings = meetingsOf(world, pair);
    std::erase_if(meetings, [&](const Meeting& meeting) { return !isQuestion(world, meeting); });
    std::ranges::sort(meetings, [&](const Meeting& a, const Meeting& b) {
        return a.listener != b.listener ? world.listeners.runsBefore(a.listener, b.listener) : a < b;
    });

    std::optional<PreFlag> verdict;
    for (const Meeting& meeting : meetings) {
        Tally::Entry& entry = world.questions[meeting];
        const bool due = !entry.final && std::exchange(entry.askedInStep, world.stepCount) != world.stepCount;
        // What a handler makes of one contact holds for the next pieces that the two objects meet with.
        if (entry.material && pair.fresh && pair.type == InteractionType::Collision)
            mixMaterials(*entry.material, *entry.material, true, world.contacts[pair.record]);
        if (due) {
            const std::optional<Material> before = materialOf(world, index);
            entry.answer = callPreHandler(world, space, index, meeting);
            if (materialOf(world, index) != before) entry.material = materialOf(world, index);
        }
        if (!verdict) verdict = entry.answer;
    }
    pair.ignored = verdict == PreFlag::Ignore || verdict == PreFlag::IgnoreOnce;
    if (pair.ignored && pair.type == InteractionType::Collision)
        world.contacts[pair.record].force = world.contacts[pair.record].impulse = {};

    // The first answer about two objects decides whether anyone is asked about them again.
    for (const Meeting& meeting : meetings) {
        const auto deciding = std::ranges::find_if(meetings, [&](const Meeting& other) {
            return std::minmax(other.first, other.second) == std::minmax(meeting.first, meeting.second) &&
                   world.questions[other].answer;
        });
        const bool final = world.questions[meeting].final =
            deciding != meetings.end() && lasts(world.questions[*deciding].answer);
        if (final || world.listeners[meeting.listener].pure) continue;
        for (const Index body : pair.body)
            if (world.motions[body].dynamic() && pair.type != InteractionType::Sensor)
                wake(world, body);
            else
                world.motions[body].stillSteps = 0;
    }
}

/// A sleeping pair is asked when its listeners or its tags have changed, and wakes if the verdict has.
void askSleeper(World& world, Space& space, Index index) {
    const Pair& pair = world.pairs[index];
    const bool wasIgnored = pair.ignored;
    ask(world, space, index);
    if (pair.ignored == wasIgnored || pair.type == InteractionType::Sensor) return;
    for (const Index body : pair.body)
        if (world.motions[body].dynamic()) wake(world, body);
}

/// A new tag can swap the sides on which a listener matches two objects, though they have not parted.
void dropSwaps(std::vector<Meeting>& begun, std::vector<Meeting>& ended) {
    if (begun.empty() || ended.empty()) return;
    std::sort(ended.begin(), ended.end());
    std::vector<Meeting> swapped;
    std::erase_if(begun, [&](const Meeting& meeting) {
        const Meeting mirror{meeting.second, meeting.first, meeting.listener};
        const bool found = std::binary_search(ended.begin(), ended.end(), mirror);
        if (found) swapped.push_back(mirror);
        return found;
    });
    std::sort(swapped.begin(), swapped.end());
    std::erase_if(ended,
                  [&](const Meeting& meeting) { return std::binary_search(swapped.begin(), swapped.end(), meeting); });
}

void queue(World& world, CbEvent event, const Meeting& meeting) {
    if (world.listeners[meeting.listener].event == event)
        world.callbacks.push_back({event, world.listenerId(meeting.listener), meeting.first, meeting.second});
}

void queueOngoing(World& world) {
    for (const Index pair : world.scratch.specialPairs)
        if (world.pairs[pair].counted && world.awakePairs.contains(pair))
            for (const Meeting& meeting : meetingsOf(world, world.pairs[pair])) queue(world, CbEvent::Ongoing, meeting);
    bool anyInSleep = false;
    for (Index listener = 0; listener < world.listeners.extent(); ++listener)
        anyInSleep = anyInSleep || world.listeners[listener].allowSleepingCallbacks;
    for (const Tally::Entry& entry : anyInSleep ? world.touches.entries() : std::span<const Tally::Entry>())
        if (world.listeners[entry.meeting.listener].allowSleepingCallbacks)
            queue(world, CbEvent::Ongoing, entry.meeting);
    for (const Meeting& meeting : world.scratch.begun) queue(world, CbEvent::Ongoing, meeting);
}

int turnOf(CbEvent event) {
    using enum CbEvent;
    constexpr std::array order{Wake, Begin, End, Break, Sleep, Ongoing};
    return static_cast<int>(std::ranges::find(order, event) - order.begin());
}

} // namespace

void unmatch(World& world, Index index) {
    Pair& pair = world.pairs[index];
    countTouch(world, pair, false);
    if (pair.asked)
        for (const Meeting& meeting : meetingsOf(world, pair))
            if (isQuestion(world, meeting)) world.questions.change(meeting, -1);
    pair.asked = pair.heard = false;
    if (pair.engaged) world.unmatchedPairs.insert(index);
}

void unmatchBody(World& world, Index body) {
    world.forEachPair(body, [&](Index pair, Index) { unmatch(world, pair); });
}

void unmatchAll(World& world) {
    for (Index pair = 0; pair < world.pairs.extent(); ++pair) unmatch(world, pair);
}

bool hasPreListener(const World& world, Index pieceA, Index pieceB) {
    if (!world.listeners.hasAny(CbEvent::Pre)) return false;
    const auto anyLevel = [&](Index piece, const auto& test) {
        const BodyRecord& body = world.bodies[world.pieces[piece].body];
        bool found = test(world.shapes[world.pieces[piece].shape].tags) || test(body.tags);
        for (Index compound = body.compound; !found && compound != none; compound = world.compounds[compound].parent)
            found = test(world.compounds[compound].tags);
        return found;
    };
    return anyLevel(pieceA, [&](Index a) {
        return anyLevel(pieceB, [&](Index b) { return world.listeners.asksAboutCollision(a, b); });
    });
}

void askPreListeners(World& world, Space& space) {
    Scratch& scratch = world.scratch;
    std::vector<Index> sleepers;
    world.unmatchedPairs.forEach([&](Index pair) {
        match(world, pair);
        if (world.pairs[pair].asked && !world.awakePairs.contains(pair)) sleepers.push_back(pair);
    });
    world.unmatchedPairs.clear();
    world.questions.settle(scratch.begun, scratch.ended);
    scratch.begun.clear();
    scratch.ended.clear();

    world.specialPairs.listInto(scratch.specialPairs);
    world.phase = World::Phase::Asking;
    for (const Index pair : scratch.specialPairs)
        if (world.pairs[pair].asked) ask(world, space, pair);
    for (const Index pair : sleepers) askSleeper(world, space, pair);
    world.phase = World::Phase::Stepping;
}

void notice(World& world, CbEvent event, ObjectKey object, Index tags) {
    if (world.listeners.hasAny(event)) world.notices.push_back({event, object, tags});
}

void gatherCallbacks(World& world) {
    Scratch& scratch = world.scratch;
    for (const Index index : scratch.specialPairs)
        if (Pair& pair = world.pairs[index]; pair.heard) countTouch(world, pair, touches(world, pair));
    world.touches.settle(scratch.begun, scratch.ended);
    dropSwaps(scratch.begun, scratch.ended);
    for (const Meeting& meeting : scratch.begun) queue(world, CbEvent::Begin, meeting);
    for (const Meeting& meeting : scratch.ended) queue(world, CbEvent::End, meeting);
    if (world.listeners.hasAny(CbEvent::Ongoing)) queueOngoing(world);

    for (const auto& [event, object, tags] : world.notices) {
        // Removing a body wakes it and its joints, which nobody need hear of.
        if (!holds(world, jointOf(object)) && !holds(world, interactorOf(object).body)) continue;
        scratch.found.clear();
        world.listeners.match(event, static_cast<bool>(jointOf(object)), tags, scratch.found);
        for (const Index listener : scratch.found) queue(world, event, {object, 0, listener});
    }
    world.notices.clear();

    const auto objects = [](const PendingCallback& callback) { return std::pair(callback.first, callback.second); };
    std::ranges::sort(world.callbacks, [&](const PendingCallback& a, const PendingCallback& b) {
        if (a.event != b.event) return turnOf(a.event) < turnOf(b.event);
        return a.listener != b.listener ? world.listeners.runsBefore(a.listener.index, b.listener.index)
                                        : objects(a) < objects(b);
    });
    const auto repeats = std::ranges::unique(world.callbacks, [&](const PendingCallback& a, const PendingCallback& b) {
        return a.listener == b.listener && objects(a) == objects(b);
    });
    world.callbacks.erase(repeats.begin(), repeats.end());
}

void deliverCallbacks(World& world, Space& space) {
    std::exception_ptr failure = std::exchange(world.failure, nullptr);
    // A handler may step, clear or replace the Space, so the queue is read afresh each time.
    while (world.callbacksDelivered < world.callbacks.size()) {
        const auto [event, listener, first, second] = world.callbacks[world.callbacksDelivered++];
        const std::shared_ptr<const Handler> handler =
            holds(world, listener) ? world.listeners[listener.index].handler : nullptr;
        ++world.handlersRunning;
        try {
            if (handler)
                (*handler)({space, listener, event, interactorOf(first), interactorOf(second), jointOf(first)});
        } catch (...) {
            if (!failure) failure = std::current_exception();
        }
        --world.handlersRunning;
    }
    for (const JointId joint : world.brokenJoints)
        if (holds(world, joint) && !world.links[joint.index].active && world.joints[joint.index].settings.removeOnBreak)
            destroyJoint(world, joint.index);
    world.callbacks.clear();
    world.callbacksDelivered = 0;
    world.brokenJoints.clear();
    if (failure) std::rethrow_exception(failure);
}

} // namespace topple::detail
