#include "joint_folding.h"

#include "joint_ends.h"

#include <deque>

namespace topple::rube {
namespace {

using scene::JointType;
using Ours = const scene::Joint;

bool isLocked(Ours& joint) {
    return joint.min && joint.min == joint.max;
}

bool isPlainMotor(Ours& joint) {
    return joint.type == JointType::Motor && joint.ratio == 1;
}

bool isAngleLimit(Ours& joint) {
    return joint.type == JointType::Angle && joint.ratio == 1 && joint.stiff;
}

bool isAngleLock(Ours& joint) {
    return isAngleLimit(joint) && isLocked(joint);
}

bool isAngleSpring(Ours& joint) {
    return joint.type == JointType::Angle && joint.ratio == 1 && !joint.stiff && isLocked(joint);
}

Vec2 anchorOn(Ours& joint, Key body) {
    return joint.body1 == body ? joint.anchor1 : joint.anchor2;
}

/// An angle joint's limits on Box2D's angle of the other body less that of `bodyA`.
std::pair<double, double> turnLimits(Ours& angle, Key bodyA) {
    const double least = angle.min.value_or(-noLimit), most = angle.max.value_or(noLimit);
    return angle.body1 == bodyA ? std::pair(-most, -least) : std::pair(least, most);
}

class Folder {
public:
    Folder(ExportJob& job, const Frames& frames) : job_(job), frames_(frames), units_(frames.units) {
        for (Ours& joint : job.scene().joints) {
            if (joint.ignore) ignoring_.insert(std::minmax(joint.body1, joint.body2));
            if (joint.active) between_[std::minmax(joint.body1, joint.body2)].push_back(&joint);
        }
    }

    std::vector<FoldedJoint> fold() && {
        for (Ours& joint : job_.scene().joints) {
            if (joint.active && joint.type == JointType::Pivot) pivot(joint);
            if (joint.active && joint.type == JointType::Line) line(joint);
        }
        for (const scene::Body& body : job_.scene().bodies)
            if (body.type == BodyType::Dynamic && !body.allowMovement && !axles_.contains(body.key)) pin(body);
        for (Ours& joint : job_.scene().joints)
            if (!taken_.contains(&joint)) single(joint);
        std::ranges::stable_partition(made_, [](const FoldedJoint& joint) { return joint.type != "gear"; });
        return {made_.begin(), made_.end()};
    }

private:
    void notice(Ours& joint, std::string text) { job_.notice({Kind::Joint, joint.key}, std::move(text)); }

    bool isStatic(Key key) const {
        const scene::Body* body = job_.scene().bodies.find(key);
        return !body || body->type == BodyType::Static;
    }

    bool neverTurns(Key key) const {
        const scene::Body* body = job_.scene().bodies.find(key);
        return isStatic(key) || (body->type == BodyType::Dynamic && !body->allowRotation && body->angularVel == 0);
    }

    double torqueOf(Ours& joint) const { return joint.maxForce ? units_.squareMetres(*joint.maxForce) : anyForce; }

    /// The first joint between the same bodies that suits and is still free.
    template <class Suits>
    Ours* take(Ours& beside, const Suits& suits) {
        for (Ours* joint : between_[std::minmax(beside.body1, beside.body2)])
            if (suits(*joint) && taken_.insert(joint).second) return joint;
        return nullptr;
    }

    FoldedJoint& add(std::string_view type, Ours& source, Key a, Vec2 anchorA, Key b, Vec2 anchorB) {
        taken_.insert(&source);
        FoldedJoint& made = made_.emplace_back(FoldedJoint{type, source.id, a, b});
        made.collideConnected = !source.ignore && !ignoring_.contains(std::minmax(a, b));
        made.sources = {&source};
        made.set({{"anchorA", frames_.local(a, anchorA)}, {"anchorB", frames_.local(b, anchorB)}});
        return made;
    }

    FoldedJoint& add(std::string_view type, Ours& source) {
        return add(type, source, source.body1, source.anchor1, source.body2, source.anchor2);
    }

    static void spring(FoldedJoint& made, Ours& source) {
        made.set(
            {{"frequency", source.stiff ? 0 : source.frequency}, {"dampingRatio", source.stiff ? 0 : source.damping}});
    }

    void drive(FoldedJoint& made, Ours* motor) const {
        made.set({{"enableMotor", motor != nullptr}});
        if (!motor) return;
        made.sources.push_back(motor);
        made.set({{"motorSpeed", motor->body1 == made.bodyA ? -motor->rate : motor->rate},
                  {"maxMotorTorque", torqueOf(*motor)}});
    }

    void pivot(Ours& joint) {
        if (!joint.stiff) return softPivot(joint);
        // A gear needs the body that turns to be the second.
        const auto [a, b] =
            isStatic(joint.body2) ? std::pair(joint.body2, joint.body1) : std::pair(joint.body1, joint.body2);
        Ours* limit = take(joint, isAngleLimit);
        Ours* motor = take(joint, isPlainMotor);
        Ours* coil = take(joint, isAngleSpring);
        if (coil) {
            // Box2D's soft weld is a stiff pivot with a spring on its angle.
            FoldedJoint& weld = add("weld", *coil, a, anchorOn(joint, a), b, anchorOn(joint, b));
            weld.set({{"refAngle", turnLimits(*coil, a).first}});
            spring(weld, *coil);
        }
        if (isStatic(a)) axles_.try_emplace(b, made_.size());
        FoldedJoint& made = add("revolute", joint, a, anchorOn(joint, a), b, anchorOn(joint, b));
        made.set({{"refAngle", 0.0}, {"enableLimit", limit != nullptr}});
        if (limit) {
            const auto [lower, upper] = turnLimits(*limit, a);
            made.sources.push_back(limit);
            made.set({{"lowerLimit", lower}, {"upperLimit", upper}});
        }
        drive(made, motor);
    }

    void softPivot(Ours& joint) {
        // With no speed to correct at, it only resists.
        if (joint.maxError == 0) {
            const double force = joint.maxForce ? units_.metres(*joint.maxForce) : anyForce;
            return add("friction", joint).set({{"maxForce", force}, {"maxTorque", 0.0}});
        }
        FoldedJoint& made = add("distance", joint);
        made.set({{"length", 0.0}});
        spring(made, joint);
        notice(joint, "Box2D has no soft pivot, so it is a spring of no length");
    }

    void line(Ours& joint) {
        if (!joint.stiff) notice(joint, "Box2D has no soft line joint, so it is stiff");
        Ours* lock = take(joint, isAngleLock);
        if (!lock && !(neverTurns(joint.body1) && neverTurns(joint.body2))) return wheel(joint);
        FoldedJoint& made = add("prismatic", joint);
        if (lock) made.sources.push_back(lock);
        made.set({{"localAxisA", unit(units_.metres(joint.direction))},
                  {"refAngle", lock ? turnLimits(*lock, joint.body1).first
                                    : rotationOf(job_.scene(), joint.body1) - rotationOf(job_.scene(), joint.body2)},
                  {"enableLimit", joint.min || joint.max},
                  {"lowerLimit", joint.min ? units_.metres(*joint.min) : -noLimit},
                  {"upperLimit", joint.max ? units_.metres(*joint.max) : noLimit},
                  {"enableMotor", false}});
    }

    void wheel(Ours& joint) {
        const Vec2 axis = unit(joint.direction);
        const Vec2 hub = job_.poseOf(joint.body1).inverse().point(job_.poseOf(joint.body2).point(joint.anchor2));
        const double travel = dot(hub - joint.anchor1, axis);
        Ours* strut = take(joint, [&](Ours& other) {
            constexpr double hair = 0.01; // px
            return other.type == JointType::Distance && !other.stiff && isLocked(other) &&
                   length(anchorOn(other, joint.body2) - joint.anchor2) < hair &&
                   std::abs(cross(anchorOn(other, joint.body1) - joint.anchor1, axis)) < hair;
        });
        // A wheel's spring rests at its first anchor.
        double rest = 0;
        if (strut) {
            const double mount = dot(anchorOn(*strut, joint.body1) - joint.anchor1, axis);
            rest = mount + std::copysign(*strut->min, travel - mount);
        }
        FoldedJoint& made = add("wheel", joint, joint.body1, joint.anchor1 + axis * rest, joint.body2, joint.anchor2);
        if (strut) made.sources.push_back(strut);
        made.set({{"localAxisA", unit(units_.metres(axis))},
                  {"springFrequency", strut ? strut->frequency : 0},
                  {"springDampingRatio", strut ? strut->damping : 0}});
        drive(made, take(joint, isPlainMotor));
        if (!joint.min && !joint.max) return;

        // A wheel has no limits, but a rope from the middle of its travel stops it at both ends.
        const double distant = units_.pixels(100);
        const double least = joint.min.value_or(std::min(travel, joint.max.value_or(0)) - distant);
        const double most = joint.max.value_or(std::max(travel, least) + distant);
        FoldedJoint& stop = add(least == most ? "revolute" : "rope", joint, joint.body1,
                                joint.anchor1 + axis * ((least + most) / 2), joint.body2, joint.anchor2);
        stop.name += "-stop";
        stop.sources.clear();
        if (least < most) stop.set({{"maxLength", units_.metres(most - least) / 2}});
    }

    /// Holds a body that may turn but not move.
    void pin(const scene::Body& body) {
        const Vec2 center = job_.massOf(body).center;
        axles_[body.key] = made_.size();
        made_.push_back({"revolute", body.id + "-pin", scene::builtin::world, body.key});
        made_.back().set({{"anchorA", units_.metres(job_.poseOf(body.key).point(center))},
                          {"anchorB", frames_.local(body.key, center)}});
        if (body.velocity != Vec2())
            job_.notice({Kind::Body, body.key}, "it is pinned in place, so it does not keep its velocity");
    }

    void single(Ours& joint) {
        if (!joint.active) return notice(joint, "left out, as Box2D has no inactive joints");
        switch (joint.type) {
        case JointType::Weld: return weld(joint);
        case JointType::Distance: return distance(joint);
        case JointType::Angle: return angle(joint);
        case JointType::Pulley: return pulley(joint);
        case JointType::Motor:
            if (isPlainMotor(joint) && joint.rate == 0)
                return add("friction", joint).set({{"maxForce", 0.0}, {"maxTorque", torqueOf(joint)}});
            return notice(joint,
                          "left out, as Box2D's motors need a ratio of 1 and a pivot or line on the same bodies");
        default: return notice(joint, "left out, as Box2D has no symbolic joints");
        }
    }

    void weld(Ours& joint) {
        FoldedJoint& made = add("weld", joint);
        made.set({{"refAngle", -joint.phase}});
        spring(made, joint);
        if (!joint.stiff) notice(joint, "in Box2D a soft weld bends but does not stretch");
    }

    void distance(Ours& joint) {
        if (!joint.max) return notice(joint, "left out, as Box2D cannot hold only a least length");
        if (joint.min.value_or(0) == *joint.max) {
            FoldedJoint& made = add("distance", joint);
            made.set({{"length", units_.metres(*joint.max)}});
            return spring(made, joint);
        }
        add("rope", joint).set({{"maxLength", units_.metres(*joint.max)}});
        if (joint.min > 0) notice(joint, "it is a rope in Box2D, which has no least length");
        if (!joint.stiff) notice(joint, "it is a rope in Box2D, which does not stretch");
    }

    void angle(Ours& joint) {
        if (!joint.min && !joint.max) return;
        if (isAngleLock(joint)) {
            return add("motor", joint)
                .set({{"linearOffset", Vec2()},
                      {"refAngle", turnLimits(joint, joint.body1).first},
                      {"maxForce", 0.0},
                      {"maxTorque", anyForce},
                      {"correctionFactor", 0.3}});
        }
        if (!isLocked(joint) || !axles_.contains(joint.body1) || !axles_.contains(joint.body2)) {
            return notice(joint, joint.ratio == 1
                                     ? "left out, as Box2D holds an angle only at a pivot, by one limit and one spring"
                                     : "left out, as Box2D's gears need equal limits and pivots on static bodies");
        }
        FoldedJoint& made = add("gear", joint);
        made.settings.clear();
        made.set({{"joint1", axles_[joint.body1]}, {"joint2", axles_[joint.body2]}, {"ratio", -joint.ratio}});
        if (!joint.stiff) notice(joint, "it is a gear in Box2D, which is stiff");
    }

    void pulley(Ours& joint) {
        struct Stretch {
            Key body;
            Vec2 anchor, ground;
            double length;
        };
        const auto stretch = [&](Key fixed, Vec2 wheel, Key body, Vec2 anchor) -> std::optional<Stretch> {
            if (isStatic(body)) std::swap(fixed, body), std::swap(wheel, anchor);
            if (!isStatic(fixed)) return std::nullopt;
            const Vec2 ground = job_.poseOf(fixed).point(wheel);
            return Stretch{body, anchor, ground, length(job_.poseOf(body).point(anchor) - ground)};
        };
        const auto a = stretch(joint.body1, joint.anchor1, joint.body2, joint.anchor2);
        const auto b = stretch(joint.body3, joint.anchor3, joint.body4, joint.anchor4);
        if (!a || !b || a->body == b->body || joint.ratio < 1e-6)
            return notice(joint, "left out, as Box2D's pulley needs two bodies, static wheels and a ratio above 0");
        const double second = joint.ratio * b->length;
        const double whole = std::clamp(a->length + second, joint.min.value_or(0), joint.max.value_or(infinity));
        add("pulley", joint, a->body, a->anchor, b->body, b->anchor)
            .set({{"groundAnchorA", units_.metres(a->ground)},
                  {"groundAnchorB", units_.metres(b->ground)},
                  {"lengthA", units_.metres(whole - second)},
                  {"lengthB", units_.metres(b->length)},
                  {"ratio", joint.ratio}});
        if (!isLocked(joint) || !joint.stiff) notice(joint, "in Box2D its rope neither slackens nor stretches");
    }

    ExportJob& job_;
    const Frames& frames_;
    Units units_;
    std::map<std::pair<Key, Key>, std::vector<Ours*>> between_;
    std::set<std::pair<Key, Key>> ignoring_;
    std::set<Ours*> taken_;
    /// For a body that turns on a static one, that joint's place in `made_`, which is before any gear's.
    std::map<Key, std::size_t> axles_;
    std::deque<FoldedJoint> made_;
};

} // namespace

std::vector<FoldedJoint> foldJoints(ExportJob& job, const Frames& frames) {
    return Folder(job, frames).fold();
}

} // namespace topple::rube
