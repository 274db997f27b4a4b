#include "joint_makers.h"

#include "engine_answers.h"
#include "joint_ends.h"
#include "records.h"

namespace topple {
namespace {

using scene::JointType;

constexpr double springHertz = 1.5;
constexpr double suspensionHertz = 2;
constexpr double drivingSpeed = 200; ///< px/s.
constexpr double drivingPull = 180;  ///< px/s² that one wheel can give its vehicle.

template <class Adjust>
Ref addAdjusted(Scene& scene, JointType type, Hold first, Hold second, const Adjust& adjust) {
    const Ref added = addJoint(scene, type, first, second);
    scene.joints.update(added.key, adjust);
    return added;
}

/// How a body resists a push. All is 0 for one that cannot be pushed.
struct Heft {
    double mass = 0;
    double mobility = 0; ///< The acceleration of the point pushed, for each unit of force.
};

/// Asks the engine, so that densities, holes and a mass set by hand all count as they will in play.
Heft heftOf(const Scene& scene, Hold hold, Vec2 push) {
    const scene::Body* body = scene.bodies.find(hold.body);
    const std::optional<Mass> whole = body ? Scales().weigh(scene, std::array{hold.body}) : std::nullopt;
    if (!whole) return {};
    const double lever = body->allowRotation ? cross(hold.point - whole->center, push) : 0;
    return {whole->mass, 1 / whole->mass + (whole->inertia > 0 ? lever * lever / whole->inertia : 0)};
}

/// A joint's frequency f is for the mass that it feels, 1 / mobility, so its stiffness is (2π f)² / mobility.
/// This is the f that makes that (2π hertz)² load.
double frequencyFor(double hertz, double load, double mobility) {
    return load > 0 ? std::round(100 * hertz * std::sqrt(load * mobility)) / 100 : hertz;
}

Ref addLink(Scene& scene, const Chain& chain, Vec2 from, Vec2 to) {
    const double span = tidy(length(to - from));
    const scene::Shape plank{.type = scene::ShapeType::Box, .size = {span, chain.thickness}};
    const scene::Shape link{
        .type = scene::ShapeType::Capsule, .radius = chain.thickness / 2, .from = {-span / 2, 0}, .to = {span / 2, 0}};
    const Ref added = addBody(scene, chain.planks ? "plank" : "link", (from + to) / 2, chain.planks ? plank : link);
    scene.bodies.update(added.key, [&](scene::Body& body) { body.rotation = angleOf(to - from); });
    return added;
}

void putIn(Scene& scene, Key compound, const Selection& members) {
    for (const Ref member : members) {
        scene.bodies.update(member.key, [&](scene::Body& body) { body.compound = compound; });
        scene.joints.update(member.key, [&](scene::Joint& joint) { joint.compound = compound; });
    }
}

} // namespace

double lengthOf(const Scene& scene, const scene::Joint& joint) {
    const std::vector<Vec2> places = placesOf(scene, joint);
    const double second = joint.type == JointType::Pulley ? joint.ratio * length(places[3] - places[2]) : 0;
    return tidy(length(places[1] - places[0]) + second);
}

Selection addLine(Scene& scene, Key rail, Hold slider, Vec2 travel) {
    return {addAdjusted(scene, JointType::Line, {rail, slider.point}, slider, [&](scene::Joint& joint) {
        joint.direction = tidy(poseOf(scene, rail).inverse().vector(unit(travel)));
        joint.min = 0;
        joint.max = tidy(length(travel));
    })};
}

Selection addPulley(Scene& scene, const std::array<Hold, 4>& route) {
    return {addAdjusted(scene, JointType::Pulley, route[0], route[1], [&](scene::Joint& joint) {
        joint.body3 = route[2].body;
        joint.body4 = route[3].body;
        joint.anchor3 = tidy(poseOf(scene, joint.body3).inverse().point(route[2].point));
        joint.anchor4 = tidy(poseOf(scene, joint.body4).inverse().point(route[3].point));
        joint.max = lengthOf(scene, joint);
    })};
}

Selection addSpring(Scene& scene, Hold first, Hold second) {
    const Vec2 along = unit(second.point - first.point);
    const Heft one = heftOf(scene, first, along);
    const Heft other = heftOf(scene, second, along);
    return {addAdjusted(scene, JointType::Distance, first, second, [&](scene::Joint& joint) {
        joint.stiff = false;
        joint.frequency = frequencyFor(springHertz, std::max(one.mass, other.mass), one.mobility + other.mobility);
        joint.damping = 0.2;
    })};
}

Selection addHinge(Scene& scene, Key frame, Hold arm, double least, double most) {
    const Ref pivot = addJoint(scene, JointType::Pivot, {frame, arm.point}, arm);
    return {pivot, addAdjusted(scene, JointType::Angle, {frame}, arm, [&](scene::Joint& joint) {
                *joint.min += least;
                *joint.max += most;
            })};
}

Selection addWheel(Scene& scene, Hold axle, double radius) {
    constexpr Vec2 down{0, 1};
    const Ref wheel = addBody(scene, "wheel", axle.point, {.radius = radius});
    const Hold hub{wheel.key, axle.point};
    const Heft chassis = heftOf(scene, axle, down);
    const Heft tyre = heftOf(scene, hub, down);

    const Ref strut = addAdjusted(scene, JointType::Line, axle, hub, [&](scene::Joint& joint) {
        joint.direction = tidy(poseOf(scene, axle.body).inverse().vector(down));
        joint.min = -radius / 2;
        joint.max = radius / 2;
    });
    const Hold mount{axle.body, axle.point - down * (1.5 * radius)};
    const Ref spring = addAdjusted(scene, JointType::Distance, mount, hub, [&](scene::Joint& joint) {
        joint.stiff = false;
        joint.frequency = frequencyFor(suspensionHertz, chassis.mass / 2, chassis.mobility + tyre.mobility);
        joint.damping = 0.7;
    });
    const Ref motor = addAdjusted(scene, JointType::Motor, axle, hub, [&](scene::Joint& joint) {
        joint.rate = tidy(drivingSpeed / radius);
        joint.maxForce = std::ceil((chassis.mass + 2 * tyre.mass) * drivingPull * radius);
    });
    Selection added{wheel, strut, spring, motor};
    if (const scene::Body* carried = scene.bodies.find(axle.body)) putIn(scene, carried->compound, added);
    return added;
}

Selection addChain(Scene& scene, const Chain& chain) {
    if (chain.pins.empty()) return {};
    std::vector<Ref> added;
    Key held = chain.first;
    const auto pinTo = [&](Key body, Vec2 pin) {
        added.push_back(addJoint(scene, JointType::Pivot, {held, pin}, {body, pin}));
        held = body;
    };
    for (std::size_t i = 1; i < chain.pins.size(); ++i) {
        added.push_back(addLink(scene, chain, chain.pins[i - 1], chain.pins[i]));
        pinTo(added.back().key, chain.pins[i - 1]);
    }
    if (chain.last) pinTo(*chain.last, chain.pins.back());

    const Key whole = scene.newKey();
    scene.compounds.set(
        {.key = whole, .id = IdMaker(scene).next(chain.planks ? "bridge" : "rope"), .position = chain.pins.front()});
    putIn(scene, whole, Selection(std::move(added)));
    return {{Kind::Compound, whole}};
}

} // namespace topple
