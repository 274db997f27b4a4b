#include "edits.h"

#include "joint_ends.h"
#include "records.h"

namespace topple {

double tidy(double value) {
    return std::abs(value) < 1e9 ? std::round(value * 1e6) / 1e6 + 0.0 : value;
}

Vec2 tidy(Vec2 point) {
    return {tidy(point.x), tidy(point.y)};
}

Ref addBody(Scene& scene, std::string_view stem, Vec2 position, scene::Shape shape) {
    scene::Body body{.key = scene.newKey(), .id = IdMaker(scene).next(stem), .position = tidy(position)};
    shape.key = scene.newKey();
    body.shapes.push_back(std::move(shape));
    const Ref added{Kind::Body, body.key};
    scene.bodies.set(std::move(body));
    return added;
}

std::pair<scene::Shape, Vec2> polygonAround(Ring outline, double simplify) {
    const Vec2 middle = bounds(outline).center();
    const Vec2 origin{std::round(middle.x), std::round(middle.y)};
    for (Vec2& point : outline) point = tidy(point - origin);
    return {{.type = scene::ShapeType::Polygon, .outline = std::move(outline), .simplify = simplify}, origin};
}

Ref addJoint(Scene& scene, scene::JointType type, Hold first, Hold second) {
    const auto anchor = [&](Hold hold) { return tidy(poseOf(scene, hold.body).inverse().point(hold.point)); };
    const auto rotation = [&](Hold hold) {
        const scene::Body* body = scene.bodies.find(hold.body);
        return body ? body->rotation : 0;
    };
    scene::Joint joint{.key = scene.newKey(), .type = type, .body1 = first.body, .body2 = second.body};
    if (type == scene::JointType::Angle) {
        joint.min = joint.max = rotation(second) - rotation(first);
    } else if (type == scene::JointType::Motor) {
        joint.rate = pi / 2;
    } else {
        joint.anchor1 = anchor(first);
        joint.anchor2 = anchor(second);
    }
    if (type == scene::JointType::Distance) joint.min = joint.max = tidy(length(second.point - first.point));
    // Bodies pinned at one point overlap there, and would otherwise push each other against the joint.
    if (type == scene::JointType::Pivot || type == scene::JointType::Weld || type == scene::JointType::Line)
        joint.ignore = first.body != scene::builtin::world && second.body != scene::builtin::world;
    if (type == scene::JointType::Weld) joint.phase = rotation(second) - rotation(first);
    joint.id = IdMaker(scene).next(scene::findField(joint, "type")->choices[static_cast<std::size_t>(type)]);

    const Ref added{Kind::Joint, joint.key};
    scene.joints.set(std::move(joint));
    return added;
}

Ring tidilyMapped(const Transform& map, Ring ring) {
    for (Vec2& point : ring) point = tidy(map.point(point));
    return ring;
}

} // namespace topple
