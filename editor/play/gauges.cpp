#include "gauges.h"

#include <topple/game.h>

namespace topple {
namespace {

Reading readBody(const Game& game, const Body& body, const scene::Body& record) {
    const Vec2 velocity = body.velocity();
    const Vec2 start = Transform::pose(record.position, record.rotation).point(body.toLocal(body.center()));
    const double kinetic =
        (body.mass() * dot(velocity, velocity) + body.inertia() * body.angularVel() * body.angularVel()) / 2;
    const double potential = body.mass() * body.gravityScale() * dot(game.space().gravity(), start - body.center());
    return {game.steps(),
            {body.position().x, body.position().y, length(velocity), velocity.x, velocity.y, kinetic, potential,
             kinetic + potential},
            game.space().stepCount() == 0};
}

Reading readStep(const Game& game) {
    const StepProfile took = game.space().profile();
    return {game.steps(),
            {took.broadPhase, took.narrowPhase, took.solve, took.move, took.sleep, took.callbacks,
             took.broadPhase + took.narrowPhase + took.solve + took.move + took.sleep + took.callbacks}};
}

} // namespace

std::optional<Reading> readGauges(const Game& game, Ref subject) {
    const Space& space = game.space();
    const Level& level = game.level();
    if (subject.kind == Kind::Body) {
        const scene::Body* record = level.scene().bodies.find(subject.key);
        if (!record || !space.contains(level.body(subject.key))) return std::nullopt;
        return readBody(game, space[level.body(subject.key)], *record);
    }
    if (subject.kind == Kind::Space) return readStep(game);
    const JointId joint = level.joint(subject.key);
    // A force is measured over a step, so there is none to tell of before the first.
    if (space.stepCount() == 0 || !space.contains(joint) || !space[joint].active()) return std::nullopt;
    return Reading{game.steps(), {space[joint].impulse() / level.stepSeconds()}};
}

void Readings::add(Ref subject, const Reading& reading) {
    Track& track = tracks_[subject];
    const auto place = std::ranges::lower_bound(track, reading.step, {}, &Reading::step);
    if (place != track.end() && place->step == reading.step) {
        *place = reading;
        return;
    }
    track.insert(place, reading);
    if (track.size() > capacity) track.pop_front();
}

void Readings::dropAfter(std::uint64_t step) {
    for (auto& [subject, track] : tracks_)
        track.erase(std::ranges::upper_bound(track, step, {}, &Reading::step), track.end());
}

void Readings::fillIn(Ref subject, const Readings& other, std::uint64_t last) {
    const Track& offered = other.of(subject);
    const std::ranges::subrange taken(offered.begin(), std::ranges::upper_bound(offered, last, {}, &Reading::step));
    Track all;
    std::ranges::set_union(of(subject), taken, std::back_inserter(all), {}, &Reading::step, &Reading::step);
    if (all.size() > capacity) all.erase(all.begin(), all.end() - capacity);
    tracks_[subject] = std::move(all);
}

const Readings::Track& Readings::of(Ref subject) const {
    static const Track none;
    const auto found = tracks_.find(subject);
    return found == tracks_.end() ? none : found->second;
}

const Reading* Readings::at(Ref subject, std::uint64_t step) const {
    const Track& track = of(subject);
    const auto found = std::ranges::lower_bound(track, step, {}, &Reading::step);
    return found != track.end() && found->step == step ? &*found : nullptr;
}

} // namespace topple
