#include "access.h"
#include "operations.h"

namespace topple {

using namespace detail;

namespace {

constexpr Subject newListener{"a new listener"};

template <class Function>
std::shared_ptr<const Function> share(Function handler) {
    return handler ? std::make_shared<const Function>(std::move(handler)) : nullptr;
}

ListenerId add(World& world, ListenerRecord record) {
    requireIdle(world, newListener);
    requireBetween(newListener, "interaction", static_cast<int>(record.interaction), 0,
                   static_cast<int>(InteractionType::Any));
    for (const Options* options : {&record.options1, &record.options2}) {
        world.listeners.check(newListener, options->include);
        world.listeners.check(newListener, options->exclude);
    }
    if (record.aboutPairs()) unmatchAll(world);
    record.generation = world.nextGeneration();
    return world.listenerId(world.listeners.add(std::move(record)));
}

} // namespace

ListenerId Space::addListener(BodyListener listener) {
    if (listener.event != CbEvent::Wake && listener.event != CbEvent::Sleep)
        refuse(newListener, "its event does not happen to one body; use Wake or Sleep, or another kind of listener");
    return add(*world_, {.event = listener.event,
                         .options1 = std::move(listener.options),
                         .precedence = listener.precedence,
                         .handler = share(std::move(listener.handler))});
}

ListenerId Space::addListener(JointListener listener) {
    if (listener.event < CbEvent::Wake || listener.event > CbEvent::Break)
        refuse(newListener,
               "its event does not happen to a joint; use Wake, Sleep or Break, or another kind of listener");
    return add(*world_, {.event = listener.event,
                         .options1 = std::move(listener.options),
                         .precedence = listener.precedence,
                         .aboutJoints = true,
                         .handler = share(std::move(listener.handler))});
}

ListenerId Space::addListener(InteractionListener listener) {
    if (listener.event > CbEvent::End)
        refuse(newListener,
               "its event is not one of an interaction; use Begin, Ongoing or End, or another kind of listener");
    return add(*world_, {.event = listener.event,
                         .interaction = listener.interaction,
                         .options1 = std::move(listener.options1),
                         .options2 = std::move(listener.options2),
                         .precedence = listener.precedence,
                         .allowSleepingCallbacks = listener.allowSleepingCallbacks,
                         .handler = share(std::move(listener.handler))});
}

ListenerId Space::addListener(PreListener listener) {
    return add(*world_, {.event = CbEvent::Pre,
                         .interaction = listener.interaction,
                         .options1 = std::move(listener.options1),
                         .options2 = std::move(listener.options2),
                         .precedence = listener.precedence,
                         .pure = listener.pure,
                         .preHandler = share(std::move(listener.handler))});
}

void Space::setHandler(ListenerId id, Handler handler) {
    ListenerRecord& record = world_->listeners[indexToChange(world_.get(), id)];
    if (record.event == CbEvent::Pre) refuse(subjectOf(id), "it is a pre-listener; use setPreHandler");
    record.handler = share(std::move(handler));
}

void Space::setPreHandler(ListenerId id, PreHandler handler) {
    ListenerRecord& record = world_->listeners[indexToChange(world_.get(), id)];
    if (record.event != CbEvent::Pre) refuse(subjectOf(id), "it is not a pre-listener; use setHandler");
    record.preHandler = share(std::move(handler));
    unmatchAll(*world_);
}

void Space::remove(ListenerId id) {
    const Index listener = indexToChange(world_.get(), id);
    if (world_->listeners[listener].aboutPairs()) unmatchAll(*world_);
    world_->touches.forget(listener);
    world_->questions.forget(listener);
    world_->listeners.remove(listener);
}

PreHandler oneWay(Vec2 direction) {
    requireDirection({"a one-way platform"}, "direction", direction);
    return [local = unit(direction)](const PreCallback& callback) -> std::optional<PreFlag> {
        // The cosine of the steepest slope that still holds, and the pixels of overlap that mean "already passing".
        constexpr double leastFacing = 0.1;
        constexpr double passing = 4;
        // A body that is not swept may have sunk in for this long before it is asked about.
        constexpr double unnoticedSeconds = 1.0 / 30;
        const Arbiter& arbiter = callback.arbiter;
        if (arbiter.type() != InteractionType::Collision) return {};
        const Body platform = callback.space[callback.swapped ? arbiter.body1() : arbiter.body2()];
        const Body mover = callback.space[callback.swapped ? arbiter.body2() : arbiter.body1()];
        const Vec2 allowed = platform.transform().vector(local);
        const Vec2 push = callback.swapped ? arbiter.normal() : -arbiter.normal();
        const Contact contact = arbiter.contacts().front();
        const double approach = -dot(mover.velocityAt(contact.position) - platform.velocityAt(contact.position), push);
        const bool lands = contact.penetration <= passing + std::max(approach, 0.0) * unnoticedSeconds;
        return dot(push, allowed) > leastFacing && lands ? PreFlag::Accept : PreFlag::Ignore;
    };
}

} // namespace topple
