#include "access.h"
#include "operations.h"

// A body's plain properties. What it can do, and what is connected to it, are in body_actions.cpp.
namespace topple {

using namespace detail;

namespace {

const Motion& motionOf(const World* world, BodyId id) {
    const Index body = indexOf(world, id);
    return world->motions[body];
}

const BodyRecord& recordOf(const World* world, BodyId id) {
    const Index body = indexOf(world, id);
    return world->bodies[body];
}

const Drive& driveOf(const World* world, BodyId id) {
    const Index body = indexOf(world, id);
    return world->driveOf(body);
}

template <class T>
void setVelocityPart(World* world, BodyId id, std::string_view key, T Motion::* member, T value) {
    const Index body = indexToChange(world, id);
    requireFinite(subjectOf(id), key, value);
    if (world->motions[body].*member == value) return;
    if (world->motions[body].type == BodyType::Static)
        refuse(subjectOf(id),
               "it is static, so it cannot have a velocity; make it kinematic, or use surfaceVel or kinematicVel");
    world->motions[body].*member = value;
    disturb(*world, body);
}

template <class T>
void setDrivePart(World* world, BodyId id, std::string_view key, T Drive::* member, T value, bool needsDynamic) {
    const Index body = indexToChange(world, id);
    requireFinite(subjectOf(id), key, value);
    if (world->driveOf(body).*member == value) return;
    if (needsDynamic && !world->motions[body].dynamic())
        refuse(subjectOf(id), "only a dynamic body can have a force or a torque; make it dynamic, or set its velocity");
    driveToChange(*world, body).*member = value;
    wake(*world, body);
}

void setFreedom(World* world, BodyId id, bool BodyRecord::* member, bool allow) {
    const Index body = indexToChange(world, id);
    if (std::exchange(world->bodies[body].*member, allow) != allow) weigh(*world, body);
}

void setOverride(World* world, BodyId id, std::string_view key, double BodyRecord::* member, bool BodyRecord::* given,
                 std::optional<double> value) {
    const Index body = indexToChange(world, id);
    if (value) requirePositive(subjectOf(id), key, *value);
    world->bodies[body].*member = value.value_or(0);
    world->bodies[body].*given = value.has_value();
    weigh(*world, body);
}

} // namespace

BodyDef Body::def() const {
    const BodyRecord& record = recordOf(world_, id_);
    BodyDef def{type(),
                position(),
                rotation(),
                velocity(),
                angularVel(),
                force(),
                torque(),
                surfaceVel(),
                kinematicVel(),
                kinAngVel(),
                allowMovement(),
                allowRotation(),
                bullet(),
                disableCCD(),
                gravityScale(),
                {},
                {},
                compound(),
                group(),
                cbTypes(),
                {},
                userData()};
    if (record.massGiven) def.mass = record.mass;
    if (record.inertiaGiven) def.inertia = record.inertia;
    for (const ShapeId shape : shapes()) def.shapes.push_back(Access::view(*world_, shape).def());
    return def;
}

BodyType Body::type() const {
    return motionOf(world_, id_).type;
}
Vec2 Body::position() const {
    return motionOf(world_, id_).stance.frame.origin;
}
double Body::rotation() const {
    return motionOf(world_, id_).stance.angle;
}
Vec2 Body::velocity() const {
    return motionOf(world_, id_).velocity;
}
double Body::angularVel() const {
    return motionOf(world_, id_).angularVel;
}
Vec2 Body::force() const {
    return driveOf(world_, id_).force;
}
double Body::torque() const {
    return driveOf(world_, id_).torque;
}
Vec2 Body::surfaceVel() const {
    return driveOf(world_, id_).surfaceVel;
}
Vec2 Body::kinematicVel() const {
    return driveOf(world_, id_).kinematicVel;
}
double Body::kinAngVel() const {
    return driveOf(world_, id_).kinAngVel;
}
bool Body::allowMovement() const {
    return recordOf(world_, id_).allowMovement;
}
bool Body::allowRotation() const {
    return recordOf(world_, id_).allowRotation;
}
bool Body::bullet() const {
    return motionOf(world_, id_).bullet;
}
bool Body::disableCCD() const {
    return motionOf(world_, id_).disableCCD;
}
double Body::gravityScale() const {
    return recordOf(world_, id_).gravityScale;
}
double Body::mass() const {
    return type() == BodyType::Dynamic ? recordOf(world_, id_).mass : 0;
}
double Body::inertia() const {
    return type() == BodyType::Dynamic ? recordOf(world_, id_).inertia : 0;
}
CompoundId Body::compound() const {
    return world_->compoundId(recordOf(world_, id_).compound);
}
GroupId Body::group() const {
    return world_->groupId(recordOf(world_, id_).group);
}
std::vector<CbType> Body::cbTypes() const {
    return world_->listeners.cbTypes(recordOf(world_, id_).tags);
}
std::uint64_t Body::userData() const {
    return recordOf(world_, id_).userData;
}
bool Body::sleeping() const {
    return world_->asleep(indexOf(world_, id_));
}
bool Body::parked() const {
    return motionOf(world_, id_).parked;
}
Vec2 Body::center() const {
    return motionOf(world_, id_).stance.center;
}
Vec2 Body::toWorld(Vec2 localPoint) const {
    return motionOf(world_, id_).stance.frame.point(localPoint);
}
Vec2 Body::toLocal(Vec2 worldPoint) const {
    return motionOf(world_, id_).stance.frame.localPoint(worldPoint);
}
Vec2 Body::velocityAt(Vec2 point) const {
    return velocity() + perp(point - center()) * angularVel();
}

Transform Body::transform() const {
    const Frame& frame = motionOf(world_, id_).stance.frame;
    return {frame.turn, perp(frame.turn), frame.origin};
}

void Body::setType(BodyType type) {
    const Index body = indexToChange(world_, id_);
    requireBetween(subjectOf(id_), "type", static_cast<int>(type), 0, static_cast<int>(BodyType::Kinematic));
    World& world = *world_;
    Motion& motion = world.motions[body];
    if (motion.type == type) return;

    // Pairs and joints hold colours and sides that depend on the type, so they are taken off while it changes.
    wake(world, body);
    refilterBody(world, body);
    std::vector<Index> activeJoints;
    world.forEachJoint(body, [&](Index joint) {
        if (world.links[joint].active) activeJoints.push_back(joint);
        setJointActive(world, joint, false);
    });
    motion.type = type;
    if (motion.driven && type != BodyType::Dynamic) {
        Drive& drive = driveToChange(world, body);
        drive = {{}, 0, {}, drive.surfaceVel, drive.kinematicVel, drive.kinAngVel};
    }
    if (type == BodyType::Static) {
        motion.velocity = {};
        motion.angularVel = 0;
        world.strides[body] = {};
        world.awakeBodies.erase(body);
    } else {
        world.awakeBodies.insert(body);
    }
    world.forEachPiece(body, [&](Index piece) { world.broadPhase.setLayer(piece, layerOf(world, body)); });
    for (const Index joint : activeJoints) setJointActive(world, joint, true);
    weigh(world, body);
}

void Body::setPosition(Vec2 position) {
    const Index body = indexToChange(world_, id_);
    requirePlace(subjectOf(id_), "position", position);
    if (position == this->position()) return;
    requireMovable(*world_, body);
    place(*world_, body, position, rotation());
}

void Body::setRotation(double rotation) {
    const Index body = indexToChange(world_, id_);
    requireFinite(subjectOf(id_), "rotation", rotation);
    if (rotation == this->rotation()) return;
    requireMovable(*world_, body);
    place(*world_, body, position(), rotation);
}

void Body::setVelocity(Vec2 velocity) {
    setVelocityPart(world_, id_, "velocity", &Motion::velocity, velocity);
}
void Body::setAngularVel(double angularVel) {
    setVelocityPart(world_, id_, "angularVel", &Motion::angularVel, angularVel);
}
void Body::setForce(Vec2 force) {
    setDrivePart(world_, id_, "force", &Drive::force, force, true);
}
void Body::setTorque(double torque) {
    setDrivePart(world_, id_, "torque", &Drive::torque, torque, true);
}
void Body::setKinematicVel(Vec2 kinematicVel) {
    setDrivePart(world_, id_, "kinematicVel", &Drive::kinematicVel, kinematicVel, false);
}
void Body::setKinAngVel(double kinAngVel) {
    setDrivePart(world_, id_, "kinAngVel", &Drive::kinAngVel, kinAngVel, false);
}
void Body::setAllowMovement(bool allow) {
    setFreedom(world_, id_, &BodyRecord::allowMovement, allow);
}
void Body::setAllowRotation(bool allow) {
    setFreedom(world_, id_, &BodyRecord::allowRotation, allow);
}
void Body::setMass(std::optional<double> mass) {
    setOverride(world_, id_, "mass", &BodyRecord::mass, &BodyRecord::massGiven, mass);
}
void Body::setInertia(std::optional<double> inertia) {
    setOverride(world_, id_, "inertia", &BodyRecord::inertia, &BodyRecord::inertiaGiven, inertia);
}
void Body::setBullet(bool bullet) {
    world_->motions[indexToChange(world_, id_)].bullet = bullet;
}
void Body::setDisableCCD(bool disable) {
    world_->motions[indexToChange(world_, id_)].disableCCD = disable;
}
void Body::setUserData(std::uint64_t data) {
    world_->bodies[indexToChange(world_, id_)].userData = data;
}

void Body::setSurfaceVel(Vec2 surfaceVel) {
    setDrivePart(world_, id_, "surfaceVel", &Drive::surfaceVel, surfaceVel, false);
    world_->forEachPair(id_.index, [&](Index index, Index) {
        const Pair& pair = world_->pairs[index];
        if (pair.engaged && pair.type == InteractionType::Collision)
            mixSurfaces(*world_, pair, world_->contacts[pair.record]);
    });
}

void Body::setGravityScale(double scale) {
    const Index body = indexToChange(world_, id_);
    requireFinite(subjectOf(id_), "gravityScale", scale);
    if (std::exchange(world_->bodies[body].gravityScale, scale) == scale) return;
    world_->motions[body].gravityScale = static_cast<float>(scale);
    wake(*world_, body);
}

void Body::setCompound(CompoundId compound) {
    const Index body = indexToChange(world_, id_);
    const Index next = optionalIndexOf(world_, compound);
    Index& current = world_->bodies[body].compound;
    if (current == next) return;
    refilterBody(*world_, body);
    if (current != none) leave(world_->compounds[current].bodies, body);
    if (next != none) world_->compounds[next].bodies.push_back(body);
    current = next;
}

void Body::setGroup(GroupId group) {
    const Index body = indexToChange(world_, id_);
    const Index next = optionalIndexOf(world_, group);
    if (std::exchange(world_->bodies[body].group, next) != next) refilterBody(*world_, body);
}

void Body::setCbTypes(const std::vector<CbType>& cbTypes) {
    const Index body = indexToChange(world_, id_);
    world_->listeners.check(subjectOf(id_), cbTypes);
    unmatchBody(*world_, body);
    world_->bodies[body].tags = world_->listeners.tagSet(cbTypes, anyBody);
}

} // namespace topple
