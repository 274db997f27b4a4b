#pragma once

#include "level_index.h"
#include "pieces.h"
#include "problems.h"

#include <algorithm>

namespace topple {

/// What a shape takes from the scene's library.
inline auto substanceOf(const Scene& scene, const scene::Shape& shape) {
    const scene::Filter* filter = scene.filters.find(shape.filter);
    const scene::Fluid* fluid = scene.fluids.find(shape.fluid);
    return std::tuple(scene.material(shape.material), filter ? filter->properties : Filter(),
                      fluid ? std::optional(fluid->properties) : std::nullopt);
}

/// Turns each record into the Space's definition of it.
class Level::Builder {
public:
    using Key = scene::Key;
    using Kind = scene::Kind;

    Builder(Space& space, Index& index, const Scene& scene, const Index* shared = nullptr)
        : space_(space), index_(index), scene_(scene), offset_(index.offset), shared_(shared) {}

    void build() {
        addBuiltins();
        each(Kind::CbType, scene_.cbTypes, &Builder::addCbType);
        each(Kind::Group, scene_.groups, &Builder::addGroup);
        each(Kind::Group, scene_.groups, &Builder::nestGroup);
        each(Kind::Compound, scene_.compounds, &Builder::addCompound);
        each(Kind::Compound, scene_.compounds, &Builder::nestCompound);
        each(Kind::Body, scene_.bodies, &Builder::addBody);
        each(Kind::Joint, scene_.joints, &Builder::addJoint);
        each(Kind::Listener, scene_.listeners, &Builder::addListener);
    }

    /// The Space knows nothing of ids, so they are added to its messages here.
    template <class Record>
    void each(Kind kind, const scene::List<Record>& list, void (Builder::*place)(const Record&)) {
        for (const Record& record : list) {
            try {
                (this->*place)(record);
            } catch (const Error& error) {
                throw Error(scene::Problem{.kind = kind, .id = record.id, .cause = error.what()}.message());
            }
        }
    }

    void addBuiltins() {
        namespace builtin = scene::builtin;
        const auto add = [&](auto& table, Key key, auto handle) {
            table.add(key, std::string(scene_.idOf(key)), handle, false);
        };
        add(index_.bodies, builtin::world, space_.world());
        add(index_.cbTypes, builtin::anyBody, anyBody);
        add(index_.cbTypes, builtin::anyShape, anyShape);
        add(index_.cbTypes, builtin::anyCompound, anyCompound);
        add(index_.cbTypes, builtin::anyConstraint, anyConstraint);
    }

    void addCbType(const scene::CbType& type) {
        const auto* borrowed = shared_ ? shared_->cbTypes.find(type.id) : nullptr;
        index_.cbTypes.add(type.key, type.id, borrowed ? borrowed->handle : space_.addCbType(), !borrowed);
    }

    std::vector<CbType> tags(const std::vector<Key>& keys) const {
        std::vector<CbType> types(keys.size());
        std::ranges::transform(keys, types.begin(), [&](Key key) { return index_.cbTypes[key]; });
        return types;
    }

    void addGroup(const scene::Group& group) {
        index_.groups.add(group.key, group.id, space_.addGroup({.ignore = group.ignore}));
    }

    /// Null if the game has removed it.
    GroupId groupOf(Key key) const { return space_.contains(index_.groups[key]) ? index_.groups[key] : GroupId(); }

    void nestGroup(const scene::Group& group) {
        if (group.parent != Key::None) space_[index_.groups[group.key]].setParent(groupOf(group.parent));
    }

    void addCompound(const scene::Compound& compound) {
        const CompoundDef def{.group = groupOf(compound.group), .cbTypes = tags(compound.cbTypes)};
        index_.compounds.add(compound.key, compound.id, space_.addCompound(def));
    }

    /// Null if the game has removed it.
    CompoundId compoundOf(Key key) const {
        return space_.contains(index_.compounds[key]) ? index_.compounds[key] : CompoundId();
    }

    void nestCompound(const scene::Compound& compound) {
        if (compound.parent == Key::None) return;
        space_[index_.compounds[compound.key]].setParent(compoundOf(compound.parent));
    }

    Geometry geometryOf(const scene::Shape& shape) const {
        switch (shape.type) {
        case scene::ShapeType::Circle: return Circle{shape.radius, shape.center};
        case scene::ShapeType::Box: return Box{shape.size, shape.center, shape.rotation};
        case scene::ShapeType::Capsule: return Capsule{shape.from, shape.to, shape.radius};
        case scene::ShapeType::Polyline: return Polyline{*shape.points, shape.closed};
        case scene::ShapeType::Polygon: break;
        }
        return Polygon{*shape.outline, *shape.holes, shape.simplify, shape.decomposition, *piecesOf(scene_, shape)};
    }

    ShapeDef shapeDef(const scene::Shape& shape) const {
        const auto [material, filter, fluid] = substanceOf(scene_, shape);
        return {.geometry = geometryOf(shape),
                .material = material,
                .filter = filter,
                .sensor = shape.sensor,
                .fluid = fluid,
                .group = groupOf(shape.group),
                .cbTypes = tags(shape.cbTypes)};
    }

    BodyDef bodyDef(const scene::Body& body) const {
        const bool moves = body.type != BodyType::Static;
        const bool dynamic = body.type == BodyType::Dynamic;
        BodyDef def{.type = body.type,
                    .position = body.position + offset_,
                    .rotation = body.rotation,
                    .velocity = moves ? body.velocity : Vec2(),
                    .angularVel = moves ? body.angularVel : 0,
                    .force = dynamic ? body.force : Vec2(),
                    .torque = dynamic ? body.torque : 0,
                    .surfaceVel = body.surfaceVel,
                    .kinematicVel = body.kinematicVel,
                    .kinAngVel = body.kinAngVel,
                    .allowMovement = body.allowMovement,
                    .allowRotation = body.allowRotation,
                    .bullet = body.bullet,
                    .disableCCD = body.disableCCD,
                    .gravityScale = body.gravityScale,
                    .mass = body.mass,
                    .inertia = body.inertia,
                    .compound = compoundOf(body.compound),
                    .group = groupOf(body.group),
                    .cbTypes = tags(body.cbTypes)};
        for (const scene::Shape& shape : body.shapes) def.shapes.push_back(shapeDef(shape));
        return def;
    }

    void addBody(const scene::Body& body) {
        const Body added = space_[space_.addBody(bodyDef(body))];
        index_.bodies.add(body.key, body.id, added.id());
        const std::vector<ShapeId> shapes = added.shapes();
        for (std::size_t i = 0; i < shapes.size(); ++i) {
            index_.shapes.add(body.shapes[i].key, shapeName(body, i), shapes[i]);
        }
        if (body.type != BodyType::Dynamic) return;
        if (body.allowMovement && added.mass() <= 0) {
            throw Error(R"(it is dynamic but has no mass; give it a solid shape or a "mass", or make it static)");
        }
        if (body.allowRotation && added.inertia() <= 0) {
            throw Error(R"(it may turn but has no inertia; give it a solid shape or an "inertia")");
        }
    }

    Constraint constraintOf(const scene::Joint& joint) const {
        const auto anchor = [&](Key body, Vec2 local) {
            return body == scene::builtin::world ? local + offset_ : local;
        };
        const BodyId body1 = index_.bodies[joint.body1];
        const BodyId body2 = index_.bodies[joint.body2];
        const Vec2 anchor1 = anchor(joint.body1, joint.anchor1);
        const Vec2 anchor2 = anchor(joint.body2, joint.anchor2);
        const double shortest = joint.min.value_or(0);
        const double min = joint.min.value_or(-infinity);
        const double max = joint.max.value_or(infinity);
        switch (joint.type) {
        case scene::JointType::Pivot: return PivotJoint{body1, body2, anchor1, anchor2};
        case scene::JointType::Weld: return WeldJoint{body1, body2, anchor1, anchor2, joint.phase};
        case scene::JointType::Distance: return DistanceJoint{body1, body2, anchor1, anchor2, shortest, max};
        case scene::JointType::Angle: return AngleJoint{body1, body2, min, max, joint.ratio};
        case scene::JointType::Line: return LineJoint{body1, body2, anchor1, anchor2, joint.direction, min, max};
        case scene::JointType::Motor: return MotorJoint{body1, body2, joint.rate, joint.ratio};
        case scene::JointType::Pulley:
            return PulleyJoint{.body1 = body1,
                               .body2 = body2,
                               .body3 = index_.bodies[joint.body3],
                               .body4 = index_.bodies[joint.body4],
                               .anchor1 = anchor1,
                               .anchor2 = anchor2,
                               .anchor3 = anchor(joint.body3, joint.anchor3),
                               .anchor4 = anchor(joint.body4, joint.anchor4),
                               .min = shortest,
                               .max = max,
                               .ratio = joint.ratio};
        case scene::JointType::Symbolic: break;
        }
        SymbolicJoint symbolic{.source = joint.source};
        for (const auto& [name, body] : joint.bodies) symbolic.bodies.emplace(name, index_.bodies[body]);
        for (const auto& [name, value] : joint.parameters) symbolic.parameters.emplace(name, value);
        return symbolic;
    }

    JointSettings settingsOf(const scene::Joint& joint) const {
        return {.active = joint.active,
                .ignore = joint.ignore,
                .stiff = joint.stiff,
                .frequency = joint.frequency,
                .damping = joint.damping,
                .maxForce = joint.maxForce.value_or(infinity),
                .maxError = joint.maxError.value_or(infinity),
                .breakUnderForce = joint.breakUnderForce,
                .breakUnderError = joint.breakUnderError,
                .removeOnBreak = joint.removeOnBreak,
                .compound = compoundOf(joint.compound),
                .cbTypes = tags(joint.cbTypes)};
    }

    void addJoint(const scene::Joint& joint) {
        const JointId added = space_.addJoint(constraintOf(joint), settingsOf(joint));
        index_.joints.add(joint.key, joint.id, added);
        const auto dynamic = [&](BodyId body) { return space_[body].type() == BodyType::Dynamic; };
        if (joint.active && std::ranges::none_of(space_[added].bodies(), dynamic)) {
            throw Error("none of its bodies is dynamic, so it has nothing to move");
        }
    }

    ListenerId newListener(const scene::Listener& listener) {
        const Options first(tags(listener.options1.include), tags(listener.options1.exclude));
        const Options second(tags(listener.options2.include), tags(listener.options2.exclude));
        const CbEvent event = listener.event;
        const int precedence = listener.precedence;
        if (event == CbEvent::Pre) {
            return space_.addListener(
                PreListener{listener.interaction, first, second, answerOf(listener), precedence, listener.pure});
        }
        if (event == CbEvent::Begin || event == CbEvent::Ongoing || event == CbEvent::End) {
            return space_.addListener(InteractionListener{
                event, listener.interaction, first, second, {}, precedence, listener.allowSleepingCallbacks});
        }
        if (event == CbEvent::Break || listener.subject == scene::Subject::Joint) {
            return space_.addListener(JointListener{event, first, {}, precedence});
        }
        return space_.addListener(BodyListener{event, first, {}, precedence});
    }

    void addListener(const scene::Listener& listener) {
        const auto* borrowed = shared_ ? shared_->listeners.find(listener.id) : nullptr;
        if (borrowed && !space_.contains(borrowed->handle)) borrowed = nullptr;
        index_.listeners.add(listener.key, listener.id, borrowed ? borrowed->handle : newListener(listener), !borrowed);
    }

private:
    Space& space_;
    Index& index_;
    const Scene& scene_;
    Vec2 offset_;
    const Index* shared_;
};

} // namespace topple
