#include "engine_answers.h"

#include "joint_ends.h"

#include <topple/error.h>
#include <topple/level.h>

namespace topple {
namespace {

scene::Body massiveParts(const scene::Body& body) {
    scene::Body bare{.key = body.key, .id = body.id, .mass = body.mass, .inertia = body.inertia, .shapes = body.shapes};
    for (scene::Shape& shape : bare.shapes) {
        shape.filter = shape.fluid = shape.group = Key::None;
        shape.cbTypes.clear();
        shape.custom.clear();
        shape.original.reset();
    }
    return bare;
}

Mass localMass(const Scene& scene, const scene::Body& bare) {
    Scene sample;
    sample.materials = scene.materials;
    sample.bodies.set(bare);
    try {
        Space space;
        const auto body = space[Level(space, sample).body(bare.key)];
        return {body.mass(), body.inertia(), body.center()};
    } catch (const Error&) {
        return {}; // The list of problems says why.
    }
}

/// Copies into a sample all that bears on how a shape interacts.
class Sampler {
public:
    explicit Sampler(const Scene& scene) : scene_(scene) {}

    Scene sample;

    void addShape(Ref ref) {
        const scene::Body& body = *scene_.bodies.find(ref.owner);
        const scene::Shape& shape = *std::ranges::find(body.shapes, ref.key, &scene::Shape::key);
        addBody(body);
        addGroups(shape.group);
        if (const auto* filter = scene_.filters.find(shape.filter)) sample.filters.set(*filter);
        if (const auto* fluid = scene_.fluids.find(shape.fluid)) sample.fluids.set(*fluid);
        sample.bodies.update(body.key, [&](scene::Body& copy) {
            copy.shapes.push_back({.key = shape.key,
                                   .radius = 1,
                                   .filter = shape.filter,
                                   .sensor = shape.sensor,
                                   .fluid = shape.fluid,
                                   .group = shape.group});
        });
    }

    void addJoint(scene::Joint joint) {
        for (const JointEnd& end : endsOf(joint))
            if (const scene::Body* body = scene_.bodies.find(end.body)) addBody(*body);
        joint.active = false;
        joint.compound = joint.original = Key::None;
        joint.cbTypes.clear();
        joint.custom.clear();
        sample.joints.set(std::move(joint));
    }

private:
    void addBody(const scene::Body& body) {
        if (sample.bodies.find(body.key)) return;
        sample.bodies.set({.key = body.key,
                           .id = body.id,
                           .type = body.type,
                           .mass = 1,
                           .inertia = 1,
                           .compound = body.compound,
                           .group = body.group});
        addGroups(body.group);
        for (const auto* holder = scene_.compounds.find(body.compound); holder && !sample.compounds.find(holder->key);
             holder = scene_.compounds.find(holder->parent)) {
            sample.compounds.set(
                {.key = holder->key, .id = holder->id, .parent = holder->parent, .group = holder->group});
            addGroups(holder->group);
        }
    }

    void addGroups(Key key) {
        for (const auto* group = scene_.groups.find(key); group && !sample.groups.find(group->key);
             group = scene_.groups.find(group->parent))
            sample.groups.set(*group);
    }

    const Scene& scene_;
};

} // namespace

std::optional<Mass> Scales::weigh(const Scene& scene, std::span<const Key> bodies) {
    std::map<Key, Entry> before = std::exchange(known_, {});
    if (!std::exchange(materials_, scene.materials).sameAs(scene.materials)) before.clear();
    std::vector<Mass> parts;
    Mass total;
    for (const Key key : bodies) {
        const scene::Body* body = scene.bodies.find(key);
        if (!body || body->type != BodyType::Dynamic) continue;
        Entry& entry = known_[key] = std::move(before[key]);
        if (const scene::Body bare = massiveParts(*body); bare != entry.body) entry = {bare, localMass(scene, bare)};
        Mass& part = parts.emplace_back(entry.local);
        part.center = poseOf(scene, key).point(part.center);
        total.mass += part.mass;
        total.center += part.center * part.mass;
    }
    if (total.mass <= 0) return std::nullopt;
    total.center = total.center / total.mass;
    for (const Mass& part : parts) {
        const Vec2 arm = part.center - total.center;
        total.inertia += part.inertia + part.mass * dot(arm, arm); // The parallel axis theorem.
    }
    return total;
}

std::optional<Verdict> verdictOn(const SceneIndex& index, Ref first, Ref second) {
    Sampler sampler(index.scene());
    sampler.addShape(first);
    sampler.addShape(second);
    for (const Key key : index.jointsOf(first.owner)) {
        const scene::Joint& joint = *index.scene().joints.find(key);
        if (joint.ignore && std::ranges::count(endsOf(joint), second.owner, &JointEnd::body) > 0)
            sampler.addJoint(joint);
    }
    try {
        Space space;
        const Level level(space, sampler.sample);
        const Interaction answer = space.interaction(level.shape(first.key), level.shape(second.key));
        Verdict verdict{answer.type, answer.rule};
        if (answer.rule == InteractionRule::JointIgnores) verdict.decider = level.keyOf(answer.joint);
        for (const scene::Group& group : sampler.sample.groups)
            if (answer.rule == InteractionRule::GroupIgnores && level.group(group.id) == answer.group)
                verdict.decider = group.key;
        return verdict;
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace topple
