#include "game_state.h"

#include "text.h"

#include <algorithm>

namespace topple {

using scene::Trigger;

Ears::Lent::Lent(std::shared_ptr<Ears> ears, const Space& space, std::vector<Game::Event>& events)
    : ears_(std::move(ears)), space_(space) {
    const std::scoped_lock lock(ears_->mutex_);
    ears_->logs_[&space_] = &events;
}

Ears::Lent::~Lent() {
    const std::scoped_lock lock(ears_->mutex_);
    ears_->logs_.erase(&space_);
}

void Ears::hear(scene::Key listener, const Callback& call) {
    const std::scoped_lock lock(mutex_);
    const auto log = logs_.find(&call.space);
    if (log != logs_.end()) log->second->push_back({listener, call.first, call.second, call.joint});
}

Game::State::State(const Scene& scene) : space(scene.space.properties), start(scene), level(space, scene), book(scene) {
    for (const scene::Listener& listener : scene.listeners) listen(listener);
    performEach([](const scene::Rule& rule) { return rule.when == Trigger::Start; });
}

void Game::State::listen(const scene::Listener& listener) {
    const auto note = [hearer = ears, key = listener.key](const Callback& call) { hearer->hear(key, call); };
    const ListenerId handle = level.listener(listener.key);
    if (listener.event != CbEvent::Pre) return space.setHandler(handle, note);
    space.setPreHandler(handle, [note, answer = level.preHandler(listener.id)](const PreCallback& call) {
        note(call);
        return answer(call);
    });
}

void Game::State::performEach(const std::function<bool(const scene::Rule&)>& due, const Event& cause) {
    for (const scene::Rule& rule : level.scene().rules) {
        if (due(rule)) book.perform(rule, cause, space, level);
    }
}

bool Game::State::isDueByKey(const scene::Rule& rule) const {
    const auto among = [&](const Keys& keys) { return !keys.empty() && keys.contains(lowerCase(rule.input)); };
    switch (rule.when) {
    case Trigger::Held: return among(down) || among(pressed);
    case Trigger::Pressed: return among(pressed);
    case Trigger::Released: return among(released);
    default: return false;
    }
}

void Game::State::advance() {
    performEach([this](const scene::Rule& rule) { return isDueByKey(rule); });
    book.prepareStep(space, level.stepSeconds());
    const std::uint64_t stepping = edition;
    const std::uint64_t stepsBefore = space.stepCount();
    std::exception_ptr failure;
    try {
        const Ears::Lent lent(ears, space, events);
        space.step(level.stepSeconds());
    } catch (...) {
        if (edition != stepping || space.stepCount() == stepsBefore) throw;
        failure = std::current_exception();
    }
    if (edition != stepping) return;
    performHeard();
    performEach([](const scene::Rule& rule) { return rule.when == Trigger::Always; });
    pressed.clear();
    released.clear();
    if (failure) std::rethrow_exception(failure);
}

void Game::State::performHeard() {
    if (level.scene().rules.empty()) return;
    // A coin that two bodies touch in one step is collected once: the second finds it gone.
    const auto isWhole = [this](const Event& event) {
        return (!event.first || space.contains(event.first)) && (!event.second || space.contains(event.second));
    };
    std::vector<bool> wasWhole(events.size());
    std::transform(events.begin(), events.end(), wasWhole.begin(), isWhole);
    for (std::size_t i = 0; i < events.size(); ++i) {
        if (wasWhole[i] && !isWhole(events[i])) continue;
        const scene::Key heard = events[i].listener;
        performEach([=](const scene::Rule& rule) { return rule.when == Trigger::Heard && rule.listener == heard; },
                    events[i]);
    }
}

void Game::State::restart() {
    State fresh(start);
    fresh.down = down;
    fresh.steps = steps;
    fresh.restarts = restarts + 1;
    replaceWith(std::move(fresh));
}

Game::Game(const Scene& scene) : state_(std::make_unique<State>(scene)) {}
Game::Game(const Game& other) : state_(std::make_unique<State>(*other.state_)) {}
Game::Game(Game&& other) noexcept = default;
Game::~Game() = default;

Game& Game::operator=(const Game& other) {
    if (!state_) {
        state_ = std::make_unique<State>(*other.state_);
    } else if (this != &other) {
        state_->replaceWith(*other.state_);
    }
    return *this;
}

Game& Game::operator=(Game&& other) noexcept(false) { // NOLINT(performance-noexcept-move-constructor)
    if (!state_) {
        state_ = std::move(other.state_);
    } else if (this != &other) {
        state_->replaceWith(std::move(*other.state_));
    }
    return *this;
}

Space& Game::space() {
    return state_->space;
}

const Space& Game::space() const {
    return state_->space;
}

const Level& Game::level() const {
    return state_->level;
}

void Game::step() {
    State& state = *state_;
    ++state.steps;
    state.events.clear();
    state.book.restartDue ? state.restart() : state.advance();
}

std::uint64_t Game::steps() const {
    return state_->steps;
}

std::uint64_t Game::restarts() const {
    return state_->restarts;
}

const std::vector<Game::Event>& Game::events() const {
    return state_->events;
}

void Game::setKey(std::string_view name, bool down) {
    const std::string key = lowerCase(name);
    if (down && state_->down.insert(key).second) state_->pressed.insert(key);
    if (!down && state_->down.erase(key) > 0) state_->released.insert(key);
}

bool Game::keyDown(std::string_view name) const {
    return state_->down.contains(lowerCase(name));
}

bool Game::keyPressed(std::string_view name) const {
    return state_->pressed.contains(lowerCase(name));
}

const Game::Counters& Game::counters() const {
    return state_->book.counters;
}

const std::string& Game::message() const {
    return state_->book.message;
}

Game::Outcome Game::outcome() const {
    return state_->book.outcome;
}

void Game::perform(const scene::Rule& rule) {
    state_->book.perform(rule, {}, state_->space, state_->level);
}

} // namespace topple
