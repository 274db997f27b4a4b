#include "codecs.h"
#include "depth.h"
#include "fixture_writer.h"
#include "joint_folding.h"
#include "layers.h"

namespace topple::rube {
namespace {

class Writer {
public:
    explicit Writer(ExportJob& job)
        : job_(job), scene_(job.scene()), frames_(job), units_(frames_.units), out_(scene_) {}

    std::string write() && {
        const std::vector<FoldedJoint> joints = foldJoints(job_, frames_);
        out_.json.beginObject();
        writeWorld();
        writeBodies(std::ranges::any_of(joints, [](const FoldedJoint& joint) {
            return joint.bodyA == scene::builtin::world || joint.bodyB == scene::builtin::world;
        }));
        writeJoints(joints);
        writeImages();
        return out_.json.finish();
    }

private:
    /// The world body follows the listed ones.
    std::int64_t indexOf(Key body) const { return static_cast<std::int64_t>(scene_.bodies.indexOf(body)); }

    void writeWorld() {
        job_.handles(Kind::Space, {"gravity", "linearDrag", "angularDrag", "stepRate", "sleep", "seed", "substeps",
                                   "velocityIterations", "positionIterations", "custom"});
        job_.handles(Kind::Compound, {"parent", "group"});
        job_.handles(Kind::Layer, {"z"});
        job_.handles(Kind::CbType);
        const SpaceDef& space = scene_.space.properties;
        out_.vector("gravity", units_.metres(space.gravity));
        out_.flag("allowSleep", space.sleep);
        for (const char* key : {"autoClearForces", "continuousPhysics", "warmStarting"}) out_.flag(key, true);
        out_.flag("subStepping", false);
        out_.number("stepsPerSecond", scene_.space.stepRate);
        // A sub-step does the work of several of Box2D's passes.
        out_.integer("velocityIterations", std::max(8, 5 * space.substeps * space.velocityIterations));
        out_.integer("positionIterations", std::max(3, 5 * space.positionIterations));
        out_.properties(scene_.space.custom);
    }

    void writeBodies(bool needsWorld) {
        job_.handles(Kind::Body, {"type", "position", "rotation", "velocity", "angularVel", "allowMovement",
                                  "allowRotation", "bullet", "gravityScale", "mass", "inertia", "compound", "group",
                                  "cbTypes", "layer", "z", "custom"});
        FixtureWriter fixtures(job_, frames_, out_);
        out_.json.key("body").beginArray();
        for (const scene::Body& body : scene_.bodies) {
            out_.json.beginObject();
            writeBody(body);
            out_.json.key("fixture").beginArray();
            for (const scene::Shape& shape : body.shapes) fixtures.write(body, shape);
            out_.json.end().end();
        }
        if (needsWorld) {
            out_.json.beginObject();
            writeBody({.key = scene::builtin::world, .id = "world", .type = BodyType::Static});
            out_.json.end();
        }
        out_.json.end();
        fixtures.finish();
    }

    void writeBody(const scene::Body& body) {
        const Vec2 origin = frames_.originOf(body.key);
        const Mass mass = job_.massOf(body);
        out_.text("name", body.id);
        out_.path(body.compound);
        out_.integer("type", body.type == BodyType::Static ? 0 : body.type == BodyType::Kinematic ? 1 : 2);
        out_.vector("position", units_.metres(job_.poseOf(body.key).point(origin)));
        out_.number("angle", -body.rotation);
        out_.flag("awake", true);
        out_.properties(body.custom, body.cbTypes);
        if (body.type == BodyType::Static) return;

        // Loaders set the velocity before the mass, when Box2D takes it for the origin's.
        const Vec2 arm = rotate(mass.center - origin, body.rotation);
        out_.vector("linearVelocity", units_.metres(body.velocity - perp(arm) * body.angularVel));
        out_.number("angularVelocity", -body.angularVel);
        if (body.type == BodyType::Kinematic) return;

        out_.number("linearDamping", scene_.space.properties.linearDrag);
        out_.number("angularDamping", body.allowRotation ? scene_.space.properties.angularDrag : 0);
        out_.number("gravityScale", body.gravityScale);
        out_.flag("fixedRotation", !body.allowRotation);
        out_.flag("bullet", body.bullet);
        // Only a body that cannot move may be massless, and Box2D would give it 1 kg.
        const double kilograms = mass.mass > 0 ? mass.mass : 1;
        out_.number("massData-mass", kilograms);
        out_.vector("massData-center", frames_.local(body.key, mass.center));
        out_.number("massData-I",
                    body.allowRotation ? units_.squareMetres(mass.inertia + kilograms * dot(arm, arm)) : 0);
    }

    void writeJoints(const std::vector<FoldedJoint>& joints) {
        job_.handlesAll(Kind::Joint);
        out_.json.key("joint").beginArray();
        for (const FoldedJoint& joint : joints) {
            out_.json.beginObject();
            out_.text("name", joint.name);
            out_.text("type", joint.type);
            if (!joint.sources.empty()) out_.path(joint.sources[0]->compound);
            out_.integer("bodyA", indexOf(joint.bodyA));
            out_.integer("bodyB", indexOf(joint.bodyB));
            out_.flag("collideConnected", joint.collideConnected);
            for (const FoldedJoint::Setting& setting : joint.settings) writeSetting(setting);
            writeJointProperties(joint);
            out_.json.end();
        }
        out_.json.end();
    }

    void writeSetting(const FoldedJoint::Setting& setting) {
        const auto& value = setting.value;
        if (const auto* flag = std::get_if<bool>(&value)) out_.flag(setting.key, *flag);
        if (const auto* index = std::get_if<std::size_t>(&value)) out_.integer(setting.key, std::int64_t(*index));
        if (const auto* number = std::get_if<double>(&value)) out_.number(setting.key, *number);
        if (const auto* vector = std::get_if<Vec2>(&value)) out_.vector(setting.key, *vector);
    }

    void writeJointProperties(const FoldedJoint& joint) {
        std::vector<scene::Property> custom;
        std::vector<Key> tags;
        for (const scene::Joint* source : joint.sources) {
            custom.insert(custom.end(), source->custom.begin(), source->custom.end());
            tags.insert(tags.end(), source->cbTypes.begin(), source->cbTypes.end());
            const Ref ref{Kind::Joint, source->key};
            const bool turns = source->type == scene::JointType::Angle || source->type == scene::JointType::Motor;
            if (source->breakUnderForce && source->maxForce) {
                const std::string name = turns ? "breakTorque" : "breakForce";
                custom.push_back(
                    {name, turns ? units_.squareMetres(*source->maxForce) : units_.metres(*source->maxForce)});
                job_.notice(ref, "Box2D's joints do not break; the game can do it by the property " + name);
            } else if (source->breakUnderError && source->maxError) {
                job_.notice(ref, "Box2D's joints do not break");
            } else if (!source->stiff && source->type != scene::JointType::Motor && joint.type != "friction" &&
                       (source->maxForce || source->maxError)) {
                job_.notice(ref, "Box2D's springs have no cap on their force or speed");
            }
        }
        out_.properties(std::move(custom), tags);
    }

    /// Each image's place in the order of drawing.
    std::vector<std::size_t> renderOrders() const {
        std::vector<std::tuple<double, std::size_t, std::int64_t, std::size_t>> strata;
        for (const scene::Image& image : scene_.images) {
            const Ref ref{Kind::Image, image.key};
            strata.emplace_back(-depthOf(scene_, ref), layerRank(scene_, layerOf(scene_, ref)),
                                image.body == Key::None ? -1 : indexOf(image.body), strata.size());
        }
        std::ranges::sort(strata);
        std::vector<std::size_t> orders(strata.size());
        for (std::size_t i = 0; i < strata.size(); ++i) orders[std::get<3>(strata[i])] = i;
        return orders;
    }

    void writeImages() {
        job_.handles(Kind::Image, {"path", "body", "position", "rotation", "scale", "opacity", "layer", "z", "custom"});
        const std::vector<std::size_t> orders = renderOrders();
        out_.json.key("image").beginArray();
        for (std::size_t i = 0; i < orders.size(); ++i) writeImage(scene_.images[i], orders[i]);
        out_.json.end();
    }

    void writeImage(const scene::Image& image, std::size_t order) {
        const ExportJob::Picture& picture = job_.pictureOf(image);
        // RUBE mirrors only left to right. Upside down is that and half a turn.
        const bool flip = (image.scale.x < 0) != (image.scale.y < 0);
        const double angle = -image.rotation + (image.scale.y < 0 ? pi : 0);
        const double width = units_.metres(picture.size.x * std::abs(image.scale.x));
        const double height = units_.metres(picture.size.y * std::abs(image.scale.y));
        const Vec2 center = frames_.local(image.body, image.position);
        Ring corners;
        std::vector<double> vertices;
        for (const Vec2 corner : {Vec2{-1, -1}, Vec2{1, -1}, Vec2{1, 1}, Vec2{-1, 1}}) {
            corners.push_back(center + rotate({corner.x * width / 2, corner.y * height / 2}, angle));
            vertices.insert(vertices.end(), {corners.back().x, corners.back().y});
        }
        const double left = flip ? 1 : 0, right = 1 - left;

        out_.json.beginObject();
        out_.text("name", image.id);
        out_.text("file", picture.path);
        out_.integer("body", scene_.bodies.find(image.body) ? indexOf(image.body) : -1);
        out_.vector("center", center);
        out_.number("angle", angle);
        out_.number("scale", height);
        out_.number("aspectScale", image.scale.y == 0 ? 1 : std::abs(image.scale.x / image.scale.y));
        out_.flag("flip", flip);
        out_.number("opacity", image.opacity);
        out_.integer("renderOrder", static_cast<std::int64_t>(order));
        out_.integer("filter", 1); // Linear.
        out_.vertices("corners", corners);
        out_.numbers("glVertexPointer", vertices);
        out_.numbers("glTexCoordPointer", {left, 0, right, 0, right, 1, left, 1});
        out_.json.key("glDrawElements").beginArray(JsonWriter::Layout::Inline);
        for (const int corner : {0, 1, 2, 2, 3, 0}) out_.json.integer(corner);
        out_.json.end();
        out_.properties(image.custom);
        out_.json.end();
    }

    ExportJob& job_;
    const Scene& scene_;
    Frames frames_;
    Units units_;
    Output out_;
};

} // namespace
} // namespace topple::rube

namespace topple {

void writeRube(ExportJob& job) {
    job.write(rube::Writer(job).write());
}

} // namespace topple
