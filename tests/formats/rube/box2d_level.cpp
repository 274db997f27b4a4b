#include "box2d_level.h"

#include "files.h"

#include <testing.h>

using topple::JsonValue;

std::vector<JsonValue> listIn(JsonValue object, std::string_view key) {
    std::vector<JsonValue> items;
    if (const auto list = object.find(key))
        for (const JsonValue item : list->items()) items.push_back(item);
    return items;
}

namespace {

struct Fields {
    JsonValue json;

    float number(std::string_view key, float fallback = 0) const {
        return json.find(key) ? static_cast<float>(json.find(key)->asNumber()) : fallback;
    }
    int whole(std::string_view key, int fallback = 0) const { return int(number(key, float(fallback))); }
    bool flag(std::string_view key) const { return json.find(key) && json.find(key)->asBool(); }
    std::string text(std::string_view key) const { return json.find(key) ? json.find(key)->asString() : ""; }
    b2Vec2 vector(std::string_view key) const {
        const auto value = json.find(key);
        if (!value || value->type() == topple::JsonType::Number) return {0, 0};
        return {Fields{*value}.number("x"), Fields{*value}.number("y")};
    }
    std::vector<b2Vec2> vertices() const {
        const auto xs = listIn(*json.find("vertices"), "x"), ys = listIn(*json.find("vertices"), "y");
        std::vector<b2Vec2> points;
        for (std::size_t i = 0; i < xs.size(); ++i) points.emplace_back(xs[i].asNumber(), ys.at(i).asNumber());
        return points;
    }
};

/// Box2D 2.3 asserts unless three are left.
std::size_t countAfterOldWelding(const std::vector<b2Vec2>& points) {
    std::vector<b2Vec2> kept;
    for (const b2Vec2 point : points)
        if (std::ranges::none_of(kept, [&](b2Vec2 other) { return b2Distance(point, other) < 0.05F; }))
            kept.push_back(point);
    return kept.size();
}

void addFixture(b2Body& body, Fields fields) {
    b2CircleShape circle;
    b2PolygonShape polygon;
    b2EdgeShape edge;
    b2ChainShape chain;
    b2FixtureDef def;
    if (const auto round = fields.json.find("circle")) {
        circle.m_p = Fields{*round}.vector("center");
        circle.m_radius = Fields{*round}.number("radius");
        def.shape = &circle;
    } else if (const auto convex = fields.json.find("polygon")) {
        const auto points = Fields{*convex}.vertices();
        REQUIRE(points.size() <= b2_maxPolygonVertices);
        REQUIRE(countAfterOldWelding(points) >= 3);
        polygon.Set(points.data(), int(points.size()));
        def.shape = &polygon;
    } else if (const auto segment = fields.json.find("edge")) {
        edge.SetTwoSided(Fields{*segment}.vector("vertex1"), Fields{*segment}.vector("vertex2"));
        def.shape = &edge;
    } else {
        const Fields line{fields.json.find("chain").value()};
        const auto points = line.vertices();
        const b2Vec2 before = 2 * points[0] - points[1], after = 2 * points.back() - points[points.size() - 2];
        chain.CreateChain(points.data(), int(points.size()),
                          line.flag("hasPrevVertex") ? line.vector("prevVertex") : before,
                          line.flag("hasNextVertex") ? line.vector("nextVertex") : after);
        def.shape = &chain;
    }
    def.density = fields.number("density");
    def.friction = fields.number("friction");
    def.restitution = fields.number("restitution");
    def.isSensor = fields.flag("sensor");
    def.filter.categoryBits = uint16(fields.whole("filter-categoryBits", 1));
    def.filter.maskBits = uint16(fields.whole("filter-maskBits", 0xFFFF));
    def.filter.groupIndex = int16(fields.whole("filter-groupIndex"));
    body.CreateFixture(&def);
}

template <class Def>
Def anchored(Fields fields) {
    Def def;
    def.localAnchorA = fields.vector("anchorA");
    def.localAnchorB = fields.vector("anchorB");
    return def;
}

template <class Def>
Def motorised(Fields fields) {
    Def def = anchored<Def>(fields);
    def.enableLimit = fields.flag("enableLimit");
    def.enableMotor = fields.flag("enableMotor");
    def.motorSpeed = fields.number("motorSpeed");
    return def;
}

} // namespace

Box2dLevel::Box2dLevel(const std::filesystem::path& file, double pixelsPerMetre)
    : document_(topple::readFile(file)), pixelsPerMetre_(pixelsPerMetre) {
    const Fields fields{json()};
    world_ = std::make_unique<b2World>(fields.vector("gravity"));
    world_->SetAllowSleeping(fields.flag("allowSleep"));
    world_->SetAutoClearForces(fields.flag("autoClearForces"));
    world_->SetWarmStarting(fields.flag("warmStarting"));
    world_->SetContinuousPhysics(fields.flag("continuousPhysics"));
    for (const JsonValue item : listIn(json(), "body")) addBody(item);
    for (const JsonValue item : listIn(json(), "joint")) {
        jointIndices_[Fields{item}.text("name")] = joints_.size();
        joints_.push_back(makeJoint(item));
    }
}

void Box2dLevel::run(int steps) {
    const Fields fields{json()};
    const float seconds = 1 / fields.number("stepsPerSecond");
    const int velocityPasses = fields.whole("velocityIterations"), positionPasses = fields.whole("positionIterations");
    for (int i = 0; i < steps; ++i) world_->Step(seconds, velocityPasses, positionPasses);
}

bool Box2dLevel::covers(const std::string& name, topple::Vec2 point) const {
    for (const b2Fixture* fixture = body(name).GetFixtureList(); fixture; fixture = fixture->GetNext())
        if (fixture->TestPoint({float(point.x / pixelsPerMetre_), float(-point.y / pixelsPerMetre_)})) return true;
    return false;
}

void Box2dLevel::addBody(JsonValue json) {
    const Fields fields{json};
    b2BodyDef def;
    def.type = static_cast<b2BodyType>(fields.whole("type"));
    def.position = fields.vector("position");
    def.angle = fields.number("angle");
    def.linearVelocity = fields.vector("linearVelocity");
    def.angularVelocity = fields.number("angularVelocity");
    def.linearDamping = fields.number("linearDamping");
    def.angularDamping = fields.number("angularDamping");
    def.gravityScale = fields.number("gravityScale", 1);
    def.awake = fields.flag("awake");
    def.fixedRotation = fields.flag("fixedRotation");
    def.bullet = fields.flag("bullet");
    bodyIndices_[fields.text("name")] = bodies_.size();
    b2Body& made = *bodies_.emplace_back(world_->CreateBody(&def));
    for (const JsonValue fixture : listIn(json, "fixture")) addFixture(made, {fixture});
    const b2MassData mass{fields.number("massData-mass"), fields.vector("massData-center"),
                          fields.number("massData-I")};
    made.SetMassData(&mass);
}

b2Joint* Box2dLevel::makeJoint(JsonValue json) {
    const Fields fields{json};
    const std::string type = fields.text("type");
    b2Body *a = bodies_.at(fields.whole("bodyA")), *b = bodies_.at(fields.whole("bodyB"));
    const auto create = [&](b2JointDef& def) {
        def.bodyA = a;
        def.bodyB = b;
        def.collideConnected = fields.flag("collideConnected");
        return world_->CreateJoint(&def);
    };
    const float frequency = fields.number("frequency"), damping = fields.number("dampingRatio");
    if (type == "revolute") {
        auto def = motorised<b2RevoluteJointDef>(fields);
        def.referenceAngle = fields.number("refAngle");
        def.lowerAngle = fields.number("lowerLimit");
        def.upperAngle = fields.number("upperLimit");
        def.maxMotorTorque = fields.number("maxMotorTorque");
        return create(def);
    }
    if (type == "prismatic") {
        auto def = motorised<b2PrismaticJointDef>(fields);
        def.localAxisA = fields.vector("localAxisA");
        def.referenceAngle = fields.number("refAngle");
        def.lowerTranslation = fields.number("lowerLimit");
        def.upperTranslation = fields.number("upperLimit");
        def.maxMotorForce = fields.number("maxMotorForce");
        return create(def);
    }
    if (type == "wheel") {
        auto def = motorised<b2WheelJointDef>(fields);
        def.localAxisA = fields.vector("localAxisA");
        def.maxMotorTorque = fields.number("maxMotorTorque");
        b2LinearStiffness(def.stiffness, def.damping, fields.number("springFrequency"),
                          fields.number("springDampingRatio"), a, b);
        return create(def);
    }
    if (type == "distance" || type == "rope") {
        auto def = anchored<b2DistanceJointDef>(fields);
        def.length = fields.number(type == "rope" ? "maxLength" : "length");
        def.minLength = type == "rope" || frequency > 0 ? 0 : def.length;
        def.maxLength = frequency > 0 ? FLT_MAX : def.length;
        b2LinearStiffness(def.stiffness, def.damping, frequency, damping, a, b);
        return create(def);
    }
    if (type == "weld") {
        auto def = anchored<b2WeldJointDef>(fields);
        def.referenceAngle = fields.number("refAngle");
        b2AngularStiffness(def.stiffness, def.damping, frequency, damping, a, b);
        return create(def);
    }
    if (type == "friction") {
        auto def = anchored<b2FrictionJointDef>(fields);
        def.maxForce = fields.number("maxForce");
        def.maxTorque = fields.number("maxTorque");
        return create(def);
    }
    if (type == "motor") {
        b2MotorJointDef def;
        def.linearOffset = fields.vector("linearOffset");
        def.angularOffset = fields.number("refAngle");
        def.maxForce = fields.number("maxForce");
        def.maxTorque = fields.number("maxTorque");
        def.correctionFactor = fields.number("correctionFactor");
        return create(def);
    }
    if (type == "pulley") {
        auto def = anchored<b2PulleyJointDef>(fields);
        def.groundAnchorA = fields.vector("groundAnchorA");
        def.groundAnchorB = fields.vector("groundAnchorB");
        def.lengthA = fields.number("lengthA");
        def.lengthB = fields.number("lengthB");
        def.ratio = fields.number("ratio");
        return create(def);
    }
    REQUIRE(type == "gear");
    b2GearJointDef def;
    def.joint1 = joints_.at(fields.whole("joint1"));
    def.joint2 = joints_.at(fields.whole("joint2"));
    def.ratio = fields.number("ratio");
    return create(def);
}
