#include "call.h"

#include "text.h"

namespace topple {
namespace {

using namespace std::string_view_literals;
using enum ApiEntry::Form;

constexpr std::array bodyTypes{"dynamic"sv, "static"sv, "kinematic"sv};

QString idOf(const Call& call) {
    return QString::fromStdString(std::string(call.stage.scene().idOf(call.key())));
}

std::optional<Vec2> pointOf(const Call& call, quint32 index) {
    const Argument point = call(index, "point");
    return point.given() ? std::optional(point.point()) : std::nullopt;
}

QJSValue touching(const Call& call) {
    const Body body = call.body();
    return call.bodies(body.interactingBodies(), call.cbType(1));
}

QJSValue custom(const Call& call) {
    const scene::Body* body = call.stage.scene().bodies.find(call.key());
    return call.values.properties(call.stage.scene(), body ? body->custom : std::vector<scene::Property>());
}

void setPhysical(const Call& call) {
    call.body();
    if (call(1, "on").flag()) {
        call.stage.state.unphysical.erase(call.key());
    } else {
        call.stage.state.unphysical.insert(call.key());
    }
    call.stage.applyPhysical(call.key());
}

ScriptStage::Depth depthOf(const Call& call) {
    call.body();
    const auto& depths = call.stage.state.depths;
    const auto found = depths.find(call.key());
    return found != depths.end() ? found->second : ScriptStage::Depth{call.stage.scene().bodies.find(call.key())->z};
}

/// Hands `use` the joint's constraint and its value of that name, if it has one.
template <class Use>
void withSetting(const Call& call, std::string_view name, const Use& use) {
    Constraint constraint = call.joint().constraint();
    double* setting = nullptr;
    std::visit(
        [&](auto& kind) {
            if constexpr (requires { kind.rate; }) setting = name == "rate" ? &kind.rate : nullptr;
            if constexpr (requires { kind.min; })
                setting = name == "min" ? &kind.min : name == "max" ? &kind.max : nullptr;
        },
        constraint);
    if (!setting) throw Error("joint " + inQuotes(idOf(call).toStdString()) + " is of a type that has none");
    use(constraint, *setting);
}

} // namespace

std::vector<ApiEntry> bodyApi() {
    std::vector<ApiEntry> api{
        {"body", "id", Getter, idOf},
        {"body", "exists", Getter,
         [](const Call& c) { return c.stage.space().contains(c.stage.level().body(c.key())); }},
        {"body", "custom", Getter, custom},
        {"body", "mass", Getter, [](const Call& c) { return c.body().mass(); }},
        {"body", "sleeping", Getter, [](const Call& c) { return c.body().sleeping(); }},
        {"body", "physical", Getter, [](const Call& c) { return !c.stage.state.unphysical.contains(c.key()); }},
        {"body", "type", Getter,
         [](const Call& c) {
             return QString::fromStdString(std::string(bodyTypes[static_cast<std::size_t>(c.body().type())]));
         }},
        {"body", "type", Setter,
         [](const Call& c) { c.body().setType(static_cast<BodyType>(c(1, "type").oneOf(bodyTypes))); }},
        {"body", "position", Getter, [](const Call& c) { return c.values.vector(c.body().position()); }},
        {"body", "position", Setter, [](const Call& c) { c.body().setPosition(c(1, "position").point()); }},
        {"body", "x", Getter, [](const Call& c) { return c.body().position().x; }},
        {"body", "x", Setter, [](const Call& c) { c.body().setPosition({c(1, "x").number(), c.body().position().y}); }},
        {"body", "y", Getter, [](const Call& c) { return c.body().position().y; }},
        {"body", "y", Setter, [](const Call& c) { c.body().setPosition({c.body().position().x, c(1, "y").number()}); }},
        {"body", "velocity", Getter, [](const Call& c) { return c.values.vector(c.body().velocity()); }},
        {"body", "velocity", Setter, [](const Call& c) { c.body().setVelocity(c(1, "velocity").vector()); }},
        {"body", "applyForce", Action,
         [](const Call& c) {
             // Read apart, so that every compiler reports the first bad argument.
             const Vec2 force = c(1, "force").vector();
             c.body().applyForce(force, pointOf(c, 2));
         }},
        {"body", "applyImpulse", Action,
         [](const Call& c) {
             const Vec2 impulse = c(1, "impulse").vector();
             c.body().applyImpulse(impulse, pointOf(c, 2));
         }},
        {"body", "applyTorque", Action, [](const Call& c) { c.body().applyTorque(c(1, "torque").number()); }},
        {"body", "applyAngularImpulse", Action,
         [](const Call& c) { c.body().applyAngularImpulse(c(1, "impulse").number()); }},
        {"body", "toWorld", Question,
         [](const Call& c) { return c.values.vector(c.body().toWorld(c(1, "point").vector())); }},
        {"body", "toLocal", Question,
         [](const Call& c) { return c.values.vector(c.body().toLocal(c(1, "point").vector())); }},
        {"body", "is", Question,
         [](const Call& c) { return c(1, "cbType").text(), c.stage.hasCbType(c.key(), c.cbType(1)); }},
        {"body", "touching", Question, touching},
        {"body", "setPhysical", Action, setPhysical},
        {"body", "remove", Action,
         [](const Call& c) {
             if (const BodyId id = c.stage.level().body(c.key()); c.stage.space().contains(id))
                 c.stage.space().remove(id);
         }},
    };
    const auto addNumber = [&](const char* name, double (Body::*get)() const, void (Body::*set)(double)) {
        api.emplace_back("body", name, Getter, [get](const Call& c) { return (c.body().*get)(); });
        api.emplace_back("body", name, Setter, [set, name](const Call& c) { (c.body().*set)(c(1, name).number()); });
    };
    addNumber("rotation", &Body::rotation, &Body::setRotation);
    addNumber("angularVel", &Body::angularVel, &Body::setAngularVel);
    addNumber("gravityScale", &Body::gravityScale, &Body::setGravityScale);

    const auto addDepth = [&](const char* name, double ScriptStage::Depth::* member) {
        api.emplace_back("depth", name, Getter, [member](const Call& c) { return depthOf(c).*member; });
        api.emplace_back("depth", name, Setter, [member, name](const Call& c) {
            ScriptStage::Depth depth = depthOf(c);
            depth.*member = c(1, name).number(-maxCoordinate, maxCoordinate);
            c.stage.state.depths[c.key()] = depth;
        });
    };
    addDepth("z", &ScriptStage::Depth::z);
    addDepth("zSpeed", &ScriptStage::Depth::speed);
    addDepth("zAcceleration", &ScriptStage::Depth::acceleration);
    return api;
}

std::vector<ApiEntry> jointApi() {
    std::vector<ApiEntry> api{
        {"joint", "id", Getter, idOf},
        {"joint", "exists", Getter,
         [](const Call& c) { return c.stage.space().contains(c.stage.level().joint(c.key())); }},
        {"joint", "force", Getter, [](const Call& c) { return c.joint().impulse() / c.stage.level().stepSeconds(); }},
        {"joint", "active", Getter, [](const Call& c) { return c.joint().active(); }},
        {"joint", "active", Setter, [](const Call& c) { c.joint().setActive(c(1, "active").flag()); }},
        {"joint", "maxForce", Getter, [](const Call& c) { return c.joint().settings().maxForce; }},
        {"joint", "maxForce", Setter,
         [](const Call& c) {
             JointSettings settings = c.joint().settings();
             settings.maxForce = c(1, "maxForce").limit();
             c.joint().setSettings(settings);
         }},
        {"joint", "remove", Action,
         [](const Call& c) {
             if (const JointId id = c.stage.level().joint(c.key()); c.stage.space().contains(id))
                 c.stage.space().remove(id);
         }},
    };
    for (const char* name : {"rate", "min", "max"}) {
        api.emplace_back("joint", name, Getter, [name](const Call& c) {
            double value = 0;
            withSetting(c, name, [&](const Constraint&, double setting) { value = setting; });
            return value;
        });
        api.emplace_back("joint", name, Setter, [name](const Call& c) {
            withSetting(c, name, [&](const Constraint& constraint, double& setting) {
                const double value = c(1, name).limit();
                if (std::exchange(setting, value) != value) c.joint().set(constraint);
            });
        });
    }
    return api;
}

} // namespace topple
