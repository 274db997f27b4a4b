#include "scene_writer.h"

#include "joint_ends.h"

#include <fmt/core.h>

namespace topple::godot {
namespace {

using scene::JointType;

constexpr double farEnd = 10'000;    ///< px beyond the anchor, for a groove that should have no end.
constexpr double slack = 0.5;        ///< px by which a joint may start out of true, unremarked.
constexpr double mostMassRatio = 20; ///< Beyond it, Godot's few iterations cannot hold a chain together.
constexpr double linkShare = 0.2;    ///< The mass of a rope's link, beside that of what it holds.

Ref refTo(const scene::Joint& joint) {
    return {Kind::Joint, joint.key};
}

bool hasOneLength(const scene::Joint& joint) {
    return joint.min.value_or(0) == joint.max.value_or(infinity);
}

/// Grooves and springs lie along their own +y.
double turnTowards(Vec2 along) {
    return angleOf(-perp(along));
}

} // namespace

void SceneWriter::addJoints() {
    job_.handlesAll(Kind::Joint);
    const auto isFixed = [](const scene::Body& body) { return body.type == BodyType::Dynamic && !body.allowMovement; };
    if (scene_.joints.empty() && std::ranges::none_of(scene_.bodies, isFixed)) return;
    joints_ = &file_.add(file_.root(), "Joints", "Node2D");
    Node& world = file_.add(*joints_, "world", "StaticBody2D");
    nodes_[scene::builtin::world] = &world;

    // Angle joints and motors come last, to find the pins that they may be folded into.
    for (const bool drives : {false, true})
        for (const scene::Joint& joint : scene_.joints)
            if ((joint.type == JointType::Angle || joint.type == JointType::Motor) == drives) addJoint(joint);
    for (const scene::Body& body : scene_.bodies)
        if (isFixed(body)) addPin(body.id + "-axle", world, *nodes_.at(body.key), centreOf(job_, body.key), false);
}

void SceneWriter::addJoint(const scene::Joint& joint) {
    const Ref ref = refTo(joint);
    const bool isPair = joint.type != JointType::Pulley && joint.type != JointType::Symbolic;
    const bool isSpring = joint.type == JointType::Distance && !joint.stiff && hasOneLength(joint);
    const bool isRope = joint.type == JointType::Distance && !isSpring;
    const bool isDrive = joint.type == JointType::Angle || joint.type == JointType::Motor;
    if (joint.ignore && isPair && (isRope || isDrive || !joint.active)) ignoring_.push_back({joint.body1, joint.body2});

    if (!joint.active) return job_.notice(ref, "left out, as a joint cannot be switched off in Godot");
    if (!isPair || (isDrive && !drivePin(joint))) return job_.notice(ref, "left out, as Godot has no such joint");
    if (isSpring) addSpring(joint);
    if (isRope) addRope(joint);
    if (joint.type == JointType::Line) addLine(joint);
    if (joint.type == JointType::Pivot || joint.type == JointType::Weld) addPivot(joint);

    const bool isMotor = joint.type == JointType::Motor;
    if (!joint.stiff && !isSpring && !isMotor) job_.notice(ref, "it is stiff in Godot");
    if (joint.breakUnderForce || joint.breakUnderError) {
        job_.notice(ref, "it never breaks");
    } else if ((joint.maxForce || joint.maxError) && (isMotor || !joint.stiff)) {
        job_.notice(ref, "its force has no limit");
    }
}

Node& SceneWriter::addJointNode(const scene::Joint& joint, std::string_view type) {
    Node& node = add(*joints_, refTo(joint), joint.id, type);
    node.groups = tagsOf(scene_, joint.cbTypes);
    addMetadata(node, refTo(joint), joint.custom);
    return node;
}

void SceneWriter::connect(Node& node, const Node& first, const Node& second, bool ignore) {
    node.set("node_a", Tscn::pathBetween(node, first));
    node.set("node_b", Tscn::pathBetween(node, second));
    if (!ignore) node.set("disable_collision", "false");
}

void SceneWriter::addPin(const std::string& name, const Node& first, const Node& second, Vec2 place, bool ignore) {
    Node& node = file_.add(*joints_, name, "PinJoint2D");
    file_.place(node, place, 0);
    connect(node, first, second, ignore);
}

void SceneWriter::addPivot(const scene::Joint& joint) {
    const Anchors anchors = anchorsOf(job_, joint);
    const Node& first = *nodes_.at(joint.body1);
    const Node& second = *nodes_.at(joint.body2);
    Node& node = addJointNode(joint, "PinJoint2D");
    file_.place(node, anchors.first, 0);
    connect(node, first, second, joint.ignore);
    double error = length(anchors.second - anchors.first);
    if (joint.type == JointType::Weld) {
        const Anchors brace = braceOf(job_, joint);
        addPin(joint.id + "-brace", first, second, brace.first, joint.ignore);
        error = std::max(error, length(brace.second - brace.first));
    } else {
        hinges_.try_emplace({joint.body1, joint.body2}, Hinge{&node, joint.body1});
    }
    const double ease1 = mobilityOf(job_, joint.body1, {}, anchors).least;
    const double ease2 = mobilityOf(job_, {}, joint.body2, anchors).least;
    if (const auto [least, most] = std::minmax(ease1, ease2); least > 0 && most > mostMassRatio * least)
        job_.notice(refTo(joint),
                    "its bodies differ so much in mass that Godot may let it, and a chain that it ends, stretch");
    if (error > slack) job_.notice(refTo(joint), "it holds its bodies as they lie, and does not pull them into place");
}

void SceneWriter::setGroove(Node& node, Vec2 start, Vec2 along, double min, double max, double now) {
    file_.place(node, start + along * min, turnTowards(along));
    // With no length it would have no direction.
    node.set("length", real(std::max(max - min, 0.01)));
    node.set("initial_offset", real(now - min));
}

void SceneWriter::addLine(const scene::Joint& joint) {
    const Anchors anchors = anchorsOf(job_, joint);
    const Vec2 along = unit(job_.poseOf(joint.body1).vector(joint.direction));
    const Vec2 gap = anchors.second - anchors.first;
    const double now = dot(gap, along);
    Node& node = addJointNode(joint, "GrooveJoint2D");
    setGroove(node, anchors.first, along, joint.min.value_or(now - farEnd), joint.max.value_or(now + farEnd), now);
    connect(node, *nodes_.at(joint.body1), *nodes_.at(joint.body2), joint.ignore);
    if (!joint.min || !joint.max) job_.notice(refTo(joint), fmt::format("its groove ends after {} px", farEnd));
    if (std::abs(cross(gap, along)) > slack)
        job_.notice(refTo(joint), "it does not pull its second body onto the line");
}

// Godot's spring is a force, -stiffness * stretch - damping * speed, found once a step. For a frequency w and a ratio
// z, those are m w^2 and 2 m z w. It is stable up to about w = 1 / step.
void SceneWriter::addSpring(const scene::Joint& joint) {
    const Anchors anchors = anchorsOf(job_, joint);
    const Vec2 gap = anchors.second - anchors.first;
    const Mobility mobility = mobilityOf(job_, joint.body1, joint.body2, anchors);
    const double mass = mobility.most > 0 ? 1 / mobility.most : 1;
    const double stiffest = scene_.space.stepRate;
    const double wanted = 2 * pi * joint.frequency;
    const double rate = std::min(wanted, stiffest);
    if (wanted > stiffest) job_.notice(refTo(joint), "it is softened to the stiffest spring that Godot can hold");

    Node& node = addJointNode(joint, "DampedSpringJoint2D");
    file_.place(node, anchors.first, turnTowards(gap));
    node.set("length", real(length(gap)));
    // A rest length of 0 would mean `length`.
    node.set("rest_length", real(std::max(joint.min.value_or(0), 0.001)));
    node.set("stiffness", real(mass * rate * rate));
    node.set("damping", real(2 * mass * rate * joint.damping / dialect_.dampingPasses));
    connect(node, *nodes_.at(joint.body1), *nodes_.at(joint.body2), joint.ignore);
}

// A weightless link swings on a pin at one anchor, and the other anchor slides in a groove along it. A rod's
// groove has no length.
void SceneWriter::addRope(const scene::Joint& joint) {
    Anchors anchors = anchorsOf(job_, joint);
    Key pinned = joint.body1;
    Key sliding = joint.body2;
    const double mobility = mobilityOf(job_, pinned, sliding, anchors).least;
    if (mobilityOf(job_, pinned, {}, anchors).least > mobility / 2) {
        std::swap(pinned, sliding);
        std::swap(anchors.first, anchors.second);
    }
    const Vec2 gap = anchors.second - anchors.first;
    const double mass = mobility > 0 ? linkShare / mobility : 1;
    const double max = joint.max.value_or(length(gap) + farEnd);

    Node& link = file_.add(*joints_, joint.id + "-link", "RigidBody2D");
    file_.place(link, anchors.first, 0);
    link.set("mass", real(mass));
    link.properties += dialect_.freeRotation;
    link.set("inertia", real(mass * std::max(dot(gap, gap), 100.0) / 12));
    link.set("gravity_scale", real(0));
    addPin(joint.id + "-pin", *nodes_.at(pinned), link, anchors.first, true);
    Node& node = addJointNode(joint, "GrooveJoint2D");
    setGroove(node, anchors.first, direction(angleOf(gap)), joint.min.value_or(0), max, length(gap));
    connect(node, link, *nodes_.at(sliding), true);
    job_.notice(refTo(joint), "it is a groove in a light, unseen link, as Godot has no rod or rope");
}

bool SceneWriter::drivePin(const scene::Joint& joint) {
    const auto found = hinges_.find({joint.body1, joint.body2});
    if (!dialect_.pinDrives || joint.ratio != 1 || found == hinges_.end()) return false;
    Hinge& hinge = found->second;
    if (!hinge.drives.insert(joint.type).second) return false;
    const double sign = hinge.first == joint.body1 ? 1 : -1;
    hinge.node->groups.merge(tagsOf(scene_, joint.cbTypes));
    if (!joint.custom.empty()) job_.notice(refTo(joint), "its properties are left out, as it is part of a pin");
    if (joint.type == JointType::Motor) {
        hinge.node->set("motor_enabled", "true");
        hinge.node->set("motor_target_velocity", real(sign * joint.rate));
        return true;
    }
    const double now = rotationOf(scene_, joint.body2) - rotationOf(scene_, joint.body1);
    const double from = sign * std::clamp(joint.min.value_or(-infinity) - now, -pi, pi);
    const double to = sign * std::clamp(joint.max.value_or(infinity) - now, -pi, pi);
    hinge.node->set("angular_limit_enabled", "true");
    hinge.node->set("angular_limit_lower", real(std::min(from, to)));
    hinge.node->set("angular_limit_upper", real(std::max(from, to)));
    job_.notice(refTo(joint), "it is a pin's limit, which Godot judges by where the bodies are, not by how they turn");
    return true;
}

} // namespace topple::godot
