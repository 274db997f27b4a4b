#include "joint_reader.h"

#include "text.h"

#include <fmt/core.h>

namespace topple::rube {
namespace {

using scene::JointType;

/// Hz. A spring this stiff gives way only to its `maxForce`, and its `maxError` is then a speed to keep.
constexpr double rigidFrequency = 1000;

/// How far a revolute has turned, or a prismatic slid, as a term in a symbolic joint.
struct Coordinate {
    std::string term;
    double value = 0; ///< As the level starts.
};

class JointReader {
public:
    JointReader(ImportJob& job, Units units, const std::vector<ReadBody>& bodies,
                const std::function<Key(const Node&)>& compoundOf)
        : job_(job), units_(units), bodies_(bodies), compoundOf_(compoundOf) {}

    void readAll(const std::vector<Node>& nodes) {
        for (const Node& node : nodes)
            if (node.text("type") != "gear") geared_.push_back(node);
        for (const Node& node : nodes) read(node);
    }

private:
    const ReadBody& bodyOf(const Node& node, std::string_view end) const {
        return bodies_[node.index(end, bodies_.size(), "bodies")];
    }

    const scene::Body& recordOf(Key key) const {
        static const scene::Body world{.id = "world", .type = BodyType::Static};
        const scene::Body* body = job_.scene().bodies.find(key);
        return body ? *body : world;
    }

    Transform poseOf(Key key) const { return Transform::pose(recordOf(key).position, recordOf(key).rotation); }

    /// A joint of ours between its bodies, at its anchors.
    scene::Joint between(const Node& node, JointType type) const {
        scene::Joint joint{.type = type, .body1 = bodyOf(node, "bodyA").key, .body2 = bodyOf(node, "bodyB").key};
        if (type == JointType::Angle || type == JointType::Motor) return joint;
        joint.anchor1 = node.point("anchorA");
        joint.anchor2 = node.point("anchorB");
        return joint;
    }

    /// The one with no `role` takes the name and properties.
    Ref add(const Node& node, scene::Joint joint, const std::string& role = {}) {
        const ReadBody &a = bodyOf(node, "bodyA"), &b = bodyOf(node, "bodyB");
        const std::string name = node.text("name"), type = node.text("type"), ending = role.empty() ? "" : "-" + role;
        joint.id = (name.empty() ? type : name) + ending;
        joint.compound = compoundOf_(node);
        const bool moves = recordOf(a.key).type == BodyType::Dynamic || recordOf(b.key).type == BodyType::Dynamic;
        joint.active = joint.active && moves && a.active && b.active;
        if (role.empty()) {
            joint.custom = node.properties(job_, &joint.cbTypes);
            // On more than two bodies, `ignore` would cover too many pairs.
            const bool hasTwo = joint.type != JointType::Symbolic;
            joint.ignore = hasTwo && !node.flag("collideConnected");
        }
        const std::string stopgap = fmt::format("{} of {} and {}", type, recordOf(a.key).id, recordOf(b.key).id);
        return job_.add(std::move(joint), node.part("joint", stopgap) + ending);
    }

    void read(const Node& node) {
        const std::string type = node.text("type");
        const auto leaveOut = [&](const std::string& why) {
            job_.notice({}, fmt::format("joint {} is left out, as {}", inQuotes(node.text("name")), why));
        };
        using Read = void (JointReader::*)(const Node&);
        static const std::map<std::string, Read> readers{
            {"revolute", &JointReader::revolute}, {"prismatic", &JointReader::prismatic},
            {"distance", &JointReader::distance}, {"rope", &JointReader::rope},
            {"wheel", &JointReader::wheel},       {"weld", &JointReader::weld},
            {"friction", &JointReader::friction}, {"motor", &JointReader::motor},
            {"pulley", &JointReader::pulley},     {"gear", &JointReader::gear}};
        const auto reader = readers.find(type);
        if (reader == readers.end()) return leaveOut(fmt::format("a level has no {} joints", inQuotes(type)));
        if (bodyOf(node, "bodyA").key == bodyOf(node, "bodyB").key) return leaveOut("it joins a body to itself");
        (this->*reader->second)(node);
    }

    static std::optional<double> cap(const Node& node, std::string_view key, double scale) {
        const double most = std::max(0.0, node.number(key));
        return most >= 0.99 * anyForce ? std::nullopt : std::optional(most * scale);
    }

    std::optional<double> force(const Node& node, std::string_view key) const {
        return cap(node, key, units_.pixels(1));
    }
    std::optional<double> torque(const Node& node, std::string_view key) const {
        return cap(node, key, units_.squarePixels(1));
    }

    /// Sets the limits to `offset + scale * limit`.
    static void limit(scene::Joint& joint, const Node& node, double offset, double scale) {
        const double lower = node.number("lowerLimit"), upper = node.number("upperLimit");
        if (lower > upper) node.fail("lowerLimit is above upperLimit");
        if (lower > -noLimit) (scale > 0 ? joint.min : joint.max) = offset + scale * lower;
        if (upper < noLimit) (scale > 0 ? joint.max : joint.min) = offset + scale * upper;
    }

    /// A frequency of 0 leaves it stiff.
    static scene::Joint sprung(scene::Joint joint, double frequency, double damping) {
        if (frequency <= 0) return joint;
        joint.stiff = false;
        joint.frequency = frequency;
        joint.damping = std::max(0.0, damping);
        return joint;
    }

    static scene::Joint paced(scene::Joint joint, double speed, std::optional<double> maxForce) {
        joint.maxError = speed;
        joint.maxForce = maxForce;
        return sprung(std::move(joint), rigidFrequency, 1);
    }

    scene::Joint angleLock(const Node& node) const {
        scene::Joint lock = between(node, JointType::Angle);
        lock.min = lock.max = node.angle("refAngle");
        return lock;
    }

    scene::Joint rail(const Node& node) const {
        scene::Joint line = between(node, JointType::Line);
        line.direction = unit(node.point(node.find("localAxisA") ? "localAxisA" : "localAxis1"));
        if (line.direction == Vec2()) node.fail("the joint's axis has no length");
        if (node.flag("enableLimit")) limit(line, node, 0, units_.pixels(1));
        return line;
    }

    double travelOf(const scene::Joint& line) const {
        const Transform first = poseOf(line.body1);
        return dot(poseOf(line.body2).point(line.anchor2) - first.point(line.anchor1), first.vector(line.direction));
    }

    /// One that is set up but switched off is kept, inactive.
    void addMotor(const Node& node) {
        scene::Joint drive = between(node, JointType::Motor);
        drive.rate = node.angle("motorSpeed");
        drive.maxForce = torque(node, "maxMotorTorque");
        drive.active = node.flag("enableMotor");
        if (drive.active || drive.maxForce != 0) add(node, drive, "motor");
    }

    void revolute(const Node& node) {
        add(node, between(node, JointType::Pivot));
        if (node.flag("enableLimit")) {
            scene::Joint range = between(node, JointType::Angle);
            limit(range, node, node.angle("refAngle"), -1);
            add(node, range, "limit");
        }
        addMotor(node);
    }

    void prismatic(const Node& node) {
        add(node, rail(node));
        add(node, angleLock(node), "lock");
        if (!node.flag("enableMotor")) return;
        // A spring towards a place that it never reaches.
        const double speed = node.pixels("motorSpeed");
        scene::Joint drive{.type = JointType::Symbolic};
        const Coordinate travel = coordinateOf(node, "", drive);
        drive.parameters.push_back({"target", std::copysign(noLimit, speed)});
        drive.source = declarationsOf(drive) + "constraint " + travel.term + " - target";
        const Ref ref = add(node, paced(drive, std::abs(speed), force(node, "maxMotorForce")), "motor");
        job_.notice(ref, "a sliding motor is a spring here: its maxError is the speed, and its target the way");
    }

    void distance(const Node& node) {
        scene::Joint rod = between(node, JointType::Distance);
        rod.min = rod.max = std::max(0.0, node.pixels("length"));
        add(node, sprung(rod, node.number("frequency"), node.number("dampingRatio")));
    }

    void rope(const Node& node) {
        scene::Joint tether = between(node, JointType::Distance);
        tether.min = 0;
        tether.max = std::max(0.0, node.pixels("maxLength"));
        add(node, tether);
    }

    void wheel(const Node& node) {
        const scene::Joint line = rail(node);
        add(node, line);
        if (node.number("springFrequency") > 0) {
            // A length has no sign, so the spring is mounted further along the line than the wheel will go.
            const double reach = units_.pixels(2) + 2 * std::abs(travelOf(line));
            scene::Joint strut = between(node, JointType::Distance);
            strut.anchor1 += line.direction * reach;
            strut.min = strut.max = reach;
            add(node, sprung(strut, node.number("springFrequency"), node.number("springDampingRatio")), "spring");
        }
        addMotor(node);
    }

    void weld(const Node& node) {
        if (node.number("frequency") > 0) {
            add(node, between(node, JointType::Pivot));
            add(node, sprung(angleLock(node), node.number("frequency"), node.number("dampingRatio")), "spring");
            return;
        }
        scene::Joint joint = between(node, JointType::Weld);
        joint.phase = node.angle("refAngle");
        add(node, joint);
    }

    void friction(const Node& node) {
        add(node, paced(between(node, JointType::Pivot), 0, force(node, "maxForce")));
        scene::Joint brake = between(node, JointType::Motor);
        brake.maxForce = torque(node, "maxTorque");
        if (brake.maxForce != 0) add(node, brake, "brake");
    }

    /// Box2D closes a share of the error in each step. A heavily damped spring closes it at w / 2z a second.
    void motor(const Node& node) {
        const double rate = node.number("correctionFactor") * job_.scene().space.stepRate;
        const auto servo = [&](scene::Joint joint, std::optional<double> maxForce) {
            joint = paced(std::move(joint), 0, maxForce);
            if (rate > 0) joint.maxError.reset(), joint.damping = pi * rigidFrequency / rate;
            return joint;
        };
        scene::Joint place = between(node, JointType::Pivot);
        if (node.find("linearOffset")) place.anchor1 = node.point("linearOffset");
        place.anchor2 = {};
        add(node, servo(place, force(node, "maxForce")));
        add(node, servo(angleLock(node), torque(node, "maxTorque")), "angle");
    }

    void pulley(const Node& node) {
        const scene::Joint ends = between(node, JointType::Pulley);
        scene::Joint joint{.type = JointType::Pulley,
                           .body1 = scene::builtin::world,
                           .body2 = ends.body1,
                           .body3 = scene::builtin::world,
                           .body4 = ends.body2,
                           .anchor1 = node.point("groundAnchorA"),
                           .anchor2 = ends.anchor1,
                           .anchor3 = node.point("groundAnchorB"),
                           .anchor4 = ends.anchor2,
                           .ratio = node.number("ratio")};
        joint.min = joint.max = std::max(0.0, node.pixels("lengthA") + joint.ratio * node.pixels("lengthB"));
        joint.active = joint.body2 != joint.body1 && joint.body4 != joint.body3;
        add(node, joint);
    }

    /// Box2D keeps first + ratio * second as it starts, each in metres or anticlockwise radians.
    void gear(const Node& node) {
        const Node& first = geared_[node.index("joint1", geared_.size(), "joints besides gears")];
        const Node& second = geared_[node.index("joint2", geared_.size(), "joints besides gears")];
        const auto turns = [&](const Node& joint) {
            const std::string type = joint.text("type");
            if (type != "revolute" && type != "prismatic") node.fail("a gear joins only revolute and prismatic joints");
            return type == "revolute";
        };
        const auto isAxle = [&](const Node& joint) {
            return turns(joint) && recordOf(bodyOf(joint, "bodyA").key).type == BodyType::Static;
        };
        const double ratio = node.number("ratio");
        const Key a = bodyOf(first, "bodyB").key, b = bodyOf(second, "bodyB").key;
        if (isAxle(first) && isAxle(second) && a != b) {
            scene::Joint mesh{.type = JointType::Angle, .body1 = a, .body2 = b, .ratio = -ratio};
            mesh.min = mesh.max = mesh.ratio * recordOf(b).rotation - recordOf(a).rotation;
            add(node, mesh);
            return;
        }
        const auto scaleOf = [&](const Node& joint) { return turns(joint) ? -1 : units_.metres(1); };
        const double gearing = ratio * scaleOf(second) / scaleOf(first);
        scene::Joint mesh{.type = JointType::Symbolic};
        const Coordinate one = coordinateOf(first, "1", mesh), two = coordinateOf(second, "2", mesh);
        mesh.parameters.push_back({"ratio", gearing});
        mesh.parameters.push_back({"start", one.value + gearing * two.value});
        mesh.source =
            declarationsOf(mesh) + fmt::format("constraint {}\n    + ratio * {}\n    - start", one.term, two.term);
        add(node, mesh);
        if (node.flag("collideConnected")) return;
        scene::Joint apart = between(node, JointType::Angle);
        apart.ignore = true;
        add(node, apart, "ignore");
    }

    /// Gives `symbolic` the bodies and parameters that the term needs; the parameters' names end in `ending`.
    Coordinate coordinateOf(const Node& node, const std::string& ending, scene::Joint& symbolic) const {
        const auto nameOf = [&](Key body) {
            const auto known = std::ranges::find(symbolic.bodies, body, &scene::NamedBody::body);
            if (known != symbolic.bodies.end()) return known->name;
            symbolic.bodies.push_back({std::string(1, static_cast<char>('a' + symbolic.bodies.size())), body});
            return symbolic.bodies.back().name;
        };
        const Key first = bodyOf(node, "bodyA").key, second = bodyOf(node, "bodyB").key;
        const std::string a = nameOf(first), b = nameOf(second);
        if (node.text("type") == "revolute")
            return {fmt::format("({}.rotation - {}.rotation)", b, a),
                    recordOf(second).rotation - recordOf(first).rotation};
        const scene::Joint line = rail(node);
        symbolic.parameters.push_back({"anchorA" + ending, line.anchor1});
        symbolic.parameters.push_back({"anchorB" + ending, line.anchor2});
        symbolic.parameters.push_back({"axis" + ending, line.direction});
        return {fmt::format("(({1}.position + (relative {1}.rotation anchorB{2}) - {0}.position - "
                            "(relative {0}.rotation anchorA{2}))\n    dot (relative {0}.rotation axis{2}))",
                            a, b, ending),
                travelOf(line)};
    }

    static std::string declarationsOf(const scene::Joint& symbolic) {
        std::string lines;
        for (const scene::NamedBody& body : symbolic.bodies) lines += fmt::format("body {}\n", body.name);
        for (const scene::Parameter& parameter : symbolic.parameters)
            lines += fmt::format("{} {}\n", std::holds_alternative<Vec2>(parameter.value) ? "vector" : "scalar",
                                 parameter.name);
        return lines;
    }

    ImportJob& job_;
    Units units_;
    const std::vector<ReadBody>& bodies_;
    const std::function<Key(const Node&)>& compoundOf_;
    std::vector<Node> geared_; ///< All but the gears, as gears count them.
};

} // namespace

void readJoints(ImportJob& job, const Node& world, Units units, const std::vector<ReadBody>& bodies,
                const std::function<Key(const Node&)>& compoundOf) {
    JointReader(job, units, bodies, compoundOf).readAll(world.children("joint"));
}

} // namespace topple::rube
