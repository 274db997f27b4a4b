#include "recording.h"

namespace topple {
namespace {

using scene::Cue;
using Verb = Cue::Verb;

struct CueMaker {
    using Made = std::optional<Cue>;

    Made operator()(const input::Button& button) const {
        return Cue{.verb = button.down ? Verb::Press : Verb::Release, .input = button.name};
    }
    Made operator()(const input::Grab& grab) const {
        return Cue{.verb = Verb::Grab, .body = grab.body, .point = grab.point};
    }
    Made operator()(const input::Pull& pull) const { return Cue{.verb = Verb::Pull, .point = pull.target}; }
    Made operator()(const input::Release& /*release*/) const { return Cue{.verb = Verb::Drop}; }
    Made operator()(const input::Mouse& mouse) const {
        return Cue{.verb = Verb::Mouse, .point = mouse.point, .down = mouse.down};
    }
    Made operator()(const input::Blast& blast) const {
        return Cue{.verb = Verb::Blast, .point = blast.point, .radius = blast.radius, .speed = blast.strength};
    }
    Made operator()(const input::Edit& /*edit*/) const { return std::nullopt; }
};

PlayInput inputOf(const Cue& cue) {
    switch (cue.verb) {
    case Verb::Press:
    case Verb::Release: return input::Button{cue.input, cue.verb == Verb::Press};
    case Verb::Grab: return input::Grab{cue.body, cue.point};
    case Verb::Pull: return input::Pull{cue.point};
    case Verb::Mouse: return input::Mouse{cue.point, cue.down};
    case Verb::Blast: return input::Blast{cue.point, cue.radius, cue.speed};
    case Verb::Drop: break;
    }
    return input::Release{};
}

/// The pointer may move many times between two steps, and only where it ends counts.
bool supersedes(const Cue& later, const Cue& earlier) {
    return (later.verb == Verb::Pull || later.verb == Verb::Mouse) && later.verb == earlier.verb &&
           later.step == earlier.step && later.down == earlier.down;
}

} // namespace

Recording recordingOf(const Scene& scene, std::span<const Stamped> log) {
    Recording recording;
    std::vector<Cue>& cues = recording.cues;
    for (const Stamped& stamped : log) {
        std::optional<Cue> cue = std::visit(CueMaker(), stamped.input);
        if (!cue || (cue->verb == Verb::Grab && !scene.bodies.find(cue->body))) {
            ++recording.leftOut;
            continue;
        }
        if (cue->verb == Verb::Mouse && scene.behaviours.empty()) continue;
        cue->step = stamped.step;
        if (!cues.empty() && supersedes(*cue, cues.back())) cues.pop_back();
        cues.push_back(std::move(*cue));
    }
    return recording;
}

std::vector<Stamped> inputsOf(const scene::Test& test) {
    std::vector<Stamped> inputs;
    inputs.reserve(test.input.size());
    for (const Cue& cue : test.input) inputs.push_back({cue.step, inputOf(cue)});
    std::ranges::stable_sort(inputs, {}, &Stamped::step);
    return inputs;
}

} // namespace topple
