#include "joint_handles.h"

#include "joint_ends.h"
#include "joint_makers.h"

namespace topple {
namespace {

using scene::JointType;
using Part = JointHandle::Part;
using Handles = std::vector<JointHandle>;

constexpr std::size_t mostJoints = 4;
/// Screen pixels from a value to its grip, and from the centre of a turn or an axis to its grips.
constexpr double aside = 16;
constexpr double reach = 56;

/// An angle joint has no place of its own, so it is shown at its bodies' pivot if they have one.
Vec2 centerOfTurn(const SceneIndex& index, const scene::Joint& angle, Key arm) {
    for (const Key key : index.jointsOf(arm)) {
        const scene::Joint& other = *index.scene().joints.find(key);
        if (other.type == JointType::Pivot &&
            std::minmax(other.body1, other.body2) == std::minmax(angle.body1, angle.body2))
            return placesOf(index.scene(), other).front();
    }
    return poseOf(index.scene(), arm).origin;
}

/// How much an angle joint's value grows as the body that its limits are shown on turns by a radian.
double gearingOf(const scene::Joint& angle) {
    return angle.body2 == scene::builtin::world ? -1 : angle.ratio;
}

/// Calls `visit(part, value, side)` for each limit that is set. `side` is -1 for the least and 1 for the most.
template <class Visit>
void forEachLimit(const scene::Joint& joint, const Visit& visit) {
    if (joint.min) visit(Part::Least, *joint.min, -1.0);
    if (joint.max) visit(Part::Most, *joint.max, 1.0);
}

void addAngleHandles(Handles& handles, const SceneIndex& index, const scene::Joint& joint, double pixel) {
    if (gearingOf(joint) == 0) return;
    const Key arm = joint.body2 == scene::builtin::world ? joint.body1 : joint.body2;
    const Vec2 center = centerOfTurn(index, joint, arm);
    const double now = joint.ratio * rotationOf(index.scene(), joint.body2) - rotationOf(index.scene(), joint.body1);
    forEachLimit(joint, [&](Part part, double limit, double side) {
        const Vec2 heading = direction(armAngle(index, arm, center) + (limit - now) / gearingOf(joint));
        const Vec2 grip = center + heading * ((reach + side * aside / 2) * pixel);
        handles.push_back({joint.key, part, center, grip, grip});
    });
}

/// The way in which a line or distance joint's limits are measured from its first anchor.
Vec2 axisOf(const Scene& scene, const scene::Joint& joint) {
    if (joint.type == JointType::Line) return unit(poseOf(scene, joint.body1).vector(joint.direction));
    const std::vector<Vec2> places = placesOf(scene, joint);
    return places[0] == places[1] ? Vec2{1, 0} : unit(places[1] - places[0]);
}

void addAnchoredHandles(Handles& handles, const Scene& scene, const scene::Joint& joint, double pixel) {
    const std::vector<JointEnd> ends = endsOf(joint);
    const std::vector<Vec2> places = placesOf(scene, joint);
    const bool ranged = joint.type == JointType::Line || joint.type == JointType::Distance;
    const Vec2 axis = ranged ? axisOf(scene, joint) : Vec2{1, 0};
    for (std::size_t i = 0; i < ends.size(); ++i) {
        // Anchors that coincide leave the spot itself for dragging the whole joint.
        const bool crowded = length(places[i] - places[i ^ 1U]) < aside * pixel;
        const Vec2 offset = crowded ? axis * ((i % 2 ? aside : -aside) * pixel) : Vec2{};
        handles.push_back({joint.key, Part::Anchor, places[i], places[i], places[i] + offset, ends[i].member});
    }
    if (!ranged) return;
    forEachLimit(joint, [&](Part part, double limit, double side) {
        const Vec2 point = places[0] + axis * limit;
        handles.push_back({joint.key, part, places[0], point, point + perp(axis) * (side * aside * pixel)});
    });
    if (joint.type != JointType::Line) return;
    const Vec2 tip = places[0] + axis * (std::max(joint.max.value_or(0), 0.0) + reach * pixel);
    handles.push_back({joint.key, Part::Axis, places[0], tip, tip});
}

std::optional<double>& limitOf(scene::Joint& joint, Part part) {
    return part == Part::Least ? joint.min : joint.max;
}

/// A limit that is dragged past the other takes it along.
void setLimit(scene::Joint& joint, Part part, double value) {
    limitOf(joint, part) = value;
    if (joint.min && joint.max && *joint.min > *joint.max) joint.min = joint.max = value;
}

/// A rod, a spring at rest or a taut rope stays so.
void moveAnchor(const Scene& scene, scene::Joint& joint, Vec2 scene::Joint::* anchor, Vec2 point) {
    const scene::Joint before = joint;
    for (const JointEnd& end : endsOf(joint))
        if (end.member == anchor) joint.*anchor = tidy(poseOf(scene, end.body).inverse().point(point));
    if (joint.type != JointType::Distance && joint.type != JointType::Pulley) return;
    forEachLimit(before, [&](Part part, double limit, double) {
        if (std::abs(limit - lengthOf(scene, before)) < 0.01)
            setLimit(joint, part, std::max(lengthOf(scene, joint), 0.0));
    });
}

void applyDrag(const Workbench& bench, const Scene& scene, scene::Joint& joint, const JointHandle& handle,
               const Pointer& at) {
    const Vec2 pull = at.position - handle.origin;
    if (handle.part == Part::Anchor) {
        moveAnchor(scene, joint, handle.anchor, bench.snappedFrom(handle.origin, at));
    } else if (handle.part == Part::Axis) {
        const Vec2 heading = direction(snappedAngle(angleOf(pull), at));
        joint.direction = tidy(poseOf(scene, joint.body1).inverse().vector(heading));
    } else if (joint.type == JointType::Angle) {
        const double turn = std::remainder(angleOf(pull) - angleOf(handle.point - handle.origin), 2 * pi);
        setLimit(joint, handle.part, snappedAngle(*limitOf(joint, handle.part) + turn * gearingOf(joint), at));
    } else {
        const double along = roundTo(dot(pull, axisOf(scene, joint)), bench.snapStep(at));
        setLimit(joint, handle.part, joint.type == JointType::Line ? along : std::max(along, 0.0));
    }
}

/// Shades the turn that an angle joint allows.
void drawSweep(Painter& painter, const Palette& palette, const scene::Joint& joint, const JointHandle& least) {
    constexpr int steps = 48;
    const double sweep = std::clamp((*joint.max - *joint.min) / gearingOf(joint), -2 * pi, 2 * pi);
    Ring arc;
    for (int i = 0; i <= steps; ++i)
        arc.push_back(least.origin + rotate(least.point - least.origin, sweep * i / steps));
    for (std::size_t i = 1; i < arc.size(); ++i)
        painter.fillConvex(std::array{least.origin, arc[i - 1], arc[i]}, palette.joint.faded(0.18));
    painter.strokePath(arc, palette.joint, 1);
}

} // namespace

double armAngle(const SceneIndex& index, Key body, Vec2 hinge) {
    const SceneIndex::BodyEntry* entry = index.find(body);
    if (!entry) return 0;
    const Vec2 arm = entry->bounds.center() - hinge;
    return length(arm) > 1 ? angleOf(arm) : entry->body->rotation;
}

double snappedAngle(double angle, const Pointer& at) {
    const double step = at.shift ? 15 : 1;
    return std::round(angle * 180 / pi / step) * step * pi / 180 + 0.0;
}

Handles jointHandles(Workbench& bench) {
    Handles handles;
    if (bench.working().selection().size() > mostJoints) return handles;
    for (const Ref ref : bench.working().selection()) {
        const scene::Joint* joint = bench.working().scene().joints.find(ref.key);
        if (!joint) return {};
        if (joint->type == JointType::Angle) {
            addAngleHandles(handles, bench.index(), *joint, 1 / bench.camera.zoom);
        } else if (joint->type != JointType::Motor && joint->type != JointType::Symbolic) {
            addAnchoredHandles(handles, bench.working().scene(), *joint, 1 / bench.camera.zoom);
        }
    }
    return handles;
}

std::optional<JointHandle> jointHandleAt(Workbench& bench, Vec2 point) {
    const Handles handles = jointHandles(bench);
    const auto distance = [&](const JointHandle& handle) { return length(handle.grip - point); };
    const auto nearest = std::ranges::min_element(handles, {}, distance);
    if (nearest == handles.end() || distance(*nearest) > 1.75 * bench.tolerance()) return std::nullopt;
    return *nearest;
}

void drawJointHandles(Painter& painter, const Palette& palette, Workbench& bench) {
    for (const JointHandle& handle : jointHandles(bench)) {
        const scene::Joint& joint = *bench.working().scene().joints.find(handle.joint);
        const bool turns = joint.type == JointType::Angle;
        if (turns && handle.part == Part::Least && joint.max) drawSweep(painter, palette, joint, handle);
        painter.line(turns || handle.part == Part::Axis ? handle.origin : handle.point, handle.grip,
                     palette.joint.faded(0.7), 1);
        if (handle.part == Part::Anchor) {
            painter.at(handle.grip).circle({}, 4, palette.accent, palette.canvas, 1);
        } else {
            painter.at(handle.grip, handle.part == Part::Axis ? pi / 4 : 0)
                .box({{-4, -4}, {4, 4}}, palette.joint, palette.canvas, 1);
        }
    }
}

void dragJointHandle(Workbench& bench, const JointHandle& handle, Pointer at) {
    at.position += handle.point - handle.grip;
    bench.working().preview(Phrase("Adjust Joint"), [&](Scene& scene, Selection&) {
        scene.joints.update(handle.joint, [&](scene::Joint& joint) { applyDrag(bench, scene, joint, handle, at); });
    });
}

Phrase hintFor(const JointHandle& handle) {
    if (handle.part == Part::Anchor) return Phrase("Drag to move this anchor · Ctrl inverts snapping · Esc cancels");
    if (handle.part == Part::Axis) return Phrase("Drag to turn the line · Shift keeps to steps of 15° · Esc cancels");
    return handle.part == Part::Least ? Phrase("Drag to set the lower limit · Esc cancels")
                                      : Phrase("Drag to set the upper limit · Esc cancels");
}

} // namespace topple
