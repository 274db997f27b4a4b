#include "joint_ends.h"

namespace topple {

using scene::Joint;

std::vector<JointEnd> endsOf(const Joint& joint) {
    const auto anchored = [&](Key body, Vec2 Joint::* member) { return JointEnd{body, joint.*member, member}; };
    switch (joint.type) {
    case scene::JointType::Angle:
    case scene::JointType::Motor: return {{joint.body1}, {joint.body2}};
    case scene::JointType::Pulley:
        return {anchored(joint.body1, &Joint::anchor1), anchored(joint.body2, &Joint::anchor2),
                anchored(joint.body3, &Joint::anchor3), anchored(joint.body4, &Joint::anchor4)};
    case scene::JointType::Symbolic: {
        std::vector<JointEnd> ends;
        ends.reserve(joint.bodies.size());
        for (const scene::NamedBody& named : joint.bodies) ends.push_back({named.body});
        return ends;
    }
    default: return {anchored(joint.body1, &Joint::anchor1), anchored(joint.body2, &Joint::anchor2)};
    }
}

double rotationOf(const Scene& scene, Key body) {
    const scene::Body* found = scene.bodies.find(body);
    return found ? found->rotation : 0;
}

bool isDynamic(const Scene& scene, Key body) {
    const scene::Body* found = scene.bodies.find(body);
    return found && found->type == BodyType::Dynamic;
}

Transform poseOf(const Scene& scene, Key body) {
    const scene::Body* found = scene.bodies.find(body);
    return found ? Transform::pose(found->position, found->rotation) : Transform{};
}

std::vector<Vec2> placesOf(const Joint& joint, const std::function<Transform(Key)>& pose) {
    std::vector<Vec2> places;
    for (const JointEnd& end : endsOf(joint))
        if (end.member || end.body != scene::builtin::world) places.push_back(pose(end.body).point(end.anchor));
    return places;
}

std::vector<Vec2> placesOf(const Scene& scene, const Joint& joint) {
    return placesOf(joint, [&](Key body) { return poseOf(scene, body); });
}

void replaceBodies(Joint& joint, const std::function<Key(Key)>& replace) {
    for (Key* body : {&joint.body1, &joint.body2, &joint.body3, &joint.body4}) *body = replace(*body);
    for (scene::NamedBody& named : joint.bodies) named.body = replace(named.body);
}

} // namespace topple
