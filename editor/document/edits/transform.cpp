#include "transform.h"

#include "edits.h"
#include "joint_ends.h"
#include "vertices.h"

#include <topple/error.h>

namespace topple {
namespace {

using scene::Joint;
using scene::JointType;
using scene::ShapeType;

/// To a millionth of a degree, so that right angles stay right.
double tidyAngle(double angle) {
    return tidy(angle * 180 / pi) * pi / 180;
}

/// Without the rounding errors of sines and cosines, so that "nothing to bake" can be told exactly.
Transform linearPart(const Transform& map) {
    const auto exact = [](Vec2 v) { return Vec2{std::round(v.x * 1e12) / 1e12, std::round(v.y * 1e12) / 1e12}; };
    return {exact(map.xAxis), exact(map.yAxis), {}};
}

double handedness(const Transform& map) {
    return map.determinant() < 0 ? -1 : 1;
}

double meanScale(const Transform& map) {
    return std::sqrt(std::abs(map.determinant()));
}

/// A coordinate that does not change keeps all its digits.
Vec2 mapped(const Transform& map, Vec2 point) {
    const auto settle = [](double was, double now) { return std::abs(now - was) < 1e-9 ? was : tidy(now); };
    const Vec2 moved = map.point(point);
    return {settle(point.x, moved.x), settle(point.y, moved.y)};
}

/// The linear map that is left to apply inside a frame of that rotation, once the frame has moved and turned.
Transform bakeFor(const Motion& motion, double rotation) {
    if (linearPart(motion.map) == Transform{} && motion.turn == 0) return {};
    const double turned = motion.turn + handedness(motion.map) * rotation;
    return linearPart(Transform::pose({}, -turned) * motion.map * Transform::pose({}, rotation));
}

/// Moves a frame, and returns `bakeFor` it.
Transform repose(Vec2& position, double& rotation, const Motion& motion) {
    const Transform bake = bakeFor(motion, rotation);
    position = mapped(motion.map, position);
    rotation = handedness(motion.map) * rotation + 0.0;
    if (motion.turn != 0) rotation = tidyAngle(rotation + motion.turn);
    return bake;
}

template <class Record>
void requireSound(const Record& record) {
    if (const std::string fault = faultIn(record); !fault.empty()) throw Error("at that scale, " + fault);
}

Ring mapped(const Transform& map, Ring ring) {
    for (Vec2& point : ring) point = mapped(map, point);
    return ring;
}

void bakeBox(scene::Shape& shape, const Transform& map) {
    const Transform corners = map * Transform::pose(shape.center, shape.rotation);
    const Transform stretch = repose(shape.center, shape.rotation, Motion::of(map));
    if (std::abs(stretch.xAxis.y) + std::abs(stretch.yAxis.x) < 1e-7) {
        shape.size = mapped(Transform::scaling(std::abs(stretch.xAxis.x), std::abs(stretch.yAxis.y)), shape.size);
    } else {
        setOutline(shape, {mapped(corners, box(shape.size.x, shape.size.y))});
    }
}

/// Velocities and forces turn and mirror with a body, and keep their size.
void redirect(scene::Body& body, const Motion& motion) {
    const double sign = handedness(motion.map);
    if (sign > 0 && motion.turn == 0) return;
    const Transform stretch = bakeFor(motion, 0);
    const Transform flip = sign > 0                            ? Transform{}
                           : stretch.xAxis.x < stretch.yAxis.y ? Transform::scaling(-1, 1)
                                                               : Transform::scaling(1, -1);
    for (Vec2* vector : {&body.velocity, &body.force, &body.kinematicVel})
        *vector = mapped(Transform::pose({}, motion.turn) * flip, *vector);
    for (double* spin : {&body.angularVel, &body.torque, &body.kinAngVel, &body.surfaceVel.x})
        *spin = sign * *spin + 0.0;
}

void mirrorLimits(Joint& joint) {
    std::swap(joint.min, joint.max);
    for (std::optional<double>* limit : {&joint.min, &joint.max})
        if (*limit) **limit = 0.0 - **limit;
}

void scaleLimits(Joint& joint, double factor) {
    if (std::abs(factor - 1) < 1e-9) return;
    for (std::optional<double>* limit : {&joint.min, &joint.max})
        if (*limit) **limit = tidy(**limit * factor);
}

/// One application of a motion. Everything is worked out from the scene as it was.
class Mover {
public:
    Mover(const Scene& before, const Load& load, const Motion& motion)
        : before_(before), load_(load), motion_(motion) {}

    bool carries(Key body) const { return load_.records.contains({Kind::Body, body}); }

    /// What happens to something that moves with the load, as seen from the body that it is local to.
    Transform localMap(Key body) const {
        const scene::Body* found = before_.bodies.find(body);
        if (found && carries(body)) return bakeFor(motion_, found->rotation);
        const Transform pose = poseOf(before_, body);
        return pose.inverse() * motion_.map * pose;
    }

    /// Only an instance keeps count of its scale. Scaling a prefab changes its members, which its instances then
    /// follow.
    void move(scene::Compound& compound) const {
        const Transform stretch = repose(compound.position, compound.rotation, motion_);
        if (compound.original != Key::None)
            compound.scale = mapped(Transform::scaling(stretch.xAxis.x, stretch.yAxis.y), compound.scale);
    }

    void move(scene::Body& body) const {
        const Transform map = repose(body.position, body.rotation, motion_);
        redirect(body, motion_);
        if (map == Transform{}) return;
        for (scene::Shape& shape : body.shapes) bake(shape, map);
        requireSound(body);
    }

    void move(scene::Image& image) const {
        const Motion local = image.body == Key::None ? motion_ : Motion::of(localMap(image.body));
        // An image cannot be sheared, so it takes the nearest stretch along its own sides.
        const Transform stretch = repose(image.position, image.rotation, local);
        image.scale = mapped(Transform::scaling(stretch.xAxis.x, stretch.yAxis.y), image.scale);
        requireSound(image);
    }

    /// A tether is not `whole`: only its ends on the load's bodies go along.
    void move(Joint& joint, bool whole) const {
        if (whole) moveSettings(joint);
        for (const JointEnd& end : endsOf(joint))
            if (end.member && (whole || carries(end.body))) joint.*end.member = mapped(localMap(end.body), end.anchor);
        if (joint.type == JointType::Line && (whole || carries(joint.body1))) {
            const Transform map = linearPart(localMap(joint.body1));
            const double stretch = length(map.vector(unit(joint.direction)));
            if (stretch > 0)
                joint.direction = mapped(Transform::scaling(1 / stretch, 1 / stretch) * map, joint.direction);
            if (stretch > 0) scaleLimits(joint, stretch);
        }
    }

private:
    /// A body's new rotation less its old one, the old one being negated by a mirror.
    double turnOf(Key key) const {
        const scene::Body* body = before_.bodies.find(key);
        if (!body) return 0;
        return carries(key) ? motion_.turn : (1 - handedness(motion_.map)) * body->rotation;
    }

    /// How much the joint's rope or rod grows.
    double stretchOf(const Joint& joint) const {
        const std::vector<Vec2> places = placesOf(before_, joint);
        double was = 0;
        double now = 0;
        for (std::size_t i = 1; i < places.size(); i += 2) {
            const double weight = i == 1 ? 1 : std::abs(joint.ratio);
            was += weight * length(places[i] - places[i - 1]);
            now += weight * length(motion_.map.vector(places[i] - places[i - 1]));
        }
        return was > 1e-6 ? now / was : meanScale(motion_.map);
    }

    void moveSettings(Joint& joint) const {
        const double sign = handedness(motion_.map);
        const double ratio = joint.type == JointType::Angle ? joint.ratio : 1;
        const double offset = ratio * turnOf(joint.body2) - turnOf(joint.body1);
        const auto turned = [&](double angle) { return offset == 0 ? angle + 0.0 : tidyAngle(angle + offset); };
        switch (joint.type) {
        case JointType::Weld: joint.phase = turned(sign * joint.phase); break;
        case JointType::Motor: joint.rate = sign * joint.rate + 0.0; break;
        case JointType::Angle:
            if (sign < 0) mirrorLimits(joint);
            if (joint.min) joint.min = turned(*joint.min);
            if (joint.max) joint.max = turned(*joint.max);
            break;
        case JointType::Distance:
        case JointType::Pulley: scaleLimits(joint, stretchOf(joint)); break;
        default: break;
        }
    }

    Scene before_;
    const Load& load_;
    Motion motion_;
};

} // namespace

Motion Motion::of(const Transform& map) {
    // The rotation of the polar decomposition. A mirror may be about either axis, which is half a turn's choice.
    const Transform linear = linearPart(map);
    const double turn = map.determinant() < 0 ? std::remainder(angleOf(linear.xAxis + perp(linear.yAxis)), pi)
                                              : angleOf(linear.xAxis - perp(linear.yAxis));
    return {map, std::abs(turn) < 1e-11 ? 0 : turn};
}

Motion Motion::turning(Vec2 center, double angle) {
    return {Transform::pose(center, angle) * Transform::translation(-center), angle};
}

Motion Motion::scaling(Vec2 center, Vec2 factors, double angle) {
    const Transform axes = Transform::pose(center, angle);
    return of(axes * Transform::scaling(factors.x, factors.y) * axes.inverse());
}

Motion Motion::between(const scene::Compound& from, const scene::Compound& to) {
    const auto ratio = [](double now, double was) { return now == 0 || was == 0 ? 1 : now / was; };
    const Transform stretch = Transform::scaling(ratio(to.scale.x, from.scale.x), ratio(to.scale.y, from.scale.y));
    const double turn = to.rotation - handedness(stretch) * from.rotation;
    if (stretch == Transform{})
        return {Transform::pose(to.position, turn) * Transform::translation(-from.position), turn};
    return {Transform::pose(to.position, to.rotation) * stretch *
                Transform::pose(from.position, from.rotation).inverse(),
            turn};
}

void bake(scene::Shape& shape, const Transform& map) {
    switch (shape.type) {
    case ShapeType::Circle:
        shape.center = mapped(map, shape.center);
        shape.radius = tidy(shape.radius * meanScale(map));
        break;
    case ShapeType::Capsule: {
        const double along = shape.from == shape.to ? meanScale(map) : length(map.vector(unit(shape.to - shape.from)));
        shape.from = mapped(map, shape.from);
        shape.to = mapped(map, shape.to);
        shape.radius = tidy(shape.radius * std::abs(map.determinant()) / along);
        break;
    }
    case ShapeType::Box: bakeBox(shape, map); break;
    case ShapeType::Polyline: shape.points = mapped(map, *shape.points); break;
    case ShapeType::Polygon: {
        Region holes = *shape.holes;
        for (Ring& hole : holes) hole = mapped(map, std::move(hole));
        shape.holes = std::move(holes);
        shape.outline = mapped(map, *shape.outline);
        shape.simplify = tidy(shape.simplify * meanScale(map));
        break;
    }
    }
    requireSound(shape);
}

void transform(Scene& scene, const Load& load, const Motion& motion) {
    const Mover mover(scene, load, motion);
    for (const Ref ref : load.records) {
        switch (ref.kind) {
        case Kind::Compound:
            scene.compounds.update(ref.key, [&](scene::Compound& compound) { mover.move(compound); });
            break;
        case Kind::Body: scene.bodies.update(ref.key, [&](scene::Body& body) { mover.move(body); }); break;
        case Kind::Image: scene.images.update(ref.key, [&](scene::Image& image) { mover.move(image); }); break;
        case Kind::Joint: scene.joints.update(ref.key, [&](Joint& joint) { mover.move(joint, true); }); break;
        case Kind::Shape:
            if (mover.carries(ref.owner)) break;
            scene.bodies.update(ref.owner, [&](scene::Body& body) {
                for (scene::Shape& shape : body.shapes)
                    if (shape.key == ref.key) bake(shape, mover.localMap(ref.owner));
            });
            break;
        default: break;
        }
    }
    for (const Key key : load.tethers) scene.joints.update(key, [&](Joint& joint) { mover.move(joint, false); });
}

} // namespace topple
