#include "flattening.h"
#include "matter.h"

namespace topple::phaser {
namespace {

using Layout = JsonWriter::Layout;
using scene::JointType;

/// Of each pass's correction, Matter applies this share again before the next.
constexpr double warming = 0.4;

void writeLimit(JsonWriter& json, std::string_view key, std::optional<double> limit) {
    if (limit) json.key(key).number(*limit);
}

// In each iteration Matter moves the centres by `stiffness` times the error, and turns the bodies besides. So the most
// that does not overshoot is the share of the anchors' motion that comes from moving, and not from turning.
void writeStiffness(JsonWriter& json, const ExportJob& job, const scene::Joint& joint, Anchors anchors) {
    const Mobility mobility = mobilityOf(job, joint.body1, joint.body2, anchors);
    const double firm = mobility.most > 0 ? mobility.least / mobility.most : 1;
    if (joint.stiff) {
        json.key("stiffness").number(firm);
        return;
    }
    // A step's iterations together take (w dt)^2 of the stretch, and 2 z w dt of the speed.
    const double turn = 2 * pi * joint.frequency / stepsPerSecond;
    const double iterations = 2 * constraintIterations;
    json.key("stiffness").number(firm * std::min(1.0, turn * turn * (1 - warming) / iterations));
    json.key("damping").number(firm * std::min(1.0, 2 * joint.damping * turn) / iterations);
}

void writeConstraint(JsonWriter& json, const ExportJob& job, const scene::Joint& joint, Anchors anchors) {
    json.beginObject(Layout::Inline);
    writePoint(json.key("pointA"), anchors.first - centreOf(job, joint.body1));
    writePoint(json.key("pointB"), anchors.second - centreOf(job, joint.body2));
    const bool isDistance = joint.type == JointType::Distance;
    json.key("length").number(isDistance ? joint.min.value_or(0) : 0);
    if (joint.type == JointType::Line) anchors.first = anchors.second;
    writeStiffness(json, job, joint, anchors);
    if (joint.type == JointType::Line || (isDistance && joint.min.value_or(0) != joint.max.value_or(infinity))) {
        json.key(isDistance ? "range" : "line").beginObject();
        if (!isDistance) writePoint(json.key("direction"), unit(job.poseOf(joint.body1).vector(joint.direction)));
        writeLimit(json, "min", joint.min);
        writeLimit(json, "max", joint.max);
        json.end();
    }
    json.end();
}

void beginJoint(JsonWriter& json, const Scene& scene, const scene::Joint& joint) {
    json.beginObject().key("id").string(joint.id);
    if (joint.body1 != scene::builtin::world) json.key("bodyA").string(scene.idOf(joint.body1));
    if (joint.body2 != scene::builtin::world) json.key("bodyB").string(scene.idOf(joint.body2));
    writeLabels(json, scene, tagsOf(scene, joint.cbTypes), joint.custom);
}

void writeJoint(JsonWriter& json, ExportJob& job, const scene::Joint& joint) {
    const Ref ref{Kind::Joint, joint.key};
    if (!joint.active) return job.notice(ref, "left out, as a constraint cannot be switched off in Matter");
    if (joint.type == JointType::Angle || joint.type == JointType::Pulley || joint.type == JointType::Symbolic)
        return job.notice(ref, "left out, as Matter has no such constraint");

    beginJoint(json, job.scene(), joint);
    const bool isMotor = joint.type == JointType::Motor;
    if (isMotor) {
        json.key("motor").beginObject(Layout::Inline).key("rate").number(joint.rate).key("ratio").number(joint.ratio);
        writeLimit(json, "maxTorque", joint.maxForce);
        json.end();
        job.notice(ref, "the loader drives it once a step, so it slips under load");
    }
    json.key("constraints").beginArray();
    if (!isMotor) writeConstraint(json, job, joint, anchorsOf(job, joint));
    if (joint.type == JointType::Weld) writeConstraint(json, job, joint, braceOf(job, joint));
    json.end().end();

    if (joint.breakUnderForce || joint.breakUnderError) {
        job.notice(ref, "it never breaks");
    } else if ((joint.maxForce || joint.maxError) && !joint.stiff && !isMotor) {
        job.notice(ref, "its force has no limit");
    }
}

} // namespace

void writeJoints(JsonWriter& json, ExportJob& job) {
    const Scene& scene = job.scene();
    job.handlesAll(Kind::Joint);
    json.key("joints").beginArray();
    UniqueNames ids;
    for (const scene::Joint& joint : scene.joints) {
        ids.claim(joint.id);
        writeJoint(json, job, joint);
    }
    for (const scene::Body& body : scene.bodies) {
        if (body.type != BodyType::Dynamic || body.allowMovement) continue;
        writeJoint(json, job,
                   {.id = ids.claim(body.id + "-axle"),
                    .body1 = scene::builtin::world,
                    .body2 = body.key,
                    .anchor1 = centreOf(job, body.key),
                    .anchor2 = job.massOf(body).center});
    }
    json.end().key("ignoring").beginArray();
    for (const scene::Joint& joint : scene.joints) {
        if (joint.ignore && scene.bodies.find(joint.body1) && scene.bodies.find(joint.body2))
            json.beginArray(Layout::Inline).string(scene.idOf(joint.body1)).string(scene.idOf(joint.body2)).end();
    }
    json.end();
}

} // namespace topple::phaser
