#include "scene_writer.h"

#include <fmt/core.h>

namespace topple::godot {
namespace {

using scene::ShapeType;

/// One CollisionShape2D, in its body's frame.
struct Part {
    std::string resource;
    Vec2 position;
    double rotation = 0;
};

/// Godot has a one-way shape let bodies through along its own -y, so polygons and segments are given in a frame that is
/// turned by `turn`.
std::vector<Part> partsOf(const ExportJob& job, const Dialect& dialect, Tscn& file, const scene::Shape& shape,
                          std::optional<double> turn, bool moves) {
    const std::string radius = property("radius", real(shape.radius));
    const double rotation = turn.value_or(0);
    if (shape.type == ShapeType::Circle) return {{file.resource("CircleShape2D", radius), shape.center, rotation}};
    if (shape.type == ShapeType::Capsule) {
        const Vec2 core = shape.to - shape.from;
        const std::string height = property("height", real(length(core) + dialect.capsuleRadii * shape.radius));
        return {{file.resource("CapsuleShape2D", radius + height), shape.from + core / 2, angleOf(-perp(core))}};
    }
    if (shape.type == ShapeType::Box && turn.value_or(shape.rotation) == shape.rotation) {
        const std::string size = property(dialect.rectangleSize, file.vector(shape.size * dialect.rectangleShare));
        return {{file.resource("RectangleShape2D", size), shape.center, shape.rotation}};
    }
    std::vector<Part> parts;
    const auto add = [&](std::string_view type, const std::string& properties) {
        parts.push_back({file.resource(type, properties), {}, rotation});
    };
    const auto turned = [&](Ring ring) {
        for (Vec2& point : ring) point = rotate(point, -rotation);
        return ring;
    };
    for (const Ring& piece : job.piecesOf(shape))
        add("ConvexPolygonShape2D", property("points", file.points(turned(piece))));
    if (shape.type != ShapeType::Polyline) return parts;

    const Ring path = turned(*shape.points);
    Ring segments;
    for (std::size_t i = 0; i + (shape.closed ? 0 : 1) < path.size(); ++i) {
        const Vec2 from = path[i];
        const Vec2 to = path[(i + 1) % path.size()];
        if (from == to) continue;
        segments.insert(segments.end(), {from, to});
        // Godot's concave shapes are for static bodies.
        if (moves) add("SegmentShape2D", property("a", file.vector(from)) + property("b", file.vector(to)));
    }
    if (!moves) add("ConcavePolygonShape2D", property("segments", file.points(segments)));
    return parts;
}

} // namespace

void SceneWriter::addBodies() {
    job_.handles(Kind::Body, {"type",       "position",     "rotation",  "velocity",      "angularVel",    "force",
                              "torque",     "kinematicVel", "kinAngVel", "allowMovement", "allowRotation", "bullet",
                              "disableCCD", "gravityScale", "mass",      "inertia",       "compound",      "group",
                              "cbTypes",    "layer",        "z",         "custom"});
    for (const Kind kind : {Kind::Shape, Kind::Material, Kind::Fluid, Kind::Listener}) job_.handlesAll(kind);
    std::set<Key> jointed;
    for (const scene::Joint& joint : scene_.joints) jointed.insert({joint.body1, joint.body2});
    for (const scene::Body& body : scene_.bodies) addBody(body, jointed.contains(body.key));
    noticeListeners();
}

void SceneWriter::addBody(const scene::Body& body, bool jointed) {
    const Ref ref{Kind::Body, body.key};
    const bool isStatic = body.type == BodyType::Static;
    const bool isArea = isStatic && !jointed && body.shapes.size() == 1 && !isSolid(body.shapes[0]);
    std::string_view type = body.type == BodyType::Dynamic ? "RigidBody2D" : dialect_.kinematicBody;
    if (isStatic) type = isArea ? "Area2D" : "StaticBody2D";

    Node& node = add(layerNode(body.layer), ref, body.id, type);
    nodes_[body.key] = &node;
    node.groups = tagsOf(scene_, body.cbTypes, body.compound);
    const Transform pose = job_.poseOf(body.key);
    const Vec2 origin = dialect_.centreOfMass ? Vec2() : job_.massOf(body).center;
    file_.place(node, pose.point(origin), body.rotation);
    if (isArea) {
        setArea(node, body.shapes[0]);
    } else {
        setMotion(node, body);
        if (const scene::Shape* main = mainShape(job_, body); main && isSolid(*main)) setSurface(node, body, *main);
    }
    addMetadata(node, ref, body.custom);

    for (const scene::Shape& shape : body.shapes) {
        Node* owner = &node;
        if (!isArea && !isSolid(shape)) {
            owner = shape.id.empty() ? &file_.add(node, shape.sensor ? "Sensor" : "Fluid", "Area2D")
                                     : &add(node, refTo(body, shape), shape.id, "Area2D");
            setArea(*owner, shape);
        }
        // Signals name the body or area, so that is where a game looks for a tag.
        owner->groups.merge(tagsOf(scene_, shape.cbTypes));
        addShape(*owner, body, shape, origin);
    }
    addImages(node, body.key, origin);
}

void SceneWriter::setMotion(Node& node, const scene::Body& body) {
    if (body.type == BodyType::Static) {
        if (body.kinematicVel != Vec2()) node.set("constant_linear_velocity", file_.vector(body.kinematicVel));
        if (body.kinAngVel != 0) node.set("constant_angular_velocity", real(body.kinAngVel));
        return;
    }
    if (body.kinematicVel != Vec2() || body.kinAngVel != 0)
        job_.notice({Kind::Body, body.key}, "only a static body can have a kinematic velocity in Godot");
    if (body.type == BodyType::Kinematic) {
        node.properties += dialect_.kinematicMode;
        return;
    }
    const Mass mass = job_.massOf(body);
    if (mass.mass > 0) node.set("mass", real(mass.mass));
    // After the mass: Godot 3.2 takes up the mass of a body that has its own inertia only when its mode is set.
    node.properties += body.allowRotation ? dialect_.freeRotation : dialect_.lockRotation;
    if (mass.inertia > 0 && body.allowRotation) node.set("inertia", real(mass.inertia));
    if (dialect_.centreOfMass) {
        node.set("center_of_mass_mode", "1");
        node.set("center_of_mass", file_.vector(mass.center));
    }
    if (body.gravityScale != 1) node.set("gravity_scale", real(body.gravityScale));
    if (body.bullet && !body.disableCCD) node.set("continuous_cd", "1");
    if (!scene_.space.properties.sleep) node.set("can_sleep", "false");
    if (body.velocity != Vec2()) node.set("linear_velocity", file_.vector(body.velocity));
    if (body.angularVel != 0) node.set("angular_velocity", real(body.angularVel));
    if (body.force != Vec2()) node.set(dialect_.force, file_.vector(body.force));
    if (body.torque != 0) node.set(dialect_.torque, real(body.torque));
}

void SceneWriter::setSurface(Node& node, const scene::Body& body, const scene::Shape& main) {
    setBits(node, main);
    node.set("physics_material_override", materialOf(main.material));
    const Material used = job_.materialOf(main);
    for (const scene::Shape& shape : body.shapes) {
        const Material own = job_.materialOf(shape);
        const bool feelsAlike = own.elasticity == used.elasticity && own.dynamicFriction == used.dynamicFriction;
        if (isSolid(shape) && (!feelsAlike || job_.filterOf(shape) != job_.filterOf(main)))
            job_.notice({Kind::Body, body.key}, "all its solid shapes take the surface and filter of the largest");
    }
}

void SceneWriter::setBits(Node& node, const scene::Shape& shape) {
    node.set("collision_layer", std::to_string(bits_.of(shape).group));
    node.set("collision_mask", std::to_string(bits_.of(shape).mask));
}

void SceneWriter::setArea(Node& node, const scene::Shape& shape) {
    setBits(node, shape);
    const scene::Fluid* fluid = scene_.fluids.find(shape.fluid);
    if (!fluid || shape.sensor) return;
    node.properties += dialect_.addDamping;
    node.set("linear_damp", real(fluid->properties.viscosity));
    node.set("angular_damp", real(fluid->properties.viscosity));
    job_.notice({Kind::Fluid, fluid->key}, "it slows what is in it, but nothing floats, as Godot has no buoyancy");
}

std::string SceneWriter::materialOf(Key material) {
    const Material values = scene_.material(material);
    const Ref ref{Kind::Material, material};
    job_.notice(ref, fmt::format("it keeps only its dynamic friction, {}, and a pair takes the smaller",
                                 decimal(values.dynamicFriction)));
    // Godot adds the two bounces, and subtracts one that is absorbent. Halves of ours add up to their mean.
    const double bounce = std::abs(values.elasticity) / 2;
    if (bounce > 1) job_.notice(ref, "its elasticity is limited to between -2 and 2");
    std::string properties =
        property("friction", real(values.dynamicFriction)) + property("bounce", real(std::min(bounce, 1.0)));
    if (values.elasticity < 0) properties += property("absorbent", "true");
    return file_.resource("PhysicsMaterial", properties);
}

void SceneWriter::addShape(Node& parent, const scene::Body& body, const scene::Shape& shape, Vec2 origin) {
    const Ref ref = refTo(body, shape);
    std::optional<double> turn;
    if (const std::optional<Vec2> through = oneWayOf(body, shape)) {
        if (shape.type == ShapeType::Capsule) {
            job_.notice(ref, "it is solid from every side, as a capsule cannot be turned to face one way");
        } else {
            turn = angleOf(perp(*through));
        }
    }
    bool first = true;
    for (const Part& part : partsOf(job_, dialect_, file_, shape, turn, body.type != BodyType::Static)) {
        const std::string name = shape.id.empty() ? "Shape" : shape.id;
        Node& node = first && !shape.id.empty() ? add(parent, ref, name, "CollisionShape2D")
                                                : file_.add(parent, name, "CollisionShape2D");
        file_.place(node, part.position - origin, part.rotation);
        node.set("shape", part.resource);
        if (turn) node.set("one_way_collision", "true");
        addMetadata(node, ref, shape.custom);
        first = false;
    }
}

std::optional<Vec2> SceneWriter::oneWayOf(const scene::Body& body, const scene::Shape& shape) const {
    for (const scene::Listener& listener : scene_.listeners) {
        if (listener.event != CbEvent::Pre || !listener.oneWay || !isSolid(shape)) continue;
        const auto matches = [&](const std::vector<Key>& own, Key any) {
            const auto has = [&](Key tag) { return tag == any || std::ranges::count(own, tag) > 0; };
            return std::ranges::any_of(listener.options2.include, has) &&
                   std::ranges::none_of(listener.options2.exclude, has);
        };
        if (matches(shape.cbTypes, scene::builtin::anyShape) || matches(body.cbTypes, scene::builtin::anyBody))
            return listener.oneWay;
        for (auto* around = scene_.compounds.find(body.compound); around;
             around = scene_.compounds.find(around->parent))
            if (matches(around->cbTypes, scene::builtin::anyCompound)) return listener.oneWay;
    }
    return std::nullopt;
}

void SceneWriter::noticeListeners() {
    for (const scene::Listener& listener : scene_.listeners) {
        const Ref ref{Kind::Listener, listener.key};
        if (listener.event != CbEvent::Pre || !listener.oneWay) {
            job_.notice(ref, "left out; connect a signal of the nodes in its groups");
        } else if (const scene::Options& who = listener.options1;
                   !who.exclude.empty() || std::ranges::count(who.include, scene::builtin::anyBody) == 0) {
            job_.notice(ref, "its platforms are one-way for every body");
        }
    }
}

} // namespace topple::godot
