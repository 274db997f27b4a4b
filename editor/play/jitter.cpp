#include "jitter.h"

#include "joint_ends.h"

#include <random>

namespace topple {
namespace {

/// The sets of dynamic bodies that joints connect. One body of each stands for it.
class Linkages {
public:
    explicit Linkages(const Scene& scene) {
        for (const scene::Body& body : scene.bodies)
            if (body.type == BodyType::Dynamic) parents_[body.key] = body.key;
        for (const scene::Joint& joint : scene.joints)
            for (const JointEnd& end : endsOf(joint))
                if (const Key linkage = of(end.body); linkage != Key::None) parents_[linkage] = of(joint);
    }

    /// None unless the body is dynamic.
    Key of(Key body) {
        if (!parents_.contains(body)) return Key::None;
        while (parents_[body] != body) body = parents_[body] = parents_[parents_[body]];
        return body;
    }

    Key of(const scene::Joint& joint) {
        for (const JointEnd& end : endsOf(joint))
            if (const Key linkage = of(end.body); linkage != Key::None) return linkage;
        return Key::None;
    }

private:
    std::unordered_map<Key, Key> parents_;
};

} // namespace

Scene jittered(Scene scene, double pixels, std::uint32_t seed) {
    const Scene before = scene;
    Linkages linkages(before);
    std::unordered_map<Key, Vec2> shifts{{Key::None, {}}};
    for (const scene::Joint& joint : before.joints)
        if (joint.type == scene::JointType::Symbolic) shifts[linkages.of(joint)] = {};

    // The standard fixes this generator's numbers, but not those of its distributions.
    std::mt19937 random(seed);
    const auto roll = [&] { return pixels * (2 * static_cast<double>(random()) / std::mt19937::max() - 1); };
    for (const scene::Body& body : before.bodies) {
        if (body.type != BodyType::Dynamic) continue;
        const Vec2 shift = shifts.try_emplace(linkages.of(body.key), Vec2{roll(), roll()}).first->second;
        scene.bodies.update(body.key, [&](scene::Body& moved) { moved.position += shift; });
    }
    for (const scene::Joint& joint : before.joints) {
        for (const JointEnd& end : endsOf(joint)) {
            if (!end.member || linkages.of(end.body) != Key::None) continue;
            const Vec2 shift = poseOf(before, end.body).inverse().vector(shifts[linkages.of(joint)]);
            scene.joints.update(joint.key, [&](scene::Joint& moved) { moved.*end.member += shift; });
        }
    }
    return scene;
}

} // namespace topple
