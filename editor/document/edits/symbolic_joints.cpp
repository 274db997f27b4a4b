#include "symbolic_joints.h"

#include "edits.h"
#include "joint_ends.h"
#include "records.h"
#include "symbolic_declarations.h"

#include <topple/error.h>
#include <topple/space.h>

#include <charconv>

namespace topple {
namespace {

constexpr double templateRadius = 100;

std::optional<detail::Declarations> tryToRead(const std::string& source) {
    try {
        return detail::declarationsOf(source);
    } catch (const Error&) {
        return std::nullopt;
    }
}

/// From "JOINT: line 3, column 23: CAUSE", or "JOINT: CAUSE".
SourceFault faultIn(std::string_view message) {
    const auto skip = [&](std::string_view mark) { message.remove_prefix(message.find(mark) + mark.size()); };
    SourceFault fault;
    if (message.find(": ") != std::string_view::npos) skip(": ");
    if (message.starts_with("line ")) {
        skip("line ");
        std::from_chars(message.data(), message.data() + message.size(), fault.line);
        skip("column ");
        std::from_chars(message.data(), message.data() + message.size(), fault.column);
        skip(": ");
    }
    fault.cause = message;
    return fault;
}

/// A new name in the place of one that has gone is the same parameter, renamed.
void renameParameters(scene::Joint& joint, const detail::Declarations& was, const detail::Declarations& now) {
    const auto declares = [](const detail::Declarations& source, const std::string& name) {
        return std::ranges::any_of(source.parameters, [&](const auto& parameter) { return parameter.first == name; });
    };
    for (std::size_t i = 0; i < std::min(was.parameters.size(), now.parameters.size()); ++i) {
        const std::string& from = was.parameters[i].first;
        const std::string& to = now.parameters[i].first;
        const auto given = std::ranges::find(joint.parameters, from, &scene::Parameter::name);
        if (given != joint.parameters.end() && !declares(now, from) && !declares(was, to)) given->name = to;
    }
}

} // namespace

Ref addSymbolicJoint(Scene& scene, std::span<const Key> bodies) {
    scene::Joint joint{
        .key = scene.newKey(), .id = IdMaker(scene).next("symbolic"), .type = scene::JointType::Symbolic};
    const Vec2 first = poseOf(scene, bodies.front()).point({});
    if (bodies.size() == 1) {
        joint.source = "body a\nvector centre\nscalar radius\n\nconstraint\n  |a.position - centre| - radius\n";
        joint.bodies = {{"a", bodies[0]}};
        joint.parameters = {{"centre", tidy(first - Vec2{0, templateRadius})}, {"radius", templateRadius}};
    } else {
        joint.source = "body a, b\nscalar gap\n\nconstraint\n  |b.position - a.position| - gap\n";
        joint.bodies = {{"a", bodies[0]}, {"b", bodies[1]}};
        joint.parameters = {{"gap", tidy(length(poseOf(scene, bodies[1]).point({}) - first))}};
    }
    scene.joints.set(joint);
    return {Kind::Joint, joint.key};
}

void setSource(scene::Joint& joint, std::string source) {
    const auto earlier = tryToRead(std::exchange(joint.source, std::move(source)));
    const auto declared = tryToRead(joint.source);
    if (!declared) return;
    if (earlier) renameParameters(joint, *earlier, *declared);
    std::vector<scene::NamedBody> bodies;
    for (std::size_t i = 0; i < declared->bodies.size(); ++i) {
        const std::string& name = declared->bodies[i];
        const auto kept = std::ranges::find(joint.bodies, name, &scene::NamedBody::name);
        // A new name in the place of one that has gone is the same body, renamed.
        const bool renamed = i < joint.bodies.size() && std::ranges::count(declared->bodies, joint.bodies[i].name) == 0;
        const Key fresh = renamed ? joint.bodies[i].body : scene::builtin::world;
        bodies.push_back({name, kept == joint.bodies.end() ? fresh : kept->body});
    }
    joint.bodies = std::move(bodies);
    std::erase_if(joint.parameters, [&](const scene::Parameter& given) {
        return std::ranges::none_of(declared->parameters, [&](const auto& parameter) {
            return parameter.first == given.name && parameter.second.index() == given.value.index();
        });
    });
}

std::vector<scene::Parameter> parametersOf(const scene::Joint& joint) {
    const auto declared = tryToRead(joint.source);
    if (!declared) return joint.parameters;
    std::vector<scene::Parameter> parameters;
    for (const auto& [name, fallback] : declared->parameters) {
        const auto given = std::ranges::find(joint.parameters, name, &scene::Parameter::name);
        parameters.push_back({name, given == joint.parameters.end() ? fallback : given->value});
    }
    return parameters;
}

std::optional<SourceFault> findFault(const scene::Joint& joint) {
    try {
        Space space;
        SymbolicJoint symbolic{.source = joint.source};
        for (const scene::NamedBody& named : joint.bodies) symbolic.bodies.emplace(named.name, space.addBody({}));
        for (const auto& [name, value] : joint.parameters) symbolic.parameters.emplace(name, value);
        space.addJoint(symbolic);
        return std::nullopt;
    } catch (const Error& error) {
        return faultIn(error.what());
    }
}

} // namespace topple
