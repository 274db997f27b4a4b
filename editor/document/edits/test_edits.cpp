#include "test_edits.h"

#include "records.h"

namespace topple {
namespace {

using Type = scene::CheckType;

Key firstOf(const Selection& selection, Kind kind) {
    const auto found = std::ranges::find(selection, kind, &Ref::kind);
    return found == selection.end() ? Key::None : found->key;
}

/// Of two bodies, the one that can move does the reaching.
void aimAtBodies(scene::Check& check, const Scene& scene, const Selection& selection) {
    for (const Ref ref : selection) {
        const scene::Body* body = scene.bodies.find(ref.key);
        if (!body) continue;
        const bool reaches = check.body == Key::None && (body->type != BodyType::Static || check.other != Key::None);
        if (Key& role = reaches ? check.body : check.other; role == Key::None) role = body->key;
    }
}

std::string likelyCounter(const Scene& scene, const Selection& selection) {
    std::string counter;
    for (const scene::Rule& rule : scene.rules)
        if (rule.type == scene::Action::Count && (counter.empty() || selection.contains({Kind::Rule, rule.key})))
            counter = rule.counter;
    return counter;
}

/// With room for a jump, and in round numbers.
void surround(scene::Check& check, const Aabb& extent) {
    const Aabb level = extent.empty() ? Aabb{{}, {}} : extent;
    const Aabb room = level.inflated(std::max({100.0, level.size().x / 10, level.size().y / 10}));
    check.from = Vec2{std::floor(room.min.x / 10), std::floor(room.min.y / 10)} * 10;
    check.to = Vec2{std::ceil(room.max.x / 10), std::ceil(room.max.y / 10)} * 10;
}

} // namespace

Ref addTest(Scene& scene, scene::Test test) {
    const Ref added{Kind::Test, test.key = scene.newKey()};
    test.id = IdMaker(scene).next("test");
    scene.tests.set(std::move(test));
    return added;
}

Ref addCheck(Scene& scene, Key test, Type type, const Selection& selection, const Aabb& extent) {
    scene::Check check{.key = scene.newKey(), .type = type, .test = test, .never = type == Type::Lost};
    check.id = IdMaker(scene).next(scene::findField(check, "type")->choices[scene::variantOf(check)]);
    const bool lone = selection.size() == 1;
    if (type == Type::Reaches) aimAtBodies(check, scene, selection);
    if (type == Type::Counts) check.counter = likelyCounter(scene, selection);
    if (type == Type::Holds && lone) check.joint = firstOf(selection, Kind::Joint);
    if ((type == Type::Inside || type == Type::Rests) && lone) check.body = firstOf(selection, Kind::Body);
    if (type == Type::Inside) surround(check, extent);
    if (type == Type::Heard) {
        check.listener = firstOf(selection, Kind::Listener);
        if (check.listener == Key::None && !scene.listeners.empty()) check.listener = scene.listeners[0].key;
    }
    const Ref added{Kind::Check, check.key};
    scene.checks.set(std::move(check));
    return added;
}

} // namespace topple
