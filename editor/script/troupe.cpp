#include "troupe.h"

#include "image_paths.h"
#include "text.h"

#include <climits>

namespace topple {
namespace {

constexpr std::array hookNames{"onBegin", "onOngoing", "onEnd", "onPre", "init", "update", "draw"};
constexpr std::array interactionNames{"collision", "sensor", "fluid"};

const std::vector<Key>& behavioursOf(const Scene& scene, Key body) {
    static const std::vector<Key> none;
    if (body == Key::None) return scene.space.behaviours;
    const scene::Body* record = scene.bodies.find(body);
    return record ? record->behaviours : none;
}

} // namespace

Troupe::Troupe(const Scene& scene, std::filesystem::path sceneFile, const ScriptConsole& console)
    : sceneFile_(std::move(sceneFile)), interpreter_(stage_, ownApi(), scene.space.seed, console) {
    std::set<Key> used(scene.space.behaviours.begin(), scene.space.behaviours.end());
    for (const scene::Body& body : scene.bodies) used.insert(body.behaviours.begin(), body.behaviours.end());
    for (const scene::Behaviour& behaviour : scene.behaviours)
        if (used.contains(behaviour.key)) moduleOf(behaviour);
}

std::vector<ApiEntry> Troupe::ownApi() {
    const auto instanceOn = [this](Key body, const Argument& id) -> QJSValue {
        const Key behaviour = keyNamed(stage_.scene().behaviours, id.text(), "behaviour");
        if (const auto found = cast_->byBody.find(body); found != cast_->byBody.end()) {
            for (const auto& actor : found->second)
                if (actor->behaviour == behaviour && isAlive(*actor)) return actor->instance;
        }
        return QJSValue::NullValue;
    };
    using enum ApiEntry::Form;
    return {{"body", "behaviour", Question, [=](const Call& call) { return instanceOn(call.key(), call(1, "id")); }},
            {"game", "behaviour", Question, [=](const Call& call) { return instanceOn(Key::None, call(0, "id")); }}};
}

const Interpreter::Module& Troupe::moduleOf(const scene::Behaviour& behaviour) {
    if (behaviour.script.empty()) throw Error("behaviour " + inQuotes(behaviour.id) + " names no script");
    return interpreter_.load(fileOf(absoluteImagePath(behaviour.script, sceneFile_)), sceneFile_);
}

bool Troupe::isAlive(const Actor& actor) const {
    return actor.body == Key::None || stage_.space().contains(stage_.level().body(actor.body));
}

void Troupe::followScene() {
    const Scene& now = stage_.scene();
    const Scene& before = cast_->scene;
    const bool everyone = !now.behaviours.sameAs(before.behaviours) || now.space.behaviours != before.space.behaviours;
    if (!everyone && now.bodies.sameAs(before.bodies) && now.filters.sameAs(before.filters) &&
        std::ranges::all_of(cast_->actors, [this](const auto& actor) { return isAlive(*actor); }))
        return;

    std::vector<Key> bodies;
    bool edited = everyone;
    for (const auto& change : now.bodies.changesSince(before.bodies)) {
        edited = edited || change.before;
        if (change.after && !change.after->behaviours.empty()) bodies.push_back(change.key);
        if (change.before && change.after && change.before->z != change.after->z) stage_.state.depths.erase(change.key);
    }
    if (everyone) {
        bodies = {Key::None};
        for (const scene::Body& body : now.bodies)
            if (!body.behaviours.empty()) bodies.push_back(body.key);
    }
    if (edited) interpreter_.forgetParameters();
    for (const Key body : stage_.state.unphysical) stage_.applyPhysical(body);
    recast(bodies);
}

void Troupe::recast(const std::vector<Key>& bodies) {
    const auto cast = std::make_shared<Cast>(Cast{.scene = stage_.scene(), .tags = cast_->tags});
    const Scene& scene = cast->scene;
    const auto add = [&](const std::shared_ptr<const Actor>& actor) {
        cast->actors.push_back(actor);
        cast->byBody[actor->body].push_back(actor);
    };
    for (const auto& actor : cast_->actors) {
        const bool listed = std::ranges::count(behavioursOf(scene, actor->body), actor->behaviour) > 0;
        if (listed && scene.behaviours.find(actor->behaviour) && isAlive(*actor)) add(actor);
    }

    std::vector<std::shared_ptr<Actor>> newcomers;
    for (const scene::Behaviour& behaviour : scene.behaviours) {
        for (const Key body : bodies) {
            Actor actor{behaviour.key, body};
            if (std::ranges::count(behavioursOf(scene, body), behaviour.key) == 0 || !isAlive(actor) ||
                std::ranges::count(cast->byBody[body], behaviour.key, &Actor::behaviour) > 0)
                continue;
            actor.module = &moduleOf(behaviour);
            actor.instance = interpreter_.construct(*actor.module, body, behaviour.key);
            for (std::size_t hook = 0; hook < HookCount; ++hook)
                actor.hooks[hook] = interpreter_.hasHook(actor.instance, {actor.module, hookNames[hook], body});
            add(newcomers.emplace_back(std::make_shared<Actor>(std::move(actor))));
        }
    }
    const auto rank = [&](const auto& actor) { return scene.behaviours.indexOf(actor->behaviour); };
    std::ranges::stable_sort(cast->actors, {}, rank);
    for (const Key body : bodies) {
        std::ranges::stable_sort(cast->byBody[body], {}, rank);
        for (const auto& actor : cast->byBody[body]) listenFor(*cast, *actor);
    }
    cast_ = cast;
    for (const auto& actor : newcomers) run(*actor, Init);
}

void Troupe::listenFor(Cast& cast, const Actor& actor) {
    if (actor.body == Key::None || !isAlive(actor)) return;
    Space& space = stage_.space();
    const std::weak_ptr<Troupe*> self = self_;
    const auto hear = [self](const Callback& call) {
        if (const auto troupe = self.lock(); troupe && (*troupe)->isOurs(call))
            (*troupe)->touches_.push_back((*troupe)->touchOf(call, call.space.arbiters(call.first, call.second)));
    };
    const auto answer = [self](const PreCallback& call) {
        const auto troupe = self.lock();
        return troupe && (*troupe)->isOurs(call) ? (*troupe)->ask(call) : std::nullopt;
    };
    for (const Hook hook : {OnBegin, OnOngoing, OnEnd, OnPre}) {
        if (!actor.hooks[hook]) continue;
        std::optional<CbType>& tag = cast.tags[hook];
        if (!tag) {
            tag = space.addCbType();
            if (hook == OnPre) {
                space.addListener(PreListener{InteractionType::Collision, *tag, anyBody, answer, INT_MAX});
            } else {
                space.addListener(
                    InteractionListener{static_cast<CbEvent>(hook), InteractionType::Any, *tag, anyBody, hear});
            }
        }
        Body body = space[stage_.level().body(actor.body)];
        std::vector<CbType> tags = body.cbTypes();
        if (std::ranges::count(tags, *tag) > 0) continue;
        tags.push_back(*tag);
        body.setCbTypes(tags);
    }
}

QJSValue Troupe::run(const Actor& actor, Hook hook, const QJSValue& a, const QJSValue& b) {
    if (!actor.hooks[hook] || !isAlive(actor)) return {};
    return interpreter_.invoke(actor.instance, {actor.module, hookNames[hook], actor.body}, a, b);
}

void Troupe::runAll(Hook hook, const QJSValue& argument) {
    for (const auto& actor : cast_->actors) run(*actor, hook, argument);
}

Troupe::Touch Troupe::touchOf(const Callback& call, const std::vector<Arbiter>& arbiters) const {
    Touch touch{static_cast<Hook>(call.event), stage_.level().keyOf(call.first), stage_.level().keyOf(call.second)};
    for (const Arbiter& arbiter : arbiters) {
        const bool first = arbiter.type() < touch.type;
        if (first) touch.type = arbiter.type();
        if (arbiter.type() != InteractionType::Collision) continue;
        if (first) touch.normal = arbiter.body1() == call.first.body ? arbiter.normal() : -arbiter.normal();
        if (const auto contacts = arbiter.contacts(); first && !contacts.empty())
            touch.point = (contacts.front().position + contacts.back().position) / 2;
        if (touch.hook != OnPre)
            touch.impulse += length(arbiter.impulseOn(call.first.body, ImpulseKind::Normal).linear);
    }
    // A hit that was found and left again within the step has no arbiter by now.
    if (touch.type == InteractionType::Any) touch.type = InteractionType::Collision;
    return touch;
}

std::optional<bool> Troupe::announce(const Touch& touch) {
    const ScriptValues& values = interpreter_.values();
    std::optional<bool> answer;
    for (const bool swapped : {false, true}) {
        const auto found = cast_->byBody.find(swapped ? touch.second : touch.first);
        if (found == cast_->byBody.end() || touch.first == Key::None || touch.second == Key::None) continue;
        for (const auto& actor : found->second) {
            if (!actor->hooks[touch.hook]) continue;
            QJSValue contact =
                values.object({{"type", QString(interactionNames[static_cast<std::size_t>(touch.type)])}});
            if (touch.type == InteractionType::Collision) {
                contact.setProperty("point", values.vector(touch.point));
                contact.setProperty("normal", values.vector(swapped ? -touch.normal : touch.normal));
                contact.setProperty("impulse", touch.impulse);
            }
            const QJSValue said = run(*actor, touch.hook, values.body(swapped ? touch.first : touch.second),
                                      touch.hook == OnEnd ? QJSValue() : contact);
            if (said.isBool()) answer = answer.value_or(true) && said.toBool();
        }
    }
    return answer;
}

std::optional<PreFlag> Troupe::ask(const PreCallback& call) {
    if (failure_) return std::nullopt;
    std::optional<bool> answer;
    stage_.inPreListener = true;
    try {
        answer = announce(touchOf(call, {call.arbiter}));
    } catch (const Error&) {
        failure_ = std::current_exception();
    }
    stage_.inPreListener = false;
    if (!answer) return std::nullopt;
    return *answer ? PreFlag::AcceptOnce : PreFlag::IgnoreOnce;
}

void Troupe::moveInDepth() {
    const double seconds = stage_.level().stepSeconds();
    std::erase_if(stage_.state.depths, [this](const auto& entry) { return !isAlive({.body = entry.first}); });
    for (auto& [body, depth] : stage_.state.depths) {
        depth.speed += depth.acceleration * seconds;
        depth.z = std::clamp(depth.z + depth.speed * seconds, -maxCoordinate, maxCoordinate);
    }
}

void Troupe::beforeStep(Simulation& simulation) {
    stage_.simulation = &simulation;
    stage_.drawing = false;
    restarts_ = simulation.game().restarts();
    touches_.clear();
    interpreter_.beginStep(simulation.game().steps() + 1);
    followScene();
    runAll(Update, stage_.level().stepSeconds());
    stepping_ = &stage_.space();
}

void Troupe::afterStep(Simulation& simulation) {
    stepping_ = nullptr;
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
    if (simulation.game().restarts() != restarts_) {
        cast_ = std::make_shared<Cast>();
        stage_.state = {};
        interpreter_.restore({});
    } else {
        moveInDepth();
        for (const Touch& touch : touches_) announce(touch);
        // Drawing belongs to the step, so that a run does not depend on which of its steps are shown.
        stage_.state.marks.clear();
        stage_.drawing = true;
        runAll(Draw, interpreter_.pen());
        stage_.drawing = false;
    }
    stage_.state.mouseWasDown = simulation.mouse().down;
}

void Troupe::describe(Simulation&, Frame& frame) {
    frame.marks = stage_.state.marks;
    for (const auto& [key, depth] : stage_.state.depths) {
        const auto body = std::ranges::lower_bound(frame.bodies, key, {}, &Frame::Body::key);
        if (body != frame.bodies.end() && body->key == key) body->z = depth.z;
    }
}

Scripts::Saved Troupe::save() {
    std::erase_if(kept_, [](const auto& entry) { return entry.second.ticket.expired(); });
    QJSValueList instances;
    for (const auto& actor : cast_->actors) instances << actor->instance;
    Saved ticket = std::make_shared<const char>();
    kept_[ticket.get()] = {ticket, cast_, stage_.state, interpreter_.save(instances)};
    return ticket;
}

void Troupe::restore(Simulation& simulation, const Saved& saved) {
    const auto kept = kept_.find(saved.get());
    if (kept == kept_.end()) throw Error("the snapshot is of another run's scripts");
    stage_.simulation = &simulation;
    stepping_ = nullptr;
    cast_ = kept->second.cast;
    stage_.state = kept->second.state;
    interpreter_.restore(kept->second.data);
}

} // namespace topple
