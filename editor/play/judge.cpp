#include "judge.h"

#include "text.h"

#include <charconv>

namespace topple {
namespace {

using Type = scene::CheckType;

// With sleep switched off, or a moment before it, a body at rest still trembles by less than this.
constexpr double restingSpeed = 1;   // px/s
constexpr double restingSpin = 0.05; // rad/s

/// To two decimal places at most.
std::string figure(double value) {
    std::array<char, 32> digits{};
    const double rounded = std::round(value * 100) / 100 + 0.0;
    const auto written =
        std::to_chars(digits.data(), digits.data() + digits.size(), rounded, std::chars_format::general, 12);
    return {digits.data(), written.ptr};
}

std::string times(double count) {
    return count == 1 ? "once" : figure(count) + " times";
}

/// Whether what the check looks for is something that must not happen.
bool forbids(const scene::Check& check) {
    return check.type == Type::Holds || check.type == Type::Inside || check.never;
}

bool hasDeadline(const scene::Check& check) {
    return check.within && check.type != Type::Holds && check.type != Type::Inside;
}

std::vector<BodyId> watchedBodies(const scene::Check& check, const Game& game) {
    if (check.body == Key::None) return game.space().awakeBodies();
    const BodyId body = game.level().body(check.body);
    return game.space().contains(body) ? std::vector{body} : std::vector<BodyId>{};
}

} // namespace

std::uint64_t stepsIn(const Scene& scene, double seconds) {
    return static_cast<std::uint64_t>(std::clamp(std::round(seconds * scene.space.stepRate), 1.0, 1e18));
}

std::string moment(const Scene& scene, std::uint64_t step) {
    return "step " + std::to_string(step) + " (" + figure(static_cast<double>(step) / scene.space.stepRate) + " s)";
}

Judge::Judge(Scene scene, const std::vector<scene::Check>& checks, std::uint64_t length)
    : scene_(std::move(scene)), length_(length) {
    for (const scene::Check& check : checks)
        watches_.push_back({check, hasDeadline(check) ? std::min(length, stepsIn(scene_, *check.within)) : length});
}

void Judge::listen(Space& space) {
    const auto broke = [this](const Callback& call) { breaks_.push_back(call.joint); };
    space.addListener(JointListener{.options = anyConstraint, .handler = broke});
    if (std::ranges::none_of(watches_, [](const Watch& watch) { return watch.check.type == Type::Reaches; })) return;
    const auto touched = [this](const Callback& call) { touches_.emplace_back(call.first.body, call.second.body); };
    space.addListener(InteractionListener{
        .interaction = InteractionType::Any, .options1 = anyBody, .options2 = anyBody, .handler = touched});
}

void Judge::observe(Game& game) {
    if (std::exchange(restarts_, game.restarts()) != game.restarts()) listen(game.space());
    for (Watch& watch : watches_) {
        if (watch.seenAt) continue;
        const double shortfall = shortfallOf(watch, game);
        if (shortfall <= 0) watch.seenAt = game.steps();
        if (shortfall < watch.shortfall && game.steps() <= watch.deadline) {
            watch.shortfall = shortfall;
            watch.nearestAt = game.steps();
        }
    }
    touches_.clear();
    breaks_.clear();
}

double Judge::shortfallOf(Watch& watch, const Game& game) const {
    const scene::Check& check = watch.check;
    const auto when = [](bool happens) { return happens ? 0 : infinity; };
    switch (check.type) {
    case Type::Reaches: return gapOf(check, game);
    case Type::Heard:
        watch.calls += static_cast<double>(std::ranges::count(game.events(), check.listener, &Game::Event::listener));
        return check.atLeast - watch.calls;
    case Type::Counts: {
        const auto counter = game.counters().find(check.counter);
        return check.atLeast - (counter == game.counters().end() ? 0 : counter->second);
    }
    case Type::Won: return when(game.outcome() == Game::Outcome::Won);
    case Type::Lost: return when(game.outcome() == Game::Outcome::Lost);
    case Type::Holds: return when(findBreak(watch, game));
    case Type::Inside: return when(findStray(watch, game));
    case Type::Rests: break;
    }
    return infinity;
}

double Judge::gapOf(const scene::Check& check, const Game& game) const {
    const Space& space = game.space();
    const BodyId body = game.level().body(check.body);
    const BodyId other = game.level().body(check.other);
    for (const auto& touch : touches_)
        if (touch == std::pair(body, other) || touch == std::pair(other, body)) return 0;
    const auto hasShapes = [&](BodyId id) { return space.contains(id) && !space[id].shapes().empty(); };
    return hasShapes(body) && hasShapes(other) ? space.distance(body, other).distance : infinity;
}

bool Judge::findBreak(Watch& watch, const Game& game) const {
    for (const JointId joint : breaks_) {
        if (watch.check.joint != Key::None && watch.check.joint != game.level().keyOf(joint)) continue;
        watch.culprit = game.level().idOf(joint);
        return true;
    }
    return false;
}

bool Judge::findStray(Watch& watch, const Game& game) {
    Aabb bounds;
    bounds.include(watch.check.from);
    bounds.include(watch.check.to);
    for (const BodyId body : watchedBodies(watch.check, game)) {
        watch.place = game.space()[body].center();
        if (bounds.contains(watch.place)) continue;
        watch.culprit = game.level().idOf(body);
        return true;
    }
    return false;
}

std::vector<Finding> Judge::findings(const Game& game) const {
    std::vector<Finding> found;
    found.reserve(watches_.size());
    for (const Watch& watch : watches_)
        found.push_back(watch.check.type == Type::Rests ? judgeRest(watch.check, game) : judgeEvent(watch, game));
    return found;
}

Finding Judge::judgeEvent(const Watch& watch, const Game& game) const {
    const scene::Check& check = watch.check;
    if (watch.seenAt && *watch.seenAt <= watch.deadline)
        return {check.key, !forbids(check), *watch.seenAt,
                eventText(watch, true) + " at " + moment(scene_, *watch.seenAt)};
    const std::string text = eventText(watch, false) + " by " + moment(scene_, watch.deadline);
    return {check.key, forbids(check), watch.deadline, forbids(check) ? text : text + nearMiss(watch, game)};
}

Finding Judge::judgeRest(const scene::Check& check, const Game& game) const {
    const auto atEnd = [&](bool held, const std::string& text) {
        return Finding{check.key, held, length_, text + " at " + moment(scene_, length_)};
    };
    const bool all = check.body == Key::None;
    const std::vector<BodyId> bodies = watchedBodies(check, game);
    if (!all && bodies.empty()) return atEnd(false, named(check.body) + " had been removed");
    for (const BodyId id : bodies) {
        const Body body = game.space()[id];
        if (body.sleeping() || (all && body.type() != BodyType::Dynamic)) continue;
        const std::string name = inQuotes(game.level().idOf(id));
        if (const double speed = length(body.velocity()); speed > restingSpeed)
            return atEnd(false, name + " was still moving " + figure(speed) + " px/s");
        if (const double spin = std::abs(body.angularVel()); spin > restingSpin)
            return atEnd(false, name + " was still turning " + figure(spin) + " rad/s");
    }
    return atEnd(true, (all ? "everything" : named(check.body)) + " was at rest");
}

std::string Judge::eventText(const Watch& watch, bool happened) const {
    const scene::Check& check = watch.check;
    const std::string reached = happened ? " reached " : " did not reach ";
    const std::string was = happened ? " was " : " was not ";
    switch (check.type) {
    case Type::Reaches: return named(check.body) + reached + named(check.other);
    case Type::Heard:
        return named(check.listener) + was + "heard" + (check.atLeast == 1 ? "" : " " + times(check.atLeast));
    case Type::Counts: return inQuotes(check.counter) + reached + figure(check.atLeast);
    case Type::Won: return "the level" + was + "won";
    case Type::Lost: return "the level" + was + "lost";
    case Type::Holds:
        if (happened) return "the joint " + inQuotes(watch.culprit) + " broke";
        return check.joint == Key::None ? "no joint broke" : named(check.joint) + " did not break";
    case Type::Inside:
        if (!happened)
            return check.body == Key::None ? "nothing left the bounds" : named(check.body) + " did not leave";
        return inQuotes(watch.culprit) + " left the bounds, to [" + figure(watch.place.x) + ", " +
               figure(watch.place.y) + "],";
    case Type::Rests: break;
    }
    return {};
}

std::string Judge::nearMiss(const Watch& watch, const Game& game) const {
    const scene::Check& check = watch.check;
    if (watch.seenAt) return "; that took until " + moment(scene_, *watch.seenAt);
    switch (check.type) {
    case Type::Reaches:
        if (watch.shortfall == infinity) return "; one of them has no shapes";
        return "; it came within " + figure(watch.shortfall) + " px at " + moment(scene_, watch.nearestAt);
    case Type::Heard: return check.atLeast == 1 ? "" : "; it was heard " + times(check.atLeast - watch.shortfall);
    case Type::Counts: return "; its highest was " + figure(check.atLeast - watch.shortfall);
    case Type::Won: return game.outcome() == Game::Outcome::Lost ? "; it was lost" : "";
    default: return {};
    }
}

std::string Judge::named(Key key) const {
    return inQuotes(scene_.idOf(key));
}

} // namespace topple
