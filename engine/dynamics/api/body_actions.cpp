#include "access.h"
#include "operations.h"

namespace topple {

using namespace detail;

namespace {

Index movableBody(const World* world, BodyId id) {
    const Index body = indexToChange(world, id);
    requireMovable(*world, body);
    return body;
}

/// The other bodies within `depth` hops. The search does not go on through static bodies, which join nothing.
template <class ForEachNext>
std::vector<BodyId> bodiesWithin(const World& world, Index start, int depth, ForEachNext forEachNext) {
    IndexSet seen;
    seen.insert(start);
    std::vector<Index> reached{start};
    for (std::size_t next = 0; depth != 0 && next < reached.size(); --depth)
        for (const std::size_t end = reached.size(); next < end; ++next) {
            if (next > 0 && world.motions[reached[next]].type == BodyType::Static) continue;
            forEachNext(reached[next], [&](Index other) {
                if (!seen.contains(other)) reached.push_back(other);
                seen.insert(other);
            });
        }
    reached.erase(reached.begin());
    return handlesOf<BodyId>(world.bodies, reached);
}

/// What each contact, fluid and joint gave the body.
std::vector<Impulse> impulsesOn(World& world, BodyId id, ImpulseKind kind) {
    const Body body = Access::view(world, id);
    std::vector<Impulse> impulses;
    for (const Arbiter& arbiter : body.arbiters()) impulses.push_back(arbiter.impulseOn(id, kind));
    if (kind == ImpulseKind::Total || kind == ImpulseKind::Joint)
        for (const JointId joint : body.joints())
            if (world.links[joint.index].active) impulses.push_back(jointImpulseOn(world, joint.index, id.index));
    return impulses;
}

} // namespace

Aabb Body::bounds() const {
    Aabb box;
    world_->forEachPiece(indexOf(world_, id_), [&](Index piece) { box.include(world_->placed(piece).bounds()); });
    if (box.empty()) refuse(subjectOf(id_), "it has no shapes, and so no bounds; check shapes() first");
    return box;
}

bool Body::contains(Vec2 point) const {
    return std::ranges::any_of(shapes(), [&](ShapeId shape) { return Access::view(*world_, shape).contains(point); });
}

std::vector<ShapeId> Body::shapes() const {
    std::vector<ShapeId> list;
    world_->forEachShape(indexOf(world_, id_), [&](Index shape) { list.push_back(world_->shapeId(shape)); });
    return list;
}

ShapeId Body::addShape(const ShapeDef& def) {
    const Index body = movableBody(world_, id_);
    ShapeRecord record = onBehalfOf(subjectOf(id_), [&] { return prepareShape(*world_, def); });
    wake(*world_, body);
    const Index shape = attachShape(*world_, body, std::move(record));
    weigh(*world_, body);
    return world_->shapeId(shape);
}

void Body::transformShapes(const Transform& map) {
    const Index body = movableBody(world_, id_);
    std::vector<std::pair<Index, std::shared_ptr<const Form>>> forms;
    world_->forEachShape(body, [&](Index shape) {
        const auto make = [&] { return makeForm(*world_, transformed(world_->shapes[shape].form->geometry(), map)); };
        forms.emplace_back(shape, onBehalfOf(subjectOf(id_), make));
    });
    for (auto& [shape, form] : forms) reshape(*world_, shape, std::move(form));
    weigh(*world_, body);
}

void Body::align() {
    const Index body = movableBody(world_, id_);
    const Vec2 shift = massOfShapes(*world_, body).centroid;
    const Vec2 origin = toWorld(shift);
    transformShapes(Transform::translation(-shift));
    place(*world_, body, origin, rotation());
    for (const JointId joint : joints()) {
        Constraint constraint = world_->joints[joint.index].constraint;
        const std::vector<BodyId*> bodies = bodySlots(constraint);
        const std::vector<Vec2*> anchors = anchorSlots(constraint);
        for (std::size_t i = 0; i < anchors.size(); ++i)
            if (*bodies[i] == id_) *anchors[i] -= shift;
        changeJoint(*world_, joint.index, constraint, settingsOf(*world_, joint.index));
    }
}

void Body::rotateAbout(Vec2 point, double angle) {
    const Index body = movableBody(world_, id_);
    requireFinite(subjectOf(id_), "the angle", angle);
    const Vec2 origin = point + rotate(position() - point, angle);
    requirePlace(subjectOf(id_), "the new position", origin);
    place(*world_, body, origin, rotation() + angle);
}

void Body::integrate(double seconds) {
    const Index body = movableBody(world_, id_);
    requireFinite(subjectOf(id_), "the time", seconds);
    const double angle = rotation() + angularVel() * seconds;
    const Vec2 origin = center() + velocity() * seconds - rotate(world_->motions[body].localCenter, angle);
    requirePlace(subjectOf(id_), "the new position", origin);
    place(*world_, body, origin, angle);
}

void Body::setVelocityFromTarget(Vec2 position, double rotation, double seconds) {
    const Index body = movableBody(world_, id_);
    requirePositive(subjectOf(id_), "the time", seconds);
    requirePlace(subjectOf(id_), "the target position", position);
    const double spin = (rotation - this->rotation()) / seconds;
    requireFinite(subjectOf(id_), "the spin to the target", spin);
    setVelocity((position + rotate(world_->motions[body].localCenter, rotation) - center()) / seconds);
    setAngularVel(spin);
}

void Body::applyImpulse(Vec2 impulse, std::optional<Vec2> point, bool wake) {
    const Index body = indexToChange(world_, id_);
    requireFinite(subjectOf(id_), "the impulse", impulse);
    if (point) requirePlace(subjectOf(id_), "the impulse's point", *point);
    Motion& motion = world_->motions[body];
    if (!motion.dynamic() || (!wake && sleeping())) return;
    const std::uint16_t stillSteps = motion.stillSteps;
    if (motion.invMass > 0) motion.velocity += impulse / mass();
    if (motion.invInertia > 0 && point) motion.angularVel += cross(*point - center(), impulse) / inertia();
    disturb(*world_, body);
    if (!wake) motion.stillSteps = stillSteps;
}

void Body::applyAngularImpulse(double impulse, bool wake) {
    const Index body = indexToChange(world_, id_);
    requireFinite(subjectOf(id_), "the impulse", impulse);
    if (world_->motions[body].invInertia == 0 || (!wake && sleeping())) return;
    world_->motions[body].angularVel += impulse / inertia();
    applyImpulse({}, {}, wake);
}

void Body::applyForce(Vec2 force, std::optional<Vec2> point) {
    const Index body = indexToChange(world_, id_);
    requireFinite(subjectOf(id_), "the force", force);
    if (point) requirePlace(subjectOf(id_), "the force's point", *point);
    if (!world_->motions[body].dynamic() || force == Vec2{}) return;
    Impulse& once = driveToChange(*world_, body).once;
    once.linear += force;
    if (point) once.angular += cross(*point - center(), force);
    detail::wake(*world_, body);
}

void Body::applyTorque(double torque) {
    const Index body = indexToChange(world_, id_);
    requireFinite(subjectOf(id_), "the torque", torque);
    if (!world_->motions[body].dynamic() || torque == 0) return;
    driveToChange(*world_, body).once.angular += torque;
    detail::wake(*world_, body);
}

std::vector<JointId> Body::joints() const {
    std::vector<Index> found;
    world_->forEachJoint(indexOf(world_, id_), [&](Index joint) { found.push_back(joint); });
    return handlesOf<JointId>(world_->joints, std::move(found));
}

std::vector<Arbiter> Body::arbiters() const {
    std::vector<Arbiter> found;
    world_->forEachPair(indexOf(world_, id_), [&](Index pair, Index) {
        if (hasArbiter(*world_, pair)) found.push_back(Access::arbiter(*world_, pair));
    });
    return found;
}

std::vector<BodyId> Body::connectedBodies(int depth) const {
    return bodiesWithin(*world_, indexOf(world_, id_), depth, [&](Index body, const auto& visit) {
        world_->forEachJoint(body, [&](Index joint) { world_->forEachBodyOfJoint(joint, visit); });
    });
}

std::vector<BodyId> Body::interactingBodies(InteractionType type, int depth) const {
    return bodiesWithin(*world_, indexOf(world_, id_), depth, [&](Index body, const auto& visit) {
        world_->forEachPair(body, [&](Index index, Index otherSide) {
            const Pair& pair = world_->pairs[index];
            if (touches(*world_, pair) && (type == pair.type || type == InteractionType::Any))
                visit(pair.body[otherSide]);
        });
    });
}

Impulse Body::impulse(ImpulseKind kind) const {
    Impulse sum;
    for (const Impulse& part : impulsesOn(*world_, id_, kind))
        sum = {sum.linear + part.linear, sum.angular + part.angular};
    return sum;
}

double Body::crushFactor() const {
    if (mass() == 0) return 0;
    Vec2 net;
    double all = 0;
    for (const ImpulseKind kind : {ImpulseKind::Normal, ImpulseKind::Joint})
        for (const Impulse& part : impulsesOn(*world_, id_, kind)) {
            net += part.linear;
            all += length(part.linear);
        }
    return (all - length(net)) / (mass() * world_->stepSeconds);
}

} // namespace topple
