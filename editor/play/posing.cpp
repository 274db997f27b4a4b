#include "posing.h"

#include "joint_ends.h"
#include "records.h"

namespace topple {
namespace {

/// Returns false if it has been removed.
bool pose(Scene& scene, const scene::Body& record, const Frame& frame) {
    const Frame::Body* state = frame.find(record.key);
    if (!state) return false;
    const auto motionOf = [](auto& it) { return std::tie(it.position, it.rotation, it.velocity, it.angularVel, it.z); };
    if (motionOf(record) != motionOf(*state))
        scene.bodies.update(record.key, [&](scene::Body& body) { motionOf(body) = motionOf(*state); });
    return true;
}

bool pose(Scene& scene, const scene::Joint& record, const Frame& frame) {
    const bool idle = std::ranges::binary_search(frame.idleJoints, record.key);
    if (idle) {
        const auto isLoose = [&](const JointEnd& end) {
            return end.body != scene::builtin::world && !frame.find(end.body);
        };
        const bool snapped =
            record.active && record.removeOnBreak && (record.breakUnderForce || record.breakUnderError);
        if (snapped || std::ranges::any_of(endsOf(record), isLoose)) return false;
    }
    if (record.active == idle) scene.joints.update(record.key, [&](scene::Joint& joint) { joint.active = !idle; });
    return true;
}

/// Returns the bodies and joints that are no more.
Selection poseAll(Scene& scene, const Frame& frame) {
    std::vector<Ref> gone;
    for (const scene::Body& body : frame.scene.bodies)
        if (!pose(scene, body, frame)) gone.push_back({Kind::Body, body.key});
    for (const scene::Joint& joint : frame.scene.joints)
        if (!pose(scene, joint, frame)) gone.push_back({Kind::Joint, joint.key});
    return Selection(std::move(gone));
}

} // namespace

Scene sceneAt(const Frame& frame) {
    Scene scene = frame.scene;
    const Selection gone = poseAll(scene, frame);
    eraseRecords(scene, gone);
    return scene;
}

Scene sketchAt(const Frame& frame) {
    Scene scene = frame.scene;
    const Selection gone = poseAll(scene, frame);
    if (gone.empty()) return scene;
    for (const Ref ref : gone) ref.kind == Kind::Body ? scene.bodies.erase(ref.key) : scene.joints.erase(ref.key);
    for (const scene::Image& image : frame.scene.images)
        if (gone.contains({Kind::Body, image.body})) scene.images.erase(image.key);
    return scene;
}

Scene sketchAt(const Frame& frame, const Selection& records) {
    Scene scene = frame.scene;
    for (const Ref ref : records) {
        if (const scene::Body* body = frame.scene.bodies.find(ref.kind == Kind::Shape ? ref.owner : ref.key))
            pose(scene, *body, frame);
        if (const scene::Joint* joint = frame.scene.joints.find(ref.key)) pose(scene, *joint, frame);
    }
    return scene;
}

} // namespace topple
